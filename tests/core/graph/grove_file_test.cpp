#include "core/graph/edits.h"
#include "core/graph/graph_document.h"
#include "core/nodes/registry.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

namespace raygrove {
namespace {

Graph makeMeshBvhGraph(const QString& path)
{
    Graph graph;
    addNode(graph, *getRegistry().find("mesh_file"), {{"path", path}});
    addNode(graph, *getRegistry().find("bvh"), {{"leaf", 7}}, {200, -10});
    addLink(graph, getRegistry(), {{"mesh_file", "mesh"}, {"bvh", "mesh"}});
    frameNodes(graph, {"bvh"}, "树 \"1\"");
    return graph;
}

} // namespace

class GroveFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void graphRoundTripsWithRelativePaths()
    {
        const TemporaryDirectory sourceDirectory;
        const TemporaryDirectory targetDirectory;
        writeGraphBytes(serializeGraph({makeMeshBvhGraph(sourceDirectory.filePath("meshes/a.obj"))},
                                       getRegistry(), sourceDirectory.path()),
                        {sourceDirectory.filePath("a.grove")});
        const GraphDocument relocatedDocument = readGraph(
            targetDirectory.writeFile("a.grove", sourceDirectory.readFile("a.grove")), getRegistry());
        QVERIFY(relocatedDocument.graph == makeMeshBvhGraph(targetDirectory.filePath("meshes/a.obj")));
        QCOMPARE(serializeGraph(relocatedDocument, getRegistry(), targetDirectory.path()),
                 sourceDirectory.readFile("a.grove"));
    }

    void roundTripPreservesUnknownFields()
    {
        const GraphDocument document = parseGraph(R"({"format": "raygrove-graph", "version": 1, "notes": [1],
            "nodes": [{"id": "a", "type": "later", "tint": "red", "parameters": {"k": 2}}, {"id": "b", "type": "bvh"}],
            "links": [{"from": ["a", "out"], "to": ["b", "mesh"]}]})",
                                                  getRegistry(), {});
        for (const char* expected : {R"("notes": [1])", R"("tint":"red")", R"({"k":2})", R"(["a","out"])"})
            VERIFY_CONTAINS(serializeGraph(document, getRegistry(), {}), expected);
    }

    void readRejectsMalformedOrNewerFile()
    {
        const TemporaryDirectory directory;
        const QByteArray validBytes = serializeGraph({makeMeshBvhGraph("")}, getRegistry(), {});
        const auto captureReadError = [&](const QByteArray& bytes) {
            return captureErrorMessage(
                [&] { readGraph(directory.writeFile("a.grove", bytes), getRegistry()); });
        };
        VERIFY_CONTAINS(captureReadError(validBytes.left(90)), "a.grove: line 5: JSON parse error");
        VERIFY_CONTAINS(captureReadError(QByteArray(validBytes).replace("\"version\": 1", "\"version\": 3")),
                        "newer Raygrove");
        VERIFY_CONTAINS(
            captureReadError(QByteArray(validBytes).replace(R"(["mesh_file","mesh"])", R"(["bvh","tree"])")),
            "cycle");
        VERIFY_CONTAINS(captureReadError(QByteArray(100'000, '[')), "JSON parse error");
    }

    void connectRejectsCycleOrTypeMismatch()
    {
        Graph graph = makeMeshBvhGraph("");
        addNode(graph, *getRegistry().find("camera"));
        VERIFY_CONTAINS(captureErrorMessage([&] {
                            raygrove::addLink(graph, getRegistry(), {{"camera", "camera"}, {"bvh", "mesh"}});
                        }),
                        "expects type Mesh, got Camera");
        VERIFY_CONTAINS(captureErrorMessage([&] {
                            raygrove::addLink(graph, getRegistry(), {{"bvh", "tree"}, {"bvh", "mesh"}});
                        }),
                        "cycle");
    }
};

} // namespace raygrove

int grove_file_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::GroveFileTest>(argc, argv);
}

#include "grove_file_test.moc"
