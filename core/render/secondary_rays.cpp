// A scalar loop that the compiler auto-vectorizes for each Highway target.
#include "core/render/secondary_rays.h"

#include "core/base/buffer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/render/secondary_rays.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace raygrove::inline render::HWY_NAMESPACE {
namespace {

HWY_FLATTEN void generateSecondaryRaysSimd(const RenderContext& context,
                                           const SoaBuffer<ShadingInput>& HWY_RESTRICT inputs, size_t count,
                                           SoaBuffer<SecondaryRays>& HWY_RESTRICT secondaryRays)
{
    const Lighting lighting = context.lighting;
    const Vec3 right = context.projection.right;
    const Vec3 up = context.projection.up;
    const bool useRayOffset = context.useRayOffset;
    const size_t paddedCount = (count + maxLaneCount - 1) / maxLaneCount * maxLaneCount;
    for (size_t index = 0; index < paddedCount; ++index) {
        const ShadingInput input = inputs[index];
        const SurfaceInteraction interaction =
            SurfaceInteraction::fromHitGeometry(input.hitGeometry, useRayOffset, input.maxTriangleOffset);
        const Vec3 toLight = lighting.lightPosition + input.lightOffset.x * right + input.lightOffset.y * up -
                             interaction.position;
        const float cosine = glm::dot(interaction.normal, glm::normalize(toLight));
        secondaryRays.set(index, {interaction, interaction.spawnRay(toLight, 1),
                                  interaction.spawnRay(interaction.sampleCosineHemisphere(input.bsdfSample),
                                                       lighting.aoDistance),
                                  glm::dot(interaction.geometricNormal, toLight) > 0 ? cosine : 0});
    }
}

} // namespace
} // namespace raygrove::inline render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace raygrove::inline render {

HWY_EXPORT(generateSecondaryRaysSimd);

void generateSecondaryRays(const RenderContext& context, const SoaBuffer<ShadingInput>& inputs, size_t count,
                           SoaBuffer<SecondaryRays>& secondaryRays)
{
    HWY_DYNAMIC_DISPATCH(generateSecondaryRaysSimd)(context, inputs, count, secondaryRays);
}

} // namespace raygrove::inline render
#endif
