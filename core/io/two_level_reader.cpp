#include "core/io/two_level_reader.h"

#include "core/accel/two_level/two_level_builder.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/scene/instances.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <ranges>

namespace raygrove::inline io {
namespace {

/// The tolerance covers numbers that were printed with six digits.
bool areTransformsEqual(const glm::dmat4& actual, const glm::dmat4& expected, double sceneExtent)
{
    return std::ranges::all_of(std::views::iota(0, 4), [&](int column) {
        return glm::distance(actual[column], expected[column]) <=
               1e-4 * (glm::length(DVec3(expected[column])) + (column == 3 ? sceneExtent : 0));
    });
}

/// Returns `scene` with a prototype for each BLAS of `file`.
Instancing assignBlases(const TreeFileInstancing& file, const Instancing& scene)
{
    if (file.instances.size() != scene.instances.size())
        throw Error(Text::tr("the tree file's instance count is %1, but the scene's is %2")
                        .arg(Text::fromCount(file.instances.size()))
                        .arg(Text::fromCount(scene.instances.size())));
    Instancing result{std::vector<std::shared_ptr<const Mesh>>(file.blases.size()), scene.instances,
                      scene.isOfObjects};
    for (size_t index = 0; index < file.instances.size(); ++index) {
        const int64_t blas = file.instances[index].blas;
        if (blas < 0 || blas >= std::ssize(file.blases))
            throw Error(Text::tr("instance %1 has a BLAS %2 that is not in the file").arg(index).arg(blas));
        const auto& prototype = scene.prototypes[std::exchange(result.instances[index].prototype, blas)];
        if (const auto previous = std::exchange(result.prototypes[blas], prototype);
            previous && previous != prototype)
            throw Error(
                Text::tr("instance %1 shares BLAS %2 with an instance of another mesh").arg(index).arg(blas));
    }
    if (const auto unused = std::ranges::find(result.prototypes, nullptr); unused != result.prototypes.end())
        throw Error(Text::tr("no instance has BLAS %1").arg(unused - result.prototypes.begin()));
    return result;
}

std::vector<TlasEntry> resolveEntries(const TreeFileInstancing& file, const TwoLevelBvh& tree)
{
    std::vector<TlasEntry> entries;
    for (uint32_t instance = 0; file.entries.empty() && instance < file.instances.size(); ++instance)
        entries.push_back({instance});
    std::vector<std::vector<uint32_t>> nodeIndices(file.blases.size()); // By the node numbers of the file.
    for (const auto& [instance, node] : file.entries) {
        const auto throwMissing = [&] {
            throw Error(Text::tr("entry %1 has an instance or a BLAS node that is not in the tree")
                            .arg(entries.size()));
        };
        if (instance < 0 || instance >= std::ssize(file.instances))
            throwMissing();
        const size_t blas = file.instances[instance].blas;
        std::vector<uint32_t>& indices = nodeIndices[blas];
        if (indices.empty()) {
            indices.assign(file.blases[blas]->nodeCount(), UINT32_MAX);
            for (const auto [index, number] : std::views::enumerate((*tree.blases)[blas].nodeNumbers))
                indices[number] = index;
        }
        if (node < 0 || node >= std::ssize(indices) || indices[node] == UINT32_MAX)
            throwMissing();
        entries.push_back({uint32_t(instance), indices[node]});
    }
    return entries;
}

} // namespace

glm::dmat4 computeFileTransform(const Instance& instance, const Mesh& prototype, const Mesh& scene)
{
    return glm::translate(glm::translate(glm::dmat4(1), scene.offset) * instance.objectToWorld,
                          -prototype.offset);
}

TwoLevelBvh readBottomLevel(const TreeFileInstancing& file, TreeStructure& scene, const BlasReader& readBlas,
                            const Progress& progress)
{
    const Mesh& mesh = *scene.mesh;
    const auto instancing = std::make_shared<const Instancing>(
        assignBlases(file, *selectInstances(mesh, file.usesObjects, progress)));
    for (size_t index = 0; index < file.instances.size(); ++index) {
        const Instance& instance = instancing->instances[index];
        if (const auto& transform = file.instances[index].objectToWorld;
            transform &&
            !areTransformsEqual(*transform,
                                computeFileTransform(instance, instancing->getPrototype(instance), mesh),
                                getMaxComponent(mesh.bounds.size())))
            scene.validation.addError(ValidationErrorKind::MeshMismatch, {}, [&] {
                return Text::tr("The transform of instance %1 differs from the scene's.")
                    .arg(describeInstance(*instancing, index));
            });
    }
    std::vector<TreeStructure> blases;
    for (const auto& [source, prototype] : std::views::zip(file.blases, instancing->prototypes))
        parse_errors::runWithLocation(Text::tr("BLAS %1").arg(blases.size()),
                                      [&] { readBlas(*source, blases.emplace_back(prototype)); });
    TwoLevelBvh tree{.instancing = instancing,
                     .blases = std::make_shared<const std::vector<TreeStructure>>(std::move(blases))};
    tree.entries = resolveEntries(file, tree);
    return tree;
}

} // namespace raygrove::inline io
