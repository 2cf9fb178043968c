// Live values in captions, headings and annotations: {mean}, {sah:1} or {b.tree}.
#pragma once

#include "core/figure/view.h"

namespace raygrove::inline figure {

/// The values from `Nodes` on are measured from a tree, and those from `Mean` on from a heatmap.
enum class LiveValue {
    Tree,
    Scene,
    Triangles,
    Depth,
    Level,
    Nodes,
    Leaves,
    Sah,
    Mean,
    Median,
    Percentile95,
    Max
};

/// Returns a value that the panel at an index has, or std::monostate while it is being computed.
using LiveValueProvider = std::function<Cell(size_t panelIndex, LiveValue value)>;

/// Returns "a" for index 0, and "aa" for index 26.
QString formatPanelLetter(size_t panelIndex);

bool hasPlaceholders(const QString& text);
/// Returns whether `panel` has a value for every placeholder in `text` that does not name another panel.
bool canExpandPlaceholders(const QString& text, const Panel& panel);

/// Returns `value` if it needs no measurement, and otherwise a number of typical width, for layout.
Cell getUnmeasuredValue(const ScenePanel& scene, LiveValue value);

/// A placeholder without a panel letter refers to `panelIndex` or, if that is unset, to the first panel that
/// has its value. A missing value becomes a dash. Any other text in braces is kept. If `getValue` is null,
/// the values are those of getUnmeasuredValue().
QString expandPlaceholders(const QString& text, std::span<const Panel> panels,
                           std::optional<size_t> panelIndex, const LiveValueProvider& getValue = {});

} // namespace raygrove::inline figure
