#include "core/gpu/gpu.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

namespace raygrove::inline gpu {

GpuTimes& getLastGpuTimes()
{
    thread_local GpuTimes times;
    return times;
}

void traceWithStatsOnDevice(Device device, const Tree& tree, Query query, const TraversalOptions& options,
                            std::span<const Ray> rays, std::span<Hit> hits, std::span<TraversalStats> stats,
                            const Progress& progress)
{
    if (device == Device::Gpu)
        return traceOnGpu(tree, query, options, rays, hits, stats, progress);
    parallelForChunks(rays.size(), 1024, progress, [&](size_t begin, size_t end) {
        traceWithStats(tree, query, options, rays.subspan(begin, end - begin), hits.subspan(begin),
                       stats.subspan(begin), progress);
    });
}

#ifdef RAYGROVE_WITHOUT_EGL
std::vector<std::string> listGpus()
{
    throw Error(getGpuName());
}

bool selectGpu(const std::string&)
{
    return true;
}

Text getGpuName()
{
    throw Error(Text::tr("No GPU is available: %1").arg(Text::tr("Raygrove was built without EGL support.")));
}

Bvh buildMortonBvhOnGpu(const Mesh&, const BuildSettings&, Progress&)
{
    throw Error(getGpuName());
}

void refitOnGpu(Bvh&, const Mesh&, const Progress&)
{
    throw Error(getGpuName());
}

void traceOnGpu(const Tree&, Query, const TraversalOptions&, std::span<const Ray>, std::span<Hit>,
                std::span<TraversalStats>, const Progress&)
{
    throw Error(getGpuName());
}

std::vector<GpuPixel> traceCameraRaysOnGpu(const Tree&, Query, const TraversalOptions&, const GpuCameraRays&,
                                           const std::function<float(const TraversalStats&)>&,
                                           const Progress&)
{
    throw Error(getGpuName());
}
#endif

} // namespace raygrove::inline gpu
