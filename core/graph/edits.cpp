#include "core/graph/edits.h"

#include "core/base/error.h"
#include "core/graph/hierarchy.h"
#include "core/qt_support/translation.h"

#include <QRegularExpression>
#include <ranges>
#include <span>

namespace raygrove::inline graph {
namespace {

/// Returns the source socket of the input that the node passes through to `output`.
std::optional<Socket> findPassThroughSource(const Graph& graph, const Registry& registry,
                                            const Socket& output)
{
    const NodeType* type = findNodeType(graph.at(output.node), registry);
    const Output* declaration = type ? type->findOutput(output.key) : nullptr;
    const Input* input = declaration ? type->findPassThroughInput(*declaration) : nullptr;
    const std::vector<Socket> sources =
        input ? graph.findSources({output.node, input->key}) : std::vector<Socket>();
    return sources.empty() ? std::nullopt : std::optional(sources.front());
}

/// Checks `sourceType` against the input `to`, and recursively against the inputs downstream of reroutes.
std::expected<void, Text> validateInputType(const Graph& graph, const Registry& registry,
                                            const SocketType* sourceType, const Socket& to)
{
    const Node& node = graph.at(to.node);
    const NodeType* type = findNodeType(node, registry);
    const std::optional<Input> input = type ? type->findInput(to.key) : std::nullopt;
    if (!input)
        return std::unexpected(
            Text::tr("%1 has no input named \"%2\".").arg(getNodeTitle(node, registry)).arg(toText(to.key)));
    if (!input->acceptsType(sourceType))
        return std::unexpected(Text::tr("Input \"%1\" of %2 expects type %3, got %4.")
                                   .arg(input->label)
                                   .arg(getNodeTitle(node, registry))
                                   .arg(input->types.front()->label)
                                   .arg(sourceType->label));
    for (const Link& link : graph.links)
        if (input->types.empty() && !node.interfaceType && link.from.node == to.node)
            if (auto validation = validateInputType(graph, registry, sourceType, link.to); !validation)
                return validation;
    return {};
}

} // namespace

QString makeUniqueKey(QString prefix, const std::function<bool(const QString&)>& isUsed)
{
    if (!isUsed(prefix))
        return prefix;
    static const QRegularExpression suffixPattern(R"(_\d+$)");
    prefix.remove(suffixPattern);
    QString key = prefix;
    for (int suffix = 2; isUsed(key); ++suffix)
        key = prefix + '_' + QString::number(suffix);
    return key;
}

QString makeUniqueId(const Graph& graph, const QString& prefix)
{
    NodeIds usedIds;
    for (const std::vector<Node>* nodes : {&graph.nodes, &graph.hierarchy.nodes})
        for (const Node& node : *nodes)
            usedIds += node.id;
    for (const NodeFrame& frame : graph.frames)
        usedIds += frame.id;
    return makeUniqueKey(prefix, [&](const QString& id) { return usedIds.contains(id); });
}

void checkNodeLimit(const Graph& graph, size_t addedNodeCount)
{
    if (const size_t nodeCount = graph.nodes.size() + graph.hierarchy.nodes.size() + addedNodeCount;
        nodeCount > maxGraphNodeCount)
        throw Error(Text::tr("The graph would have %1 nodes; the maximum is %2.")
                        .arg(Text::fromCount(nodeCount))
                        .arg(Text::fromCount(maxGraphNodeCount)));
}

QString addNode(Graph& graph, const NodeType& type, const QJsonObject& parameters, QPointF position)
{
    checkNodeLimit(graph, 1);
    graph.nodes.push_back(
        {makeUniqueId(graph, type.key), type.key, type.applyDefaults(parameters), position});
    return graph.nodes.back().id;
}

void removeNodes(Graph& graph, const NodeIds& ids)
{
    const NodeIds removedIds = addDescendants(graph, ids);
    std::erase_if(graph.nodes, [&](const Node& node) { return removedIds.contains(node.id); });
    std::erase_if(graph.links, [&](const Link& link) {
        return removedIds.contains(link.from.node) || removedIds.contains(link.to.node);
    });
    removeEmptyFrames(graph);
}

void detachNodes(Graph& graph, const Registry& registry, const NodeIds& ids)
{
    std::vector<Link> remainingLinks;
    for (const Link& link : graph.links) {
        std::optional<Socket> from = link.from;
        while (from && ids.contains(from->node) && !ids.contains(link.to.node))
            from = findPassThroughSource(graph, registry, *from);
        if (from && ids.contains(from->node) == ids.contains(link.to.node) &&
            !std::ranges::contains(remainingLinks, Link{*from, link.to}))
            remainingLinks.push_back({*from, link.to, link.isMuted});
    }
    graph.links = std::move(remainingLinks);
}

void changeNodeType(Graph& graph, const QString& id, const NodeType& type)
{
    Node& node = graph.at(id);
    node.type = type.key;
    for (const Parameter& parameter : type.parameters)
        if (!parameter.acceptsValue(node.parameters.value(parameter.key)))
            node.parameters[parameter.key] = parameter.defaultValue;
    std::erase_if(graph.links, [&](const Link& link) {
        return (link.to.node == id && !type.findInput(link.to.key)) ||
               (link.from.node == id && !type.findOutput(link.from.key));
    });
}

const SocketType* resolveOutputType(const Graph& graph, const Registry& registry, Socket output)
{
    for (;;) {
        const NodeType* type = findNodeType(graph.at(output.node), registry);
        if (const Output* declaration = type ? type->findOutput(output.key) : nullptr;
            !declaration || declaration->type || graph.at(output.node).interfaceType)
            return declaration ? declaration->type : nullptr;
        const std::optional<Socket> source = findPassThroughSource(graph, registry, output);
        if (!source)
            return nullptr;
        output = *source;
    }
}

std::expected<void, Text> validateLink(const Graph& graph, const Registry& registry, const Link& link)
{
    if (graph.findUpstreamNodes({link.from.node}).contains(link.to.node))
        return std::unexpected(Text::tr("The link would create a cycle: %1 would depend on itself.")
                                   .arg(getNodeTitle(graph.at(link.to.node), registry)));
    return validateInputType(graph, registry, resolveOutputType(graph, registry, link.from), link.to);
}

void addLink(Graph& graph, const Registry& registry, const Link& link)
{
    if (const auto validation = validateLink(graph, registry, link); !validation)
        throw Error(validation.error());
    const std::optional<Input> input = findNodeType(graph.at(link.to.node), registry)->findInput(link.to.key);
    if (std::ranges::contains(graph.links, link))
        return;
    if (const auto mutedLink = std::ranges::find(graph.links, Link{link.from, link.to, true});
        mutedLink != graph.links.end()) {
        *mutedLink = link;
        return;
    }
    if (input && !input->isMultiple)
        std::erase_if(graph.links, [&](const Link& existing) { return existing.to == link.to; });
    graph.links.push_back(link);
}

bool insertNodeOnLink(Graph& graph, const Registry& registry, const QString& id, const Link& link)
{
    const NodeType* type = findNodeType(graph.at(id), registry);
    const auto linkIterator = std::ranges::find(graph.links, link);
    if (!type || linkIterator == graph.links.end())
        return false;
    for (const Input& input : type->inputs) {
        for (const Output& output : type->outputs) {
            const Link incomingLink{link.from, {id, input.key}};
            const Link outgoingLink{{id, output.key}, link.to, link.isMuted};
            if (validateLink(graph, registry, incomingLink) && validateLink(graph, registry, outgoingLink)) {
                *linkIterator = outgoingLink; // Preserves the link order on a multi-input socket.
                addLink(graph, registry, incomingLink);
                return true;
            }
        }
    }
    return false;
}

void moveInputLink(Graph& graph, const Socket& input, size_t fromIndex, size_t toIndex)
{
    auto inputLinks = graph.links | std::views::filter([&](const Link& link) { return link.to == input; });
    auto reordered = std::ranges::to<std::vector>(inputLinks);
    if (std::max(fromIndex, toIndex) >= reordered.size())
        throw Error(Text::tr("Link index %1 is out of range; the link count of input \"%2\" is %3.")
                        .arg(std::max(fromIndex, toIndex))
                        .arg(toText(input.key))
                        .arg(reordered.size()));
    const Link movedLink = reordered[fromIndex];
    reordered.erase(reordered.begin() + fromIndex);
    reordered.insert(reordered.begin() + toIndex, movedLink);
    std::ranges::copy(reordered, inputLinks.begin());
}

void redirectConsumers(Graph& graph, const Socket& from, const Socket& to)
{
    for (Link& link : graph.links)
        if (link.from == from && link.to.node != to.node)
            link.from = to;
}

bool isUnconfigured(const Graph& graph, const Registry& registry, const QString& id)
{
    const Node* node = graph.find(id);
    const NodeType* type = node ? findNodeType(*node, registry) : nullptr;
    if (!type || std::ranges::any_of(graph.links, [&](const Link& link) {
            return link.from.node == id || link.to.node == id;
        }))
        return false;
    const Parameter* path = type->findParameter("path");
    return !std::ranges::all_of(type->inputs, &Input::isOptional) ||
           (path && path->kind == Parameter::Kind::InputFile &&
            node->parameters["path"].toString().isEmpty());
}

Graph extractSubgraph(const Graph& graph, const NodeIds& ids)
{
    Graph result{.frames = graph.frames};
    for (Node node : graph.nodes) {
        if (!ids.contains(node.id))
            continue;
        if (!ids.contains(node.parent))
            node.parent = node.localId = {};
        result.nodes.push_back(std::move(node));
    }
    std::ranges::copy_if(graph.links, std::back_inserter(result.links), [&](const Link& link) {
        return ids.contains(link.from.node) && ids.contains(link.to.node);
    });
    for (const GroupDefinition& definition : graph.hierarchy.definitions)
        if (std::ranges::contains(result.nodes, definition.id, &Node::definition))
            result.hierarchy.definitions.push_back(definition);
    removeEmptyFrames(result);
    return result;
}

QHash<QString, QString> pasteGraph(Graph& graph, const Graph& source, QPointF offset, const QString& parent,
                                   bool linksGroups)
{
    checkNodeLimit(graph, source.nodes.size());
    QHash<QString, QString> frameIds;
    for (const NodeFrame& frame : source.frames)
        graph.frames.push_back({frameIds[frame.id] = makeUniqueId(graph, "frame"), frame.label});
    QHash<QString, QString> definitionIds;
    for (const GroupDefinition& definition : source.hierarchy.definitions)
        definitionIds[definition.id] = linksGroups ? definition.id : addGroupDefinition(graph, definition);
    QHash<QString, QString> ids;
    for (Node node : source.nodes) {
        const QString id = ids[node.id] = makeUniqueId(graph, node.id);
        node.id = id;
        node.frame = frameIds.value(node.frame);
        node.definition = definitionIds.value(node.definition);
        node.position += node.parent.isEmpty() ? offset : QPointF();
        graph.nodes.push_back(std::move(node));
    }
    for (Node& node : std::span(graph.nodes).last(source.nodes.size()))
        node.parent = ids.value(node.parent, parent);
    for (const Link& link : source.links)
        graph.links.push_back(
            {{ids[link.from.node], link.from.key}, {ids[link.to.node], link.to.key}, link.isMuted});
    return ids;
}

QString frameNodes(Graph& graph, const NodeIds& ids, const QString& label)
{
    const QString frame = makeUniqueId(graph, "frame");
    graph.frames.push_back({frame, label});
    for (const QString& id : ids)
        graph.at(id).frame = frame;
    removeEmptyFrames(graph);
    return frame;
}

void removeEmptyFrames(Graph& graph)
{
    std::erase_if(graph.frames, [&](const NodeFrame& frame) {
        return !std::ranges::contains(graph.nodes, frame.id, &Node::frame) &&
               !std::ranges::contains(graph.hierarchy.nodes, frame.id, &Node::frame);
    });
}

} // namespace raygrove::inline graph
