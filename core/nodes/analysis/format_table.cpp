#include "core/nodes/registry.h"
#include "core/table/table_format.h"

namespace raygrove::inline nodes {

NodeType declareFormatTableNode()
{
    NodeType type{.key = "format_table",
                  .label = Text::tr("Format Table"),
                  .help = Text::tr(
                      "Selects, names and rounds a table's columns, and compares its trees across scenes."),
                  .category = &categories::analysis};
    const auto table = type.add(sockets::makeInput("table", sockets::table));
    const auto columns = type.add(
        Parameter::makeOptionList("columns", Text::tr("Columns", "of a table"),
                                  Text::tr("The columns to keep, in this order. The default is all.")));
    const auto pivot = type.add(Parameter::makeChoice<std::optional<Pivot>>(
        "pivot", Text::tr("Pivot"), Text::tr("Gives each tree or each scene a column instead of rows."),
        {{std::nullopt, "off", Text::tr("No pivot")},
         {Pivot::Trees, "trees", Text::tr("A column per tree")},
         {Pivot::Scenes, "scenes", Text::tr("A column per scene")}}));
    const auto baseline =
        type.add(Parameter::makeString(
                     "baseline", Text::tr("Baseline"),
                     Text::tr("Adds the ratios to this tree: its name, its SPEC or its number, from 1."))
                     .hideOnNode());
    const auto addSwitch = [&](const char* key, Text label, Text help, bool defaultValue = false) {
        return type.add(
            Parameter::makeBoolean(key, std::move(label), std::move(help), defaultValue).hideOnNode());
    };
    const auto showsOnlyRatios =
        addSwitch("ratios_only", Text::tr("Ratios only"),
                  Text::tr("Replaces the values with their ratios to the baseline."));
    const auto addsMeans = addSwitch("geomean", Text::tr("Geometric means"),
                                     Text::tr("Adds each tree's geometric mean over the scenes."));
    const auto marksBest =
        addSwitch("bold", Text::tr("Best in bold"), Text::tr("Shows the best value of each scene in bold."));
    const auto decimals = type.add(
        Parameter::makeString("decimals", Text::tr("Decimals"),
                              Text::tr("Rounds all real numbers, as in 1, or single columns, as in 1,epo=2."))
            .hideOnNode());
    const auto columnNames =
        type.add(Parameter::makeString("column_names", Text::tr("Column names"),
                                       Text::tr("Replaces headers, as in sah=Cost|build_ms=Build (ms)."))
                     .hideOnNode());
    const auto exportsNotes = addSwitch(
        "notes", Text::tr("Export notes"),
        Text::tr("Writes the workload, the cost constants, the hardware and any warnings with the table."),
        true);
    type.setCompute(sockets::makeOutput("table", sockets::table), [=](const NodeContext& context) {
        return makeValue(formatTable(*context.get(table), {.columnKeys = context.get(columns),
                                                           .columnNames = context.get(columnNames),
                                                           .decimals = context.get(decimals),
                                                           .baseline = context.get(baseline).trimmed(),
                                                           .showsOnlyRatios = context.get(showsOnlyRatios),
                                                           .addsGeometricMeans = context.get(addsMeans),
                                                           .marksBestValues = context.get(marksBest),
                                                           .pivot = context.get(pivot),
                                                           .exportsNotes = context.get(exportsNotes)}));
    });
    return type;
}

} // namespace raygrove::inline nodes
