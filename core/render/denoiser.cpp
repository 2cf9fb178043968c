// The loops run over fixed-size planes without branches, so that the compiler vectorizes them.
#include "core/render/denoiser.h"

#include "core/render/lighting.h"

#include <algorithm>
#include <memory>

namespace raygrove::inline render {
namespace {

constexpr int irradianceLevelCount = 3;
/// The pixels around a block on which it depends: 1 for the variance, and 1, 2 and 4 for the levels.
constexpr int apronSize = 1 << irradianceLevelCount;
constexpr int planeWidth = denoiserBlockSize + 2 * apronSize;

using Plane = std::array<float, size_t{planeWidth} * planeWidth>;
using PlaneRow = std::array<float, planeWidth>;

constexpr std::array<glm::ivec2, 8> neighborOffsets{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

struct GeometryPlanes {
    std::array<Plane, 3> normals;
    Plane depths;
    Plane inverseViewExtents; ///< 1 / the width of the camera's frame at each pixel's depth.
};

template <size_t ChannelCount>
struct SignalPlanes {
    std::array<Plane, ChannelCount> channels;
    Plane variances; ///< Of the mean of the channels.
    Plane weights;   ///< The pixel's confidence; 0 if it has no value.
};

/// Approximates exp(-`exponent`), and is exactly 0 from 8 on.
float computeFalloff(float exponent)
{
    float result = std::max(1 - exponent / 8, 0.0f);
    result *= result;
    result *= result;
    return result * result;
}

float getKernelWeight(glm::ivec2 offset)
{
    return offset.x != 0 && offset.y != 0 ? 0.3f : 0.55f;
}

/// A pixel's own variance estimate is too noisy to guide the filter.
template <size_t ChannelCount>
void smoothVariances(SignalPlanes<ChannelCount>& signal)
{
    const Plane variances = signal.variances;
    for (int row = 1; row < planeWidth - 1; ++row) {
        // The ranges overlap, so that each is a whole number of vectors.
        for (const int firstColumn : {1, planeWidth / 2 - 1}) {
            const int start = row * planeWidth + firstColumn;
            std::array<float, planeWidth / 2> sums;
            std::array<float, planeWidth / 2> weightSums;
            for (int x = 0; x < planeWidth / 2; ++x) {
                weightSums[x] = signal.weights[start + x] + 1e-6f;
                sums[x] = weightSums[x] * variances[start + x];
            }
            for (const glm::ivec2 offset : neighborOffsets) {
                const int neighborStart = start + offset.y * planeWidth + offset.x;
                for (int x = 0; x < planeWidth / 2; ++x) {
                    const float weight = getKernelWeight(offset) * signal.weights[neighborStart + x];
                    weightSums[x] += weight;
                    sums[x] += weight * variances[neighborStart + x];
                }
            }
            for (int x = 0; x < planeWidth / 2; ++x)
                signal.variances[start + x] = sums[x] / weightSums[x];
        }
    }
}

/// Averages each pixel with its 8 neighbors at the distance `step`. `differenceScale` weights their squared
/// difference, in units of the lesser variance.
template <size_t ChannelCount>
void applyWaveletLevel(const GeometryPlanes& geometry, const SignalPlanes<ChannelCount>& input, int step,
                       float differenceScale, SignalPlanes<ChannelCount>& output)
{
    constexpr float normalScale = 5;
    constexpr float depthScale = 12;
    output.weights = input.weights;
    // Rows are processed whole. As with the rows that are skipped, no later level reads the first and last
    // 2 * `step` columns for a pixel of the block.
    for (int row = 2 * step; row < planeWidth - 2 * step; ++row) {
        const int rowStart = row * planeWidth;
        std::array<PlaneRow, ChannelCount> sums{};
        PlaneRow weightSums;
        PlaneRow varianceSums;
        for (int x = 0; x < planeWidth; ++x) {
            weightSums[x] = input.weights[rowStart + x] + 1e-6f;
            varianceSums[x] = weightSums[x] * weightSums[x] * input.variances[rowStart + x];
        }
        for (const glm::ivec2 offset : neighborOffsets) {
            const int neighborStart = rowStart + step * (offset.y * planeWidth + offset.x);
            for (int x = 0; x < planeWidth; ++x) {
                const auto getDifference = [&](const Plane& plane) {
                    return plane[neighborStart + x] - plane[rowStart + x];
                };
                const Vec3 normalDifference(getDifference(geometry.normals[0]),
                                            getDifference(geometry.normals[1]),
                                            getDifference(geometry.normals[2]));
                float difference = 0;
#pragma GCC unroll 3
                for (const Plane& channel : input.channels)
                    difference += getDifference(channel) * (1.0f / ChannelCount);
                const float neighborVariance = input.variances[neighborStart + x];
                const float weight =
                    getKernelWeight(offset) * input.weights[neighborStart + x] *
                    computeFalloff(normalScale * glm::dot(normalDifference, normalDifference) +
                                   depthScale * std::abs(getDifference(geometry.depths)) *
                                       geometry.inverseViewExtents[rowStart + x] +
                                   differenceScale * difference * difference /
                                       (std::min(input.variances[rowStart + x], neighborVariance) + 1e-9f));
#pragma GCC unroll 3
                for (size_t channel = 0; channel < ChannelCount; ++channel)
                    sums[channel][x] += weight * getDifference(input.channels[channel]);
                weightSums[x] += weight;
                varianceSums[x] += weight * weight * neighborVariance;
            }
        }
        for (int x = 0; x < planeWidth; ++x) {
            for (size_t channel = 0; channel < ChannelCount; ++channel)
                output.channels[channel][rowStart + x] =
                    input.channels[channel][rowStart + x] + sums[channel][x] / weightSums[x];
            output.variances[rowStart + x] = varianceSums[x] / (weightSums[x] * weightSums[x]);
        }
    }
}

Vec3 computeIrradiance(const PixelFeatures& pixel)
{
    return pixel.indirectRadiance / (pixel.albedo + 1e-4f);
}

float computeVisibility(const PixelFeatures& pixel)
{
    return pixel.visibleLightCosine / (pixel.lightCosine + 1e-6f);
}

struct BlockPlanes {
    void storePixel(int index, const PixelFeatures& pixel, const Projection& projection)
    {
        const float inverseCoverage = 1 / pixel.coverage;
        const Vec3 pixelIrradiance = computeIrradiance(pixel);
        for (int axis = 0; axis < 3; ++axis) {
            geometry.normals[axis][index] = pixel.normal[axis] * inverseCoverage;
            irradiance[0].channels[axis][index] = pixelIrradiance[axis];
        }
        geometry.depths[index] = pixel.depth * inverseCoverage;
        geometry.inverseViewExtents[index] =
            1 / std::max(projection.computePixelSize(geometry.depths[index]) * float(projection.frameSide),
                         1e-30f);

        // A few samples often underestimate the variance, which leaves speckles, so a typical one is assumed.
        const float mean = glm::dot(pixelIrradiance, Vec3(1.0f / 3));
        irradiance[0].variances[index] =
            pixel.sampleCount <= 4
                ? 0.3f * mean * mean / pixel.sampleCount
                : std::max(pixel.squaredIrradiance * inverseCoverage - mean * mean, 0.0f) / pixel.sampleCount;
        irradiance[0].weights[index] = pixel.coverage;

        const float pixelVisibility = computeVisibility(pixel);
        visibility[0].channels[0][index] = pixelVisibility;
        visibility[0].variances[index] =
            std::max(pixelVisibility * (1 - pixelVisibility), 0.0f) / pixel.sampleCount;
        visibility[0].weights[index] = pixel.lightCosine;
    }

    GeometryPlanes geometry;
    /// Double buffers: each level reads one and writes the other.
    std::array<SignalPlanes<3>, 2> irradiance;
    std::array<SignalPlanes<1>, 2> visibility;
};

/// Calls `visit(planeIndex, pixelIndex)` for the pixels of the image that are within `margin` of the block.
void forEachBlockPixel(glm::ivec2 size, glm::ivec2 origin, int margin, const auto& visit)
{
    const glm::ivec2 begin = glm::max(origin - margin, 0);
    const glm::ivec2 end = glm::min(origin + denoiserBlockSize + margin, size);
    for (int y = begin.y; y < end.y; ++y)
        for (int x = begin.x; x < end.x; ++x)
            visit((y - origin.y + apronSize) * planeWidth + x - origin.x + apronSize, size_t(y) * size.x + x);
}

} // namespace

void denoiseBlock(const Projection& projection, glm::ivec2 origin, std::span<const glm::vec4> colors,
                  std::span<const PixelFeatures> features, std::span<glm::vec4> output)
{
    std::unique_ptr<BlockPlanes> planes;
    forEachBlockPixel(projection.size, origin, apronSize, [&](int planeIndex, size_t pixelIndex) {
        if (features[pixelIndex].coverage == 0)
            return;
        if (!planes)
            planes = std::make_unique<BlockPlanes>();
        planes->storePixel(planeIndex, features[pixelIndex], projection);
    });
    if (!planes)
        return forEachBlockPixel(projection.size, origin, 0,
                                 [&](int, size_t pixelIndex) { output[pixelIndex] = colors[pixelIndex]; });

    auto& [geometry, irradiance, visibility] = *planes;
    smoothVariances(irradiance[0]);
    for (int level = 0; level < irradianceLevelCount; ++level)
        applyWaveletLevel(geometry, irradiance[level % 2], 1 << level, 0.07f, irradiance[1 - level % 2]);
    // A wider kernel would erase thin shadows.
    smoothVariances(visibility[0]);
    applyWaveletLevel(geometry, visibility[0], 1, 0.35f, visibility[1]);

    const auto& channels = irradiance[irradianceLevelCount % 2].channels;
    forEachBlockPixel(projection.size, origin, 0, [&](int planeIndex, size_t pixelIndex) {
        const PixelFeatures& pixel = features[pixelIndex];
        const Vec3 indirectChange =
            Vec3(channels[0][planeIndex], channels[1][planeIndex], channels[2][planeIndex]) -
            computeIrradiance(pixel);
        const float directChange =
            pixel.lightCosine * (visibility[1].channels[0][planeIndex] - computeVisibility(pixel));
        output[pixelIndex] =
            glm::max(colors[pixelIndex] +
                         glm::vec4(pixel.albedo * (indirectChange + Lighting::lightColor * directChange), 0),
                     0.0f);
    });
}

} // namespace raygrove::inline render
