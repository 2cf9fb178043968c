// Builds and traverses BVHs in compute shaders. Each function is thread-safe, blocks until the device
// finishes, and throws `Error` with the cause if no suitable device exists or the workload exceeds its
// limits.
#pragma once

#include "core/trace/trace.h"

#include <functional>

namespace raygrove::inline gpu {

enum class Device { Cpu, Gpu };

/// Returns the names of the devices that support compute shaders, in the order of their indices.
std::vector<std::string> listGpus();

/// Selects the device by its index or by a case-insensitive part of its name. An empty `selector` selects the
/// first hardware device, or else a software renderer. The first use of a device fixes it for the process;
/// returns false if that has happened with another `selector`.
bool selectGpu(const std::string& selector);

/// Returns the selected device's name, with a suffix if the device is a software renderer.
Text getGpuName();

/// Wall-clock seconds of the calling thread's last GPU build, refit or traversal.
struct GpuTimes {
    double upload = 0, compute = 0;
    double download = 0; ///< Includes converting the result to its CPU representation.
};
GpuTimes& getLastGpuTimes();

/// Builds the same tree as `buildLbvh()`.
Bvh buildMortonBvhOnGpu(const Mesh& mesh, const BuildSettings& settings, Progress& progress);

inline constexpr BuildDevice gpuBuildDevice{getGpuName, buildMortonBvhOnGpu};

void refitOnGpu(Bvh& bvh, const Mesh& mesh, const Progress& progress);

/// Produces the same `hits` and `stats` as `traceWithStats()`, except that `StackKind::Short` is rejected. If
/// `stats` is empty, the counts are not downloaded.
void traceOnGpu(const Tree& tree, Query query, const TraversalOptions& options, std::span<const Ray> rays,
                std::span<Hit> hits, std::span<TraversalStats> stats, const Progress& progress);

/// The members of `Projection` from which camera.comp generates rays, in that shader's layout.
struct GpuCamera {
    Vec3 eye;
    float pixelSize;
    Vec3 right;
    float principalX;
    Vec3 up;
    float principalY;
    Vec3 forward;
    uint32_t isOrthographic;
    Vec3 clipMin;
    uint32_t isClipped;
    Vec3 clipMax;
    uint32_t padding = 0;
};

/// The camera rays of an image region, in the order of `getTilePixel()`.
struct GpuCameraRays {
    GpuCamera camera;
    std::vector<glm::ivec3> tiles; ///< The first pixel in x and y, and the pixel stride in z.
};

/// The result for one camera ray, in the layout of pixels.comp.
struct GpuPixel {
    Hit hit;
    float value;
    uint32_t entersTree : 1;
    uint32_t intersectsMeshBounds : 1;
};

/// Generates and traces `rays` on the device, and downloads one value per ray instead of its counts.
/// `computeValue` must be linear in the counts: the device evaluates it as a weighted sum.
std::vector<GpuPixel> traceCameraRaysOnGpu(const Tree& tree, Query query, const TraversalOptions& options,
                                           const GpuCameraRays& rays,
                                           const std::function<float(const TraversalStats&)>& computeValue,
                                           const Progress& progress);

/// Runs `traceWithStats()` on all CPU threads, or `traceOnGpu()`.
void traceWithStatsOnDevice(Device device, const Tree& tree, Query query, const TraversalOptions& options,
                            std::span<const Ray> rays, std::span<Hit> hits, std::span<TraversalStats> stats,
                            const Progress& progress);

} // namespace raygrove::inline gpu
