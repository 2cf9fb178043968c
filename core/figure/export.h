// Exports a View to an image or table file.
#pragma once

#include "core/figure/style.h"
#include "core/figure/view.h"
#include "core/qt_support/output_file.h"

#include <QImage>
#include <QSize>

namespace raygrove::inline figure {

inline constexpr int maxImageDimension = 16'384;

struct ImageFormat {
    QSize size{1600, 1000}; ///< In pixels. If `View::page` is set, the page size and DPI override it.
    double dotsPerInch = 300;
    FigureStyle style = FigureStyle::makeDark();
    QByteArray graph; ///< Serialized node graph to embed in the file's metadata.
};

/// Lowercase, without the leading dot.
QStringList getImageExtensions();
QStringList getExportExtensions();
/// The formats that hold only a whole sequence, and no single image.
QStringList getVideoExtensions();

/// Writes an image, or a table if `view` is a single table or plot; the extension of `target.path` selects
/// the format. Font sizes and line widths scale up for images larger than a screen. Throws Error.
void exportView(const View& view, const OutputTarget& target, const ImageFormat& format, Progress& progress);
/// Writes `makeView(i)` to `paths[i]`, subject to the write restrictions of `target`. On failure, no file is
/// modified.
void exportViews(const OutputTarget& target, const QStringList& paths,
                 const std::function<View(int index)>& makeView, const ImageFormat& format,
                 Progress& progress);

/// Renders `view` to completion at exactly `size` and `style.scale`.
QImage renderViewToImage(const View& view, QSize size, const FigureStyle& style, Progress& progress);

/// Writes the output of the `paint` callback as PNG, SVG or PDF.
void writeImage(const OutputTarget& target, const ImageFormat& format,
                const std::function<void(QPainter&)>& paint);

/// Returns the node graph embedded in the exported image at `path`. Throws Error if there is none.
QByteArray readEmbeddedGraph(const QString& path);

} // namespace raygrove::inline figure
