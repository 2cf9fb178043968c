// Tests handouts, lesson packs and the grading of the assignment. The working directory must be the source
// root.
#include "tests/app/program.h"
#include "tests/support/external_tools.h"
#include "tests/support/lessons.h"
#include "tests/support/run_test.h"

#include <QCborMap>

namespace raygrove {

class TeachingTest : public QObject {
    Q_OBJECT

    TemporaryDirectory m_directory;

    void verifySuccess(const QString& arguments) const
    {
        const ProcessResult result = runProgram(m_directory, arguments);
        QVERIFY2(result.exitCode == 0, result.standardOutput + result.standardError);
    }

private Q_SLOTS:
    void initTestCase()
    {
        m_directory.writeFile("lesson.grove", makeLessonFile(R"json("steps": [
{"text": "<b>Level</b> {flat.level}.", "formula": "\\frac{a}{b}", "viewer": "view", "stepper": "flat.level"},
{"text": "Nodes?", "choices": ["five", "seven"], "answer": 2, "hint": "Count.", "explanation": "It has {statistics.nodes[0]} nodes."},
{"text": "Thirds?", "answer": "statistics.nodes[0] / 3", "hint": "Divide."}])json"));
    }

    void pdfHasAnswersOnlyOnRequest_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::newRow("questions") << "";
        QTest::newRow("answers") << "--answers";
    }

    void pdfHasAnswersOnlyOnRequest()
    {
        QFETCH(const QString, flags);
        verifySuccess("run lesson.grove --handout -o lesson.pdf " + flags);
        const QString text = runExternalTool("pdftotext", {"lesson.pdf", "-"}, m_directory.path());
        VERIFY_CONTAINS(text, "<b>Level</b> 1.");
        QCOMPARE(text.contains("It has 7 nodes."), !flags.isEmpty());
        // One image per step, so the formula is not one.
        QCOMPARE(runExternalTool("pdfimages", {"-list", "lesson.pdf"}, m_directory.path()).count(" rgb "), 3);
    }

    void htmlWithoutAnswersHasNoKey()
    {
        verifySuccess("run lesson.grove --handout -o questions.html");
        const QByteArray html = m_directory.readFile("questions.html");
        QVERIFY(html.contains("seven") && !html.contains("data-correct") && !html.contains("It has"));
        QVERIFY(!html.contains("data-key=") && !html.contains("2.33") && !html.contains("Divide."));
    }

    void htmlSliderAndQuestionWorkInBrowser()
    {
        verifySuccess("run lesson.grove --handout --answers -o answers.html");
        m_directory.writeFile("driven.html",
                              m_directory.readFile("answers.html") + R"html(<script type="module">
const [step, question, numericQuestion] = document.querySelectorAll('section');
const getImage = () => [...step.querySelectorAll('img')].find((image) => image.offsetParent);
const firstImage = getImage();
const slider = step.querySelector('input');
slider.stepUp();
slider.dispatchEvent(new Event('input'));
const results = [step.innerText, getImage() !== firstImage];
for (const choice of question.querySelectorAll('input')) {
  choice.click();
  question.querySelector('button').click();
  results.push(question.innerText);
}
for (const number of ['2.2', '2,3']) {
  numericQuestion.querySelector('input').value = number;
  numericQuestion.querySelector('button').click();
  results.push(numericQuestion.innerText);
}
document.documentElement.textContent = results.join(' | ').replace(/\s+/g, ' ');
</script>)html");
        // The sandbox needs privileges that a container lacks, and the page is the test's own.
        const QString page =
            runExternalTool("chromium",
                            {"--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                             "--user-data-dir=" + m_directory.filePath("profile"), "--dump-dom",
                             "file://" + m_directory.filePath("driven.html")},
                            m_directory.path());
        VERIFY_CONTAINS(page, "Step 1 Level: 2 &lt;b&gt;Level&lt;/b&gt; 2. | true |");
        VERIFY_CONTAINS(page, "Incorrect. Hint Count. Show answer |");
        VERIFY_CONTAINS(page, "Correct. Hint Count. Show answer ✓ seven It has 7 nodes.");
        VERIFY_CONTAINS(page, "Incorrect. Hint Divide. Show answer |");
        VERIFY_CONTAINS(page, "Correct. Hint Divide. Show answer Answer 2.33");
    }

    void packOpensWithoutOriginalFiles()
    {
        QVERIFY(QDir(m_directory.path()).mkdir("meshes"));
        m_directory.writeFile("meshes/a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        m_directory.writeFile("meshes/a.mtl", "newmtl m\nKd 1 0 0\n");
        m_directory.writeFile(
            "mesh.grove",
            makeLessonFile(R"("steps": [{"text": "{statistics.nodes[0]} node"}])")
                .replace(R"("type": "drawing", "parameters": {)",
                         R"("type": "mesh_file", "parameters": {"path": "meshes/a.obj"}, "unused": {)")
                .replace("flat_view", "tree_diagram"));
        verifySuccess("run mesh.grove --handout -o mesh.grovepack");
        const QByteArray pack = m_directory.readFile("mesh.grovepack");
        QVERIFY(pack.contains("Kd 1 0 0") && !pack.contains(m_directory.path().toUtf8()));
        QVERIFY(QDir(m_directory.filePath("meshes")).removeRecursively());
        verifySuccess("run mesh.grovepack --handout -o mesh.html");
        QVERIFY(m_directory.readFile("mesh.html").contains("<b>1</b> node"));
    }

    void invalidInputNamesCause_data()
    {
        QTest::addColumn<QString>("arguments");
        const QCborMap pack{{u"format"_qs, "raygrove-pack"},
                            {u"version"_qs, 1},
                            {u"files"_qs, QCborMap{{u"../a.obj"_qs, QByteArray()}}}};
        m_directory.writeFile("parent.grovepack", pack.toCborValue().toCbor());
        m_directory.writeFile("truncated.grovepack", pack.toCborValue().toCbor().chopped(9));
        QTest::newRow("\"../a.obj\" is not a path inside") << "run parent.grovepack -o a.png";
        QTest::newRow("truncated") << "run truncated.grovepack -o a.png";
        QTest::newRow("pdf, html") << "run lesson.grove --handout -o a.png";
        QTest::newRow("requires --handout") << "run lesson.grove --answers -o a.pdf";
        QTest::newRow("--ray-file") << "verify lesson.obj --tree bvh-binned --ray-file rays.csv";
    }

    void invalidInputNamesCause()
    {
        QFETCH(const QString, arguments);
        const ProcessResult result = runProgram(m_directory, arguments);
        QCOMPARE(result.exitCode, 2);
        VERIFY_CONTAINS(result.standardError, QTest::currentDataTag());
    }

    void submissionsGetRowAndCause()
    {
        const QDir assignment("docs/assignment");
        m_directory.writeFile(
            "scene.obj",
            runExternalTool("python3", {assignment.absoluteFilePath("make_scene.py")}, m_directory.path()));
        m_directory.writeFile(
            "rays.csv", runProgram(m_directory, "rays scene.obj --kind random --size 16x10").standardOutput);
        QVERIFY(QDir(m_directory.path()).mkpath("class/cpp"));
        runExternalTool(QCoreApplication::applicationDirPath() + "/assignment_starter",
                        {"scene.obj", "rays.csv", "class/cpp/a"}, m_directory.path());
        QFile starter(assignment.filePath("starter.py"));
        QVERIFY(starter.open(QIODevice::ReadOnly));
        const QByteArray source = starter.readAll();
        runExternalTool("python3",
                        {m_directory.writeFile("a.py", source), "scene.obj", "rays.csv", "class/python"},
                        m_directory.path());
        const QByteArray faultySource = QByteArray(source)
                                            .replace("determinant == 0", "determinant <= 0")
                                            .replace("triangles = indices", "triangles = indices[1:]");
        runExternalTool(
            "python3", {m_directory.writeFile("b.py", faultySource), "scene.obj", "rays.csv", "class/faulty"},
            m_directory.path());
        // A median split, with a traversal that reports indices within a leaf.
        const QByteArray medianSource =
            QByteArray(source)
                .replace("    node.triangles = indices\n", R"(    if len(indices) > 8:
        axis = max(range(3), key=lambda axis: node.max[axis] - node.min[axis])
        indices.sort(key=lambda index: sum(vertex[axis] for vertex in mesh[index]))
        middle = len(indices) // 2
        node.children = [build_node(nodes, mesh, half) for half in (indices[:middle], indices[middle:])]
    else:
        node.triangles = indices
)")
                .replace("closest_t = index, t", "closest_t = index % 8, t");
        runExternalTool(
            "python3", {m_directory.writeFile("c.py", medianSource), "scene.obj", "rays.csv", "class/median"},
            m_directory.path());
        m_directory.writeFile("class/empty.csv", "");
        verifySuccess("export scene.obj --tree bvh-sweep -o class/solved.json");

        const ProcessResult result = runProgram(
            m_directory,
            "verify scene.obj --submissions class --ray-file rays.csv --rays 50 --max-sah 40 --json");
        QStringList rows;
        for (const QJsonValue row : result.parseJson().array())
            rows += (row["file"].toString() + ' ' + row["status"].toString() + ' ' +
                     row["likely_cause"].toString())
                        .trimmed();
        QCOMPARE(rows, (QStringList{"cpp/a.csv pass", "cpp/a.json fail sah", "empty.csv unreadable",
                                    "faulty.csv fail backface_culling", "faulty.json fail missing_triangles",
                                    "median.csv fail wrong_triangle", "median.json pass", "python.csv pass",
                                    "python.json fail sah", "solved.json pass"}));
        QCOMPARE(result.exitCode, 2);
    }
};

} // namespace raygrove

int teaching_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TeachingTest>(argc, argv);
}

#include "teaching_test.moc"
