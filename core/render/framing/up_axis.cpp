#include "core/render/framing/up_axis.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace raygrove::inline render {
namespace {

/// Returns the fraction of the subject's footprint that has a level surface at or beyond one end of `axis`:
/// the min if `sign` is -1, and the max if it is 1.
float measureLevelCoverage(const VisibilityProbe& probe, int axis, float sign)
{
    constexpr int gridSize = 16;
    const Aabb& bounds = probe.subjectBounds();
    std::vector<Ray> rays;
    for (int row = 0; row < gridSize; ++row) {
        for (int column = 0; column < gridSize; ++column) {
            Vec3 fraction(0);
            fraction[axis] = 0.5f + 0.47f * sign;
            fraction[(axis + 1) % 3] = (row + 0.5f) / gridSize;
            fraction[(axis + 2) % 3] = (column + 0.5f) / gridSize;
            rays.push_back({glm::mix(bounds.min, bounds.max, fraction), 0, sign * glm::mat3(1)[axis], 0.5f});
        }
    }
    const auto isLevel = [&](const Hit& hit) { return hit && std::abs(probe.getNormal(hit)[axis]) > 0.995f; };
    return float(std::ranges::count_if(probe.traceRays(rays), isLevel)) / rays.size();
}

/// Returns the mean height of the detail along `axis`, from 0 at the subject's min to 1 at its max.
float measureDetailHeight(const VisibilityProbe& probe, int axis)
{
    const float heightSum =
        std::ranges::fold_left(probe.samples(), 0.0f, [&](float sum, const DetailSample& sample) {
            return sum + sample.point[axis];
        });
    return 0.5f + heightSum / std::max(probe.samples().size() * probe.subjectBounds().size()[axis], 1e-9f);
}

/// Whether the subject is its own mirror image across its middle plane perpendicular to `axis`.
bool isMirrorSymmetric(const VisibilityProbe& probe, int axis)
{
    constexpr float tolerance = 0.004f;
    Vec3 reflection(1);
    reflection[axis] = -1;
    std::vector<Ray> rays;
    for (const DetailSample& sample : probe.samples())
        rays.push_back({reflection * (sample.point + tolerance * sample.normal), 0,
                        -reflection * sample.normal, 2 * tolerance});
    return 10 * size_t(std::ranges::count(probe.traceRays(rays), Hit())) < rays.size();
}

/// Sums the cues that `axis` points up. A flat base alone is not decisive, since a backdrop looks the same.
float scoreUpAxis(const VisibilityProbe& probe, int axis)
{
    const int otherAxis = 3 - axis;
    const Aabb& bounds = probe.subjectBounds();
    const Vec3 size = bounds.size();

    const float floorCoverage = measureLevelCoverage(probe, axis, -1);
    float score = 0.5f * std::min(1.0f, 5 * floorCoverage) + 0.15f * floorCoverage;
    // Two parallel faces are as likely to be sides. The back wall of an open box has no counterpart either.
    if (!probe.openingDirection())
        score -= 0.35f * std::min(1.0f, 5 * std::min(floorCoverage, measureLevelCoverage(probe, axis, 1)));

    // Models are made standing on a coordinate plane, and often centered on the origin along the other axes.
    const Vec3 origin = probe.fromFilePoint(DVec3(0));
    const auto isCentered = [&](int index, float tolerance) {
        return std::abs(origin[index]) < tolerance * size[index];
    };
    if (std::abs(origin[axis] - bounds.min[axis]) < 0.02f * size[axis])
        score += isCentered(0, 0.1f) && isCentered(otherAxis, 0.1f) ? 1.5f : 1;
    score -= 0.7f * (isCentered(axis, 0.02f) + isMirrorSymmetric(probe, axis));

    // Maps have far larger coordinates than elevations.
    const bool isLow = size[axis] < 0.7f * std::min(size.x, size[otherAxis]);
    score += 1.5f * (isLow && std::min(std::abs(origin.x), std::abs(origin[otherAxis])) >
                                  20 * (1 + std::abs(origin[axis])));
    // Detail is near the bottom, above all in a room, which is also wider than it is high.
    const float detailHeight = measureDetailHeight(probe, axis);
    score +=
        0.4f * (detailHeight < 0.42f) + (isLow && probe.enclosedFraction() > 0.5f && detailHeight < 0.45f);
    return score;
}

} // namespace

UpAxis estimateUpAxis(const Mesh& mesh, const VisibilityProbe& probe)
{
    constexpr float minScoreDifference = 1;
    // A flat mesh in the xy plane is more often a drawing or a panel than a floor.
    if (probe.subjectBounds().size().z < 0.01f)
        return mesh.up;
    const float zAdvantage = scoreUpAxis(probe, 2) - scoreUpAxis(probe, 1);
    if (std::abs(zAdvantage) < minScoreDifference)
        return mesh.up;
    return zAdvantage > 0 ? UpAxis::Z : UpAxis::Y;
}

} // namespace raygrove::inline render
