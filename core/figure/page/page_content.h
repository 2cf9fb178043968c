// Decides which captions, headings, legends and color bars a page has. Needs no fonts.
#pragma once

#include "core/figure/scene/legends.h"

namespace raygrove::inline figure {

struct PageContent {
    /// Each is empty or has one entry per panel, row or column. The placeholders of a heading refer to its
    /// first panel.
    QStringList panelCaptions, rowHeadings, columnHeadings;
    std::vector<size_t> colorBarPanels; ///< One panel index per color bar below the grid.
    bool hasPanelColorBars = true;      ///< Each heatmap has a color bar of its own.
    std::vector<LegendRow> sharedLegend;
    std::vector<std::vector<LegendRow>> panelLegends; ///< One entry per panel.
};

/// `columnCount` must be positive. Without `view.page`, there are only the panels' own legends and color
/// bars.
PageContent makePageContent(const View& view, int columnCount);

/// Returns the series of the plots in `view`, if there are several plots and they have the same series.
QStringList findSharedSeries(const View& view);

/// Returns the height in mm at which the panels have an aspect ratio of about 3:2. Requires `view.page`, and
/// a positive `view.columnCount`.
double estimatePageHeight(const View& view);

} // namespace raygrove::inline figure
