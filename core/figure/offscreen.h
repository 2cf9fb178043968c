// The steps that the export of an image and of an animation share.
#pragma once

#include "core/figure/export.h"
#include "core/figure/figure.h"

#include <QPdfWriter>

namespace raygrove::inline figure {

using PaintCallback = std::function<void(QPainter&)>;

/// Precedes the embedded graph in a file's metadata.
inline constexpr const char* graphKey = "raygrove-graph";
/// Marks an animation, which has no embedded graph unless it is a PDF.
inline constexpr const char* animationSignature = "Raygrove animation";

/// Identifies a file that Raygrove exported, from its first bytes.
bool isExportedImage(const QByteArray& header);
QByteArray makeGraphMetadata(const ImageFormat& format);

/// Applies the size of `view.page`, and scales the style up for an image larger than a screen. Throws Error
/// if the image is too large or its typeface is missing.
ImageFormat resolveImageFormat(const View& view, ImageFormat format);

/// Renders `view` to completion, reusing the renders in `figure` that are still valid. The callback refers to
/// `figure` and `progress`.
PaintCallback renderFigure(Figure& figure, const View& view, QSize size, const FigureStyle& style,
                           Progress& progress);

QImage paintToImage(QSize size, const QColor& background, const PaintCallback& paint);

/// Writes a PDF to a device, and completes it on destruction.
class PdfDocument {
public:
    PdfDocument(QIODevice& device, const ImageFormat& format);

    /// `paint` draws in the pixel coordinates of the format.
    void addPage(const PaintCallback& paint);

private:
    QPdfWriter m_writer;
    QPainter m_painter;
    QSize m_size;
};

} // namespace raygrove::inline figure
