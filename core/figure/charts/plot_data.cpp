#include "core/figure/charts/plot_data.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QHash>
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace raygrove::inline figure {
namespace {

bool isTextColumn(const Table& table, size_t column)
{
    return std::ranges::any_of(table.rows,
                               [&](const auto& row) { return std::holds_alternative<Text>(row[column]); });
}

/// Returns each row's coordinate along `plotAxis`, or NaN if its cell has no value.
std::vector<double> computeCoordinates(const Table& table, size_t column, bool isCategorical,
                                       PlotAxis& plotAxis)
{
    plotAxis.title = formatColumnHeader(table.columns[column]);
    std::vector<double> coordinates;
    coordinates.reserve(table.rows.size());
    if (!isCategorical) {
        if (isTextColumn(table, column))
            throw Error(Text::tr("Column \"%1\" is not numeric; this plot axis requires numeric values.")
                            .arg(table.columns[column].label));
        for (const auto& row : table.rows)
            coordinates.push_back(toNumber(row[column]).value_or(NAN));
        return coordinates;
    }
    // Numeric categories are sorted; text categories keep their row order.
    std::vector<Cell> cells;
    std::ranges::transform(table.rows, std::back_inserter(cells),
                           [&](const auto& row) { return row[column]; });
    std::ranges::stable_sort(cells, {}, toNumber);
    QHash<QString, qsizetype> indices;
    for (const Cell& cell : cells) {
        if (const QString name = formatCell(cell); !indices.contains(name)) {
            indices[name] = plotAxis.categories.size();
            plotAxis.categories += name;
        }
    }
    for (const auto& row : table.rows)
        coordinates.push_back(indices[formatCell(row[column])]);
    return coordinates;
}

void fitAxis(PlotAxis& plotAxis, const std::vector<PlotMark>& marks,
             std::initializer_list<double PlotMark::*> members, bool includeZero, bool logarithmic)
{
    double minValue = includeZero && !logarithmic ? 0 : infinity;
    double maxValue = includeZero ? 0 : -infinity;
    for (const PlotMark& mark : marks) {
        for (const auto member : members) {
            minValue = std::min(minValue, mark.*member);
            maxValue = std::max(maxValue, mark.*member);
            plotAxis.isInteger = plotAxis.isInteger && mark.*member == std::round(mark.*member);
        }
    }
    if (!plotAxis.categories.empty())
        plotAxis.axis = {-0.5, plotAxis.categories.size() - 0.5};
    else if (!marks.empty())
        plotAxis.axis =
            Axis::fromRange(includeZero && logarithmic ? 0.9 * minValue : minValue, maxValue, logarithmic, 8);
}

/// Returns the distinct x coordinates of `marks` if there are at least three, and they are all powers of two
/// or have a constant ratio. Otherwise returns an empty list.
std::vector<double> findGeometricValues(const std::vector<PlotMark>& marks)
{
    constexpr size_t maxValueCount = 64;
    std::set<double> distinctValues;
    for (size_t index = 0; index < marks.size() && distinctValues.size() <= maxValueCount; ++index)
        distinctValues.insert(marks[index].x);
    std::vector values(distinctValues.begin(), distinctValues.end());
    if (values.size() < 3 || values.size() > maxValueCount || values.front() <= 0)
        return {};
    const double ratio = std::pow(values.back() / values.front(), 1.0 / (values.size() - 1));
    const auto isPowerOfTwo = [](double value) { return value == std::exp2(std::round(std::log2(value))); };
    const auto hasOtherRatio = [&](double low, double high) {
        return std::abs(high / low / ratio - 1) > 0.02;
    };
    // A short arithmetic sequence of large values also has a nearly constant ratio, close to 1.
    const bool isGeometric = ratio > 1.4 && std::ranges::adjacent_find(values, hasOtherRatio) == values.end();
    return isGeometric || std::ranges::all_of(values, isPowerOfTwo) ? values : std::vector<double>();
}

/// Rows that differ in a key column not mapped to an axis belong to different series.
std::vector<double> computeSeriesValues(const PlotPanel& panel, size_t seriesColumn, PlotAxis& plotAxis)
{
    const Table& table = *panel.table;
    if (panel.kind == PlotKind::Grid)
        return computeCoordinates(table, seriesColumn, false, plotAxis);
    Table seriesNames{{}, {table.columns[seriesColumn]}};
    for (const auto& row : table.rows) {
        Cell& name = seriesNames.rows.emplace_back(1, row[seriesColumn]).front();
        for (size_t keyColumn = 1; keyColumn < table.keyColumnCount; ++keyColumn)
            if (keyColumn != panel.xColumn && keyColumn != seriesColumn)
                name = toText(formatCell(name) + ", " + QString::fromStdString(table.columns[keyColumn].key) +
                              '=' + formatCell(row[keyColumn]));
    }
    return computeCoordinates(seriesNames, 0, true, plotAxis);
}

/// Reads a sweep table's "<key>_min" and "<key>_max" columns into `mark`.
void addErrorBar(const PlotPanel& panel, const std::vector<Cell>& row, PlotMark& mark)
{
    const auto getCell = [&](const std::string& key) {
        const std::optional<size_t> column = panel.table->findColumn(key);
        return column ? row[*column] : Cell();
    };
    const std::string& key = panel.table->columns[panel.yColumn].key;
    mark.yMin = toNumber(getCell(key + "_min")).value_or(mark.y);
    mark.yMax = toNumber(getCell(key + "_max")).value_or(mark.y);
}

/// Replaces `data.marks` with one bar per bin and series.
void buildHistogram(PlotData& data, bool logarithmic)
{
    fitAxis(data.x, data.marks, {&PlotMark::x}, false, logarithmic);
    const Axis axis = data.x.axis;
    const double targetBinCount = std::clamp(2 * std::sqrt(data.marks.size()), 5.0, 40.0);
    const double binWidth =
        std::max(computeNiceStep((axis.high - axis.low) / targetBinCount), data.x.isInteger ? 1.0 : 0.0);
    const double binCount = logarithmic ? std::round(targetBinCount) : (axis.high - axis.low) / binWidth;
    std::map<std::pair<size_t, int>, int> counts;
    for (const PlotMark& mark : data.marks)
        ++counts[{mark.series, static_cast<int>(axis.normalize(mark.x) * binCount + 1e-9)}];
    data.marks.clear();
    for (const auto& [key, count] : counts) {
        const double left = axis.denormalize(key.second / binCount);
        const double right = axis.denormalize((key.second + 1) / binCount);
        const Text description =
            (count == 1 ? Text::tr("Bin [%1, %2): 1 row") : Text::tr("Bin [%1, %2): %3 rows"))
                .arg(toText(formatNumber(left)))
                .arg(toText(formatNumber(right)))
                .arg(count);
        data.marks.push_back({left, double(count), key.first, 0, left, right, localize(description)});
    }
    data.y.title = localize(Text::tr("Rows"));
}

} // namespace

PlotData computePlotData(const PlotPanel& panel)
{
    const Table& table = *panel.table;
    const bool isGrid = panel.kind == PlotKind::Grid;
    const bool isHistogram = panel.kind == PlotKind::Histogram;
    if (isGrid && !panel.seriesColumn)
        throw Error(Text::tr("A grid plot requires a third column for the color values."));

    PlotData data;
    const bool isCategoricalX =
        isGrid || panel.kind == PlotKind::Bar || (!isHistogram && isTextColumn(table, panel.xColumn));
    const bool logarithmicX = panel.logarithmicX && !isCategoricalX;
    const bool logarithmicY = panel.logarithmicY && !isGrid;
    const std::vector<double> xs = computeCoordinates(table, panel.xColumn, isCategoricalX, data.x);
    const std::vector<double> ys =
        isHistogram ? std::vector(xs.size(), 1.0) : computeCoordinates(table, panel.yColumn, isGrid, data.y);
    const std::vector<double> seriesValues = panel.seriesColumn
                                                 ? computeSeriesValues(panel, *panel.seriesColumn, data.color)
                                                 : std::vector(xs.size(), 0.0);
    data.series = std::exchange(data.color.categories, {});

    for (size_t row = 0; row < xs.size(); ++row) {
        if (!std::isfinite(xs[row] + ys[row] + seriesValues[row]))
            continue;
        if ((logarithmicX && xs[row] <= 0) || (logarithmicY && ys[row] <= 0)) {
            ++data.omittedRowCount;
            continue;
        }
        QStringList lines;
        for (const size_t column : {panel.seriesColumn.value_or(panel.xColumn), panel.xColumn, panel.yColumn})
            lines += formatColumnHeader(table.columns[column]) + ": " + formatCell(table.rows[row][column]);
        lines.removeDuplicates();
        data.marks.push_back({xs[row], ys[row], isGrid ? 0 : static_cast<size_t>(seriesValues[row]),
                              seriesValues[row], xs[row] - 0.4, xs[row] + 0.4, lines.join('\n')});
        addErrorBar(panel, table.rows[row], data.marks.back());
        data.marks.back().isBest = std::ranges::binary_search(table.bestRows, row);
    }
    std::ranges::stable_sort(data.marks, {},
                             [](const PlotMark& mark) { return std::pair(mark.series, mark.x); });

    if (isHistogram) {
        buildHistogram(data, logarithmicX);
        fitAxis(data.x, data.marks, {&PlotMark::left, &PlotMark::right}, false, logarithmicX);
    } else {
        fitAxis(data.x, data.marks, {&PlotMark::x}, false, logarithmicX);
        if (!isCategoricalX)
            data.x.ticks = findGeometricValues(data.marks);
        if (!data.x.ticks.empty()) {
            const double margin = std::pow(data.x.ticks.back() / data.x.ticks.front(), 0.03);
            data.x.axis = {data.x.ticks.front() / margin, data.x.ticks.back() * margin, true};
        }
    }
    fitAxis(data.y, data.marks, {&PlotMark::y, &PlotMark::yMin, &PlotMark::yMax},
            isHistogram || panel.kind == PlotKind::Bar, logarithmicY);
    fitAxis(data.color, data.marks, {&PlotMark::value}, false, false);
    return data;
}

} // namespace raygrove::inline figure
