// Tests the overwrite policy for output files, and the input provenance embedded in exported figures.
#include "tests/app/program.h"
#include "tests/support/run_test.h"

#include <QImage>

namespace raygrove {

class OutputsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TemporaryDirectory> m_rootDirectory;
    const QString m_renderCommand = "render Acme/part.obj --tree bvh-binned --samples 1 --size 64x48 ";

    ProcessResult runCommand(const QString& arguments) const
    {
        return runProgram(*m_rootDirectory, arguments);
    }
    QImage readImage(const QString& name) const { return QImage(m_rootDirectory->filePath(name)); }
    QByteArray readEmbeddedGraph(const QString& name) const
    {
        return QByteArray::fromBase64(readImage(name).text("raygrove-graph").section(':', 1).toLatin1());
    }
    void resetLocalIndex() const
    {
        qputenv("XDG_DATA_HOME", m_rootDirectory->filePath(QUuid::createUuid().toString()).toUtf8());
    }

    /// Writes the graph file `name`, whose output node "out" has the given `type` and writes to `path`.
    void writeGraph(const QByteArray& type, const QByteArray& path,
                    const QString& name = "paper/a.grove") const
    {
        m_rootDirectory->writeFile(
            name,
            R"({"format": "raygrove-graph", "version": 1, "nodes": [
            {"id": "mesh", "type": "mesh_file", "parameters": {"path": "../Acme/part.obj"}}, {"id": "tree", "type": "bvh"},
            {"id": "heat", "type": "heatmap"}, {"id": "out", "type": ")" +
                type + R"(", "parameters": {"path": ")" + path + R"(", "width": 64, "height": 64}}],
            "links": [{"from": ["mesh", "mesh"], "to": ["tree", "mesh"]}, {"from": ["tree", "tree"], "to": ["heat", "tree"]}, )" +
                (type == "export" ? R"({"from": ["heat", "view"], "to": ["out", "views"]}]})"
                                  : R"({"from": ["tree", "tree"], "to": ["out", "tree"]}]})"));
    }

private Q_SLOTS:
    void init()
    {
        m_rootDirectory = std::make_unique<TemporaryDirectory>();
        resetLocalIndex();
        for (const char* directory : {"Acme", "paper"})
            QDir(m_rootDirectory->path()).mkdir(directory);
        m_rootDirectory->writeFile("Acme/part.obj",
                                   "mtllib colors.json\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n");
        m_rootDirectory->writeFile("Acme/colors.json", "newmtl a\nKd 1 0 0\n");
    }

    void renderNeverOverwritesTexture_data()
    {
        QTest::addColumn<QString>("options");
        QTest::newRow("textures loaded") << "--clay";
        QTest::newRow("textures not loaded") << "--view nodes";
    }

    void renderNeverOverwritesTexture()
    {
        QFETCH(const QString, options);
        m_rootDirectory->writeFile("Acme/colors.json", "newmtl a\nmap_Kd WOOD.png\n");
        QCOMPARE(runCommand(m_renderCommand + "-o paper/a.png").exitCode, 0);
        const QByteArray image = m_rootDirectory->readFile("paper/a.png");
        m_rootDirectory->writeFile("Acme/wood.png", image);
        VERIFY_CONTAINS(runCommand(m_renderCommand + options + " -o Acme/wood.png").standardError,
                        "also an input file");
        QCOMPARE(m_rootDirectory->readFile("Acme/wood.png"), image);
    }

    void graphReplacesOnlyRaygroveOutputs_data()
    {
        QTest::addColumn<QByteArray>("type");
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("contents");
        const auto addRow = [](const char* type, const char* name, const char* contents) {
            QTest::newRow(name) << QByteArray(type) << QByteArray(name) << QByteArray(contents);
        };
        addRow("save_tree", "package.json", "{}");
        addRow("save_tree", "dump.json",
               R"({"format": "raygrove-tree", "version": 1, "kind": "bvh", "nodes": [{"min": [0, 0, 0]}]})");
        addRow("export", "thesis.pdf", "%PDF-1.5");
        addRow("export", "logo.svg", "<svg/>");
        addRow("export", "photo.png", "\x89PNG");
    }

    void graphReplacesOnlyRaygroveOutputs()
    {
        QFETCH(const QByteArray, type);
        QFETCH(const QByteArray, name);
        QFETCH(const QByteArray, contents);
        writeGraph(type, name);
        m_rootDirectory->writeFile("paper/" + name, contents);
        VERIFY_CONTAINS(runCommand("run paper/a.grove").standardError, "allow it with --overwrite");
        QCOMPARE(m_rootDirectory->readFile("paper/" + name), contents);

        QCOMPARE(runCommand("run paper/a.grove --overwrite --no-embed-graph").exitCode, 0);
        const QByteArray firstOutput = m_rootDirectory->readFile("paper/" + name);
        QVERIFY(firstOutput != contents);
        // The file is recognized as Raygrove output without the local index, as on another machine.
        resetLocalIndex();
        m_rootDirectory->writeFile("Acme/part.obj",
                                   m_rootDirectory->readFile("Acme/part.obj") + "v 5 5 5\nf 1 2 4\n");
        QCOMPARE(runCommand("run paper/a.grove").exitCode, 0);
        QVERIFY(m_rootDirectory->readFile("paper/" + name) != firstOutput);
    }

    void explicitOutputCannotOverwriteInput()
    {
        VERIFY_CONTAINS(runCommand("export Acme/part.obj --tree brute -o Acme/colors.json").standardError,
                        "also an input file");
        VERIFY_CONTAINS(runCommand("export sample:knot:detail=1 --tree brute -o Acme/part.obj").standardError,
                        "A tree is written as .json");
        writeGraph("save_tree", "graph.json", "paper/graph.json");
        VERIFY_CONTAINS(runCommand("run paper/graph.json --overwrite").standardError, "also an input file");
    }

    void failedSequencePreservesExistingFrames()
    {
        const QString sequenceCommand = m_renderCommand + "--sequence turntable --frames 3 -o paper/turn.png";
        QCOMPARE(runCommand(sequenceCommand).exitCode, 0);
        const QByteArray firstFrame = m_rootDirectory->readFile("paper/turn-0001.png");
        m_rootDirectory->writeFile("paper/turn-0003.png", "a frame from another program");
        VERIFY_CONTAINS(runCommand(sequenceCommand + " --view nodes").standardError,
                        "turn-0003.png would be replaced");
        QVERIFY(QFile::remove(m_rootDirectory->filePath("paper/turn-0003.png")) &&
                QFile::link("../escaped.png", m_rootDirectory->filePath("paper/turn-0003.png")));
        QCOMPARE(runCommand(sequenceCommand + " --view nodes").exitCode, 2);
        QVERIFY(!QFile::exists(m_rootDirectory->filePath("escaped.png")));
        QCOMPARE(m_rootDirectory->readFile("paper/turn-0001.png"), firstFrame);
    }

    void figureOmitsDirectoriesAndResolvesInputs()
    {
        QCOMPARE(runCommand(m_renderCommand + "-o paper/a.png").exitCode, 0);
        VERIFY_CONTAINS(readEmbeddedGraph("paper/a.png"), R"("path":"part.obj")");
        QVERIFY(!readEmbeddedGraph("paper/a.png").contains("Acme"));
        const auto regenerateFigure = [&](const TemporaryDirectory& directory, const QString& figurePath) {
            QFile::remove(m_rootDirectory->filePath("again.png"));
            const ProcessResult result =
                runProgram(directory, "run " + figurePath + " -o " + m_rootDirectory->filePath("again.png"));
            return result.standardError +
                   (readImage("again.png") == readImage("paper/a.png") ? "same" : "different");
        };

        // The mesh is outside the search range, so it is resolved through the local index.
        const TemporaryDirectory remoteDirectory;
        QDir(remoteDirectory.path()).mkpath("a/b/c/d");
        remoteDirectory.writeFile("a/b/c/d/a.png", m_rootDirectory->readFile("paper/a.png"));
        QCOMPARE(regenerateFigure(remoteDirectory, "a/b/c/d/a.png"), "same");
        const QByteArray colors = m_rootDirectory->readFile("Acme/colors.json");
        m_rootDirectory->writeFile("Acme/colors.json", "newmtl a\nKd 0 1 0\n");
        QCOMPARE(
            regenerateFigure(remoteDirectory, "a/b/c/d/a.png"),
            "raygrove: colors.json has changed or been removed since this figure was exported.\ndifferent");
        m_rootDirectory->writeFile("Acme/colors.json", colors);

        // Without the index, the directory search resolves the mesh and skips a different file with the same
        // name.
        resetLocalIndex();
        m_rootDirectory->writeFile("paper/part.obj", "v 0 0 0\nv 9 0 0\nv 0 1 0\nf 1 2 3\n");
        QVERIFY(QDir(m_rootDirectory->path()).rename("Acme", "moved"));
        QCOMPARE(regenerateFigure(*m_rootDirectory, "paper/a.png"), "same");
        VERIFY_CONTAINS(regenerateFigure(remoteDirectory, "a/b/c/d/a.png"), "part.obj was not found");

        // A path passed with --set is checked against the content hash, regardless of its file name.
        QVERIFY(QFile::rename(m_rootDirectory->filePath("moved/part.obj"),
                              m_rootDirectory->filePath("moved/renamed.obj")));
        const QString figureWithPath = "a/b/c/d/a.png --set mesh_file.path=";
        QCOMPARE(regenerateFigure(remoteDirectory,
                                  figureWithPath + m_rootDirectory->filePath("moved/renamed.obj")),
                 "same");
        VERIFY_CONTAINS(
            regenerateFigure(remoteDirectory, figureWithPath + m_rootDirectory->filePath("paper/part.obj")),
            "part.obj has changed");
    }

    void figurePreservesSubdirectoryPaths()
    {
        QCOMPARE(runCommand(m_renderCommand + "-o a.png").exitCode, 0);
        VERIFY_CONTAINS(readEmbeddedGraph("a.png"), R"("path":"Acme/part.obj")");
    }

    void figureStoresResolvedCamera_data()
    {
        QTest::addColumn<QString>("command");
        QTest::newRow("no Camera node") << "run paper/a.grove";
        QTest::newRow("automatic camera") << m_renderCommand + "-o paper/a.png";
    }

    void figureStoresResolvedCamera()
    {
        QFETCH(const QString, command);
        writeGraph("export", "a.png");
        QCOMPARE(runCommand(command).exitCode, 0);
        QCOMPARE(findMissingStrings(readEmbeddedGraph("paper/a.png"),
                                    {R"("automatic":false)", R"("target":[0.5,0.5,0.5])", R"("up":"y")"}),
                 QStringList());
        QCOMPARE(runCommand("run paper/a.png -o again.png").exitCode, 0);
        QCOMPARE(readImage("again.png"), readImage("paper/a.png"));
    }

    void noEmbedGraphFlagOmitsGraph_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"a.png", "a.svg", "a.pdf"})
            QTest::newRow(name) << name;
    }

    void noEmbedGraphFlagOmitsGraph()
    {
        QFETCH(const QString, name);
        QCOMPARE(runCommand(m_renderCommand + "--no-embed-graph -o " + name).exitCode, 0);
        VERIFY_CONTAINS(runCommand("run " + name + " -o again.png").standardError,
                        "no embedded Raygrove graph");
    }
};

} // namespace raygrove

int outputs_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::OutputsTest>(argc, argv);
}

#include "outputs_test.moc"
