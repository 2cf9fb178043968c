#include "core/figure/diagrams/icicle.h"
#include "core/analysis/probe_rays.h"
#include "core/analysis/ray_costs.h"
#include "core/analysis/subtree_metrics.h"
#include "core/nodes/registry.h"
#include "core/trace/counted/recording.h"
#include "core/trace/counted/visit_counts.h"

namespace raygrove::inline nodes {

NodeType declareIcicleNode()
{
    NodeType type{.key = "icicle",
                  .label = Text::tr("Icicle"),
                  .help =
                      Text::tr("Draws a tree as an icicle plot. The width of a bar is its node's fraction of "
                               "the primitive references."),
                  .category = &categories::view};
    const auto input = type.add(sockets::makeInput("tree", sockets::tree));
    const auto rays = type.add(sockets::makeOptionalInput("rays", sockets::rays));
    const auto metric = type.add(Parameter::makeChoice<IcicleMetric>(
        "colour", Text::tr("Color"),
        Text::tr("Visits are counted for the linked rays, or for random rays if none are linked."),
        {{IcicleMetric::Cost, "cost", getLabel(IcicleMetric::Cost)},
         {IcicleMetric::Overlap, "overlap", getLabel(IcicleMetric::Overlap)},
         {IcicleMetric::Visits, "visits", getLabel(IcicleMetric::Visits)}}));
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        const auto tree = context.get(input);
        const auto inputRays = context.get(rays);
        const RaySet raySet = inputRays ? *inputRays : RaySet{generateRandomRays(*tree->mesh, 20'000, 1)};
        const auto visitCounts = std::make_shared<const std::vector<uint32_t>>(
            countNodeVisits(*tree, raySet.rays, raySet.query, raySet.traversalOptions, context.progress)
                .visitCounts);
        return makeValue(View{{std::make_shared<const Icicle>(
            tree, std::make_shared<const SubtreeMetrics>(computeSubtreeMetrics(*tree, context.progress)),
            context.get(metric), visitCounts)}});
    });
    return type;
}

} // namespace raygrove::inline nodes
