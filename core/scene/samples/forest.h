// The forest sample: a few meshes, each instanced many times.
#pragma once

#include "core/base/progress.h"
#include "core/scene/mesh.h"

namespace raygrove::inline scene {

/// Each detail level doubles the instance count, and leaves the meshes unchanged.
Mesh generateForest(int detail, Progress& progress);

} // namespace raygrove::inline scene
