// A document's lesson, with the reader's position in it. It outlives the editors, which presentation mode
// recreates.
#pragma once

#include "core/lessons/lesson_draft.h"
#include "core/lessons/lesson_identity.h"
#include "core/lessons/question.h"
#include "ui/document/document.h"
#include "ui/lessons/lesson_history.h"

namespace raygrove::inline ui {

class LessonSession : public QObject {
    Q_OBJECT

public:
    /// Creates the session on first use, as a child of `document`.
    static LessonSession& getInstance(Document& document);

    /// Null if the document has no lesson, or an invalid one, which `error()` then explains.
    const Lesson* lesson() const { return m_lesson ? &*m_lesson : nullptr; }
    const Text& error() const { return m_error; }
    int stepIndex() const { return m_stepIndex; }
    /// Requires `lesson()`.
    const LessonStep& step() const { return lesson()->steps[m_stepIndex]; }
    const QuestionState& question() const { return m_question; }

    /// Undefined if the document has no lesson.
    const QJsonValue& lessonJson() const { return m_lessonJson; }
    /// Returns the "lesson" field to save with the document's graph. Its first step assigns the initial value
    /// of each control that the graph has changed, which would otherwise change in every step.
    QJsonValue makeSavedLessonJson() const;
    /// Whether the lesson is a built-in one or a pack, and resetting the step would revert every edit.
    bool hasOnlyExerciseEdits() const;
    const QString& lessonId() const { return m_identity.id; }

    /// Applies `edit` as an undo step, and marks the document modified. The graph is unchanged. For
    /// `mergeKey`, see LessonHistory::recordEdit().
    void editFields(const std::function<void(LessonDraft&)>& edit, const QString& mergeKey = {});
    /// Like editFields(), for an `edit` that changes what the steps show. It returns the step to activate.
    void editSteps(const std::function<int(LessonDraft&)>& edit);
    /// Makes step `stepIndex` of `draft` show the document's graph, in Viewer `viewerId` or, if that is
    /// unset, once its answer is shown. Call it within editSteps().
    void captureView(LessonDraft& draft, int stepIndex, const std::optional<QString>& viewerId);
    const LessonHistory& history() const { return m_history; }
    void undo();
    void redo();
    /// Call before the document is saved to `path`. An edited copy of a lesson gets its own id.
    void prepareSave(const QString& path);

    /// The language that is being written and previewed, or empty while the lesson is being read.
    const QString& editedLanguage() const { return m_editedLanguage; }
    void setEditedLanguage(const QString& language);

    /// Returns the document's graph as the step starts. Requires `lesson()`.
    Graph makeStepGraph(int stepIndex) const;

    /// Parses the lesson again, in the current language.
    void reloadLesson();
    /// Has no effect after the first call for a document. A saved step is not applied, since that would
    /// overwrite the edits that were saved with it.
    void startLesson(std::optional<int> savedStepIndex);
    /// Also restores the step's parameters and clears the answer.
    void activateStep(int index);

    /// Submits the choice, or toggles it if the question allows several.
    void selectChoice(int index);
    void submitChoices();
    void submitNumber(double number);
    void showAnswer();

    /// Past its end, the stepper stops, or returns to its start if `wraps` is true.
    void moveStepper(int delta, bool wraps);

    /// Returns the id of the Viewer in each viewport of the current workspace. The window sets it.
    std::function<QStringList()> listVisibleViewers = [] { return QStringList(); };

Q_SIGNALS:
    void lessonChanged();
    /// Also emitted when the fields of the current step are replaced, as by undo.
    void stepActivated();
    void questionChanged();
    void saveRequested();

private:
    explicit LessonSession(Document& document);

    void resetLesson();
    void registerLesson() const;
    void setLessonJson(QJsonObject json);
    void restoreSnapshot(const LessonSnapshot& snapshot);
    void recordProgress(bool isNewAttempt) const;
    void prepareStep(Graph& graph, int stepIndex) const;
    /// Applies the revealed settings if `question` is the first state to show the answer.
    void setQuestion(const QuestionState& question);
    void submitAttempt(QuestionState question);

    Document& m_document;
    QJsonValue m_lessonJson;
    LessonIdentity m_identity;
    bool m_isEdited = false;          ///< Since it was opened.
    bool m_wasOpenedModified = false; ///< As a recovered autosave is.
    bool m_isCopy = false; ///< Whether a file, a pack or a built-in lesson elsewhere has the same id.
    LessonHistory m_history;
    QString m_editedLanguage;
    std::optional<Lesson> m_lesson;
    Text m_error;
    Graph m_initialGraph; ///< Every step restores its controls and navigation parameters.
    int m_stepIndex = 0;
    bool m_isStarted = false;
    QuestionState m_question;
};

} // namespace raygrove::inline ui
