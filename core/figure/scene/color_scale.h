// Maps per-pixel heatmap counts to colors, summary statistics and labels.
#pragma once

#include "core/figure/charts/axis.h"
#include "core/figure/view.h"

#include <QImage>

#include <QRgb>

#include <map>

namespace raygrove::inline figure {

struct HeatSummary {
    size_t pixelCount = 0;
    double mean = 0, median = 0, percentile95 = 0, minimum = 0, maximum = 0;
    /// The 99.6th-percentile magnitude, so that outliers do not compress the color range.
    double scaleMax = 0;
};

/// `values` is the result of ProgressiveRenderer::collectComparableHeat().
HeatSummary summarizeHeatValues(std::vector<float> values);

/// State shared by all visible heatmaps of the same counter.
struct HeatGroup {
    double scaleMax = 0;            ///< Maximum of `HeatSummary::scaleMax` over the group.
    double minFrameSide = infinity; ///< Minimum of `Projection::frameSide` over the group.
    /// Minimum width and height, each normalized by its heatmap's `Projection::frameSide`.
    glm::dvec2 minAspect{infinity};

    void addProjection(const Projection& projection)
    {
        minFrameSide = std::min(minFrameSide, projection.frameSide);
        minAspect = glm::min(minAspect, glm::dvec2(projection.size) / projection.frameSide);
    }
    /// Returns the largest resolution whose field of view is contained in every heatmap's. All summaries are
    /// computed at this resolution, so that heatmaps with the same camera are compared on identical rays.
    glm::ivec2 computeCommonSize() const { return glm::max(glm::round(minAspect * minFrameSide), 1.0); }

    bool operator==(const HeatGroup&) const = default;
};

/// Heatmaps with equal keys share a color scale.
struct HeatGroupKey {
    Counter counter;
    std::optional<RayKind> rayKind;
    bool isDifference;

    auto operator<=>(const HeatGroupKey&) const = default;
};

using HeatGroups = std::map<HeatGroupKey, HeatGroup>;

HeatGroupKey makeHeatGroupKey(const RenderRequest& request);
/// For example, "Nodes visited · Primary rays".
Text makeHeatmapTitle(const RenderRequest& request);
Text getLabel(Counter counter);
Text getLabel(std::optional<RayKind> rayKind);

class ColorScale {
public:
    ColorScale(const ScenePanel& panel, const HeatGroups& groups);

    /// Maps `value` to [0, 1]. A logarithmic scale uses log(1 + |value|), which is defined at zero.
    double normalize(double value) const;
    QRgb sampleColor(double fraction) const;
    std::vector<double> computeTicks() const;
    double maximum() const { return m_maximum; }
    bool isSigned() const { return m_isSigned; }

    QImage colorize(const std::vector<float>& heatValues, glm::ivec2 size) const;

    bool operator==(const ColorScale&) const = default;

private:
    double m_maximum = 1;
    bool m_isLogarithmic, m_isSigned;
};

} // namespace raygrove::inline figure
