// Tooltips for the marks of a plot and the cells of a table.
#pragma once

#include "core/figure/diagram.h"

#include <algorithm>

namespace raygrove::inline figure {

using Hotspots = std::vector<std::pair<QRectF, QString>>;

/// Among the `hotspots` that contain the point, the tooltip uses the one with the nearest center.
inline TooltipProvider makeTooltipProvider(Hotspots hotspots)
{
    return [hotspots = std::move(hotspots)](QPointF point) {
        const auto computeDistance = [&](const auto& hotspot) {
            return hotspot.first.contains(point) ? QLineF(hotspot.first.center(), point).length() : infinity;
        };
        const auto nearest = std::ranges::min_element(hotspots, {}, computeDistance);
        return nearest != hotspots.end() && computeDistance(*nearest) < infinity ? nearest->second
                                                                                 : QString();
    };
}

} // namespace raygrove::inline figure
