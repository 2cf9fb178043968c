#include "core/graph/edits.h"
#include "core/lessons/lesson.h"
#include "core/nodes/registry.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

namespace raygrove {

class LessonTest : public QObject {
    Q_OBJECT

    static Lesson parseSteps(const QByteArray& steps)
    {
        return parseLesson(
                   QJsonDocument::fromJson("{\"lesson\": {\"title\": \"T\", \"steps\": [" + steps + "]}}")
                       .object())
            .value_or(Lesson());
    }

    static Graph makeGraph()
    {
        Graph graph;
        addNode(graph, *getRegistry().find("bvh"), {{"leaf", 50}, {"bins", 50}, {"depth", 50}});
        addNode(graph, *getRegistry().find("mesh_file"));
        return graph;
    }

private Q_SLOTS:
    void parseLessonReturnsNulloptWithoutField() { QVERIFY(!parseLesson({{"window", 1}})); }

    void parseLessonReadsFieldsAndInheritsViewer()
    {
        const Lesson lesson = parseSteps(
            R"({"text": "A", "try": "B", "viewer": "v", "controls": ["my.node.leaf"], "claims": ["1 < 2"]},
            {"text": "C", "choices": ["x", "y"], "answer": 2, "explanation": "D"})");
        QCOMPARE(lesson.title, "T");
        QCOMPARE(lesson.steps.size(), 2U);
        QCOMPARE(lesson.steps[0].task, "B");
        QCOMPARE(lesson.steps[0].controls, (std::vector<Socket>{{"my.node", "leaf"}}));
        QCOMPARE(lesson.steps[0].assertions, QStringList{"1 < 2"});
        QVERIFY(!lesson.steps[0].isQuestion() && lesson.steps[1].isQuestion());
        QCOMPARE(lesson.steps[1].viewer, "v");
        QCOMPARE(lesson.steps[1].choices, (QStringList{"x", "y"}));
        QCOMPARE(lesson.steps[1].explanation, "D");
    }

    void parseLessonSelectsLanguage_data()
    {
        QTest::addColumn<QByteArray>("step");
        QTest::newRow("plain") << QByteArray("{\"text\": \"plain\"}");
        QTest::newRow("English") << QByteArray("{\"text\": {\"de\": \"German\", \"en\": \"English\"}}");
        QTest::newRow("German") << QByteArray("{\"text\": {\"de\": \"German\"}}");
    }

    void parseLessonSelectsLanguage()
    {
        QFETCH(const QByteArray, step);
        QCOMPARE(parseSteps(step).steps.at(0).text, QTest::currentDataTag());
    }

    void invalidLessonNamesCause_data()
    {
        QTest::addColumn<QByteArray>("steps");
        const auto addRow = [](const char* expectedError, const QByteArray& steps) {
            QTest::newRow(expectedError) << steps;
        };
        const QByteArray step = "{\"text\": \"A\"";
        addRow("has 0 steps", "");
        addRow("has 201 steps", (step + "},").repeated(201).chopped(1));
        addRow("Step 2 of the lesson: unknown field \"txet\"", step + "}, {\"txet\": \"B\"}");
        addRow("field \"text\" is missing", "{}");
        addRow("\"choices\" (length 1)", step + ", \"choices\": [\"x\"], \"answer\": 2}");
        addRow("\"choices\" (length 0)", step + ", \"answer\": 1}");
        addRow("parameter \"bvh.leaves\"", step + ", \"set\": {\"bvh.leaves\": 1}}");
        addRow("parameter \"bvh.size\"", step + "}, " + step + ", \"controls\": [\"bvh.size\"]}");
        addRow("leaf must be an integer from 1", step + ", \"set\": {\"bvh.leaf\": 0}}");
        addRow("parameter \"bvh.reveal\"", step + ", \"reveal\": {\"bvh.reveal\": 1}}");
        addRow("stepper \"bvh.rule\" is not a numeric", step + ", \"stepper\": \"bvh.rule\"}");
        addRow("\"choices\" (length 2)", step + ", \"choices\": [\"x\", \"y\"], \"answer\": [1, 3]}");
        addRow("must be omitted",
               step + ", \"choices\": [{\"en\": \"x\", \"when\": \"1 < 2\"}], \"answer\": 1}");
        addRow("same number of cells", step + R"(, "table": [["a", "b"], ["c"]]})");
        addRow("cannot set the file parameter", step + ", \"set\": {\"mesh_file.path\": \"a.obj\"}}");
    }

    void invalidLessonNamesCause()
    {
        QFETCH(const QByteArray, steps);
        Graph graph = makeGraph();
        VERIFY_CONTAINS(captureErrorMessage([&] { parseSteps(steps).applyStep(graph, 0); }),
                        QTest::currentDataTag());
        QVERIFY(graph == makeGraph());
    }

    void applyStepDefersRevealedSettings()
    {
        const Lesson lesson =
            parseSteps(R"({"text": "A", "set": {"bvh.leaf": 2}, "reveal": {"bvh.leaf": 3}}, {"text": "B"})");
        const auto getLeafSize = [&](size_t stepIndex, bool isAnswerShown) {
            Graph graph = makeGraph();
            lesson.applyStep(graph, stepIndex, isAnswerShown);
            return graph.at("bvh").parameters["leaf"].toInt();
        };
        QCOMPARE(getLeafSize(0, false), 2);
        QCOMPARE(getLeafSize(0, true), 3);
        QCOMPARE(getLeafSize(1, false), 3);
    }

    void restoreControlsLeavesOtherParameters()
    {
        Graph graph = makeGraph();
        for (const char* key : {"leaf", "bins", "depth"})
            graph.at("bvh").parameters[key] = 7;
        parseSteps(R"({"text": "A", "stepper": "bvh.leaf"}, {"text": "B", "controls": ["bvh.bins"]})")
            .restoreControls(graph, makeGraph());
        const QJsonObject parameters = graph.at("bvh").parameters;
        QCOMPARE(parameters["leaf"], 50);
        QCOMPARE(parameters["bins"], 50);
        QCOMPARE(parameters["depth"], 7);
    }

    void applyStepUsesLatestValueOrDefault_data()
    {
        QTest::addColumn<int>("stepIndex");
        QTest::addColumn<int>("leafSize");
        QTest::addColumn<int>("binCount");
        QTest::newRow("before any assignment") << 0 << 4 << 5;
        QTest::newRow("assigned") << 1 << 8 << 5;
        QTest::newRow("reassigned") << 2 << 8 << 9;
    }

    void applyStepUsesLatestValueOrDefault()
    {
        QFETCH(const int, stepIndex);
        QFETCH(const int, leafSize);
        QFETCH(const int, binCount);
        Graph graph = makeGraph();
        parseSteps("{\"text\": \"A\", \"set\": {\"bvh.bins\": 5}}, {\"text\": \"B\", \"set\": {\"bvh.leaf\": "
                   "8}}, {\"text\": \"C\", \"set\": {\"bvh.bins\": 9}}")
            .applyStep(graph, stepIndex);
        const QJsonObject parameters = graph.at("bvh").parameters;
        QCOMPARE(parameters["leaf"], leafSize);
        QCOMPARE(parameters["bins"], binCount);
        QCOMPARE(parameters["depth"], 50);
    }
};

} // namespace raygrove

int lesson_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::LessonTest>(argc, argv);
}

#include "lesson_test.moc"
