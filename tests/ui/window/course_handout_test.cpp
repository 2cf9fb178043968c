// Exports built-in lessons, whose resources belong to this layer.
#include "core/graph/graph_document.h"
#include "core/lessons/handout.h"
#include "core/nodes/registry.h"
#include "tests/support/run_test.h"

#include <QGuiApplication>

#include <algorithm>
#include <ranges>

namespace raygrove {

class CourseHandoutTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void builtinLessonHasEveryStep_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("formulas, computed keys and numeric answers") << "ray-and-triangle";
        QTest::newRow("pseudocode, steppers and several correct choices") << "building-a-bvh";
        QTest::newRow("renders and controls") << "surface-area-heuristic";
    }

    void builtinLessonHasEveryStep()
    {
        QFETCH(const QString, name);
        const GraphDocument document = readGraph(listBuiltinLessons().filter(name).value(0), getRegistry());
        const Lesson lesson = parseLesson(document.extraFields).value_or(Lesson());
        Progress progress;
        const QSize imageSize(160, 100);
        const Handout answers = renderHandout(document.graph, lesson,
                                              {.includesAnswers = true, .imageSize = imageSize}, progress);
        const Handout questions =
            renderHandout(document.graph, lesson,
                          {.includesSliders = name.contains("bvh"), .imageSize = imageSize}, progress);
        const QString html = serializeHandoutHtml(questions);
        QCOMPARE(html.count("<section>"), std::ssize(lesson.steps));
        QCOMPARE(html.contains("<input type=\"range\""), name.contains("bvh"));
        QVERIFY(!html.contains("data-correct") && !html.contains("data-key=") && !html.contains("<details>"));
        QVERIFY(serializeHandoutPdf(answers).startsWith("%PDF"));
        for (const auto& [step, solved, unsolved] :
             std::views::zip(lesson.steps, answers.steps, questions.steps)) {
            const HandoutFrame& frame = unsolved.frames.at(unsolved.initialFrameIndex);
            QVERIFY(!frame.image.isEmpty());
            QCOMPARE(std::ranges::count(frame.formulas, TextSpan::Kind::Math, &TextSpan::kind),
                     step.formulas.size());
            QCOMPARE(std::ranges::count_if(frame.text, [](const TextSpan& span) { return span.text == "…"; }),
                     0);
            const HandoutAnswer answer = solved.answer.value_or(HandoutAnswer());
            QCOMPARE(!answer.correctChoices.empty() || !answer.number.empty(), step.isQuestion());
            QVERIFY(frame.image != answer.image);
            for (const TextSpan& span : answer.explanation)
                QVERIFY2(span.text.size() < 40 || !html.contains(span.text.toHtmlEscaped()),
                         qPrintable(span.text));
        }
    }
};

} // namespace raygrove

int course_handout_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::CourseHandoutTest, QGuiApplication>(argc, argv);
}

#include "course_handout_test.moc"
