#include "core/accel/validation/coverage.h"

#include "core/geometry/clipping.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

namespace raygrove::inline accel {
namespace {

/// Returns whether `box` intersects the interior of `region`, not only its boundary.
bool intersectsInterior(const Aabb& region, const Aabb& box)
{
    for (int axis = 0; axis < 3; ++axis)
        if (region.min[axis] < region.max[axis] &&
            (box.max[axis] <= region.min[axis] || box.min[axis] >= region.max[axis]))
            return false;
    return !computeIntersection(region, box).isEmpty();
}

/// Returns the axis and position of the face of `box` that splits `region` most evenly.
std::pair<int, float> findSplittingFace(const Aabb& region, const Aabb& box)
{
    std::pair<int, float> best;
    double bestBalance = 0;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double position : {box.min[axis], box.max[axis]}) {
            const double margin = std::min(position - region.min[axis], region.max[axis] - position);
            if (margin > 0 && margin / region.size()[axis] > bestBalance) {
                bestBalance = margin / region.size()[axis];
                best = {axis, static_cast<float>(position)};
            }
        }
    }
    return best;
}

} // namespace

float computeShortfall(const Aabb& outer, const Aabb& inner)
{
    return std::max(getMaxComponent(glm::max(outer.min - inner.min, inner.max - outer.max)), 0.0f);
}

bool isCovered(const Triangle& triangle, std::span<const Aabb> boxes, const Progress& progress)
{
    // Splits `triangle` at the faces of `boxes` until each fragment is contained in one box or overlaps none.
    // The stack entries' candidate boxes are nested ranges at the end of `candidates`.
    struct StackEntry {
        Aabb bounds;
        size_t firstCandidate, endCandidate;
    };
    std::vector<Aabb> candidates(std::from_range, boxes);
    for (std::vector stack{StackEntry{triangle.bounds(), 0, boxes.size()}}; !stack.empty();) {
        progress.throwIfCancelled();
        const auto [region, first, end] = stack.back();
        stack.pop_back();
        candidates.resize(end);
        if (region.isEmpty() || std::ranges::any_of(candidates | std::views::drop(first),
                                                    [&](const Aabb& box) { return contains(box, region); }))
            continue;
        for (size_t index = first; index < end; ++index)
            if (const Aabb box = candidates[index]; intersectsInterior(region, box))
                candidates.push_back(box);
        if (candidates.size() == end)
            return false;
        const auto [axis, position] = findSplittingFace(region, candidates[(end + candidates.size()) / 2]);
        const auto [below, above] = splitClippedBounds(triangle, region, axis, position);
        stack.push_back({below, end, candidates.size()});
        stack.push_back({above, end, candidates.size()});
    }
    return true;
}

float computeShortfall(const Triangle& triangle, std::span<const Aabb> boxes, float lowerBound,
                       const Progress& progress)
{
    float high = std::ranges::min(boxes | std::views::transform([&](const Aabb& box) {
                                      return computeShortfall(box, triangle.bounds());
                                  }));
    if (high <= lowerBound || boxes.size() == 1)
        return std::max(high, lowerBound);

    std::vector<Aabb> expanded(boxes.size());
    const auto isSufficient = [&](float distance) {
        std::ranges::transform(boxes, expanded.begin(),
                               [&](const Aabb& box) { return expandBox(box, Vec3(distance)); });
        return isCovered(triangle, expanded, progress);
    };
    if (isSufficient(lowerBound))
        return lowerBound;
    // Bisects in log space, since the distance ranges from one ULP to the scene extent.
    for (double low = std::max<double>(lowerBound, 1e-9 * high);
         high > low * 1.0001 && std::isnormal(high);) {
        const auto middle = static_cast<float>(std::sqrt(low * high));
        if (isSufficient(middle))
            high = middle;
        else
            low = middle;
    }
    return high;
}

} // namespace raygrove::inline accel
