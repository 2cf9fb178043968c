#include "ui/window/export_controller.h"

#include "core/figure/export.h"
#include "core/graph/edits.h"
#include "ui/controls/field.h"
#include "ui/document/inspection.h"
#include "ui/window/prompts.h"

namespace raygrove::inline ui {
namespace {

Text makeNotEvaluatedMessage(const QString& id)
{
    return Text::tr(
               "Cannot write the output of node \"%1\": its upstream nodes have not finished evaluating.")
        .arg(toText(id));
}

} // namespace

ExportController::ExportController(QWidget& window, Document& document, ExportQueue& exportQueue)
    : m_window(window), m_document(document), m_exportQueue(exportQueue)
{
    QObject::connect(&exportQueue, &ExportQueue::confirmationRequested, &window,
                     [this](const Text& reason, const std::function<void()>& retry) {
                         if (askQuestion(m_window, reason,
                                         {{QMessageBox::Cancel, Text::tr("Cancel")},
                                          {QMessageBox::Save, Text::tr("Write File")}}) == QMessageBox::Save)
                             retry();
                     });
}

Commands ExportController::commands()
{
    QStringList writerNodeIds;
    QString exportNodeId;
    for (const Node& node : m_document.graph().nodes) {
        if (const NodeType* type = getRegistry().find(node.type); type && type->write && !node.isMuted)
            writerNodeIds += node.id;
        if (node.type == "export" && exportNodeId.isEmpty())
            exportNodeId = node.id;
    }
    if (const auto viewer = std::ranges::find(m_document.graph().nodes, "viewer", &Node::type);
        exportNodeId.isEmpty() && viewer != m_document.graph().nodes.end())
        exportNodeId = viewer->id;
    const Text fileMenu = Text::tr("File");
    return {
        Command{
            {fileMenu}, Text::tr("Export Image…"), "F12", [this, exportNodeId] { exportImage(exportNodeId); }}
            .withEnabled(!exportNodeId.isEmpty())
            .withSeparator(),
        Command{{fileMenu},
                Text::tr("Run Export Nodes"),
                "Ctrl+F12",
                [this, writerNodeIds] {
                    std::ranges::for_each(writerNodeIds,
                                          std::bind_front(&ExportController::writeNodeOutput, this));
                }}
            .withEnabled(!writerNodeIds.empty())};
}

std::optional<NodeInputs> ExportController::getReadyInputs(const QString& id)
{
    const NodeState state = m_document.states().value(id);
    if (state.inputs && !state.staleReason)
        return state.inputs;
    Text reason = state.error.isEmpty() ? makeNotEvaluatedMessage(id) : state.error;
    if (state.staleReason)
        reason = Text::tr("Out of date: %1").arg(*state.staleReason);
    Q_EMIT m_document.statusMessage(localize(reason), true);
    return std::nullopt;
}

void ExportController::exportImage(const QString& id)
{
    const QString path = getReadyInputs(id) ? promptSavePath(&m_window, Text::tr("Export"),
                                                             proposeOutputPath(m_document, "figure", "png"),
                                                             getExportExtensions())
                                            : QString();
    if (std::optional<NodeInputs> inputs = path.isEmpty() ? std::nullopt : getReadyInputs(id)) {
        // To export a Viewer, add an Export node to a copy of the graph; that copy is embedded in the figure.
        Graph graph = m_document.graph();
        QString exportNodeId = id;
        if (const Value* view =
                inputs->type->key == "viewer" ? m_document.findValue({id, "view"}) : nullptr) {
            const NodeType& type = *getRegistry().find("export");
            const Node* existingExportNode = graph.find(findFirstNodeByType(graph, "export"));
            const QJsonObject parameters{
                {"embed_graph",
                 !existingExportNode || existingExportNode->parameters["embed_graph"] != false}};
            if (!runOrShowError(m_window, [&] { exportNodeId = addNode(graph, type, parameters); }))
                return;
            graph.links.push_back({{id, "view"}, {exportNodeId, "views"}});
            inputs = {&type, graph.at(exportNodeId).parameters, {{"views", {*view}}, {"selection", {}}}};
            const Socket selection{findFirstNodeByType(graph, "selection"), "selection"};
            if (const auto& inspection = m_document.inspection();
                inspection && (inspection->ray || !inspection->nodePath.empty())) {
                if (!m_document.findValue(selection))
                    return m_document.reportError(makeNotEvaluatedMessage(id));
                graph.links.push_back({selection, {exportNodeId, "selection"}});
                inputs->values["selection"] = {*m_document.findValue(selection)};
            }
        }
        inputs->parameters["path"] = path;
        m_exportQueue.enqueueWrite(*inputs, graph, exportNodeId, {path});
    }
}

void ExportController::writeNodeOutput(const QString& id)
{
    const Node* node = m_document.graph().find(id);
    if (!node || node->type == "viewer")
        return exportImage(id);
    const bool promptForPath = node->parameters["path"].toString().isEmpty();
    if (promptForPath && !chooseFile(id, m_document, &m_window))
        return;
    if (const std::optional<NodeInputs> inputs = getReadyInputs(id))
        m_exportQueue.enqueueWrite(*inputs, m_document.graph(), id,
                                   promptForPath ? QStringList{inputs->parameters["path"].toString()}
                                                 : QStringList());
}

} // namespace raygrove::inline ui
