#include "ui/lessons/lesson_text_edit.h"

#include "core/lessons/text_block.h"
#include "ui/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>

#include <algorithm>
#include <utility>

namespace raygrove::inline ui {

LessonTextEdit::LessonTextEdit(const QString& name, Syntax syntax, int minLineCount, const QString& example)
    : m_syntax(syntax), m_minLineCount(minLineCount), m_example(example)
{
    setObjectName(name);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setPlaceholderText(example);
    if (syntax != Syntax::Plain && syntax != Syntax::Markup)
        setFont(makeCodeFont(fontInfo().pixelSize()));
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &LessonTextEdit::updateHeight);
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        const QString text = toPlainText();
        if (text == m_previousText)
            return;
        const qsizetype lengthChange = text.size() - std::exchange(m_previousText, text).size();
        Q_EMIT edited(std::abs(lengthChange) == 1
                          ? objectName() + QString("/%1/%2").arg(m_loadCount).arg(lengthChange)
                          : QString());
    });
    updateHeight();
}

void LessonTextEdit::loadText(const QString& text)
{
    ++m_loadCount;
    if (std::exchange(m_previousText, text) == text)
        return;
    setPlainText(text);
    moveCursor(QTextCursor::End);
}

void LessonTextEdit::loadTranslations(const Translations& translations, const QString& language)
{
    m_translations = translations;
    m_language = language;
    loadText(m_translations.take(language));
    setPlaceholderText(m_translations.empty() ? m_example : m_translations.first());
    updateHeight();
}

Translations LessonTextEdit::getTranslations() const
{
    Translations translations = m_translations;
    QStringList lines = toPlainText().split('\n');
    if (m_syntax == Syntax::Formulas)
        lines.removeAll(QString());
    translations[m_language] = lines.join('\n');
    return translations;
}

void LessonTextEdit::insertValue(const QString& expression)
{
    const QMap<Syntax, QString> patterns{{Syntax::Markup, "{%1}"}, {Syntax::Formulas, "\\val{%1}"}};
    insertPlainText(patterns.value(m_syntax, "%1").arg(expression));
    setFocus();
}

bool LessonTextEdit::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride)
        if (const auto* key = static_cast<QKeyEvent*>(event);
            key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    return QPlainTextEdit::event(event);
}

void LessonTextEdit::keyPressEvent(QKeyEvent* event)
{
    if (m_minLineCount == 1 && event->matches(QKeySequence::InsertParagraphSeparator))
        focusNextChild();
    else
        QPlainTextEdit::keyPressEvent(event);
}

void LessonTextEdit::updateHeight()
{
    // The document of a QPlainTextEdit measures its height in lines.
    const int textHeight =
        std::max(m_minLineCount, qRound(document()->size().height())) * (fontMetrics().lineSpacing() + 1);
    const int placeholderHeight =
        document()->isEmpty() && isVisible()
            ? fontMetrics()
                  .boundingRect(viewport()->rect().adjusted(4, 0, -4, 0), Qt::TextWordWrap, placeholderText())
                  .height()
            : 0;
    setFixedHeight(std::max(textHeight, placeholderHeight) + theme().px(12));
}

} // namespace raygrove::inline ui
