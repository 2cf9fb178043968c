// Extends the GUI test fixture with access to the lesson editor's page.
#pragma once

#include "tests/ui/window/driver.h"
#include "ui/lessons/lesson_editor.h"

#include <QTest>

namespace raygrove {

class LessonWindowTest : public WindowTest {
protected:
    LessonEditor& lessonEditor() const { return getEditor<LessonEditor>(); }

    QString getPageText() const
    {
        QString text;
        for (const LessonPage::Card& card : lessonEditor().page().cards)
            text += card.text->plainText() + '\n';
        return text;
    }

    void clickPage(const QRectF& rect) const
    {
        clickMouse(lessonEditor(), lessonEditor().pageToWidgetTransform().map(rect.center()));
    }

    void clickCard(const QString& cardText) const
    {
        for (const LessonPage::Card& card : lessonEditor().page().cards)
            if (card.onClick && card.text->plainText().contains(cardText))
                return clickPage(card.rect);
        QFAIL(qPrintable(cardText));
    }

    void openLesson(const QString& path)
    {
        window->fileController().open(path);
        waitUntilIdle();
    }
};

} // namespace raygrove
