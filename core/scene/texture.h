// Base-color textures, and the 8-bit sRGB encoding that they share with vertex colors.
#pragma once

#include "core/geometry/vector.h"

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace raygrove::inline scene {

/// Converts 0xRRGGBB in sRGB to linear RGB. Ignores the top byte.
Vec3 unpackSrgb(uint32_t packedColor);
/// Packs sRGB components as 0xRRGGBB. Clamps them to [0, 1]; NaN becomes 0.
uint32_t packSrgb(Vec3 srgbColor);
Vec3 convertLinearToSrgb(Vec3 linearColor);

struct TextureImage {
    glm::ivec2 size{0};
    std::vector<uint32_t> texels; ///< Row-major from the top left, in the format of packSrgb().
    Vec3 meanColor{0};            ///< Linear RGB.
    /// Empty, or the image at half the resolution, at a quarter, and so on down to one texel.
    std::vector<TextureImage> mipLevels;

    size_t byteCount() const;
};

/// Fills `image.mipLevels` with a box filter in linear RGB.
void generateMipLevels(TextureImage& image);

enum class WrapMode { Repeat, MirroredRepeat, ClampToEdge };

struct Texture {
    std::shared_ptr<const TextureImage> image;
    Vec3 factor{1}; ///< Multiplies the image's linear color.
    /// Maps (u, v, 1) to image coordinates, from (0, 0) at the top left to (1, 1) at the bottom right.
    glm::mat3x2 transform{1};
    std::array<WrapMode, 2> wrapModes{WrapMode::Repeat, WrapMode::Repeat};
    bool isBilinear = true; ///< If false, sample() returns the nearest texel.

    Vec3 meanColor() const { return factor * image->meanColor; }
    /// Returns linear RGB, or meanColor() if `coordinates` is not finite. Reads the coarsest mip level whose
    /// texels are no larger than `footprintArea`, an area in the space of `coordinates`.
    Vec3 sample(Vec2 coordinates, float footprintArea = 0) const;
};

} // namespace raygrove::inline scene
