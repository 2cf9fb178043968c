// Procedural scenes with instances.
#pragma once

#include "core/scene/instanced_scene.h"
#include "core/scene/instances.h"
#include "tests/support/meshes.h"

#include <glm/gtc/matrix_transform.hpp>

#include <format>

namespace raygrove {

/// Rotates, scales unevenly, mirrors, and sometimes shears.
inline glm::dmat4 makeRandomTransform(Random& random, float spread)
{
    const auto rotate = [&](const glm::dmat4& transform) {
        const double angle = random.uniformInt(4) == 0 ? 0 : random.uniformFloat(0, 7);
        return glm::rotate(transform, angle, DVec3(random.sampleUnitSphere()));
    };
    DVec3 scale;
    for (int axis = 0; axis < 3; ++axis) {
        scale[axis] = std::exp2(random.uniformFloat(-4, 1));
        scale[axis] *= random.uniformInt(2) ? 1 : -1;
    }
    const DVec3 translation = random.samplePoint({Vec3(-spread), Vec3(spread)});
    const glm::dmat4 transform = glm::scale(rotate(glm::translate(glm::dmat4(1), translation)), scale);
    return random.uniformInt(4) == 0 ? rotate(transform) : transform;
}

/// Instance i is named "instance i".
inline SharedMesh makeInstancedScene(const std::vector<SharedMesh>& prototypes, size_t instanceCount,
                                     const auto& makeTransform)
{
    std::vector<MeshInstance> instances;
    instances.reserve(instanceCount);
    for (size_t index = 0; index < instanceCount; ++index)
        instances.push_back({prototypes[index % prototypes.size()].get(), makeTransform(index),
                             std::format("instance {}", index)});
    return std::make_shared<const Mesh>(composeInstances(instances, Progress()));
}

inline SharedMesh makeRandomScene(const std::vector<SharedMesh>& prototypes, size_t instanceCount,
                                  uint64_t seed, float spread = 1)
{
    Random random(seed);
    return makeInstancedScene(prototypes, instanceCount,
                              [&](size_t) { return makeRandomTransform(random, spread); });
}

/// Returns 20,000 instances of 3,000 triangles, which are too many to flatten.
inline SharedMesh makeUnflattenedScene()
{
    return makeRandomScene({makeRandomTriangles(3000)}, 20'000, 1, 40);
}

} // namespace raygrove
