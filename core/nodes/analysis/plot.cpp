#include "core/figure/charts/plot_data.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {
namespace {

/// Returns the index of the column `columnKey`, or std::nullopt if that is empty.
std::optional<size_t> findPlotColumn(const Table& table, const char* parameterKey, const QString& columnKey)
{
    if (columnKey.isEmpty())
        return std::nullopt;
    const std::optional<size_t> column = table.findColumn(columnKey.toStdString());
    if (!column)
        throw Error(Text::tr("Parameter \"%1\": the table has no column \"%2\".")
                        .arg(parameterKey)
                        .arg(toText(columnKey)));
    return column;
}

/// An empty column key selects a default column.
PlotPanel makePlotPanel(const std::shared_ptr<const Table>& table, PlotKind kind, const QString& xKey,
                        const QString& yKey, const QString& seriesKey)
{
    // Column 0 contains the tree label. It identifies the series, unless there is only one row per tree.
    const size_t lastColumn = table->columns.size() - 1;
    const size_t firstColumn = table->isTransposed && kind != PlotKind::Histogram ? 0 : 1;
    const bool isGrid = kind == PlotKind::Grid;
    const size_t xColumn = findPlotColumn(*table, "x", xKey).value_or(std::min(firstColumn, lastColumn));
    const size_t metricColumn = std::min(std::max(firstColumn + 1, table->keyColumnCount), lastColumn);
    const size_t yColumn =
        findPlotColumn(*table, "y", yKey).value_or(isGrid ? 2 * (table->keyColumnCount > 2) : metricColumn);
    std::optional<size_t> seriesColumn = findPlotColumn(*table, "series", seriesKey);
    if (!seriesColumn && (isGrid || xColumn != 0))
        seriesColumn = isGrid ? metricColumn : 0;
    return {table, kind, xColumn, yColumn, seriesColumn};
}

} // namespace

NodeType declarePlotNode()
{
    NodeType type{.key = "plot",
                  .label = Text::tr("Plot"),
                  .help = Text::tr("Draws a table's columns against each other."),
                  .category = &categories::analysis};
    const auto table = type.add(sockets::makeInput("table", sockets::table));
    const auto kind = type.add(Parameter::makeChoice<PlotKind>(
        "kind", Text::tr("Kind"), Text::tr("The kind of plot."),
        {{PlotKind::Line, "line", Text::tr("Line")},
         {PlotKind::Bar, "bar", Text::tr("Bar")},
         {PlotKind::Scatter, "scatter", Text::tr("Scatter", "a kind of plot")},
         {PlotKind::Histogram, "histogram", Text::tr("Histogram")},
         {PlotKind::Grid, "grid", Text::tr("Grid")}}));
    const auto x = type.add(Parameter::makeOption("x", Text::fromLiteral("X"),
                                                  Text::tr("The column along the horizontal axis.")));
    const auto y = type.add(
        Parameter::makeOption("y", Text::fromLiteral("Y"), Text::tr("The column along the vertical axis."))
            .enableIfNotEqual(kind, PlotKind::Histogram));
    const auto series = type.add(
        Parameter::makeOption(
            "series", Text::tr("Color"),
            Text::tr("The column that identifies the series or, in a grid, determines the cell colors."))
            .hideOnNode());
    const auto isLogX =
        type.add(Parameter::makeBoolean("log_x", Text::tr("Logarithmic X"),
                                        Text::tr("Uses a logarithmic scale for this axis."), false)
                     .hideOnNode());
    const auto isLogY =
        type.add(Parameter::makeBoolean("log_y", Text::tr("Logarithmic Y"),
                                        Text::tr("Uses a logarithmic scale for this axis."), false)
                     .hideOnNode());
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        PlotPanel panel = makePlotPanel(context.get(table), context.get(kind), context.get(x), context.get(y),
                                        context.get(series));
        panel.logarithmicX = context.get(isLogX);
        panel.logarithmicY = context.get(isLogY);
        computePlotData(panel); // Validates the columns, so that an error is reported on this node.
        return makeValue(View{{panel}});
    });
    return type;
}

} // namespace raygrove::inline nodes
