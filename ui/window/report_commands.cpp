#include "ui/window/report_commands.h"

#include "ui/controls/field.h"
#include "ui/controls/table_export.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"
#include "ui/window/deferred_write.h"
#include "ui/window/results_commands.h"

#include <QFileInfo>

namespace raygrove::inline ui {
namespace {

/// Prompts for the path of the graph's node of `type`, which is added after `neighborId` if there is none.
/// `configure` sets its parameters and makes its links. The node then writes its file.
void exportThroughNode(QWidget& window, Document& document, ExportQueue& exportQueue, const QString& type,
                       const QString& neighborId,
                       const std::function<void(Graph&, const QString& id)>& configure)
{
    const NodeType& nodeType = *getRegistry().find(type);
    const QStringList& extensions = nodeType.findParameter("path")->extensions;
    const QString path =
        promptSavePath(&window, nodeType.label,
                       proposeOutputPath(document, type.section('_', -1), extensions.front()), extensions);
    QString id;
    const GraphEdit edit = [&](Graph& graph) {
        id = findFirstNodeByType(graph, type);
        if (id.isEmpty())
            id = addAdjacentNode(graph, type, neighborId);
        graph.at(id).parameters["path"] = QFileInfo(path).absoluteFilePath();
        graph.at(id).isMuted = false;
        std::erase_if(graph.links, [&](const Link& link) { return link.to.node == id; });
        configure(graph, id);
    };
    if (!path.isEmpty() && document.applyEdit(edit))
        writeWhenEvaluated(document, exportQueue, id);
}

/// Returns a Statistics node whose trees are `trees`, adding one if necessary.
QString ensureStatisticsNode(Graph& graph, const std::vector<Socket>& trees)
{
    for (const Node& node : graph.nodes)
        if (node.type == "statistics" && !node.isMuted && graph.findSources({node.id, "trees"}) == trees)
            return node.id;
    QString id = addAdjacentNode(graph, "statistics", trees.front().node);
    for (const Socket& tree : trees)
        graph.links.push_back({tree, {id, "trees"}});
    return id;
}

void linkReportNode(Graph& graph, const QString& id, const std::vector<Socket>& trees)
{
    for (const Socket& tree : trees)
        graph.links.push_back({tree, {id, "trees"}});
    const QString statisticsId = ensureStatisticsNode(graph, trees);
    graph.links.push_back({{statisticsId, "summary"}, {id, "statistics"}});
    if (const QString cameraId = findFirstNodeByType(graph, "camera"); !cameraId.isEmpty())
        graph.links.push_back({{cameraId, "camera"}, {id, "camera"}});
}

/// Returns the levels of `tree` that a Bounding Boxes node draws, or the default ones.
BoxSettings findDrawnLevels(const Document& document, const Tree& tree)
{
    for (const Node& node : document.graph().nodes)
        if (const Value* value = node.type == "boxes" ? document.findValue({node.id, "view"}) : nullptr;
            value && value->as<View>())
            for (const Panel& panel : value->as<View>()->panels)
                if (const auto* scene = std::get_if<ScenePanel>(&panel);
                    scene && scene->boxes && scene->request.tree.get() == &tree)
                    return *scene->boxes;
    return {};
}

Commands makeBoxExportCommands(QWidget& window, Document& document, ExportQueue& exportQueue)
{
    Commands commands;
    for (const Socket& source : findComparedTrees(document.graph())) {
        const Value* value = document.findValue(source);
        const auto tree = value ? value->as<Tree>() : nullptr;
        if (!tree || !tree->accelerator.hasHierarchy())
            continue;
        const BoxSettings levels = findDrawnLevels(document, *tree);
        const auto configure = [source, levels](Graph& graph, const QString& id) {
            graph.at(id).parameters["from"] = levels.firstLevel;
            graph.at(id).parameters["level"] = levels.lastLevel;
            graph.links.push_back({source, {id, "tree"}});
        };
        commands.push_back(
            {.menuPath = {Text::tr("File"), Text::tr("Export Boxes")},
             .label = Text::tr("%1, Levels %2–%3…")
                          .arg(tree->label())
                          .arg(levels.firstLevel)
                          .arg(levels.lastLevel),
             .run =
                 [=, &window, &document, &exportQueue] {
                     exportThroughNode(window, document, exportQueue, "save_boxes", source.node, configure);
                 },
             .help = Text::tr("Writes the AABBs of the levels that are drawn as OBJ or glTF lines.")});
    }
    return commands;
}

} // namespace

Commands makeReportCommands(QWidget& window, Document& document, ExportQueue& exportQueue)
{
    const Text fileMenu = Text::tr("File");
    const std::vector<Socket> trees = findComparedTrees(document.graph());
    Commands commands = makeResultsCommands(window, document);
    commands.front().startsGroup = true;
    commands.append_range(makeTableExportCommands(window, document, {fileMenu, Text::tr("Export Table")}));
    commands.append_range(makeBoxExportCommands(window, document, exportQueue));
    commands.push_back(
        {.menuPath = {fileMenu},
         .label = Text::tr("Export Tree Report…"),
         .run =
             [trees, &window, &document, &exportQueue] {
                 exportThroughNode(
                     window, document, exportQueue, "report", trees.back().node,
                     [&](Graph& graph, const QString& id) { linkReportNode(graph, id, trees); });
             },
         .isEnabled = !trees.empty(),
         .help = Text::tr(
             "Writes one HTML page on the scene and its trees, to attach to a bug or a pull request.")});
    return commands;
}

} // namespace raygrove::inline ui
