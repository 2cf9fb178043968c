// Writes a handout as one HTML page. Its style sheet and script are in resources/handout.
#include "core/lessons/handout.h"

#include "core/lessons/text_block.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"

namespace raygrove::inline lessons {

namespace {

constexpr double svgUnitsPerEm = 500;

QString formatSvgPath(const QPainterPath& path)
{
    QString data;
    for (int index = 0; index < path.elementCount(); ++index) {
        const QPainterPath::Element element = path.elementAt(index);
        data += QLatin1Char("MLC "[element.type]) + QString::number(qRound(element.x * svgUnitsPerEm)) + ' ' +
                QString::number(qRound(element.y * svgUnitsPerEm));
    }
    return data;
}

QString formatMathSvg(const TextSpan& span)
{
    const MathBox& math = span.math;
    const double height = math.ascent + math.descent;
    QString svg =
        QString(R"(<svg role="img" viewBox="0 %1 %2 %3" style="width:%4em;vertical-align:%5em" aria-label=")")
            .arg(-math.ascent * svgUnitsPerEm)
            .arg(math.width * svgUnitsPerEm)
            .arg(height * svgUnitsPerEm)
            .arg(math.width)
            .arg(-math.descent) +
        span.text.toHtmlEscaped() + "\">";
    for (const MathBox::Shape& shape : math.shapes)
        svg +=
            "<path d=\"" + formatSvgPath(shape.path) +
            (shape.color.isValid() ? "\" fill=\"" + getMathShapeColor(shape, Qt::black).name() : QString()) +
            "\"/>";
    return svg + "</svg>";
}

/// `attributes` and `contents` are HTML.
QString makeElement(const QString& tag, const QString& contents, const QString& attributes = {})
{
    return '<' + (tag + ' ' + attributes).trimmed() + '>' + contents + "</" + tag + '>';
}

QString formatHtml(const Text& text)
{
    return localize(text).toHtmlEscaped();
}

QString formatTermId(const QString& key)
{
    return "term-" + key.toUtf8().toHex();
}

QString formatHtml(const RichText& text)
{
    QString html;
    for (const TextSpan& span : text) {
        const QString escaped = span.text.toHtmlEscaped().replace('\n', "<br>");
        if (span.kind == TextSpan::Kind::Math)
            html += formatMathSvg(span);
        else if (span.kind == TextSpan::Kind::Term)
            html += makeElement("a", escaped, "href=\"#" + formatTermId(span.termKey) + '"');
        else
            html += span.kind == TextSpan::Kind::Plain ? escaped : makeElement("b", escaped);
    }
    return html;
}

QString formatNoteHtml(const Text& label, const RichText& text, const QString& attributes = "class=\"note\"")
{
    return text.empty() ? QString()
                        : makeElement("p", makeElement("b", formatHtml(label)) + "&ensp;" + formatHtml(text),
                                      attributes);
}

QString formatImageHtml(const QByteArray& image, const QString& description)
{
    return image.isEmpty()
               ? QString()
               : "<img alt=\"" + description + "\" src=\"data:image/" +
                     (image.startsWith("\x89PNG") ? "png" : "jpeg") + ";base64," + image.toBase64() + "\">";
}

/// Emits each distinct result of `formatFrame` once, with the indices of the frames that show it.
QString formatVariants(const HandoutStep& step, const QString& tag,
                       const std::function<QString(const HandoutFrame&)>& formatFrame)
{
    QStringList variants;
    QList<QStringList> frameIndices;
    for (const auto& [frameIndex, frame] : std::views::enumerate(step.frames)) {
        const QString variant = formatFrame(frame);
        if (!variants.contains(variant)) {
            variants += variant;
            frameIndices.emplace_back();
        }
        frameIndices[variants.indexOf(variant)] += QString::number(frameIndex);
    }
    QString html;
    for (const auto& [variant, indices] : std::views::zip(variants, frameIndices))
        html += makeElement(tag, variant,
                            "data-frames=\"" + indices.join(' ') + '"' +
                                (indices.contains(QString::number(step.initialFrameIndex)) ? "" : " hidden"));
    return html;
}

QString formatTableHtml(const QList<QStringList>& rows)
{
    QString html;
    for (const QStringList& row : rows) {
        QString cells;
        for (const QString& cell : row)
            cells += makeElement(html.isEmpty() ? "th" : "td", cell.toHtmlEscaped());
        html += makeElement("tr", cells);
    }
    return rows.empty() ? QString() : makeElement("table", html);
}

QString formatQuestionHtml(const HandoutStep& step)
{
    QString html;
    if (step.hasMultipleAnswers)
        html += makeElement("p", formatHtml(Text::tr("Select every correct choice.")));
    for (const auto& [index, choice] : std::views::enumerate(step.choices)) {
        const bool isCorrect = step.answer && step.answer->correctChoices.contains(index);
        html += makeElement("label", QString(R"(<input name="choice" type="%1"%2> )")
                                             .arg(step.hasMultipleAnswers ? "checkbox" : "radio",
                                                  isCorrect ? " data-correct" : "") +
                                         formatHtml(choice));
    }
    if (!step.answer)
        return makeElement("form", html);
    const HandoutAnswer& answer = *step.answer;
    if (step.choices.empty())
        html +=
            QString(
                R"(<input inputmode="decimal" autocomplete="off" aria-label="%1" data-key="%2" data-tolerance="%3"> )")
                .arg(formatHtml(Text::tr("Answer")), QString::number(answer.value, 'g', 17),
                     QString::number(getAnswerTolerance(answer.value)));
    html += makeElement("button", formatHtml(Text::tr("Check the answer"))) +
            makeElement("p", formatHtml(Text::tr("Correct.")), "class=\"correct\" hidden") +
            makeElement("p", formatHtml(Text::tr("Incorrect.")), "class=\"incorrect\" hidden");
    html += formatNoteHtml(Text::tr("Hint"), answer.hint, "class=\"note hint\" hidden");
    QString solution = makeElement("summary", formatHtml(Text::tr("Show answer")));
    for (const int index : answer.correctChoices)
        solution += makeElement("p", "✓ " + formatHtml(step.choices[index]));
    solution += formatNoteHtml(Text::tr("Answer"), answer.number, {}) +
                makeElement("p", formatHtml(answer.explanation)) +
                formatImageHtml(answer.image, formatHtml(Text::tr("Answer")));
    return makeElement("form", html + makeElement("details", solution));
}

QString formatStepHtml(const HandoutStep& step, size_t stepNumber)
{
    const QString title = formatHtml(formatStepTitle(step, stepNumber));
    QString figure = formatVariants(
        step, "div", [&](const HandoutFrame& frame) { return formatImageHtml(frame.image, title); });
    if (step.frames.size() > 1)
        figure += makeElement(
            "label", QString(R"(<input type="range" min="0" max="%1" value="%2" autocomplete="off">)")
                             .arg(step.frames.size() - 1)
                             .arg(step.initialFrameIndex) +
                         formatVariants(step, "span", [](const HandoutFrame& frame) {
                             return frame.sliderLabel.toHtmlEscaped();
                         }));
    QString text = formatVariants(step, "div", [](const HandoutFrame& frame) {
        QString html = makeElement("p", formatHtml(frame.text));
        for (const TextSpan& formula : frame.formulas)
            html += makeElement("p", formatHtml(RichText{formula}), "class=\"formula\"");
        return html;
    });
    if (!step.codeLines.empty())
        text += makeElement("pre", step.codeLines.join('\n').toHtmlEscaped());
    text += formatTableHtml(step.tableRows);
    text += formatNoteHtml(Text::tr("Try it in Raygrove"), step.task);
    if (step.isQuestion)
        text += formatQuestionHtml(step);
    return makeElement("section",
                       makeElement("h2", title) + makeElement("figure", figure) + makeElement("div", text)) +
           '\n';
}

} // namespace

QByteArray serializeHandoutHtml(const Handout& handout)
{
    QString body = makeElement("h1", handout.title.toHtmlEscaped()) +
                   formatNoteHtml(Text::tr("Objective", "of a lesson"), handout.objective);
    for (size_t index = 0; index < handout.steps.size(); ++index)
        body += formatStepHtml(handout.steps[index], index + 1);
    body += formatNoteHtml(Text::tr("Recap"), handout.recap);
    QString terms;
    for (const auto& [entry, definition] : handout.terms)
        terms += makeElement("dt",
                             makeElement("b", entry.term.toHtmlEscaped()) + "&ensp;" +
                                 entry.otherTerms.toHtmlEscaped(),
                             "id=\"" + formatTermId(entry.key) + '"') +
                 makeElement("dd", formatHtml(definition));
    if (!terms.isEmpty())
        body += makeElement("h2", formatHtml(Text::tr("Glossary"))) + makeElement("dl", terms);
    const QString head =
        R"(<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">)" +
        makeElement("title", handout.title.toHtmlEscaped()) +
        makeElement("style", readFile(":/handout/style.css"));
    body += makeElement("script", readFile(":/handout/script.js"), "type=\"module\"");
    return ("<!DOCTYPE html>\n" +
            makeElement("html", makeElement("head", head) + makeElement("body", body),
                        "lang=\"" + getLessonLanguage().replace('_', '-') + '"') +
            '\n')
        .toUtf8();
}

} // namespace raygrove::inline lessons
