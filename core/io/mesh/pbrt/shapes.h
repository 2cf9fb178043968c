// Converts the parameters of pbrt's shapes to meshes and surfaces, in object space.
#pragma once

#include "core/io/mesh/pbrt/parser.h"
#include "core/scene/revolution.h"

#include <optional>

namespace raygrove::inline io {

/// Reads a "trianglemesh", a "bilinearmesh", or the control mesh of a "loopsubdiv".
MeshBuilder readPbrtPolygons(const PbrtDirective& shape);

/// Returns nullopt unless `shape` is a sphere, a disk, a cylinder, a cone or a paraboloid.
std::optional<SurfaceOfRevolution> readPbrtQuadric(const PbrtDirective& shape);

} // namespace raygrove::inline io
