#include "core/lessons/step_errors.h"

#include "core/lessons/question.h"
#include "core/lessons/rich_text.h"
#include "core/qt_support/translation.h"

#include <QRegularExpression>

namespace raygrove::inline lessons {

namespace {

class StepChecker {
public:
    StepChecker(const NodeStates& states, const Glossary& glossary)
        : m_evaluator(states), m_resolver(states, glossary)
    {
    }

    void checkText(const Text& field, const QString& source)
    {
        static const QRegularExpression openingPattern(R"(\{|\\\(|\[\[)");
        for (const TextSpan& span : m_resolver.resolveText(source))
            if (const QRegularExpressionMatch match = openingPattern.match(span.text);
                span.kind == TextSpan::Kind::Plain && match.hasMatch() && m_resolver.errors.empty())
                m_resolver.errors.push_back(Text::tr("\"%1\" is not closed.").arg(toText(match.captured())));
        collectErrors(field);
    }

    void checkFormula(const Text& field, const QString& source)
    {
        m_resolver.resolveMath(source);
        collectErrors(field);
    }

    void checkExpression(const Text& field, const QString& expression)
    {
        m_resolver.resolveValue(expression);
        collectErrors(field);
    }

    void checkClaim(const Text& field, const QString& claim, bool mustHold)
    {
        static const QRegularExpression operatorPattern("[<>=~]");
        const QStringList sides = claim.split(operatorPattern);
        if (sides.size() != 2) {
            m_resolver.errors.push_back(
                Text::tr("\"%1\" must compare two expressions with one of <, >, = and ~.")
                    .arg(toText(claim)));
        } else {
            const QString left = m_resolver.resolveValue(sides[0].trimmed());
            const QString right = m_resolver.resolveValue(sides[1].trimmed());
            if (mustHold && m_evaluator.evaluateAssertion(claim) == false)
                m_resolver.errors.push_back(Text::tr("\"%1\" is false: its sides are %2 and %3.")
                                                .arg(toText(claim))
                                                .arg(toText(left))
                                                .arg(toText(right)));
        }
        collectErrors(field);
    }

    std::vector<Text> errors;

private:
    void collectErrors(const Text& field)
    {
        for (const Text& error : std::exchange(m_resolver.errors, {}))
            errors.push_back(Text::tr("%1: %2").arg(field).arg(error));
    }

    FormulaEvaluator m_evaluator;
    TextResolver m_resolver;
};

} // namespace

std::vector<Text> findStepErrors(const Lesson& lesson, size_t stepIndex, const NodeStates& states)
{
    const LessonStep& step = lesson.steps[stepIndex];
    StepChecker checker(states, lesson.glossary);
    checker.checkText(Text::tr("Text"), step.text);
    for (const QString& formula : step.formulas)
        checker.checkFormula(Text::tr("Formulas"), formula);
    checker.checkText(Text::tr("Try it"), step.task);
    for (const QString& claim : step.assertions)
        checker.checkClaim(Text::tr("Claims"), claim, true);
    for (int index = 0; index < step.choices.size(); ++index) {
        const Text field = Text::tr("Choice %1").arg(index + 1);
        checker.checkText(field, step.choices[index]);
        if (const QString condition = step.choiceConditions.value(index); !condition.isEmpty())
            checker.checkClaim(field, condition, false);
    }
    if (!step.choices.empty() && computeCorrectChoices(step, states) == ChoiceSet())
        checker.errors.push_back(Text::tr("No choice is correct in this view."));
    if (step.answer.isString())
        checker.checkExpression(Text::tr("Answer"), step.answer.toString());
    checker.checkText(Text::tr("Hint"), step.hint);
    checker.checkText(Text::tr("Explanation"), step.explanation);
    checker.checkText(Text::tr("Objective", "of a lesson"), lesson.objective);
    checker.checkText(Text::tr("Recap"), lesson.recap);
    return checker.errors;
}

} // namespace raygrove::inline lessons
