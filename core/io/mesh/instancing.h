// A scene graph with nested instancing, in which a small file can expand to billions of triangles.
#pragma once

#include "core/io/mesh/mesh_readers.h"
#include "core/scene/instances.h"
#include "core/scene/scene_camera.h"

#include <deque>
#include <string>
#include <vector>

namespace raygrove::inline io {

struct InstanceGroup {
    struct Member {
        const InstanceGroup* group;
        glm::dmat4 transform{1};
    };

    std::string name; ///< If empty, the group inherits the name of the group that instances it.
    Mesh mesh;        ///< May have no triangles.
    std::vector<SceneCamera> cameras;
    std::vector<Member> members;
};

/// Owns the groups; references to them remain valid.
class InstanceGraph {
public:
    ImportNotes importNotes;

    InstanceGroup& root() { return m_groups.front(); }
    InstanceGroup& addGroup(std::string name = {});
    /// Throws Error if the meshes of all groups together exceed the triangle or vertex limit.
    void setMesh(InstanceGroup& group, Mesh mesh);
    /// Like setMesh(), but accepts a `builder` with no faces.
    void buildMesh(InstanceGroup& group, MeshBuilder builder, const Progress& progress);

    /// Expands root() in depth-first order. Throws Error up front if the graph has a cycle, or if the result
    /// would exceed the triangle, instance or nesting limit.
    Mesh composeScene(const Progress& progress) const;

private:
    std::deque<InstanceGroup> m_groups{1};
    double m_triangleCount = 0;
    double m_vertexCount = 0;
};

} // namespace raygrove::inline io
