// The fields of a lesson and of its current step. Every edit goes to the LessonSession at once.
#pragma once

#include "ui/controls/commands.h"
#include "ui/lessons/lesson_session.h"
#include "ui/lessons/question_form.h"

#include <QTabWidget>

namespace raygrove::inline ui {

class LessonForm : public QTabWidget {
public:
    explicit LessonForm(Document& document);

    /// Loads the session's current step, in its edited language.
    void loadStep();
    void focusText();

private:
    struct TextField {
        LessonTextEdit* edit; ///< Its object name is the key of the field.
        bool isLessonField;
    };

    QFormLayout& addPage(const Text& title);
    void addStepPage();
    void addQuestionPage();
    void addLessonPage();
    void addTextField(QFormLayout& page, const Text& label, const TextField& field, const Text& help = {});
    int getScope(const TextField& field) const;
    void updateComputedKey();
    /// Returns the field that last had the focus, if it is on the current page, or else the page's first.
    LessonTextEdit& findTargetField() const;
    Commands makeLiveValueCommands() const;
    Commands makeTermCommands() const;
    Commands makeViewerCommands() const;
    /// Returns a command for each parameter that field `key`, "controls" or "stepper", can hold.
    Commands makeParameterCommands(const QString& key);
    QStringList getParameterNames(const QString& key) const;
    void updateParameterRows();

    Document& m_document;
    LessonSession& m_session;
    std::vector<TextField> m_fields;
    LessonTextEdit* m_focusedField = nullptr;
    QuestionForm* m_questionForm = nullptr;
    QToolButton* m_viewerButton = nullptr;
    QLabel* m_viewLabel = new QLabel;
    std::map<QString, QToolButton*> m_parameterButtons; ///< By field key.
};

} // namespace raygrove::inline ui
