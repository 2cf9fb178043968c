// Reads the diffuse colors and textures of Wavefront MTL libraries.
#pragma once

#include "core/io/mesh/mesh_readers.h"
#include "core/scene/texture.h"

#include <map>
#include <optional>
#include <set>

namespace raygrove::inline io {

/// A missing library, material or image is an import note, never an error.
class ObjMaterialLibrary {
public:
    ObjMaterialLibrary(const MeshSource& source, ImportNotes& notes) : m_source(source), m_notes(notes) {}

    /// `arguments` follows "mtllib": one path that may contain spaces, or several paths.
    void readLibraries(const QString& arguments);

    /// Returns the defined materials among `names`, with their textures loaded.
    std::map<std::string, Material> loadMaterials(const std::set<std::string>& names,
                                                  const Progress& progress);

private:
    struct Definition {
        std::optional<Vec3> diffuseColor;
        QString imageReference; ///< Relative to `directory`; empty if there is no "map_Kd".
        QString directory;
        Texture texture;
        bool isTransparent = false;
        bool hasAlphaMap = false;
        int otherMapCount = 0;
    };

    /// Returns the cause if the library cannot be read.
    std::optional<Text> readLibrary(const QString& reference);
    static void parseStatement(std::string_view keyword, const QString& arguments, Definition& definition);

    const MeshSource& m_source;
    ImportNotes& m_notes;
    std::set<QString> m_references;
    bool m_hasMissingLibrary = false;
    std::map<std::string, Definition> m_definitions;
};

} // namespace raygrove::inline io
