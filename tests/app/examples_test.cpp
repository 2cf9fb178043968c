// Tests the programs in docs/examples. The working directory must be the source root.
#include "tests/app/program.h"
#include "tests/support/run_test.h"

namespace raygrove {

class ExamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void examplesWriteValidTrees_data()
    {
        QTest::addColumn<QStringList>("command");
        QTest::newRow("C++") << QStringList{QCoreApplication::applicationDirPath() + "/embree_dump"};
        QTest::newRow("Python") << QStringList{"python3", "docs/examples/write_tree.py"};
    }

    void examplesWriteValidTrees()
    {
        QFETCH(const QStringList, command);
        const TemporaryDirectory directory;
        QProcess example;
        example.setStandardOutputFile(directory.filePath("tree.json"));
        example.start(command.front(), command.mid(1));
        QVERIFY(example.waitForFinished());
        const ProcessResult result =
            runProgram(directory, "verify tree.json --tree file:tree.json --max-sah 100");
        QVERIFY2(result.exitCode == 0, result.standardOutput + result.standardError);
        const ProcessResult sahLimitResult =
            runProgram(directory, "verify tree.json --tree file:tree.json --max-sah 3");
        QCOMPARE(sahLimitResult.exitCode, 1);
        VERIFY_CONTAINS(sahLimitResult.standardOutput, "above the limit of 3");
    }

    void nodeReferenceIsUpToDate()
    {
        QFile page("docs/nodes.md");
        QVERIFY(page.open(QIODevice::ReadOnly));
        QVERIFY2(page.readAll() == runProgram(TemporaryDirectory(), "nodes --markdown").standardOutput,
                 "run: raygrove nodes --markdown > docs/nodes.md");
    }
};

} // namespace raygrove

int examples_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ExamplesTest>(argc, argv);
}

#include "examples_test.moc"
