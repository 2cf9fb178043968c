// Measures what is visible in a scene, by tracing rays through a simplified copy of its mesh.
#pragma once

#include "core/trace/trace.h"

namespace raygrove::inline render {

/// A point on the subject. The points are denser where the triangles are smaller.
struct DetailSample {
    Vec3 point, normal;
    float weight = 1;        ///< Lower on a large flat surface, which has no shape to show.
    bool isOnShell = false;  ///< Its triangle is as large as a wall of the subject.
    bool isEnclosed = false; ///< It is not on the shell, and hardly any ray from it leaves the scene.
};

/// A pinhole camera with the orientation of an upright observer.
struct ProbeView {
    Vec3 eye, forward;
    Vec3 up;
    float tanHalfFov;

    bool containsPoint(Vec3 point) const;
    /// Returns a coarse grid of rays over the image, with unit directions.
    std::vector<Ray> generateRays() const;
};

/// All coordinates are normalized: the subject is centered at the origin, and has a diagonal of 1.
class VisibilityProbe {
public:
    /// `subjectBounds` must have a positive diagonal. `triangleSample` is from sampleTriangles().
    VisibilityProbe(const Mesh& mesh, const Aabb& subjectBounds, const std::vector<Triangle>& triangleSample);

    Vec3 fromFilePoint(DVec3 point) const { return (point - m_fileCenter) / m_diagonal; }
    DVec3 toFilePoint(Vec3 point) const { return DVec3(point) * m_diagonal + m_fileCenter; }
    const Aabb& subjectBounds() const { return m_subjectBounds; }
    const std::vector<DetailSample>& samples() const { return m_samples; }

    /// The fraction of the samples outside the shell that are enclosed.
    float enclosedFraction() const { return m_enclosedFraction; }
    /// The direction of the one opening through which the subject is visible, if it has only one.
    std::optional<Vec3> openingDirection() const { return m_openingDirection; }

    std::vector<Hit> traceRays(std::span<const Ray> rays, Query query = Query::ClosestHit) const;
    Vec3 getNormal(const Hit& hit) const { return m_tree->mesh->getTriangle(hit.triangle).normal(); }
    /// Returns those `candidates` that are not occluded from `eye`.
    std::vector<DetailSample> findVisibleSamples(Vec3 eye, std::vector<DetailSample> candidates) const;
    std::vector<DetailSample> findVisibleSamples(const ProbeView& view) const;

private:
    void measureEnclosure();

    DVec3 m_fileCenter;
    double m_diagonal;
    Aabb m_subjectBounds;
    float m_tolerance; ///< Covers the distance by which simplification moves a surface.
    std::unique_ptr<const Tree> m_tree;
    std::vector<DetailSample> m_samples;
    float m_enclosedFraction = 0;
    std::optional<Vec3> m_openingDirection;
};

} // namespace raygrove::inline render
