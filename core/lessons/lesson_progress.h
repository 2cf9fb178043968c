// The steps that the reader has visited and the answers that they gave, kept in the user's settings.
#pragma once

#include "core/lessons/lesson_identity.h"
#include "core/lessons/question.h"
#include "core/table/table.h"

namespace raygrove::inline lessons {

/// Records a visit of the step, with the state of its question. The record of a question is final once its
/// answer has been shown, and its attempts accumulate across visits.
void recordStep(const LessonIdentity& lesson, int stepIndex, const LessonStep& step,
                const QuestionState& question, bool isNewAttempt);

struct LessonProgress {
    int visitedStepCount = 0, correctAnswerCount = 0;
};

/// Counts only the steps that `lesson` has now.
LessonProgress loadLessonProgress(const LessonIdentity& lesson);

/// Has a row for each visited step of each lesson, numbered as in the version that was last opened.
Table makeProgressTable();

} // namespace raygrove::inline lessons
