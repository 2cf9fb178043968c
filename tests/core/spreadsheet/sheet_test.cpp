#include "core/nodes/sockets.h"
#include "core/spreadsheet/row_query.h"
#include "tests/support/run_test.h"

#include <cmath>

namespace raygrove {

class SheetTest : public QObject {
    Q_OBJECT

    static Sheet makePartSheet()
    {
        const auto makeRow = [](const char* name, const Cell& cost) {
            return std::vector<Cell>{Text::fromLiteral(name), cost};
        };
        return makeSheets(makeValue(Table{.columns = {{"name"}, {"cost", Text::fromLiteral("Total cost")}},
                                          .rows = {makeRow("wheel 10", 12.5), makeRow("door", int64_t{7}),
                                                   makeRow("wheel 2", double(0.1f)), makeRow("door", {}),
                                                   makeRow("roof", double(NAN))}}),
                          {})
            .front();
    }

    static QString formatColumn(const Sheet& sheet, std::string_view key)
    {
        QStringList cells;
        if (const std::optional<size_t> column = sheet.findColumn(key))
            for (size_t row = 0; row < sheet.rowCount; ++row)
                cells += formatSheetCell(sheet.getCell(row, *column));
        return cells.join(' ');
    }

private Q_SLOTS:

    void queryRowsFiltersAndSorts_data()
    {
        QTest::addColumn<QString>("filter");
        QTest::addColumn<QString>("sortKey"); // A leading minus sign means descending.
        QTest::addColumn<QString>("expectedRows");
        QTest::newRow("all") << "" << "" << "01234";
        QTest::newRow("word") << "WHEEL" << "" << "02";
        QTest::newRow("number as a word") << "7" << "" << "1";
        QTest::newRow("quoted text") << "name = \"wheel 2\"" << "" << "2";
        QTest::newRow("label and expression") << "Total_cost<=3+4" << "" << "12";
        QTest::newRow("label with a space") << "wheel total cost > 1" << "" << "0";
        QTest::newRow("two terms") << "cost > 1  name != door" << "" << "0";
        QTest::newRow("displayed digits") << "cost = 0.1" << "" << "2";
        QTest::newRow("strict comparison") << "cost > 0.1" << "" << "01";
        QTest::newRow("ascending") << "" << "cost" << "21034";
        QTest::newRow("descending") << "" << "-cost" << "01234";
        QTest::newRow("digits in text") << "wheel" << "name" << "20";
        QTest::newRow("stable") << "" << "-name" << "02413";
    }

    void queryRowsFiltersAndSorts()
    {
        QFETCH(const QString, filter);
        QFETCH(QString, sortKey);
        QFETCH(const QString, expectedRows);
        const bool isDescending = sortKey.startsWith('-');
        QString rows;
        for (const uint32_t row :
             queryRows(makePartSheet(), {filter, sortKey.remove('-').toStdString(), isDescending}, {}))
            rows += QString::number(row);
        QCOMPARE(rows, expectedRows);
    }

    void queryRowsRejectsInvalidFilter()
    {
        QVERIFY_THROWS_EXCEPTION(Error, queryRows(makePartSheet(), {"size > 1"}, {}));
        QVERIFY_THROWS_EXCEPTION(Error, queryRows(makePartSheet(), {"cost > door"}, {}));
    }

    void makeSheetsListsMeshAndTreeInFileCoordinates()
    {
        Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {8, 0, 0}, {9, 0, 0}, {8, 4, 0}},
                  .offset = {100, 0, 0},
                  .triangles = {{0, 1, 2}, {3, 4, 5}}};
        mesh.updateBounds();
        Progress progress;
        BuildSettings settings;
        settings.leafSize = 1;
        const std::vector<Sheet> sheets = makeSheets(
            makeValue(buildTree(std::make_shared<const Mesh>(mesh), "bvh-binned", settings, progress)),
            progress);
        QCOMPARE(sheets.size(), 4U);
        QCOMPARE(formatColumn(sheets[0], "parent"), "– 0 0");
        QCOMPARE(formatColumn(sheets[0], "references"), "– 1 1");
        QCOMPARE(formatColumn(sheets[0], "area"), "72 4 8");
        QCOMPARE(formatColumn(sheets[0], "max_x"), "109 101 109");
        QCOMPARE(formatColumn(sheets[1], "area"), "1 2");
        QCOMPARE(formatColumn(sheets[2], "position_x"), "100 101 100 108 109 108");
    }

    void makeSheetsListsOtherValues()
    {
        const TypedValue<RaySet> rays(
            sockets::rays, std::make_shared<RaySet>(RaySet{{{{1, 2, 3}, 0, {0, 0, 1}, 5}}, {10, 0, 0}}), {});
        QCOMPARE(formatColumn(makeSheets(rays, {}).front(), "origin_x"), "11");
        QCOMPARE(formatColumn(makeSheets(makeValue(2.5), {}).front(), "value"), "2.5");
        QCOMPARE(formatColumn(makeSheets(makeValue(Camera{.automatic = false}), {}).front(), "value"),
                 "Off Off 0 0 1 0 0 0 35 1");
    }
};

} // namespace raygrove

int sheet_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::SheetTest>(argc, argv);
}

#include "sheet_test.moc"
