// Builds an LBVH on the GPU: Morton codes, a radix sort, a parallel radix tree (Karras 2012) and a bottom-up
// refit.
#include "core/accel/bvh/morton.h"
#include "core/accel/parallel_tree_builder.h"
#include "core/base/error.h"
#include "core/gpu/context.h"
#include "core/trace/node_path.h"
#include "generated/shaders.h"

#include <bit>

namespace raygrove::inline gpu {

namespace {

static_assert(sizeof(BvhNode) == 32, "common.comp has the same layout");

struct GpuMesh {
    explicit GpuMesh(const Mesh& mesh) : positions(mesh.positions), indices(mesh.triangles) {}

    GpuBuffer positions, indices;
};

void fitBoundsOnGpu(Gpu& gpu, const GpuMesh& mesh, const GpuBuffer& nodes, uint32_t nodeCount,
                    const GpuBuffer& primIndices, const GpuBuffer& parents, const GpuBuffer& visitCounters)
{
    visitCounters.clear();
    gpu.dispatch(shaders::fit, nodeCount,
                 {&mesh.positions, &mesh.indices, &nodes, &primIndices, &parents, &visitCounters},
                 {nodeCount});
    if (visitCounters.readFirst<uint32_t>() != 1)
        throw Error(Text::tr("The bounding box refit did not complete on %1: a leaf size or the tree depth "
                             "exceeds the shader loop iteration limit, or the OpenGL context was lost.")
                        .arg(gpu.name));
}

/// Writes the sorted keys to `keys[1]`.
void sortKeysOnGpu(Gpu& gpu, const std::array<GpuBuffer, 2>& keys, const GpuBuffer& offsets,
                   uint32_t keyCount, uint32_t blockCount, const Progress& progress)
{
    static_assert(3 * mortonBitsPerAxis / 4 % 2 == 1, "an odd number of passes");
    for (uint32_t pass = 0; pass < 3 * mortonBitsPerAxis / 4; ++pass) {
        progress.throwIfCancelled();
        const std::initializer_list<const GpuBuffer*> buffers{&keys[pass % 2], &keys[1 - pass % 2], &offsets};
        gpu.dispatch(shaders::sort, blockCount * Gpu::groupSize, buffers,
                     {keyCount, blockCount, 4 * pass, 0});
        gpu.dispatch(shaders::offsets, 1, {&offsets}, {16 * blockCount});
        gpu.dispatch(shaders::sort, blockCount * Gpu::groupSize, buffers,
                     {keyCount, blockCount, 4 * pass, 1});
    }
}

/// The GPU tree has one leaf per triangle. Applies the leaf size and max depth of `settings`, and converts
/// `nodes` to the node order of the CPU builders.
Bvh applyLeafCriteria(std::span<const BvhNode> nodes, std::span<const uint32_t> sortedIndices,
                      const BuildSettings& settings, Progress& progress)
{
    const auto expandNode = [&](const MortonRange& range, BvhNode& node,
                                PrimIndexList& primIndices) -> Subtasks<MortonRange> {
        node.box = nodes[range.node].box;
        if (range.tryMakeLeaf(node, settings)) {
            primIndices.insert(primIndices.end(), sortedIndices.begin() + range.begin,
                               sortedIndices.begin() + range.end);
            return std::nullopt;
        }
        const uint32_t child = nodes[range.node].first;
        const uint32_t split = 1 + (nodes[child].isLeaf() ? nodes[child].first : nodes[child].first / 2);
        return std::array{MortonRange{range.begin, split, range.depth + 1, child},
                          MortonRange{split, range.end, range.depth + 1, child + 1}};
    };
    return buildTreeParallel<Bvh>(MortonRange{0, static_cast<uint32_t>(sortedIndices.size())}, expandNode,
                                  progress);
}

/// The inverse of `encodeOrderedFloat()` in centroids.comp.
float decodeOrderedFloat(uint32_t bits)
{
    return std::bit_cast<float>(bits >> 31 ? bits ^ 1U << 31 : ~bits);
}

} // namespace

Bvh buildMortonBvhOnGpu(const Mesh& mesh, const BuildSettings& settings, Progress& progress)
{
    const uint32_t triangleCount = mesh.triangleCount();
    const uint32_t nodeCount = 2 * triangleCount - 1;
    const uint32_t blockCount = (triangleCount + 8 * Gpu::groupSize - 1) / (8 * Gpu::groupSize);
    Bvh bvh;
    runOnGpu(progress, [&](Gpu& gpu) {
        const GpuBuffer nodes(nodeCount * sizeof(BvhNode));
        const GpuMesh gpuMesh(mesh);
        const std::array keys{GpuBuffer(triangleCount * size_t{16}), GpuBuffer(triangleCount * size_t{16})};
        const GpuBuffer centroidBounds(24);
        const GpuBuffer offsets(blockCount * size_t{64});
        const GpuBuffer primIndices(triangleCount * size_t{4});
        const GpuBuffer parents(nodeCount * size_t{4});
        const GpuBuffer visitCounters((nodeCount + 1) * size_t{4});
        // Drivers allocate buffer memory lazily, on first use.
        for (const GpuBuffer* buffer : {&nodes, keys.data(), &keys[1], &centroidBounds, &offsets,
                                        &primIndices, &parents, &visitCounters})
            buffer->clear();
        gpu.accumulateElapsedTime(gpu.times.upload);

        gpu.dispatch(shaders::centroids, triangleCount,
                     {&gpuMesh.positions, &gpuMesh.indices, keys.data(), &centroidBounds}, {triangleCount});
        const auto encodedBounds = centroidBounds.readFirst<std::array<uint32_t, 6>>();
        const MortonGrid grid(
            {-Vec3(decodeOrderedFloat(encodedBounds[0]), decodeOrderedFloat(encodedBounds[1]),
                   decodeOrderedFloat(encodedBounds[2])),
             Vec3(decodeOrderedFloat(encodedBounds[3]), decodeOrderedFloat(encodedBounds[4]),
                  decodeOrderedFloat(encodedBounds[5]))});
        const glm::uvec4 gridParameters = glm::floatBitsToUint(glm::vec4(grid.origin, grid.scale));
        gpu.dispatch(
            shaders::codes, triangleCount, {keys.data()},
            {triangleCount, 0, 0, 0, gridParameters.x, gridParameters.y, gridParameters.z, gridParameters.w});
        sortKeysOnGpu(gpu, keys, offsets, triangleCount, blockCount, progress);
        gpu.dispatch(shaders::hierarchy, triangleCount, {&keys[1], &nodes, &primIndices, &parents},
                     {triangleCount});
        fitBoundsOnGpu(gpu, gpuMesh, nodes, nodeCount, primIndices, parents, visitCounters);
        gpu.accumulateElapsedTime(gpu.times.compute);

        const Buffer<BvhNode> hostNodes(nodeCount);
        const Buffer<uint32_t> sortedIndices(triangleCount);
        nodes.read(std::as_writable_bytes(hostNodes.span()));
        primIndices.read(std::as_writable_bytes(sortedIndices.span()));
        bvh = applyLeafCriteria(hostNodes.span(), sortedIndices.span(), settings, progress);
        gpu.accumulateElapsedTime(gpu.times.download);
    });
    return bvh;
}

void refitOnGpu(Bvh& bvh, const Mesh& mesh, const Progress& progress)
{
    std::vector<uint32_t> parentIndices(bvh.nodes.size());
    for (uint32_t index = 0; index < bvh.nodes.size(); ++index)
        std::fill_n(parentIndices.begin() + (bvh.nodes[index].isLeaf() ? 0 : bvh.nodes[index].first),
                    bvh.nodes[index].childCount(), index);
    runOnGpu(progress, [&](Gpu& gpu) {
        const GpuMesh gpuMesh(mesh);
        const GpuBuffer nodes(bvh.nodes);
        const GpuBuffer primIndices(bvh.primIndices);
        const GpuBuffer parents(parentIndices);
        const GpuBuffer visitCounters((bvh.nodes.size() + 1) * 4);
        gpu.accumulateElapsedTime(gpu.times.upload);
        fitBoundsOnGpu(gpu, gpuMesh, nodes, bvh.nodes.size(), primIndices, parents, visitCounters);
        gpu.accumulateElapsedTime(gpu.times.compute);
        nodes.read(std::as_writable_bytes(std::span(bvh.nodes)));
        gpu.accumulateElapsedTime(gpu.times.download);
    });
}

} // namespace raygrove::inline gpu
