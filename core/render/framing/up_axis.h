// Estimates which axis points up in a mesh whose file does not say.
#pragma once

#include "core/render/framing/visibility_probe.h"

namespace raygrove::inline render {

/// Returns `mesh.up` unless the evidence for the other axis is clear: turning an upright model is the worse
/// error.
UpAxis estimateUpAxis(const Mesh& mesh, const VisibilityProbe& probe);

} // namespace raygrove::inline render
