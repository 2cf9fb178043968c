#include "tests/app/program.h"
#include "tests/support/external_tools.h"
#include "tests/support/run_test.h"
#include "tests/support/waiting.h"

namespace raygrove {

class SequencesTest : public QObject {
    Q_OBJECT

    TemporaryDirectory m_directory;
    /// The tree has a root, two interior nodes and four leaves.
    QString m_renderCommand = "render four.obj --tree bvh-median:leaf=1 --size 480x200 --samples 1 ";

    ProcessResult runCommand(const QString& arguments) const { return runProgram(m_directory, arguments); }

private Q_SLOTS:
    void init()
    {
        QByteArray text;
        for (int x = 0; x < 8; x += 2)
            text += QString("v %1 0 0\nv %2 0 0\nv %1 1 1\nf -3 -2 -1\n").arg(x).arg(x + 1).toUtf8();
        m_directory.writeFile("four.obj", text);
    }

    void pdfHasPageForEachFrame_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("pageCount");
        QTest::addColumn<QString>("secondPageText");
        const auto addRow = [&](const char* options, int pageCount, const char* text) {
            QTest::newRow(options) << m_renderCommand + "--sequence " + options << pageCount << text;
        };
        addRow("turntable --frames 2", 2, "BVH");
        addRow("levels", 3, "Level 1");
        addRow("splits", 4, "Split 1");
        addRow("motion --kind wave --frames 3", 3, "Frame 1");
        addRow("parameter --vary leaf=1..4*2", 3, "leaf size 2");
        addRow("parameter --vary bvh.rule=median,sweep", 2, "sweep SAH");
        addRow("steps --origin -1,0.2,0.5 --direction 1,0,0 --max-frames 2", 2, "Step 2 of");
        const QString flatCommand =
            "render sample:flat --tree kd-sah --view flat --size 600x300 --max-frames 2 --sequence ";
        QTest::newRow("2D splits") << flatCommand + "splits" << 2 << "Node 0. Split candidates";
        QTest::newRow("2D levels") << flatCommand + "levels" << 2 << "Level 1";
        QTest::newRow("2D steps") << flatCommand + "steps --origin 0,1,0 --direction 1,0.2,0" << 2
                                  << "Stack (0):";
    }

    void pdfHasPageForEachFrame()
    {
        QFETCH(const QString, command);
        QFETCH(const int, pageCount);
        QFETCH(const QString, secondPageText);
        const ProcessResult result = runCommand(command + " --single-file -o a.pdf");
        QCOMPARE(result.standardError, "");
        VERIFY_CONTAINS(result.standardOutput, QString("Wrote a.pdf (page count: %1;").arg(pageCount));
        QCOMPARE(result.standardOutput.contains("The complete sequence has"),
                 command.contains("--max-frames"));
        const QStringList pages = readPdfPages(m_directory.filePath("a.pdf"));
        QCOMPARE(pages.size(), pageCount);
        VERIFY_CONTAINS(pages[1], secondPageText);
    }

    void optionsReachParameterThatGroupExposes()
    {
        m_directory.writeFile("group.grove", R"({"format": "raygrove-graph", "version": 2,
            "nodes": [{"id": "coarse", "type": "group", "group": "g"}],
            "groups": [{"id": "g", "parameters": [{"key": "size", "target": ["bvh", "leaf"]}],
              "nodes": [{"id": "in", "type": "group_input"}, {"id": "out", "type": "group_output"},
                {"id": "scene", "type": "mesh_file", "parameters": {"path": "four.obj"}},
                {"id": "bvh", "type": "bvh"}, {"id": "view", "type": "viewer"}],
              "links": [{"from": ["scene", "mesh"], "to": ["bvh", "mesh"]},
                {"from": ["bvh", "tree"], "to": ["view", "views"]}]}]})");
        const QString command = "run group.grove --size 480x200 ";
        runCommand(command + "--set coarse.size=3 -o set.pdf");
        VERIFY_CONTAINS(readPdfPages(m_directory.filePath("set.pdf")).value(0), "leaf size 3");
        VERIFY_CONTAINS(runCommand(command + "--set coarse.leaf=3 -o bad.pdf").standardError,
                        "exposes no parameter \"leaf\"; expected one of: size, scene.KEY");
        runCommand(command + "--sequence parameter --vary coarse.size=1,2 --single-file -o first.pdf");
        QCOMPARE(runCommand("run first.pdf -o second.pdf").standardError, "");
        VERIFY_CONTAINS(readPdfPages(m_directory.filePath("second.pdf")).value(1), "leaf size 2");
    }

    void stepsShowFarChildOnStack()
    {
        runCommand(m_renderCommand +
                   "--sequence steps --origin -1,0.2,0.5 --direction 1,0,0 --single-file -o a.pdf");
        // The root's right child starts at x = 4, which is t = 5.
        VERIFY_CONTAINS(readPdfPages(m_directory.filePath("a.pdf")).join('\n'),
                        QRegularExpression(R"(Stack \(1\): \d t 5\b)"));
    }

    void runRegeneratesMovingScene()
    {
        runCommand(m_renderCommand + "--sequence motion --kind wave --frames 2 --single-file -o a.pdf");
        runCommand(m_renderCommand + "--sequence motion --kind wave --frames 2 -o expected.gif");
        QCOMPARE(runCommand("run a.pdf -o actual.gif").exitCode, 0);
        QCOMPARE(m_directory.readFile("actual.gif"), m_directory.readFile("expected.gif"));
    }

    void invalidSequenceNamesItsCause_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* options, const char* expected) {
            QTest::newRow(options) << options << expected;
        };
        addRow("-o bad.gif", "--sequence");
        addRow("--single-file -o bad.pdf", "--single-file requires --sequence");
        addRow("--sequence levels --single-file -o bad.png", "gif, mp4, webm, pdf");
        addRow("--sequence steps -o bad.gif", "--origin");
        addRow("--sequence levels --vary leaf=1,2 -o bad.gif", "--vary requires --sequence parameter");
        addRow("--sequence parameter --vary path=a,b -o bad.gif", "does not specify values");
        addRow("--sequence parameter --vary leaf=0..2 -o bad.gif", "leaf");
        addRow("--annotate panel=2,text=a -o bad.png", "panel count is 1");
    }

    void invalidSequenceNamesItsCause()
    {
        QFETCH(const QString, options);
        QFETCH(const QString, expected);
        const ProcessResult result = runCommand(m_renderCommand + options);
        QCOMPARE(result.exitCode, 2);
        VERIFY_CONTAINS(result.standardError, expected);
        QCOMPARE(QDir(m_directory.path()).entryList({"bad*"}), QStringList());
    }

    void missingOrFailingFfmpegIsReported()
    {
        m_directory.writeFile("a.mp4", "user data");
        const auto restorePath = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", m_directory.path().toUtf8());
        const QString command = m_renderCommand + "--sequence levels -o a.mp4";
        VERIFY_CONTAINS(runCommand(command).standardError, "Install the package ffmpeg");
        QFile::setPermissions(m_directory.writeFile("ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 3\n"),
                              QFile::ReadOwner | QFile::ExeOwner);
        VERIFY_CONTAINS(runCommand(command).standardError, "exit status 3: no encoder");
        QCOMPARE(m_directory.readFile("a.mp4"), "user data");
    }

    void terminatedExportLeavesNoStagedFrames()
    {
        const TemporaryDirectory outputDirectory;
        QProcess process;
        process.setWorkingDirectory(m_directory.path());
        process.start(QCoreApplication::applicationDirPath() + "/raygrove",
                      QProcess::splitCommand(m_renderCommand + "--sequence turntable --frames 9999 -o")
                          << outputDirectory.filePath("a.png"));
        const auto listFiles = [&] {
            return QDir(outputDirectory.path()).entryList(QDir::Files | QDir::Hidden);
        };
        WAIT_VERIFY(listFiles().size() > 1);
        process.terminate();
        QVERIFY(process.waitForFinished(120'000));
        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QCOMPARE(listFiles(), QStringList());
    }

    void shorterSequenceReportsOlderFrames()
    {
        runCommand(m_renderCommand + "--sequence levels -o level.png");
        QCOMPARE(runCommand(m_renderCommand + "--sequence levels --max-frames 2 -o level.png").standardOutput,
                 "Wrote level-0001.png to level-0002.png (frame count: 2). level-0003.png is not part of "
                 "this sequence, and "
                 "was kept. The complete sequence has 3 frames.\n");
    }
};

} // namespace raygrove

int sequences_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::SequencesTest>(argc, argv);
}

#include "sequences_test.moc"
