#include "core/figure/style.h"
#include "core/base/error.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <QFontDatabase>
#include <QLinearGradient>

namespace raygrove::inline figure {
namespace {

QRgb interpolateColorStops(std::span<const QRgb> stops, double fraction)
{
    const double position = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
    const size_t lowerIndex = std::min(static_cast<size_t>(position), stops.size() - 2);
    const auto interpolateChannel = [&](int (*channel)(QRgb)) {
        return qRound(
            std::lerp(channel(stops[lowerIndex]), channel(stops[lowerIndex + 1]), position - lowerIndex));
    };
    return qRgb(interpolateChannel(qRed), interpolateChannel(qGreen), interpolateChannel(qBlue));
}

QString getLatinModernFamily(Typeface typeface)
{
    return typeface == Typeface::Serif ? "LM Roman 10" : "LM Sans 10";
}

} // namespace

QFont FigureStyle::makeFont(int pixelSize, bool bold) const
{
    QFont font = makeFigureFont(pixelSize, bold);
    if (typeface == Typeface::Serif)
        font.setFamilies({getLatinModernFamily(typeface), "DejaVu Serif", "Noto Serif CJK SC"});
    if (typeface == Typeface::Sans)
        font.setFamilies(QStringList{getLatinModernFamily(typeface)} + font.families());
    return font;
}

void requireTypeface(Typeface typeface)
{
    if (const QString family = getLatinModernFamily(typeface);
        typeface != Typeface::Interface && !QFontDatabase::hasFamily(family))
        throw Error(Text::tr("The font \"%1\" is not installed. Install the package fonts-lmodern.")
                        .arg(family.toStdString()));
}

QFont makeFigureFont(int pixelSize, bool bold)
{
    QFont font({"DejaVu Sans", "Noto Sans CJK SC"});
    font.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setPixelSize(pixelSize);
    font.setBold(bold);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

QRgb sampleViridis(double fraction)
{
    // Viridis (Smith and van der Walt), sampled at intervals of 0.1.
    static constexpr std::array<QRgb, 11> stops{0x440154, 0x482475, 0x414487, 0x355f8d, 0x2a788e, 0x21918c,
                                                0x22a884, 0x44bf70, 0x7ad151, 0xbddf26, 0xfde725};
    return interpolateColorStops(stops, fraction);
}

void paintViridis(QPainter& painter, const QRectF& bar)
{
    QLinearGradient gradient(bar.bottomLeft(),
                             bar.width() > bar.height() ? bar.bottomRight() : bar.topLeft());
    for (int stop = 0; stop <= 10; ++stop)
        gradient.setColorAt(stop / 10.0, sampleViridis(stop / 10.0));
    painter.fillRect(bar, gradient);
}

std::optional<QLineF> clipLine(const QLineF& line, const QRectF& rect)
{
    double tMin = 0;
    double tMax = 1;
    for (const auto& [start, delta, low, high] : {std::array{line.x1(), line.dx(), rect.left(), rect.right()},
                                                  {line.y1(), line.dy(), rect.top(), rect.bottom()}}) {
        if (delta == 0 && (start < low || start > high))
            return std::nullopt;
        if (delta != 0) {
            tMin = std::max(tMin, ((delta > 0 ? low : high) - start) / delta);
            tMax = std::min(tMax, ((delta > 0 ? high : low) - start) / delta);
        }
    }
    return tMin <= tMax && std::isfinite(line.length())
               ? std::optional(QLineF(line.pointAt(tMin), line.pointAt(tMax)))
               : std::nullopt;
}

QRgb sampleDivergingColormap(double fraction)
{
    // ColorBrewer's RdBu, reversed.
    static constexpr std::array<QRgb, 9> stops{0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xf7f7f7,
                                               0xfddbc7, 0xf4a582, 0xd6604d, 0xb2182b};
    return interpolateColorStops(stops, fraction);
}

QColor getSeriesColor(size_t index)
{
    static constexpr std::array<QRgb, 7> colors{0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                                0xd55e00, 0x0072b2, 0xf0e442};
    return colors[index % colors.size()];
}

QColor getLevelColor(int level)
{
    static constexpr std::array<QRgb, 8> colors{0xff5d52, 0xffa21f, 0xf5e642, 0x35d99a,
                                                0x3fb4ff, 0xb48cff, 0xff8ad0, 0x8fe8ee};
    return colors[level % colors.size()];
}

} // namespace raygrove::inline figure
