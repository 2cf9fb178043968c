// A text field of the lesson dialog. It grows with its text, and leaves undo to the LessonSession.
#pragma once

#include "core/lessons/translations.h"

#include <QPlainTextEdit>

namespace raygrove::inline ui {

class LessonTextEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    enum class Syntax { Plain, Markup, Formulas, Code, Expression };

    /// Enter moves the focus if `minLineCount` is 1. `example` is shown while the field is empty.
    LessonTextEdit(const QString& name, Syntax syntax, int minLineCount, const QString& example = {});

    Syntax syntax() const { return m_syntax; }

    /// These two do not emit edited(). A text that `language` lacks is shown faintly in another language.
    void loadText(const QString& text);
    void loadTranslations(const Translations& translations, const QString& language);
    /// Returns the loaded translations, with the current text as that of their language.
    Translations getTranslations() const;

    bool acceptsValues() const { return m_syntax != Syntax::Plain && m_syntax != Syntax::Code; }
    /// Inserts `expression` at the cursor, in the field's syntax.
    void insertValue(const QString& expression);

Q_SIGNALS:
    /// `mergeKey` is equal for a run of typed characters, and for a run of deleted ones.
    void edited(const QString& mergeKey);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void updateHeight();

    Syntax m_syntax;
    int m_minLineCount;
    QString m_example;
    Translations m_translations;
    QString m_language;
    QString m_previousText;
    int m_loadCount = 0;
};

} // namespace raygrove::inline ui
