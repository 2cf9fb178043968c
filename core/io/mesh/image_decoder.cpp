#include "core/io/mesh/image_decoder.h"

#include "core/base/error.h"
#include "core/io/mesh/tga_decoder.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <QLoggingCategory>

#include <array>
#include <mutex>
#include <span>
#include <utility>

namespace raygrove::inline io {
namespace {

/// Identifies the format by its magic number, because file extensions and MIME types are often wrong.
QByteArray detectImageFormat(const QByteArray& bytes)
{
    static constexpr std::array<std::pair<const char*, const char*>, 11> signatures{{{"\x89PNG", "png"},
                                                                                     {"\xff\xd8", "jpeg"},
                                                                                     {"RIFF", "webp"},
                                                                                     {"BM", "bmp"},
                                                                                     {"GIF8", "gif"},
                                                                                     {"II*", "tiff"},
                                                                                     {"MM", "tiff"},
                                                                                     {"P3", "ppm"},
                                                                                     {"P6", "ppm"},
                                                                                     {"P2", "pgm"},
                                                                                     {"P5", "pgm"}}};
    for (const auto& [signature, format] : signatures)
        if (bytes.startsWith(signature))
            return format;
    for (const auto& [signature, format] : {std::pair{"KTX", "KTX"}, {"DDS ", "DDS"}, {"ftypavif", "AVIF"}})
        if (bytes.left(12).contains(signature))
            throw Error(Text::tr("%1 images are not supported").arg(format));
    if (readTgaSize(bytes).isValid())
        return "tga";
    throw Error(Text::tr("unsupported image format; expected PNG, JPEG, WebP, TGA, BMP, GIF, TIFF or PPM"));
}

/// Calls `read` with a QImageReader for `bytes`.
auto runImageReader(const QByteArray& bytes, const QByteArray& format, const auto& read)
{
    static std::once_flag configureFlag;
    std::call_once(configureFlag, [] {
        QImageReader::setAllocationLimit(maxImagePixelCount * sizeof(QRgb) >> 20);
        // Failures become import notes, and the decoders' warnings about metadata are irrelevant.
        QLoggingCategory::setFilterRules("qt.gui.imageio*=false");
    });
    if (!QImageReader::supportedImageFormats().contains(format))
        throw Error(Text::tr("the Qt image plugin for %1 is not installed").arg(format.toStdString()));
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer, format);
    reader.setAutoDetectImageFormat(false);
    return read(reader);
}

[[noreturn]] void throwCorruptImageError()
{
    throw Error(Text::tr("the image data is truncated or corrupt"));
}

std::span<QRgb> getPixels(QImage& image)
{
    return {reinterpret_cast<QRgb*>(image.bits()), static_cast<size_t>(getPixelCount(image.size()))};
}

/// The fill color is between the mean visible color and gray, so that a cutout keeps its hue and its outline.
void fillTransparentPixels(std::span<QRgb> pixels)
{
    const auto getChannels = [](QRgb pixel) { return glm::ivec3(qRed(pixel), qGreen(pixel), qBlue(pixel)); };
    glm::i64vec4 sum(0);
    for (const QRgb pixel : pixels)
        sum += glm::ivec4(getChannels(pixel), 1) * qAlpha(pixel);
    constexpr int gray = 150;
    const glm::ivec3 fillColor = sum.a == 0 ? glm::ivec3(gray) : (2 * glm::ivec3(sum / sum.a) + gray) / 3;
    for (QRgb& pixel : pixels) {
        const glm::ivec3 color =
            (getChannels(pixel) * qAlpha(pixel) + fillColor * (255 - qAlpha(pixel))) / 255;
        pixel = qRgb(color.r, color.g, color.b);
    }
}

Vec3 computeMeanColor(std::span<const uint32_t> texels)
{
    // The stride is odd, so that it does not alias with the rows of a power-of-two image.
    const size_t stride = texels.size() >> 16 | 1;
    glm::dvec4 sum(0);
    for (size_t index = 0; index < texels.size(); index += stride)
        sum += glm::dvec4(unpackSrgb(texels[index]), 1);
    return sum / sum.a;
}

} // namespace

QSize readImageSize(const QByteArray& bytes)
{
    const QByteArray format = detectImageFormat(bytes);
    const QSize size =
        format == "tga" ? readTgaSize(bytes)
                        : runImageReader(bytes, format, [](QImageReader& reader) { return reader.size(); });
    if (size.isEmpty())
        throwCorruptImageError();
    if (getPixelCount(size) > maxImagePixelCount)
        throw Error(Text::tr("the image size of %1 × %2 exceeds the limit of %3 pixels")
                        .arg(size.width())
                        .arg(size.height())
                        .arg(Text::fromCount(maxImagePixelCount)));
    return size;
}

TextureImage decodeImage(const QByteArray& bytes, QSize size, bool hasTransparency)
{
    const QByteArray format = detectImageFormat(bytes);
    QImage image =
        format == "tga" ? decodeTga(bytes) : runImageReader(bytes, format, [&](QImageReader& reader) {
            if (format == "jpeg" &&
                reader.size() != size) // libjpeg decodes directly at a reduced resolution.
                reader.setScaledSize(size);
            return reader.read();
        });
    const bool hasAlpha = image.hasAlphaChannel();
    image.convertTo(hasAlpha ? QImage::Format_ARGB32 : QImage::Format_RGB32);
    if (hasAlpha && hasTransparency)
        fillTransparentPixels(getPixels(image));
    if (image.size() != size) {
        // Qt scales an image that has alpha in premultiplied form, which loses the color of transparent
        // pixels.
        image.convertTo(QImage::Format_RGB32);
        image = image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    }
    if (image.isNull())
        throwCorruptImageError();
    const std::span pixels = getPixels(image);
    TextureImage result{
        {size.width(), size.height()}, {pixels.begin(), pixels.end()}, computeMeanColor(pixels)};
    generateMipLevels(result);
    return result;
}

} // namespace raygrove::inline io
