#include "core/scene/recentering.h"

#include "core/scene/mesh_builder.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

namespace raygrove::inline scene {
namespace {

double computeMedian(const std::ranges::range auto& range, const auto& getValue)
{
    auto values = range | std::views::transform(getValue) | std::ranges::to<std::vector>();
    const auto median = values.begin() + (values.size() - 1) / 2;
    std::ranges::nth_element(values, median);
    return *median;
}

double computeMaxNorm(const DVec3& vector)
{
    return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)});
}

/// Medians over a sample of the triangles, which outliers such as a stray vertex at the origin do not affect.
struct RobustStatistics {
    DVec3 center{0};
    double extent = 0;
    double edgeLength = 0; ///< Of a triangle's shortest edge.
};

RobustStatistics computeRobustStatistics(std::span<const DVec3> positions,
                                         std::span<const std::array<uint32_t, 3>> triangles)
{
    constexpr size_t maxSampleCount = 1024;
    const auto sample = triangles | std::views::stride(triangles.size() / maxSampleCount + 1);
    const auto vertexIndices = sample | std::views::join | std::ranges::to<std::vector>();
    RobustStatistics statistics;
    for (int axis = 0; axis < 3; ++axis)
        statistics.center[axis] =
            computeMedian(vertexIndices, [&](uint32_t index) { return positions[index][axis]; });
    // For uniformly distributed vertices, the median distance from the center is about a third of the extent.
    statistics.extent = 3 * computeMedian(vertexIndices, [&](uint32_t index) {
                            return computeMaxNorm(positions[index] - statistics.center);
                        });
    statistics.edgeLength = computeMedian(sample, [&](const std::array<uint32_t, 3>& triangle) {
        const auto& [a, b, c] = triangle;
        return std::min({glm::distance(positions[a], positions[b]), glm::distance(positions[b], positions[c]),
                         glm::distance(positions[c], positions[a])});
    });
    return statistics;
}

} // namespace

bool isExactInFloat(std::span<const DVec3> positions)
{
    return std::ranges::all_of(positions, [](const DVec3& position) {
        return computeMaxNorm(position) < maxExtent && DVec3(Vec3(position)) == position;
    });
}

DVec3 chooseMeshOffset(std::span<const DVec3> positions, std::span<const std::array<uint32_t, 3>> triangles,
                       const DVec3& lower, const DVec3& upper)
{
    constexpr double floatRoundingError = 0x1p-24;
    const double extent = computeMaxNorm(upper - lower);
    const RobustStatistics statistics = computeRobustStatistics(positions, triangles);
    DVec3 offset(0);
    for (int axis = 0; axis < 3; ++axis) {
        const double center = 0.5 * lower[axis] + 0.5 * upper[axis];
        const double medianDistance = std::abs(statistics.center[axis]);
        // Positions that are exactly representable as floats lose no precision without recentering.
        if (std::abs(center) > 1024 * extent ||
            (std::abs(center) > 16 * extent && !isExactInFloat(positions)))
            offset[axis] = center;
        else if (statistics.edgeLength > 0 && medianDistance > 16 * statistics.extent &&
                 floatRoundingError * medianDistance > 1e-3 * statistics.edgeLength &&
                 !isExactInFloat(positions))
            offset[axis] = static_cast<float>(statistics.center[axis]); // Keeps a vertex at the origin exact.
    }
    return offset;
}

} // namespace raygrove::inline scene
