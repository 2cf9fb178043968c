// Automatic, scale-invariant lighting for interior and exterior scenes.
//
// An area light is placed above and to the left of the camera, in front of any occluder. A secondary ray with
// no hit within `aoDistance` receives sky radiance, which provides ambient light in closed scenes.
#pragma once

#include "core/render/projection.h"
#include "core/trace/tree.h"

namespace raygrove::inline render {

struct Lighting {
    Lighting(const Tree& tree, const Projection& projection, const Progress& progress);

    Vec3 evaluateSky(Vec3 direction) const
    {
        return glm::mix(Vec3(0.16f, 0.15f, 0.14f), Vec3(0.42f, 0.46f, 0.55f),
                        0.5f + 0.5f * glm::dot(direction, worldUp));
    }

    static constexpr Vec3 lightColor{0.68f, 0.63f, 0.55f};
    Vec3 lightPosition{};
    float lightRadius = 0;
    float aoDistance = 0;
    Vec3 worldUp;
};

} // namespace raygrove::inline render
