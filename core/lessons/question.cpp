#include "core/lessons/question.h"

#include "core/lessons/formula_evaluator.h"

namespace raygrove::inline lessons {

std::optional<ChoiceSet> computeCorrectChoices(const LessonStep& step, const NodeStates& states)
{
    ChoiceSet choices;
    for (int index = 0; index < step.choices.size(); ++index) {
        const QString condition = step.choiceConditions.value(index);
        const std::optional<bool> isCorrect =
            condition.isEmpty() ? step.answer == index + 1 || step.answer.toArray().contains(index + 1)
                                : FormulaEvaluator(states).evaluateAssertion(condition);
        if (!isCorrect)
            return std::nullopt;
        if (*isCorrect)
            choices.insert(index);
    }
    return choices;
}

bool allowsMultipleChoices(const LessonStep& step, const NodeStates& states)
{
    return step.answer.isArray() || computeCorrectChoices(step, states).value_or(ChoiceSet()).size() > 1;
}

bool QuestionState::submitAttempt(const LessonStep& step, const NodeStates& states)
{
    const FormulaEvaluator evaluator(states);
    const std::optional<ChoiceSet> key =
        correctChoices ? correctChoices : computeCorrectChoices(step, states);
    if (!key || (step.choices.empty() && !evaluator.evaluateFormula(step.answer.toString())))
        return false;
    isCorrect = step.choices.empty()
                    ? typedNumber && evaluator.isCorrectAnswer(step.answer.toString(), *typedNumber)
                    : selectedChoices == key;
    isGraded = true;
    if (++attemptCount > 1 || isCorrect || step.hint.isEmpty())
        showAnswer(step, states);
    return true;
}

void QuestionState::showAnswer(const LessonStep& step, const NodeStates& states)
{
    if (!std::exchange(isAnswerShown, true) && !step.revealedSettings.empty())
        correctChoices = computeCorrectChoices(step, states);
}

} // namespace raygrove::inline lessons
