#include "tests/app/program.h"
#include "tests/support/run_test.h"

#include <QImage>

namespace raygrove {

class CommandsTest : public QObject {
    Q_OBJECT

    TemporaryDirectory m_directory;

    ProcessResult runCommand(const QString& arguments) const { return runProgram(m_directory, arguments); }

private Q_SLOTS:
    void initTestCase()
    {
        m_directory.writeFile("two.obj",
                              "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 3 0 0\nv 4 0 0\nv 3 1 0\nf 1 2 3\nf 4 5 6\n");
        m_directory.writeFile("rays.csv", "ox,oy,oz,dx,dy,dz\n3.25,0.25,4,0,0,-2\n2,0.25,4,0,0,-1\n");
    }

    void verifyComparesHitTableAndDrawsWrongPixels()
    {
        m_directory.writeFile("camera.csv", runCommand("rays two.obj --size 40x30").standardOutput);
        QByteArray hits = runCommand("trace two.obj --tree kd-sah --rays camera.csv --counts").standardOutput;
        const QString command =
            "verify two.obj --tree bvh-binned --ray-file camera.csv --hits hits.csv --json";
        m_directory.writeFile("hits.csv", hits);
        QCOMPARE(runCommand(command).exitCode, 0);

        m_directory.writeFile("hits.csv", hits.replace("\n1,", "\n2,").replace("\n0,", "\n1,"));
        const ProcessResult result = runCommand(command + " -o wrong.png");
        QCOMPARE(result.exitCode, 1);
        QCOMPARE(result.parseJson()[0]["likely_cause"], "one_based_indices");
        QVERIFY(!QImage(m_directory.filePath("wrong.png")).isNull());
        QCOMPARE(runCommand("verify two.obj --tree brute --hits hits.csv").exitCode, 2);
    }

    void infoPrintsMeshProperties()
    {
        const QJsonDocument info = runCommand("info two.obj --json").parseJson();
        QCOMPARE(info["triangles"], 2);
        QCOMPARE(info["area"], 1);
        QCOMPARE(info["max"], (QJsonArray{4, 1, 0}));
    }

    void diffPrintsEachDifferenceWithItsCost()
    {
        // One leaf of 2 triangles costs 2. A root of area 4 with two leaves of area 1 costs 1.5.
        const QJsonDocument rows =
            runCommand("diff two.obj --tree bvh-median --tree bvh-median:leaf=1 --json").parseJson();
        QCOMPARE(rows.array().size(), 1);
        QCOMPARE(rows[0]["kind"], "leaf");
        QCOMPARE(rows[0]["difference"], "From a leaf of 2 to 1 + 1 along X");
        QCOMPARE(rows[0]["change_percent"], -25);
        VERIFY_CONTAINS(runCommand("diff two.obj --tree kd-sah --tree kd-sah").standardOutput,
                        "the same nodes");
        VERIFY_CONTAINS(runCommand("diff two.obj --tree kd-sah").standardError, "expected 2");
    }

    void raysPrintsOneRayPerPixelForTrace()
    {
        // With a 90° field of view, the pixel centers are at x = -1, 1, 3 and 5 in the plane z = 0.
        const ProcessResult rays =
            runCommand("rays two.obj --size 4x1 --position 2,0,1 --target 2,0,0 --fov 90");
        const QStringList rows = QString(rays.standardOutput).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(rows.size(), 5);
        QCOMPARE(rows[0], "ox,oy,oz,dx,dy,dz,tmin,tmax");
        QCOMPARE(rows[1], "2,0,1,-3,0,-1,0,inf");
        m_directory.writeFile("camera.csv", rows.join('\n').toUtf8());
        QCOMPARE(runCommand("trace two.obj --tree brute --rays camera.csv").standardOutput,
                 "triangle,t\n-1,inf\n0,1\n1,1\n-1,inf\n");
        QCOMPARE(runCommand("rays two.obj --kind random --size 5x3").standardOutput.count('\n'), 16);
        VERIFY_CONTAINS(runCommand("rays two.obj --size 80").standardError, "expected WxH");
    }

    void statsPrintsJsonObjectPerTree()
    {
        const QJsonDocument stats =
            runCommand("stats two.obj --tree bvh-binned:leaf=1 --tree brute --epo --json").parseJson();
        QCOMPARE(stats[0]["sah"], 1.5);
        QCOMPARE(stats[0]["epo"], 0);
        QCOMPARE(stats[1]["sah"], 2);
    }

    void traceOnGpuPrintsHitsOrReportsError()
    {
        const QString command = "trace two.obj --tree bvh-morton:leaf=1 --rays rays.csv --device gpu";
        const ProcessResult traceResult = runCommand(command);
        QCOMPARE(traceResult.standardOutput, "triangle,t\n1,2\n-1,inf\n");
        VERIFY_CONTAINS(traceResult.standardError, "Traced on ");
        VERIFY_CONTAINS(runCommand("stats two.obj --tree kd-sah --device gpu").standardError,
                        "have no effect");

        VERIFY_CONTAINS(runCommand("gpus --csv").standardOutput, "index,name\n0,");
        VERIFY_CONTAINS(runCommand("trace two.obj --tree bvh-binned --rays rays.csv --gpu 0").standardError,
                        "Traced on ");
        VERIFY_CONTAINS(runCommand("trace two.obj --tree bvh-binned --tree-names A --rays rays.csv --gpu 0")
                            .standardError,
                        "Traced on ");
        QCOMPARE(
            runCommand("trace two.obj --tree bvh-binned --rays rays.csv --gpu 0 --device cpu").standardError,
            "");
        VERIFY_CONTAINS(runCommand(command + " --gpu missing").standardError, "No GPU matches \"missing\"");
        VERIFY_CONTAINS(runCommand(command + " --gpu 99").standardError, "No GPU matches \"99\"");

        qputenv("__EGL_VENDOR_LIBRARY_FILENAMES", m_directory.filePath("no-driver.json").toUtf8());
        const ProcessResult noDriverResult = runCommand(command);
        qunsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
        QCOMPARE(noDriverResult.exitCode, 2);
        VERIFY_CONTAINS(noDriverResult.standardError, "EGL enumerated no devices");
    }

    void runExportsLessonStepAndNodesListsParameters()
    {
        QCOMPARE(runCommand("run :/lessons/03-slab-test.grove --step 3 -o slab.svg").exitCode, 0);
        VERIFY_CONTAINS(m_directory.readFile("slab.svg"), "> = 0 &gt; t<");
        QCOMPARE(runCommand("run :/lessons/03-slab-test.grove --step 99 -o slab.svg").exitCode, 2);
        VERIFY_CONTAINS(runCommand("nodes bvh").standardOutput, "leaf = 4");
    }

    void tracePrintsRowPerRay()
    {
        QCOMPARE(runCommand("trace two.obj --tree kd-sah --rays rays.csv").standardOutput,
                 "triangle,t\n1,2\n-1,inf\n");
        QCOMPARE(runCommand("trace two.obj --tree bvh-binned:leaf=1 --rays rays.csv --counts").standardOutput,
                 "triangle,t,nodes,triangles\n1,2,2,1\n-1,inf,1,0\n");
    }

    void exportWritesTreeJson()
    {
        QCOMPARE(runCommand("export two.obj --tree kd-midpoint:leaf=1 -o tree.json").exitCode, 0);
        const QJsonDocument tree = QJsonDocument::fromJson(m_directory.readFile("tree.json"));
        QCOMPARE(tree["nodes"][0]["split"], 2);
        QCOMPARE(tree["nodes"][2]["triangles"], QJsonArray{1});
    }

    void renderIsIndependentOfThreadCount()
    {
        const QString command = "render sample:room:detail=1 --tree bvh-binned --tree kd-sah --boxes 0..3 "
                                "--size 300x120 --samples 3 ";
        QCOMPARE(runCommand(command + "--threads 1 -o a.png").exitCode, 0);
        QCOMPARE(runCommand(command + "-o b.png").exitCode, 0);
        QCOMPARE(QImage(m_directory.filePath("a.png")).size(), QSize(300, 120));
        QCOMPARE(QImage(m_directory.filePath("a.png")), QImage(m_directory.filePath("b.png")));
    }

    void renderOfPageReportsUnusedSize()
    {
        const QString command = "render two.obj --tree bvh-binned --view solid --no-labels "
                                "--width-mm 50.8 --height-mm 25.4 --dpi 100 -o page.png";
        QCOMPARE(runCommand(command).standardError, "");
        VERIFY_CONTAINS(runCommand(command + " --size 64x64").standardError, "--size does not apply");
        QCOMPARE(QImage(m_directory.filePath("page.png")).size(), QSize(200, 100));
    }

    void renderByObjectColorsEachObject()
    {
        m_directory.writeFile(
            "named.obj",
            m_directory.readFile("two.obj").replace("f 1", "o a\nf 1").replace("f 4", "o b\nf 4"));
        const auto renderColorsMatch = [&](const QString& mesh) {
            runCommand("render " + mesh +
                       " --tree bvh-binned --view by_object --size 200x200 --position 2,0.25,2 --target "
                       "2,0.25,0 --fov 90 -o objects.png");
            const QImage image(m_directory.filePath("objects.png"));
            return image.pixel(12, 100) == image.pixel(162, 100); // At x = 0.25 and 3.25.
        };
        QVERIFY(renderColorsMatch("two.obj"));
        QVERIFY(!renderColorsMatch("named.obj"));
    }

    void verifyAcceptsValidTrees()
    {
        QCOMPARE(runCommand("verify sample:knot:detail=1 --tree bvh-spatial --tree kd-sah").exitCode, 0);
    }

    void runRequiresExplicitPathOutsideGraphDirectory()
    {
        QDir(m_directory.path()).mkdir("graphs");
        m_directory.writeFile("graphs/a.grove", R"({"format": "raygrove-graph", "version": 1, "nodes": [
            {"id": "mesh", "type": "mesh_file", "parameters": {"path": "../two.obj"}}, {"id": "tree", "type": "bvh"},
            {"id": "save", "type": "save_tree", "parameters": {"path": "../outside.json"}}], "links": [
            {"from": ["mesh", "mesh"], "to": ["tree", "mesh"]}, {"from": ["tree", "tree"], "to": ["save", "tree"]}]})");
        VERIFY_CONTAINS(runCommand("run graphs/a.grove").standardError, "outside the graph's directory");
        QVERIFY(!QFile::exists(m_directory.filePath("outside.json")));
        QCOMPARE(runCommand("run graphs/a.grove --set save.path=explicit.json --set tree.leaf=1").exitCode,
                 0);
        QCOMPARE(QJsonDocument::fromJson(m_directory.readFile("explicit.json"))["nodes"].toArray().size(), 3);
    }

    void invalidInputExitsWithCode2AndErrorMessage_data()
    {
        QTest::addColumn<QString>("expectedError");
        for (const auto& [arguments, expectedError] :
             {std::pair{"info none.obj", "none.obj: no such file"},
              {"stats two.obj --tree bvh-best", "Unknown builder \"bvh-best\""},
              {"stats two.obj --tree kd-sah:leaf=0", "leaf must be an integer from 1"},
              {"stats two.obj --tree kd-sah:width=4", "has no parameter \"width\""},
              {"render two.obj --tree brute --size 9 -o a.png", "--size"},
              {"render two.obj --tree brute -o none/a.png", "its directory does not exist"},
              {"export two.obj --tree bvh-median --boxes 0 -o two.obj", "also an input file"},
              {"stat two.obj", "unknown command"},
              {"two.obj", "No display"}})
            QTest::newRow(arguments) << expectedError;
    }

    void invalidInputExitsWithCode2AndErrorMessage()
    {
        QFETCH(const QString, expectedError);
        const ProcessResult result = runCommand(QTest::currentDataTag());
        VERIFY_CONTAINS(result.standardError, expectedError);
        QCOMPARE(result.exitCode, 2);
    }

    void verifyPrintsStatusRowPerTree()
    {
        QCOMPARE(runCommand("export two.obj --tree bvh-binned:leaf=1 -o good.json").exitCode, 0);
        m_directory.writeFile("short.json",
                              m_directory.readFile("good.json").replace("[1, 1, 0]", "[0.75, 1, 0]"));
        m_directory.writeFile("truncated.json", m_directory.readFile("good.json").left(100));
        const ProcessResult batchResult =
            runCommand("verify two.obj --tree file:truncated.json --tree file:good.json --tree "
                       "file:short.json --tree file:none.json --json");
        QStringList statuses;
        for (const QJsonValue row : batchResult.parseJson().array())
            statuses += row["label"].toString() + ' ' + row["status"].toString();
        QCOMPARE(statuses, (QStringList{"truncated.json unreadable", "good.json pass", "short.json fail",
                                        "none.json unreadable"}));
        QCOMPARE(batchResult.exitCode, 2);
        QCOMPARE(batchResult.parseJson()[2]["uncovered_triangles"], 1);
        QCOMPARE(batchResult.parseJson()[2]["max_shortfall"], 0.25);
        QCOMPARE(batchResult.parseJson()[1]["sah"], 1.5);
        VERIFY_CONTAINS(batchResult.standardError, "none.json: no such file");

        QCOMPARE(runCommand("verify two.obj --tree file:short.json").exitCode, 1);
        QCOMPARE(runCommand("verify two.obj --tree file:short.json --tolerance 0.3").exitCode, 0);
        VERIFY_CONTAINS(runCommand("verify none.obj --tree file:good.json").standardError,
                        "none.obj: no such file");
    }

    void buildOverMemoryLimitReportsError()
    {
        // Raises RLIMIT_AS from a value too low to load the executable until the build succeeds.
        int outOfMemoryCount = 0;
        for (size_t mebibytes = 128; mebibytes < 4096; mebibytes += 8) {
            const ProcessResult result = runProgram(
                m_directory, "export sample:terrain:detail=7 --tree kd-sah --threads 2 -o capped.json",
                mebibytes << 20);
            outOfMemoryCount += result.standardError.contains("There is not enough memory.");
            QVERIFY2(outOfMemoryCount == 0 || result.exitCode == 0 || result.exitCode == 2,
                     result.standardError);
            if (result.exitCode == 0)
                break;
        }
        QCOMPARE_GT(outOfMemoryCount, 0);
    }
};

} // namespace raygrove

int commands_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::CommandsTest>(argc, argv);
}

#include "commands_test.moc"
