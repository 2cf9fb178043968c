#include "core/graph/edits.h"
#include "core/lessons/formula_evaluator.h"
#include "core/nodes/registry.h"
#include "tests/support/run_test.h"

#include <cmath>

namespace raygrove {

class FormulaEvaluatorTest : public QObject {
    Q_OBJECT

    NodeStates m_states;
    FormulaEvaluator m_evaluator{m_states};

private Q_SLOTS:
    /// Node "value" has the parameter value = 6, "a.b" outputs a table, and "pending" has not been evaluated.
    void initTestCase()
    {
        Graph graph;
        addNode(graph, *getRegistry().find("value"), {{"value", 6}});
        Evaluator graphEvaluator(getRegistry());
        graphEvaluator.setGraph(graph);
        m_states = graphEvaluator.states();
        m_states["a.b"].outputs = {makeValue(Table{.columns = {{"label"}, {"cost"}},
                                                   .rows = {{Text::fromLiteral("first"), 1234.4},
                                                            {Text::fromLiteral("second"), 2.5},
                                                            {Text::fromLiteral("third"), int64_t{40}}},
                                                   .bestRows = {1}})};
        m_states["pending"] = {};
    }

    void evaluateFormulaResolvesTerms_data()
    {
        QTest::addColumn<double>("expected"); // NaN means unavailable.
        const double unavailable = NAN;
        for (const auto& [formula, expected] : {std::pair{"1.5", 1.5},
                                                {"value.value", 6.0},
                                                {"a.b.cost[0]", 1234.4},
                                                {"a.b.cost[-1]", 40.0},
                                                {"a.b.cost[best]", 2.5},
                                                {"a.b.cost[2] / a.b.cost[1]", 16.0},
                                                {"12 / value.value * 5", 10.0},
                                                {"a.b.cost[3]", unavailable},
                                                {"a.b.cost[-4]", unavailable},
                                                {"a.b.label[0]", unavailable},
                                                {"a.b.time[0]", unavailable},
                                                {"value.leaf", unavailable},
                                                {"pending.leaf", unavailable},
                                                {"missing.leaf", unavailable},
                                                {"(1 + value.value) * 2", 14.0},
                                                {"2 *", unavailable}})
            QTest::newRow(formula) << expected;
    }

    void evaluateFormulaResolvesTerms()
    {
        QFETCH(const double, expected);
        QCOMPARE(m_evaluator.evaluateFormula(QTest::currentDataTag()),
                 std::isnan(expected) ? std::nullopt : std::optional(expected));
    }

    void evaluateAssertionComparesFormulas_data()
    {
        QTest::addColumn<std::optional<bool>>("expected");
        for (const char* assertion :
             {"value.value < 7", "value.value > 5", "value.value = 2 * 3", "109 ~ 100"})
            QTest::newRow(assertion) << std::optional(true);
        for (const char* assertion :
             {"value.value < 6", "value.value > 6", "value.value = 6.001", "111 ~ 100"})
            QTest::newRow(assertion) << std::optional(false);
        for (const char* assertion : {"pending.leaf < 1", "1 < pending.leaf", "value.value"})
            QTest::newRow(assertion) << std::optional<bool>();
    }

    void evaluateAssertionComparesFormulas()
    {
        QFETCH(const std::optional<bool>, expected);
        QCOMPARE(m_evaluator.evaluateAssertion(QTest::currentDataTag()), expected);
    }

    void expandPlaceholdersAlternatesTextAndValues()
    {
        QCOMPARE(m_evaluator.expandPlaceholders("{a.b.cost[0]} or {10 / 3}, not {pending.leaf}."),
                 (QStringList{"", "1,234", " or ", "3.33", ", not ", "…", "."}));
    }

    void isCorrectAnswerIsExactOnlyForIntegers_data()
    {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<double>("answer");
        QTest::addColumn<bool>("expected");
        QTest::newRow("equal integer") << "1000" << 1000.0 << true;
        QTest::newRow("integer off by 0.1%") << "1000" << 1001.0 << false;
        QTest::newRow("real off by 1.6%") << "2.5" << 2.54 << true;
        QTest::newRow("real off by 2.4%") << "2.5" << 2.44 << false;
        QTest::newRow("unavailable") << "pending.leaf" << 0.0 << false;
    }

    void isCorrectAnswerIsExactOnlyForIntegers()
    {
        QFETCH(const QString, formula);
        QFETCH(const double, answer);
        QFETCH(const bool, expected);
        QCOMPARE(m_evaluator.isCorrectAnswer(formula, answer), expected);
    }
};

} // namespace raygrove

int formula_evaluator_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::FormulaEvaluatorTest>(argc, argv);
}

#include "formula_evaluator_test.moc"
