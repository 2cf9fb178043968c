#include "core/scene/revolution.h"

#include <algorithm>
#include <cmath>

namespace raygrove::inline scene {
namespace {

glm::dvec2 evaluateProfile(const SurfaceOfRevolution& surface, double fraction)
{
    const auto& [profile, start, end, sweepAngle] = surface;
    if (fraction == 0 || fraction == 1)
        return fraction == 0 ? start : end;
    if (profile == SurfaceOfRevolution::Profile::Arc) {
        const double latitude = std::lerp(std::atan2(start.y, start.x), std::atan2(end.y, end.x), fraction);
        return glm::length(start) * glm::dvec2(std::cos(latitude), std::sin(latitude));
    }
    const double radius = std::lerp(start.x, end.x, fraction);
    return {radius, end.y * std::pow(radius / end.x, 2)};
}

} // namespace

SurfaceOfRevolution makeSphere(double radius, double zMin, double zMax)
{
    const auto findProfilePoint = [absoluteRadius = std::abs(radius)](double z) {
        const double clampedZ = std::fmax(-absoluteRadius, std::fmin(z, absoluteRadius));
        return glm::dvec2(std::sqrt((absoluteRadius - clampedZ) * (absoluteRadius + clampedZ)), clampedZ);
    };
    return {SurfaceOfRevolution::Profile::Arc, findProfilePoint(std::min(zMin, zMax)),
            findProfilePoint(std::max(zMin, zMax))};
}

int chooseSegmentCount(size_t surfaceCount)
{
    // A multiple of 4 puts vertices on the axes, so that a sphere keeps its exact bounds.
    return 4 * static_cast<int>(std::clamp(std::sqrt(4e6 / surfaceCount) / 4, 2.0, 12.0));
}

void tessellateSurface(const SurfaceOfRevolution& surface, int segmentCount, MeshBuilder& builder)
{
    const double turnFraction = std::fmin(std::fmax(surface.sweepAngle / (2 * std::numbers::pi), 0), 1);
    const int columnCount = static_cast<int>(std::ceil(turnFraction * segmentCount));
    const int rowCount = surface.profile == SurfaceOfRevolution::Profile::Line ? 1 : segmentCount / 2;
    if (columnCount == 0)
        return;

    struct Ring {
        uint32_t firstVertex = 0;
        int vertexCount = 0;

        uint32_t getVertex(int column) const { return firstVertex + column % vertexCount; }
    };
    Ring lower;
    for (int row = 0; row <= rowCount; ++row) {
        const glm::dvec2 point = evaluateProfile(surface, static_cast<double>(row) / rowCount);
        const Ring upper{static_cast<uint32_t>(builder.positions.size()),
                         point.x == 0 ? 1 : columnCount + (turnFraction < 1)};
        for (int column = 0; column < upper.vertexCount; ++column) {
            const double angle = 2 * std::numbers::pi * turnFraction * column / columnCount;
            builder.positions.emplace_back(point.x * std::cos(angle), point.x * std::sin(angle), point.y);
        }
        for (int column = 0; row > 0 && column < columnCount; ++column) {
            if (lower.vertexCount > 1)
                builder.addTriangle(lower.getVertex(column), lower.getVertex(column + 1),
                                    upper.getVertex(column + 1));
            if (upper.vertexCount > 1)
                builder.addTriangle(lower.getVertex(column), upper.getVertex(column + 1),
                                    upper.getVertex(column));
        }
        lower = upper;
    }
}

} // namespace raygrove::inline scene
