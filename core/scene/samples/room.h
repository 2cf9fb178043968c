// The furnished room sample: a few large triangles and clusters of many small ones.
#pragma once

#include "core/scene/samples/shape_builder.h"

namespace raygrove::inline scene {

Mesh generateRoom(int detail, Progress& progress);

} // namespace raygrove::inline scene
