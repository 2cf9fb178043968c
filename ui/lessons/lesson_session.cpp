#include "ui/lessons/lesson_session.h"

#include "core/lessons/lesson_catalog.h"
#include "core/lessons/lesson_progress.h"
#include "core/nodes/sequences/stepper_range.h"

#include <QFileInfo>

namespace raygrove::inline ui {

LessonSession& LessonSession::getInstance(Document& document)
{
    auto* session = document.findChild<LessonSession*>({}, Qt::FindDirectChildrenOnly);
    return session ? *session : *new LessonSession(document);
}

LessonSession::LessonSession(Document& document) : QObject(&document), m_document(document)
{
    connect(&document, &Document::replaced, this, &LessonSession::resetLesson);
    connect(&document, &Document::edited, this, &LessonSession::registerLesson);
    resetLesson();
}

void LessonSession::resetLesson()
{
    m_initialGraph = m_document.graph();
    m_lessonJson = m_document.extras()["lesson"];
    m_identity.id = m_lessonJson.isObject() ? getLessonId(m_lessonJson, m_document.path()) : makeUniqueId();
    m_isEdited = false;
    m_wasOpenedModified = m_document.isModified();
    m_isCopy = m_lessonJson.isObject() && m_document.path().isEmpty();
    m_history = {};
    m_stepIndex = 0;
    m_isStarted = false;
    m_question = {};
    reloadLesson();
}

void LessonSession::registerLesson() const
{
    if (const QJsonValue savedJson = m_document.extras()["lesson"];
        savedJson.isObject() && !m_document.path().isEmpty())
        registerUserLesson(m_document.path(), savedJson);
}

QJsonValue LessonSession::makeSavedLessonJson() const
{
    QJsonObject settings =
        m_lesson ? m_lesson->listRestoredSettings(m_document.graph(), m_initialGraph) : QJsonObject();
    if (settings.empty())
        return m_lessonJson;
    QJsonObject json = m_lessonJson.toObject();
    QJsonArray steps = json.value("steps").toArray();
    QJsonObject firstStep = steps.at(0).toObject();
    mergeSettings(settings, firstStep.value("set").toObject());
    firstStep["set"] = settings;
    steps[0] = firstStep;
    json["steps"] = steps;
    return json;
}

bool LessonSession::hasOnlyExerciseEdits() const
try {
    if (!m_lesson || m_isEdited || m_wasOpenedModified || !m_document.path().isEmpty())
        return false;
    Graph initialStepGraph = m_initialGraph;
    prepareStep(initialStepGraph, m_stepIndex);
    return makeStepGraph(m_stepIndex) == initialStepGraph;
} catch (const Error&) {
    return false; // An edit removed a node that the lesson uses.
}

void LessonSession::editFields(const std::function<void(LessonDraft&)>& edit, const QString& mergeKey)
{
    LessonDraft draft(m_lessonJson);
    const QJsonObject previousJson = draft.json();
    edit(draft);
    if (draft.json() == previousJson)
        return;
    m_history.recordEdit({previousJson, m_stepIndex}, mergeKey);
    setLessonJson(draft.json());
}

void LessonSession::editSteps(const std::function<int(LessonDraft&)>& edit)
{
    LessonDraft draft(m_lessonJson);
    if (draft.stepCount() == 0)
        m_initialGraph = m_document.graph();
    else
        m_history.recordEdit({draft.json(), m_stepIndex, m_initialGraph}, {});
    const int stepIndex = edit(draft);
    setLessonJson(draft.json());
    activateStep(stepIndex);
}

void LessonSession::captureView(LessonDraft& draft, int stepIndex, const std::optional<QString>& viewerId)
{
    if (viewerId)
        draft.captureView(stepIndex, m_document.graph(), m_initialGraph, *viewerId);
    else
        draft.captureRevealedView(stepIndex, m_document.graph(), m_initialGraph);
    m_initialGraph = m_document.graph();
}

void LessonSession::undo()
{
    if (m_history.canUndo())
        restoreSnapshot(m_history.undo({m_lessonJson, m_stepIndex, m_initialGraph}));
}

void LessonSession::redo()
{
    if (m_history.canRedo())
        restoreSnapshot(m_history.redo({m_lessonJson, m_stepIndex, m_initialGraph}));
}

void LessonSession::restoreSnapshot(const LessonSnapshot& snapshot)
{
    const bool keepsView = !snapshot.initialGraph && snapshot.stepIndex == m_stepIndex;
    m_initialGraph = snapshot.initialGraph.value_or(m_initialGraph);
    setLessonJson(snapshot.json.toObject());
    if (keepsView)
        Q_EMIT stepActivated();
    else
        activateStep(snapshot.stepIndex);
}

void LessonSession::prepareSave(const QString& path)
{
    if (!m_lessonJson.isObject() || QFileInfo(path) == QFileInfo(m_document.path()))
        return;
    m_isCopy = m_isCopy || !m_document.path().isEmpty();
    QJsonObject json = m_lessonJson.toObject();
    json["id"] = m_identity.id; // An id that derives from the path would change with it.
    m_lessonJson = json;
    if (m_isEdited)
        setLessonJson(json);
}

void LessonSession::setEditedLanguage(const QString& language)
{
    m_editedLanguage = language;
    reloadLesson();
    Q_EMIT lessonChanged();
}

void LessonSession::recordProgress(bool isNewAttempt) const
{
    if (m_editedLanguage.isEmpty())
        recordStep(m_identity, m_stepIndex, step(), m_question, isNewAttempt);
}

void LessonSession::setLessonJson(QJsonObject json)
{
    if (std::exchange(m_isCopy, false))
        m_identity.id = makeUniqueId();
    json["id"] = m_identity.id;
    m_lessonJson = json;
    m_isEdited = true;
    m_isStarted = true;
    m_question = {};
    reloadLesson();
    m_document.markModified();
    Q_EMIT lessonChanged();
}

void LessonSession::prepareStep(Graph& graph, int stepIndex) const
{
    lesson()->restoreControls(graph, m_initialGraph);
    lesson()->applyStep(graph, stepIndex);
}

Graph LessonSession::makeStepGraph(int stepIndex) const
{
    Graph graph = m_document.graph();
    prepareStep(graph, stepIndex);
    return graph;
}

void LessonSession::reloadLesson()
try {
    m_error = {};
    m_identity = {m_identity.id, getCanonicalText(m_lessonJson["title"]), listStepIds(m_lessonJson)};
    const bool isDraft = m_lessonJson.isObject() && (m_isEdited || !m_editedLanguage.isEmpty());
    m_lesson = parseLesson(
        {{"lesson", isDraft ? LessonDraft(m_lessonJson).makePreview(m_editedLanguage) : m_lessonJson}});
    if (!m_lesson)
        return;
    m_stepIndex = std::min<int>(m_stepIndex, m_lesson->steps.size() - 1);
    Graph trialGraph = m_document.graph();
    m_lesson->applyStep(trialGraph, 0);
} catch (const Error& error) {
    m_lesson.reset();
    m_error = error.message();
}

void LessonSession::startLesson(std::optional<int> savedStepIndex)
{
    if (!m_lesson || std::exchange(m_isStarted, true))
        return;
    if (savedStepIndex)
        m_stepIndex = std::clamp<int>(*savedStepIndex, 0, m_lesson->steps.size() - 1);
    else // Deferred until the viewports exist.
        QTimer::singleShot(0, this, [this] { activateStep(m_stepIndex); });
}

void LessonSession::activateStep(int index)
{
    m_stepIndex = index;
    m_question = {};
    if (m_lesson) {
        m_document.applyLessonEdit([index, this](Graph& graph) { prepareStep(graph, index); });
        recordProgress(false);
        Q_EMIT m_document.viewRequested(step().viewer);
    }
    Q_EMIT stepActivated();
}

void LessonSession::setQuestion(const QuestionState& question)
{
    const QuestionState previous = std::exchange(m_question, question);
    recordProgress(question.attemptCount > previous.attemptCount);
    if (question.isAnswerShown && !previous.isAnswerShown)
        m_document.applyLessonEdit(
            [settings = step().revealedSettings](Graph& graph) { applySettings(graph, settings); });
    Q_EMIT questionChanged();
}

void LessonSession::submitAttempt(QuestionState question)
{
    if (!question.submitAttempt(step(), m_document.states()))
        return m_document.reportError(
            Text::tr("The answer cannot be checked until the graph has been evaluated."));
    setQuestion(question);
}

void LessonSession::selectChoice(int index)
{
    QuestionState question = m_question;
    if (!allowsMultipleChoices(step(), m_document.states())) {
        question.selectedChoices = {index};
        return submitAttempt(question);
    }
    if (!question.selectedChoices.insert(index).second)
        question.selectedChoices.erase(index);
    question.isGraded = false;
    setQuestion(question);
}

void LessonSession::submitChoices()
{
    submitAttempt(m_question);
}

void LessonSession::submitNumber(double number)
{
    QuestionState question = m_question;
    question.typedNumber = number;
    submitAttempt(question);
}

void LessonSession::showAnswer()
{
    QuestionState question = m_question;
    question.showAnswer(step(), m_document.states());
    setQuestion(question);
}

void LessonSession::moveStepper(int delta, bool wraps)
{
    const std::optional<Socket> stepper = m_lesson ? step().stepper : std::nullopt;
    const std::optional<StepperRange> range =
        stepper ? findStepperRange(m_document.graph(), m_document.states(), *stepper, step().viewer)
                : std::nullopt;
    if (!stepper || !range)
        return;
    const int value = range->current + delta;
    m_document.setParameter(
        *stepper, wraps && value > range->last ? range->first : std::clamp(value, range->first, range->last));
}

} // namespace raygrove::inline ui
