// Reads the base color factors and textures of a glTF file's materials.
#pragma once

#include "core/io/mesh/gltf_data.h"

#include <set>

namespace raygrove::inline io {

struct GltfMaterial {
    Material material;
    int coordinateSet = 0; ///< The texture uses the attribute TEXCOORD_n with this n.
    /// False if `material.color` is the default color, which vertex colors replace instead of multiplying.
    bool hasBaseColor = false;
};

/// Reads the materials at `indices`, and loads their images. An invalid texture is an import note.
std::map<int, GltfMaterial> readGltfMaterials(GltfData& data, const MeshSource& source,
                                              const std::set<int>& indices, ImportNotes& notes,
                                              const Progress& progress);

} // namespace raygrove::inline io
