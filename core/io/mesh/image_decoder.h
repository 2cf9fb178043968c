// Converts an encoded image to a TextureImage. Both functions are thread-safe, and throw Error with the
// cause.
#pragma once

#include "core/scene/texture.h"

#include <QByteArray>
#include <QSize>

namespace raygrove::inline io {

inline constexpr qint64 maxImagePixelCount = qint64{16384} * 16384;

inline qint64 getPixelCount(QSize size)
{
    return qint64{size.width()} * size.height();
}

/// Reads only the header. Rejects an image of more than `maxImagePixelCount` pixels.
QSize readImageSize(const QByteArray& bytes);

/// Scales the image to `size`. Surfaces are always opaque, so if `hasTransparency` is set, alpha blends each
/// texel with a fill color that replaces the undefined color of transparent texels. Otherwise alpha is
/// ignored.
TextureImage decodeImage(const QByteArray& bytes, QSize size, bool hasTransparency);

} // namespace raygrove::inline io
