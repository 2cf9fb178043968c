#include "core/accel/two_level/two_level_builder.h"

#include "core/accel/tree_structure.h"
#include "core/accel/two_level/rebraiding.h"
#include "core/accel/two_level/two_level_costs.h"
#include "core/base/parallel.h"
#include "core/scene/instances.h"

namespace raygrove::inline accel {
namespace {

const Builder& getLevelBuilder(const Builder* selected)
{
    return selected ? *selected : getBuilder(defaultLevelBuilderName);
}

std::vector<TreeStructure> buildBlases(const Instancing& instancing, const BuildSettings& settings,
                                       Progress& progress)
{
    double triangleCount = 0;
    for (const auto& prototype : instancing.prototypes)
        triangleCount += prototype->triangleCount();
    const Builder& builder = getLevelBuilder(settings.blasBuilder);
    std::vector<TreeStructure> blases(instancing.prototypes.size());
    parallelFor(blases.size(), 1, progress, [&](size_t index) {
        const auto& prototype = instancing.prototypes[index];
        Progress blasProgress(progress, prototype->triangleCount() / triangleCount);
        blases[index] = {prototype, builder.buildForMesh(*prototype, settings, blasProgress)};
    });
    return blases;
}

/// Builds the TLAS over `tree.entries`.
void buildTlas(TwoLevelBvh& tree, const BuildSettings& settings, Progress& progress)
{
    BuildInput input{Buffer<PrimRef>(tree.entries.size())};
    parallelFor(tree.entries.size(), 1024, progress, [&](size_t index) {
        input.primRefs[index] = PrimRef::fromBounds(index, tree.computeWorldBounds(tree.entries[index]));
    });
    for (const PrimRef& primRef : input.primRefs.span())
        input.bounds.extend(primRef.box());
    // Entering an instance costs far more than visiting a node, so each entry gets a leaf where possible.
    BuildSettings tlasSettings;
    tlasSettings.leafSize = 1;
    tlasSettings.traversalCost = 0;
    tlasSettings.branchingFactor = settings.branchingFactor;
    Accelerator tlas = getLevelBuilder(settings.tlasBuilder).build(std::move(input), tlasSettings, progress);
    tree.tlas = std::move(*tlas.getIf<Bvh>());
}

} // namespace

bool canBuildBlas(const Builder& builder)
{
    return builder.kind == Bvh::traits.key;
}

bool canBuildTlas(const Builder& builder)
{
    return canBuildBlas(builder) && builder.rule != "spatial";
}

TreeBuild makeBlasBuild(BuildSettings settings)
{
    const Builder& builder = getLevelBuilder(std::exchange(settings.blasBuilder, nullptr));
    settings.tlasBuilder = nullptr;
    settings.usesObjectsAsInstances = false;
    return {&builder, settings};
}

std::shared_ptr<const Instancing> selectInstances(const Mesh& mesh, bool usesObjects,
                                                  const Progress& progress)
{
    if (mesh.planar)
        throw Error(Text::tr("A two-level BVH needs a 3D mesh, but this mesh is 2D."));
    return mesh.instancing && !usesObjects ? mesh.instancing : makeObjectInstances(mesh, progress);
}

TwoLevelBvh buildTwoLevelBvh(const Mesh& mesh, const BuildSettings& settings, Progress& progress)
{
    TwoLevelBvh tree{.instancing = selectInstances(mesh, settings.usesObjectsAsInstances, progress)};
    Progress blasProgress(progress, 0.7);
    tree.blases = std::make_shared<const std::vector<TreeStructure>>(
        buildBlases(*tree.instancing, settings, blasProgress));
    Progress tlasProgress(progress, 0.3);
    rebuildTlas(tree, settings, tlasProgress);
    return tree;
}

void rebuildTlas(TwoLevelBvh& tree, const BuildSettings& settings, Progress& progress)
{
    Progress plainProgress(progress, 1.0 / settings.rebraidFactor);
    tree.entries = selectTlasEntries(tree, 1, progress);
    buildTlas(tree, settings, plainProgress);
    if (settings.rebraidFactor == 1)
        return;

    // Entries are chosen by an estimate of their savings, so the result is kept only if it costs less.
    TwoLevelBvh rebraided{.entries = selectTlasEntries(tree, settings.rebraidFactor, progress),
                          .instancing = tree.instancing,
                          .blases = tree.blases};
    if (rebraided.entries == tree.entries)
        return;
    Progress rebraidedProgress(progress, 1 - 1.0 / settings.rebraidFactor);
    buildTlas(rebraided, settings, rebraidedProgress);
    if (computeUnnormalizedCost(rebraided) < computeUnnormalizedCost(tree))
        tree = std::move(rebraided);
}

} // namespace raygrove::inline accel
