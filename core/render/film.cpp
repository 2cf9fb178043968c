#include "core/render/film.h"

#include <algorithm>

namespace raygrove::inline render {
namespace {

PixelFeatures computeFeatures(const FirstSurface& surface, Vec3 radiance, float depth)
{
    if (surface.normal == Vec3(0))
        return {};
    const Vec3 indirectRadiance = radiance - surface.directRadiance;
    const float irradiance = glm::dot(indirectRadiance, Vec3(1)) / glm::dot(surface.albedo + 1e-4f, Vec3(1));
    return {surface.albedo,
            surface.normal,
            indirectRadiance,
            irradiance * irradiance,
            surface.lightCosine,
            surface.visibleLightCosine,
            depth,
            1};
}

void addToMean(auto& mean, const auto& value, float weight)
{
    mean += (value - mean) * weight;
}

void addToMeanFeatures(PixelFeatures& mean, const PixelFeatures& sample, float weight)
{
    addToMean(mean.albedo, sample.albedo, weight);
    addToMean(mean.normal, sample.normal, weight);
    addToMean(mean.indirectRadiance, sample.indirectRadiance, weight);
    addToMean(mean.squaredIrradiance, sample.squaredIrradiance, weight);
    addToMean(mean.lightCosine, sample.lightCosine, weight);
    addToMean(mean.visibleLightCosine, sample.visibleLightCosine, weight);
    addToMean(mean.depth, sample.depth, weight);
    addToMean(mean.coverage, sample.coverage, weight);
}

} // namespace

Film::Film(glm::ivec2 size, const Settings& settings)
    : m_size(size), m_settings(settings), m_colors(size_t(size.x) * size.y),
      m_unfilteredColors(settings.denoise ? m_colors.size() : 0), m_features(m_unfilteredColors.size()),
      m_meanSquaredResiduals(settings.adaptiveSampling ? m_colors.size() : 0)
{
}

glm::vec4 Film::computeResidual(const glm::vec4& color, Vec3 indirectRadiance) const
{
    constexpr float filteredFraction = 0.7f;
    return color - glm::vec4(filteredFraction * indirectRadiance, 0);
}

[[gnu::flatten]] void Film::addSamples(const Tile& tile, const TileRadiance& radiance,
                                       std::span<const glm::vec4, raysPerTile> colors)
{
    // The coarse pass is displayed as it is, and so is each pixel's first sample until its block is denoised.
    if (tile.stride > 1)
        return tile.forEachPixel(
            m_size, [&](int rayIndex, size_t pixelIndex) { m_colors[pixelIndex] = colors[rayIndex]; });
    if (tile.sampleIndex == 0) {
        tile.forEachPixel(m_size, [&](int rayIndex, size_t pixelIndex) {
            m_colors[pixelIndex] = colors[rayIndex];
            if (m_settings.denoise) {
                m_unfilteredColors[pixelIndex] = colors[rayIndex];
                m_features[pixelIndex] = {};
            }
            if (m_settings.adaptiveSampling)
                m_meanSquaredResiduals[pixelIndex] = 0;
        });
    }
    const std::span meanColors = getMeanColors();
    const float weight = 1.0f / (tile.sampleIndex + 1);
    tile.forEachPixel(m_size, [&](int rayIndex, size_t pixelIndex) {
        if (colors[rayIndex].a == 0 && meanColors[pixelIndex].a == 0) // Every mean stays zero.
            return;
        addToMean(meanColors[pixelIndex], colors[rayIndex], weight);
        PixelFeatures features;
        if (m_settings.denoise) {
            features = computeFeatures(radiance.surfaces[rayIndex], radiance.colors[rayIndex],
                                       radiance.depths[rayIndex]);
            addToMeanFeatures(m_features[pixelIndex], features, weight);
            m_features[pixelIndex].sampleCount = tile.sampleIndex + 1;
        }
        if (m_settings.adaptiveSampling) {
            const glm::vec4 residual = computeResidual(colors[rayIndex], features.indirectRadiance);
            addToMean(m_meanSquaredResiduals[pixelIndex], glm::dot(residual, residual), weight);
        }
    });
}

[[gnu::flatten]] bool Film::hasConverged(const Tile& tile) const
{
    // The variance cannot show a detail that no sample has hit yet, so every tile gets a share of the
    // samples.
    const int sampleCount = tile.sampleIndex + 1;
    if (!m_settings.adaptiveSampling || sampleCount % 4 != 0 ||
        sampleCount < std::max(8, m_settings.sampleCount / 8))
        return false;
    float varianceSum = 0;
    int pixelCount = 0;
    tile.forEachPixel(m_size, [&](int, size_t pixelIndex) {
        const glm::vec4& color = getMeanColors()[pixelIndex];
        const glm::vec4 mean =
            computeResidual(color, m_settings.denoise ? m_features[pixelIndex].indirectRadiance : Vec3(0));
        // Per channel, after sRGB encoding, whose slope is about 1 / (2 sqrt(radiance)).
        varianceSum += (m_meanSquaredResiduals[pixelIndex] - glm::dot(mean, mean)) /
                       (4 * (color.r + color.g + color.b + 0.05f));
        ++pixelCount;
    });
    // Sample counts in proportion to the standard deviations minimize the image's squared error (Neyman
    // allocation). A tile with this deviation per sample gets all the samples.
    constexpr float referenceDeviation = 0.085f;
    const float sampledDeviation = referenceDeviation * sampleCount / m_settings.sampleCount;
    return varianceSum / pixelCount <= sampledDeviation * sampledDeviation;
}

void Film::denoise(const Projection& projection, glm::ivec2 origin)
{
    denoiseBlock(projection, origin, m_unfilteredColors.span(), m_features.span(), m_colors);
}

void Film::finish()
{
    m_unfilteredColors = {};
    m_features = {};
    m_meanSquaredResiduals = {};
}

} // namespace raygrove::inline render
