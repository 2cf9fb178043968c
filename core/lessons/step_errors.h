// Finds the values, formulas and claims of a step that are mistyped, for its author.
#pragma once

#include "core/graph/evaluator.h"
#include "core/lessons/lesson.h"

namespace raygrove::inline lessons {

/// Each error starts with the name of its field. Covers the lesson's objective and recap too. `states` must
/// be those of the step.
std::vector<Text> findStepErrors(const Lesson& lesson, size_t stepIndex, const NodeStates& states);

} // namespace raygrove::inline lessons
