#include "core/figure/diagram.h"
#include "core/figure/style.h"
#include "core/graph/edits.h"
#include "core/lessons/text_block.h"
#include "core/nodes/registry.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

#include <QGuiApplication>
#include <QJsonDocument>

#include <QSet>
#include <random>

namespace raygrove {

class RichTextTest : public QObject {
    Q_OBJECT

    NodeStates m_states;
    Glossary m_glossary;

    MathBox layOut(const QString& source, MathStyle style = MathStyle::Display) const
    {
        return TextResolver(m_states, m_glossary).resolveMath(source, style).math;
    }

    static QRectF getBounds(const MathBox& box, size_t index)
    {
        return box.shapes.at(index).path.boundingRect();
    }

private Q_SLOTS:
    void initTestCase()
    {
        Graph graph;
        addNode(graph, *getRegistry().find("value"), {{"value", 6}});
        Evaluator evaluator(getRegistry());
        evaluator.setGraph(graph);
        m_states = evaluator.states();
        m_glossary = parseGlossary(QJsonDocument::fromJson("[{\"key\": \"bvh\", \"term\": \"Hierarchy\", "
                                                           "\"definition\": \"A tree of boxes.\"}, {\"key\": "
                                                           "\"aabb\", \"term\": {\"en\": \"Box\", \"zh_CN\": "
                                                           "\"包围盒\"}, \"definition\": \"Two corners.\"}]")
                                       .array());
    }

    void parseMathNamesCauseOfError_data()
    {
        QTest::addColumn<QString>("source");
        QTest::newRow("character 7: unknown command \"\\frak\"") << "a+\\frak b";
        QTest::newRow("expected \"}\"") << "\\frac{a}{b";
        QTest::newRow("unexpected \"}\"") << "a}";
        QTest::newRow("unexpected \"^\"") << "a^b^c";
        QTest::newRow("expected an argument") << "\\frac{a}";
        QTest::newRow("expected \"\\right\"") << "\\left( a";
        QTest::newRow("\"a\" is not a delimiter") << "\\left a \\right)";
        QTest::newRow("unknown mark \"up\"") << "\\mark{up}{a}";
        QTest::newRow("nesting depth exceeds 24") << QString("{").repeated(1000);
        QTest::newRow("depth exceeds 24") << QString("\\sqrt").repeated(300);
        QTest::newRow("2001 characters") << QString(2001, 'a');
    }

    void parseMathNamesCauseOfError()
    {
        QFETCH(const QString, source);
        VERIFY_CONTAINS(captureErrorMessage([&] { parseMath(source); }), QTest::currentDataTag());
    }

    void fractionStacksAroundRule()
    {
        const MathBox box = layOut("\\frac{a}{W}");
        QCOMPARE_LT(getBounds(box, 1).bottom(), getBounds(box, 0).top());
        QCOMPARE_GT(getBounds(box, 2).top(), getBounds(box, 0).bottom());
        QCOMPARE_GE(getBounds(box, 0).width(), getBounds(box, 2).width());
    }

    void limitsAreBelowOperatorOnlyInDisplayStyle()
    {
        const MathBox displayBox = layOut("\\sum_i");
        const MathBox inlineBox = layOut("\\sum_i", MathStyle::Inline);
        QCOMPARE_GT(getBounds(displayBox, 1).top(), getBounds(displayBox, 0).bottom());
        QCOMPARE_GT(getBounds(inlineBox, 1).left(), getBounds(inlineBox, 0).right());
    }

    void delimitersEncloseContents()
    {
        const MathBox contents = layOut("\\frac{a}{b}");
        const QRectF delimiter = getBounds(layOut("\\left(\\frac{a}{b}\\right)"), 0);
        QCOMPARE_LE(delimiter.top(), -contents.ascent);
        QCOMPARE_GE(delimiter.bottom(), contents.descent);
    }

    void parseMathGivesEachMarkItsOwnColor()
    {
        QSet<QRgb> colors;
        for (const QString name : {"left", "right", "parent", "ray", "hit", "z"})
            colors += parseMath("\\mark{" + name + "}{a}").children.at(0).color;
        QCOMPARE(colors.size(), 6);
    }

    void markColorsOnlyItsArgument()
    {
        const MathBox box = layOut("\\mark{right}{A} b");
        QCOMPARE(box.shapes.at(0).color, QColor(marks::children[1]));
        QVERIFY(!box.shapes.at(1).color.isValid());
    }

    void valueIsTypesetLikeItsDigits()
    {
        QCOMPARE(layOut("\\val{value.value * 7}").shapes.at(0).path, layOut("\\text{42}").shapes.at(0).path);
    }

    void boxEnclosesShapesOfRandomFormulas()
    {
        const QStringList tokens =
            QString("a 1 + = _ ^ {b-c} \\frac \\sqrt \\sum \\hat \\left(x\\right. \\mathbf").split(' ');
        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the test must be reproducible
        int validCount = 0;
        for (int trial = 0; trial < 200; ++trial) {
            QString source;
            for (int index = 0; index < 6; ++index)
                source += tokens[random() % tokens.size()] + ' ';
            const MathBox box = layOut(source);
            validCount += int(!box.shapes.empty());
            const QRectF bounds(-0.3, -box.ascent - 1e-6, box.width + 0.31, box.ascent + box.descent + 2e-6);
            for (const MathBox::Shape& shape : box.shapes)
                QVERIFY2(bounds.contains(shape.path.boundingRect()), qPrintable(source));
        }
        QCOMPARE_GT(validCount, 50);
    }

    void resolveTextSplitsMarkup()
    {
        using enum TextSpan::Kind;
        TextResolver resolver(m_states, m_glossary);
        const RichText text = resolver.resolveText("{value.value} [[aabb|boxes]]\\(t_{min}\\)[[bvh]]");
        QCOMPARE(toPlainText(text), "6 boxest_{min}Hierarchy");
        QVERIFY(std::ranges::equal(text, std::array{Value, Plain, Term, Math, Term}, {}, &TextSpan::kind));
        QVERIFY(resolver.errors.empty());
    }

    void resolveTextExplainsInvalidMarkup_data()
    {
        QTest::addColumn<QString>("source");
        QTest::newRow("node \"valeu\" does not exist; expected one of: value") << "{2 * valeu.value}";
        QTest::newRow("has no number \"size\"; expected one of: value") << "\\(\\val{value.size}\\)";
        QTest::newRow("joined by operators") << "{2 *}";
        QTest::newRow("no term with the key \"kd\"") << "[[kd]]";
    }

    void resolveTextExplainsInvalidMarkup()
    {
        QFETCH(const QString, source);
        TextResolver resolver(m_states, m_glossary);
        resolver.resolveText(source);
        QCOMPARE(resolver.errors.size(), 1U);
        VERIFY_CONTAINS(QString::fromStdString(resolver.errors[0].toEnglish()), QTest::currentDataTag());
    }

    void textBlockReservesWidthOfFormula()
    {
        const RichText text = TextResolver(m_states, m_glossary).resolveText("\\(a+b+c\\)[[bvh]]");
        const TextBlock block(text, {makeFigureFont(20)}, 1000);
        QCOMPARE_LT(std::abs(block.listLinks().at(0).rect.left() - 20 * text[0].math.width), 1);
    }

    void searchGlossaryRanksTermsFirst_data()
    {
        QTest::addColumn<QStringList>("expectedKeys");
        QTest::newRow("BOX") << QStringList{"aabb", "bvh"};
        QTest::newRow("包围") << QStringList{"aabb"};
        QTest::newRow("tree") << QStringList{"bvh"};
        QTest::newRow("grid") << QStringList();
    }

    void searchGlossaryRanksTermsFirst()
    {
        QFETCH(const QStringList, expectedKeys);
        QStringList keys;
        for (const GlossaryEntry& entry : searchGlossary(m_glossary, QTest::currentDataTag()))
            keys += entry.key;
        QCOMPARE(keys, expectedKeys);
    }
};

} // namespace raygrove

int rich_text_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::RichTextTest, QGuiApplication>(argc, argv);
}

#include "rich_text_test.moc"
