#include "core/graph/edits.h"
#include "core/graph/graph_document.h"
#include "core/lessons/lesson.h"
#include "core/lessons/lesson_draft.h"
#include "core/lessons/lesson_identity.h"
#include "core/lessons/partial_evaluation.h"
#include "core/lessons/step_errors.h"
#include "core/nodes/registry.h"
#include "core/qt_support/translation.h"
#include "tests/support/files.h"
#include "tests/support/lessons.h"
#include "tests/support/run_test.h"

#include <QJsonDocument>
#include <random>

namespace raygrove {

class LessonDraftTest : public QObject {
    Q_OBJECT

    static QJsonValue parseValue(const QByteArray& json)
    {
        return QJsonDocument::fromJson('[' + json + ']').array().at(0);
    }

private Q_SLOTS:
    /// The model is a list with the graph that was captured for each step.
    void randomEditsKeepViewOfEveryStep()
    {
        Graph graph = parseGraph(makeLessonFile("\"steps\": []"), getRegistry(), {}).graph;
        LessonDraft draft({});
        QList<Graph> expectedGraphs;
        std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): the test must be reproducible
        for (int editIndex = 0; editIndex < 60; ++editIndex) {
            const int stepIndex = random() % std::max(draft.stepCount(), 1);
            const int operation = draft.stepCount() < 3 ? 0 : random() % 5;
            const Graph initialGraph = graph;
            if (operation < 3)
                graph.at("bvh").parameters[QStringList{"leaf", "bins", "depth"}[random() % 3]] =
                    2 + int(random() % 3);
            if (operation == 0) {
                draft.insertStep(stepIndex);
                draft.setField(stepIndex, "text", "text");
                expectedGraphs.insert(stepIndex, graph);
            }
            if (operation < 2) {
                draft.captureView(stepIndex, graph, initialGraph, "view");
                expectedGraphs[stepIndex] = graph;
            } else if (operation == 2) {
                draft.captureRevealedView(stepIndex, graph, initialGraph);
            } else if (operation == 3) {
                draft.moveStep(stepIndex, 0, graph);
                expectedGraphs.move(stepIndex, 0);
            } else {
                draft.removeStep(stepIndex, graph);
                expectedGraphs.removeAt(stepIndex);
            }
            const Lesson lesson = parseLesson({{"lesson", draft.json()}}).value_or(Lesson());
            QCOMPARE(std::ssize(lesson.steps), expectedGraphs.size());
            for (size_t index = 0; index < lesson.steps.size(); ++index) {
                Graph shownGraph = graph;
                lesson.applyStep(shownGraph, index);
                QCOMPARE(shownGraph.at("bvh").parameters, expectedGraphs[index].at("bvh").parameters);
                QCOMPARE(lesson.steps[index].viewer, "view");
                lesson.applyStep(shownGraph, index, true);
                QVERIFY(operation != 2 || std::cmp_not_equal(index, stepIndex) || shownGraph == graph);
            }
        }
    }

    void editedTranslationKeepsOtherLanguages_data()
    {
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<QString>("language");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QByteArray>("expectedJson");
        const auto addRow = [](const char* name, const QByteArray& json, const QString& language,
                               const QString& text, const QByteArray& expectedJson) {
            QTest::newRow(name) << json << language << text << expectedJson;
        };
        addRow("one language", R"("a")", "en", "b", R"("b")");
        addRow("Chinese added", R"("a")", "zh_CN", "树", R"({"en": "a", "zh_CN": "树"})");
        addRow("English added", R"("树")", "en", "a", R"({"en": "a", "zh_CN": "树"})");
        addRow("Chinese without Han", "null", "zh_CN", "BVH", R"({"zh_CN": "BVH"})");
        addRow("translation deleted", R"({"en": "a", "zh_CN": "树"})", "zh_CN", "", R"("a")");
        addRow("third language", R"({"en": "a", "de": "b"})", "en", "c", R"({"en": "c", "de": "b"})");
        addRow("line inserted", R"(["a", {"en": "b", "zh_CN": "树"}])", "en", "a\nc\nb",
               R"({"en": ["a", "c", "b"], "zh_CN": ["a", "树"]})");
    }

    void editedTranslationKeepsOtherLanguages()
    {
        QFETCH(const QByteArray, json);
        QFETCH(const QString, language);
        QFETCH(const QString, text);
        QFETCH(const QByteArray, expectedJson);
        Translations translations = parseTranslations(parseValue(json));
        translations[language] = text;
        const QJsonValue editedJson = serializeTranslations(translations, json.startsWith('['));
        QCOMPARE(editedJson, parseValue(expectedJson));
        QCOMPARE(getLocalizedLines(preferLanguage(editedJson, language)).join('\n'),
                 text.isEmpty() ? "a" : text);
    }

    void findStepErrorsNamesFieldAndCause_data()
    {
        QTest::addColumn<QByteArray>("fields");
        QTest::newRow("Try it: \"{\" is not closed")
            << QByteArray("\"try\": \"{bvh.leaf\""); // NOLINT(modernize-raw-string-literal): moc misparses it

        QTest::newRow("Claims: \"bvh.leaf > 2\" is false: its sides are 1 and 2")
            << QByteArray(R"("claims": ["bvh.leaf > 2"])");
        QTest::newRow("Claims: \"1 <= 2\" must compare") << QByteArray(R"("claims": ["1 <= 2"])");
        QTest::newRow("Choice 1: Expression \"bhv.leaf\": node \"bhv\" does not exist")
            << QByteArray(R"("choices": [{"en": "a", "when": "bhv.leaf = 1"}])");
        QTest::newRow("No choice is correct")
            << QByteArray(R"("choices": [{"en": "a", "when": "bvh.leaf = 2"}])");
        QTest::newRow("Answer: Expression \"bvh.laef\"") << QByteArray(R"("answer": "bvh.laef")");
    }

    void findStepErrorsNamesFieldAndCause()
    {
        QFETCH(const QByteArray, fields);
        const GraphDocument document =
            parseGraph(makeLessonFile(R"("steps": [{"text": "A", )" + fields + "}]"), getRegistry(), {});
        Evaluator evaluator(getRegistry());
        Progress progress;
        const std::vector<Text> errors =
            findStepErrors(parseLesson(document.extraFields).value_or(Lesson()), 0,
                           evaluateNodes(evaluator, document.graph, {"bvh"}, progress));
        QCOMPARE(errors.size(), 1);
        VERIFY_CONTAINS(localize(errors.front()), QTest::currentDataTag());
    }

    void capturedNodeTypeBelongsToItsStep()
    {
        Graph bvhGraph = parseGraph(makeLessonFile("\"steps\": []"), getRegistry(), {}).graph;
        bvhGraph.at("bvh").parameters["rule"] = "sweep";
        Graph kdGraph = bvhGraph;
        changeNodeType(kdGraph, "bvh", *getRegistry().find("kd"));
        kdGraph.at("bvh").parameters["bonus"] = 0.5;
        LessonDraft draft(parseValue(R"({"steps": [{"text": "A"}, {"text": "B"}, {"text": "C"}]})"));
        draft.captureView(1, kdGraph, bvhGraph, "view");
        draft.moveStep(1, 0, kdGraph);
        const Lesson lesson = parseLesson({{"lesson", draft.json()}}).value_or(Lesson());
        // The file keeps only the parameters of the type that the node has when it is saved.
        Graph graph = parseGraph(serializeGraph({kdGraph}, getRegistry(), {}), getRegistry(), {}).graph;
        lesson.applyStep(graph, 2);
        QCOMPARE(graph.at("bvh").type, "bvh");
        QCOMPARE(graph.at("bvh").parameters.value("rule"), "sweep");
        lesson.applyStep(graph, 0);
        QCOMPARE(graph.at("bvh").type, "kd");
        QCOMPARE(graph.at("bvh").parameters.value("bonus"), 0.5);
        QCOMPARE(graph.links, bvhGraph.links);

        draft.setField(0, "set", QJsonObject{{"bvh.type", "export"}});
        QVERIFY_THROWS_EXCEPTION(
            Error, parseLesson({{"lesson", draft.json()}}).value_or(Lesson()).applyStep(graph, 0));
    }

    void emptyTranslationFallsBack()
    {
        QCOMPARE(getLocalizedText(parseValue(R"({"en": "", "zh_CN": "树"})")), "树");
        QCOMPARE(getLocalizedText(parseValue(R"({"en": null, "zh_CN": "树"})")), "树");
    }

    void editsKeepStepIds()
    {
        const QJsonValue json = parseValue(R"({"steps": [{"text": "A"}, {"text": "A"}, {"text": "B"}]})");
        const QStringList ids = listStepIds(json);
        QCOMPARE(QSet(ids.begin(), ids.end()).size(), 3);
        LessonDraft draft(json);
        draft.setField(0, "text", "C");
        draft.moveStep(0, 2, {});
        QCOMPARE(listStepIds(draft.json()), (QStringList{ids[1], ids[2], ids[0]}));
    }

    void savedLessonHasLinePerField()
    {
        const GraphDocument document =
            parseGraph(makeLessonFile(R"("steps": [{"text": "A", "set": {"selection.origin": [1, 2, 3]}}])"),
                       getRegistry(), {});
        const QByteArray bytes = serializeGraph(document, getRegistry(), {});
        VERIFY_CONTAINS(bytes,
                        "\n          \"selection.origin\": [1,2,3]\n        },\n        \"text\": \"A\"\n");
        QCOMPARE(parseGraph(bytes, getRegistry(), {}).extraFields, document.extraFields);
    }
};

} // namespace raygrove

int lesson_draft_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::LessonDraftTest>(argc, argv);
}

#include "lesson_draft_test.moc"
