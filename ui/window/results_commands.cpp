#include "ui/window/results_commands.h"

#include "core/graph/edits.h"
#include "core/io/mesh/mesh_file.h"
#include "core/io/tree_file.h"
#include "core/nodes/tree_spec.h"
#include "ui/controls/field.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"

#include <QFileDialog>
#include <QFileInfo>

namespace raygrove::inline ui {
namespace {

constexpr double resultsColumnWidth = 210, sceneEntryHeight = 40;

QString getPathParameter(const Graph& graph, const QString& id)
{
    return id.isEmpty() ? QString() : graph.at(id).parameters["path"].toString();
}

/// Returns the SPEC of the tree at `source` for any scene, or an empty string if there is none.
QString makePortableSpec(const Document& document, const Socket& source)
{
    const Graph& graph = document.graph();
    if (graph.at(source.node).type == "tree_file") {
        const QString meshPath =
            getPathParameter(graph, findNearestUpstreamNode(graph, source.node, {"mesh_file"}));
        return meshPath.isEmpty()
                   ? QString()
                   : "file:" + makeScenePathPattern(getPathParameter(graph, source.node), meshPath);
    }
    const Value* value = document.findValue(source);
    const auto tree = value ? value->as<Tree>() : nullptr;
    return tree && tree->origin().findBuild() ? QString::fromStdString(tree->origin().spec()) : QString();
}

/// Leaves the trees of the Results Table node `id` unchanged if no open tree has a SPEC.
void copyOpenTrees(const Document& document, Graph& graph, const QString& id)
{
    QStringList specs;
    QStringList names;
    for (const Socket& source : findComparedTrees(document.graph())) {
        if (const QString spec = makePortableSpec(document, source); !spec.isEmpty()) {
            specs += spec;
            names += document.graph().at(source.node).parameters[nameParameterKey].toString();
        }
    }
    if (specs.empty())
        return;
    graph.at(id).parameters["trees"] = joinList(specs);
    graph.at(id).parameters["tree_names"] = names.join("").isEmpty() ? QString() : joinList(names);
}

/// Adds the Results Table node, below the graph, and the Format Table node that follows it.
QString addResultsNodes(const Document& document, Graph& graph)
{
    double bottom = 0;
    for (const Node& node : graph.nodes)
        bottom = std::max(bottom, node.position.y());
    QString id =
        addNode(graph, *getRegistry().find("results"), {{"epo", false}}, {resultsColumnWidth, bottom + 140});
    copyOpenTrees(document, graph, id);
    QJsonArray columns;
    for (const std::string& key : getDefaultResultColumns())
        columns += QString::fromStdString(key);
    const QString formatId =
        addNode(graph, *getRegistry().find("format_table"), {{"columns", columns}, {"bold", true}},
                graph.at(id).position + QPointF(resultsColumnWidth, 0));
    graph.links.push_back({{id, "table"}, {formatId, "table"}});
    return id;
}

QStringList listScenePaths(const Graph& graph, const QString& resultsId)
{
    QStringList paths;
    for (const Socket& source : graph.findSources({resultsId, "scenes"}))
        if (const QString path = getPathParameter(graph, source.node); !path.isEmpty())
            paths += path;
    return paths;
}

QString addSceneEntry(Graph& graph, const QString& resultsId, const QString& path)
{
    const size_t index = graph.findSources({resultsId, "scenes"}).size();
    QString id =
        addNode(graph, *getRegistry().find("scene_entry"), {{"path", path}},
                graph.at(resultsId).position + QPointF(-resultsColumnWidth, sceneEntryHeight * index));
    graph.at(id).isCollapsed = true;
    graph.at(id).label = QFileInfo(path).fileName();
    graph.links.push_back({{id, "scene"}, {resultsId, "scenes"}});
    return id;
}

void addSceneFile(Graph& graph, const QString& resultsId, const QString& path)
{
    if (!listScenePaths(graph, resultsId).contains(path))
        addSceneEntry(graph, resultsId, path);
}

/// A sample is copied, so that the table keeps it when another scene is opened.
void addOpenScene(Graph& graph, const QString& resultsId)
{
    const auto scene = std::ranges::find_if(graph.nodes, [](const Node& node) {
        return node.type == "mesh_file" || node.type == "sample_scene";
    });
    if (scene == graph.nodes.end())
        throw Error(Text::tr("The graph has no Mesh File or Sample Scene node."));
    if (scene->type == "mesh_file")
        return addSceneFile(graph, resultsId, getPathParameter(graph, scene->id));
    const QJsonObject parameters = scene->parameters;
    const QString entryId = addSceneEntry(graph, resultsId, {});
    const QString sampleId = addNode(graph, *getRegistry().find("sample_scene"), parameters,
                                     graph.at(entryId).position - QPointF(resultsColumnWidth, 0));
    graph.at(sampleId).isCollapsed = true;
    graph.links.push_back({{sampleId, "mesh"}, {entryId, "mesh"}});
}

/// Adds the tree file `path` of one scene as a pattern for all, made from the scene that it matches best.
void addTreeFilePattern(Graph& graph, const QString& resultsId, const QString& path)
{
    QStringList patterns;
    for (const QString& meshPath : listScenePaths(graph, resultsId))
        patterns += makeScenePathPattern(path, meshPath);
    if (patterns.empty())
        throw Error(Text::tr("The results table has no scene file to which the tree file could belong."));
    const QString pattern = std::ranges::min(patterns, {}, [](const QString& candidate) {
        return std::pair(!candidate.contains("{stem}"), candidate.count('/'));
    });
    QJsonObject& parameters = graph.at(resultsId).parameters;
    parameters["trees"] = joinList(splitList(parameters["trees"].toString()) << "file:" + pattern);
}

/// Applies `edit` to the Results Table node, which is added if there is none, and shows its table and
/// settings.
void editResults(Document& document, const std::function<void(Graph&, const QString& resultsId)>& edit)
{
    QString id = findFirstNodeByType(document.graph(), "results");
    if (!document.applyEdit([&](Graph& graph) {
            id = id.isEmpty() ? addResultsNodes(document, graph) : id;
            edit(graph, id);
        }))
        return;
    QString tableId = id;
    for (const Link& link : document.graph().links)
        if (link.from.node == id && document.graph().at(link.to.node).type == "format_table")
            tableId = link.to.node;
    document.selectNodes({id, tableId}, id);
    Q_EMIT document.editorRequested({{"editor", "table"}, {"node", tableId}, {"socket", "table"}});
}

QString getSceneDirectory(const Graph& graph)
{
    return QFileInfo(getPathParameter(graph, findFirstNodeByType(graph, "mesh_file"))).path();
}

void promptForScenes(QWidget& window, Document& document)
{
    const Text title = Text::tr("Scenes");
    const QStringList paths =
        QFileDialog::getOpenFileNames(&window, localize(title), getSceneDirectory(document.graph()),
                                      makeFileFilter(title, getReadableMeshExtensions()));
    if (!paths.empty())
        editResults(document, [&](Graph& graph, const QString& id) {
            for (const QString& path : paths)
                addSceneFile(graph, id, path);
        });
}

void promptForTreeFile(QWidget& window, Document& document)
{
    const Text title = Text::tr("The tree file of any one scene");
    const QString path =
        QFileDialog::getOpenFileName(&window, localize(title), getSceneDirectory(document.graph()),
                                     makeFileFilter(title, getTreeFileExtensions()));
    if (!path.isEmpty())
        editResults(document, [&](Graph& graph, const QString& id) { addTreeFilePattern(graph, id, path); });
}

} // namespace

Commands makeResultsCommands(QWidget& window, Document& document)
{
    const std::vector menu{Text::tr("File"), Text::tr("Results Table")};
    const bool hasResults = !findFirstNodeByType(document.graph(), "results").isEmpty();
    return {
        {.menuPath = menu,
         .label = Text::tr("Add Scenes…"),
         .run = [&] { promptForScenes(window, document); },
         .help = Text::tr("Measures the table's trees on more mesh files. A new table has the open trees.")},
        {.menuPath = menu,
         .label = Text::tr("Add the Open Scene"),
         .run = [&] { editResults(document, addOpenScene); }},
        {.menuPath = menu,
         .label = Text::tr("Add Tree Files…"),
         .run = [&] { promptForTreeFile(window, document); },
         .isEnabled = hasResults,
         .help = Text::tr(
             "Choose one scene's tree file. Those of the other scenes must be named in the same way.")},
        {.menuPath = menu,
         .label = Text::tr("Use the Open Trees"),
         .run =
             [&] {
                 editResults(document,
                             [&](Graph& graph, const QString& id) { copyOpenTrees(document, graph, id); });
             },
         .isEnabled = hasResults,
         .help =
             Text::tr("Replaces the table's trees with those of Statistics, with their current settings.")},
        {.menuPath = menu,
         .label = Text::tr("Show the Table and Its Settings"),
         .run = [&] { editResults(document, [](Graph&, const QString&) {}); },
         .isEnabled = hasResults}};
}

std::vector<Socket> findComparedTrees(const Graph& graph)
{
    std::vector<Socket> trees = graph.findSources({findFirstNodeByType(graph, "statistics"), "trees"});
    if (trees.empty())
        for (const Node& node : graph.nodes)
            if (getTreeNodeTypes().contains(node.type) && !node.isMuted)
                trees.push_back({node.id, "tree"});
    return trees;
}

} // namespace raygrove::inline ui
