#include "core/lessons/text_table.h"

#include <QFontMetricsF>

#include <algorithm>
#include <numeric>

namespace raygrove::inline lessons {

TextTable layOutTextTable(const QList<QStringList>& rows, const TextStyle& style, double width)
{
    constexpr double columnSpacing = 6;
    constexpr double rowPadding = 3;
    const QFontMetricsF metrics(style.font);
    std::vector<double> weights(rows.value(0).size());
    for (const QStringList& row : rows)
        for (size_t column = 0; column < weights.size(); ++column)
            weights[column] =
                std::max(weights[column], metrics.horizontalAdvance(row.value(column)) + columnSpacing);
    const double totalWeight = std::accumulate(weights.begin(), weights.end(), 0.0);

    TextTable table;
    for (const QStringList& row : rows) {
        const bool isHeader = table.rules.empty();
        QPointF position(0, table.height + rowPadding);
        for (size_t column = 0; column < weights.size(); ++column) {
            const double columnWidth = width * weights[column] / totalWeight;
            const auto text = std::make_shared<const TextBlock>(
                RichText{{row.value(column), isHeader ? TextSpan::Kind::Strong : TextSpan::Kind::Plain}},
                style, columnWidth - columnSpacing);
            table.cells.push_back({{position, QSizeF(columnWidth, text->height())}, text});
            table.height = std::max(table.height, position.y() + text->height() + rowPadding);
            position.rx() += columnWidth;
        }
        table.rules.emplace_back(0, table.height, width, isHeader ? 1.2 : 0.4);
    }
    return table;
}

} // namespace raygrove::inline lessons
