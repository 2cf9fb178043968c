// Tessellates surfaces of revolution about the z axis, such as the analytic spheres of a scene file.
#pragma once

#include "core/scene/mesh_builder.h"

#include <numbers>
#include <vector>

namespace raygrove::inline scene {

struct SurfaceOfRevolution {
    enum class Profile {
        Line,     ///< A disk, a cylinder or a cone.
        Arc,      ///< Part of a sphere centered at the origin.
        Parabola, ///< z is proportional to the squared radius.
    };

    Profile profile;
    glm::dvec2 start, end;                    ///< The radius and z at the ends of the profile.
    double sweepAngle = 2 * std::numbers::pi; ///< In radians, counterclockwise from +x.
};

/// Returns the part of a sphere between `zMin` and `zMax`, which are clamped to the radius.
SurfaceOfRevolution makeSphere(double radius, double zMin = -infinity, double zMax = infinity);

/// Returns the segments per full turn for a scene with `surfaceCount` surfaces: 48, or as few as 8 to keep
/// their total near 4 million triangles.
int chooseSegmentCount(size_t surfaceCount);

/// The vertices lie on the surface, and are shared along the seam and at the poles. A full sphere has
/// `segmentCount` * (`segmentCount` - 2) triangles.
void tessellateSurface(const SurfaceOfRevolution& surface, int segmentCount, MeshBuilder& builder);

} // namespace raygrove::inline scene
