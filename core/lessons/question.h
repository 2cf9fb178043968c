// Computes the key of a lesson's question, and tracks the reader's attempts at it.
#pragma once

#include "core/graph/evaluator.h"
#include "core/lessons/lesson.h"

#include <set>

namespace raygrove::inline lessons {

/// 0-based indices into `LessonStep::choices`.
using ChoiceSet = std::set<int>;

/// Returns nullopt if the condition of a choice cannot be evaluated.
std::optional<ChoiceSet> computeCorrectChoices(const LessonStep& step, const NodeStates& states);

/// Whether the reader selects any number of choices and then submits them, rather than clicking one.
bool allowsMultipleChoices(const LessonStep& step, const NodeStates& states);

struct QuestionState {
    ChoiceSet selectedChoices;
    std::optional<double> typedNumber;
    int attemptCount = 0;
    bool isCorrect = false; ///< Of the latest attempt.
    bool isGraded = false;  ///< Whether the current selection is that of the latest attempt.
    bool isAnswerShown = false;
    /// The key from before `LessonStep::revealedSettings` changed the scene.
    std::optional<ChoiceSet> correctChoices;

    /// Grades `selectedChoices` or `typedNumber`, and shows the answer unless a hint is due. Returns false
    /// and changes nothing if the key is unavailable.
    bool submitAttempt(const LessonStep& step, const NodeStates& states);
    void showAnswer(const LessonStep& step, const NodeStates& states);
};

} // namespace raygrove::inline lessons
