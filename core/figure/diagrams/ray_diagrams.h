// Diagrams of the selected ray: the triangle test, its secondary rays, and its transformation by an instance.
#pragma once

#include "core/figure/view.h"
#include "core/teaching/ray_steps.h"

namespace raygrove::inline figure {

/// An oblique view of the test of the first triangle of a planar mesh. The verdict is omitted unless
/// `showsResult`.
DiagramPanel makeTriangleTestDiagram(std::shared_ptr<const Mesh> mesh, const Ray& ray, bool showsResult);

Text getLabel(RayRole role);

DiagramPanel makeSecondaryRayDiagram(std::shared_ptr<const Mesh> mesh, std::vector<TracedRay> rays,
                                     Vec3 light);

/// Returns the panels of world space and of object space. `objectRay` is `worldRay`, transformed and traced.
std::array<DiagramPanel, 2> makeInstanceDiagrams(const std::shared_ptr<const Mesh>& mesh,
                                                 const PlanarInstance& instance, const Ray& worldRay,
                                                 const TracedRay& objectRay);

} // namespace raygrove::inline figure
