#include "ui/controls/table_view.h"

#include "core/qt_support/translation.h"
#include "core/table/display_table.h"
#include "core/table/table_format.h"
#include "core/table/table_text.h"
#include "ui/controls/editor.h"

#include <QAbstractTableModel>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QResizeEvent>
#include <QScrollBar>
#include <numeric>

namespace raygrove::inline ui {
namespace {

constexpr int tableFontSize = 11;
constexpr int maxWrappedRowCount = 100;

} // namespace

/// Formats each cell lazily, when the view requests it.
class TableView::Model : public QAbstractTableModel {
public:
    Model(std::shared_ptr<const Table> table, QObject* parent)
        : QAbstractTableModel(parent), m_table(std::move(table))
    {
    }

    const std::shared_ptr<const Table>& table() const { return m_table; }
    const QList<uint32_t>& rowOrder() const { return m_rowOrder; }
    size_t getTableRow(size_t viewRow) const { return m_rowOrder.empty() ? viewRow : m_rowOrder[viewRow]; }
    void setRowOrder(const std::vector<uint32_t>& rowOrder)
    {
        beginResetModel();
        m_rowOrder = {rowOrder.begin(), rowOrder.end()};
        endResetModel();
    }

    int rowCount(const QModelIndex&) const override
    {
        return m_table->isTransposed ? m_table->columns.size() - 1 : m_table->rows.size();
    }
    int columnCount(const QModelIndex&) const override
    {
        return m_table->isTransposed ? m_table->rows.size() + 1 : m_table->columns.size();
    }
    QVariant data(const QModelIndex& index, int role) const override
    {
        return getCellData(index.row() + 1, index.column(), role);
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal ? getCellData(0, section, role) : QVariant();
    }

private:
    QVariant getCellData(size_t viewRow, size_t viewColumn, int role) const
    {
        if (role == Qt::TextAlignmentRole) {
            const bool isText = m_table->isTransposed ? viewColumn == 0 : isTextColumn(*m_table, viewColumn);
            return int(Qt::AlignVCenter | (isText ? Qt::AlignLeft : Qt::AlignRight)) |
                   (viewRow == 0 ? Qt::TextWordWrap : 0);
        }
        const auto [row, column] =
            m_table->isTransposed ? std::pair(viewColumn, viewRow) : std::pair(viewRow, viewColumn);
        if (role == Qt::FontRole && row > 0 && m_table->boldCells.contains({getTableRow(row - 1), column})) {
            QFont font; // The view's font supplies the other attributes.
            font.setBold(true);
            return font;
        }
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
            return {};
        const Column& declaration = m_table->columns[column];
        QString text =
            row == 0 ? formatColumnHeader(declaration)
                     : formatCell(m_table->rows[getTableRow(row - 1)][column], declaration.decimalCount);
        if (role == Qt::ToolTipRole) {
            QStringList lines{text, localize(declaration.help)};
            std::ranges::transform(declaration.notes, std::back_inserter(lines), localize);
            lines.removeDuplicates();
            return makePlainToolTip(lines.join('\n'));
        }
        if (row == 0 && !declaration.group.isEmpty())
            text = localize(declaration.group) + '\n' + localize(declaration.label);
        // In a transposed table the tree labels are column headers; wrap them to keep the columns narrow.
        return viewRow == 0
                   ? text.replace(", ", "\n").replace(" (", "\n(").replace("，", "\n").replace("（", "\n（")
                   : text;
    }

    std::shared_ptr<const Table> m_table;
    QList<uint32_t> m_rowOrder; ///< Empty for the table's own order. Shared with snapshots.
};

void setItemViewFont(QAbstractItemView& view, QHeaderView& header, const QFont& font)
{
    for (QWidget* widget : std::initializer_list<QWidget*>{&view, &header, header.viewport()})
        widget->setFont(font);
}

void configureTableView(QTableView& view)
{
    setItemViewFont(view, *view.horizontalHeader(), makeFigureFont(theme().px(tableFontSize)));
    view.setEditTriggers(QAbstractItemView::NoEditTriggers);
    view.setSelectionMode(QAbstractItemView::NoSelection);
    view.setSelectionBehavior(QAbstractItemView::SelectRows);
    view.setFocusPolicy(Qt::TabFocus);
    view.setTabKeyNavigation(false);
    view.setShowGrid(false);
    view.setWordWrap(false);
    view.setAlternatingRowColors(true);
    view.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view.verticalHeader()->hide();
    view.verticalHeader()->setMinimumSectionSize(0);
    view.verticalHeader()->setDefaultSectionSize(theme().px(18));

    view.horizontalHeader()->setMinimumSectionSize(theme().px(24));
    view.horizontalHeader()->setResizeContentsPrecision(50);
    view.horizontalHeader()->setHighlightSections(false);
}

TableView::TableView(std::function<void(const Table&, size_t)> onRowClicked)
{
    configureTableView(*this);
    connect(this, &QTableView::clicked, this,
            [this, onRowClicked = std::move(onRowClicked)](const QModelIndex& index) {
                // The copy keeps the table alive if the callback replaces it.
                if (const std::shared_ptr<const Table> table = m_model->table(); !table->isTransposed)
                    onRowClicked(*table, m_model->getTableRow(index.row()));
            });
    connect(horizontalHeader(), &QHeaderView::sectionClicked, this, [this](int column) {
        const Table& table = *m_model->table();
        const bool isNumeric = !table.rows.empty() && !std::holds_alternative<Text>(table.rows[0][column]);
        const bool isSameColumn =
            std::exchange(m_sortKey, table.columns[column].key) == table.columns[column].key;
        m_isDescending = isSameColumn ? !m_isDescending : isNumeric;
        sortRows();
    });
}

void TableView::setTable(const std::shared_ptr<const Table>& table)
{
    const std::unique_ptr<Model> previousModel(
        std::exchange(m_model, table ? new Model(table, this) : nullptr));
    setModel(m_model);
    m_sortRunner.discardTasks();
    if (!table)
        return;
    setSelectionMode(table->rowSubjects.empty() ? QAbstractItemView::NoSelection
                                                : QAbstractItemView::SingleSelection);
    horizontalHeader()->setSectionsClickable(!table->isTransposed);
    sortRows();
    fitColumns();
}

void TableView::showEvent(QShowEvent* event)
{
    QTableView::showEvent(event);
    fitColumns();
}

void TableView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

QSize TableView::measureCell(const QFontMetrics& metrics, int row, int column, int maxWidth) const
{
    const QVariant text = row < 0 ? m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole)
                                  : m_model->data(m_model->index(row, column), Qt::DisplayRole);
    const bool hasSortIndicator = row < 0 && horizontalHeader()->isSortIndicatorShown() &&
                                  horizontalHeader()->sortIndicatorSection() == column;
    const int margin = theme().px(8) + 2 + (hasSortIndicator ? theme().px(14) : 0);
    return metrics
               .boundingRect(0, 0, std::max(maxWidth - margin, 1), 0, Qt::TextWordWrap,
                             text.toString().left(400))
               .size() +
           QSize(margin, 0);
}

TableView::ColumnWidths TableView::measureColumns(int fontSize) const
{
    const QFontMetrics metrics(makeFigureFont(fontSize));
    const int rowCount = m_model->rowCount({});
    const int measuredRowCount = std::min(rowCount, maxWrappedRowCount);
    ColumnWidths widths{fontSize};
    for (int column = 0; column < m_model->columnCount({}); ++column) {
        int minWidth = 0;
        int maxWidth = 0;
        for (int index = -1; index < measuredRowCount; ++index) {
            // A long table is sampled at both ends, where a sorted column has its extremes.
            const int row = index < measuredRowCount / 2 ? index : rowCount - measuredRowCount + index;
            const int lineWidth = measureCell(metrics, row, column, theme().px(4000)).width();
            const bool canWrap = row < 0 || rowCount <= maxWrappedRowCount;
            maxWidth = std::max(maxWidth, lineWidth);
            if (lineWidth > minWidth)
                minWidth = std::max(
                    minWidth, canWrap ? measureCell(metrics, row, column, lineWidth / 3).width() : lineWidth);
        }
        widths.minWidths.push_back(minWidth);
        widths.maxWidths.push_back(maxWidth);
        widths.minTotal += minWidth;
        widths.maxTotal += maxWidth;
    }
    return widths;
}

TableView::ColumnWidths TableView::selectFontSize(int availableWidth) const
{
    const int plainFontSize = qRound(tableFontSize * theme().limitScale(1));
    ColumnWidths widths = measureColumns(theme().px(tableFontSize));
    // An enlarged font also gives way if most cells would wrap. A transposed table wraps only its labels.
    const auto isTooLarge = [&] {
        const bool limitsWrapping = widths.fontSize > plainFontSize && !m_model->table()->isTransposed;
        return (limitsWrapping ? std::midpoint(widths.minTotal, widths.maxTotal) : widths.minTotal) >
               availableWidth;
    };
    if (!isTooLarge() || measureColumns(plainFontSize - 1).minTotal > availableWidth)
        return widths;
    while (isTooLarge())
        widths = measureColumns(widths.fontSize - 1);
    return widths;
}

void TableView::fitColumns()
{
    if (!m_model || !isVisible())
        return;
    // The scroll bar's width is reserved, since wrapping can make it appear.
    const int availableWidth = maximumViewportSize().width() - verticalScrollBar()->sizeHint().width();
    const auto [fontSize, minWidths, maxWidths, minTotal, maxTotal] = selectFontSize(availableWidth);
    setItemViewFont(*this, *horizontalHeader(), makeFigureFont(fontSize));
    const int rowCount = m_model->rowCount({});
    const int columnCount = m_model->columnCount({});
    const bool canWrap = rowCount <= maxWrappedRowCount;
    // A table that cannot fit scrolls, and is not wrapped in vain.
    const double fraction = availableWidth < minTotal || availableWidth >= maxTotal
                                ? 1
                                : double(availableWidth - minTotal) / (maxTotal - minTotal);
    const int extraWidth = std::max(availableWidth - maxTotal, 0) / std::max(columnCount, 1);
    for (int column = 0; column < columnCount; ++column)
        setColumnWidth(
            column, minWidths[column] + int(fraction * (maxWidths[column] - minWidths[column])) +
                        (m_model->table()->isTransposed ? extraWidth : std::min(extraWidth, theme().px(16))));
    setWordWrap(canWrap && fraction < 1);
    for (int row = -1; row < (canWrap ? rowCount : 0); ++row) {
        int textHeight = 0;
        for (int column = 0; column < columnCount; ++column)
            textHeight =
                std::max(textHeight, measureCell(fontMetrics(), row, column, columnWidth(column)).height());
        if (row < 0)
            horizontalHeader()->setFixedHeight(textHeight + theme().px(8));
        else
            setRowHeight(row, std::max(textHeight + theme().px(4), 18 * fontSize / tableFontSize));
    }
}

void TableView::highlightRows(const std::function<bool(size_t)>& predicate)
{
    QItemSelection rows;
    for (int row = 0; m_model && row < m_model->rowCount({}); ++row)
        if (predicate(m_model->getTableRow(row)))
            rows.select(m_model->index(row, 0), m_model->index(row, m_model->columnCount({}) - 1));
    if (m_model)
        selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
}

std::optional<TableSnapshot> TableView::snapshotTable() const
{
    if (!m_model)
        return std::nullopt;
    return TableSnapshot{m_model->table()->title,
                         [table = m_model->table(), rowOrder = m_model->rowOrder()](const Progress&) {
                             return rowOrder.empty() ? *table : selectRows(*table, rowOrder);
                         }};
}

void TableView::contextMenuEvent(QContextMenuEvent* event)
{
    const std::optional<TableSnapshot> snapshot = snapshotTable();
    for (QWidget* ancestor = this; snapshot && ancestor; ancestor = ancestor->parentWidget())
        if (auto* editor = dynamic_cast<Editor*>(ancestor))
            return popUpMenu(window(), event->globalPos(),
                             makeTableCommands(*snapshot, *window(), editor->document));
}

void TableView::sortRows()
{
    const std::shared_ptr<const Table> table = m_model->table();
    const std::optional<size_t> column = table->isTransposed ? std::nullopt : table->findColumn(m_sortKey);
    horizontalHeader()->setSortIndicatorShown(column.has_value());
    if (!column)
        return;
    horizontalHeader()->setSortIndicator(*column, m_isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
    m_sortRunner.replaceTasks([table, column = *column, isDescending = m_isDescending](
                                  const Progress&) { return sortTableRows(*table, column, isDescending); },
                              [this](TaskOutcome<std::vector<uint32_t>> rowOrder) {
                                  if (rowOrder)
                                      m_model->setRowOrder(*rowOrder);
                                  else // Shows that the rows are not sorted.
                                      horizontalHeader()->setSortIndicatorShown(false);
                                  fitColumns();
                              });
}

} // namespace raygrove::inline ui
