// Blender-style camera navigation.
#pragma once

#include "ui/viewport/viewport.h"

namespace raygrove::inline ui {

/// Orbits the camera by `pixelDelta`; pans with Shift and zooms with Ctrl.
void stepCamera(Viewport& viewport, QPointF pixelDelta, Qt::KeyboardModifiers modifiers);
void zoomCamera(Viewport& viewport, double distanceFactor);
/// Also makes the camera orthographic, until it orbits away from the axis.
void alignCameraToAxis(Viewport& viewport, int axis, int sign);
/// Whether `camera` is orthographic by the user's choice, and not only for an axis view.
bool hasPersistentOrthographic(const Viewport& viewport, const Camera& camera);

/// Maps the pointer's x coordinate to the position of the clipping plane.
std::unique_ptr<Gesture> makeClipPlaneGesture(Viewport& viewport);

/// This gesture and the next restore `initialCamera` when canceled.
std::unique_ptr<Gesture> makeCameraDragGesture(Viewport& viewport, const Camera& initialCamera,
                                               std::function<void()> onClick = {});
/// The pointer rotates the camera; W, A, S and D translate it horizontally, and Q and E vertically.
std::unique_ptr<Gesture> makeWalkModeGesture(Viewport& viewport, const Camera& initialCamera);

} // namespace raygrove::inline ui
