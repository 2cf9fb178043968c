// Parses and applies the "lesson" field of a .grove file. docs/lessons.md specifies the format.
#pragma once

#include "core/graph/graph.h"
#include "core/lessons/glossary.h"
#include "core/lessons/lesson_settings.h"

#include <QStringList>

namespace raygrove::inline lessons {

/// All text except `codeLines` and `tableRows` may contain the markup that TextResolver resolves.
struct LessonStep {
    QString text, task;
    QStringList formulas; ///< TeX math.
    QStringList codeLines;
    QList<QStringList> tableRows; ///< All of the same length. The first is the header.
    /// Keyed by "node.key". `revealedSettings` apply once the answer is shown.
    QJsonObject settings, revealedSettings;
    QString viewer;
    std::vector<Socket> controls;
    std::optional<Socket> stepper;
    QStringList assertions;

    QStringList choices;
    /// Empty, or for each choice the assertion that makes it correct. An empty assertion never holds.
    QStringList choiceConditions;
    /// The 1-based index of the correct choice, an array of them, or an expression.
    QJsonValue answer;
    QString hint, explanation;

    bool isQuestion() const { return !choices.empty() || answer.isString(); }
};

struct Lesson {
    QString title, summary, objective, recap;
    std::vector<LessonStep> steps;
    Glossary glossary; ///< The lesson's own terms, followed by the built-in ones.

    /// Sets each parameter that the lesson assigns to its latest value up to `stepIndex`, or to its default
    /// if it has none yet. The answers of the earlier steps count as shown. Throws Error.
    void applyStep(Graph& graph, size_t stepIndex, bool isAnswerShown = false) const;
    /// Copies the controls, the steppers and the navigation parameters from `initialGraph` to `graph`.
    void restoreControls(Graph& graph, const Graph& initialGraph) const;
    /// Returns, by "node.key", the values that restoreControls() would change and that no step assigns.
    QJsonObject listRestoredSettings(const Graph& graph, const Graph& initialGraph) const;
};

/// Returns the code of the UI language.
QString getLessonLanguage();
/// `json` is a string, or an object that maps language codes to strings.
QString getLocalizedText(const QJsonValue& json);
/// `json` is one localized text, an array of them, or an object that maps language codes to arrays of
/// strings.
QStringList getLocalizedLines(const QJsonValue& json);

/// Selects text in the UI language where available. Returns nullopt if `extraFields` has no "lesson" field.
/// Throws Error.
std::optional<Lesson> parseLesson(const QJsonObject& extraFields);

/// Returns the resource paths of the built-in lessons, in course order.
QStringList listBuiltinLessons();

} // namespace raygrove::inline lessons
