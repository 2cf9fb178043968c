#include "core/figure/animation/color_quantizer.h"

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

namespace raygrove::inline figure {
namespace {

constexpr int histogramBitCount = 6; ///< Per channel.

uint32_t getColorBinIndex(QRgb color)
{
    constexpr int shift = 8 - histogramBitCount;
    return (qRed(color) >> shift << 2 * histogramBitCount) | (qGreen(color) >> shift << histogramBitCount) |
           (qBlue(color) >> shift);
}

struct ColorBin {
    glm::dvec3 mean{0};
    double pixelCount = 0;
    uint32_t index = 0;
};

struct ColorCluster {
    explicit ColorCluster(std::span<ColorBin> clusterBins) : bins(clusterBins)
    {
        double pixelCount = 0;
        for (const ColorBin& bin : bins) {
            mean += bin.mean * bin.pixelCount;
            pixelCount += bin.pixelCount;
        }
        mean /= pixelCount;
        for (const ColorBin& bin : bins)
            squaredErrors += (bin.mean - mean) * (bin.mean - mean) * bin.pixelCount;
    }

    double totalError() const
    {
        return bins.size() > 1 ? squaredErrors.r + squaredErrors.g + squaredErrors.b : 0;
    }

    std::span<ColorBin> bins;
    glm::dvec3 mean{0}, squaredErrors{0};
};

/// Returns the bins that are not empty.
std::vector<ColorBin> computeColorHistogram(std::span<const QRgb> colors)
{
    std::vector<std::array<uint64_t, 4>> sums(1 << 3 * histogramBitCount);
    for (const QRgb color : colors) {
        auto& [red, green, blue, count] = sums[getColorBinIndex(color)];
        red += qRed(color);
        green += qGreen(color);
        blue += qBlue(color);
        ++count;
    }
    std::vector<ColorBin> bins;
    for (uint32_t index = 0; index < sums.size(); ++index)
        if (const auto& [red, green, blue, count] = sums[index]; count > 0)
            bins.push_back({glm::dvec3(red, green, blue) / double(count), double(count), index});
    return bins;
}

} // namespace

QuantizedColors quantizeColors(std::span<const QRgb> colors, size_t maxColorCount)
{
    std::vector<ColorBin> bins = computeColorHistogram(colors);
    if (bins.empty())
        return {};
    std::vector<ColorCluster> clusters{ColorCluster(bins)};
    while (clusters.size() < std::min(maxColorCount, bins.size())) {
        ColorCluster& cluster = *std::ranges::max_element(clusters, {}, &ColorCluster::totalError);
        const glm::dvec3 errors = cluster.squaredErrors;
        const int axis = std::ranges::max({0, 1, 2}, {}, [&](int channel) { return errors[channel]; });
        const std::span<ColorBin> upperBins = std::ranges::partition(
            cluster.bins, [&](const ColorBin& bin) { return bin.mean[axis] <= cluster.mean[axis]; });
        cluster = ColorCluster(cluster.bins.first(cluster.bins.size() - upperBins.size()));
        clusters.emplace_back(upperBins);
    }

    QuantizedColors result;
    std::vector<uint8_t> paletteIndexByBin(1 << 3 * histogramBitCount);
    for (const ColorCluster& cluster : clusters) {
        for (const ColorBin& bin : cluster.bins)
            paletteIndexByBin[bin.index] = result.palette.size();
        result.palette.push_back(
            qRgb(qRound(cluster.mean.r), qRound(cluster.mean.g), qRound(cluster.mean.b)));
    }
    result.indices.reserve(colors.size());
    for (const QRgb color : colors)
        result.indices.push_back(paletteIndexByBin[getColorBinIndex(color)]);
    return result;
}

} // namespace raygrove::inline figure
