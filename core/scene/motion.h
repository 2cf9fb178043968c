// Animation of the vertices or the instances of a mesh. The triangle count and indices are the same in every
// frame.
#pragma once

#include "core/base/progress.h"
#include "core/scene/mesh.h"

#include <memory>

namespace raygrove::inline scene {

enum class MotionKind { RigidObject, Wave, Explosion, Instances };

struct Motion {
    std::shared_ptr<const Mesh> restMesh;
    MotionKind kind = MotionKind::RigidObject;
    /// The animated object. If empty, the mesh's last object, or the last eighth of its triangles if it has
    /// only one.
    std::string objectName;
    float amplitude = 0.3f; ///< Displacement scale, relative to the mesh's extent.
    int lastFrame = 24;
    int frame = 0;         ///< The current frame; 0 is the rest pose.
    UpAxis up = UpAxis::Y; ///< A wave displaces vertices along it, and instances drift across it.

    /// Throws Error if `objectName` is not found, or if `kind` does not apply to `restMesh`.
    void validate() const;

    /// Returns `instancing`, which describes `restMesh`, at `frameIndex`. Null if the motion deforms an
    /// instance.
    std::shared_ptr<const Instancing> moveInstances(const Instancing& instancing, int frameIndex) const;

    /// Returns whether each triangle moves in any frame. Throws Error if `objectName` is not found.
    std::vector<bool> computeMovingMask() const;

    Mesh evaluateFrame(int frameIndex, const Progress& progress) const;
};

} // namespace raygrove::inline scene
