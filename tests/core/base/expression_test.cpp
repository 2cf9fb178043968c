#include "core/base/expression.h"
#include "tests/support/run_test.h"

#include <cmath>

namespace raygrove {

class ExpressionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void evaluateExpressionFollowsPrecedence_data()
    {
        QTest::addColumn<double>("expected");
        for (const auto& [expression, expected] : {std::pair{"2*4", 8.0},
                                                   {" 1 + 2*3 ", 7.0},
                                                   {"(1+2)*3", 9.0},
                                                   {"8-3-2", 3.0},
                                                   {"8/4/2", 1.0},
                                                   {"2^3^2", 512.0},
                                                   {"2**-1", 0.5},
                                                   {"-2^2", -4.0},
                                                   {"3*-2", -6.0},
                                                   {"1e-3*2", 0.002},
                                                   {"sqrt(9+16)", 5.0},
                                                   {"pi/2", 1.5707963267948966}})
            QTest::newRow(expression) << expected;
    }

    void evaluateExpressionFollowsPrecedence()
    {
        QFETCH(const double, expected);
        QCOMPARE(evaluateExpression(QTest::currentDataTag()).value_or(NAN), expected);
    }

    void evaluateExpressionRejectsInvalidSyntax_data()
    {
        QTest::addColumn<QByteArray>("expression");
        for (const char* expression : {" ", "2*", "*2", "(1", "1)", "()", "1 2", "1,000*2", "2pi", "leaf"})
            QTest::newRow(expression) << QByteArray(expression);
        QTest::newRow("deep parentheses") << QByteArray(100'000, '(') + '1' + QByteArray(100'000, ')');
        QTest::newRow("deep negation") << QByteArray(100'000, '-') + '1';
    }

    void evaluateExpressionRejectsInvalidSyntax()
    {
        QFETCH(const QByteArray, expression);
        QVERIFY(!evaluateExpression(expression.toStdString()));
    }

    void evaluateExpressionResolvesNamesThatContainOperators()
    {
        const auto resolveName = [](std::string_view name) {
            return name == "2-a/b.c[-1]" ? std::optional(5.0) : std::nullopt;
        };
        QCOMPARE(evaluateExpression("2 * (1 + 2-a/b.c[-1])", resolveName), 12.0);
    }
};

} // namespace raygrove

int expression_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ExpressionTest>(argc, argv);
}

#include "expression_test.moc"
