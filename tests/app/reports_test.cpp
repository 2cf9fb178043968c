#include "tests/app/program.h"
#include "tests/support/run_test.h"

namespace raygrove {

class ReportsTest : public QObject {
    Q_OBJECT

    TemporaryDirectory m_directory;

    ProcessResult runCommand(const QString& arguments) const { return runProgram(m_directory, arguments); }

    /// Writes two unit right triangles in z = 0 that span `width`, and a tree with a leaf for each. With
    /// leaves of area 1 under a root of area `width`, its SAH cost is Ct + 2 Ci / `width`.
    void writeScene(const QString& directory, int width) const
    {
        QVERIFY(QDir(m_directory.path()).mkdir(directory));
        m_directory.writeFile(
            directory + "/scene.obj",
            QString("o <script>\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv %1 0 0\nv %2 0 0\nv %1 1 0\nf 1 2 3\nf 4 5 6\n")
                .arg(width - 1)
                .arg(width)
                .toUtf8());
        m_directory.writeFile(directory + "/scene.json",
                              QString(R"({"format": "raygrove-tree", "version": 1, "kind": "bvh", "nodes": [
            {"min": [0, 0, 0], "max": [%2, 1, 0], "children": [1, 2]},
            {"min": [0, 0, 0], "max": [1, 1, 0], "triangles": [0]},
            {"min": [%1, 0, 0], "max": [%2, 1, 0], "triangles": [1]}]})")
                                  .arg(width - 1)
                                  .arg(width)
                                  .toUtf8());
        // One ray hits the first triangle, and one misses the root.
        m_directory.writeFile(directory + "/scene.csv",
                              "ox,oy,oz,dx,dy,dz\n0.25,0.25,1,0,0,-1\n0,5,1,0,0,-1\n");
    }

    static constexpr const char* statsCommand =
        "stats a/scene.obj --mesh b/scene.obj --tree brute --tree file:{dir}/{stem}.json ";

private Q_SLOTS:
    void initTestCase()
    {
        writeScene("a", 4);
        writeScene("b", 16);
    }

    void statsMeasuresEachTreeOnEachMesh_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
        QTest::newRow("cost constants")
            << "--sah-costs 3,2 --columns mesh,label,sah"
            << "mesh,label,sah\na/scene.obj,Brute force,4\na/scene.obj,{stem}.json,4\n"
               "b/scene.obj,Brute force,4\nb/scene.obj,{stem}.json,3.25\n";
        QTest::newRow("names, ratios and pivot") << "--mesh-names A|B --tree-names Base|Ours --columns sah "
                                                    "--baseline brute --pivot trees --geomean --decimals 3"
                                                 << "mesh,sah:Base,sah:Ours,sah_ratio:Ours\nA,2,1.5,0.75\nB,"
                                                    "2,1.125,0.563\nGeometric mean,2,1.299,0.65\n";
        QTest::newRow("ray file") << "--ray-file {dir}/{stem}.csv --columns triangles_per_ray"
                                  << "triangles_per_ray\n2\n0.5\n2\n0.5\n";
        QTest::newRow("another table")
            << "--table leaf_sizes --sah-costs 1,4 --tree-names |Ours --columns mesh,label,sah"
            << "mesh,label,sah\na/scene.obj,Ours,2\nb/scene.obj,Ours,0.5\n";
    }

    void statsMeasuresEachTreeOnEachMesh()
    {
        QFETCH(const QString, options);
        QTEST(QString(runCommand(statsCommand + options + " --csv").standardOutput), "expected");
    }

    void statsTimingNoteAgreesWithRepeatCounts_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
        QTest::newRow("one of each") << "--builds 1 --repeats 1" << "Timings are of one run on";
        QTest::newRow("one build") << "--builds 1 --repeats 2"
                                   << "one build and the median of 2 traversals on";
        QTest::newRow("one traversal")
            << "--builds 2 --repeats 1" << "one traversal and the median of 2 builds on";
        QTest::newRow("two of each") << "--builds 2 --repeats 2" << "Timings are medians of 2 runs on";
    }

    void statsTimingNoteAgreesWithRepeatCounts()
    {
        QFETCH(const QString, options);
        QFETCH(const QString, expected);
        VERIFY_CONTAINS(QString(runCommand("stats a/scene.obj --tree bvh-binned " + options).standardOutput),
                        expected);
    }

    void statsTracesTheRaysThatTheRaysCommandPrints_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("query");
        QTest::newRow("camera") << "camera" << "";
        QTest::newRow("shadow") << "shadow" << " --any-hit";
        QTest::newRow("bounce") << "bounce" << "";
    }

    void statsTracesTheRaysThatTheRaysCommandPrints()
    {
        QFETCH(const QString, kind);
        QFETCH(const QString, query);
        const QString scene = " sample:room:detail=1 ";
        m_directory.writeFile("rays.csv",
                              runCommand("rays" + scene + "--size 12x8 --kind " + kind).standardOutput);
        const QStringList rows =
            QString(runCommand("trace" + scene + "--tree bvh-median --rays rays.csv --counts" + query)
                        .standardOutput)
                .split('\n', Qt::SkipEmptyParts)
                .mid(1);
        double expected = 0;
        for (const QString& row : rows)
            expected += row.section(',', 3, 3).toDouble() / rows.size();
        const QJsonDocument result =
            runCommand("stats" + scene + "--tree bvh-median --size 12x8 --json --workload " + kind)
                .parseJson();
        QCOMPARE_GT(expected, 0);
        QCOMPARE(result[0]["triangles_per_ray"].toDouble(), expected);
        QCOMPARE(
            findMissingStrings(result[0]["notes"].toString(), {"12 × 8", "Ct = 1", "traversal threads: 1"}),
            QStringList());
    }

    void statsNamesInvalidOption_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
        QTest::newRow("costs") << "--sah-costs 1.2" << "expected CT,CI";
        QTest::newRow("column before file") << "--columns cost --mesh missing.obj" << "no column \"cost\"";
        QTest::newRow("tree file") << "--tree file:{dir}/missing.json" << "a/missing.json";
        QTest::newRow("sample") << "--mesh sample:knot:detail=1" << "the scene \"knot\" is not a file";
        QTest::newRow("names") << "--tree-names a|b|c" << "the name count is 3, but the tree count is 2";
        QTest::newRow("size") << "--size 8x8" << "require --workload";
        QTest::newRow("findings") << "--findings --sah-costs 2,1"
                                  << "--sah-costs does not apply to --findings";
    }

    void statsNamesInvalidOption()
    {
        QFETCH(const QString, options);
        QFETCH(const QString, expected);
        const ProcessResult result = runCommand(statsCommand + options);
        QCOMPARE(result.exitCode, 2);
        VERIFY_CONTAINS(result.standardError, expected);
    }

    void sweepKeepsImportedTreeConstant()
    {
        QCOMPARE(
            runCommand("sweep a/scene.obj --tree bvh-median --tree file:{dir}/{stem}.json --vary leaf=1,2 "
                       "--repeats 1 --sah-costs 2,1 --columns leaf,sah --csv")
                .standardOutput,
            "leaf,sah\n1,2.5\n2,2\n1,2.5\n2,2.5\n");
    }

    void reportIsSelfContainedAndEscapesNames()
    {
        m_directory.writeFile("broken.json", m_directory.readFile("a/scene.json")
                                                 .replace("[1]}", "[0]}")
                                                 .replace("\"kind\"", R"("name": "<img src=x>", "kind")"));
        QCOMPARE(runCommand("report a/scene.obj --tree file:broken.json --tree brute --tree tlas --samples 1 "
                            "--title </title>&amp; -o report.html")
                     .standardError,
                 "");
        const QString html = m_directory.readFile("report.html");
        QCOMPARE(findMissingStrings(html, {"<title>&lt;/title&gt;&amp;amp;</title>",
                                           "<h2>&lt;img src=x&gt;</h2>", "<td>&lt;script&gt;</td>",
                                           "card error", "scene.obj has 2 triangles", "SAH cost"}),
                 QStringList());
        QCOMPARE(html.count("<img "), 2);
        QCOMPARE(html.count("src=\"data:image/png;base64,"), 2);
        QVERIFY(!html.contains("<script") && !html.contains(m_directory.path()));
    }

    void exportWritesBoxesOnlyForALevelRange()
    {
        const QString command = "export a/scene.obj --tree file:a/scene.json ";
        QCOMPARE(runCommand(command + "--boxes 1 -o boxes.obj").exitCode, 0);
        QCOMPARE(m_directory.readFile("boxes.obj").count("\nl "), 24);
        VERIFY_CONTAINS(runCommand(command + "-o boxes.glb").standardError, "requires --boxes");
        VERIFY_CONTAINS(runCommand(command + "--boxes 2..3 -o boxes.glb").standardError,
                        "no AABBs on levels 2 to 3");
    }
};

} // namespace raygrove

int reports_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ReportsTest>(argc, argv);
}

#include "reports_test.moc"
