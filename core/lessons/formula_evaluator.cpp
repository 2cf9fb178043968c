#include "core/lessons/formula_evaluator.h"

#include "core/base/expression.h"
#include "core/io/scanner.h"
#include "core/nodes/sockets.h"

#include <QLocale>
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <cmath>

namespace raygrove::inline lessons {

namespace {

/// `row` is a 0-based index, a negative index from the end, "best" for the first row marked with a star, or
/// one of `rowNodeIds`.
std::optional<double> getCellNumber(const Table& table, size_t column, const QString& row,
                                    const QStringList& rowNodeIds)
{
    bool isNumber = false;
    ptrdiff_t index = row.toInt(&isNumber) + (row.startsWith('-') ? std::ssize(table.rows) : 0);
    if (row == "best")
        index = table.bestRows.empty() ? -1 : table.bestRows.front();
    else if (!isNumber)
        index = rowNodeIds.indexOf(row);
    return index >= 0 && index < std::ssize(table.rows) ? toNumber(table.rows[index][column]) : std::nullopt;
}

/// Returns an empty string unless exactly one node outputs `value`.
QString findSourceNodeId(const NodeStates& states, const Value& value)
{
    QStringList ids;
    for (const auto& [id, state] : states.asKeyValueRange())
        if (std::ranges::contains(state.outputs, value.serial, &Value::serial))
            ids += id;
    return ids.size() == 1 ? ids.front() : QString();
}

QString formatValue(double value)
{
    const QLocale englishLocale(QLocale::English);
    return std::abs(value) >= 100 ? englishLocale.toString(value, 'f', 0)
                                  : englishLocale.toString(value, 'g', 3);
}

} // namespace

QStringList listRowNodeIds(const NodeStates& states, const QString& id, const Table& table)
{
    const NodeState state = states.value(id);
    if (!state.inputs || !state.inputs->values.contains("trees"))
        return {};
    const std::vector<Value>& trees = state.inputs->values.at("trees");
    QStringList ids;
    if (trees.size() == table.rows.size())
        for (const Value& tree : trees)
            ids += findSourceNodeId(states, tree);
    return ids;
}

double getAnswerTolerance(double key)
{
    return key == std::round(key) ? 0 : 0.02 * std::abs(key);
}

std::optional<double> FormulaEvaluator::evaluateTerm(const QString& term) const
{
    static const QRegularExpression referencePattern(R"(^(.+)\.([a-z]\w*)(?:\[([^\]]+)\])?$)");
    const QRegularExpressionMatch match = referencePattern.match(term);
    if (!match.hasMatch())
        return parseNumber(term.toStdString());
    const NodeState state = m_states.value(match.captured(1));
    if (!match.hasCaptured(3)) {
        const QJsonValue parameterValue =
            state.inputs ? state.inputs->parameters[match.captured(2)] : QJsonValue();
        return parameterValue.isDouble() ? std::optional(parameterValue.toDouble()) : std::nullopt;
    }
    for (const Value& output : state.outputs)
        if (const auto column = output.type == &sockets::table
                                    ? output.as<Table>()->findColumn(match.captured(2).toStdString())
                                    : std::nullopt)
            return getCellNumber(*output.as<Table>(), *column, match.captured(3),
                                 listRowNodeIds(m_states, match.captured(1), *output.as<Table>()));
    return std::nullopt;
}

std::optional<double> FormulaEvaluator::evaluateFormula(const QString& formula) const
{
    return evaluateExpression(formula.simplified().toStdString(), [this](std::string_view term) {
        return evaluateTerm(QString::fromUtf8(term));
    });
}

std::optional<bool> FormulaEvaluator::evaluateAssertion(const QString& assertion) const
{
    static const QRegularExpression operatorPattern("[<>=~]");
    const qsizetype operatorIndex = assertion.indexOf(operatorPattern);
    const std::optional<double> left = evaluateFormula(assertion.left(operatorIndex));
    const std::optional<double> right = evaluateFormula(assertion.mid(operatorIndex + 1));
    if (operatorIndex < 0 || !left || !right)
        return std::nullopt;
    if (assertion[operatorIndex] == '<' || assertion[operatorIndex] == '>')
        return assertion[operatorIndex] == '<' ? *left < *right : *left > *right;
    return std::abs(*left - *right) <= (assertion[operatorIndex] == '~' ? 0.1 : 1e-6) * std::abs(*right);
}

QStringList FormulaEvaluator::expandPlaceholders(const QString& text) const
{
    static const QRegularExpression bracePattern("[{}]");
    QStringList segments = text.split(bracePattern);
    for (qsizetype index = 1; index < segments.size(); index += 2) {
        const std::optional<double> value = evaluateFormula(segments[index]);
        segments[index] = value ? formatValue(*value) : "…";
    }
    return segments;
}

bool FormulaEvaluator::isCorrectAnswer(const QString& formula, double answer) const
{
    const std::optional<double> value = evaluateFormula(formula);
    return value && std::abs(answer - *value) <= getAnswerTolerance(*value);
}

} // namespace raygrove::inline lessons
