#include "ui/tables/statistics_preview.h"

#include "core/analysis/statistics.h"
#include "core/nodes/tables/tables.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace raygrove::inline ui {
namespace {

Table makeStatisticsPreviewTable(Trees trees, const SahModel& model, const Progress& progress)
{
    std::vector<TreeSummary> summaries;
    for (const auto& [tree, meshLabel] : std::views::zip(trees, makeMeshLabels(trees)))
        summaries.emplace_back(makeTreeSummary(*tree, {computeTreeStatistics(*tree, progress, model)}))
            .meshLabel = meshLabel;
    Table table = makeStatisticsTables(summaries, {}).summary;
    static constexpr std::array measuredKeys{"label",
                                             sceneColumnKey,
                                             "sah",
                                             "nodes",
                                             "leaves",
                                             "depth",
                                             "references",
                                             "duplication",
                                             "overlap",
                                             "memory_mib",
                                             "build_ms",
                                             "tree",
                                             triangleCountColumnKey};
    for (std::vector<Cell>& row : table.rows)
        for (const auto& [cell, column] : std::views::zip(row, table.columns))
            if (!std::ranges::contains(measuredKeys, column.key))
                cell = Text::fromLiteral("…");
    table.notes = {Text::tr("Computing…")};
    return table;
}

} // namespace

StatisticsPreview::StatisticsPreview(std::function<void()> onReady) : m_onReady(std::move(onReady))
{
    m_delayTimer.setSingleShot(true);
    m_delayTimer.setInterval(250);
    m_delayTimer.callOnTimeout([this] { computeTable(); });
}

void StatisticsPreview::setSource(const Document& document, const Socket& pendingSource)
{
    Inputs inputs;
    if (const Node* node = document.graph().find(pendingSource.node);
        node && node->type == "statistics" && pendingSource.key == "summary") {
        for (const Link& link : document.graph().links)
            if (const Value* value = link.to.node == node->id ? document.findValue(link.from) : nullptr;
                value && value->as<Tree>())
                inputs.trees.push_back(value->as<Tree>());
        inputs.traversalCost = float(document.getParameter({node->id, "sah_ct"}).toDouble());
        inputs.intersectionCost = float(document.getParameter({node->id, "sah_ci"}).toDouble());
    }
    if (inputs == m_inputs)
        return;
    // The preview stays while more trees finish, since its rows are still current.
    const auto isCurrent = [&](const auto& tree) { return std::ranges::contains(inputs.trees, tree); };
    if (inputs.trees.size() <= m_inputs.trees.size() || !std::ranges::all_of(m_inputs.trees, isCurrent))
        m_table.reset();
    m_inputs = std::move(inputs);
    m_runner.discardTasks();
    m_inputs.trees.empty() ? m_delayTimer.stop() : m_delayTimer.start();
}

void StatisticsPreview::computeTable()
{
    m_runner.replaceTasks(
        [inputs = m_inputs](const Progress& progress) {
            return std::make_shared<const Table>(makeStatisticsPreviewTable(
                inputs.trees, {inputs.traversalCost, inputs.intersectionCost}, progress));
        },
        [this](const TaskOutcome<std::shared_ptr<const Table>>& table) {
            m_table = table.value_or(nullptr); // The node does the same work, and reports the error.
            m_onReady();
        });
}

} // namespace raygrove::inline ui
