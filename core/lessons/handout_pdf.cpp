// Writes a handout as A4 pages with selectable text and vector formulas.
#include "core/lessons/handout.h"

#include "core/figure/style.h"
#include "core/lessons/text_block.h"
#include "core/lessons/text_table.h"
#include "core/qt_support/translation.h"

#include <QBuffer>
#include <QImage>
#include <QPageSize>
#include <QPdfWriter>

namespace raygrove::inline lessons {

namespace {

/// Lengths are in pixels at 96 DPI.
class HandoutPdfWriter {
public:
    HandoutPdfWriter(QIODevice& device, const QString& title) : m_pdf(&device)
    {
        m_pdf.setResolution(96);
        m_pdf.setTitle(title);
        m_pdf.setCreator("Raygrove");
        m_pdf.setPageLayout(
            {QPageSize(QPageSize::A4), QPageLayout::Portrait, {20, 14, 20, 9}, QPageLayout::Millimeter});
        m_painter.begin(&m_pdf);
    }

    void addText(const RichText& text, const QFont& font = makeFigureFont(13), const QColor& fill = {},
                 Qt::Alignment alignment = Qt::AlignLeft)
    {
        if (text.empty())
            return;
        const double padding = fill.isValid() ? 6 : 0;
        const auto block = std::make_shared<const TextBlock>(
            text, TextStyle{font, FigureStyle::makeLight().text, {}, alignment}, m_pdf.width() - 2 * padding);
        const double height = block->height() + 2 * padding;
        m_section.push_back({height, 0, [=, this](double) {
                                 if (fill.isValid())
                                     m_painter.fillRect(QRectF(0, 0, m_pdf.width(), height), fill);
                                 m_painter.translate(padding, padding);
                                 block->paint(m_painter);
                             }});
    }

    void addTable(const QList<QStringList>& rows)
    {
        if (rows.empty())
            return;
        const QColor color = FigureStyle::makeLight().text;
        const TextTable table = layOutTextTable(rows, {makeFigureFont(12), color}, m_pdf.width());
        m_section.push_back({table.height, 0, [=, this](double) {
                                 for (const QRectF& rule : table.rules)
                                     m_painter.fillRect(rule, color);
                                 for (const auto& [rect, text] : table.cells) {
                                     m_painter.translate(rect.topLeft());
                                     text->paint(m_painter);
                                     m_painter.translate(-rect.topLeft());
                                 }
                             }});
    }

    void addNote(const Text& label, RichText text)
    {
        if (text.empty())
            return;
        text.insert(text.begin(), {localize(label) + "  ", TextSpan::Kind::Strong});
        addText(text, makeFigureFont(12), 0xe4ecf7);
    }

    void addImage(const QByteArray& bytes)
    {
        const QImage image = QImage::fromData(bytes);
        if (image.isNull())
            return;
        const double aspectRatio = double(image.width()) / image.height();
        const double maxHeight = m_pdf.width() / aspectRatio;
        const double minHeight = 0.7 * maxHeight;
        m_section.push_back(
            {minHeight, maxHeight - minHeight, [=, this](double height) {
                 const double width = height * aspectRatio;
                 m_painter.setRenderHint(QPainter::LosslessImageRendering, bytes.startsWith("\x89PNG"));
                 m_painter.drawImage(QRectF((m_pdf.width() - width) / 2, 0, width, height), image);
             }});
    }

    /// Keeps the blocks added since the last call on one page, if they fit on one.
    void finishSection()
    {
        constexpr double sectionSpacing = 10;
        const std::vector<Block> section = std::exchange(m_section, {});
        if (sumHeights(section) <= getBodyHeight())
            reserveHeight(sumHeights(section));
        for (const Block& block : section) {
            reserveHeight(block.minHeight);
            m_page.push_back(block);
        }
        if (!m_page.empty())
            m_page.back().spacing = sectionSpacing + blockSpacing;
    }

    /// Paints the pending blocks. The pictures grow into the space that is left.
    void finishPage()
    {
        if (m_pageCount++ > 0)
            m_pdf.newPage();
        double stretch = 0;
        for (const Block& block : m_page)
            stretch += block.stretch;
        const double usedFraction =
            std::clamp((getBodyHeight() - sumHeights(m_page)) / std::max(stretch, 1.0), 0.0, 1.0);
        double top = 0;
        for (const Block& block : std::exchange(m_page, {})) {
            const double height = block.minHeight + usedFraction * block.stretch;
            // A block that is taller than a page is scaled down to fit one.
            const double scale = std::min(1.0, getBodyHeight() / height);
            m_painter.setTransform(QTransform::fromTranslate(0, top).scale(scale, scale));
            block.paint(height);
            top += height * scale + block.spacing;
        }
        m_painter.setTransform(QTransform::fromTranslate(0, getBodyHeight() + 6));
        TextBlock({{QString::number(m_pageCount)}}, {makeFigureFont(10), Qt::darkGray, {}, Qt::AlignHCenter},
                  m_pdf.width())
            .paint(m_painter);
    }

private:
    static constexpr double blockSpacing = 6, footerHeight = 22;

    struct Block {
        double minHeight;
        double stretch; ///< The height that it may gain.
        std::function<void(double height)> paint;
        double spacing = blockSpacing;
    };

    static double sumHeights(const std::vector<Block>& blocks)
    {
        double height = 0;
        for (const Block& block : blocks)
            height += block.minHeight + block.spacing;
        return height;
    }

    double getBodyHeight() const { return m_pdf.height() - footerHeight; }

    void reserveHeight(double height)
    {
        if (!m_page.empty() && sumHeights(m_page) + height > getBodyHeight())
            finishPage();
    }

    QPdfWriter m_pdf;
    QPainter m_painter;
    std::vector<Block> m_section, m_page;
    int m_pageCount = 0;
};

void addPdfStep(HandoutPdfWriter& writer, const HandoutStep& step, size_t stepNumber)
{
    const HandoutFrame& frame = step.frames[step.initialFrameIndex];
    writer.addText({{localize(formatStepTitle(step, stepNumber))}}, makeFigureFont(14, true));
    writer.addText(frame.text);
    for (const TextSpan& formula : frame.formulas)
        writer.addText({formula}, makeFigureFont(15), {}, Qt::AlignHCenter);
    if (!step.codeLines.empty())
        writer.addText({{step.codeLines.join('\n')}}, makeCodeFont(11), 0xf1f2f4);
    writer.addTable(step.tableRows);
    writer.addImage(step.answer && !step.answer->image.isEmpty() ? step.answer->image : frame.image);
    writer.addNote(Text::tr("Try it in Raygrove"), step.task);
    if (step.hasMultipleAnswers)
        writer.addText({{localize(Text::tr("Select every correct choice."))}});
    for (int index = 0; RichText choice : step.choices) {
        const bool isCorrect = step.answer && step.answer->correctChoices.contains(index++);
        choice.insert(choice.begin(), {isCorrect ? "☑  " : "☐  "});
        writer.addText(choice);
    }
    if (step.answer) {
        writer.addNote(Text::tr("Answer"), step.answer->number);
        writer.addText(step.answer->explanation);
    } else if (step.isQuestion && step.choices.empty()) {
        writer.addNote(Text::tr("Answer"), {{"\n"}});
    }
    writer.finishSection();
}

} // namespace

QByteArray serializeHandoutPdf(const Handout& handout)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        HandoutPdfWriter writer(buffer, handout.title);
        writer.addText({{handout.title}}, makeFigureFont(22, true));
        writer.addNote(Text::tr("Objective", "of a lesson"), handout.objective);
        for (size_t index = 0; index < handout.steps.size(); ++index)
            addPdfStep(writer, handout.steps[index], index + 1);
        writer.addNote(Text::tr("Recap"), handout.recap);
        writer.finishSection();
        if (!handout.terms.empty())
            writer.addText({{localize(Text::tr("Glossary"))}}, makeFigureFont(14, true));
        for (const auto& [entry, definition] : handout.terms) {
            writer.addText(formatGlossaryEntry(entry, definition), makeFigureFont(11));
            writer.finishSection();
        }
        writer.finishPage();
    }
    return buffer.data();
}

} // namespace raygrove::inline lessons
