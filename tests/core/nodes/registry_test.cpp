#include "core/graph/edits.h"
#include "core/nodes/registry.h"
#include "core/nodes/scene_entry.h"
#include "core/nodes/write_node.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

namespace raygrove {

class RegistryTest : public QObject {
    Q_OBJECT

    TemporaryDirectory m_directory;

    /// The parameters that have no usable default.
    QJsonObject makeParameters(const NodeType& type) const
    {
        if (type.write)
            return {{"path",
                     m_directory.filePath(type.key + '.' + type.findParameter("path")->extensions.front())}};
        const QHash<QString, QJsonObject> parameters{
            {"mesh_file", {{"path", m_directory.filePath("input.obj")}}},
            {"scene_entry", {{"path", m_directory.filePath("input.obj")}}},
            {"tree_file", {{"path", m_directory.filePath("input.json")}}},
            {"ray_file", {{"path", m_directory.filePath("input.csv")}}},
            {"hit_file", {{"path", m_directory.filePath("hits.csv")}}},
            {"sample_scene", {{"detail", 1}}},
            {"animate", {{"kind", "wave"}, {"frames", 2}}},
            {"edit_split", {{"position", 3}}},
            {"selection", {{"has_ray", true}}},
            {"sweep", {{"vary", "leaf=1,2"}, {"repeats", 1}}}};
        return parameters.value(type.key);
    }

    /// Adds a node of `type` and, recursively, a source for each of its required inputs.
    QString addNodeWithSources(Graph& graph, const NodeType& type) const
    {
        const QString id = addNode(graph, type, makeParameters(type));
        const QHash<const SocketType*, Socket> sources{{nullptr, {"value", "value"}},
                                                       {&sockets::mesh, {"drawing", "mesh"}},
                                                       {&sockets::tree, {"bvh", "tree"}},
                                                       {&sockets::view, {"heatmap", "view"}},
                                                       {&sockets::table, {"statistics", "levels"}},
                                                       {&sockets::sceneEntry, {"scene_entry", "scene"}},
                                                       {&sockets::rays, {"ray_set", "rays"}},
                                                       {&sockets::selection, {"selection", "selection"}},
                                                       {&sockets::motion, {"animate", "motion"}}};
        for (const Input& input : type.inputs) {
            if (input.isOptional)
                continue;
            // The first node of a type has the type's key as its id.
            Socket source = sources.value(input.types.empty() ? nullptr : input.types.front());
            if (type.key == "extract_blas" || type.key == "instance_costs")
                source = {"tlas", "tree"};
            else if (type.key == "tlas")
                source = {"sample_scene", "mesh"};
            const NodeType& sourceType = *getRegistry().find(source.node);
            if (!sourceType.findOutput(source.key))
                source.key = sourceType.outputs.front().key;
            if (!graph.find(source.node))
                addNodeWithSources(graph, sourceType);
            graph.links.push_back({source, {id, input.key}});
        }
        return id;
    }

private Q_SLOTS:
    void initTestCase()
    {
        m_directory.writeFile("input.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        m_directory.writeFile("input.csv", "ox,oy,oz,dx,dy,dz\n1,1,1,0,0,-1\n");
        m_directory.writeFile("hits.csv", "ray,triangle,t\n0,0,1\n");
        m_directory.writeFile("input.json", R"({"format": "raygrove-tree", "version": 1, "kind": "bvh",
            "nodes": [{"min": [0, 0, 0], "max": [1, 1, 0], "triangles": [0]}],
            "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]]})");
    }

    void nodeTypeProducesItsDeclaredOutputs_data()
    {
        QTest::addColumn<QString>("key");
        for (const NodeType& type : getRegistry().types)
            QTest::newRow(qPrintable(type.key)) << type.key;
    }

    void nodeTypeProducesItsDeclaredOutputs()
    {
        QFETCH(const QString, key);
        const NodeType& type = *getRegistry().find(key);
        Graph graph;
        const QString id = addNodeWithSources(graph, type);
        Evaluator evaluator(getRegistry());
        evaluator.setGraph(graph);
        QVERIFY(evaluator.waitUntilIdle(std::chrono::minutes(5)));
        const NodeStates states = evaluator.states();
        for (const NodeState& state : states)
            QCOMPARE(state.error.toEnglish(), "");

        const NodeState state = states[id];
        QCOMPARE(state.status, NodeState::Status::Done);
        QCOMPARE(state.outputs.size(), type.outputs.size());
        for (size_t index = 0; index < type.outputs.size(); ++index) {
            QVERIFY(state.outputs[index].data);
            QVERIFY(!type.outputs[index].type || state.outputs[index].type == type.outputs[index].type);
        }
        if (type.write) {
            Progress progress;
            writeNode(state.inputs.value_or(NodeInputs()), graph, id, states,
                      {.directory = m_directory.path()}, progress);
            QCOMPARE_GT(QFileInfo(graph.at(id).parameters.value("path").toString()).size(), 0);
        }
    }
};

} // namespace raygrove

int registry_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::RegistryTest, QGuiApplication>(argc, argv);
}

#include "registry_test.moc"
