#include "tests/app/program.h"
#include "tests/support/external_tools.h"
#include "tests/support/run_test.h"

#include <QImage>

namespace raygrove {

class FiguresTest : public QObject {
    Q_OBJECT

    TemporaryDirectory m_directory;
    QString m_renderCommand =
        "render two.obj --tree bvh-binned:leaf=1 --tree kd-sah:leaf=1 --samples 2 --boxes 0..1 ";

    ProcessResult runCommand(const QString& arguments) const { return runProgram(m_directory, arguments); }
    QImage readImage(const QString& name) const { return QImage(m_directory.filePath(name)); }

private Q_SLOTS:
    void init()
    {
        m_directory.writeFile("two.obj",
                              "v 0 0 0\nv 1 0 0\nv 0 1 1\nv 3 0 0\nv 4 0 0\nv 3 1 1\nf 1 2 3\nf 4 5 6\n");
    }

    void runReproducesFigurePixels_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"a.png", "a.svg", "a.pdf"})
            QTest::newRow(name) << name;
    }

    void runReproducesFigurePixels()
    {
        QFETCH(const QString, name);
        QCOMPARE(runCommand(m_renderCommand + "--size 300x200 -o expected.png").exitCode, 0);
        QCOMPARE(runCommand(m_renderCommand + "--size 300x200 -o " + name).exitCode, 0);
        const ProcessResult rerunResult = runCommand("run " + name + " -o " + name + ".png");
        QCOMPARE(rerunResult.standardError, "");
        QCOMPARE(rerunResult.exitCode, 0);
        QCOMPARE(readImage(name + ".png").size(), QSize(300, 200));
        QCOMPARE(readImage(name + ".png"), readImage("expected.png"));
    }

    void runAppliesOverridesAndReportsChangedInput()
    {
        QCOMPARE(runCommand(m_renderCommand + "--size 300x200 -o a.png").exitCode, 0);

        QCOMPARE(runCommand("run a.png --set boxes.level=0 -o other.png").exitCode, 0);
        QVERIFY(readImage("other.png") != readImage("a.png"));

        const QByteArray graph =
            QByteArray::fromBase64(readImage("a.png").text("raygrove-graph").section(':', 1).toLatin1());
        VERIFY_CONTAINS(graph, "\"path\":\"two.obj\"");
        QVERIFY(!graph.contains(m_directory.path().toUtf8()));

        m_directory.writeFile("two.obj", m_directory.readFile("two.obj") + "f 1 2 6\n");
        VERIFY_CONTAINS(runCommand("run a.png -o again.png").standardError, "two.obj has changed");
    }

    void renderPageHasPhysicalSizeAndVectorContent()
    {
        const QString pageCommand = m_renderCommand +
                                    "--view nodes --page one_column --height-mm 50.8 --dpi 200 --style "
                                    "transparent --caption \"<i>R&D</i>\" -o ";
        QCOMPARE(runCommand(pageCommand + "b.png").exitCode, 0);
        QCOMPARE(readImage("b.png").size(), QSize(669, 400));
        QCOMPARE(qRound(readImage("b.png").dotsPerMeterX() * 0.0254), 200);
        QCOMPARE(qAlpha(readImage("b.png").pixel(668, 399)), 0);

        QCOMPARE(runCommand(pageCommand + "b.svg").exitCode, 0);
        const QByteArray svg = m_directory.readFile("b.svg").replace("\n", "");
        QCOMPARE(findMissingStrings(
                     svg, {"height=\"50.8mm\"", "&lt;i&gt;R&amp;D", "(b) KD-tree", "stroke=\"#ffa21f\""}),
                 QStringList());
        QCOMPARE(m_directory.readFile("b.svg").count("Nodes visited"), 1);
    }

    void renderSequenceWritesFilePerFrame()
    {
        QCOMPARE(
            runCommand(m_renderCommand + "--size 99x60 --sequence turntable --frames 3 -o turn.png").exitCode,
            0);
        QCOMPARE(QDir(m_directory.path()).entryList({"turn*"}),
                 (QStringList{"turn-0001.png", "turn-0002.png", "turn-0003.png"}));
        QVERIFY(readImage("turn-0001.png") != readImage("turn-0002.png"));
        QCOMPARE(runCommand(m_renderCommand + "--contact-sheet 2 -o sheet.svg").exitCode, 0);
        QCOMPARE(m_directory.readFile("sheet.svg").count(">Level 2<"), 1);
    }

    void renderArrangesScenesByTreesWithHeadingsAndLabels()
    {
        m_directory.writeFile("other.obj", m_directory.readFile("two.obj"));
        const ProcessResult result = runCommand(
            m_renderCommand +
            "--mesh other.obj --dpi 40 --font serif --legend none --no-letters --column-headings "
            "Ours|Theirs --inset corner=top_left --annotate \"panel=3,text=n, {triangles}\" -o grid.pdf");
        QCOMPARE(result.standardError, "");
        QCOMPARE(readPdfPages(m_directory.filePath("grid.pdf")), QStringList{"n, 2 Ours Theirs two other"});
    }

    void languageOptionOverridesStoredLanguage()
    {
        runCommand(m_renderCommand + "--size 300x200 --view nodes --language zh_CN -o zh.svg");
        runCommand("run zh.svg -o again.svg");
        runCommand("run zh.svg --language en -o en.svg");
        QVERIFY(m_directory.readFile("zh.svg").contains("层"));
        QVERIFY(m_directory.readFile("again.svg").contains("层"));
        QVERIFY(m_directory.readFile("en.svg").contains(">Level<"));
    }

    void sweepPrintsRowPerTreeAndSetting()
    {
        const QJsonArray rows =
            runCommand("sweep two.obj --tree bvh-binned --tree kd-sah --vary leaf=1..2 --vary "
                       "ct=0.5,1,100 --goal sah --json")
                .parseJson()
                .array();
        QCOMPARE(rows.size(), 12);
        // Row 0: two leaves with half area 3 under a root with half area 9. Row 1: one leaf with two
        // triangles.
        QCOMPARE(rows[0]["sah"].toDouble(), 1 + 6 / 9.0);
        QCOMPARE(rows[0]["best"], "★");
        QCOMPARE(rows[1]["sah"], 2);
        QCOMPARE(rows[1]["tree"], "bvh-binned:leaf=2,ct=0.5");
        QVERIFY(rows[0]["build_ms_min"].toDouble() < rows[0]["build_ms_max"].toDouble());
        QCOMPARE(
            runCommand("sweep sample:knot:detail=1 --tree bvh-morton --vary triangles=1000..8000 --repeats 1 "
                       "-o sweep.svg")
                .exitCode,
            0);
        VERIFY_CONTAINS(runCommand("sweep two.obj --tree bvh-median --vary bins=2..4").standardError,
                        "does not specify values");
    }

    void statsEscapesNamesInEveryTableFormat()
    {
        QCOMPARE(runCommand("export two.obj --tree bvh-binned -o =a_b&c|$.json").exitCode, 0);
        const QString statsCommand = "stats two.obj --tree file:=a_b&c|$.json ";
        VERIFY_CONTAINS(runCommand(statsCommand + "--csv").standardOutput, "\n'=a_b&c|$.json,");
        VERIFY_CONTAINS(runCommand(statsCommand + "--markdown").standardOutput, "| =a\\_b\\&c\\|\\$.json |");
        VERIFY_CONTAINS(runCommand(statsCommand + "--latex").standardOutput,
                        "& =a\\_b\\&c\\textbar{}\\$.json \\\\");
    }

    void sweepMarksMinWeightedCostByDefault()
    {
        const ProcessResult sweepResult =
            runCommand("sweep sample:knot:detail=1 --tree bvh-sweep --vary leaf=64,2,16 --repeats "
                       "1 --threads 4096 --json");
        const QJsonDocument rows = sweepResult.parseJson();
        QCOMPARE_LT(rows[1]["weighted_cost"].toDouble(), rows[2]["weighted_cost"].toDouble());
        QCOMPARE(rows[1]["best"], "★");
        QVERIFY(rows[1]["wide_mrays_per_s"].toDouble() > 0);
        VERIFY_CONTAINS(runCommand("nodes sweep").standardOutput, "goal = \"weighted_cost\"");
        const QString threadCount =
            QRegularExpression("build threads: (\\d+)").match(QString(sweepResult.standardError)).captured(1);
        QVERIFY2(threadCount.toInt() >= 1 && threadCount.toInt() <= QThread::idealThreadCount(),
                 sweepResult.standardError);
    }

    void sweepDisambiguatesMeshNamesAndPrintsWarnings()
    {
        QDir(m_directory.path()).mkdir("other");
        m_directory.writeFile("other/two.obj", m_directory.readFile("two.obj") + "f 1 2 6\n");
        const ProcessResult sweepResult = runCommand(
            "sweep two.obj --mesh other/two.obj --tree bvh-median:leaf=1 --vary depth=0 --repeats 1 --json");
        QCOMPARE(sweepResult.parseJson()[0]["label"], "two.obj (1): BVH, object median, leaf size 1");
        QCOMPARE(sweepResult.parseJson()[1]["mesh"], "two.obj (2)");
        VERIFY_CONTAINS(sweepResult.standardError, "two.obj (2): BVH, object median, leaf size 1, at "
                                                   "depth=0: 1 leaf was terminated at the max depth.");
        VERIFY_CONTAINS(runCommand("sweep sample:knot:detail=1 --tree bvh-median --vary depth=0 --repeats 1")
                            .standardOutput,
                        "are estimated from ");
    }

    void sweepRejectsEditedTree()
    {
        m_directory.writeFile("edited.grove", R"({"format": "raygrove-graph", "version": 1, "nodes": [
            {"id": "m", "type": "mesh_file", "parameters": {"path": "two.obj"}}, {"id": "t", "type": "bvh"},
            {"id": "e", "type": "edit_split", "parameters": {"position": 2}}, {"id": "s", "type": "sweep"}, {"id": "x", "type": "export"}],
            "links": [{"from": ["m", "mesh"], "to": ["t", "mesh"]}, {"from": ["t", "tree"], "to": ["e", "tree"]},
            {"from": ["e", "tree"], "to": ["s", "trees"]}, {"from": ["s", "table"], "to": ["x", "views"]}]})");
        VERIFY_CONTAINS(runCommand("run edited.grove -o edited.csv").standardError,
                        "a sweep would discard that");
    }
};

} // namespace raygrove

int figures_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::FiguresTest>(argc, argv);
}

#include "figures_test.moc"
