#include "core/teaching/fault_injection.h"

#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"

namespace raygrove::inline nodes {

NodeType declareFaultInjectionNode()
{
    NodeType type{.key = "bugs",
                  .label = Text::tr("Deliberate Bugs"),
                  .help = Text::tr(
                      "Injects common bugs, to show the effect of each on the image and the traversal cost."),
                  .category = &categories::teaching};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    std::vector<std::pair<InjectedFault, ParameterHandle<bool>>> faults;
    const auto addFault = [&](InjectedFault fault, const char* key, Text label, Text help) {
        faults.emplace_back(fault,
                            type.add(Parameter::makeBoolean(key, std::move(label), std::move(help), false)));
    };
    addFault(UnguardedDivision, "division", Text::tr("Unguarded division"),
             Text::tr("A ray in the plane of an AABB face computes 0 × ∞ = NaN, and misses the AABB."));
    addFault(NonConservativeBoxTest, "no_allowance", Text::tr("Non-conservative AABB"),
             Text::tr("The ray-box test ignores rounding error, so a grazing ray may miss the AABB."));
    addFault(InflatedBoxes, "bloated", Text::tr("Oversized AABBs"),
             Text::tr("Every AABB is padded by 3% of the scene size on each side. Hits remain correct."));
    addFault(NonWatertightTest, "cracks", Text::tr("Non-watertight test"),
             Text::tr("Möller-Trumbore intersection, which can miss both triangles at a shared edge."));
    addFault(StackOverflow, "small_stack", Text::tr("Stack overflow"),
             Text::tr("The traversal stack has two entries, and drops nodes on overflow."));
    addFault(HitBeyondCell, "beyond_cell", Text::tr("Hit outside cell (KD)"),
             Text::tr("Terminates traversal at the first hit, even if it lies beyond the current cell."));
    addFault(OneSidedStraddlers, "one_side", Text::tr("One-sided straddlers (KD)"),
             Text::tr("A triangle that straddles a split plane is referenced only by the "
                      "child below the plane."));
    addFault(UnboundedSplitting, "endless", Text::tr("Unchecked equal centroids (BVH)"),
             Text::tr("Rebuilds with spatial median splits that recurse on coincident "
                      "centroids down to the max depth."));
    addFault(NoShadowOffset, "no_offset", Text::tr("Self-intersection"),
             Text::tr("Spawns rays with no origin offset, so they often hit their own "
                      "surface (shadow acne)."));
    addFault(StrictSlabTest, "strict_slab", Text::tr("Strict slab test"),
             Text::tr("The ray-box test uses < instead of ≤, so it misses every AABB without thickness."));
    addFault(
        ZeroInitializedBounds, "zero_bounds", Text::tr("Zero-initialized bounds (BVH)"),
        Text::tr(
            "Every AABB starts at zero instead of empty, so it contains the origin. Hits remain correct."));
    addFault(AbsoluteDeterminantEpsilon, "absolute_epsilon", Text::tr("Absolute epsilon"),
             Text::tr("Rejects a triangle if |det| < 1e-6, which depends on the scale of the scene."));
    type.setCompute(sockets::makeOutput("tree", sockets::tree), [=](const NodeContext& context) {
        uint16_t flags = 0;
        for (const auto& [fault, isInjected] : faults)
            if (context.get(isInjected))
                flags |= fault;
        return makeValue(injectFaults(*context.get(tree), flags, context.progress));
    });
    return type;
}

} // namespace raygrove::inline nodes
