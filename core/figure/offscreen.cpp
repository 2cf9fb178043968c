#include "core/figure/offscreen.h"

#include "core/base/error.h"
#include "core/base/lock_suspension.h"

#include <QPageLayout>
#include <QPageSize>
#include <cmath>

namespace raygrove::inline figure {

bool isExportedImage(const QByteArray& header)
{
    // Every image format stores `graphKey` in its header, even if the embedded graph is empty.
    return header.contains(graphKey) || header.contains("<title>Raygrove</title>") ||
           header.contains(animationSignature);
}

QByteArray makeGraphMetadata(const ImageFormat& format)
{
    return graphKey + (':' + format.graph.toBase64());
}

ImageFormat resolveImageFormat(const View& view, ImageFormat format)
{
    if (view.page) {
        requireTypeface(view.page->typeface);
        format.size = (view.page->sizeInMillimeters * format.dotsPerInch / 25.4).toSize();
    }
    if (std::max(format.size.width(), format.size.height()) > maxImageDimension)
        throw Error(Text::tr("Image size %1 × %2 exceeds the maximum of %3 pixels per side.")
                        .arg(format.size.width())
                        .arg(format.size.height())
                        .arg(Text::fromCount(maxImageDimension)));
    format.style.scale = std::max(1.0, std::sqrt(double(format.size.width()) * format.size.height()) / 1000);
    return format;
}

PaintCallback renderFigure(Figure& figure, const View& view, QSize size, const FigureStyle& style,
                           Progress& progress)
{
    figure.setView(view, size, style);
    progress.advance(figure.fraction());
    yieldToPendingTiming(progress);
    while (!figure.isDone()) {
        const double previousFraction = figure.fraction();
        figure.refine(Clock::now() + std::chrono::milliseconds(100), progress);
        progress.advance(figure.fraction() - previousFraction);
        yieldToPendingTiming(progress);
    }
    return [&figure, &progress](QPainter& painter) {
        HeatGroups groups;
        figure.addToHeatGroups(groups);
        figure.paint(painter, groups, true, progress);
    };
}

QImage paintToImage(QSize size, const QColor& background, const PaintCallback& paint)
{
    QImage image(size, background.alpha() == 0 ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(background);
    QPainter painter(&image);
    paint(painter);
    painter.end();
    return image;
}

PdfDocument::PdfDocument(QIODevice& device, const ImageFormat& format)
    : m_writer(&device), m_size(format.size)
{
    m_writer.setResolution(72);
    m_writer.setPageLayout({QPageSize(QSizeF(format.size) * 72 / format.dotsPerInch, QPageSize::Point, {},
                                      QPageSize::ExactMatch),
                            QPageLayout::Portrait,
                            {}});
    m_writer.setDocumentXmpMetadata(
        R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
        R"(<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" dc:source=")" +
        makeGraphMetadata(format) + R"("/></rdf:RDF></x:xmpmeta>)");
}

void PdfDocument::addPage(const PaintCallback& paint)
{
    if (m_painter.isActive())
        m_writer.newPage();
    else
        m_painter.begin(&m_writer);
    m_painter.setRenderHint(QPainter::LosslessImageRendering);
    m_painter.setTransform(QTransform::fromScale(double(m_writer.width()) / m_size.width(),
                                                 double(m_writer.height()) / m_size.height()));
    paint(m_painter);
}

} // namespace raygrove::inline figure
