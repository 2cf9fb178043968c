// Diagrams of a range query, a lidar scan and bounding volumes.
#pragma once

#include "core/figure/view.h"
#include "core/teaching/bounding_volumes.h"
#include "core/teaching/queries.h"

namespace raygrove::inline figure {

DiagramPanel makeDiagram(RangeQuery query);

/// Top-down view, with each point colored by its ray's intersection test count.
DiagramPanel makeDiagram(LidarScan scan, std::shared_ptr<const Mesh> mesh);

DiagramPanel makeDiagram(BoundingVolumes volumes, std::shared_ptr<const Mesh> mesh);

} // namespace raygrove::inline figure
