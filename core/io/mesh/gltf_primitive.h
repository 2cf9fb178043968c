// Decodes one glTF triangle primitive, posed by its morph weights and its skin.
#pragma once

#include "core/io/mesh/gltf_materials.h"
#include "core/scene/corner_attributes.h"

namespace raygrove::inline io {

inline constexpr int gltfPoints = 0;
inline constexpr int gltfTriangles = 4;
inline constexpr int gltfStrip = 5;
inline constexpr int gltfFan = 6;

struct GltfPose {
    QJsonArray morphWeights;
    std::vector<glm::dmat4> jointMatrices; ///< Empty unless the node has a skin.
};

/// Accumulates the primitives of one glTF mesh, each as an object.
class GltfMeshBuilder {
public:
    GltfMeshBuilder(GltfData& data, GltfPose pose, bool readsAppearance, ImportNotes& notes,
                    const Progress& progress)
        : m_data(data), m_pose(std::move(pose)), m_readsAppearance(readsAppearance), m_notes(notes),
          m_progress(progress)
    {
    }

    /// The primitive `json` must have a POSITION attribute and a triangle mode. Throws Error if its geometry
    /// is invalid; an invalid normal, color or texture coordinate attribute is an import note.
    void addPrimitive(const QJsonValue& json, std::string name, const GltfMaterial& gltfMaterial);

    /// Returns nullopt if there are no triangles.
    std::optional<Mesh> build() &&;

private:
    GltfData& m_data;
    GltfPose m_pose;
    bool m_readsAppearance;
    ImportNotes& m_notes;
    const Progress& m_progress;
    MeshBuilder m_builder;
    CornerAttributes m_vertexAttributes; ///< Indexed by vertex of `m_builder`.
};

} // namespace raygrove::inline io
