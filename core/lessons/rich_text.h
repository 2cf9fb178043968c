// Resolves the markup of lesson text: {expression}, \( TeX \) and [[glossary key|text]].
#pragma once

#include "core/lessons/formula_evaluator.h"
#include "core/lessons/glossary.h"
#include "core/lessons/math_layout.h"

namespace raygrove::inline lessons {

struct TextSpan {
    enum class Kind { Plain, Strong, Value, Term, Math };

    QString text; ///< For Math, the TeX source.
    Kind kind = Kind::Plain;
    QString termKey;
    MathBox math;
};

using RichText = std::vector<TextSpan>;

QString toPlainText(const RichText& text);
/// Returns the term in all languages, and `definition` on the next line.
RichText formatGlossaryEntry(const GlossaryEntry& entry, const RichText& definition);

/// Invalid markup is kept as plain text, and an unavailable value becomes "…".
class TextResolver {
public:
    TextResolver(const NodeStates& states, const Glossary& glossary) : m_states(states), m_glossary(glossary)
    {
    }

    RichText resolveText(const QString& source);
    TextSpan resolveMath(const QString& source, MathStyle style = MathStyle::Display);
    QString resolveValue(const QString& expression);

    /// The cause of each failure so far.
    std::vector<Text> errors;

private:
    TextSpan resolveTerm(const QString& link);

    const NodeStates& m_states;
    const Glossary& m_glossary;
};

} // namespace raygrove::inline lessons
