// Reduces pbrt's materials and textures to one color and a surface type.
#pragma once

#include "core/io/mesh/pbrt/parser.h"
#include "core/scene/mesh.h"

#include <deque>
#include <map>
#include <optional>
#include <string>

namespace raygrove::inline io {

struct PbrtMaterial {
    std::string name;
    Material material;
    bool isDefined = true;
    bool isVisible = true; ///< False for a surface that only bounds a participating medium.
};

/// Owns the materials; references to them remain valid.
class PbrtMaterials {
public:
    explicit PbrtMaterials(ImportNotes& notes) : m_notes(notes) {}

    void defineTexture(const PbrtDirective& directive);
    /// `directive` is a Material or a MakeNamedMaterial.
    const PbrtMaterial& defineMaterial(const PbrtDirective& directive);
    /// pbrt-v4 allows a use before the definition, which then fills in the returned object.
    const PbrtMaterial& getNamedMaterial(const std::string& name) { return findOrInsertMaterial(name); }

private:
    PbrtMaterial& findOrInsertMaterial(const std::string& name);
    std::optional<Vec3> findColor(const PbrtDirective& directive,
                                  std::initializer_list<std::string_view> parameterNames) const;
    Material convertMaterial(const PbrtDirective& directive, std::string_view type);

    ImportNotes& m_notes;
    std::deque<PbrtMaterial> m_materials;
    std::map<std::string, PbrtMaterial*> m_namedMaterials;
    std::map<std::string, std::optional<Vec3>> m_textureColors; ///< The mean color, where it is known.
};

} // namespace raygrove::inline io
