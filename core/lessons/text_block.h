// Wraps RichText to a width and paints it, on the screen and in a PDF alike.
#pragma once

#include "core/lessons/rich_text.h"

#include <QPainter>
#include <QTextLayout>

namespace raygrove::inline lessons {

struct TextStyle {
    QFont font; ///< Sized in pixels.
    QColor color, valueColor;
    Qt::Alignment alignment = Qt::AlignLeft;
};

QFont makeCodeFont(int pixelSize);

/// Returns the color of `shape` among text of `textColor`. A mark is darkened where the text is dark.
QColor getMathShapeColor(const MathBox::Shape& shape, const QColor& textColor);

class TextBlock {
public:
    /// A formula that is wider than `width` is scaled down to fit.
    TextBlock(RichText text, const TextStyle& style, double width);

    double height() const { return m_height; }
    QString plainText() const { return toPlainText(m_text); }
    /// The origin is the top left corner of the block.
    void paint(QPainter& painter) const;

    struct Link {
        QRectF rect;
        QString termKey;
    };
    /// Returns one entry for each line that a glossary term occupies.
    std::vector<Link> listLinks() const;

private:
    double getMathScale(const MathBox& math) const;
    void breakLines();

    RichText m_text;
    TextStyle m_style;
    double m_width, m_height = 0;
    std::vector<int> m_offsets; ///< The start of each span in the text of `m_layout`.
    QTextLayout m_layout;
};

} // namespace raygrove::inline lessons
