// A scene of a Results Table: a description, which that node loads only while it measures the scene.
#pragma once

#include "core/nodes/sockets.h"

namespace raygrove::inline nodes {

struct SceneEntry {
    /// The absolute path of the mesh file or, for a mesh without one, its name.
    QString path;
    QString name;                         ///< The user's name for the scene; may be empty.
    std::shared_ptr<const Mesh> mesh;     ///< Null if it is to be loaded from `path`.
    std::shared_ptr<const Camera> camera; ///< Null for the automatic camera.
};

namespace sockets {
inline const TypedSocket<SceneEntry> sceneEntry{Text::tr("Scene"), 0x9ccc65};
} // namespace sockets

/// Returns a unique label for each of `scenes`: its name, or its file's name. Equal file names are preceded
/// by the nearest directory in which their paths differ.
std::vector<Text> makeSceneLabels(std::span<const SceneEntry> scenes);

} // namespace raygrove::inline nodes
