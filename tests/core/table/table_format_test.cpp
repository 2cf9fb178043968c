#include "core/table/table_format.h"
#include "core/table/table_markup.h"
#include "core/table/table_text.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

Q_DECLARE_METATYPE(raygrove::TableFormat)

namespace raygrove {

class TableFormatTest : public QObject {
    Q_OBJECT

    static Text makeText(const char* text) { return Text::fromLiteral(text); }

    /// Two scenes by two trees.
    static Table makeResults()
    {
        Table table{.columns = {{"mesh", makeText("Scene")},
                                {"label", makeText("Tree")},
                                {.key = "sah",
                                 .label = makeText("SAH"),
                                 .ranking = Ranking::LowerIsBetter,
                                 .notes = {makeText("Ct = 1.")}},
                                {.key = "speed",
                                 .label = makeText("Speed"),
                                 .ranking = Ranking::HigherIsBetter,
                                 .notes = {makeText("On a CPU.")}},
                                {"triangles", makeText("Triangles")}},
                    .keyColumnCount = 2};
        table.rows = {{makeText("a"), makeText("x"), 2.0, 1.04, int64_t{10}},
                      {makeText("a"), makeText("y"), 4.0, 1.01, int64_t{10}},
                      {makeText("b"), makeText("x"), 8.0, Cell(), int64_t{2000}},
                      {makeText("b"), makeText("y"), 1.0, 5.0, int64_t{2000}}};
        return table;
    }

private Q_SLOTS:
    void formatTableMatchesHandComputedTable_data()
    {
        QTest::addColumn<TableFormat>("format");
        QTest::addColumn<QString>("expected");
        QTest::newRow("columns in order, with only their notes")
            << TableFormat{.columnKeys = {"sah", "label"}} << "SAH Tree/2.00 x/4.00 y/8.00 x/1.00 y/Ct = 1.";
        QTest::newRow("ratios and geometric means")
            << TableFormat{.columnKeys = {"label", "sah"},
                           .decimals = "0",
                           .baseline = "x",
                           .addsGeometricMeans = true,
                           .exportsNotes = false}
            << "Tree SAH SAH ratio/x 2 1.00/y 4 2.00/x 8 1.00/y 1 0.13/x 4 1.00/y 2 0.50";
        QTest::newRow("a missing value has no ratio and no mean")
            << TableFormat{.columnKeys = {"speed_ratio"},
                           .baseline = "2",
                           .addsGeometricMeans = true,
                           .exportsNotes = false}
            << "Speed ratio/1.03/1.00/–/1.00/–/1.00";
        QTest::newRow("a column per tree")
            << TableFormat{.columnKeys = {"triangles", "sah"},
                           .columnNames = "sah=Cost",
                           .decimals = "sah=1",
                           .addsGeometricMeans = true,
                           .marksBestValues = true,
                           .pivot = Pivot::Trees,
                           .exportsNotes = false}
            << "Cost ------/Scene Triangles x y/a 10 *2.0 4.0/b 2,000 8.0 *1.0/Geometric mean 4.0 *2.0";
        QTest::newRow("a column per scene")
            << TableFormat{.columnKeys = {"sah"},
                           .baseline = "y",
                           .showsOnlyRatios = true,
                           .marksBestValues = true,
                           .pivot = Pivot::Scenes}
            << "SAH ratio ---/Tree a b/x *0.50 8.00/y 1.00 *1.00/Ct = 1./Ratios are to y on the same scene.";
        QTest::newRow("higher is better") << TableFormat{.columnKeys = {"speed"}, .marksBestValues = true}
                                          << "Speed/*1.04/1.01/–/5.00/On a CPU.";
        QTest::newRow("values that round equally have no best")
            << TableFormat{.columnKeys = {"speed"}, .decimals = "1", .marksBestValues = true}
            << "Speed/1.0/1.0/–/5.0/On a CPU.";
    }

    void formatTableMatchesHandComputedTable()
    {
        QFETCH(const TableFormat, format);
        QStringList lines = toPlainText(formatTable(makeResults(), format)).split('\n', Qt::SkipEmptyParts);
        std::ranges::transform(lines, lines.begin(), [](const QString& line) { return line.simplified(); });
        QTEST(lines.join('/'), "expected");
    }

    void formatTableNamesInvalidSetting_data()
    {
        QTest::addColumn<TableFormat>("format");
        QTest::addColumn<QString>("expected");
        QTest::newRow("column") << TableFormat{.columnKeys = {"cost"}}
                                << "no column \"cost\". Its columns are: mesh, label";
        QTest::newRow("name") << TableFormat{.columnNames = "Cost"} << "expected KEY=NAME";
        QTest::newRow("decimals") << TableFormat{.decimals = "sah=-1"} << "N from 0 to 12";
        QTest::newRow("baseline") << TableFormat{.baseline = "3"} << R"(The trees are: 1 "x", 2 "y".)";
    }

    void formatTableNamesInvalidSetting()
    {
        QFETCH(const TableFormat, format);
        QFETCH(const QString, expected);
        VERIFY_CONTAINS(captureErrorMessage([&] { formatTable(makeResults(), format); }), expected);
    }

    void formatTableRejectsPivotOfRepeatedRows()
    {
        Table table = makeResults();
        table.rows.push_back(table.rows.front());
        VERIFY_CONTAINS(captureErrorMessage([&] { formatTable(table, {.pivot = Pivot::Trees}); }),
                        R"("a" has several for "x")");
    }

    void serializeTableHasNotesInEveryFormat_data()
    {
        QTest::addColumn<QString>("extension");
        for (const QString& extension : getTableExtensions())
            QTest::newRow(qPrintable(extension)) << extension;
    }

    void serializeTableHasNotesInEveryFormat()
    {
        QFETCH(const QString, extension);
        Table table = makeResults();
        table.notes = {makeText("Estimated.")};
        QCOMPARE(findMissingStrings(serializeTable(table, extension), {"Estimated.", "Ct = 1.", "On a CPU."}),
                 QStringList());
        table.exportsNotes = false;
        QVERIFY(!serializeTable(table, extension).contains("CPU"));
    }

    void toCsvRoundsOnlyToRequestedDecimals()
    {
        Table table = makeResults();
        table.rows = {{makeText("a"), makeText("x"), 1.23456, 1.23456, int64_t{10}}};
        QCOMPARE(toCsv(formatTable(table, {.columnKeys = {"sah", "speed"}, .decimals = "speed=1"})),
                 "sah,speed,notes\n1.23456,1.2,Ct = 1. On a CPU.\n");
    }

    void sortTableRowsKeepsMeansLast()
    {
        const Table table = formatTable(makeResults(), {.addsGeometricMeans = true, .marksBestValues = true});
        const std::vector<uint32_t> rows = sortTableRows(table, 2, false);
        QCOMPARE(rows, (std::vector<uint32_t>{3, 0, 1, 2, 4, 5}));
        QVERIFY(selectRows(table, rows).boldCells.contains({1, 2}));
    }

    void toLatexGroupsColumnsAndSeparatesMeans()
    {
        const Table table = formatTable(makeResults(), {.columnKeys = {"sah"},
                                                        .decimals = "0",
                                                        .addsGeometricMeans = true,
                                                        .marksBestValues = true,
                                                        .pivot = Pivot::Trees});
        VERIFY_CONTAINS(toLatex(table), R"(\begin{tabular}{lrr}
\toprule
\multicolumn{1}{c}{} & \multicolumn{2}{c}{SAH} \\
\cmidrule(lr){2-3}
Scene & x & y \\
\midrule
a & \textbf{2} & 4 \\
b & 8 & \textbf{1} \\
\midrule
Geometric mean & 4 & \textbf{2} \\
\bottomrule)");
    }

    void toLatexAlignsNumbersRightDespiteEmptyFooterCell()
    {
        const Table table = formatTable(
            makeResults(), {.columnKeys = {"mesh", "label", "triangles"}, .addsGeometricMeans = true});
        VERIFY_CONTAINS(toLatex(table), "{tabular}{llr}");
    }

    void toLatexDividesWideAndLongTables()
    {
        // A column takes 7 characters with its padding, so 17 fit a tabular of 120.
        Table table{.columns = std::vector(20, Column{"key", makeText("12345")}),
                    .rows = {std::vector<Cell>(20, 1.0)}};
        QCOMPARE(toLatex(table).count("\\toprule"), 2);
        QCOMPARE(toLatex(table).count("\\begingroup"), 1);
        // Two tabulars of 3 + 17 lines fill a box of 40.
        table.rows.resize(35, table.rows.front());
        QCOMPARE(toLatex(table).count("\\begingroup"), 3);
    }

    void markupFormatsEscapeGroupsAndBoldCells()
    {
        const Table table{.columns = {{.key = "key", .label = makeText("<i>"), .group = makeText("<b>&")}},
                          .rows = {{makeText("<a>_")}},
                          .notes = {makeText("<u>%")},
                          .boldCells = {{0, 0}}};
        QCOMPARE(findMissingStrings(toHtml(table),
                                    {">&lt;b&gt;&amp;<", ">&lt;i&gt;<", "<b>&lt;a&gt;_</b>", ">&lt;u&gt;%<"}),
                 QStringList());
        VERIFY_CONTAINS(toMarkdown(table), R"(| **\<a\>\_** |)");
        QCOMPARE(findMissingStrings(toLatex(table),
                                    {R"(\textgreater{}\&})", R"(\textgreater{}\_})", R"(\textgreater{}\%)"}),
                 QStringList());
    }
};

} // namespace raygrove

int table_format_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TableFormatTest>(argc, argv);
}

#include "table_format_test.moc"
