#include "core/teaching/bounding_volumes.h"

#include "core/base/error.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace raygrove::inline teaching {

namespace {

Vec2 makeUnitVector(float degrees)
{
    return {std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees))};
}

std::vector<Vec2> computeOrientedBox(Vec2 direction, const Mesh& mesh)
{
    const glm::mat2 axes(direction, Vec2(-direction.y, direction.x));
    Aabb box;
    for (const Vec3 position : mesh.positions)
        box.extend(Vec3(Vec2(position) * axes, 0));
    return {axes * Vec2(box.getCorner(0)), axes * Vec2(box.getCorner(1)), axes * Vec2(box.getCorner(3)),
            axes * Vec2(box.getCorner(2))};
}

/// Approximates the minimum enclosing circle by moving `center` toward the farthest point with a decreasing
/// step size.
std::vector<Vec2> computeBoundingCircle(const Mesh& mesh)
{
    Vec3 center = mesh.bounds.center();
    const auto findFarthestPoint = [&] {
        return std::ranges::max(mesh.positions, {}, [&](Vec3 point) { return glm::distance(point, center); });
    };
    for (int step = 2; step < 500; ++step)
        center += (findFarthestPoint() - center) / float(step);
    const float radius = glm::distance(findFarthestPoint(), center);
    std::vector<Vec2> outline;
    for (int degrees = 0; degrees < 360; degrees += 3)
        outline.push_back(Vec2(center) + radius * makeUnitVector(degrees));
    return outline;
}

double computePerimeter(const std::vector<Vec2>& outline)
{
    double length = 0;
    for (size_t vertexIndex = 0; vertexIndex < outline.size(); ++vertexIndex)
        length += glm::distance(outline[vertexIndex], outline[(vertexIndex + 1) % outline.size()]);
    return length;
}

} // namespace

BoundingVolumes computeBoundingVolumes(const Mesh& mesh)
{
    mesh.requireFlattened();
    if (!mesh.planar)
        throw Error(
            Text::tr("Mesh \"%1\" is 3D; expected a 2D mesh, such as a Drawing or the 2D sample scene.")
                .arg(mesh.name));
    const int bestAngle = std::ranges::min(std::views::iota(0, 90), {}, [&](int degrees) {
        return computePerimeter(computeOrientedBox(makeUnitVector(degrees), mesh));
    });
    const auto makeVolume = [](const Text& label, int floatCount, const std::vector<Vec2>& outline) {
        return BoundingVolume{label, floatCount, outline, computePerimeter(outline)};
    };
    return {
        makeVolume(Text::tr("Axis-aligned box (AABB)"), 6, computeOrientedBox({1, 0}, mesh)),
        makeVolume(Text::tr("Circle"), 4, computeBoundingCircle(mesh)),
        makeVolume(Text::tr("Oriented box (OBB)"), 12, computeOrientedBox(makeUnitVector(bestAngle), mesh))};
}

} // namespace raygrove::inline teaching
