// Checks the content of the built-in lessons. LessonsTest evaluates their claims.
#include "core/figure/diagrams/diagram_parts.h"
#include "core/graph/graph_document.h"
#include "core/lessons/formula_evaluator.h"
#include "core/lessons/lesson.h"
#include "core/lessons/math_parser.h"
#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "tests/support/run_test.h"

#include <QBuffer>
#include <QFile>
#include <QFileInfo>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace raygrove {

class CourseTest : public QObject {
    Q_OBJECT

    struct CourseStep {
        QString name;
        Graph graph; ///< As it is before the answer is shown.
        LessonStep step;
        QSet<QString> shownNodes; ///< The viewer and the nodes upstream of it.

        bool showsType(const QString& type) const
        {
            return std::ranges::any_of(shownNodes,
                                       [&](const QString& id) { return graph.find(id)->type == type; });
        }
    };

    std::vector<CourseStep> m_steps;

    static QStringList captureAll(const QString& pattern, const QString& text)
    {
        QStringList captures;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
            captures += match.captured(1);
        return captures;
    }

    static QSet<QString> collectUpstreamNodes(const Graph& graph, const QString& id)
    {
        QSet<QString> ids{id};
        for (const Link& link : graph.links)
            if (link.to.node == id)
                ids += collectUpstreamNodes(graph, link.from.node);
        return ids;
    }

    /// Evaluates only the shown nodes and the selection.
    static NodeStates evaluateShownNodes(const CourseStep& courseStep)
    {
        Graph graph = courseStep.graph;
        const QSet<QString> ids = courseStep.shownNodes + collectUpstreamNodes(graph, "selection");
        std::erase_if(graph.nodes, [&](const Node& node) { return !ids.contains(node.id); });
        std::erase_if(graph.links, [&](const Link& link) { return !ids.contains(link.to.node); });
        Evaluator evaluator(getRegistry());
        evaluator.setGraph(graph);
        evaluator.waitUntilIdle(std::chrono::minutes(1));
        return evaluator.states();
    }

    /// Returns the diagrams of `viewer` as SVG, as they are exported.
    static QString paintDiagrams(const NodeStates& states, const QString& viewer)
    {
        QBuffer buffer;
        QSvgGenerator generator;
        generator.setOutputDevice(&buffer);
        QPainter painter(&generator);
        const FigureStyle style = FigureStyle::makeDark();
        const auto selection =
            states.contains("selection") ? states["selection"].outputs.at(0).as<Selection>() : nullptr;
        HitRegions regions;
        for (const Panel& panel : states[viewer].outputs.at(0).as<View>()->panels)
            if (const auto* diagram = std::get_if<DiagramPanel>(&panel))
                (*diagram)->paint({painter, style, selection.get(), regions}, {0, 0, 900, 700});
        painter.end();
        return QString::fromUtf8(buffer.data());
    }

    static QString extractText(const QString& svg) { return captureAll(">([^<]*)</text>", svg).join(' '); }

    /// Returns the numbers that the diagrams of `viewer` print.
    static QStringList collectPrintedNumbers(const NodeStates& states, const QString& viewer)
    {
        return captureAll(R"((-?\d+(?:\.\d+)?))", extractText(paintDiagrams(states, viewer)));
    }

    /// Returns the colors of the step's marks, and those that its text names.
    static QMap<QString, QRgb> listNamedColors(const LessonStep& step)
    {
        static const QMap<QString, QRgb> colorsByWord{{"blue", marks::children[0]},
                                                      {"green", marks::children[1]},
                                                      {"orange", marks::selected},
                                                      {"pink", marks::ray},
                                                      {"yellow", marks::culled}};
        QMap<QString, QRgb> colors;
        for (const QString& mark : captureAll(R"((\\mark\{\w+\}))", step.text + step.formulas.join(' ')))
            colors[mark] = parseMath(mark + "{a}").children.at(0).color;
        for (const QString& word : captureAll("\\b(" + colorsByWord.keys().join('|') + ")\\b", step.text))
            colors[word] = colorsByWord[word];
        return colors;
    }

    void addStepRows(const std::function<bool(const CourseStep&)>& isIncluded) const
    {
        QTest::addColumn<size_t>("index");
        for (size_t index = 0; index < m_steps.size(); ++index)
            if (isIncluded(m_steps[index]))
                QTest::newRow(qPrintable(m_steps[index].name)) << index;
    }

    static void addLessonRows()
    {
        QTest::addColumn<QString>("path");
        for (const QString& path : listBuiltinLessons())
            QTest::newRow(qPrintable(QFileInfo(path).baseName())) << path;
    }

    /// Returns the cells in the text and the formulas that belong to a diagram in the step's picture.
    static QStringList listDiagramCells(const CourseStep& courseStep)
    {
        static const QStringList types{"slab_test",  "triangle_test",  "sah_terms",   "centroid_bins",
                                       "node_array", "secondary_rays", "object_space"};
        const LessonStep& step = courseStep.step;
        QStringList cells = captureAll(R"(\{(\w+\.\w+\[\w+\])\})", step.text + step.formulas.join(' '));
        cells.removeIf([&](const QString& cell) {
            const QString id = cell.section('.', 0, 0);
            return id != "selection" &&
                   !(courseStep.shownNodes.contains(id) && types.contains(courseStep.graph.find(id)->type));
        });
        return cells.filter(QRegularExpression(R"(^(?!selection\.(boxes|planes|stack)))"));
    }

private Q_SLOTS:
    void initTestCase()
    {
        QCOMPARE_GE(listBuiltinLessons().size(), 20);
        for (const QString& path : listBuiltinLessons()) {
            const GraphDocument document = readGraph(path, getRegistry());
            const Lesson lesson = parseLesson(document.extraFields).value_or(Lesson());

            for (size_t index = 0; index < lesson.steps.size(); ++index) {
                Graph graph = document.graph;
                lesson.applyStep(graph, index);
                m_steps.push_back({QString("%1, step %2").arg(QFileInfo(path).baseName()).arg(index + 1),
                                   graph, lesson.steps[index],
                                   collectUpstreamNodes(graph, lesson.steps[index].viewer)});
            }
        }
    }

    void numberInTextIsPrintedInDiagram_data()
    {
        addStepRows([](const CourseStep& step) { return !listDiagramCells(step).empty(); });
    }

    void numberInTextIsPrintedInDiagram()
    {
        QFETCH(const size_t, index);
        const NodeStates states = evaluateShownNodes(m_steps[index]);
        const QStringList printedNumbers = collectPrintedNumbers(states, m_steps[index].step.viewer);
        for (const QString& cell : listDiagramCells(m_steps[index]))
            QVERIFY2(printedNumbers.contains(
                         FormulaEvaluator(states).expandPlaceholders('{' + cell + '}').value(1)),
                     qPrintable(cell));
    }

    void namedColorIsDrawnInDiagram_data()
    {
        addStepRows([](const CourseStep& step) {
            return !step.showsType("camera") && !listNamedColors(step.step).empty();
        });
    }

    void namedColorIsDrawnInDiagram()
    {
        QFETCH(const size_t, index);
        const QString svg = paintDiagrams(evaluateShownNodes(m_steps[index]), m_steps[index].step.viewer);
        QStringList missingNames;
        for (const auto& [name, color] : listNamedColors(m_steps[index].step).toStdMap())
            if (!svg.contains(QColor(color).name()))
                missingNames += name;
        QCOMPARE(missingNames, QStringList());
    }

    void exportedDiagramHasNoHintOrRawSubscript_data()
    {
        addStepRows([](const CourseStep& step) {
            return step.showsType("sah_terms") || step.showsType("slab_test") ||
                   step.showsType("flat_view") || step.showsType("secondary_rays");
        });
    }

    void exportedDiagramHasNoHintOrRawSubscript()
    {
        QFETCH(const size_t, index);
        const QString text =
            extractText(paintDiagrams(evaluateShownNodes(m_steps[index]), m_steps[index].step.viewer));
        QVERIFY2(!text.isEmpty() && !text.contains('_') && !text.contains("Drag"), qPrintable(text));
    }

    void candidateKeyMatchesDrawnCandidates_data()
    {
        addStepRows([](const CourseStep& step) {
            return step.showsType("centroid_bins") && step.step.answer.isString();
        });
    }

    void candidateKeyMatchesDrawnCandidates()
    {
        constexpr int axisCount = 3; // The diagram shows one.
        QFETCH(const size_t, index);
        const LessonStep& step = m_steps[index].step;
        const NodeStates states = evaluateShownNodes(m_steps[index]);
        QCOMPARE(FormulaEvaluator(states).evaluateFormula(step.answer.toString()).value_or(-1),
                 double(axisCount * extractText(paintDiagrams(states, step.viewer)).count("C = ")));
    }

    void stepThatNamesStepKeyHasStepper_data()
    {
        addStepRows([](const CourseStep& step) {
            return step.step.task.contains(QRegularExpression(R"( [\[\]]|Space)"));
        });
    }

    void stepThatNamesStepKeyHasStepper()
    {
        QFETCH(const size_t, index);
        QVERIFY(m_steps[index].step.stepper);
    }

    void lessonHasEveryPart_data() { addLessonRows(); }

    void lessonHasEveryPart()
    {
        QFETCH(const QString, path);
        const Lesson lesson = parseLesson(readGraph(path, getRegistry()).extraFields).value_or(Lesson());
        QVERIFY(!lesson.objective.isEmpty() && !lesson.recap.isEmpty());
        QVERIFY(std::ranges::any_of(lesson.steps, [](const LessonStep& step) {
            return !step.formulas.empty() || !step.codeLines.empty();
        }));
        QVERIFY(
            std::ranges::any_of(lesson.steps, [](const LessonStep& step) { return !step.task.isEmpty(); }));
        QVERIFY(std::ranges::none_of(lesson.steps, &QString::isEmpty, &LessonStep::viewer));
        QCOMPARE_GE(std::ranges::count_if(lesson.steps, &LessonStep::isQuestion), 2);
    }

    void chineseTextUsesTextbookTerms_data() { addLessonRows(); }

    void chineseTextUsesTextbookTerms()
    {
        QFETCH(const QString, path);
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(captureAll("(盒子|平板|重新拟合|邮箱|最佳命中|通道|反弹|粗糙|有向盒|估价|打折|中位数树|"
                            "物体中位|空间中位)",
                            QString::fromUtf8(file.readAll())),
                 QStringList());
    }

    void textQuotesNoRayAverageBesideHeatmap_data()
    {
        addStepRows([](const CourseStep& step) { return step.showsType("heatmap"); });
    }

    /// A legend averages over the pixels of its panel, so its mean differs from that of any table.
    void textQuotesNoRayAverageBesideHeatmap()
    {
        QFETCH(const size_t, index);
        const LessonStep& step = m_steps[index].step;
        QCOMPARE(captureAll(R"(\.(mean|median|most|\w+_per_ray)\[)", step.text + step.explanation),
                 QStringList());
    }

    void textNamesNoPanelByPosition_data()
    {
        addStepRows([](const CourseStep&) { return true; });
    }

    /// The arrangement of the panels depends on the size of the viewport.
    void textNamesNoPanelByPosition()
    {
        QFETCH(const size_t, index);
        const LessonStep& step = m_steps[index].step;
        QCOMPARE(captureAll(R"((on the (left|right)|(left|right) (view|panel|image)))",
                            (step.text + step.task).toLower()),
                 QStringList());
    }

    void numericAnswerIsComputedAndNotShown_data()
    {
        addStepRows([](const CourseStep& step) { return step.step.answer.isString(); });
    }

    void numericAnswerIsComputedAndNotShown()
    {
        QFETCH(const size_t, index);
        const LessonStep& step = m_steps[index].step;
        const QString answer = step.answer.toString();
        QVERIFY2(answer.contains(QRegularExpression(R"([a-z]\.[a-z])")), "The answer is a constant.");
        QVERIFY2(!m_steps[index].showsType("plot"),
                 "A plot cannot be read to within the tolerance of an answer.");
        QVERIFY(!step.text.contains('{' + answer + '}'));
        // Small integers also occur as the numbers of nodes and triangles.
        const NodeStates states = evaluateShownNodes(m_steps[index]);
        if (const double value = FormulaEvaluator(states).evaluateFormula(answer).value_or(0);
            value > 20 || value != std::round(value))
            QVERIFY(!collectPrintedNumbers(states, step.viewer)
                         .contains(FormulaEvaluator(states).expandPlaceholders('{' + answer + '}').value(1)));
    }

    void questionHasHintAndThreeChoices_data()
    {
        addStepRows([](const CourseStep& step) { return step.step.isQuestion(); });
    }

    void questionHasHintAndThreeChoices()
    {
        QFETCH(const size_t, index);
        const LessonStep& step = m_steps[index].step;
        QVERIFY(!step.hint.isEmpty() && !step.explanation.isEmpty());
        QVERIFY(step.choices.empty() || step.choices.size() >= 3);
        // A choice that states a number needs a computed key.
        QVERIFY(!step.choiceConditions.empty() ||
                !step.choices.join(' ').contains(QRegularExpression(R"(\d)")));
    }

    void correctChoicesVaryInPosition()
    {
        QList<int> indices;
        int lastChoiceCount = 0;
        for (const CourseStep& courseStep : m_steps) {
            if (const LessonStep& step = courseStep.step; step.answer.isDouble()) {
                indices += step.answer.toInt();
                lastChoiceCount += step.answer == step.choices.size();
            }
        }
        QCOMPARE_LT(lastChoiceCount, 0.4 * indices.size());
        for (const int index : {1, 2, 3, 4})
            QCOMPARE_LT(indices.count(index), 0.4 * indices.size());
    }

    void termIsDefinedAtFirstUse_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("term");
        for (const GlossaryEntry& entry : loadBuiltinGlossary())
            QTest::newRow(qPrintable(entry.key)) << entry.key << entry.term;
    }

    void termIsDefinedAtFirstUse()
    {
        QFETCH(const QString, key);
        QFETCH(const QString, term);
        const QRegularExpression termPattern(R"((?<![\w.]))" + term + R"(s?\b)",
                                             QRegularExpression::CaseInsensitiveOption);
        QVERIFY(term.contains(termPattern));
        for (const CourseStep& courseStep : m_steps) {
            const LessonStep& step = courseStep.step;
            if (step.text.contains("[[" + key + '|'))
                return;
            const QStringList texts =
                QStringList{step.text, step.task, step.hint, step.explanation} + step.choices;
            QVERIFY2(!texts.join(' ').contains(termPattern), qPrintable(courseStep.name));
        }
        QFAIL("No lesson links the term.");
    }
};

} // namespace raygrove

int course_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::CourseTest, QGuiApplication>(argc, argv);
}

#include "course_test.moc"
