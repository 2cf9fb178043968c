#include "core/graph/edits.h"
#include "core/lessons/formula_evaluator.h"
#include "core/lessons/lesson_catalog.h"
#include "tests/support/lessons.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/lesson_driver.h"
#include "ui/lessons/lesson_dialog.h"

#include <QLineEdit>
#include <QPushButton>

namespace raygrove {

class LessonAuthoringTest : public LessonWindowTest {
    Q_OBJECT

    LessonDialog& lessonDialog() const { return *window->findChildren<LessonDialog*>().back(); }
    LessonTextEdit& getField(const QString& name) const
    {
        return *lessonDialog().findChild<LessonTextEdit*>(name);
    }
    QString getErrorText() const { return lessonDialog().findChild<QLabel*>("errors")->text(); }
    QJsonValue getStepJson(int index) const
    {
        return LessonSession::getInstance(document()).lessonJson()["steps"][index];
    }

    void clickButton(const QString& label) const
    {
        for (QPushButton* button : lessonDialog().findChildren<QPushButton*>())
            if (button->text() == label)
                button->click();
        waitUntilIdle();
    }

    void typeInField(const QString& name, const QString& text) const
    {
        getField(name).selectAll();
        getField(name).insertPlainText(text);
    }

    void selectSubmenuItem(const QString& buttonName, const QString& labelPrefix) const
    {
        lessonDialog().findChild<QToolButton*>(buttonName)->click();
        QWidget* menu = QApplication::activePopupWidget();
        QVERIFY(menu);
        const QList<QAction*> actions = menu->findChildren<QAction*>();
        const auto action = std::ranges::find_if(
            actions, [&](const QAction* item) { return item->text().startsWith(labelPrefix); });
        QVERIFY2(action != actions.end(), qPrintable(labelPrefix));
        (*action)->trigger();
        menu->close();
        flushEvents();
    }

    void openFixture(const QByteArray& steps)
    {
        openLesson(directory->writeFile("lesson.grove", makeLessonFile("\"steps\": [" + steps + ']')));
    }

    void editFixture(const QByteArray& steps)
    {
        openFixture(steps);
        runCommand("Edit Lesson");
        flushEvents();
    }

    QString exportProgress()
    {
        window->activateWindow();
        QFile::remove(directory->filePath("progress.csv"));
        queueDialogResponses({directory->filePath("progress.csv")});
        runCommand("Export Progress");
        waitForExports();
        return directory->readFile("progress.csv");
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void lessonIsWrittenSavedAndListed()
    {
        openLesson(directory->writeFile("mine.grove",
                                        makeLessonFile("\"steps\": []").replace("\"lesson\"", "\"unused\"")));
        runCommand("Lessons");
        clickCard("Write a Lesson");
        flushEvents();
        typeInField("title", "Mine");
        typeInField("text", "{bvh.laef}");
        VERIFY_CONTAINS(getErrorText(), "has no number \"laef\"");
        typeInField("text", "Nodes: ");
        selectSubmenuItem("values", "Nodes (");
        selectSubmenuItem("controls", "Max depth");
        VERIFY_CONTAINS(getPageText(), "Mine\nNodes: 7\n");
        QCOMPARE(lessonEditor().page().fields.at(0).socket(), (Socket{"bvh", "depth"}));

        document().setParameter({"bvh", "depth"}, 1);
        clickButton("Add Step from View");
        typeInField("text", "Now {statistics.nodes[0]}?");
        typeInField("choice1", "no");
        typeInField("choice2", "yes");
        QCOMPARE(getErrorText(), "Mark at least one choice as correct.");
        VERIFY_CONTAINS(getPageText(), "Now 3?\nno\nyes");
        lessonDialog().findChild<QCheckBox*>("correct2")->click();
        clickButton("Move Up");
        QCOMPARE(getStepJson(0)["viewer"], "view");
        clickButton("Save");
        clickButton("Close");
        window->activateWindow();

        pressKeys("L");
        clickCard("Mine");
        flushEvents();
        waitUntilIdle();
        clickCard("yes");
        VERIFY_CONTAINS(getPageText(), "Now 3?\nno\nyes  ✓\nCorrect.");
        pressKeys("Right");
        waitUntilIdle();
        VERIFY_CONTAINS(getPageText(), "Nodes: 7");
        QCOMPARE(dialogTexts, QStringList());
    }

    void claimsComputedKeyAndTranslationAreWritten()
    {
        editFixture(R"({"text": "Which?"})");
        typeInField("claims", "statistics.nodes[0] = 6");
        VERIFY_CONTAINS(getErrorText(), "is false: its sides are 7 and 6");
        typeInField("claims", "statistics.nodes[0] = 7");
        selectSubmenuItem("kind", "Choices that the scene");
        for (int number = 1; number <= 8; ++number) {
            typeInField(QString("choice%1").arg(number), QString("depth %1").arg(number));
            typeInField(QString("condition%1").arg(number), QString("statistics.depth[0] = %1").arg(number));
        }
        QCOMPARE(getErrorText(), "");
        QVERIFY(lessonDialog().findChild<QCheckBox*>("correct2")->isChecked());

        selectSubmenuItem("language", "简体中文");
        QCOMPARE(getField("text").placeholderText(), "Which?");
        typeInField("text", "哪个？");
        typeInField("choice2", "两层");
        VERIFY_CONTAINS(getPageText(), "哪个？\ndepth 1\n两层\n");
        clickButton("Close");
        QCOMPARE(getStepJson(0)["claims"], (QJsonArray{"statistics.nodes[0] = 7"}));
        QCOMPARE(getStepJson(0)["choices"][1],
                 (QJsonObject{{"en", "depth 2"}, {"zh_CN", "两层"}, {"when", "statistics.depth[0] = 2"}}));
        clickCard("depth 2");
        VERIFY_CONTAINS(getPageText(), "Correct.");
    }

    void undoRestoresTextStepsAndViews()
    {
        editFixture(R"({"text": "A"})");
        QTest::keyClicks(&getField("text"), "bc");
        document().setParameter({"flat", "level"}, 2);
        clickButton("Add Step from View");
        typeInField("text", "D");
        clickButton("Remove Step");
        QCOMPARE(getParameter("flat", "level"), 1);
        clickButton("Undo");
        QCOMPARE(getField("text").toPlainText(), "D");
        QCOMPARE(getParameter("flat", "level"), 2);
        for (const char* expectedText : {"", "Abc", "A"}) {
            clickButton("Undo");
            QCOMPARE(getField("text").toPlainText(), expectedText);
        }
        QCOMPARE(getParameter("flat", "level"), 1);
        for (const char* expectedText : {"Abc", "", "D"}) {
            clickButton("Redo");
            QCOMPARE(getField("text").toPlainText(), expectedText);
        }
    }

    void closingWindowPromptsForTypedText()
    {
        editFixture(R"({"text": "A"})");
        typeInField("choice1", "unmarked");
        clickButton("Close");
        queueDialogResponses({"Save"});
        QVERIFY(window->fileController().confirmClose());
        VERIFY_CONTAINS(directory->readFile("lesson.grove"), "unmarked");
    }

    void progressFollowsRenamedLessonAndMovedStep()
    {
        const QByteArray steps = R"({"text": "Q", "choices": ["one", "two"], "answer": 2}, {"text": "R"})";
        openFixture(steps);
        clickCard("two");
        runCommand("Edit Lesson");
        flushEvents();
        typeInField("title", "Renamed");
        typeInField("text", "Reworded");
        clickButton("Move Down");
        clickButton("Save");
        clickButton("Close");
        openLesson(directory->filePath("lesson.grove"));
        pressKeys("R");
        VERIFY_CONTAINS(exportProgress(), "Renamed,2,correct,1,2,");

        openLesson(directory->writeFile(
            "other.grove",
            makeLessonFile("\"steps\": [" + steps + ']').replace("Four triangles", "Renamed")));
        const QString table = exportProgress();
        VERIFY_CONTAINS(table, "Renamed,1,unanswered,0,");
        VERIFY_CONTAINS(table, "Renamed,2,correct,1,2,");
    }

    void editedCopyGetsOwnId()
    {
        editFixture(R"({"text": "A"})");
        const QString originalId = LessonSession::getInstance(document()).lessonId();
        typeInField("text", "B");
        clickButton("Save");
        VERIFY_CONTAINS(directory->readFile("lesson.grove"), originalId.toUtf8());
        queueDialogResponses({directory->filePath("copy.grove")});
        QVERIFY(window->fileController().save(true));
        QVERIFY(!directory->readFile("copy.grove").contains(originalId.toUtf8()));
        QVERIFY(!document().isModified());
    }

    void progressKeepsAttemptsBeforeAnswerWasShown()
    {
        openFixture(
            R"({"text": "Q", "choices": ["one", "two", "three"], "answer": 2, "hint": "Even."}, {"text": "R", "answer": "7"})");
        for (const char* cardText : {"one", "three"})
            clickCard(cardText);
        pressKeys("R");
        clickCard("two");
        pressKeys("Right");
        clickCard("type a number");
        typeText("7");
        const QString table = exportProgress();
        VERIFY_CONTAINS(table, "Four triangles,1,incorrect,2,\"1; 3\",");
        VERIFY_CONTAINS(table, "Four triangles,2,correct,1,7,");
    }

    void handoutAndPackAreExportedFromMenu()
    {
        openFixture(R"({"text": "Level {flat.level} of {statistics.depth[0]}", "controls": ["flat.level"]})");
        document().setParameter({"flat", "level"}, 2);
        queueDialogResponses({directory->filePath("a.pdf"), directory->filePath("a.grovepack")});
        runCommand("Export Handout with");
        waitForExports();
        QVERIFY(directory->readFile("a.pdf").startsWith("%PDF"));
        runCommand("Pack Lesson");
        waitForExports();
        window->fileController().open(directory->filePath("a.grovepack"));
        WAIT_VERIFY(document().path().isEmpty() && getPageText().contains("Level 1"));
        QCOMPARE(listUserLessons().at(0).path, directory->filePath("a.grovepack"));
    }

    void savingChangedControlKeepsEveryStep()
    {
        openFixture(R"({"text": "Leaf {bvh.leaf}", "controls": ["bvh.leaf"], "set": {"flat.level": 2}},
                       {"text": "Nodes {statistics.nodes[0]} at {flat.level}"})");
        document().setParameter({"bvh", "leaf"}, 4);
        pressKeys("Ctrl+S");
        openLesson(directory->filePath("lesson.grove"));
        QCOMPARE(getParameter("bvh", "leaf"), 4);
        pressKeys("Right");
        waitUntilIdle();
        VERIFY_CONTAINS(getPageText(), "Nodes 7 at 2");
    }

    void builtinLessonPromptsOnlyForEditsThatResetKeeps()
    {
        openLesson(listBuiltinLessons().at(4));
        document().setParameter({"bvh", "leaf"}, 7);
        QVERIFY(document().isModified());
        QVERIFY(window->fileController().confirmDiscard());
        document().applyEdit([](Graph& graph) { graph.at("bvh").label = "Mine"; });
        queueDialogResponses({"Cancel"});
        QVERIFY(!window->fileController().confirmDiscard());
    }

    void liveValueFollowsItsTree()
    {
        editFixture(R"({"text": "A"})");
        typeInField("text", "Nodes: ");
        selectSubmenuItem("values", "Nodes (");
        QCOMPARE(getStepJson(0)["text"], "Nodes: {statistics.nodes[bvh]}");
        document().applyEdit([](Graph& graph) {
            const QString id = addNode(graph, *getRegistry().find("bvh"), {{"depth", 0}});
            graph.links.insert(graph.links.begin(), {{{"drawing", "mesh"}, {id, "mesh"}},
                                                     {{id, "tree"}, {"statistics", "trees"}}});
        });
        waitUntilIdle();
        QCOMPARE(FormulaEvaluator(document().states()).evaluateFormula("statistics.nodes[0]"), 1);
        VERIFY_CONTAINS(getPageText(), "Nodes: 7");
        QVERIFY(!FormulaEvaluator(document().states()).evaluateFormula("statistics.nodes[drawing]"));
    }

    void wrongNumberReopensItsField()
    {
        openFixture(R"({"text": "?", "answer": "statistics.nodes[0]", "hint": "Count"})");
        clickCard("Click here");
        typeText("6");
        VERIFY_CONTAINS(getPageText(), "Incorrect.");
        typeText("7");
        VERIFY_CONTAINS(getPageText(), "Correct.");
        QVERIFY(!qobject_cast<QLineEdit*>(window->focusWidget()));
    }

    void changingSelectionHidesVerdict()
    {
        openFixture(R"({"text": "?", "choices": ["one", "two", "six"], "answer": [1, 2], "hint": "Small"})");
        clickCard("six");
        LessonSession::getInstance(document()).submitChoices();
        VERIFY_CONTAINS(getPageText(), "Incorrect.");
        clickCard("one");
        QVERIFY(!getPageText().contains("Incorrect."));
        VERIFY_CONTAINS(getPageText(), "Small");
    }
};

} // namespace raygrove

int lesson_authoring_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::LessonAuthoringTest, QApplication>(argc, argv);
}

#include "lesson_authoring_test.moc"
