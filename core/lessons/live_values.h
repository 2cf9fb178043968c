// Lists the values that a lesson's expressions can reference, and explains why an expression has no value.
#pragma once

#include "core/graph/evaluator.h"

namespace raygrove::inline lessons {

struct ValueReference {
    QString expression;
    Text label;
};

/// Returns the numeric parameters of node `id`, and the numeric cells in the first rows of its tables.
std::vector<ValueReference> listValueReferences(const NodeStates& states, const QString& id);

/// Requires that FormulaEvaluator::evaluateFormula() fails for `expression`.
Text explainInvalidExpression(const NodeStates& states, const QString& expression);

} // namespace raygrove::inline lessons
