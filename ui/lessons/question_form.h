// The fields that determine a question's choices and key.
#pragma once

#include "core/lessons/lesson_draft.h"
#include "ui/controls/commands.h"
#include "ui/lessons/lesson_text_edit.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QToolButton>

#include <set>

namespace raygrove::inline ui {

/// Adds a row whose button opens the menu of `getCommands`, and returns the button.
QToolButton* addDropDownRow(QFormLayout& layout, const Text& label, const QString& name,
                            std::function<Commands()> getCommands);

class QuestionForm : public QObject {
    Q_OBJECT

public:
    /// Appends its rows to `layout`, which owns it.
    explicit QuestionForm(QFormLayout& layout);

    void loadQuestion(const DraftQuestion& question, const QString& language);
    DraftQuestion getQuestion() const;
    /// Marks the choices whose claims hold, by their 0-based index among those that are not blank.
    void showComputedKey(const std::set<int>& correctChoices);

Q_SIGNALS:
    void edited(const QString& mergeKey);

private:
    struct ChoiceRow {
        LessonTextEdit* text;
        LessonTextEdit* condition;
        QCheckBox* isCorrect;
        QWidget* container;

        bool isBlank() const;
    };

    void setKind(DraftQuestion::Kind kind);
    void addChoiceRow();
    /// Shows the fields that `m_kind` uses, with a blank choice after the last one.
    void updateRows();

    QFormLayout& m_layout;
    DraftQuestion::Kind m_kind = DraftQuestion::Kind::MarkedChoices;
    QString m_language;
    QToolButton* m_kindButton;
    LessonTextEdit* m_expression =
        new LessonTextEdit("answer", LessonTextEdit::Syntax::Expression, 1, "statistics.depth[0]");
    std::vector<ChoiceRow> m_rows;
};

} // namespace raygrove::inline ui
