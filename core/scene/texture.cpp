#include "core/scene/texture.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>

namespace raygrove::inline scene {
namespace {

const std::array<float, 256> srgbToLinear = [] {
    std::array<float, 256> table{};
    for (size_t code = 0; code < table.size(); ++code)
        table[code] = glm::convertSRGBToLinear(Vec3(code / 255.0f)).r;
    return table;
}();

/// Indexed by the square root of the linear value, in which sRGB is nearly linear.
const std::array<uint8_t, 1024> rootToSrgb = [] {
    std::array<uint8_t, 1024> table{};
    for (size_t index = 0; index < table.size(); ++index)
        table[index] = packSrgb(convertLinearToSrgb(Vec3(std::pow(index / 1023.0f, 2.0f)))) & 255;
    return table;
}();

TextureImage halveResolution(const TextureImage& source)
{
    TextureImage result{.size = (source.size + 1) / 2, .meanColor = source.meanColor};
    result.texels.reserve(size_t(result.size.x) * result.size.y);
    for (int y = 0; y < source.size.y; y += 2) {
        const uint32_t* upperRow = &source.texels[size_t(y) * source.size.x];
        const uint32_t* lowerRow = y + 1 < source.size.y ? upperRow + source.size.x : upperRow;
        for (int x = 0; x < source.size.x; x += 2) {
            const int nextX = std::min(x + 1, source.size.x - 1);
            const Vec3 sum = unpackSrgb(upperRow[x]) + unpackSrgb(upperRow[nextX]) + unpackSrgb(lowerRow[x]) +
                             unpackSrgb(lowerRow[nextX]);
            const glm::ivec3 indices = glm::sqrt(0.25f * sum) * 1023.0f + 0.5f;
            result.texels.push_back(rootToSrgb[indices.r] << 16 | rootToSrgb[indices.g] << 8 |
                                    rootToSrgb[indices.b]);
        }
    }
    return result;
}

/// Returns 0 for the full resolution. `texelCount` is the footprint's area in texels of that resolution.
size_t selectMipLevel(const TextureImage& image, float texelCount)
{
    return texelCount >= 1 ? std::min<size_t>(std::ilogb(texelCount) / 2, image.mipLevels.size()) : 0;
}

/// The two texels to interpolate along one axis.
struct TexelPair {
    int first, second;
    float secondWeight;
};

TexelPair findTexelPair(float coordinate, int texelCount, WrapMode wrapMode)
{
    if (wrapMode == WrapMode::Repeat)
        coordinate = glm::fract(coordinate);
    else if (wrapMode == WrapMode::MirroredRepeat)
        coordinate = 1 - std::abs(2 * glm::fract(0.5f * coordinate) - 1);
    // Texel centers are at half-integer positions.
    const float position = std::clamp(coordinate, 0.0f, 1.0f) * texelCount + 0.5f;
    const int second = static_cast<int>(position);
    const bool repeats = wrapMode == WrapMode::Repeat;
    const int beforeFirst = repeats ? texelCount - 1 : 0;
    const int afterLast = repeats ? 0 : texelCount - 1;
    return {second > 0 ? second - 1 : beforeFirst, second < texelCount ? second : afterLast,
            position - second};
}

} // namespace

Vec3 unpackSrgb(uint32_t packedColor)
{
    return {srgbToLinear[packedColor >> 16 & 255], srgbToLinear[packedColor >> 8 & 255],
            srgbToLinear[packedColor & 255]};
}

uint32_t packSrgb(Vec3 srgbColor)
{
    const auto quantize = [](float value) {
        return static_cast<uint32_t>(value > 0 ? std::rint(255 * std::min(value, 1.0f)) : 0);
    };
    return quantize(srgbColor.r) << 16 | quantize(srgbColor.g) << 8 | quantize(srgbColor.b);
}

Vec3 convertLinearToSrgb(Vec3 linearColor)
{
    return glm::convertLinearToSRGB(linearColor);
}

size_t TextureImage::byteCount() const
{
    size_t texelCount = texels.size();
    for (const TextureImage& level : mipLevels)
        texelCount += level.texels.size();
    return texelCount * sizeof(uint32_t);
}

void generateMipLevels(TextureImage& image)
{
    image.mipLevels.clear();
    for (const TextureImage* level = &image; level->texels.size() > 1; level = &image.mipLevels.back())
        image.mipLevels.push_back(halveResolution(*level));
}

Vec3 Texture::sample(Vec2 coordinates, float footprintArea) const
{
    const Vec2 point = transform * Vec3(coordinates, 1);
    if (!std::isfinite(point.x + point.y))
        return meanColor();
    const size_t levelIndex = selectMipLevel(
        *image, footprintArea * std::abs(glm::determinant(glm::mat2(transform))) * image->texels.size());
    const TextureImage& level = levelIndex == 0 ? *image : image->mipLevels[levelIndex - 1];
    const TexelPair columns = findTexelPair(point.x, level.size.x, wrapModes[0]);
    const TexelPair rows = findTexelPair(point.y, level.size.y, wrapModes[1]);
    Vec2 weights(columns.secondWeight, rows.secondWeight);
    if (!isBilinear)
        weights = glm::step(0.5f, weights);
    const auto sampleRow = [&](int row) {
        const uint32_t* texels = &level.texels[size_t(row) * level.size.x];
        return glm::mix(unpackSrgb(texels[columns.first]), unpackSrgb(texels[columns.second]), weights.x);
    };
    return factor * glm::mix(sampleRow(rows.first), sampleRow(rows.second), weights.y);
}

} // namespace raygrove::inline scene
