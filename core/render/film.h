// Accumulates the samples of a render, detects the tiles that have converged, and holds the denoised image.
#pragma once

#include "core/base/buffer.h"
#include "core/render/denoiser.h"
#include "core/render/integrator.h"

namespace raygrove::inline render {

/// Calls for different tiles, or for different blocks, may run concurrently.
class Film {
public:
    struct Settings {
        int sampleCount = 1;
        bool denoise = false;
        bool adaptiveSampling = false;
    };

    Film() = default;
    Film(glm::ivec2 size, const Settings& settings);

    /// `colors` is `radiance.colors` after any tint or overlay, which the denoiser leaves unchanged.
    void addSamples(const Tile& tile, const TileRadiance& radiance,
                    std::span<const glm::vec4, raysPerTile> colors);
    /// Returns whether further samples would not change `tile` visibly, relative to the rest of the image.
    bool hasConverged(const Tile& tile) const;
    /// Updates the block of colors() at `origin`. Requires `Settings::denoise`.
    void denoise(const Projection& projection, glm::ivec2 origin);
    /// Frees everything except colors().
    void finish();

    /// Row-major linear RGB, with the pixel coverage in alpha.
    const std::vector<glm::vec4>& colors() const { return m_colors; }

private:
    auto getMeanColors(this auto& self)
    {
        const std::span displayedColors(self.m_colors);
        return self.m_settings.denoise ? decltype(displayedColors)(self.m_unfilteredColors.span())
                                       : displayedColors;
    }
    /// Returns the part of `color` whose noise remains in the output.
    glm::vec4 computeResidual(const glm::vec4& color, Vec3 indirectRadiance) const;

    glm::ivec2 m_size{0};
    Settings m_settings;
    std::vector<glm::vec4> m_colors;
    // Each tile initializes these at its first sample, so that they do not delay the coarse image.
    Buffer<glm::vec4> m_unfilteredColors; ///< Empty unless `Settings::denoise` is set.
    Buffer<PixelFeatures> m_features;
    Buffer<float> m_meanSquaredResiduals;
};

} // namespace raygrove::inline render
