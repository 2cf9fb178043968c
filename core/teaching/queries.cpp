#include "core/teaching/queries.h"

#include "core/base/parallel.h"
#include "core/geometry/random.h"
#include "core/trace/node_path.h"

namespace raygrove::inline teaching {

RangeQuery queryRange(const Aabb& region, uint32_t pointCount, uint64_t seed, std::string_view builder,
                      Vec2 center, float radius, Progress& progress)
{
    Random random(seed);
    auto pointCloud = std::make_shared<Mesh>(Mesh{.planar = true});
    for (uint32_t point = 0; point < pointCount; ++point) {
        pointCloud->positions.push_back(random.samplePoint(region));
        pointCloud->triangles.push_back({point, point, point});
    }
    pointCloud->updateBounds();

    using PointStatus = RangeQuery::PointStatus;
    RangeQuery query{buildTree(pointCloud, builder, {}, progress), center, radius,
                     std::vector(pointCount, PointStatus::Skipped)};
    const auto isWithinRadius = [&](Vec3 point) { return glm::distance(Vec2(point), center) <= radius; };
    int64_t visitedNodeCount = 0;
    getNodePath(query.tree, 0).front().visitDepthFirst([&](const NodeView& node) {
        ++visitedNodeCount;
        if (!isWithinRadius(glm::clamp(Vec3(center, 0), node.box.min, node.box.max)))
            return false;
        if (node.isLeaf())
            query.visitedLeaves.push_back(node.box);
        for (const uint32_t point : node.triangles())
            query.pointStatuses[point] =
                isWithinRadius(pointCloud->positions[point]) ? PointStatus::Found : PointStatus::Tested;
        return true;
    });

    query.treeCounts = {std::ranges::count(query.pointStatuses, PointStatus::Found),
                        pointCount - std::ranges::count(query.pointStatuses, PointStatus::Skipped),
                        visitedNodeCount};
    query.linearScanCounts = {std::ranges::count_if(pointCloud->positions, isWithinRadius), pointCount, 0};
    return query;
}

LidarScan scanWithLidar(const Tree& tree, Vec3 sensorPosition, UpAxis up, int beamCount, int stepCount,
                        float maxElevationDegrees, Device device, const Progress& progress)
{
    std::vector<Ray> rays;
    for (int step = 0; step < stepCount; ++step) {
        for (int beam = 0; beam < beamCount; ++beam) {
            const float azimuth = 2 * std::numbers::pi_v<float> * step / stepCount;
            const float elevation = glm::radians(maxElevationDegrees) * (2 * (beam + 0.5f) / beamCount - 1);
            const Vec3 direction(std::cos(elevation) * std::cos(azimuth),
                                 std::cos(elevation) * std::sin(azimuth), std::sin(elevation));
            const Vec3 worldDirection =
                up == UpAxis::Z ? direction : Vec3(direction.x, direction.z, direction.y);
            rays.push_back(
                {sensorPosition, 0, tree.mesh->planar ? Vec3(direction.x, direction.y, 0) : worldDirection});
        }
    }
    std::vector<Hit> hits(rays.size());
    std::vector<TraversalStats> stats(rays.size());
    traceWithStatsOnDevice(device, tree, Query::ClosestHit, {}, rays, hits, stats, progress);

    LidarScan scan{.sensorPosition = sensorPosition, .up = up, .rayCount = rays.size()};
    double totalTestCount = 0;
    for (size_t index = 0; index < rays.size(); ++index) {
        totalTestCount += stats[index].testCount();
        if (hits[index])
            scan.returns.push_back({rays[index].at(hits[index].t), hits[index].t, stats[index]});
    }
    scan.testsPerRay = totalTestCount / rays.size();
    return scan;
}

} // namespace raygrove::inline teaching
