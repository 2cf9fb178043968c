// Combines the panels of views, together with their annotations.
#pragma once

#include "core/figure/view.h"

namespace raygrove::inline figure {

void appendPanels(View& view, const View& source);

/// Returns a copy of each scene panel per level in [0, `lastLevel`], showing only that level's AABBs.
View makeContactSheet(const View& view, int lastLevel);

void showOnlyLevel(ScenePanel& scene, int level);

} // namespace raygrove::inline figure
