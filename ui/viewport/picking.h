// Left-button picking in a viewport: handles, pixel rays and heatmap regions.
#pragma once

#include "ui/viewport/viewport.h"

namespace raygrove::inline ui {

/// Returns a gesture that drags or clicks a handle, selects a heatmap region, or orbits. A click on a scene
/// selects that pixel's object and ray.
std::unique_ptr<Gesture> makePickGesture(Viewport& viewport);

/// Returns the heatmap under the pointer or else the first one, or null if none has a value yet.
const SceneRegion* findHeatmapScene(const Viewport& viewport);
/// Selects the ray of the maximum of findHeatmapScene(), and the subtree in which it wasted most.
void inspectHottestPixel(Viewport& viewport);

/// Returns the name of the object that is rendered at `position`, in widget coordinates.
std::optional<std::string> findObjectAt(const Viewport& viewport, QPointF position);

/// Returns the topmost handle under the pointer that matches the current modifiers, or null.
const Handle* findHandleUnderPointer(const Viewport& viewport);

} // namespace raygrove::inline ui
