#include "core/lessons/lesson_draft.h"

#include "core/lessons/lesson.h"
#include "core/lessons/lesson_identity.h"
#include "core/nodes/registry.h"
#include "core/qt_support/translation.h"

#include <algorithm>

namespace raygrove::inline lessons {

namespace {

/// A step that does not depend on the steps before it.
struct ExpandedStep {
    QJsonObject fields;
    QJsonObject settings; ///< Every parameter that any step assigns.
    QString viewer;
};

QJsonObject getChangedSettings(QJsonObject settings, const QJsonObject& previousSettings)
{
    for (const QString& name : previousSettings.keys())
        if (settings.value(name) == previousSettings[name])
            settings.remove(name);
    return settings;
}

void setOrRemoveField(QJsonObject& object, const QString& key, const QJsonValue& value)
{
    if (value.isNull() || value.isUndefined() || value == "" || value == QJsonArray() ||
        value == QJsonObject())
        object.remove(key);
    else
        object[key] = value;
}

bool lacksKey(const DraftQuestion& question)
{
    return !question.choices.empty() &&
           std::ranges::none_of(question.choices, [](const DraftQuestion::Choice& choice) {
               return choice.isCorrect || !choice.condition.isEmpty();
           });
}

SettingResolver makeSettingResolver(const QJsonArray& steps, const Graph& graph)
{
    SettingResolver resolver(graph);
    for (const QJsonValue step : steps)
        for (const char* field : {"set", "reveal"})
            resolver.addNodeTypes(step[field].toObject());
    return resolver;
}

/// Returns `steps` without the settings of the nodes and parameters that `graph` no longer has.
QJsonArray removeUnknownSettings(const QJsonArray& steps, const Graph& graph)
{
    const SettingResolver resolver = makeSettingResolver(steps, graph);
    QJsonArray result;
    for (const QJsonValue step : steps) {
        QJsonObject fields = step.toObject();
        for (const char* field : {"set", "reveal"}) {
            QJsonObject settings = step[field].toObject();
            for (const QString& name : settings.keys())
                if (resolver.getDefaultValue(name).isUndefined())
                    settings.remove(name);
            setOrRemoveField(fields, field, settings);
        }
        result += fields;
    }
    return result;
}

QList<ExpandedStep> expandSteps(const QJsonArray& steps, const Graph& graph)
{
    const SettingResolver resolver = makeSettingResolver(steps, graph);
    QJsonObject settings;
    for (const QJsonValue step : steps)
        for (const QString& name : step["set"].toObject().keys() + step["reveal"].toObject().keys())
            settings.insert(name, resolver.getDefaultValue(name));
    QList<ExpandedStep> expandedSteps;
    QString viewer;
    for (const QJsonValue step : steps) {
        mergeSettings(settings, step["set"].toObject());
        viewer = step["viewer"].toString(viewer);
        expandedSteps.push_back({step.toObject(), settings, viewer});
        mergeSettings(settings, step["reveal"].toObject());
    }
    return expandedSteps;
}

QJsonArray compressSteps(const QList<ExpandedStep>& expandedSteps)
{
    QJsonArray steps;
    QJsonObject previousSettings;
    QString previousViewer;
    for (ExpandedStep step : expandedSteps) {
        setOrRemoveField(step.fields, "set", getChangedSettings(step.settings, previousSettings));
        setOrRemoveField(step.fields, "viewer", step.viewer == previousViewer ? "" : step.viewer);
        steps += step.fields;
        previousViewer = step.viewer;
        previousSettings = step.settings;
        mergeSettings(previousSettings, step.fields.value("reveal").toObject());
    }
    return steps;
}

bool haveSameCategory(const Node& first, const Node& second)
{
    const NodeType* firstType = getRegistry().find(first.type);
    const NodeType* secondType = getRegistry().find(second.type);
    return firstType && secondType && firstType->category == secondType->category;
}

/// Returns the type and the parameters of `node` that a step can assign, by "node.key".
QJsonObject listNodeSettings(const Node& node)
{
    QJsonObject settings{{node.id + '.' + nodeTypeKey, node.type}};
    if (const NodeType* type = getRegistry().find(node.type))
        for (const Parameter& parameter : type->parameters)
            if (!parameter.isFile())
                settings.insert(node.id + '.' + parameter.key, node.parameters[parameter.key]);
    return settings;
}

/// Returns the values in `graph` of the settings that `steps` assign, after adding to every step the initial
/// value of each other setting that has changed. A converted node's former parameters count as changed.
QJsonObject captureSettings(QList<ExpandedStep>& steps, const Graph& graph, const Graph& initialGraph)
{
    QJsonObject settings;
    for (const Node& node : graph.nodes) {
        const Node* initialNode = initialGraph.find(node.id);
        const QJsonObject values = listNodeSettings(node);
        const QJsonObject initialValues =
            initialNode && haveSameCategory(*initialNode, node) ? listNodeSettings(*initialNode) : values;
        for (const QString& name : initialValues.keys() + values.keys()) {
            if (!steps.front().settings.contains(name)) {
                if (initialValues[name] == values[name])
                    continue;
                for (ExpandedStep& step : steps)
                    step.settings[name] = initialValues.contains(name) ? initialValues[name] : values[name];
            }
            settings.insert(name, values[name]);
        }
    }
    return settings;
}

} // namespace

void mergeSettings(QJsonObject& settings, const QJsonObject& overrides)
{
    for (const QString& name : overrides.keys())
        settings[name] = overrides[name];
}

LessonDraft::LessonDraft(const QJsonValue& json) : m_json(json.toObject())
{
    const QStringList stepIds = listStepIds(json);
    for (int index = 0; index < stepIds.size(); ++index)
        if (getField(index, "id") != stepIds[index])
            setField(index, "id", stepIds[index]);
}

QJsonValue LessonDraft::getField(int stepIndex, const QString& key) const
{
    return stepIndex == lessonScope ? m_json[key] : m_json["steps"][stepIndex][key];
}

void LessonDraft::setField(int stepIndex, const QString& key, const QJsonValue& value)
{
    if (stepIndex == lessonScope)
        return setOrRemoveField(m_json, key, value);
    QJsonArray steps = m_json["steps"].toArray();
    QJsonObject step = steps[stepIndex].toObject();
    setOrRemoveField(step, key, value);
    steps[stepIndex] = step;
    m_json["steps"] = steps;
}

DraftQuestion LessonDraft::getQuestion(int stepIndex) const
{
    const QJsonValue answer = getField(stepIndex, "answer");
    DraftQuestion question{.expression = answer.toString()};
    if (answer.isString())
        question.kind = DraftQuestion::Kind::Number;
    for (int number = 1; const QJsonValue choice : getField(stepIndex, "choices").toArray()) {
        Translations text = parseTranslations(choice);
        if (text.remove("when") > 0)
            question.kind = DraftQuestion::Kind::ComputedChoices;
        question.choices.push_back(
            {text, answer == number || answer.toArray().contains(number), choice["when"].toString()});
        ++number;
    }
    return question;
}

void LessonDraft::setQuestion(int stepIndex, const DraftQuestion& question)
{
    QJsonArray choices;
    QJsonArray correctNumbers;
    for (const DraftQuestion::Choice& choice : question.choices) {
        const QJsonValue text = serializeTranslations(choice.text);
        if (question.kind == DraftQuestion::Kind::MarkedChoices && !text.isNull()) {
            choices += text;
            if (choice.isCorrect)
                correctNumbers += choices.size();
        } else if (question.kind == DraftQuestion::Kind::ComputedChoices &&
                   (!text.isNull() || !choice.condition.isEmpty())) {
            QJsonObject json{{"when", choice.condition.trimmed()}};
            for (const QString& language : choice.text.keys())
                setOrRemoveField(json, language, choice.text[language]);
            choices += json;
        }
    }
    const QJsonValue key = correctNumbers.size() == 1 ? correctNumbers.at(0) : correctNumbers;
    setField(stepIndex, "choices", choices);
    setField(stepIndex, "answer",
             question.kind == DraftQuestion::Kind::Number ? question.expression.trimmed() : key);
}

std::optional<Text> LessonDraft::findMissingField(int stepIndex) const
{
    if (getLocalizedText(getField(stepIndex, "text")).isEmpty())
        return Text::tr("Type the text of the step.");
    const DraftQuestion question = getQuestion(stepIndex);
    if (!lacksKey(question))
        return std::nullopt;
    return question.kind == DraftQuestion::Kind::ComputedChoices
               ? Text::tr("Give at least one choice the claim that makes it correct.")
               : Text::tr("Mark at least one choice as correct.");
}

std::optional<Text> LessonDraft::findIncompleteStep() const
{
    for (int index = 0; index < stepCount(); ++index)
        if (const std::optional<Text> error = findMissingField(index))
            return Text::tr("Step %1 of the lesson: %2").arg(index + 1).arg(*error);
    return std::nullopt;
}

QJsonValue LessonDraft::makePreview(const QString& language) const
{
    LessonDraft preview = *this;
    if (!m_json.contains("title"))
        preview.setField(lessonScope, "title", localize(Text::tr("Untitled")));
    for (int index = 0; index < stepCount(); ++index) {
        if (getLocalizedText(getField(index, "text")).isEmpty())
            preview.setField(index, "text", "…");
        if (DraftQuestion question = getQuestion(index); lacksKey(question)) {
            question.kind = DraftQuestion::Kind::ComputedChoices;
            question.choices.front().condition = "0 = 1";
            preview.setQuestion(index, question);
        }
    }
    return preferLanguage(preview.m_json, language);
}

void LessonDraft::insertStep(int stepIndex)
{
    QJsonArray steps = m_json["steps"].toArray();
    steps.insert(stepIndex, QJsonObject{{"id", makeUniqueId()}});
    m_json["steps"] = steps;
}

void LessonDraft::captureView(int stepIndex, const Graph& graph, const Graph& initialGraph,
                              const QString& viewerId)
{
    QList<ExpandedStep> steps = expandSteps(removeUnknownSettings(m_json["steps"].toArray(), graph), graph);
    const QJsonObject settings = captureSettings(steps, graph, initialGraph);
    mergeSettings(steps[stepIndex].settings, settings);
    if (!viewerId.isEmpty())
        steps[stepIndex].viewer = viewerId;
    m_json["steps"] = compressSteps(steps);
}

void LessonDraft::captureRevealedView(int stepIndex, const Graph& graph, const Graph& initialGraph)
{
    QList<ExpandedStep> steps = expandSteps(removeUnknownSettings(m_json["steps"].toArray(), graph), graph);
    const QJsonObject settings = captureSettings(steps, graph, initialGraph);
    setOrRemoveField(steps[stepIndex].fields, "reveal",
                     getChangedSettings(settings, steps[stepIndex].settings));
    m_json["steps"] = compressSteps(steps);
}

void LessonDraft::moveStep(int stepIndex, int newIndex, const Graph& graph)
{
    QList<ExpandedStep> steps = expandSteps(m_json["steps"].toArray(), graph);
    steps.move(stepIndex, newIndex);
    m_json["steps"] = compressSteps(steps);
}

void LessonDraft::removeStep(int stepIndex, const Graph& graph)
{
    QList<ExpandedStep> steps = expandSteps(m_json["steps"].toArray(), graph);
    steps.removeAt(stepIndex);
    m_json["steps"] = compressSteps(steps);
}

} // namespace raygrove::inline lessons
