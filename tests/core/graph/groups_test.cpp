#include "core/graph/edit_propagation.h"
#include "core/graph/edits.h"
#include "core/graph/graph_document.h"
#include "core/graph/group_edits.h"

#include "core/nodes/registry.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

#include <QJsonDocument>
#include <random>

namespace raygrove {
namespace {

/// A scene, and two trees with a render, a Viewer and a shared Statistics and Layout node.
Graph makeComparisonGraph()
{
    Graph graph;
    for (const char* type : {"sample_scene", "camera", "bvh", "kd", "render", "render", "viewer", "viewer",
                             "statistics", "layout"})
        addNode(graph, *getRegistry().find(type), {}, QPointF(200.0 * graph.nodes.size(), 0));
    for (const QString link :
         {"sample_scene.mesh bvh.mesh", "sample_scene.mesh kd.mesh", "bvh.tree render.tree",
          "kd.tree render_2.tree", "camera.camera render.camera", "camera.camera render_2.camera",
          "render.view viewer.views", "render_2.view viewer_2.views", "kd.tree statistics.trees",
          "bvh.tree statistics.trees", "viewer.view layout.views", "statistics.summary layout.views",
          "viewer_2.view layout.views"}) {
        const QStringList parts = QString(link).replace('.', ' ').split(' ');
        graph.links.push_back({{parts[0], parts[1]}, {parts[2], parts[3]}});
    }
    return graph;
}

/// Lists the sources of each input in order, which is all that evaluation reads of the links.
QMap<QString, QString> describeLinks(const Graph& graph)
{
    QMap<QString, QString> sources;
    for (const Link& link : graph.links)
        sources[link.to.node + '.' + link.to.key] += link.from.node + '.' + link.from.key + ' ';
    return sources;
}

QString makeGroup(Graph& graph, const NodeIds& ids)
{
    QString id;
    editNestedGraph(graph, getRegistry(),
                    [&](Graph& nested) { id = groupNodes(nested, getRegistry(), ids); });
    return id;
}

QHash<QString, QString> addLinkedCopy(Graph& graph, const QString& groupId, const QString& parent = {})
{
    QHash<QString, QString> ids;
    editNestedGraph(graph, getRegistry(), [&](Graph& nested) {
        ids = pasteGraph(nested, extractSubgraph(nested, addDescendants(nested, {groupId})), {0, 300}, parent,
                         true);
    });
    return ids;
}

Graph saveAndLoad(const Graph& graph)
{
    return parseGraph(serializeGraph({graph}, getRegistry(), "/a"), getRegistry(), "/a").graph;
}

void regroupRandomly(Graph& graph, std::mt19937& random)
{
    editNestedGraph(graph, getRegistry(), [&](Graph& nested) {
        const Node node = nested.nodes[random() % nested.nodes.size()];
        if (node.isGroup() && random() % 2 == 0)
            return void(ungroupNodes(nested, getRegistry(), node.id));
        NodeIds ids{node.id};
        for (const Node& other : nested.nodes)
            if (other.parent == node.parent && random() % 2 == 0)
                ids += other.id;
        if (!node.isInterface())
            groupNodes(nested, getRegistry(), ids);
    });
}

/// Lists everything that evaluation reads, in the order of the nodes.
QStringList describeEvaluation(const Graph& flat)
{
    QStringList lines;
    for (const Node& node : flat.nodes)
        lines += node.id + ' ' + node.type + (node.isMuted ? " muted " : " ") +
                 QJsonDocument(node.parameters).toJson(QJsonDocument::Compact);
    const QMap<QString, QString> links = describeLinks(flat);
    for (const QString& input : links.keys())
        lines += input + ' ' + links[input];
    return lines;
}

/// Lists how the nodes are drawn. The ids of group input and group output nodes are not saved.
QStringList describeDrawing(const Graph& flat)
{
    QStringList lines;
    for (const Node& node : toNestedGraph(flat).nodes)
        lines +=
            QString("%1 %2 %3 %4 %5 %6")
                .arg(node.isInterface() ? node.type : node.id, node.parent, node.localId, node.definition)
                .arg(node.position.x())
                .arg(node.position.y());
    lines.sort();
    return lines;
}

/// Applies one of the edits that a user can make to a group or to one of its members.
void editGroupRandomly(Graph& graph, std::mt19937& random)
{
    const Node node = graph.nodes[random() % graph.nodes.size()];
    const QStringList ancestorIds = listAncestors(graph, node.id);
    if (ancestorIds.empty())
        return;
    const QString& groupId = ancestorIds[random() % ancestorIds.size()];
    const QString key = node.parameters.contains("leaf") ? "leaf" : "samples";
    const std::array<GraphEdit, 5> edits{
        [&](Graph& nested) {
            if (node.parameters.contains(key))
                exposeParameter(nested, groupId, {node.id, key});
        },
        [&](Graph& nested) {
            if (node.parameters.contains(key))
                nested.at(node.id).parameters[key] = int(1 + random() % 9);
        },
        [&](Graph& nested) { unlinkGroup(nested, groupId); },
        [&](Graph& nested) { nested.at(groupId).isMuted ^= true; },
        [&](Graph& nested) { nested.links[random() % nested.links.size()].isMuted ^= true; }};
    editNestedGraph(graph, getRegistry(), edits[random() % edits.size()]);
    if (graph.nodes.size() < 24 && random() % 2 == 0)
        addLinkedCopy(graph, groupId, findAnyNode(graph, groupId)->parent);
}

/// A file in which group i contains `copyCount` copies of group i + 1, and the last one those of
/// `lastMember`.
QByteArray makeChainFile(int groupCount, int copyCount, const QString& lastMember)
{
    QJsonArray groups;
    for (int index = 0; index < groupCount; ++index) {
        QJsonArray nodes{QJsonObject{{"id", "in"}, {"type", "group_input"}},
                         QJsonObject{{"id", "out"}, {"type", "group_output"}}};
        const QString member = index + 1 < groupCount ? QString::number(index + 1) : lastMember;
        for (int copy = 0; copy < copyCount && !member.isEmpty(); ++copy)
            nodes += QJsonObject{{"id", QString::number(copy)}, {"type", "group"}, {"group", member}};
        groups += QJsonObject{{"id", QString::number(index)}, {"nodes", nodes}};
    }
    return QJsonDocument(QJsonObject{{"format", "raygrove-graph"},
                                     {"version", 2},
                                     {"groups", groups},
                                     {"nodes", QJsonArray{QJsonObject{
                                                   {"id", "a"}, {"type", "group"}, {"group", "0"}}}}})
        .toJson();
}

} // namespace

class NodeGroupsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void groupsNeverChangeEvaluatedLinks_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 12; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void groupsNeverChangeEvaluatedLinks()
    {
        QFETCH(const int, seed);
        std::mt19937 random(seed);
        Graph expected = makeComparisonGraph();
        Graph graph = expected;
        for (int step = 0; step < 8; ++step) {
            regroupRandomly(graph, random);
            QCOMPARE(describeLinks(graph), describeLinks(expected));
            const QString treeId = random() % 2 == 0 ? "bvh" : "kd";
            const std::array<GraphEdit, 4> edits{
                [&](Graph& flat) { addLink(flat, getRegistry(), {{treeId, "tree"}, {"render", "tree"}}); },
                [&](Graph& flat) { moveInputLink(flat, {"layout", "views"}, 0, 2); },
                [&](Graph& flat) {
                    const Socket edited{addNode(flat, *getRegistry().find("repair_tree")), "tree"};
                    redirectConsumers(flat, {treeId, "tree"}, edited);
                    flat.links.push_back({{treeId, "tree"}, edited});
                },
                [&](Graph& flat) {
                    std::erase(flat.links, Link{{treeId, "tree"}, {"statistics", "trees"}});
                }};
            const GraphEdit& edit = edits[random() % edits.size()];
            edit(expected);
            editFlatGraph(graph, getRegistry(), edit);
            QCOMPARE(describeLinks(graph), describeLinks(expected));
            QVERIFY(toFlatGraph(toNestedGraph(graph)) == graph);
            QCOMPARE(describeLinks(saveAndLoad(graph)), describeLinks(expected));
        }
    }

    void linkedCopiesSurviveRegroupingAndSaving_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 6; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void linkedCopiesSurviveRegroupingAndSaving()
    {
        QFETCH(const int, seed);
        std::mt19937 random(seed);
        Graph graph = makeComparisonGraph();
        for (int step = 0; step < 10; ++step) {
            const QStringList expected = describeEvaluation(graph);
            regroupRandomly(graph, random);
            QCOMPARE(describeEvaluation(graph), expected);
            editGroupRandomly(graph, random);
            editGroupRandomly(graph, random);
            const Graph loaded = saveAndLoad(graph);
            QCOMPARE(describeEvaluation(loaded), describeEvaluation(graph));
            QCOMPARE(describeDrawing(loaded), describeDrawing(graph));
            QCOMPARE(serializeGraph({loaded}, getRegistry(), {}), serializeGraph({graph}, getRegistry(), {}));
            graph = random() % 2 == 0 ? loaded : graph;
        }
    }

    void nestingInOneCopyKeepsIdsAndValuesOfTheOther()
    {
        Graph graph = makeComparisonGraph();
        const QString id = makeGroup(graph, {"bvh", "render"});
        editNestedGraph(graph, getRegistry(),
                        [&](Graph& nested) { exposeParameter(nested, id, {"bvh", "leaf"}); });
        const QString copyId = addLinkedCopy(graph, id)[id];
        editFlatGraph(graph, getRegistry(), [](Graph& flat) {
            flat.at("bvh_2").parameters["leaf"] = 9;
            flat.at("bvh_2").parameters["name"] = "Copy";
        });
        makeGroup(graph, {"bvh"});
        editFlatGraph(graph, getRegistry(),
                      [](Graph& flat) { changeNodeType(flat, "bvh", *getRegistry().find("kd")); });
        QVERIFY(resolveParameter(graph, {copyId, "leaf"}) == Socket("bvh_2", "leaf"));
        QCOMPARE(graph.at("bvh_2").type, "kd");
        QCOMPARE(graph.at("bvh_2").parameters.value("leaf"), 9);
        QCOMPARE(graph.at("bvh_2").parameters.value("rule"), "binned");
        QCOMPARE(graph.at("bvh").parameters.value("name"), "");
    }

    void treeEditInLinkedCopyFeedsEveryConsumerOfBothCopies()
    {
        Graph graph = makeComparisonGraph();
        const auto copyIds = addLinkedCopy(graph, makeGroup(graph, {"bvh", "render"}));
        editFlatGraph(graph, getRegistry(), [](Graph& flat) {
            flat.links.push_back({{"bvh_2", "tree"}, {"statistics", "trees"}});
        });
        editFlatGraph(graph, getRegistry(), [](Graph& flat) {
            const Socket edited{addNode(flat, *getRegistry().find("repair_tree")), "tree"};
            redirectConsumers(flat, {"bvh", "tree"}, edited);
            flat.links.push_back({{"bvh", "tree"}, edited});
        });
        QCOMPARE(describeLinks(graph)[copyIds["render"] + ".tree"], "repair_tree_2.tree ");
        QCOMPARE(describeLinks(graph)["statistics.trees"], "kd.tree repair_tree.tree repair_tree_2.tree ");
    }

    void fileVersionIsTwoOnlyWithGroups()
    {
        Graph graph = makeComparisonGraph();
        const QString id = makeGroup(graph, {"render", "viewer"});
        VERIFY_CONTAINS(serializeGraph({graph}, getRegistry(), {}), "\"version\": 2");
        editNestedGraph(graph, getRegistry(),
                        [&](Graph& nested) { ungroupNodes(nested, getRegistry(), id); });
        VERIFY_CONTAINS(serializeGraph({graph}, getRegistry(), {}), "\"version\": 1");
    }

    void linkedCopiesShareAllButExposedParameters()
    {
        Graph graph = makeComparisonGraph();
        const QString id = makeGroup(graph, {"bvh", "render"});
        editNestedGraph(graph, getRegistry(),
                        [&](Graph& nested) { exposeParameter(nested, id, {"bvh", "leaf"}); });
        const auto copyIds = addLinkedCopy(graph, id);
        editFlatGraph(graph, getRegistry(), [&](Graph& flat) {
            flat.at("bvh").parameters["leaf"] = 9;
            flat.at("bvh").parameters["bins"] = 7;
            insertNodeOnLink(flat, getRegistry(), addNode(flat, *getRegistry().find("repair_tree")),
                             {{"bvh", "tree"}, {"render", "tree"}});
        });
        graph = saveAndLoad(graph);
        QCOMPARE(graph.hierarchy.definitions.size(), 1U);
        QCOMPARE(graph.at("bvh").parameters.value("leaf"), 9);
        QCOMPARE(graph.at("bvh_2").parameters.value("leaf"), 4);
        QCOMPARE(graph.at("bvh_2").parameters.value("bins"), 7);
        QCOMPARE(describeLinks(graph)[copyIds["render"] + ".tree"], "repair_tree_2.tree ");
        QVERIFY(resolveParameter(graph, {copyIds[id], "leaf"}) == Socket("bvh_2", "leaf"));

        editNestedGraph(graph, getRegistry(), [&](Graph& nested) { unlinkGroup(nested, id); });
        editFlatGraph(graph, getRegistry(), [](Graph& flat) { flat.at("bvh").parameters["bins"] = 5; });
        QCOMPARE(graph.at("bvh_2").parameters.value("bins"), 7);
    }

    void exposedParameterSurvivesNestingOfItsNode()
    {
        Graph graph = makeComparisonGraph();
        const QString outerId = makeGroup(graph, {"bvh", "render"});
        editNestedGraph(graph, getRegistry(),
                        [&](Graph& nested) { exposeParameter(nested, outerId, {"bvh", "leaf"}); });
        makeGroup(graph, {"bvh"});
        QVERIFY(resolveParameter(saveAndLoad(graph), {outerId, "leaf"}) == Socket("bvh", "leaf"));
    }

    void mutedGroupRestoresItsMembers()
    {
        Graph graph = makeComparisonGraph();
        graph.at("viewer").isMuted = true;
        const QString id = makeGroup(graph, {"render", "viewer"});
        for (const bool isMuted : {true, false}) {
            editNestedGraph(graph, getRegistry(), [&](Graph& nested) { nested.at(id).isMuted = isMuted; });
            graph = saveAndLoad(graph);
            QCOMPARE(graph.at("render").isMuted, isMuted);
            QVERIFY(graph.at("viewer").isMuted);
        }
    }

    void editRefusesGroupInsideItself()
    {
        Graph graph = makeComparisonGraph();
        const QString innerId = makeGroup(graph, {"bvh"});
        const QString outerId = makeGroup(graph, {innerId, "kd"});
        VERIFY_CONTAINS(captureErrorMessage([&] { addLinkedCopy(graph, outerId, innerId); }),
                        "would contain itself");
    }

    void parseGraphRefusesInvalidGroups_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        QTest::newRow("direct recursion") << makeChainFile(1, 1, "0") << "Group \"0\" would contain itself";
        QTest::newRow("indirect recursion") << makeChainFile(3, 2, "1") << "Group \"1\" would contain itself";
        QTest::newRow("10^12 copies") << makeChainFile(13, 10, {}) << "the maximum is 2,000";
        QTest::newRow("17 levels") << makeChainFile(17, 1, {}) << "more than 16 levels";
        QTest::newRow("undefined") << makeChainFile(1, 1, "x") << "unknown group \"x\"";
        Graph graph = makeComparisonGraph();
        const QString id = makeGroup(graph, {"bvh"});
        editNestedGraph(graph, getRegistry(),
                        [&](Graph& nested) { exposeParameter(nested, id, {"bvh", "leaf"}); });
        addLinkedCopy(graph, id);
        const auto misspell = [&](const char* text, const char* typo) {
            return serializeGraph({graph}, getRegistry(), {}).replace(text, typo);
        };
        QTest::newRow("unknown socket")
            << misspell(R"(["group","mesh"])", R"(["group","mush"])") << "to group.mush uses a socket";
        QTest::newRow("unknown member")
            << misspell(R"({"bvh":{)", R"({"bhv":{)") << "names \"bhv\", which group";
        QTest::newRow("unknown target")
            << misspell(R"(["bvh","leaf"])", R"(["bhv","leaf"])") << "unknown node id \"bhv\"";
        QTest::newRow("missing key") << misspell(R"("key":"mesh")", R"("name":"mesh")")
                                     << "\"inputs\" has the missing";
        QTest::newRow("no definition") << misspell(R"("group":"group",)", "") << "field \"group\" is missing";
        QTest::newRow("version as text")
            << misspell(R"("version": 2)", R"("version": "2")") << "\"version\" has JSON type string";
        QTest::newRow("no input node")
            << makeChainFile(1, 0, {}).replace("group_input", "value") << "expected exactly one";
    }

    void parseGraphRefusesInvalidGroups()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, expected);
        VERIFY_CONTAINS(captureErrorMessage([&] { parseGraph(bytes, getRegistry(), {}); }), expected);
    }

    void moveInputLinkReordersOrRefusesIndex()
    {
        Graph graph = makeComparisonGraph();
        moveInputLink(graph, {"layout", "views"}, 2, 0);
        QCOMPARE(describeLinks(graph)["layout.views"], "viewer_2.view viewer.view statistics.summary ");
        VERIFY_CONTAINS(captureErrorMessage([&] { moveInputLink(graph, {"layout", "views"}, 0, 3); }),
                        "index 3 is out of range");
    }
};

} // namespace raygrove

int groups_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::NodeGroupsTest>(argc, argv);
}

#include "groups_test.moc"
