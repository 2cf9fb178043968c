#include "core/figure/scene/color_scale.h"

#include "core/figure/style.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace raygrove::inline figure {

HeatSummary summarizeHeatValues(std::vector<float> values)
{
    if (values.empty())
        return {};
    HeatSummary summary{values.size(), std::accumulate(values.begin(), values.end(), 0.0) / values.size()};
    // Percentiles are queried in ascending order, so each nth_element() call partitions a smaller range.
    auto searchBegin = values.begin();
    const auto computePercentile = [&](double fraction) {
        const auto nth = values.begin() + static_cast<ptrdiff_t>(std::ceil(fraction * values.size()) - 1);
        std::nth_element(searchBegin, nth, values.end());
        return *(searchBegin = nth);
    };
    summary.minimum = std::ranges::min(values);
    const double negativeMagnitude = summary.minimum < 0 ? -computePercentile(0.004) : 0;
    summary.median = computePercentile(0.5);
    summary.percentile95 = computePercentile(0.95);
    summary.scaleMax = std::max<double>(negativeMagnitude, computePercentile(0.996));
    summary.maximum = computePercentile(1);
    return summary;
}

Text getLabel(Counter counter)
{
    return std::array{Text::tr("Nodes visited"),       Text::tr("Triangles tested"),
                      Text::tr("Boxes tested"),        Text::tr("Planes tested"),
                      Text::tr("Leaves visited"),      Text::tr("Max stack depth"),
                      Text::tr("Wasted nodes"),        Text::tr("Weighted cost"),
                      Text::tr("Warp divergence (%)"), Text::tr("Instances entered"),
                      Text::tr("TLAS nodes visited"),  Text::tr("BLAS nodes visited"),
                      Text::tr("Bytes read"),          Text::tr("Cache lines touched"),
                      Text::tr("Cache misses")}[static_cast<size_t>(counter)];
}

Text getLabel(std::optional<RayKind> rayKind)
{
    if (!rayKind)
        return Text::tr("All rays");
    return std::array{Text::tr("Primary rays"), Text::tr("Shadow rays"),
                      Text::tr("Secondary rays")}[static_cast<size_t>(*rayKind)];
}

HeatGroupKey makeHeatGroupKey(const RenderRequest& request)
{
    const auto& settings = std::get<HeatmapSettings>(request.settings);
    return {settings.counter, settings.rayKind, request.baselineTree != nullptr};
}

Text makeHeatmapTitle(const RenderRequest& request)
{
    const auto& settings = std::get<HeatmapSettings>(request.settings);
    const Text title = Text::tr("%1 · %2").arg(getLabel(settings.counter)).arg(getLabel(settings.rayKind));
    return request.baselineTree ? Text::tr("Difference: %1").arg(title) : title;
}

ColorScale::ColorScale(const ScenePanel& panel, const HeatGroups& groups)
    : m_isLogarithmic(panel.scale.logarithmic), m_isSigned(panel.request.baselineTree)
{
    const auto group = groups.find(makeHeatGroupKey(panel.request));
    m_maximum = panel.scale.lockedMax.value_or(
        Axis::fromRange(0, group == groups.end() ? 1 : std::max(group->second.scaleMax, 1.0), false,
                        m_isSigned ? 5 : 10)
            .high);
}

double ColorScale::normalize(double value) const
{
    const double magnitude = std::min(m_isLogarithmic ? std::log1p(std::abs(value)) / std::log1p(m_maximum)
                                                      : std::abs(value) / m_maximum,
                                      1.0);
    return m_isSigned ? 0.5 + std::copysign(magnitude, value) / 2 : magnitude;
}

QRgb ColorScale::sampleColor(double fraction) const
{
    return m_isSigned ? sampleDivergingColormap(fraction) : sampleViridis(fraction);
}

std::vector<double> ColorScale::computeTicks() const
{
    std::vector<double> ticks{m_maximum, 0};
    for (const double tick :
         Axis{m_isLogarithmic ? 1.0 : 0.0, std::max(m_maximum, 2.0), m_isLogarithmic}.computeTicks(
             m_isSigned ? 2 : 5))
        if (tick == std::round(tick) && std::ranges::all_of(ticks, [&](double existingTick) {
                return std::abs(normalize(tick) - normalize(existingTick)) > 0.13;
            }))
            ticks.push_back(tick);
    for (const double tick : std::vector(ticks))
        if (m_isSigned && tick > 0)
            ticks.push_back(-tick);
    return ticks;
}

QImage ColorScale::colorize(const std::vector<float>& heatValues, glm::ivec2 size) const
{
    std::array<QRgb, 513> colors{};
    for (size_t index = 0; index < colors.size(); ++index)
        colors[index] = sampleColor(index / 512.0);
    QImage image(size.x, size.y, QImage::Format_ARGB32_Premultiplied);
    // Cache the last lookup, since adjacent pixels often have equal values.
    std::pair<float, QRgb> cachedColor(NAN, 0);
    std::ranges::transform(heatValues, reinterpret_cast<QRgb*>(image.bits()), [&](float value) {
        if (value != cachedColor.first)
            cachedColor = {value, std::isnan(value) ? 0 : colors[qRound(512 * normalize(value))]};
        return cachedColor.second;
    });
    return image;
}

} // namespace raygrove::inline figure
