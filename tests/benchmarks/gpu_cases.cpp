// GPU benchmarks, with Raygrove's multithreaded CPU implementation as the baseline.
#include "core/accel/bvh/builders.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/gpu/gpu.h"
#include "core/render/heatmap.h"
#include "tests/benchmarks/cases.h"

#include <format>

namespace raygrove {

namespace {

/// Sets `raygroveSeconds` to the minimum GPU compute time; transfer times are reported in `baselineMode`.
Measurement compareGpuWithCpu(const std::function<void()>& runOnGpu, const std::function<void()>& runOnCpu,
                              double itemCount)
{
    GpuTimes minTimes{infinity, infinity, infinity};
    const auto runAndRecordTimes = [&] {
        runOnGpu();
        const GpuTimes& lastTimes = getLastGpuTimes();
        minTimes = {std::min(minTimes.upload, lastTimes.upload),
                    std::min(minTimes.compute, lastTimes.compute),
                    std::min(minTimes.download, lastTimes.download)};
    };
    runAndRecordTimes();
    Measurement measurement = compareTimings({"", runAndRecordTimes}, {{"", runOnCpu}}, itemCount);
    measurement.raygroveSeconds = minTimes.compute;
    measurement.baselineMode =
        std::format("{} threads; {:.2f} ms upload, {:.2f} ms on {}, {:.2f} ms download",
                    tbb::this_task_arena::max_concurrency(), 1e3 * minTimes.upload, 1e3 * minTimes.compute,
                    getGpuName().toEnglish(), 1e3 * minTimes.download);
    return measurement;
}

} // namespace

Measurement benchmarkGpuBuild(const BenchmarkInput& input)
{
    Progress progress;
    std::array<Bvh, 2> trees;
    const Measurement measurement =
        compareGpuWithCpu([&] { trees[0] = buildMortonBvhOnGpu(*input.mesh, {}, progress); },
                          [&] {
                              BuildInput buildInput = BuildInput::fromMesh(*input.mesh, progress);
                              trees[1] = buildLbvh(buildInput, {}, progress);
                          },
                          input.mesh->triangleCount());
    if (trees[0] != trees[1])
        throw Error(Text::fromLiteral(std::format("GPU LBVH ({} nodes) differs from CPU LBVH ({} nodes)",
                                                  trees[0].nodes.size(), trees[1].nodes.size())));
    return measurement;
}

Measurement benchmarkGpuTrace(const BenchmarkInput& input)
{
    Progress progress;
    const Tree tree = buildTree(input.mesh, traceBuilder, {}, progress);
    const Projection projection({}, *input.mesh, {1920, 1080});
    std::vector<Tile> tiles;
    std::vector<RayTile> rayTiles;
    for (int y = 0; y < projection.size.y; y += tileSize) {
        for (int x = 0; x < projection.size.x; x += tileSize) {
            tiles.push_back({{x, y}, 1, 0});
            rayTiles.push_back(RayTile::fromRays(generatePrimaryRays(projection, tiles.back())));
        }
    }
    const GpuCameraRays rays = describeCameraRays(tiles, projection);
    std::vector<GpuPixel> pixels;
    std::vector<HitTile> expected(tiles.size());
    const Measurement measurement = compareGpuWithCpu(
        [&] {
            pixels =
                traceCameraRaysOnGpu(tree, Query::ClosestHit, {}, rays, &TraversalStats::testCount, progress);
        },
        [&] {
            parallelFor(tiles.size(), 64, progress, [&](size_t tileIndex) {
                traceTile(tree, rayTiles[tileIndex], expected[tileIndex], progress);
            });
        },
        tiles.size() * raysPerTile);
    for (size_t index = 0; index < pixels.size(); ++index)
        if (pixels[index].hit != expected[index / raysPerTile].getHit(index % raysPerTile))
            throw Error(Text::fromLiteral(
                std::format("ray {}: GPU closest hit differs from CPU closest hit", index)));
    return measurement;
}

} // namespace raygrove
