#include "core/figure/page/text_block.h"

#include <QFontMetricsF>
#include <QTextLayout>
#include <algorithm>

namespace raygrove::inline figure {

QStringList wrapText(const QString& text, const QFont& font, double width)
{
    QTextLayout layout(QString(text).replace('\n', QChar::LineSeparator), font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid() && !text.isEmpty();
         line = layout.createLine()) {
        line.setLineWidth(std::max(width, 1.0));
        lines += text.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines;
}

void paintTextBlock(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text)
{
    constexpr double minZoom = 0.3;
    constexpr double baselineOffset = 10.3;
    double zoom = 1;
    QStringList lines = wrapText(text, painter.font(), rect.width());
    while (zoom > minZoom && lines.size() * textLineHeight * zoom > rect.height() + 0.01) {
        zoom *= 0.95;
        lines = wrapText(text, painter.font(), rect.width() / zoom);
    }
    const QSizeF size = rect.size() / zoom;
    const QFontMetricsF metrics(painter.font());
    double y = alignment & Qt::AlignBottom ? size.height() - lines.size() * textLineHeight : 0;
    painter.save();
    painter.translate(rect.topLeft());
    painter.scale(zoom, zoom);
    for (const QString& line : std::as_const(lines)) {
        const double x =
            alignment & Qt::AlignHCenter ? (size.width() - metrics.horizontalAdvance(line)) / 2 : 0;
        painter.drawText(QPointF(x, y + baselineOffset), line);
        y += textLineHeight;
    }
    painter.restore();
}

} // namespace raygrove::inline figure
