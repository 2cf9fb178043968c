// Computes the transforms of FBX models, as in the FBX SDK manual's "Computing transformation matrices".
#pragma once

#include "core/io/mesh/fbx/scene.h"

#include <unordered_map>

namespace raygrove::inline io {

class FbxTransforms {
public:
    /// Throws Error if the ancestors of `model` form a cycle.
    glm::dmat4 getWorldTransform(const FbxObject& model) { return getPose(model, 1).world; }
    /// Also includes the geometric transform, which children do not inherit.
    glm::dmat4 getGeometryTransform(const FbxObject& model);

private:
    /// The linear part of `world` is `rotation` * `inheritedScale` * the model's own scale.
    struct Pose {
        glm::dmat4 world{1};
        glm::dmat3 rotation{1}, inheritedScale{1}, scale{1};
    };
    const Pose& getPose(const FbxObject& model, int depth);

    std::unordered_map<const FbxObject*, Pose> m_poses;
};

} // namespace raygrove::inline io
