#include "core/editing/tree_update.h"

#include "core/accel/bvh/refit.h"
#include "core/accel/two_level/two_level_builder.h"
#include "core/accel/validation/validation.h"
#include "core/base/error.h"
#include "core/gpu/gpu.h"
#include "core/scene/instances.h"
#include "core/trace/node_path.h"

namespace raygrove::inline editing {

TreeUpdater::TreeUpdater(const Tree& tree, const Motion& motion, UpdateStrategy strategy, int rebuildPeriod)
    : m_accelerator(tree.accelerator), m_tree(tree), m_build(tree.origin().findBuild()), m_strategy(strategy),
      m_rebuildPeriod(rebuildPeriod), m_motion(motion)
{
    if (tree.mesh != motion.restMesh)
        throw Error(Text::tr("The tree must be built on the input mesh of the Animate node."));
    if (strategy != UpdateStrategy::NoUpdate && strategy != UpdateStrategy::Rebuild &&
        !m_accelerator.canRefit())
        throw Error(
            Text::tr("Update strategy \"%1\" requires a BVH. A KD-tree must be rebuilt, because a triangle "
                     "that crosses a split plane overlaps different cells.")
                .arg(getLabel(strategy, rebuildPeriod)));
    if (!m_build && (strategy == UpdateStrategy::Rebuild || strategy == UpdateStrategy::PeriodicRebuild))
        throw Error(Text::tr("Update strategy \"%1\" requires a builder, but an imported tree has none.")
                        .arg(getLabel(strategy, rebuildPeriod)));
    if (const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>()) {
        if (motion.moveInstances(*twoLevel->instancing, 0))
            m_restInstancing = twoLevel->instancing.get();
        else if (strategy != UpdateStrategy::Rebuild)
            throw Error(
                Text::tr("Update strategy \"%1\" changes only the TLAS, but this motion deforms an instance. "
                         "Move whole instances, or rebuild.")
                    .arg(getLabel(strategy, rebuildPeriod)));
    }
    collectDirtyNodes();
}

size_t TreeUpdater::update(const Mesh& mesh, int frame, Progress& progress)
{
    auto* twoLevel = m_accelerator.getIf<TwoLevelBvh>();
    if (m_restInstancing)
        twoLevel->instancing = m_restInstancing == m_motion.restMesh->instancing.get()
                                   ? mesh.instancing
                                   : m_motion.moveInstances(*m_restInstancing, frame);
    if (m_strategy == UpdateStrategy::NoUpdate)
        return 0;
    if (m_strategy == UpdateStrategy::Rebuild ||
        (m_strategy == UpdateStrategy::PeriodicRebuild && frame % m_rebuildPeriod == 0)) {
        if (m_restInstancing)
            rebuildTlas(*twoLevel, m_build->settings, progress);
        else
            m_accelerator = m_build->builder->buildForMesh(mesh, m_build->settings, progress);
        collectDirtyNodes();
        return m_accelerator.nodeCount();
    }
    if (Bvh* bvh = m_accelerator.getIf<Bvh>())
        bvh->quantizationBitCount = 0; // Refitted AABBs are not on their grids.
    if (twoLevel)
        refitTlas(*twoLevel, m_dirtyNodes, progress);
    else if (m_build && m_build->settings.device && m_strategy != UpdateStrategy::RefitPaths)
        refitOnGpu(*m_accelerator.getIf<Bvh>(), mesh, progress);
    else
        refitBvh(*m_accelerator.getIf<Bvh>(), mesh, m_dirtyNodes, progress);
    return m_dirtyNodes.size();
}

Tree TreeUpdater::makeUpdatedTree(std::shared_ptr<const Mesh> mesh, const Progress& progress) const
{
    TreeStructure updated{std::move(mesh), m_accelerator, {}, m_tree.trianglePadding};
    if (m_strategy == UpdateStrategy::NoUpdate)
        updated.validation = validateTree(updated, progress);
    return m_tree.derive(
        std::move(updated),
        tree_operations::Update{getLabel(m_strategy, m_rebuildPeriod), m_strategy == UpdateStrategy::Rebuild},
        progress);
}

void TreeUpdater::markMovingPrimitives()
{
    const auto* twoLevel = m_accelerator.getIf<TwoLevelBvh>();
    if (m_strategy != UpdateStrategy::RefitPaths) {
        m_isPrimitiveMoving.assign(twoLevel ? twoLevel->entries.size() : m_tree.mesh->triangleCount(), true);
    } else if (twoLevel) {
        const auto moved = m_motion.moveInstances(*m_restInstancing, m_motion.lastFrame);
        m_isPrimitiveMoving.clear();
        for (const TlasEntry& entry : twoLevel->entries)
            m_isPrimitiveMoving.push_back(moved->instances[entry.instance].objectToWorld !=
                                          m_restInstancing->instances[entry.instance].objectToWorld);
    } else {
        m_isPrimitiveMoving = m_motion.computeMovingMask();
    }
}

void TreeUpdater::collectDirtyNodes()
{
    const auto* twoLevel = m_accelerator.getIf<TwoLevelBvh>();
    const Bvh* bvh = twoLevel ? &twoLevel->tlas : m_accelerator.getIf<Bvh>();
    if (!bvh || m_strategy == UpdateStrategy::Rebuild)
        return;
    markMovingPrimitives();
    m_dirtyNodes = findDirtyNodes(*bvh, m_isPrimitiveMoving);
}

Text getLabel(UpdateStrategy strategy, int rebuildPeriod)
{
    return std::array{
        Text::tr("No update"), Text::tr("Full refit"), Text::tr("Partial refit"), Text::tr("Rebuild"),
        (rebuildPeriod == 1 ? Text::tr("Rebuild every frame") : Text::tr("Rebuild every %1 frames"))
            .arg(rebuildPeriod)}[static_cast<size_t>(strategy)];
}

Tree updateTree(const Tree& tree, const Motion& motion, UpdateStrategy strategy, int rebuildPeriod,
                Progress& progress)
{
    // A refit does not depend on the previous AABBs, so only the last rebuild and `motion.frame` are
    // evaluated.
    TreeUpdater updater(tree, motion, strategy, rebuildPeriod);
    if (const int lastRebuildFrame = motion.frame / rebuildPeriod * rebuildPeriod;
        strategy == UpdateStrategy::PeriodicRebuild && lastRebuildFrame > 0 &&
        lastRebuildFrame < motion.frame)
        updater.update(motion.evaluateFrame(lastRebuildFrame, progress), lastRebuildFrame, progress);
    const auto mesh = std::make_shared<const Mesh>(motion.evaluateFrame(motion.frame, progress));
    updater.update(*mesh, motion.frame, progress);
    return updater.makeUpdatedTree(mesh, progress);
}

} // namespace raygrove::inline editing
