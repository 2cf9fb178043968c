// Extracts a plot's axes and marks from its table, independently of painting.
#pragma once

#include "core/figure/charts/axis.h"
#include "core/figure/view.h"

#include <QStringList>

namespace raygrove::inline figure {

/// A numeric axis, or a categorical axis with `categories[i]` at coordinate i.
struct PlotAxis {
    QString title;
    Axis axis;
    QStringList categories;
    std::vector<double> ticks; ///< If empty, the ticks are round numbers.
    bool isInteger = true;     ///< All values are integers, so fractional ticks are omitted.
};

struct PlotMark {
    double x = 0, y = 0;
    size_t series = 0;
    double value = 0;           ///< Value of a grid cell.
    double left = 0, right = 0; ///< A bar's extent along x.
    QString description;
    double yMin = y, yMax = y; ///< Error bar: range of repeated measurements.
    bool isBest = false;
};

struct PlotData {
    PlotAxis x, y;
    QStringList series;
    PlotAxis color;              ///< Color axis of a grid plot.
    std::vector<PlotMark> marks; ///< Sorted by series, then by x.
    size_t omittedRowCount = 0;  ///< Rows with a non-positive value on a logarithmic axis.
};

/// Throws Error if a column on a numeric axis contains text.
PlotData computePlotData(const PlotPanel& panel);

} // namespace raygrove::inline figure
