#include "core/figure/animation/encoders.h"

namespace raygrove::inline figure {
namespace {

class PdfEncoder : public AnimationEncoder {
public:
    PdfEncoder(QFile& file, const ImageFormat& format)
        : m_document(std::make_unique<PdfDocument>(file, format))
    {
    }

    void addFrame(const PaintCallback& paint) override { m_document->addPage(paint); }
    void finish() override { m_document.reset(); }

private:
    std::unique_ptr<PdfDocument> m_document;
};

} // namespace

std::unique_ptr<AnimationEncoder> makePdfEncoder(QFile& file, const ImageFormat& format)
{
    return std::make_unique<PdfEncoder>(file, format);
}

} // namespace raygrove::inline figure
