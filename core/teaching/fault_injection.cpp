#include "core/teaching/fault_injection.h"

#include "core/accel/bvh/top_down.h"
#include "core/teaching/faulty_traversal.h"
#include "core/trace/node_path.h"

namespace raygrove::inline teaching {

namespace {

/// Spatial median split without the empty-child check, so the recursion terminates only at the max depth.
SplitResult splitMidpointUnchecked(const BuildRecord& record, const BvhBuildContext& context)
{
    const int axis = getMaxAxis(record.centroidBounds.size());
    const auto rightRange = std::ranges::partition(record.primRefs, [&](const PrimRef& primRef) {
        return primRef.centroid()[axis] < record.centroidBounds.center()[axis];
    });
    ChildRecords children = splitRecordAt(record, record.size() - rightRange.size(), context.progress);
    for (BuildRecord& child : children)
        child.bounds = child.size() > 0 ? child.bounds : Aabb{record.bounds.min, record.bounds.min};
    return children;
}

/// Emulates a builder that assigns straddling triangles only to the lower child: each triangle is kept in the
/// first leaf that references it.
void removeDuplicateReferences(Accelerator& accelerator, uint32_t triangleCount)
{
    auto& tree = *accelerator.getIf<KdTree>();
    std::vector<bool> isAssigned(triangleCount);
    if (const auto root = NodeView::fromRoot(accelerator))
        root->visitDepthFirst([&](const NodeView& view) {
            if (KdNode& node = tree.nodes[view.index]; node.isLeaf()) {
                const auto triangles = std::span(tree.primIndices).subspan(node.first, node.count);
                node.count -= std::ranges::remove_if(triangles, [&](uint32_t triangle) {
                                  return bool(isAssigned[triangle]);
                              }).size();
                for (const uint32_t triangle : view.triangles())
                    isAssigned[triangle] = true;
            }
            return true;
        });
}

} // namespace

Tree injectFaults(const Tree& tree, uint16_t injectedFaults, Progress& progress,
                  const FaultParameters& parameters)
{
    if (injectedFaults == 0)
        return tree;
    TreeStructure structure = tree;
    TreeOrigin origin = tree.origin();
    if (injectedFaults & UnboundedSplitting && tree.accelerator.getIf<Bvh>()) {
        const BuildSettings inherited = origin.findBuild() ? origin.findBuild()->settings : BuildSettings();
        const BuildSettings settings{inherited.leafSize, inherited.maxDepth};
        const BuildInput input = BuildInput::fromMesh(*tree.mesh, progress);
        structure = {tree.mesh, buildTopDown({input, settings, progress}, splitMidpointUnchecked)};
        origin = TreeOrigin(TreeBuild{&getBuilder("bvh-midpoint"), settings});
    }
    if (injectedFaults & OneSidedStraddlers && tree.accelerator.getIf<KdTree>())
        removeDuplicateReferences(structure.accelerator, tree.mesh->triangleCount());
    if (auto* bvh = structure.accelerator.getIf<Bvh>(); bvh && injectedFaults & ZeroInitializedBounds)
        for (BvhNode& node : bvh->nodes)
            node.box.extend(Vec3(-tree.mesh->offset));
    if (const auto* previous = dynamic_cast<const FaultyTraversal*>(tree.traversalOverride()))
        injectedFaults |= previous->faults;
    return Tree::fromStructure(std::move(structure), origin.derive(tree_operations::InjectFaults()),
                               std::make_shared<const FaultyTraversal>(injectedFaults, parameters), progress);
}

} // namespace raygrove::inline teaching
