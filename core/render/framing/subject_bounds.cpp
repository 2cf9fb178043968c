#include "core/render/framing/subject_bounds.h"

#include "core/base/parallel.h"
#include "core/geometry/random.h"
#include "core/scene/camera.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <ranges>
#include <utility>

namespace raygrove::inline render {
namespace {

/// Whether the ground of `mesh` can be perpendicular to `axis`.
bool canPointUp(const Mesh& mesh, int axis)
{
    return mesh.hasDeclaredUpAxis ? getUpVector(mesh.up)[axis] > 0 : axis > 0;
}

/// An uneven ground, which is much wider than what stands on it.
struct Terrain {
    int upAxis;
    Aabb subjectRegion; ///< Contains the steep triangles, and the roofs and caps on them.
};

bool isSteep(const Triangle& triangle, int upAxis)
{
    return std::abs(triangle.normal()[upAxis]) < 0.6f;
}

/// Returns the axis that can point up and is perpendicular to `triangle`, if there is one.
std::optional<int> findLevelAxis(const Mesh& mesh, const Triangle& triangle, float minCosine)
{
    const Vec3 normal = glm::abs(triangle.normal());
    const int axis = getMaxAxis(normal);
    return canPointUp(mesh, axis) && normal[axis] > minCosine ? std::optional(axis) : std::nullopt;
}

constexpr float exactlyLevelCosine = 1 - 1e-6f;

/// Detects a terrain from numerous steep triangles that rise from a small part of a sloping surface.
std::optional<Terrain> findTerrain(const Mesh& mesh, const std::vector<Triangle>& sample)
{
    for (const int upAxis : {1, 2}) {
        Aabb steepBounds;
        Aabb slopeBounds;
        size_t steepCount = 0;
        for (const Triangle& triangle : sample) {
            steepCount += isSteep(triangle, upAxis);
            if (findLevelAxis(mesh, triangle, exactlyLevelCosine) != upAxis)
                (isSteep(triangle, upAxis) ? steepBounds : slopeBounds).extend(triangle.bounds());
        }
        const auto isNarrow = [&](int axis) {
            return 4 * steepBounds.size()[axis % 3] < slopeBounds.size()[axis % 3];
        };
        Vec3 margin(getMaxComponent(steepBounds.size()) / 8);
        margin[upAxis] *= 4;
        const Terrain terrain{upAxis, {steepBounds.min - margin, steepBounds.max + margin}};
        const auto isOutside = [&](const Triangle& triangle) {
            return !contains(terrain.subjectRegion, triangle.bounds());
        };
        if (canPointUp(mesh, upAxis) && 8 * steepCount > sample.size() && isNarrow(upAxis + 1) &&
            isNarrow(upAxis + 2) && slopeBounds.min[upAxis] < steepBounds.center()[upAxis] &&
            std::ranges::count_if(sample, isOutside) >= 8)
            return terrain;
    }
    return std::nullopt;
}

/// Whether `triangle` is a part of `terrain`, or is level and below `subject`. While `subject` is still
/// empty, every exactly level triangle may be the ground.
bool isGround(const Mesh& mesh, const std::optional<Terrain>& terrain, const Triangle& triangle,
              const Aabb& subject)
{
    if (terrain && !contains(terrain->subjectRegion, triangle.bounds()))
        return true;
    if (subject.isEmpty())
        return findLevelAxis(mesh, triangle, exactlyLevelCosine).has_value();
    const std::optional<int> axis = findLevelAxis(mesh, triangle, 0.99f);
    return axis &&
           triangle.bounds().center()[*axis] <= glm::mix(subject.min[*axis], subject.max[*axis], 0.3f);
}

/// Removes a small cluster of `boxes` that a gap along `axis` separates from a much larger one. However
/// finely it is tessellated, it is not the subject.
void removeDistantCluster(std::vector<Aabb>& boxes, int axis)
{
    std::ranges::sort(boxes, {}, [&](const Aabb& box) { return box.min[axis]; });
    std::vector<Aabb> suffixBounds(boxes.size() + 1);
    for (size_t index = boxes.size(); index-- > 0;)
        suffixBounds[index] = computeUnion(suffixBounds[index + 1], boxes[index]);
    Aabb prefixBounds;
    for (size_t index = 1; index < boxes.size(); ++index) {
        prefixBounds.extend(boxes[index - 1]);
        const float gap = boxes[index].min[axis] - prefixBounds.max[axis];
        const auto isMainCluster = [&](const Aabb& bounds, size_t count, const Aabb& otherBounds) {
            const float extent = getMaxComponent(bounds.size());
            return 4 * count > boxes.size() && gap > extent / 2 &&
                   extent > 4 * getMaxComponent(otherBounds.size());
        };
        if (isMainCluster(prefixBounds, index, suffixBounds[index])) {
            boxes.resize(index);
            return;
        }
        if (isMainCluster(suffixBounds[index], boxes.size() - index, prefixBounds)) {
            boxes.erase(boxes.begin(), boxes.begin() + index);
            return;
        }
    }
}

/// Returns the bounds of the smaller of `boxes`, without distant clusters and the outermost on each side.
Aabb findDetailBounds(std::vector<Aabb> boxes)
{
    if (boxes.empty())
        return {};
    for (int axis = 0; axis < 3; ++axis)
        removeDistantCluster(boxes, axis);
    const auto getMaxExtent = [](const Aabb& box) { return getMaxComponent(box.size()); };
    const auto lowerQuartile = boxes.begin() + boxes.size() / 4;
    std::ranges::nth_element(boxes, lowerQuartile, {}, getMaxExtent);
    const float maxExtent = 16 * getMaxExtent(*lowerQuartile);
    std::erase_if(boxes, [&](const Aabb& box) { return getMaxExtent(box) > maxExtent; });
    return computeTrimmedBounds(boxes)[boxes.size() < 4 ? 0 : 1 + boxes.size() / 16];
}

/// Extends `subject` by the triangles that are closer to it than a third of its diagonal. For a triangle
/// larger than the subject, which may be a wall of its room, the limit is three diagonals.
Aabb growSubject(const Mesh& mesh, const std::optional<Terrain>& terrain, const Aabb& subject)
{
    const float diagonal = glm::length(DVec3(subject.size()));
    const auto isNear = [&](const Aabb& box) {
        const float margin = getMaxComponent(box.size()) > diagonal ? 3 * diagonal : diagonal / 3;
        return !computeIntersection({subject.min - margin, subject.max + margin}, box).isEmpty();
    };
    const auto growChunk = [&](size_t begin, size_t end) {
        Aabb bounds = subject;
        for (size_t index = begin; index < end; ++index) {
            const Triangle triangle = mesh.getTriangle(index);
            const Aabb box = triangle.bounds();
            if (!contains(bounds, box) && isNear(box) && !isGround(mesh, terrain, triangle, subject))
                bounds.extend(box);
        }
        return bounds;
    };
    return std::ranges::fold_left(parallelMapChunks(mesh.triangleCount(), 1 << 15, Progress(), growChunk),
                                  subject, computeUnion);
}

/// Whether most of the area outside `core` slopes gently, and is lower than the center of `core`.
bool isSurroundedByGround(const Mesh& mesh, const Aabb& core, int upAxis)
{
    const auto sumChunk = [&](size_t begin, size_t end) {
        double excessArea = 0; // Of ground, over twice that of anything else.
        for (size_t index = begin; index < end; ++index) {
            const Triangle triangle = mesh.getTriangle(index);
            const bool isLow = triangle.bounds().center()[upAxis] < core.center()[upAxis];
            if (!contains(core, triangle.bounds()))
                excessArea += triangle.area() * (isLow && !isSteep(triangle, upAxis) ? 1.0 : -2.0);
        }
        return excessArea;
    };
    return std::ranges::fold_left(parallelMapChunks(mesh.triangleCount(), 1 << 15, Progress(), sumChunk), 0.0,
                                  std::plus()) > 0;
}

/// If nearly all triangles are in a small part of `subject`, the rest is a studio or a landscape, and this
/// returns that part. A box only three times the size of its contents, such as the Cornell box, is kept.
Aabb removeBackdrop(const Mesh& mesh, const std::vector<Triangle>& sample, const Aabb& subject)
{
    const auto boxes = sample | std::views::transform(&Triangle::bounds) | std::ranges::to<std::vector>();
    const Aabb core = computeTrimmedBounds(boxes)[boxes.size() / 100];
    const double relativeSize = glm::length(DVec3(core.size())) / glm::length(DVec3(subject.size()));
    const auto isLandscape = [&](int upAxis) {
        return canPointUp(mesh, upAxis) && isSurroundedByGround(mesh, core, upAxis);
    };
    if (!contains(subject, core) ||
        !(relativeSize < 0.2 || (relativeSize < 0.4 && (isLandscape(1) || isLandscape(2)))))
        return subject;
    const float margin = getMaxComponent(core.size()) / 4;
    Aabb bounds = core;
    for (const Aabb& box : boxes)
        if (contains({core.min - margin, core.max + margin}, box))
            bounds.extend(box);
    return bounds;
}

} // namespace

std::vector<Triangle> sampleTriangles(const Mesh& mesh)
{
    const uint64_t sampleCount = std::min<uint64_t>(mesh.triangleCount(), 4096);
    Random random;
    std::vector<Triangle> sample;
    sample.reserve(sampleCount);
    for (uint64_t stratum = 0; stratum < sampleCount; ++stratum) {
        const uint32_t begin = stratum * mesh.triangleCount() / sampleCount;
        const uint32_t end = (stratum + 1) * mesh.triangleCount() / sampleCount;
        sample.push_back(mesh.getTriangle(begin + random.uniformInt(end - begin)));
    }
    return sample;
}

std::vector<Aabb> computeTrimmedBounds(std::span<const Aabb> boxes)
{
    std::vector<Aabb> trimmedBounds(std::from_range, boxes);
    for (int axis = 0; axis < 3; ++axis) {
        const auto sortCoordinates = [&](Vec3 Aabb::* side, auto compare) {
            const auto coordinates =
                trimmedBounds | std::views::transform([&](Aabb& box) -> float& { return (box.*side)[axis]; });
            std::ranges::sort(coordinates, compare);
        };
        sortCoordinates(&Aabb::min, std::less());
        sortCoordinates(&Aabb::max, std::greater());
    }
    return trimmedBounds;
}

Aabb findSubjectBounds(const Mesh& mesh, const std::vector<Triangle>& sample)
{
    constexpr int maxPassCount = 8;
    const std::optional<Terrain> terrain = findTerrain(mesh, sample);
    std::vector<Aabb> boxes;
    for (const Triangle& triangle : sample)
        if (!isGround(mesh, terrain, triangle, Aabb()))
            boxes.push_back(triangle.bounds());
    Aabb subject = findDetailBounds(std::move(boxes));
    if (subject.isEmpty())
        return mesh.bounds;
    for (int pass = 0; pass < maxPassCount && subject != mesh.bounds; ++pass)
        if (const Aabb grown = growSubject(mesh, terrain, subject); std::exchange(subject, grown) == grown)
            break;
    // A base or a floor that is hardly larger than the subject is part of it.
    const bool fillsMesh = glm::length(DVec3(subject.size())) > 0.75 * glm::length(DVec3(mesh.bounds.size()));
    return removeBackdrop(mesh, sample, fillsMesh ? mesh.bounds : subject);
}

} // namespace raygrove::inline render
