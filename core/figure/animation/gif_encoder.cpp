#include "core/base/error.h"
#include "core/figure/animation/color_quantizer.h"
#include "core/figure/animation/encoders.h"

#include <gif_lib.h>

namespace raygrove::inline figure {
namespace {

class GifEncoder : public AnimationEncoder {
public:
    GifEncoder(QFile& file, ImageFormat format, double frameRate)
        : m_format(std::move(format)), m_frameRate(frameRate)
    {
        const auto writeBytes = [](GifFileType* gif, const GifByteType* bytes, int count) {
            return static_cast<int>(
                static_cast<QFile*>(gif->UserData)->write(reinterpret_cast<const char*>(bytes), count));
        };
        m_gif.reset(EGifOpen(&file, writeBytes, nullptr));
        if (!m_gif)
            throw std::bad_alloc();
        EGifSetGifVersion(m_gif.get(), true);
        checkStatus(
            EGifPutScreenDesc(m_gif.get(), m_format.size.width(), m_format.size.height(), 8, 0, nullptr));
        // A loop count of 0 repeats forever.
        constexpr std::array<GifByteType, 3> loopBlock{1, 0, 0};
        checkStatus(EGifPutExtensionLeader(m_gif.get(), APPLICATION_EXT_FUNC_CODE));
        checkStatus(EGifPutExtensionBlock(m_gif.get(), 11, "NETSCAPE2.0"));
        checkStatus(EGifPutExtensionBlock(m_gif.get(), loopBlock.size(), loopBlock.data()));
        checkStatus(EGifPutExtensionTrailer(m_gif.get()));
        checkStatus(EGifPutComment(m_gif.get(), animationSignature));
    }

    void addFrame(const PaintCallback& paint) override
    {
        const QImage image = paintToImage(m_format.size, m_format.style.background, paint);
        QRect changedRect;
        std::vector<QRgb> changedColors;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                if (hasChanged(image, x, y)) {
                    changedRect |= QRect(x, y, 1, 1);
                    changedColors.push_back(getColor(image, x, y));
                }
            }
        }
        if (changedRect.isNull())
            changedRect = {0, 0, 1, 1};
        const QuantizedColors quantized = quantizeColors(changedColors, transparentIndex);
        writeFrameHeader(changedRect, quantized.palette);
        auto nextIndex = quantized.indices.begin();
        std::vector<GifPixelType> row(changedRect.width());
        for (int y = changedRect.top(); y <= changedRect.bottom(); ++y) {
            for (int x = changedRect.left(); x <= changedRect.right(); ++x)
                row[x - changedRect.left()] = hasChanged(image, x, y) ? *nextIndex++ : transparentIndex;
            checkStatus(EGifPutLine(m_gif.get(), row.data(), row.size()));
        }
        m_previousImage = image;
        ++m_frameCount;
    }

    void finish() override { m_gif.reset(); }

private:
    static constexpr GifPixelType transparentIndex = 255;

    struct GifCloser {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    static QRgb getColor(const QImage& image, int x, int y)
    {
        return reinterpret_cast<const QRgb*>(image.constScanLine(y))[x];
    }

    bool hasChanged(const QImage& image, int x, int y) const
    {
        return m_frameCount == 0 || getColor(image, x, y) != getColor(m_previousImage, x, y);
    }

    void checkStatus(int status) const
    {
        if (const char* cause = GifErrorString(m_gif->Error); status != GIF_OK)
            throw Error(Text::tr("GIF encoding failed: %1").arg(cause ? cause : "?"));
    }

    void writeFrameHeader(const QRect& rect, std::span<const QRgb> palette)
    {
        // Rounding the end times, and not the delays, keeps the total duration exact.
        const auto computeCentiseconds = [&](int frameCount) {
            return qRound(100 * frameCount / m_frameRate);
        };
        const GraphicsControlBlock control{
            DISPOSE_DO_NOT, false, computeCentiseconds(m_frameCount + 1) - computeCentiseconds(m_frameCount),
            m_frameCount == 0 ? NO_TRANSPARENT_COLOR : transparentIndex};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        checkStatus(
            EGifPutExtension(m_gif.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

        std::array<GifColorType, 256> colors{};
        std::ranges::transform(palette, colors.begin(), [](QRgb color) {
            return GifColorType{GifByteType(qRed(color)), GifByteType(qGreen(color)),
                                GifByteType(qBlue(color))};
        });
        const ColorMapObject colorMap{colors.size(), 8, false, colors.data()};
        checkStatus(EGifPutImageDesc(m_gif.get(), rect.left(), rect.top(), rect.width(), rect.height(), false,
                                     &colorMap));
    }

    ImageFormat m_format;
    double m_frameRate;
    int m_frameCount = 0;
    QImage m_previousImage;
    std::unique_ptr<GifFileType, GifCloser> m_gif;
};

} // namespace

std::unique_ptr<AnimationEncoder> makeGifEncoder(QFile& file, const ImageFormat& format, double frameRate)
{
    return std::make_unique<GifEncoder>(file, format, frameRate);
}

} // namespace raygrove::inline figure
