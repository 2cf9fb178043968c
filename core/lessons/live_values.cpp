#include "core/lessons/live_values.h"

#include "core/graph/parameter_name.h"
#include "core/lessons/formula_evaluator.h"
#include "core/nodes/sockets.h"
#include "core/qt_support/translation.h"

#include <QRegularExpression>

namespace raygrove::inline lessons {

namespace {

Text explainInvalidReference(const NodeStates& states, const QString& reference)
{
    const QString name = reference.section('[', 0, 0);
    const QString id = name.contains('.') ? parseParameterName(name).node : name;
    if (!states.contains(id)) {
        QStringList ids = states.keys();
        ids.sort();
        return Text::tr("node \"%1\" does not exist; expected one of: %2")
            .arg(toText(id))
            .arg(toText(ids.join(", ")));
    }
    if (states[id].status == NodeState::Status::Failed)
        return states[id].error;
    if (states[id].status != NodeState::Status::Done)
        return Text::tr("node \"%1\" has not been evaluated").arg(toText(id));
    QStringList names;
    QStringList rows;
    for (const ValueReference& value : listValueReferences(states, id)) {
        names += value.expression.section('[', 0, 0).section('.', -1);
        if (value.expression.section('[', 0, 0) == name)
            rows += value.expression;
    }
    names.removeDuplicates();
    return Text::tr("node \"%1\" has no number \"%2\"; expected one of: %3")
        .arg(toText(id))
        .arg(toText(reference.mid(id.size() + 1)))
        .arg(toText((rows.empty() ? names : rows).join(", ")));
}

} // namespace

std::vector<ValueReference> listValueReferences(const NodeStates& states, const QString& id)
{
    constexpr size_t maxListedRowCount = 8;
    const NodeState state = states.value(id);
    std::vector<ValueReference> values;
    QSet<QString> listedColumns; // A column name refers to the first table that has it.
    for (const Value& output : state.outputs) {
        if (output.type != &sockets::table)
            continue;
        const Table& table = *output.as<Table>();
        // An index would refer to another tree once a tree before it is removed.
        const QStringList rowNodeIds = listRowNodeIds(states, id, table);
        for (size_t column = 0; column < table.columns.size(); ++column) {
            const QString key = QString::fromStdString(table.columns[column].key);
            if (listedColumns.contains(key))
                continue;
            listedColumns += key;
            for (size_t row = 0; row < std::min(table.rows.size(), maxListedRowCount); ++row) {
                const Text* rowTitle = std::get_if<Text>(&table.rows[row].front());
                const Text& label = table.columns[column].label;
                const QString rowName =
                    rowNodeIds.value(row).isEmpty() ? QString::number(row) : rowNodeIds[row];
                if (toNumber(table.rows[row][column]))
                    values.push_back({id + '.' + key + '[' + rowName + ']',
                                      rowTitle ? Text::tr("%1 (%2)").arg(label).arg(*rowTitle) : label});
            }
        }
    }
    if (state.inputs)
        for (const Parameter& parameter : state.inputs->type->parameters)
            if (state.inputs->parameters[parameter.key].isDouble())
                values.push_back({id + '.' + parameter.key, parameter.label});
    return values;
}

Text explainInvalidExpression(const NodeStates& states, const QString& expression)
{
    static const QRegularExpression termPattern(R"([^\s()]*[A-Za-z][^\s()]*)");
    Text cause = Text::tr("expected numbers or references, joined by operators between spaces");
    for (const QRegularExpressionMatch& term : termPattern.globalMatch(expression))
        if (!FormulaEvaluator(states).evaluateFormula(term.captured())) {
            cause = explainInvalidReference(states, term.captured());
            break;
        }
    return Text::tr("Expression \"%1\": %2.").arg(toText(expression)).arg(cause);
}

} // namespace raygrove::inline lessons
