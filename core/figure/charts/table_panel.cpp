// Draws a table as a panel of a figure: as a grid or, if that is more legible, as a list of records.
#include "core/figure/charts/chart.h"
#include "core/figure/charts/hotspots.h"
#include "core/figure/page/text_block.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QFontMetricsF>
#include <QTransform>
#include <algorithm>
#include <numeric>

namespace raygrove::inline figure {
namespace {

constexpr double tableRowPadding = 2.75;
constexpr double tableColumnPadding = 16;
/// The width above which a cell counts as a sentence, which may be wrapped.
constexpr double minSentenceWidth = 240;

struct TableCell {
    QString text;
    size_t column; ///< Index into `Table::columns`.
    bool isBold;
};

struct TableRow {
    std::vector<TableCell> cells;
    bool hasStrongRule = false;
    double height = 0;
};

struct TableGrid {
    std::vector<TableRow> rows;
    std::vector<double> widths;
    bool alignsLeft = false;
    QStringList noteLines;
    QSizeF size;
    double zoom = 0;
};

std::vector<TableRow> listGridRows(const Table& table)
{
    std::vector<TableRow> rows;
    for (const QStringList& line : formatDisplayCells(table)) {
        TableRow row{.hasStrongRule = rows.empty()};
        for (const QString& text : line)
            row.cells.push_back({text, table.isTransposed ? rows.size() : row.cells.size(), rows.empty()});
        rows.push_back(std::move(row));
    }
    return rows;
}

/// Returns a row with the header and the value of each non-empty cell.
std::vector<TableRow> listRecordRows(const Table& table)
{
    std::vector<TableRow> rows;
    for (const std::vector<Cell>& record : table.rows) {
        for (size_t column = 0; column < record.size(); ++column)
            if (const QString text = formatCell(record[column], table.columns[column].decimalCount);
                !text.isEmpty() && !std::holds_alternative<std::monostate>(record[column]))
                rows.push_back(
                    {{{formatColumnHeader(table.columns[column]), column, true}, {text, column, false}}});
        if (!rows.empty())
            rows.back().hasStrongRule = true;
    }
    return rows;
}

/// Wraps the cells at `maxCellWidth`. The zoom fits the grid into `available`, since omitting rows would
/// mislead.
TableGrid layOutGrid(std::vector<TableRow> rows, const Table& table, double maxCellWidth, QSizeF available,
                     const FigureStyle& style)
{
    TableGrid grid{.rows = std::move(rows), .alignsLeft = maxCellWidth < infinity};
    for (TableRow& row : grid.rows) {
        grid.widths.resize(row.cells.size());
        for (size_t index = 0; index < row.cells.size(); ++index) {
            TableCell& cell = row.cells[index];
            const QFont font = style.makeFont(12, cell.isBold);
            if (grid.alignsLeft)
                cell.text = wrapText(cell.text, font, maxCellWidth).join('\n');
            grid.widths[index] = std::max(grid.widths[index], QFontMetricsF(font).size(0, cell.text).width() +
                                                                  tableColumnPadding);
            row.height =
                std::max(row.height, (cell.text.count('\n') + 1) * textLineHeight + 2 * tableRowPadding);
        }
        grid.size.setHeight(std::max(grid.size.height(), 0.0) + row.height);
    }
    grid.size.setWidth(std::accumulate(grid.widths.begin(), grid.widths.end(), 0.0));
    if (!table.notes.empty())
        grid.size.setWidth(std::max(grid.size.width(), std::min(minSentenceWidth, available.width())));
    for (const Text& note : table.notes)
        grid.noteLines += wrapText(localize(note), style.makeFont(), grid.size.width() - 8);
    grid.size.rheight() += grid.noteLines.empty() ? 0 : 6 + textLineHeight * grid.noteLines.size();
    grid.zoom =
        std::min({1.0, available.width() / grid.size.width(), available.height() / grid.size.height()});
    return grid;
}

/// Returns the layout with the largest zoom. Only a table with sentences is wrapped or listed as records.
TableGrid chooseTableLayout(const Table& table, QSizeF available, const FigureStyle& style)
{
    constexpr size_t maxWrappedRowCount = 100;
    const std::vector<TableRow> rows = listGridRows(table);
    TableGrid best = layOutGrid(rows, table, infinity, available, style);
    if (best.zoom == 1 || rows.size() > maxWrappedRowCount || table.rows.empty() ||
        std::ranges::none_of(best.widths, [](double width) { return width > minSentenceWidth; }))
        return best;
    for (const std::vector<TableRow>& candidateRows : {rows, listRecordRows(table)})
        for (const double maxCellWidth : {720, 460, 320, 220, 150})
            if (TableGrid grid = layOutGrid(candidateRows, table, maxCellWidth, available, style);
                grid.zoom > best.zoom)
                best = std::move(grid);
    return best;
}

} // namespace

TooltipProvider paintTable(QPainter& painter, const QRectF& area, const Table& table,
                           const FigureStyle& style)
{
    const TableGrid grid = chooseTableLayout(table, area.size() - QSizeF(16, 16), style);
    const QPointF corner = area.center() - QPointF(grid.size.width(), grid.size.height()) * grid.zoom / 2;
    const QTransform transform =
        QTransform::fromTranslate(corner.x(), corner.y()).scale(grid.zoom, grid.zoom);
    painter.save();
    painter.setTransform(transform, true);
    painter.setPen(style.text);
    Hotspots hotspots;
    double top = 0;
    for (const TableRow& row : grid.rows) {
        QRectF rect(0, top, 0, row.height);
        for (size_t index = 0; index < row.cells.size(); ++index) {
            const TableCell& cell = row.cells[index];
            rect = {rect.right(), top, grid.widths[index], row.height};
            painter.setFont(style.makeFont(12, cell.isBold));
            QRectF lineRect(rect.left() + 4, top + tableRowPadding, rect.width() - 8, textLineHeight);
            for (const QString& line : cell.text.split('\n')) {
                painter.drawText(lineRect,
                                 Qt::AlignVCenter | Qt::TextDontClip |
                                     (index == 0 || grid.alignsLeft ? Qt::AlignLeft : Qt::AlignRight),
                                 line);
                lineRect.translate(0, textLineHeight);
            }
            hotspots.emplace_back(transform.mapRect(rect), localize(table.columns[cell.column].help));
        }
        top += row.height;
        painter.fillRect(QRectF(0, top, grid.size.width(), row.hasStrongRule ? 1 : 0.5),
                         row.hasStrongRule ? style.secondaryText : style.grid);
    }
    painter.setFont(style.makeFont());
    paintTextBlock(painter, {4, top + 6, grid.size.width() - 7, textLineHeight * grid.noteLines.size()},
                   Qt::AlignLeft, grid.noteLines.join('\n'));
    painter.restore();
    return makeTooltipProvider(std::move(hotspots));
}

} // namespace raygrove::inline figure
