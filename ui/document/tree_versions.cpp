#include "ui/document/tree_versions.h"

#include "core/nodes/sockets.h"
#include "core/table/table_text.h"
#include "ui/document/inspection.h"

#include <ranges>
#include <set>

namespace raygrove::inline ui {
namespace {

constexpr size_t maxHistoryLength = 12;
/// Per history. The two latest entries are kept regardless.
constexpr size_t maxHistoryByteCount = size_t{512} << 20;

bool outputsTree(const Node& node)
{
    const NodeType* type = getRegistry().find(node.type);
    return type && type->findOutput("tree");
}

/// Builders are deterministic, so a tree that is renamed or built again is the same.
bool isSameTree(const Tree& a, const Tree& b)
{
    return &a == &b || (a.mesh == b.mesh && a.origin().findBuild() && !a.origin().spec().empty() &&
                        a.origin().spec() == b.origin().spec());
}

size_t countHistoryBytes(std::span<const HistoryEntry> history)
{
    // The current mesh is in memory regardless of the history.
    std::set meshes{history.back().version->tree->mesh.get()};
    size_t byteCount = 0;
    for (const HistoryEntry& entry : history) {
        const Tree& tree = *entry.version->tree;
        byteCount += tree.byteCount() + (meshes.insert(tree.mesh.get()).second ? tree.mesh->byteCount() : 0);
    }
    return byteCount;
}

} // namespace

QString TreeVersions::findSourceNode(const QString& id) const
{
    const Graph& graph = m_document.graph();
    QString sourceId = id;
    for (const QString& upstreamId : graph.find(id) ? graph.findUpstreamNodes({id}) : QStringList())
        sourceId = outputsTree(graph.at(upstreamId)) ? upstreamId : sourceId;
    return sourceId;
}

std::shared_ptr<TreeVersion> TreeVersions::findOrMakeVersion(const std::shared_ptr<const Tree>& tree) const
{
    for (const auto& version : m_currentVersions | std::views::values)
        if (version->tree == tree)
            return version;
    for (const HistoryEntry& entry : m_histories | std::views::values | std::views::join)
        if (entry.version->tree == tree)
            return entry.version;
    const auto pin = std::ranges::find(m_pins, tree, [](const Pin& entry) { return entry.version->tree; });
    return pin == m_pins.end() ? std::make_shared<TreeVersion>(tree) : pin->version;
}

void TreeVersions::update()
{
    std::map<QString, std::shared_ptr<TreeVersion>> versions;
    for (const Node& node : m_document.graph().nodes)
        if (const Value* value = outputsTree(node) ? m_document.findValue({node.id, "tree"}) : nullptr)
            versions[node.id] = findOrMakeVersion(value->as<Tree>());
    const bool haveTreesChanged = std::exchange(m_currentVersions, versions) != versions;
    if (haveTreesChanged)
        updateHistories();
    if (copyStatistics() || haveTreesChanged)
        Q_EMIT m_document.treeVersionsChanged();
}

void TreeVersions::updateHistories()
{
    // Other derived trees, such as the frames of an animation, are not versions of their source.
    std::map<QString, QString> lastEditIds;
    for (const Node* node : m_document.graph().sortTopologically()) {
        if (!outputsTree(*node))
            continue;
        const QString sourceId = findSourceNode(node->id);
        if (sourceId == node->id || getRegistry().find(node->type)->family == "tree_edit")
            lastEditIds[sourceId] = node->id;
    }
    std::erase_if(m_histories, [&](const auto& entry) { return !lastEditIds.contains(entry.first); });
    for (const auto& [sourceId, id] : lastEditIds) {
        const auto current = m_currentVersions.find(id);
        std::vector<HistoryEntry>& history = m_histories[sourceId];
        if (const QString path = m_document.graph().at(sourceId).parameters["path"].toString();
            std::exchange(m_historyPaths[sourceId], path) != path)
            history.clear();
        if (current == m_currentVersions.end())
            continue;
        // An undo returns to an entry, and adds none.
        if (const auto entry = std::ranges::find_if(history,
                                                    [&](const HistoryEntry& other) {
                                                        return isSameTree(*other.version->tree,
                                                                          *current->second->tree);
                                                    });
            entry != history.end())
            entry->version = current->second;
        else
            history.push_back(
                {current->second, history.empty() ? 1 : history.back().number + 1, QTime::currentTime()});
        measureVersion(current->second);
        while (history.size() > maxHistoryLength ||
               (history.size() > 2 && countHistoryBytes(history) > maxHistoryByteCount))
            history.erase(history.begin());
    }
}

bool TreeVersions::copyStatistics()
{
    bool hasChanged = false;
    for (const Node& node : m_document.graph().nodes) {
        const Value* summary =
            node.type == "statistics" ? m_document.findValue({node.id, "summary"}) : nullptr;
        if (!summary)
            continue;
        for (const auto& [tree, row] :
             std::views::zip(findInputTrees(m_document, node.id), summary->as<Table>()->rows)) {
            if (const auto version = findOrMakeVersion(tree); version->statistics != row) {
                version->statistics = row;
                hasChanged = true;
            }
        }
    }
    return hasChanged;
}

void TreeVersions::measureVersion(const std::shared_ptr<TreeVersion>& version)
{
    if (version->totals)
        return;
    // A queued task must not keep a dropped version in memory.
    m_runner.enqueueTask(
        [weakTree = std::weak_ptr(version->tree)](const Progress& progress) {
            const auto tree = weakTree.lock();
            return tree ? computeTreeStatistics(*tree, progress).total : NodeTotals();
        },
        [this, weakVersion = std::weak_ptr(version)](TaskOutcome<NodeTotals> totals) {
            if (const auto measuredVersion = weakVersion.lock()) {
                measuredVersion->totals = std::move(totals);
                Q_EMIT m_document.treeVersionsChanged();
            }
        });
}

void TreeVersions::clear()
{
    m_runner.discardTasks();
    m_currentVersions.clear();
    m_histories.clear();
    m_historyPaths.clear();
    unpin();
}

void TreeVersions::pinCurrentTrees()
{
    const Graph& graph = m_document.graph();
    m_pins.clear();
    for (const auto& [id, version] : m_currentVersions) {
        auto consumers =
            graph.links | std::views::filter([&](const Link& link) { return link.from.node == id; });
        if (!consumers.empty() && std::ranges::all_of(consumers, [&](const Link& link) {
                return outputsTree(graph.at(link.to.node));
            }))
            continue;
        const bool isInspected =
            m_document.inspection() && m_document.inspection()->inspectedTree == version->tree;
        m_pins.insert(isInspected ? m_pins.begin() : m_pins.end(), {id, findSourceNode(id), version});
        measureVersion(version);
    }
    Q_EMIT m_document.treeVersionsChanged();
}

void TreeVersions::pinVersion(const Tree& tree, const std::shared_ptr<TreeVersion>& version)
{
    // The other trees need baselines of their own, or they would be compared with `version`.
    if (!hasBaseline())
        pinCurrentTrees();
    const QString id = findProducerNode(m_document, tree);
    const QString sourceId = findSourceNode(id);
    std::erase_if(m_pins, [&](const Pin& pin) { return pin.sourceId == sourceId; });
    m_pins.insert(m_pins.begin(), {id, sourceId, version});
    Q_EMIT m_document.treeVersionsChanged();
}

void TreeVersions::unpin()
{
    m_pins.clear();
    Q_EMIT m_document.treeVersionsChanged();
}

const TreeVersion* TreeVersions::findBaseline(const Tree& tree) const
{
    const QString id = hasBaseline() ? findProducerNode(m_document, tree) : QString();
    if (id.isEmpty())
        return nullptr;
    auto pin = std::ranges::find(m_pins, id, &Pin::nodeId);
    pin = pin == m_pins.end() ? std::ranges::find(m_pins, findSourceNode(id), &Pin::sourceId) : pin;
    return (pin == m_pins.end() ? m_pins.front() : *pin).version.get();
}

std::span<const HistoryEntry> TreeVersions::getHistory(const Tree& tree) const
{
    const auto history = m_histories.find(findSourceNode(findProducerNode(m_document, tree)));
    return history == m_histories.end() ? std::span<const HistoryEntry>() : history->second;
}

Text TreeVersions::describeChange(const QString& id) const
{
    const auto current = m_currentVersions.find(id);
    const TreeVersion* baseline =
        current == m_currentVersions.end() ? nullptr : findBaseline(*current->second->tree);
    if (!baseline || baseline == current->second.get())
        return {};
    const std::optional<NodeTotals> before = baseline->findTotals();
    const std::optional<NodeTotals> after = current->second->findTotals();
    if (!before || !after)
        return {};
    return Text::tr("SAH cost %1: %2 from the baseline's %3")
        .arg(toText(formatNumber(after->sahCost)))
        .arg(toText(formatChange(before->sahCost, after->sahCost)))
        .arg(toText(formatNumber(before->sahCost)));
}

} // namespace raygrove::inline ui
