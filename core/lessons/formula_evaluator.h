// Evaluates the formulas in lesson text against the current node states.
#pragma once

#include "core/graph/evaluator.h"
#include "core/table/table.h"

#include <QStringList>

namespace raygrove::inline lessons {

/// If `table`, an output of node `id`, has a row for each input tree, returns the id of each tree's node. An
/// id is empty where several nodes output the same tree.
QStringList listRowNodeIds(const NodeStates& states, const QString& id, const Table& table);

/// Returns the absolute error that a typed answer may have: none for an integer `key`, and otherwise 2%.
double getAnswerTolerance(double key);

class FormulaEvaluator {
public:
    explicit FormulaEvaluator(const NodeStates& states) : m_states(states) {}

    /// Evaluates terms ("node.key", "node.column[row]" or a number) joined by operators between spaces.
    /// Returns nullopt if a referenced node is not ready or a referenced value does not exist.
    std::optional<double> evaluateFormula(const QString& formula) const;

    /// Evaluates two formulas joined by <, >, = or ~, where ~ is equality within a relative tolerance of 10%.
    std::optional<bool> evaluateAssertion(const QString& assertion) const;

    /// Splits `text` into literal segments (even indices) and formatted formula values (odd indices). An
    /// unavailable value becomes "…".
    QStringList expandPlaceholders(const QString& text) const;

    /// See getAnswerTolerance().
    bool isCorrectAnswer(const QString& formula, double answer) const;

private:
    std::optional<double> evaluateTerm(const QString& term) const;

    const NodeStates& m_states;
};

} // namespace raygrove::inline lessons
