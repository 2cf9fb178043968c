#include "core/io/hit_file.h"

#include "tests/support/files.h"
#include "tests/support/run_test.h"

namespace raygrove {

class HitFileTest : public QObject {
    Q_OBJECT

    static QString formatHits(const HitTable& table)
    {
        QStringList rows;
        for (const ReportedHit& hit : table.hits)
            rows += hit ? QString("%1@%2").arg(hit.triangle.value_or(-1)).arg(hit.t.value_or(-1)) : "miss";
        return rows.join(' ');
    }

private Q_SLOTS:
    void dialectGivesTheSameHits_data()
    {
        QTest::addColumn<QByteArray>("text");
        const auto addRow = [](const char* name, const char* text) {
            QTest::newRow(name) << QByteArray(text);
        };
        addRow("trace", "triangle,t\n7,1.5\n-1,inf\n0,2\n");
        addRow("trace --counts", "triangle,t,nodes,triangles\n7,1.5,3,4\n-1,inf,1,0\n0,2,5,6\n");
        addRow("Bikker's 1e30", "prim,t\n7,1.5\n0,1e30\n0,2\n");
        addRow("unsigned", "primID,tHit\n7,1.5\n4294967295,3.40282e+38\n0,2\n");
        addRow("size_t", "tri t\n7  1.5\n18446744073709551615  -1\n0  2\n");
        addRow("spreadsheet", "\xef\xbb\xbfTriangle hits;\r\nT (m);Triangle\r\n1,5;7\r\n;-1\r\n2;0\r\n;\r\n");
        addRow("pandas", "triangle,t\n7.0,1.5\n,\n0.0,2.0\n");
        addRow("words", "id\tdistance\n7\t1.5\nNone\tNone\n0\t2\n");
        addRow("Microsoft", "triangle,t\n7,1.5\n0,1.#INF\n0,2\n");
        addRow("hit flag", "hit,triangle,t\n1,7,1.5\nfalse,3,0\ntrue,0,2\n");
        addRow("unordered, without misses", "ray,triangle,t\n2,0,2\n0,7,1.5\n");
        addRow("rays from 1", "ray,triangle,t\n1,7,1.5\n2,-1,inf\n3,0,2\n");
        addRow("no header", "# hits\n7 1.5\n-1 inf\n0 2\n");
    }

    void dialectGivesTheSameHits()
    {
        QFETCH(const QByteArray, text);
        QCOMPARE(formatHits(parseHitTable(text, 3)), "7@1.5 miss 0@2");
        QVERIFY(hasHitTableHeader(text));
    }

    void singleColumnIsAccepted()
    {
        QCOMPARE(formatHits(parseHitTable("t\n1.5\n-1\n", 2)), "-1@1.5 miss");
        QCOMPARE(formatHits(parseHitTable("triangle\n7\n-1\n", 2)), "7@-1 miss");
    }

    void toleranceFollowsPrintedDigits()
    {
        QCOMPARE_GT(parseHitTable("triangle,t\n0,1.234\n", 1).hits[0].tTolerance, 4.9e-4);
        QCOMPARE_LT(parseHitTable("triangle,t\n0,1.2345678\n", 1).hits[0].tTolerance, 1e-6);
    }

    void rayTableIsNotAHitTable() { QVERIFY(!hasHitTableHeader("ox,oy,oz,dx,dy,dz,t\n0,0,0,1,0,0,2\n")); }

    void invalidTableNamesItsCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        QTest::newRow("header") << "a,b\n1,2\n" << "expected the columns triangle and t";
        QTest::newRow("row count") << "triangle,t\n1,2\n"
                                   << "row count is 1, expected 2: one row for each ray";
        QTest::newRow("text") << "triangle,t\n1,2\n1,far\n" << "line 3: \"far\" in column t";
        QTest::newRow("no triangle") << "triangle,t\n,2\n" << "means a miss, but t is 2";
        QTest::newRow("fraction") << "triangle,t\n1.5,2\n" << "line 2: \"1.5\" is not an integer";
        QTest::newRow("thousands") << "triangle;t\n1,000;2\n" << "\"1,000\" is not an integer";
        QTest::newRow("ray range") << "ray,t\n5,2\n" << "ray 5 is out of range: the ray count is 2";
        QTest::newRow("repeated ray") << "ray,t\n0,2\n0,3\n" << "ray 0 has more than one row";
    }

    void invalidTableNamesItsCause()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, expected);
        VERIFY_CONTAINS(captureErrorMessage([&] { parseHitTable(text.toUtf8(), 2); }), expected);
    }
};

} // namespace raygrove

int hit_file_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::HitFileTest>(argc, argv);
}

#include "hit_file_test.moc"
