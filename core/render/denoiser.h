// An edge-aware filter for the lighting of a path-traced image.
//
// Only the indirect irradiance and the light's visibility are filtered. Textures, silhouettes and the shading
// by the light's cosine are factored out, and so are never blurred. The kernel is the à-trous wavelet of
// Dammertz et al. (2010). As in SVGF (Schied et al. 2017), it averages only the differences that the variance
// explains, so its effect fades as the samples accumulate.
#pragma once

#include "core/render/projection.h"

#include <span>

namespace raygrove::inline render {

/// The means of a pixel's samples. See `FirstSurface`; a sample without one contributes zeros.
struct PixelFeatures {
    Vec3 albedo{0}, normal{0};
    Vec3 indirectRadiance{0};
    float squaredIrradiance = 0; ///< Of the mean of the indirect radiance's channels over that of the albedo.
    float lightCosine = 0, visibleLightCosine = 0;
    float depth = 0;
    float coverage = 0; ///< The fraction of the samples that have a diffuse surface.
    float sampleCount = 0;
};

inline constexpr int denoiserBlockSize = 64;

/// Writes the pixels of the square block at `origin` to `output`. The three buffers are row-major images of
/// `projection.size`. The result does not depend on the division into blocks.
void denoiseBlock(const Projection& projection, glm::ivec2 origin, std::span<const glm::vec4> colors,
                  std::span<const PixelFeatures> features, std::span<glm::vec4> output);

} // namespace raygrove::inline render
