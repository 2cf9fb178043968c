// Backward compatibility tests: the names documented in version 0.1.0 and the files it saved remain
// supported. Version 0.1.0 generated all files in tests/app/released except mesh.obj and writers.grove; never
// regenerate them.
#include "tests/app/program.h"
#include "tests/support/run_test.h"

#include <QImage>

namespace raygrove {

class ReleasedTest : public QObject {
    Q_OBJECT

    TemporaryDirectory m_directory;

    ProcessResult runCommand(const QString& arguments) const { return runProgram(m_directory, arguments); }
    QJsonObject readExpected(const QString& section) const
    {
        return QJsonDocument::fromJson(m_directory.readFile("expected.json"))[section].toObject();
    }

    void addSectionRows(const QString& section) const
    {
        QTest::addColumn<QJsonValue>("expected");
        const QJsonObject rows = readExpected(section);
        QVERIFY(!rows.empty());
        for (const QString& key : rows.keys())
            QTest::newRow(qPrintable(key)) << rows[key];
    }

private Q_SLOTS:
    void initTestCase()
    {
        for (const QFileInfo& file : QDir("tests/app/released").entryInfoList(QDir::Files))
            QVERIFY(QFile::copy(file.filePath(), m_directory.filePath(file.fileName())));
    }

    void commandPrintsEveryReleasedName_data() { addSectionRows("names"); }

    void commandPrintsEveryReleasedName()
    {
        QFETCH(const QJsonValue, expected);
        const QStringList tokens =
            QString(runCommand(QTest::currentDataTag()).standardOutput).split(QRegularExpression("[^\\w-]+"));
        QStringList missingNames = expected.toString().split(' ');
        missingNames.removeIf([&](const QString& name) { return tokens.contains(name); });
        QCOMPARE(missingNames, QStringList());
    }

    void treeFileIsValidAndMatchesReleasedStats_data() { addSectionRows("trees"); }

    void treeFileIsValidAndMatchesReleasedStats()
    {
        QFETCH(const QJsonValue, expected);
        const QString arguments = QString(" mesh.obj --json --tree file:") + QTest::currentDataTag();
        QCOMPARE(runCommand("verify" + arguments).exitCode, 0);
        const QJsonValue row = runCommand("stats" + arguments).parseJson()[0];
        QStringList differences;
        for (const QString& key : expected.toObject().keys())
            if (!qFuzzyCompare(static_cast<float>(row[key].toDouble()),
                               static_cast<float>(expected[key].toDouble())))
                differences += QString("%1 is %2, expected %3")
                                   .arg(key)
                                   .arg(row[key].toDouble())
                                   .arg(expected[key].toDouble());
        QCOMPARE(differences, QStringList());
    }

    void runAcceptsReleasedGraphsAndFigures_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"window.grove", "lesson.grove", "figure.png", "figure.svg", "figure.pdf"})
            QTest::newRow(name) << name;
    }

    void runAcceptsReleasedGraphsAndFigures()
    {
        QFETCH(const QString, name);
        const ProcessResult result = runCommand("run " + name + " -o " + name + ".svg");
        QCOMPARE(result.standardError, "");
        VERIFY_CONTAINS(m_directory.readFile(name + ".svg"), name == "lesson.grove" ? ">BVH" : "<image");
    }

    void runReproducesReleasedFigurePixels()
    {
        QCOMPARE(runCommand("run figure.svg -o again.png").exitCode, 0);
        // Excludes the panel titles, whose text may change between versions.
        const QRect sceneRect(0, 40, 160, 80);
        QCOMPARE(QImage(m_directory.filePath("again.png")).copy(sceneRect),
                 QImage(m_directory.filePath("figure.png")).copy(sceneRect));
    }

    void releasedOutputsAreReplacedWithoutConfirmation()
    {
        for (const char* name : {"figure.png", "figure.svg", "figure.pdf", "bvh.json"})
            m_directory.writeFile(QString("old-") + name, m_directory.readFile(name));
        QCOMPARE(runCommand("run writers.grove").standardError, "");
        QVERIFY(m_directory.readFile("old-bvh.json") != m_directory.readFile("bvh.json"));

        // When one output node fails, the files written by the other nodes are still reported.
        m_directory.writeFile("old-figure.png", "a photograph");
        const ProcessResult result = runCommand("run writers.grove");
        QCOMPARE(result.exitCode, 2);
        VERIFY_CONTAINS(result.standardError, "old-figure.png would be replaced");
        QCOMPARE(result.standardError.count("Wrote "), 3);
    }
};

} // namespace raygrove

int released_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ReleasedTest>(argc, argv);
}

#include "released_test.moc"
