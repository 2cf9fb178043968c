// Tessellates the shapes of the sample scenes.
#pragma once

#include "core/scene/mesh_builder.h"

#include <functional>

namespace raygrove::inline scene {

class ShapeBuilder {
public:
    ShapeBuilder(int detail, Progress& progress);

    /// Scales `baseSegmentCount`, which applies at `defaultDetail`, to this builder's detail level.
    int scaleSegmentCount(double baseSegmentCount) const
    {
        return std::max(3, static_cast<int>(baseSegmentCount * m_tessellationScale));
    }

    void beginObject(std::string objectName, Vec3 color)
    {
        m_meshBuilder.beginObject(std::move(objectName), {color});
    }
    void addFace(std::initializer_list<DVec3> vertices);
    /// Adds a box rotated by `angle` radians about its vertical axis.
    void addBox(DVec3 center, DVec3 size, double angle = 0);
    /// Tessellates `evaluatePoint(u, v)` on a regular grid over [0, 1] x [0, 1].
    void addParametricSurface(int uSegmentCount, int vSegmentCount,
                              const std::function<DVec3(double, double)>& evaluatePoint);
    /// Adds a surface of revolution about a vertical axis; the profile is a spline through `radii`, bottom to
    /// top.
    void addLathe(DVec3 basePosition, double height, const std::vector<double>& radii,
                  double baseSegmentCount);
    void addEllipsoid(DVec3 center, DVec3 radii, double baseSegmentCount);
    /// Adds a tube along the (`p`, `q`) torus knot: `p` windings about the torus's axis and `q` through its
    /// hole.
    void addTorusKnot(DVec3 center, double size, int p, int q, double baseSegmentCount);

    Mesh build(const Viewpoint& viewpoint) &&;

private:
    MeshBuilder m_meshBuilder;
    double m_tessellationScale;
    Progress& m_progress;
};

} // namespace raygrove::inline scene
