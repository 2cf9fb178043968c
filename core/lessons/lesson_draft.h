// Edits the JSON of a lesson. Fields and languages that an edit does not address are preserved.
#pragma once

#include "core/graph/graph.h"
#include "core/lessons/translations.h"

namespace raygrove::inline lessons {

struct DraftQuestion {
    /// How an answer is graded: by `Choice::isCorrect`, by `Choice::condition`, or by `expression`.
    enum class Kind { MarkedChoices, ComputedChoices, Number };
    struct Choice {
        Translations text;
        bool isCorrect = false;
        QString condition;
    };

    Kind kind = Kind::MarkedChoices;
    std::vector<Choice> choices;
    QString expression;
};

/// Adds `overrides` to `settings`, replacing the values that have the same name.
void mergeSettings(QJsonObject& settings, const QJsonObject& overrides);

/// A step's `set` holds only what differs from the step before it. Capturing, moving and removing steps
/// rewrite those differences, so that every other step shows what it showed before.
class LessonDraft {
public:
    /// The `stepIndex` of the lesson's own fields, such as "title".
    static constexpr int lessonScope = -1;

    /// Stores the id of each step, so that an edit of its text does not change that.
    explicit LessonDraft(const QJsonValue& json);

    const QJsonObject& json() const { return m_json; }
    int stepCount() const { return m_json["steps"].toArray().size(); }

    QJsonValue getField(int stepIndex, const QString& key) const;
    /// An empty or null `value` removes the field.
    void setField(int stepIndex, const QString& key, const QJsonValue& value);

    DraftQuestion getQuestion(int stepIndex) const;
    /// Stores only what `question.kind` uses, and omits the blank choices.
    void setQuestion(int stepIndex, const DraftQuestion& question);

    /// Returns what the step lacks to be valid: its text, or the key of its question.
    std::optional<Text> findMissingField(int stepIndex) const;
    /// Returns the first missing field of any step, with the number of that step.
    std::optional<Text> findIncompleteStep() const;
    /// Returns the lesson in `language`, with a placeholder for each missing field.
    QJsonValue makePreview(const QString& language) const;

    /// The new step shows what the step before it leaves, until it is captured.
    void insertStep(int stepIndex);
    /// Makes the step show `graph` in Viewer `viewerId`. The other steps keep the values of `initialGraph`
    /// for the parameters that the lesson did not assign before.
    void captureView(int stepIndex, const Graph& graph, const Graph& initialGraph, const QString& viewerId);
    /// Like captureView(), for the view once the answer is shown.
    void captureRevealedView(int stepIndex, const Graph& graph, const Graph& initialGraph);
    /// `graph` provides the parameters' defaults.
    void moveStep(int stepIndex, int newIndex, const Graph& graph);
    void removeStep(int stepIndex, const Graph& graph);

private:
    QJsonObject m_json;
};

} // namespace raygrove::inline lessons
