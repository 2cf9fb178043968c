#include "ui/inspector/history_editor.h"

#include "core/nodes/tables/diff_table.h"
#include "core/table/table_text.h"
#include "ui/controls/baseline_commands.h"
#include "ui/controls/page_layout.h"

#include <QClipboard>
#include <QGuiApplication>
#include <numeric>
#include <ranges>

namespace raygrove::inline ui {
namespace {

struct HistoryRow : HistoryEntry {
    std::optional<NodeTotals> totals;
    std::optional<NodeTotals> referenceTotals; ///< Of the baseline, or else of the previous version.
};

/// Lists the latest version first. `baseline` may be null.
Table makeHistoryTable(std::span<const HistoryEntry> history, const TreeVersion* baseline)
{
    std::vector<HistoryRow> rows;
    for (const TreeVersion* reference = baseline; const HistoryEntry& entry : history) {
        rows.push_back(
            {entry, entry.version->findTotals(), reference ? reference->findTotals() : std::nullopt});
        reference = baseline ? baseline : entry.version.get();
    }
    std::ranges::reverse(rows);

    TableBuilder<HistoryRow> builder(Text::tr("History"), rows);
    builder.addColumn(
        {"version", Text::tr("Version"), Text::tr("Its number, and when it was built or loaded.")},
        [](const HistoryRow& row) {
            return toText(QString::number(row.number) + "   " + row.time.toString("HH:mm:ss"));
        });
    builder.addColumn(makeSahColumn(), [](const HistoryRow& row) {
        return row.totals ? toCell(row.totals->sahCost) : Cell();
    });
    builder.addColumn({"change", Text::tr("Change", "in a number"),
                       baseline ? Text::tr("The change in SAH cost from the baseline.")
                                : Text::tr("The change in SAH cost from the previous version.")},
                      [&](const HistoryRow& row) -> Cell {
                          if (row.version.get() == baseline)
                              return Text::tr("Baseline");
                          if (!row.totals || !row.referenceTotals)
                              return {};
                          return toText(formatChange(row.referenceTotals->sahCost, row.totals->sahCost));
                      });
    builder.addColumn({"errors", Text::tr("Errors"), Text::tr("The number of validation errors.")},
                      [](const HistoryRow& row) {
                          const auto& counts = row.version->tree->validation.errorCounts;
                          return std::reduce(counts.begin(), counts.end());
                      });
    builder.addColumn(
        {"nodes", Text::tr("Nodes"), Text::tr("Interior nodes and leaves.")},
        [](const HistoryRow& row) { return row.totals ? toCell(row.totals->nodeCount) : Cell(); });
    builder.addColumn({"label", Text::tr("Tree")},
                      [](const HistoryRow& row) { return row.version->tree->label(); });
    for (const HistoryRow& row : rows) {
        builder.table.rowSubjects.emplace_back(row.version);
        if (row.version->totals && !*row.version->totals)
            builder.table.notes.push_back(row.version->totals->error());
    }
    return builder.table;
}

} // namespace

HistoryEditor::HistoryEditor(Document& targetDocument)
    : InspectingEditor(targetDocument),
      m_view(new TableView([this](const Table& table, size_t row) { handleRowClick(table, row); }))
{
    layOutPage(*this, m_tabs, *m_view, *m_notes);
    configurePageTabs(*m_tabs, {Text::tr("Versions"), Text::tr("Differences")});
    connect(m_tabs, &QTabBar::currentChanged, this, &HistoryEditor::updatePage);
    connect(&document, &Document::treeVersionsChanged, this, &HistoryEditor::updatePage);
    connect(m_view, &QTableView::doubleClicked, this, [this] {
        if (showsDifferences())
            frameSelection(document);
    });
}

QWidget* HistoryEditor::makeHeader()
{
    m_pinButton = makeIconButton("pin", Text::tr("Pin Baseline"), [this] {
        TreeVersions& versions = document.treeVersions();
        versions.hasBaseline() ? versions.unpin() : versions.pinCurrentTrees();
    });
    m_pinButton->setCheckable(true);
    return makeInspectorHeader({m_pinButton});
}

Commands HistoryEditor::commands()
{
    const Text menu = Text::tr("History");
    Commands result{Command{
        {menu}, Text::tr("Copy as CSV"), "Ctrl+C", [table = m_table] {
            QGuiApplication::clipboard()->setText(toCsv(*table));
        }}.withEnabled(m_table != nullptr)};
    result.append_range(makeBaselineCommands(document, menu));
    return result;
}

std::vector<StatusHint> HistoryEditor::idleHints() const
{
    return {{"left",
             {},
             showsDifferences() ? Text::tr("Select the node; double-click to frame it")
                                : Text::tr("Pin the version as the baseline")},
            {{}, "Ctrl+Shift+B", Text::tr("Pin Baseline")}};
}

void HistoryEditor::updatePage()
{
    if (!isVisible())
        return;
    const TreeVersions& versions = document.treeVersions();
    if (m_pinButton)
        m_pinButton->setChecked(versions.hasBaseline());
    const auto tree = selection ? selection->inspectedTree : nullptr;
    if (!tree)
        showTable(nullptr);
    else if (showsDifferences())
        updateDifferences(tree);
    else
        showTable(std::make_shared<const Table>(
            makeHistoryTable(versions.getHistory(*tree), versions.findBaseline(*tree))));
}

void HistoryEditor::updateDifferences(const std::shared_ptr<const Tree>& tree)
{
    const TreeVersion* baseline = document.treeVersions().findBaseline(*tree);
    for (const auto& [previous, entry] : document.treeVersions().getHistory(*tree) | std::views::pairwise)
        if (!baseline && entry.version->tree == tree)
            baseline = previous.version.get();
    if (!baseline || baseline->tree == tree)
        return showTable(nullptr,
                         Text::tr("Edit or reload the tree to see where it differs from the baseline, "
                                  "or from its previous version."));
    if (const std::array inputs{baseline->tree, tree}; std::exchange(m_diffInputs, inputs) != inputs)
        m_diff.compute([inputs](const Progress& progress) {
            return makeTreeDiffTable(*inputs[0], inputs[1], defaultDiffRowCount, progress);
        });
    showTable(m_diff.get(), m_diff.getPlaceholder());
}

void HistoryEditor::showTable(const std::shared_ptr<const Table>& table, const Text& placeholder)
{
    if (std::exchange(m_table, table) != table)
        m_view->setTable(table);
    QStringList notes;
    for (const Text& note : table ? table->notes : std::vector<Text>())
        notes += localize(note);
    m_notes->setText(table ? notes.join('\n') : formatPlaceholder(placeholder));
    m_notes->setVisible(!m_notes->text().isEmpty());
}

void HistoryEditor::handleRowClick(const Table& table, size_t row)
{
    if (const auto* version = std::any_cast<std::shared_ptr<TreeVersion>>(&table.rowSubjects[row]))
        document.treeVersions().pinVersion(*selection->inspectedTree, *version);
    else
        inspectRow(document, table, row);
}

} // namespace raygrove::inline ui
