#include "core/lessons/rich_text.h"

#include "core/lessons/live_values.h"
#include "core/qt_support/translation.h"

#include <QRegularExpression>

namespace raygrove::inline lessons {

QString toPlainText(const RichText& text)
{
    QString plainText;
    for (const TextSpan& span : text)
        plainText += span.text;
    return plainText;
}

RichText formatGlossaryEntry(const GlossaryEntry& entry, const RichText& definition)
{
    RichText text{{entry.term, TextSpan::Kind::Strong}, {"   " + entry.otherTerms + '\n'}};
    text.append_range(definition);
    return text;
}

QString TextResolver::resolveValue(const QString& expression)
{
    const FormulaEvaluator evaluator(m_states);
    if (!evaluator.evaluateFormula(expression))
        errors.push_back(explainInvalidExpression(m_states, expression));
    return evaluator.expandPlaceholders('{' + expression + '}').value(1);
}

TextSpan TextResolver::resolveMath(const QString& source, MathStyle style)
try {
    return {source,
            TextSpan::Kind::Math,
            {},
            layOutMath(parseMath(source), style, std::bind_front(&TextResolver::resolveValue, this))};
} catch (const Error& error) {
    errors.push_back(error.message());
    return {source};
}

TextSpan TextResolver::resolveTerm(const QString& link)
{
    const QString key = link.section('|', 0, 0);
    const QString label = link.section('|', 1);
    if (const GlossaryEntry* entry = findGlossaryEntry(m_glossary, key))
        return {label.isEmpty() ? entry->term : label, TextSpan::Kind::Term, key};
    errors.push_back(Text::tr("The glossary has no term with the key \"%1\".").arg(toText(key)));
    return {label.isEmpty() ? "[[" + link + "]]" : label};
}

RichText TextResolver::resolveText(const QString& source)
{
    static const QRegularExpression markupPattern(R"(\\\((.{0,2000}?)\\\)|\[\[([^\[\]]+)\]\]|\{([^{}]*)\})");
    RichText text;
    qsizetype position = 0;
    const auto addPlainText = [&](qsizetype end) {
        if (end > position)
            text.push_back({source.mid(position, end - position)});
    };
    for (const QRegularExpressionMatch& match : markupPattern.globalMatch(source)) {
        addPlainText(match.capturedStart());
        position = match.capturedEnd();
        if (match.hasCaptured(1))
            text.push_back(resolveMath(match.captured(1), MathStyle::Inline));
        else if (match.hasCaptured(2))
            text.push_back(resolveTerm(match.captured(2)));
        else
            text.push_back({resolveValue(match.captured(3)), TextSpan::Kind::Value});
    }
    addPlainText(source.size());
    return text;
}

} // namespace raygrove::inline lessons
