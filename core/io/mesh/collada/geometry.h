// Reads the vertices, faces and materials of a Collada <mesh>.
#pragma once

#include "core/io/mesh/collada/document.h"
#include "core/scene/mesh_builder.h"

#include <functional>
#include <map>
#include <string_view>

namespace raygrove::inline io {

/// Maps each material symbol of a geometry instance to the URL of its <material>.
using MaterialBindings = std::map<std::string_view, std::string_view>;

std::vector<DVec3> readColladaPositions(const ColladaDocument& document, const XmlElement& mesh);

/// Adds the primitives of `mesh` in document order. `builder` must already have the positions.
void readColladaFaces(const XmlElement& mesh,
                      const std::function<Material(std::string_view symbol)>& getMaterial,
                      MeshBuilder& builder, const Progress& progress);

/// Returns the diffuse color of `material`, or the mirror or glass of the "CGL" profile.
Material readColladaMaterial(const ColladaDocument& document, const XmlElement& material, ImportNotes& notes,
                             const Progress& progress);

} // namespace raygrove::inline io
