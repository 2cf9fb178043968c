#include "core/base/translatable_string.h"
#include "tests/support/run_test.h"

#include <QObject>

namespace raygrove {

class TextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void argumentsFollowTranslatedPlaceholderOrder()
    {
        const Text text = Text::tr("%1 of %2").arg(3).arg(Text::fromCount(1234567));
        QCOMPARE(text.toEnglish(), "3 of 1,234,567");
        QCOMPARE(text.render([](const char*, const char*) { return "%2/%1"; }), "1,234,567/3");
    }

    void argumentWithoutPlaceholderIsSkipped()
    {
        QCOMPARE(Text::tr("1 row of %2").arg(1).arg("a.csv").toEnglish(), "1 row of a.csv");
    }

    void placeholdersInArgumentsAreNotExpanded()
    {
        QCOMPARE(Text::tr("%1: %2, 100%").arg("a%2.obj").arg(0.5).toEnglish(), "a%2.obj: 0.5, 100%");
    }
};

} // namespace raygrove

int text_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TextTest>(argc, argv);
}

#include "text_test.moc"
