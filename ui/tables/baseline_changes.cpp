#include "ui/tables/baseline_changes.h"

#include "core/qt_support/translation.h"
#include "core/table/table_text.h"
#include "ui/document/inspection.h"

#include <ranges>

namespace raygrove::inline ui {

std::shared_ptr<const Table> addBaselineChanges(Document& document, const Socket& source,
                                                const std::shared_ptr<const Table>& table)
{
    const Node* node = document.graph().find(source.node);
    if (!table || !node || node->type != "statistics" || source.key != "summary" ||
        !document.treeVersions().hasBaseline())
        return table;
    const auto result = std::make_shared<Table>(*table);
    for (const auto& [tree, row] : std::views::zip(findInputTrees(document, source.node), result->rows)) {
        const TreeVersion* baseline = document.treeVersions().findBaseline(*tree);
        if (!baseline || baseline->tree == tree)
            continue;
        result->notes.push_back(
            (baseline->statistics.empty()
                 ? Text::tr("%1: its baseline, %2, was replaced before Statistics had measured it.")
                 : Text::tr("%1: changes are from the baseline, %2."))
                .arg(tree->label())
                .arg(baseline->tree->label()));
        for (const auto& [cell, baselineCell] : std::views::zip(row, baseline->statistics))
            if (const auto after = toNumber(cell), before = toNumber(baselineCell);
                after && before && after != before)
                cell = toText(formatCell(cell) + " (" + formatChange(*before, *after) + ')');
    }
    return result->notes.size() > table->notes.size() ? result : table;
}

} // namespace raygrove::inline ui
