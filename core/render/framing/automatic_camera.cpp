#include "core/render/framing/automatic_camera.h"

#include "core/base/parallel.h"
#include "core/render/framing/instance_proxy.h"
#include "core/render/framing/subject_bounds.h"
#include "core/render/framing/up_axis.h"
#include "core/render/framing/viewpoint_search.h"

#include <cmath>
#include <tbb/task_arena.h>

namespace raygrove::inline render {
namespace {

/// For a 2D mesh, or a subject too small or too large to normalize: a three-quarter view of the whole mesh.
SceneLayout makeFallbackLayout(const Mesh& mesh)
{
    const auto frameWholeMesh = [&](UpAxis up) {
        const DVec3 direction =
            DVec3(0.5, 0, 0) + 0.4 * getUpVector(up) + glm::cross(DVec3(1, 0, 0), getUpVector(up));
        return GeneratedViewpoints{
            getViewpoint(frameBoundsTightly({.position = direction, .up = up}, mesh.bounds, mesh.offset))};
    };
    return {.subjectBounds = mesh.bounds,
            .up = mesh.up,
            .fileViewpointIndex = mesh.viewpoints.empty() ? std::nullopt : std::optional<size_t>(0),
            .yUpViewpoints = frameWholeMesh(UpAxis::Y),
            .zUpViewpoints = frameWholeMesh(UpAxis::Z)};
}

auto computeTrimmedCentroidBounds(const std::vector<Triangle>& sample)
{
    std::vector<Aabb> centroids;
    centroids.reserve(sample.size());
    for (const Triangle& triangle : sample)
        centroids.push_back({triangle.bounds().center(), triangle.bounds().center()});
    const std::vector<Aabb> trimmedBounds = computeTrimmedBounds(centroids);
    decltype(SceneLayout::trimmedCentroidBounds) table{};
    for (size_t percent = 0; percent < table.size() && !sample.empty(); ++percent)
        table[percent] = trimmedBounds[percent * (sample.size() - 1) / 100];
    return table;
}

struct ViewpointCandidates {
    ScoredViewpoint exterior;
    std::vector<ScoredViewpoint> interior;

    /// A machine with hidden parts shows more from outside, and a box with an open side about as much. So may
    /// a room with windows.
    bool prefersInterior(const VisibilityProbe& probe) const
    {
        if (interior.empty())
            return false;
        const int interiorCount = interior.front().enclosedCount + interior.front().exposedCount;
        const int exteriorCount = exterior.enclosedCount + exterior.exposedCount;
        const bool isRoom =
            std::ranges::any_of(interior, &ScoredViewpoint::hasFloor) && probe.enclosedFraction() > 0.7f;
        const double minRatio = isRoom ? 0.8 : 1.1;
        return interiorCount > 1.5 * exterior.enclosedCount &&
               interiorCount > (probe.openingDirection() ? 1.5 : minRatio) * exteriorCount;
    }
};

/// Returns a three-quarter view of `bounds` from above, facing its longer side.
Camera frameFromAbove(const Camera& camera, const Aabb& bounds, const Mesh& mesh)
{
    const DVec3 up = getUpVector(camera.up.value_or(UpAxis::Y));
    const DVec3 side(1, 0, 0);
    const DVec3 front = glm::cross(side, up);
    const bool isWide = bounds.size().x >= std::abs(glm::dot(DVec3(bounds.size()), front));
    const DVec3 direction = 0.62 * up + (isWide ? front + 0.55 * side : side + 0.55 * front);
    return frameBoundsTightly(moveCameraToViewpoint(camera, {direction, DVec3(0), Camera().fieldOfView}),
                              bounds, mesh.offset);
}

/// Computes every member of the layout except `trimmedCentroidBounds`.
SceneLayout findViewpoints(const Mesh& mesh, const std::vector<Triangle>& triangleSample)
{

    if (mesh.planar)
        return makeFallbackLayout(mesh);
    SceneLayout layout{findSubjectBounds(mesh, triangleSample)};
    if (const double diagonal = glm::length(DVec3(layout.subjectBounds.size()));
        !(diagonal > 1e-20 && diagonal < 1e30))
        return makeFallbackLayout(mesh);

    const VisibilityProbe probe(mesh, layout.subjectBounds, triangleSample);
    layout.up = mesh.hasDeclaredUpAxis ? mesh.up : estimateUpAxis(mesh, probe);

    // Both axes are searched now, so that changing the axis does no work on the GUI thread.
    const std::vector<Vec3> interiorPoints =
        probe.enclosedFraction() > 0.5f ? findInteriorPoints(probe) : std::vector<Vec3>();
    const auto findCandidates = [&](UpAxis up) {
        return ViewpointCandidates{findExteriorViewpoint(probe, up),
                                   findInteriorViewpoints(probe, interiorPoints, up)};
    };
    ViewpointCandidates yUp;
    ViewpointCandidates zUp;
    parallelInvoke([&] { yUp = findCandidates(UpAxis::Y); }, [&] { zUp = findCandidates(UpAxis::Z); });
    // A tall, narrow enclosure is a cabinet or a bottle, which is recognized from outside.
    const Vec3 size = probe.subjectBounds().size();
    const int upAxis = layout.up == UpAxis::Z ? 2 : 1;
    const bool isTall = size[upAxis] > 2 * std::max(size.x, size[3 - upAxis]);
    const ViewpointCandidates& upright = layout.up == UpAxis::Z ? zUp : yUp;
    layout.isClosedInterior = !isTall && upright.prefersInterior(probe);

    constexpr size_t maxTestedViewpointCount = 64;
    for (size_t index = 0;
         index < std::min(mesh.viewpoints.size(), maxTestedViewpointCount) && !layout.fileViewpointIndex;
         ++index)
        if (showsScene(probe, mesh.viewpoints[index], layout.up, upright.exterior))
            layout.fileViewpointIndex = index;

    const auto selectViewpoints = [&](const ViewpointCandidates& candidates) {
        GeneratedViewpoints viewpoints{candidates.exterior.viewpoint};
        for (const ScoredViewpoint& candidate : candidates.interior)
            if (layout.isClosedInterior && !candidate.isInsideSolid)
                viewpoints.interior.push_back(candidate.viewpoint);
        return viewpoints;
    };
    layout.yUpViewpoints = selectViewpoints(yUp);
    layout.zUpViewpoints = selectViewpoints(zUp);
    return layout;
}

} // namespace

SceneLayout analyzeSceneLayout(const Mesh& mesh)
{
    if (!mesh.isFlattened())
        return analyzeSceneLayout(makeInstanceProxy(mesh));
    const std::vector<Triangle> triangleSample = sampleTriangles(mesh);
    SceneLayout layout = findViewpoints(mesh, triangleSample);
    layout.trimmedCentroidBounds = computeTrimmedCentroidBounds(triangleSample);
    return layout;
}

SceneLayout getSceneLayout(const Mesh& mesh)
{
    if (!mesh.layoutCache)
        return analyzeSceneLayout(mesh);
    // Without isolation, a thread that waits in a parallel loop could run an outer task that calls this
    // again.
    std::call_once(mesh.layoutCache->once, [&] {
        tbb::this_task_arena::isolate([&] { mesh.layoutCache->layout = analyzeSceneLayout(mesh); });
    });
    return mesh.layoutCache->layout;
}

UpAxis resolveUpAxis(const Mesh& mesh)
{
    return mesh.hasDeclaredUpAxis ? mesh.up : getSceneLayout(mesh).up;
}

Camera resolveCamera(Camera camera, const Mesh& mesh)
{
    camera.isLeftHanded = mesh.isLeftHanded;
    if (!camera.automatic) {
        camera.up = camera.up.value_or(mesh.up);
        return camera;
    }
    const SceneLayout layout = getSceneLayout(mesh);
    const UpAxis up = camera.up.value_or(layout.up);
    camera.up = up;
    if (layout.isClosedInterior && camera.showsTopLevels && camera.cutaway != Cutaway::Off)
        return frameFromAbove(camera, layout.subjectBounds, mesh);
    if (layout.fileViewpointIndex)
        return moveCameraToViewpoint(camera, mesh.viewpoints.at(*layout.fileViewpointIndex));
    const GeneratedViewpoints& viewpoints = layout.getViewpoints(up);
    return moveCameraToViewpoint(camera, viewpoints.interior.empty() ? viewpoints.exterior
                                                                     : viewpoints.interior.front());
}

} // namespace raygrove::inline render
