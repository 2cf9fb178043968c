// Scores candidate viewpoints by how much of the scene's detail they show.
#pragma once

#include "core/render/framing/visibility_probe.h"

namespace raygrove::inline render {

struct ScoredViewpoint {
    Viewpoint viewpoint;
    float score = 0;
    /// The number of visible samples that are enclosed, and that are neither enclosed nor on the shell.
    int enclosedCount = 0, exposedCount = 0;
    /// For an interior viewpoint: it has a floor below it, or has none and is surrounded by back faces.
    bool hasFloor = false, isInsideSolid = false;
};

/// Prefers a three-quarter view from the front, or a view through the subject's opening if it has one.
ScoredViewpoint findExteriorViewpoint(const VisibilityProbe& probe, UpAxis up);

/// Returns the points inside the subject from which the most enclosed samples are visible, best first.
std::vector<Vec3> findInteriorPoints(const VisibilityProbe& probe);
/// Returns up to three distinct viewpoints near `startPoints`, best first.
std::vector<ScoredViewpoint> findInteriorViewpoints(const VisibilityProbe& probe,
                                                    std::span<const Vec3> startPoints, UpAxis up);

/// Rejects a camera that an exporter left inside a solid, facing away from the subject, or far from it, and a
/// close-up that shows a small part of what `exterior` does.
bool showsScene(const VisibilityProbe& probe, const Viewpoint& viewpoint, UpAxis up,
                const ScoredViewpoint& exterior);

} // namespace raygrove::inline render
