#include "ui/document/panel_actions.h"

#include "core/figure/page/placeholders.h"
#include "core/graph/edits.h"
#include "ui/document/graph_actions.h"

#include <numeric>
#include <ranges>

namespace raygrove::inline ui {
namespace {

/// A node that a panel passes through.
struct PanelStep {
    QString nodeId;
    size_t outputIndex = 0; ///< The panel's index in the node's output.
    size_t inputIndex = 0;  ///< Among the panels of all inputs. It differs only for a contact sheet.
    std::vector<size_t> linkPanelCounts; ///< For each link that brings panels.
    size_t linkIndex = 0;
};

size_t countPanels(const Value* value)
{
    if (!value || !value->type)
        return 0;
    return value->type == &sockets::view ? value->as<View>()->panels.size() : 1;
}

std::vector<Socket> findPanelSources(const Document& document, const QString& id)
{
    std::vector<Socket> sources;
    for (const Link& link : document.graph().links)
        if (const Value* value = link.to.node == id ? document.findValue(link.from) : nullptr;
            value && (link.to.key == "views" || value->type == &sockets::view))
            sources.push_back(link.from);
    return sources;
}

/// Returns the nodes from `id` upstream to the one that makes the panel.
std::vector<PanelStep> tracePanel(const Document& document, QString id, size_t index)
{
    std::vector<PanelStep> steps;
    while (const Node* node = document.graph().find(id)) {
        if (node->type == "layout" && !node->isMuted)
            steps.push_back({id, index, index / (document.getParameter({id, "contact_sheet"}).toInt() + 1)});
        else
            steps.push_back({id, index, index});
        PanelStep& step = steps.back();
        const std::vector<Socket> sources = findPanelSources(document, id);
        for (const Socket& source : sources)
            step.linkPanelCounts.push_back(countPanels(document.findValue(source)));
        for (index = step.inputIndex;
             step.linkIndex < sources.size() && index >= step.linkPanelCounts[step.linkIndex];)
            index -= step.linkPanelCounts[step.linkIndex++];
        id = step.linkIndex < sources.size() ? sources[step.linkIndex].node : QString();
    }
    return steps;
}

QStringList findNodesOfPanel(const Document& document, const QString& viewerId, size_t panelIndex,
                             const QString& type)
{
    QStringList ids;
    for (const PanelStep& step : tracePanel(document, viewerId, panelIndex))
        if (const Node& node = document.graph().at(step.nodeId);
            node.type == type && !node.isMuted &&
            std::cmp_equal(document.getParameter({node.id, "panel"}).toInt(step.outputIndex + 1),
                           step.outputIndex + 1))
            ids += node.id;
    return ids;
}

/// Returns the new index of each input panel of `step`, after its link has moved to `toLinkIndex`.
std::vector<size_t> computeNewIndices(const PanelStep& step, size_t toLinkIndex)
{
    std::vector<size_t> links(step.linkPanelCounts.size());
    std::ranges::iota(links, 0);
    links.erase(links.begin() + step.linkIndex);
    links.insert(links.begin() + toLinkIndex, step.linkIndex);
    std::vector<size_t> newOffsets(links.size());
    size_t offset = 0;
    for (const size_t link : links)
        newOffsets[link] = std::exchange(offset, offset + step.linkPanelCounts[link]);
    std::vector<size_t> newIndices;
    for (const auto& [newOffset, count] : std::views::zip(newOffsets, step.linkPanelCounts))
        newIndices.append_range(std::views::iota(newOffset, newOffset + count));
    return newIndices;
}

/// Updates the parameters of `node` that refer to its panels from `offset` on.
void renumberPanels(Node& node, size_t offset, const std::vector<size_t>& newIndices)
{
    if (const size_t index = node.parameters.value("panel").toInt() - 1 - offset; index < newIndices.size())
        node.parameters["panel"] = int(offset + newIndices[index] + 1);
    const QString text = node.parameters.value("captions").toString();
    if (text.isEmpty() || (!text.contains('|') && hasPlaceholders(text)))
        return;
    const QStringList oldCaptions = text.split('|');
    QStringList captions = oldCaptions;
    captions.resize(std::max<size_t>(captions.size(), offset + newIndices.size()));
    for (size_t index = 0; index < newIndices.size(); ++index)
        captions[offset + newIndices[index]] = oldCaptions.value(offset + index);
    node.parameters["captions"] = captions.join('|');
}

} // namespace

void movePanel(Document& document, const QString& viewerId, size_t fromIndex, size_t toIndex)
{
    const std::vector<PanelStep> from = tracePanel(document, viewerId, fromIndex);
    const std::vector<PanelStep> to = tracePanel(document, viewerId, toIndex);
    const auto branches = std::ranges::mismatch(from, to, {}, &PanelStep::linkIndex, &PanelStep::linkIndex);
    if (branches.in1 == from.end() || branches.in2 == to.end())
        return document.reportError(Text::tr("These two panels come from one node, which sets their order."));
    const PanelStep& branch = *branches.in1;
    const std::span steps(from.begin(), branches.in1 + 1);
    document.applyEdit([&](Graph& graph) {
        moveInputLink(graph, {branch.nodeId, "views"}, branch.linkIndex, branches.in2->linkIndex);
        const std::vector<size_t> newIndices = computeNewIndices(branch, branches.in2->linkIndex);
        for (const PanelStep& step : steps | std::views::reverse) {
            if (graph.at(step.nodeId).parameters.value("contact_sheet").toInt() > 0)
                break;
            renumberPanels(graph.at(step.nodeId), step.outputIndex - branch.inputIndex, newIndices);
        }
    });
}

void addPanelNode(Document& document, const QString& viewerId, size_t panelIndex, const QString& type,
                  QJsonObject parameters)
{
    const std::vector<PanelStep> steps = tracePanel(document, viewerId, panelIndex);
    const auto layout = std::ranges::find(
        steps, "layout", [&](const PanelStep& step) { return document.graph().at(step.nodeId).type; });
    if (layout == steps.end())
        return;
    parameters["panel"] = int(layout->outputIndex + 1);
    QString id;
    if (document.applyEdit([&](Graph& graph) {
            id = addAdjacentNode(graph, type, layout->nodeId, parameters);
            redirectConsumers(graph, {layout->nodeId, "view"}, {id, "view"});
            addLink(graph, getRegistry(), {{layout->nodeId, "view"}, {id, "view"}});
        }))
        document.selectNodes({id}, id);
}

QString findPanelNode(const Document& document, const QString& viewerId, const DiagramEvent& event)
{
    if (const auto* inset = std::get_if<events::InsetMoved>(&event))
        return findNodesOfPanel(document, viewerId, inset->panelIndex, "inset").value(0);
    const auto* annotation = std::get_if<events::AnnotationMoved>(&event);
    if (!annotation)
        return {};
    // The first annotation of a panel is that of the node farthest upstream.
    const QStringList ids = findNodesOfPanel(document, viewerId, annotation->panelIndex, "annotation");
    return ids.value(ids.size() - 1 - annotation->annotationIndex);
}

} // namespace raygrove::inline ui
