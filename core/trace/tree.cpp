#include "core/trace/tree.h"

#include "core/accel/two_level/two_level_builder.h"
#include "core/accel/validation/validation.h"

#include "core/trace/counted/traversal.h"
#include "core/trace/traversal_data.h"
#include "core/trace/two_level/instanced_brute_force.h"

#include <chrono>

namespace raygrove::inline trace {

namespace {

/// If `instancing` is null, tests the flattened triangles.
Tree makeBruteForceOverInstances(std::shared_ptr<const Mesh> mesh,
                                 std::shared_ptr<const Instancing> instancing, const Progress& progress)
{
    return Tree::fromStructure(
        {std::move(mesh)}, TreeOrigin(TreeBuild{&getBuilder(BruteForce::traits.key)}),
        instancing ? makeInstancedBruteForce(std::move(instancing), progress) : nullptr, progress);
}

} // namespace

Tree Tree::fromBuilder(std::shared_ptr<const Mesh> mesh, const Builder& builder,
                       const BuildSettings& settings, Progress& progress)
{
    const auto start = std::chrono::steady_clock::now();
    Progress buildProgress(progress, 0.9);
    Accelerator accelerator = builder.buildForMesh(*mesh, settings, buildProgress);
    TreeBuild build{&builder, settings};
    Tree tree({std::move(mesh), std::move(accelerator)}, TreeOrigin(build));
    tree.m_depth = tree.accelerator.computeDepth();
    tree.buildTraversalData(progress);
    build.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    tree.m_origin = TreeOrigin(build);
    return tree;
}

Tree Tree::fromImport(TreeStructure structure, TreeImport import, const CoordinateTolerance& tolerance,
                      const Progress& progress)
{
    validateImportedTree(structure, tolerance, progress);
    return fromStructure(std::move(structure), TreeOrigin(std::move(import)), nullptr, progress);
}

Tree Tree::fromStructure(TreeStructure structure, TreeOrigin origin,
                         std::shared_ptr<const TraversalOverride> traversalOverride, const Progress& progress)
{
    Tree tree(std::move(structure), std::move(origin));
    tree.m_traversalOverride = std::move(traversalOverride);
    tree.m_depth = tree.accelerator.computeDepth();
    tree.buildTraversalData(progress);
    return tree;
}

Tree Tree::derive(TreeStructure structure, TreeOperation operation, const Progress& progress) const
{
    structure.trianglePadding = trianglePadding;
    if (!validation.isValid())
        structure.validation = validateTree(structure, progress);
    Tree tree(std::move(structure), m_origin.derive(std::move(operation)));
    tree.m_traversalOverride = m_traversalOverride;
    tree.m_depth = tree.accelerator.computeDepth();
    tree.buildTraversalData(progress, m_traversalData.get());
    return tree;
}

void Tree::buildTraversalData(const Progress& progress, const TraversalData* previous)
{
    auto traversalData = std::make_shared<TraversalData>();
    if (const auto* twoLevel = accelerator.getIf<TwoLevelBvh>())
        traversalData->twoLevel = buildTwoLevelData(*twoLevel, !needsGenericTraversal(),
                                                    previous ? previous->twoLevel.get() : nullptr, progress);
    else if (!needsGenericTraversal())
        traversalData->wideTree = buildWideTree(*this, progress);
    m_traversalData = std::move(traversalData);
}

bool Tree::offsetsSecondaryRays() const
{
    return !m_traversalOverride || m_traversalOverride->offsetsSecondaryRays();
}

size_t Tree::byteCount() const
{
    return accelerator.byteCount() + m_traversalData->wideTree.byteCount() +
           (m_traversalData->twoLevel ? m_traversalData->twoLevel->byteCount() : 0);
}

Tree makeBruteForceTree(std::shared_ptr<const Mesh> mesh, const Progress& progress)
{
    auto instancing = mesh->isFlattened() ? nullptr : mesh->instancing;
    return makeBruteForceOverInstances(std::move(mesh), std::move(instancing), progress);
}

Tree makeReferenceTree(const Tree& tree, const Progress& progress)
{
    const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>();
    return makeBruteForceOverInstances(tree.mesh, twoLevel ? twoLevel->instancing : nullptr, progress);
}

Tree extractBlas(const Tree& tree, uint32_t index, const Progress& progress)
{
    const std::vector<TreeStructure>& blases = *requireTwoLevel(tree).blases;
    if (index >= blases.size())
        throw Error(Text::tr("BLAS %1 does not exist; expected 0 to %2.").arg(index).arg(blases.size() - 1));
    // Editing the result rebuilds its subtrees with the builder of the BLAS.
    const TreeBuild* build = tree.origin().findBuild();
    const TreeOrigin origin = build ? TreeOrigin(makeBlasBuild(build->settings)) : tree.origin();
    return Tree::fromStructure(blases[index], origin.derive(tree_operations::ExtractBlas{index}), nullptr,
                               progress);
}

} // namespace raygrove::inline trace
