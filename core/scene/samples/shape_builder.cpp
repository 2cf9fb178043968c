#include "core/scene/samples/shape_builder.h"

#include "core/scene/samples/samples.h"

#include <glm/gtx/rotate_vector.hpp>
#include <glm/gtx/spline.hpp>

#include <numbers>

#include <algorithm>
#include <cmath>

namespace raygrove::inline scene {
namespace {

constexpr double twoPi = 2 * std::numbers::pi;

/// Maps `fraction` 0 and 1 to the same angle, so that seams close exactly.
double toAngle(double fraction)
{
    return fraction < 1 ? twoPi * fraction : 0;
}

} // namespace

ShapeBuilder::ShapeBuilder(int detail, Progress& progress)
    : m_tessellationScale(std::exp2((detail - defaultDetail) / 2.0)), m_progress(progress)
{
}

void ShapeBuilder::addFace(std::initializer_list<DVec3> vertices)
{
    std::vector<uint32_t> indices;
    for (const DVec3& vertex : vertices) {
        indices.push_back(m_meshBuilder.positions.size());
        m_meshBuilder.positions.push_back(vertex);
    }
    m_meshBuilder.addFace(indices);
}

void ShapeBuilder::addBox(DVec3 center, DVec3 size, double angle)
{
    const auto getCorner = [&](int cornerIndex) {
        return center +
               glm::rotateY(size * (DVec3(cornerIndex & 1, cornerIndex >> 1 & 1, cornerIndex >> 2) - 0.5),
                            angle);
    };
    for (const auto& [a, b, c, d] :
         {std::array{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}})
        addFace({getCorner(a), getCorner(b), getCorner(c), getCorner(d)});
}

void ShapeBuilder::addParametricSurface(int uSegmentCount, int vSegmentCount,
                                        const std::function<DVec3(double, double)>& evaluatePoint)
{
    for (int u = 0; u <= uSegmentCount; ++u) {
        m_progress.throwIfCancelled();
        for (int v = 0; v <= vSegmentCount; ++v) {
            const uint32_t vertexIndex = m_meshBuilder.positions.size();
            m_meshBuilder.positions.push_back(
                evaluatePoint(double(u) / uSegmentCount, double(v) / vSegmentCount));
            if (u > 0 && v > 0) {
                m_meshBuilder.addTriangle(vertexIndex - vSegmentCount - 2, vertexIndex - vSegmentCount - 1,
                                          vertexIndex);
                m_meshBuilder.addTriangle(vertexIndex - vSegmentCount - 2, vertexIndex, vertexIndex - 1);
            }
        }
    }
}

void ShapeBuilder::addLathe(DVec3 basePosition, double height, const std::vector<double>& radii,
                            double baseSegmentCount)
{
    const int lastIndex = static_cast<int>(radii.size()) - 1;
    const auto getControlPoint = [&](int index) {
        return glm::dvec1(radii[std::clamp(index, 0, lastIndex)]);
    };
    addParametricSurface(
        scaleSegmentCount(baseSegmentCount), scaleSegmentCount(baseSegmentCount), [&](double u, double v) {
            const int segment = static_cast<int>(v * lastIndex);
            const double radius = glm::catmullRom(getControlPoint(segment - 1), getControlPoint(segment),
                                                  getControlPoint(segment + 1), getControlPoint(segment + 2),
                                                  v * lastIndex - segment)
                                      .x;
            return basePosition +
                   DVec3(radius * std::cos(toAngle(u)), v * height, radius * std::sin(toAngle(u)));
        });
}

void ShapeBuilder::addEllipsoid(DVec3 center, DVec3 radii, double baseSegmentCount)
{
    // A cube projected onto the sphere has no poles, and therefore no slivers.
    for (int cubeFace = 0; cubeFace < 6; ++cubeFace) {
        addParametricSurface(scaleSegmentCount(baseSegmentCount), scaleSegmentCount(baseSegmentCount),
                             [&](double u, double v) {
                                 DVec3 point;
                                 point[cubeFace / 2] = cubeFace % 2 ? 1 : -1;
                                 point[(cubeFace / 2 + 1) % 3] = 2 * (cubeFace % 2 ? v : u) - 1;
                                 point[(cubeFace / 2 + 2) % 3] = 2 * (cubeFace % 2 ? u : v) - 1;
                                 return center + radii * glm::normalize(point);
                             });
    }
}

void ShapeBuilder::addTorusKnot(DVec3 center, double size, int p, int q, double baseSegmentCount)
{
    const auto evaluateCurve = [&](double angle) {
        const double radius = 2 + std::cos(q * angle);
        return DVec3(radius * std::cos(p * angle), radius * std::sin(p * angle), -std::sin(q * angle));
    };
    addParametricSurface(scaleSegmentCount(baseSegmentCount * 12), scaleSegmentCount(baseSegmentCount),
                         [&](double u, double v) {
                             const DVec3 curvePoint = evaluateCurve(toAngle(u));
                             const DVec3 tangent = evaluateCurve(toAngle(u) + 1e-4) - curvePoint;
                             const DVec3 binormal = glm::normalize(glm::cross(tangent, DVec3(0, 0, 1)));
                             const DVec3 normal = glm::normalize(glm::cross(binormal, tangent));
                             return center + size / 6.8 *
                                                 (curvePoint + 0.4 * (std::cos(toAngle(v)) * binormal +
                                                                      std::sin(toAngle(v)) * normal));
                         });
}

Mesh ShapeBuilder::build(const Viewpoint& viewpoint) &&
{
    Mesh mesh = std::move(m_meshBuilder).build(m_progress);
    mesh.viewpoints = {viewpoint};
    mesh.hasDeclaredUpAxis = true;
    return mesh;
}

} // namespace raygrove::inline scene
