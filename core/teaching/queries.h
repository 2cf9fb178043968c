// Runs two non-rendering queries on a tree: a radius search over points, and a lidar scan.
#pragma once

#include "core/gpu/gpu.h"
#include "core/trace/trace.h"

namespace raygrove::inline teaching {

struct RangeQuery {
    enum class PointStatus : uint8_t { Skipped, Tested, Found };

    struct Counts {
        int64_t foundPointCount = 0, testedPointCount = 0, testedBoxCount = 0;
    };

    Tree tree; ///< Built over 2D points, each stored as a degenerate triangle.
    Vec2 center;
    float radius;
    std::vector<PointStatus> pointStatuses;
    std::vector<Aabb> visitedLeaves;
    Counts treeCounts, linearScanCounts;
};

/// Builds a tree with `builder` over `pointCount` seeded points in `region`, and finds those within `radius`
/// of `center`.
RangeQuery queryRange(const Aabb& region, uint32_t pointCount, uint64_t seed, std::string_view builder,
                      Vec2 center, float radius, Progress& progress);

struct LidarScan {
    struct LidarReturn {
        Vec3 point;
        float distance;
        TraversalStats stats;
    };

    Vec3 sensorPosition;
    UpAxis up = UpAxis::Y;
    std::vector<LidarReturn> returns;
    size_t rayCount = 0;
    double testsPerRay = 0; ///< Mean over all rays, including those that miss.
};

/// Rotates `beamCount` beams, spanning ±`maxElevationDegrees`, through 360° about `up` in
/// `stepCount` azimuth steps.
LidarScan scanWithLidar(const Tree& tree, Vec3 sensorPosition, UpAxis up, int beamCount, int stepCount,
                        float maxElevationDegrees, Device device, const Progress& progress);

} // namespace raygrove::inline teaching
