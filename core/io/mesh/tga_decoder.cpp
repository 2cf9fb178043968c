#include "core/io/mesh/tga_decoder.h"

#include <QtEndian>

#include <algorithm>
#include <span>

namespace raygrove::inline io {
namespace {

constexpr qsizetype tgaHeaderBytes = 18;

enum class TgaType { Palette = 1, TrueColor = 2, Grayscale = 3 };

struct TgaHeader {
    explicit TgaHeader(const uchar* bytes)
        : idLength(bytes[0]), paletteType(bytes[1]), type(static_cast<TgaType>(bytes[2] & ~8)),
          isRunLengthEncoded(bytes[2] & 8), firstPaletteIndex(qFromLittleEndian<quint16>(bytes + 3)),
          paletteLength(paletteType == 1 ? qFromLittleEndian<quint16>(bytes + 5) : 0),
          paletteEntryBytes((bytes[7] + 7) / 8),
          size(qFromLittleEndian<quint16>(bytes + 12), qFromLittleEndian<quint16>(bytes + 14)),
          pixelBytes((bytes[16] + 7) / 8), isRightToLeft(bytes[17] & 16), isTopToBottom(bytes[17] & 32)
    {
    }

    bool isSupported() const
    {
        const auto isColorSize = [](int byteCount) { return byteCount >= 2 && byteCount <= 4; };
        if (paletteType > 1 || size.isEmpty() || (paletteLength > 0 && !isColorSize(paletteEntryBytes)))
            return false;
        if (type == TgaType::TrueColor)
            return isColorSize(pixelBytes);
        return (type == TgaType::Grayscale || (type == TgaType::Palette && paletteLength > 0)) &&
               (pixelBytes == 1 || pixelBytes == 2);
    }

    int idLength, paletteType;
    TgaType type;
    bool isRunLengthEncoded;
    int firstPaletteIndex, paletteLength, paletteEntryBytes;
    QSize size;
    int pixelBytes;
    bool isRightToLeft, isTopToBottom;
};

/// `bytes` is BGRA, BGR, or five bits per channel.
QRgb decodeTgaColor(std::span<const uchar> bytes)
{
    if (bytes.size() > 2)
        return qRgba(bytes[2], bytes[1], bytes[0], bytes.size() == 4 ? bytes[3] : 255);
    const auto getChannel = [&](int shift) {
        return (qFromLittleEndian<quint16>(bytes.data()) >> shift & 31) * 255 / 31;
    };
    return qRgb(getChannel(10), getChannel(5), getChannel(0));
}

QRgb decodeTgaPixel(const TgaHeader& header, std::span<const uchar> palette, std::span<const uchar> bytes)
{
    if (header.type == TgaType::TrueColor)
        return decodeTgaColor(bytes);
    if (header.type == TgaType::Grayscale)
        return qRgba(bytes[0], bytes[0], bytes[0], bytes.size() == 2 ? bytes[1] : 255);
    const int index = (bytes[0] | (bytes.size() == 2 ? bytes[1] << 8 : 0)) - header.firstPaletteIndex;
    return decodeTgaColor(palette.subspan(
        std::clamp(index, 0, header.paletteLength - 1) * header.paletteEntryBytes, header.paletteEntryBytes));
}

} // namespace

QSize readTgaSize(const QByteArray& bytes)
{
    if (bytes.size() < tgaHeaderBytes)
        return {};
    const TgaHeader header(reinterpret_cast<const uchar*>(bytes.constData()));
    return header.isSupported() ? header.size : QSize();
}

QImage decodeTga(const QByteArray& bytes)
{
    std::span input(reinterpret_cast<const uchar*>(bytes.constData()), bytes.size());
    const TgaHeader header(input.data());
    const size_t paletteOffset = tgaHeaderBytes + header.idLength;
    const size_t paletteBytes = header.paletteLength * header.paletteEntryBytes;
    const size_t pixelCount = size_t(header.size.width()) * header.size.height();
    constexpr size_t maxRunLength = 128;
    if (input.size() < paletteOffset + paletteBytes + pixelCount / maxRunLength)
        return {};
    const std::span palette = input.subspan(paletteOffset, paletteBytes);
    input = input.subspan(paletteOffset + paletteBytes);

    QImage image(header.size, QImage::Format_ARGB32);
    if (image.isNull())
        return {};
    // An uncompressed image is treated as one literal packet.
    for (std::span output(reinterpret_cast<QRgb*>(image.bits()), pixelCount); !output.empty();) {
        size_t count = output.size();
        bool isRun = false;
        if (header.isRunLengthEncoded && !input.empty()) {
            count = std::min(count, input[0] % maxRunLength + 1);
            isRun = input[0] >= maxRunLength;
            input = input.subspan(1);
        }
        const size_t packetBytes = (isRun ? 1 : count) * header.pixelBytes;
        if (input.size() < packetBytes)
            return {};
        for (size_t index = 0; index < count; ++index)
            output[index] = decodeTgaPixel(
                header, palette, input.subspan(isRun ? 0 : index * header.pixelBytes, header.pixelBytes));
        input = input.subspan(packetBytes);
        output = output.subspan(count);
    }
    image.mirror(header.isRightToLeft, !header.isTopToBottom);
    return image;
}

} // namespace raygrove::inline io
