// Traverses a BVH on the GPU in batches of rays, which are uploaded or generated there.
#include "core/base/buffer.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/gpu/resident_tree.h"
#include "generated/shaders.h"

namespace raygrove::inline gpu {

namespace {

/// Matches `RayState` in common.comp, once the ray has terminated.
struct GpuRayState {
    uint32_t visitedNodeCount, boxTestCount, triangleTestCount, visitedLeafCount;
    uint32_t maxStackDepth, stackSize, node, pathLength;
};

/// Matches pixels.comp.
struct PixelParameters {
    glm::vec4 countWeights;
    Vec3 boundsMin;
    float maxStackDepthWeight;
    Vec3 boundsMax;
    float offPathWeight;
};

struct DispatchStatus {
    uint32_t hasExecuted, hasActiveRays;
};

static_assert(sizeof(Hit) == 8 && sizeof(GpuPixel) == 16, "the shaders have the same layouts");

/// Owns the device buffers for one batch of rays at a time.
class BatchTracer {
public:
    BatchTracer(Gpu& gpu, const Tree& tree, Query query, const TraversalOptions& options, size_t rayCount,
                const Progress& progress)
        : m_gpu(gpu), m_tree(getResidentTree(tree, progress)), m_progress(progress), m_rayCount(rayCount),
          m_usesStack(options.stack == StackKind::Full),
          m_flags(uint32_t{query == Query::AnyHit} | uint32_t{options.pruneByDistance} << 1 |
                  uint32_t{options.nearChildFirst} << 2)
    {
        // The children of a node are sorted within one dispatch, in quadratic time.
        constexpr uint32_t maxChildCount = 64;
        if (options.stack == StackKind::Short)
            throw Error(Text::tr("GPU traversal does not support the short stack; expected \"stack\" to be "
                                 "full or stackless."));
        if (m_usesStack && m_tree.maxChildCount > maxChildCount)
            throw Error(Text::tr("GPU traversal with a stack supports %1 children per node, but \"%2\" has a "
                                 "node with %3. Use stackless traversal or the CPU.")
                            .arg(maxChildCount)
                            .arg(tree.label())
                            .arg(m_tree.maxChildCount));
    }

    size_t capacity() const { return m_capacity; }
    const GpuBuffer& rays() const { return m_rays; }
    const GpuBuffer& hits() const { return m_hits; }
    const GpuBuffer& states() const { return m_states; }

    /// For each batch, calls `writeRays(begin, count)` to fill `rays()`, traces them, and calls
    /// `readResults(begin, count)`.
    void traceBatches(const auto& writeRays, const auto& readResults)
    {
        constexpr double targetBatchSeconds = 0.03;
        for (size_t begin = 0; begin < m_rayCount;) {
            const uint32_t count = std::min({m_tree.batchSize, m_capacity, m_rayCount - begin});
            writeRays(begin, count);
            m_gpu.accumulateElapsedTime(m_gpu.times.upload);
            const double previousSeconds = m_gpu.times.compute;
            const uint32_t dispatchCount = traceBatch(count);
            m_gpu.accumulateElapsedTime(m_gpu.times.compute);
            m_tree.batchSize = std::max<size_t>(
                std::min(targetBatchSeconds * dispatchCount * count / (m_gpu.times.compute - previousSeconds),
                         4.0 * std::min(m_tree.batchSize, maxBatchSize)),
                ResidentTree::minBatchSize);
            readResults(begin, count);
            readStatus(); // Detects a context that was lost during the download.
            m_gpu.accumulateElapsedTime(m_gpu.times.download);
            begin += count;
        }
    }

private:
    static constexpr size_t maxBatchSize = 1 << 20;
    static constexpr size_t maxStackBufferBytes = 1 << 27; ///< The size that OpenGL guarantees.

    /// Returns the number of dispatches until all rays had terminated.
    uint32_t traceBatch(uint32_t count)
    {
        uint32_t dispatchCount = 0;
        do {
            m_progress.throwIfCancelled();
            m_status.clear();
            m_gpu.dispatch(shaders::traversal, count,
                           {&m_tree.nodes, &m_tree.escapeIndices, &m_tree.triangles, &m_rays, &m_hits,
                            &m_states, &m_stacks, &m_status},
                           {count, dispatchCount++ > 0, m_usesStack, m_flags});
        } while (readStatus().hasActiveRays);
        return dispatchCount;
    }

    DispatchStatus readStatus() const
    {
        const auto status = m_status.readFirst<DispatchStatus>();
        if (!status.hasExecuted)
            m_gpu.throwContextLost();
        return status;
    }

    Gpu& m_gpu;
    ResidentTree& m_tree;
    const Progress& m_progress;
    size_t m_rayCount;
    bool m_usesStack;
    uint32_t m_flags;
    size_t m_stackBytesPerRay = m_usesStack ? size_t{8} * m_tree.maxStackSize : 0;
    size_t m_capacity = std::min(
        {m_rayCount, maxBatchSize, std::max<size_t>(maxStackBufferBytes / (m_stackBytesPerRay + 1), 1)});
    GpuBuffer m_rays{m_capacity * sizeof(Ray)}, m_hits{m_capacity * sizeof(Hit)};
    GpuBuffer m_states{m_capacity * sizeof(GpuRayState)}, m_stacks{m_capacity * m_stackBytesPerRay};
    GpuBuffer m_status{sizeof(DispatchStatus)};
};

} // namespace

void traceOnGpu(const Tree& tree, Query query, const TraversalOptions& options, std::span<const Ray> rays,
                std::span<Hit> hits, std::span<TraversalStats> stats, const Progress& progress)
{
    runOnGpu(progress, [&](Gpu& gpu) {
        BatchTracer tracer(gpu, tree, query, options, rays.size(), progress);
        const Buffer<GpuRayState> states(stats.empty() ? 0 : tracer.capacity());
        const auto readResults = [&](size_t begin, uint32_t count) {
            tracer.hits().read(std::as_writable_bytes(hits.subspan(begin, count)));
            if (stats.empty())
                return;
            tracer.states().read(std::as_writable_bytes(states.span().first(count)));
            parallelFor(count, 8192, progress, [&](size_t index) {
                const GpuRayState& state = states[index];
                stats[begin + index] = {.visitedNodeCount = state.visitedNodeCount,
                                        .boxTestCount = state.boxTestCount,
                                        .triangleTestCount = state.triangleTestCount,
                                        .visitedLeafCount = state.visitedLeafCount,
                                        .maxStackDepth = state.maxStackDepth,
                                        .offPathNodeCount = state.visitedNodeCount - state.pathLength};
            });
        };
        tracer.traceBatches(
            [&](size_t begin, uint32_t count) {
                tracer.rays().write(std::as_bytes(rays.subspan(begin, count)));
            },
            readResults);
    });
}

std::vector<GpuPixel> traceCameraRaysOnGpu(const Tree& tree, Query query, const TraversalOptions& options,
                                           const GpuCameraRays& rays,
                                           const std::function<float(const TraversalStats&)>& computeValue,
                                           const Progress& progress)
{
    const PixelParameters parameters{
        {computeValue({.visitedNodeCount = 1}), computeValue({.boxTestCount = 1}),
         computeValue({.triangleTestCount = 1}), computeValue({.visitedLeafCount = 1})},
        tree.mesh->bounds.min,
        computeValue({.maxStackDepth = 1}),
        tree.mesh->bounds.max,
        computeValue({.offPathNodeCount = 1})};
    std::vector<GpuPixel> pixels(rays.tiles.size() * raysPerTile);
    runOnGpu(progress, [&](Gpu& gpu) {
        BatchTracer tracer(gpu, tree, query, options, pixels.size(), progress);
        const GpuBuffer cameraBuffer(sizeof(GpuCamera), &rays.camera);
        const GpuBuffer tileBuffer(rays.tiles);
        const GpuBuffer parameterBuffer(sizeof(parameters), &parameters);
        const GpuBuffer pixelBuffer(tracer.capacity() * sizeof(GpuPixel));
        const auto generateRays = [&](size_t begin, uint32_t count) {
            gpu.dispatch(shaders::camera, count, {&cameraBuffer, &tileBuffer, &tracer.rays()},
                         {count, static_cast<uint32_t>(begin)});
        };
        tracer.traceBatches(generateRays, [&](size_t begin, uint32_t count) {
            gpu.dispatch(shaders::pixels, count,
                         {&parameterBuffer, &tracer.rays(), &tracer.hits(), &tracer.states(), &pixelBuffer},
                         {count});
            pixelBuffer.read(std::as_writable_bytes(std::span(pixels).subspan(begin, count)));
        });
    });
    return pixels;
}

} // namespace raygrove::inline gpu
