#include "core/base/error.h"
#include "core/figure/scene/color_scale.h"
#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/nodes/tables/tables.h"

namespace raygrove::inline nodes {
namespace {

struct HeatSummaryRow : HeatSummary {
    Text treeLabel, title;
};

Table makeHeatSummaryTable(std::span<const HeatSummaryRow> rows)
{
    const Text columnHelp = Text::tr("Computed over the pixels whose rays intersect the mesh's AABB.");
    TableBuilder builder(Text::tr("Heat Summary"), rows);
    builder.addColumn({"label", Text::tr("Tree"), Text::tr("The tree that the heatmap measures.")},
                      &HeatSummaryRow::treeLabel);
    builder.addColumn({"count", Text::tr("Count"), Text::tr("The traversal counter that the heatmap shows.")},
                      &HeatSummaryRow::title);
    builder.addColumn({"mean", Text::tr("Mean"), columnHelp}, &HeatSummaryRow::mean);
    builder.addColumn({"median", Text::tr("Median"), columnHelp}, &HeatSummaryRow::median);
    builder.addColumn({"most", Text::tr("Max"), columnHelp}, &HeatSummaryRow::maximum);
    return builder.table;
}

} // namespace

NodeType declareHeatSummaryNode()
{
    NodeType type{.key = "heat_summary",
                  .label = Text::tr("Heat Summary"),
                  .help = Text::tr("A table of heatmap statistics, computed at 160 × 160 pixels."),
                  .category = &categories::analysis};
    const auto views = type.add(sockets::makeMultiInput("views", sockets::view, Text::tr("Views")));
    type.setCompute(sockets::makeOutput("table", sockets::table), [=](const NodeContext& context) {
        std::vector<HeatSummaryRow> rows;
        for (const auto& view : context.get(views)) {
            for (const Panel& panel : view->panels) {
                const auto* scene = std::get_if<ScenePanel>(&panel);
                if (!scene || !std::holds_alternative<HeatmapSettings>(scene->request.settings))
                    throw Error(Text::tr(
                        "Input \"views\" has a panel that is not a heatmap; expected only heatmaps."));
                ProgressiveRenderer renderer(scene->request, {160, 160});
                while (!renderer.passes().isDone())
                    renderer.refine(Clock::time_point::max(), context.progress);
                rows.push_back({summarizeHeatValues(renderer.collectComparableHeat()),
                                scene->request.tree->label(), makeHeatmapTitle(scene->request)});
            }
        }
        return makeValue(makeHeatSummaryTable(rows));
    });
    return type;
}

} // namespace raygrove::inline nodes
