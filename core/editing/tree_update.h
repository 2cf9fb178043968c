// Refits or rebuilds a tree for an animated mesh.
#pragma once

#include "core/scene/motion.h"
#include "core/trace/tree.h"

namespace raygrove::inline editing {

enum class UpdateStrategy { NoUpdate, RefitAll, RefitPaths, Rebuild, PeriodicRebuild };

Text getLabel(UpdateStrategy strategy, int rebuildPeriod);

/// Returns the tree at `motion.frame`. `tree` must be built on `motion.restMesh`. Throws Error if `strategy`
/// does not apply to `tree`.
Tree updateTree(const Tree& tree, const Motion& motion, UpdateStrategy strategy, int rebuildPeriod,
                Progress& progress);

/// Updates one tree frame by frame. `tree` must outlive the updater.
class TreeUpdater {
public:
    /// Throws Error if `strategy` does not apply to `tree`.
    TreeUpdater(const Tree& tree, const Motion& motion, UpdateStrategy strategy, int rebuildPeriod);

    /// Returns the number of nodes written.
    size_t update(const Mesh& mesh, int frame, Progress& progress);
    Tree makeUpdatedTree(std::shared_ptr<const Mesh> mesh, const Progress& progress) const;

private:
    void markMovingPrimitives();
    void collectDirtyNodes();

    Accelerator m_accelerator;
    const Tree& m_tree;
    const TreeBuild* m_build;
    UpdateStrategy m_strategy;
    int m_rebuildPeriod;
    Motion m_motion;
    /// For a two-level BVH whose instances move rigidly, their rest pose. Only its TLAS is then updated.
    const Instancing* m_restInstancing = nullptr;
    std::vector<bool> m_isPrimitiveMoving; ///< Indexed by triangle, or by TLAS entry.
    std::vector<uint32_t> m_dirtyNodes;
};

} // namespace raygrove::inline editing
