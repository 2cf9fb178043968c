#include "core/lessons/lesson.h"

#include "core/base/error.h"
#include "core/graph/parameter_name.h"
#include "core/nodes/registry.h"
#include "core/qt_support/translation.h"

#include <QDir>
#include <QRegularExpression>

namespace raygrove::inline lessons {

namespace {

constexpr qsizetype maxLessonStepCount = 200;

QJsonValue selectLanguage(const QJsonValue& json)
{
    const QJsonObject languages = json.toObject();
    for (const QString& code : QStringList{getLessonLanguage(), "en"} + languages.keys())
        if (languages[code].isArray() || !languages[code].toString().isEmpty())
            return languages[code];
    return json;
}

void parseQuestion(const QJsonObject& json, LessonStep& step)
{
    for (const QJsonValue choice : json["choices"].toArray()) {
        QJsonObject languages = choice.toObject();
        step.choiceConditions += languages.take("when").toString();
        step.choices += getLocalizedText(choice.isObject() ? QJsonValue(languages) : choice);
    }
    if (!step.choiceConditions.join("").isEmpty()) {
        if (json.contains("answer"))
            throw Error(Text::tr("field \"answer\" must be omitted if a choice has the field \"when\""));
        return;
    }
    step.choiceConditions.clear();
    const QJsonArray indices = step.answer.isArray() ? step.answer.toArray() : QJsonArray{step.answer};
    const bool hasValidIndices =
        !indices.empty() && std::ranges::all_of(indices, [&](const QJsonValue& index) {
            return index.toInt() >= 1 && index.toInt() <= step.choices.size();
        });
    if (!hasValidIndices && (step.answer.isDouble() || step.answer.isArray() || !step.choices.empty()))
        throw Error(Text::tr("field \"answer\" must be a 1-based index into \"choices\" (length %1), or a "
                             "formula string if there are no choices")
                        .arg(step.choices.size()));
}

QList<QStringList> parseTableRows(const QJsonValue& json)
{
    constexpr qsizetype maxRowCount = 50;
    constexpr qsizetype maxColumnCount = 8;
    QList<QStringList> rows;
    for (const QJsonValue row : json.toArray())
        rows += getLocalizedLines(row);
    const qsizetype columnCount = rows.value(0).size();
    if (!json.isUndefined() &&
        (rows.size() > maxRowCount || columnCount == 0 || columnCount > maxColumnCount ||
         std::ranges::any_of(rows, [&](const QStringList& row) { return row.size() != columnCount; })))
        throw Error(Text::tr("field \"table\" must be a list of at most %1 rows with the same number of "
                             "cells, from 1 to %2")
                        .arg(maxRowCount)
                        .arg(maxColumnCount));
    return rows;
}

LessonStep parseStep(const QJsonObject& json, const QString& previousViewer)
{
    static const QStringList fields{"text",   "formula", "code",        "table",   "try",    "set",
                                    "reveal", "viewer",  "controls",    "stepper", "claims", "choices",
                                    "answer", "hint",    "explanation", "id"};
    for (const QString& field : json.keys())
        if (!fields.contains(field))
            throw Error(Text::tr("unknown field \"%1\"; valid fields: %2")
                            .arg(toText(field))
                            .arg(toText(fields.join(", "))));
    LessonStep step{.text = getLocalizedText(json["text"]),
                    .task = getLocalizedText(json["try"]),
                    .formulas = getLocalizedLines(json["formula"]),
                    .codeLines = getLocalizedLines(json["code"]),
                    .tableRows = parseTableRows(json["table"]),
                    .settings = json["set"].toObject(),
                    .revealedSettings = json["reveal"].toObject(),
                    .viewer = json["viewer"].toString(previousViewer),
                    .assertions = json["claims"].toVariant().toStringList(),
                    .answer = json["answer"],
                    .hint = getLocalizedText(json["hint"]),
                    .explanation = getLocalizedText(json["explanation"])};
    for (const QString& name : json["controls"].toVariant().toStringList())
        step.controls.push_back(parseParameterName(name));
    if (json.contains("stepper"))
        step.stepper = parseParameterName(json["stepper"].toString());
    if (step.text.isEmpty())
        throw Error(
            Text::tr("field \"%1\" is missing or invalid; expected a non-empty string, or an object with a "
                     "string per language")
                .arg("text"));
    parseQuestion(json, step);
    return step;
}

void validateControls(const SettingResolver& resolver, const LessonStep& step)
{
    for (const Socket& control : step.controls)
        resolver.getParameter(control);
    if (step.stepper && !resolver.getParameter(*step.stepper).isNumber())
        throw Error(Text::tr("The lesson's stepper \"%1\" is not a numeric parameter.")
                        .arg(toText(step.stepper->node + '.' + step.stepper->key)));
}

} // namespace

QString getLessonLanguage()
{
    return localize(Text::tr("en", "the code of this language"));
}

QString getLocalizedText(const QJsonValue& json)
{
    return selectLanguage(json).toString();
}

QStringList getLocalizedLines(const QJsonValue& json)
{
    if (!selectLanguage(json).isArray())
        return getLocalizedText(json).isEmpty() ? QStringList() : QStringList{getLocalizedText(json)};
    QStringList lines;
    for (const QJsonValue line : selectLanguage(json).toArray())
        lines += getLocalizedText(line);
    return lines;
}

void Lesson::applyStep(Graph& graph, size_t stepIndex, bool isAnswerShown) const
{
    SettingResolver resolver(graph);
    for (const LessonStep& step : steps) {
        resolver.addNodeTypes(step.settings);
        resolver.addNodeTypes(step.revealedSettings);
    }
    QJsonObject values;
    const auto addSettings = [&](const QJsonObject& settings, bool isReached) {
        for (const QString& name : settings.keys()) {
            resolver.validateSetting(name, settings[name]);
            if (isReached || !values.contains(name))
                values[name] = isReached ? settings[name] : resolver.getDefaultValue(name);
        }
    };
    for (size_t index = 0; index < steps.size(); ++index) {
        validateControls(resolver, steps[index]);
        addSettings(steps[index].settings, index <= stepIndex);
        addSettings(steps[index].revealedSettings, index < stepIndex + isAnswerShown);
    }
    applySettings(graph, values);
}

void Lesson::restoreControls(Graph& graph, const Graph& initialGraph) const
{
    QSet<Socket> controls;
    for (const LessonStep& step : steps) {
        controls.unite({step.controls.begin(), step.controls.end()});
        if (step.stepper)
            controls += *step.stepper;
    }
    for (Node& node : graph.nodes) {
        const Node* initialNode = initialGraph.find(node.id);
        const NodeType* type = getRegistry().find(node.type);
        if (!type || !initialNode || initialNode->type != node.type)
            continue;
        for (const Parameter& parameter : type->parameters)
            if (parameter.isNavigation || controls.contains({node.id, parameter.key}))
                node.parameters[parameter.key] = initialNode->parameters[parameter.key];
    }
}

QJsonObject Lesson::listRestoredSettings(const Graph& graph, const Graph& initialGraph) const
{
    Graph restoredGraph = graph;
    restoreControls(restoredGraph, initialGraph);
    QJsonObject settings;
    for (const Node& node : std::as_const(restoredGraph.nodes)) {
        for (const QString& key : node.parameters.keys()) {
            const QString name = node.id + '.' + key;
            const auto assignsName = [&](const LessonStep& step) {
                return step.settings.contains(name) || step.revealedSettings.contains(name);
            };
            if (const Parameter* parameter = findGraphParameter(graph, {node.id, key});
                parameter && !parameter->isFile() &&
                node.parameters[key] != graph.at(node.id).parameters[key] &&
                std::ranges::none_of(steps, assignsName))
                settings[name] = node.parameters[key];
        }
    }
    return settings;
}

std::optional<Lesson> parseLesson(const QJsonObject& extraFields)
{
    if (!extraFields.contains("lesson"))
        return std::nullopt;
    const QJsonValue json = extraFields["lesson"];
    const QJsonArray steps = json["steps"].toArray();
    if (steps.empty() || steps.size() > maxLessonStepCount)
        throw Error(
            Text::tr("The lesson has %1 steps; expected 1 to %2.").arg(steps.size()).arg(maxLessonStepCount));
    Lesson lesson{.title = getLocalizedText(json["title"]),
                  .summary = getLocalizedText(json["summary"]),
                  .objective = getLocalizedText(json["objective"]),
                  .recap = getLocalizedText(json["recap"]),
                  .glossary = parseGlossary(json["glossary"].toArray())};
    lesson.glossary.append_range(loadBuiltinGlossary());
    for (const QJsonValue step : steps) {
        try {
            lesson.steps.push_back(
                parseStep(step.toObject(), lesson.steps.empty() ? QString() : lesson.steps.back().viewer));
        } catch (const Error& error) {
            throw Error(
                Text::tr("Step %1 of the lesson: %2").arg(lesson.steps.size() + 1).arg(error.message()));
        }
    }
    return lesson;
}

QStringList listBuiltinLessons()
{
    return QDir(":/lessons")
        .entryList({"*.grove"}, QDir::Files, QDir::Name)
        .replaceInStrings(QRegularExpression("^"), ":/lessons/");
}

} // namespace raygrove::inline lessons
