// A small flattened stand-in for a scene that is too large to flatten, from which its camera is chosen.
#pragma once

#include "core/scene/mesh.h"

namespace raygrove::inline render {

/// Keeps the triangles of the large instances, which may be ground or walls, and replaces a sample of the
/// other instances by their oriented boxes.
Mesh makeInstanceProxy(const Mesh& scene);

} // namespace raygrove::inline render
