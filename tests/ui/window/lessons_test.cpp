#include "core/lessons/formula_evaluator.h"
#include "core/lessons/question.h"
#include "core/lessons/rich_text.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/lessons/lesson_editor.h"
#include "ui/theme/theme.h"
#include "ui/window/preferences.h"

#include <QByteArray>
#include <QFileInfo>
#include <QRegularExpression>

namespace raygrove {

namespace {

/// All markup must resolve, and both languages must use the same values and glossary terms.
QStringList findMarkupErrors(const Lesson& lesson, const LessonStep& step, const LessonStep& translatedStep,
                             const NodeStates& states)
{
    QStringList errors;
    TextResolver resolver(states, lesson.glossary);
    for (const QString& formula : step.formulas)
        resolver.resolveMath(formula);
    for (const auto textMember :
         {&LessonStep::text, &LessonStep::task, &LessonStep::hint, &LessonStep::explanation}) {
        const auto collectMarkup = [&](const LessonStep& lessonStep) {
            QSet<QString> markup;
            for (const TextSpan& span : resolver.resolveText(lessonStep.*textMember))
                markup += span.kind == TextSpan::Kind::Value ? span.text : span.termKey;
            return markup;
        };
        if (collectMarkup(step) != collectMarkup(translatedStep) ||
            (!(step.*textMember).isEmpty() && step.*textMember == translatedStep.*textMember))
            errors += "the translation is missing or has other markup: " + step.*textMember;
    }
    for (const Text& error : resolver.errors)
        errors += QString::fromStdString(error.toEnglish());
    return errors;
}

} // namespace

class LessonsTest : public WindowTest {
    Q_OBJECT

    LessonEditor& lessonEditor() const { return getEditor<LessonEditor>(); }

    QString getPageText() const
    {
        QString text;
        for (const LessonPage::Card& card : lessonEditor().page().cards)
            text += card.text->plainText() + '\n';
        return text;
    }

    void clickCard(const QString& cardText) const
    {
        for (const LessonPage::Card& card : lessonEditor().page().cards)
            if (card.onClick && card.text->plainText().contains(cardText))
                return clickMouse(lessonEditor(),
                                  lessonEditor().pageToWidgetTransform().map(card.rect.center()));
        QFAIL(qPrintable(cardText));
    }

    void openLesson(const QString& path)
    {
        window->fileController().open(path);
        waitUntilIdle();
    }

    QPointF findDrawingHandleCenter(Qt::KeyboardModifiers modifiers, int index) const
    {
        for (const Handle& handle : getViewport().frame().hitRegions.handles)
            if (const auto event = Handle(handle).mapToEvent({});
                event && std::holds_alternative<events::DrawingEdited>(*event) &&
                handle.modifiers == modifiers && index-- == 0)
                return (handle.shape[0] + handle.shape[1] + handle.shape[2]) / 3 * theme().scale;
        qFatal("findDrawingHandleCenter: index exceeds the handle count");
    }

    std::shared_ptr<const Mesh> getDrawingMesh() const
    {
        return document().findValue({"drawing", "mesh"})->as<Mesh>();
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void lessonStepsSatisfyAssertions_data()
    {
        QTest::addColumn<QString>("path");

        for (const QString& path : listBuiltinLessons())
            QTest::newRow(qPrintable(QFileInfo(path).baseName())) << path;
    }

    void lessonStepsSatisfyAssertions()
    {
        QFETCH(QString, path);
        openLesson(path);
        const Lesson englishLesson = parseLesson(document().extras()).value_or(Lesson());
        applyLanguage("zh_CN");
        const Lesson chineseLesson = parseLesson(document().extras()).value_or(Lesson());
        applyLanguage("en");
        QVERIFY(englishLesson.steps.back().isQuestion());
        QStringList errors;
        for (size_t index = 0; index < englishLesson.steps.size(); ++index) {
            const LessonStep& step = englishLesson.steps[index];
            const auto addError = [&](const QString& message) {
                errors += QString("step %1: %2").arg(index + 1).arg(message);
            };
            WAIT_VERIFY(!document().isBusy());
            QCOMPARE(lessonEditor().state()["step"], int(index));
            QCOMPARE(getViewport().viewerId(), step.viewer);
            const FormulaEvaluator metrics(document().states());
            for (const NodeState& state : document().states())
                if (state.status == NodeState::Status::Failed)
                    addError(QString::fromStdString(state.error.toEnglish()));
            for (const QString& assertion : step.assertions)
                if (metrics.evaluateAssertion(assertion) != true)
                    addError(assertion +
                             metrics
                                 .expandPlaceholders(
                                     " is false: {" +
                                     QString(assertion).replace(QRegularExpression("[<>=~]"), "} and {") +
                                     '}')
                                 .join(""));
            if (step.answer.isString() && !metrics.evaluateFormula(step.answer.toString()))
                addError("cannot evaluate answer formula: " + step.answer.toString());

            if (const size_t correctCount =
                    computeCorrectChoices(step, document().states()).value_or(ChoiceSet()).size();
                !step.choices.empty() &&
                (correctCount == 0 || std::cmp_equal(correctCount, step.choices.size())))
                addError("expected both correct and incorrect choices");

            for (const QString& error :
                 findMarkupErrors(englishLesson, step, chineseLesson.steps[index], document().states()))
                addError(error);
            for (int pressIndex = 0;
                 pressIndex <= int(step.isQuestion()) && index + 1 < englishLesson.steps.size(); ++pressIndex)
                pressKeys("Right");
        }
        QVERIFY2(errors.empty(), qPrintable(errors.join('\n')));
        QVERIFY(!document().isModified());
    }

    void lessonSupportsSelectionEditingAndNavigation()
    {
        switchWorkspace(2);
        WAIT_VERIFY(getPageText().contains("Building a BVH"));
        clickCard("Building a BVH");
        WAIT_VERIFY(graph().find("drawing"));
        waitUntilIdle();
        const Triangle initialTriangle = getDrawingMesh()->getTriangle(0);
        const QPointF handleCenter = findDrawingHandleCenter({}, 0);
        dragMouse(getViewport(), handleCenter, handleCenter + QPointF(60, 0));
        waitUntilIdle();
        QCOMPARE_GT(getDrawingMesh()->getTriangle(0).a.x, initialTriangle.a.x + 0.1f);
        QCOMPARE(getDrawingMesh()->getTriangle(0).a.y, initialTriangle.a.y);
        pressKeys("Ctrl+Z");
        waitUntilIdle();
        QCOMPARE(getDrawingMesh()->getTriangle(0).a.x, initialTriangle.a.x);

        clickMouse(getViewport(), findDrawingHandleCenter(Qt::ControlModifier, 1), Qt::ControlModifier);
        waitUntilIdle();
        QCOMPARE(getDrawingMesh()->triangleCount(), 11U);
        clickMouse(getViewport(), handleCenter, Qt::ControlModifier);
        waitUntilIdle();
        QCOMPARE(getDrawingMesh()->triangleCount(), 12U);

        pressKeys("]");
        QCOMPARE(getParameter("playback", "splits"), 1);
        pressKeys("L");
        clickCard("The slab test");
        WAIT_VERIFY(graph().find("slab"));
        QCOMPARE(dialogTexts, QStringList());
    }

    void customLessonChecksAnswerAgainstMetric()
    {
        const QByteArray lessonJson =
            R"({"format": "raygrove-graph", "version": 1, "nodes": [{"id": "q", "type": "range_query"}, {"id": "v", "type": "viewer"}], "links": [{"from": ["q", "view"], "to": ["v", "views"]}], "lesson": {"title": "<b>Mine</b>", "steps": [{"text": "Of {q.points}?", "set": {"q.points": 77}, "answer": "q.tested[1]", "explanation": "All."}]}})";
        openLesson(directory->writeFile("mine.grove", lessonJson));
        VERIFY_CONTAINS(getPageText(), "<b>Mine</b>\nQuestion\nOf 77?");
        clickCard("type a number");
        typeText("76");
        VERIFY_CONTAINS(getPageText(), "Incorrect.\nAll.");
        clickCard("76");
        typeText("77");
        VERIFY_CONTAINS(getPageText(), "Correct.");

        openLesson(directory->writeFile("typo.grove",
                                        QByteArray(lessonJson).replace("\"q.points\"", "\"q.pints\"")));
        VERIFY_CONTAINS(getPageText(), "references parameter \"q.pints\"");
    }

    void presentationModeScalesUiAndHandlesArrowKeys()
    {
        openLesson(listBuiltinLessons()[1]);
        pressKeys("Shift+F11");
        WAIT_VERIFY(theme().scale > 1.4);
        QVERIFY(window->isFullScreen());
        pressKeys("Right");
        QCOMPARE(lessonEditor().state()["step"], 1);
        pressKeys("Esc");
        WAIT_COMPARE(theme().scale, 1);
        QCOMPARE(lessonEditor().state()["step"], 1);
    }

    void timelinePlaybackAdvancesFrame()
    {
        openLesson(listBuiltinLessons().filter("moving").value(0));
        hoverMouse(getViewport(), {50, 50});
        pressKeys("Shift+Space");
        WAIT_VERIFY(getParameter("update", "frame").toInt() >= 3);
    }
};

} // namespace raygrove

int lessons_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::LessonsTest, QApplication>(argc, argv);
}

#include "lessons_test.moc"
