#include "tests/support/lessons.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/lesson_driver.h"

#include <QApplication>
#include <QMap>

namespace raygrove {

class LessonStepsTest : public LessonWindowTest {
    Q_OBJECT

    void openSteps(const QByteArray& steps, const QByteArray& otherFields = {})
    {
        openLesson(
            directory->writeFile("lesson.grove", makeLessonFile(otherFields + "\"steps\": [" + steps + ']')));
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void wrongAttemptShowsHintBeforeAnswer()
    {
        openSteps(
            R"({"text": "Q", "choices": ["one", "two", "three"], "answer": 2, "hint": "Even.", "explanation": "Because.", "set": {"flat.level": 0}, "reveal": {"flat.level": 2}})");
        clickCard("one");
        VERIFY_CONTAINS(getPageText(), "one  ✗\ntwo\nthree\nIncorrect.\nHint  Even.\n");
        QCOMPARE(getParameter("flat", "level"), 0);
        clickCard("three");
        VERIFY_CONTAINS(getPageText(), "two  ✓\nthree  ✗\nIncorrect.\nBecause.");
        QCOMPARE(getParameter("flat", "level"), 2);
        pressKeys("R");
        QCOMPARE(getParameter("flat", "level"), 0);
        QVERIFY(!getPageText().contains("Because."));
    }

    void tableCellsAlignInRowsAndColumns()
    {
        openSteps(R"({"text": "A", "table": [["Name", "Size"], ["leaf", "4"]]})");
        QMap<QString, QRectF> rects;
        for (const LessonPage::Card& card : lessonEditor().page().cards)
            rects[card.text->plainText()] = card.rect;
        QCOMPARE(rects["4"].topLeft(), QPointF(rects["Size"].left(), rects["leaf"].top()));
        QCOMPARE_GT(rects["4"].left(), rects["leaf"].left());
        QCOMPARE_GT(rects["4"].top(), rects["Size"].bottom());
    }

    void multipleChoicesRequireExactSet()
    {
        openSteps(R"({"text": "Q", "choices": ["one", "two", "three"], "answer": [1, 3], "hint": "Odd."})");
        clickCard("one");
        clickCard("Check");
        VERIFY_CONTAINS(getPageText(), "Incorrect.");
        for (const char* cardText : {"two", "three", "two", "Check"})
            clickCard(cardText);
        VERIFY_CONTAINS(getPageText(), "Correct.");
    }

    void computedKeyIsThatOfSceneBeforeReveal()
    {
        openSteps(
            R"({"text": "Q", "choices": [{"en": "few", "when": "statistics.nodes[0] < 7"}, {"en": "seven", "when": "statistics.nodes[0] = 7"}], "set": {"bvh.depth": 9}, "reveal": {"bvh.depth": 1}})");
        clickCard("seven");
        waitUntilIdle();
        VERIFY_CONTAINS(getPageText(), "few\nseven  ✓\nCorrect.");
    }

    void stepperOverridesTimelineAndResets()
    {
        openSteps(
            R"({"text": "A", "viewer": "view", "stepper": "selection.step"}, {"text": "B", "stepper": "flat.level"})");
        hoverMouse(getViewport(), {50, 50});
        pressKeys("Space");
        QCOMPARE(getParameter("selection", "step"), 0);
        waitUntilIdle();
        pressKeys("]");
        QCOMPARE(getParameter("selection", "step"), 1);
        QCOMPARE(getParameter("flat", "level"), 1);
        pressKeys("R");
        QVERIFY(getParameter("selection", "step").isNull());

        pressKeys("Right");
        for (const char* keys : {"]", "]"}) {
            waitUntilIdle();
            pressKeys(keys);
        }
        QCOMPARE(getParameter("flat", "level"), 2);
        pressKeys("R");
        QCOMPARE(getParameter("flat", "level"), 1);
    }

    void glossaryIsLinkedAndSearchable()
    {
        openSteps(
            R"({"text": "A [[mine]]."})",
            R"("objective": "Goal.", "recap": "Done.", "glossary": [{"key": "mine", "term": "Widget", "definition": "Quux."}], )");
        VERIFY_CONTAINS(getPageText(), "Objective  Goal.\nA Widget.\n");
        clickPage(lessonEditor().page().listLinks().at(0).rect);
        VERIFY_CONTAINS(getPageText(), "Quux.");
        pressKeys("G");
        typeText("quux");
        QCOMPARE(getPageText().simplified(), "Glossary Widget Quux.");
        QTest::keyClick(window->focusWidget(), Qt::Key_Escape);
        pressKeys("Right");
        VERIFY_CONTAINS(getPageText(), "Recap\nDone.");
    }

    void lessonOpensBesideUnsavedGraph()
    {
        document().setParameter({"bvh", "leaf"}, 3);
        Q_EMIT document().openRequested(listBuiltinLessons().value(0));
        flushEvents();
        std::unique_ptr<MainWindow> lessonWindow;
        for (QWidget* widget : QApplication::topLevelWidgets())
            if (auto* candidate = dynamic_cast<MainWindow*>(widget); candidate && candidate != window.get())
                lessonWindow.reset(candidate);
        QVERIFY(lessonWindow && lessonWindow->document().extras().contains("lesson"));
        QCOMPARE(getParameter("bvh", "leaf"), 3);
        QVERIFY(document().canUndo() && dialogTexts.empty());
    }
};

} // namespace raygrove

int lesson_steps_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::LessonStepsTest, QApplication>(argc, argv);
}

#include "lesson_steps_test.moc"
