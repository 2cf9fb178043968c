#include "core/io/ray_file.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

namespace raygrove {

class RayFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void parseRaysAcceptsEncodingsAndDelimiters()
    {
        const QString csvText = "ox,oy,oz,dx,dy,dz\n101.5,2,3,0,0,-1\n";
        for (const QByteArray& bytes :
             QByteArrayList{csvText.toUtf8(),
                            QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(csvText),
                            "\xef\xbb\xbfMy rays\r\n\r\nOX;OY;OZ;DX;DY;DZ\r\n;;;;;\r\n101,5;2;3;0;0;-1\r\n",
                            "dz\tdy\tdx\tnote\toz\toy\tox\ttmax\n-1\t0\t0\tx\t3\t2\t1.015e2\tinf",
                            "\"ox\", \"oy\",oz,dx,dy,dz\r\"101,5\", 2,3,0,0,−1\r"}) {
            const std::vector<Ray> rays = parseRays(bytes, {100, 0, 0});
            QCOMPARE(rays.size(), 1U);
            QCOMPARE(std::tuple(rays[0].origin, rays[0].direction, rays[0].tMax),
                     std::tuple(Vec3(1.5f, 2, 3), Vec3(0, 0, -1), infinity));
        }
    }

    void parseRaysReadsAliasesAndNamesUnknownColumns()
    {
        std::vector<Text> notes;
        const std::vector<Ray> rays = parseRays(
            "org_x,org_y,org_z,dir.x,dir.y,dir.z,tnear,tFar,tmaxx\n1,2,3,0,0,1,0.5,4,9", {}, &notes);
        QCOMPARE(std::tuple(rays.at(0).origin, rays.at(0).tMin, rays.at(0).tMax),
                 std::tuple(Vec3(1, 2, 3), 0.5f, 4.0f));
        QCOMPARE(notes.at(0).toEnglish(), "Unknown ray columns ignored: \"tmaxx\"");
        QCOMPARE(captureErrorMessage([] { parseRays("ox;oy;oz;dx;dy;dzz", {}); }),
                 "line 1: the header has no column dz; unknown columns: \"dzz\"");
        QCOMPARE(captureErrorMessage([] { parseRays("ox,oy,oz,dx,dy,dz,tmax,tfar", {}); }),
                 "line 1: duplicate column tmax");
    }

    void parseRaysReportsLineAndColumnOnError()
    {
        const auto captureParseError = [](const QByteArray& rows) {
            return captureErrorMessage([&] { parseRays("ox,oy,oz,dx,dy,dz\n" + rows, {}); });
        };
        QCOMPARE(captureParseError("0,0,0,0,0,1\n0,x,0,0,0,1"),
                 R"(line 3: "x" in column oy is not a number)");
        QCOMPARE(captureParseError("#note\n#1,0,0,0,0,1\n# a,b,c,d,e,f\n#DIV/0!,0,0,0,0,1"),
                 R"(line 5: "#DIV/0!" in column ox is not a number)");
        VERIFY_CONTAINS(captureParseError("0,5,0,0,0,0,1"), "line 2: the row's field count is 7");
        VERIFY_CONTAINS(captureParseError("0,0,0,0,0"), "column dz");
        VERIFY_CONTAINS(captureErrorMessage([] { parseRays("1,2,3,4,5,6", {}); }), "missing header row");
    }
};

} // namespace raygrove

int ray_file_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::RayFileTest>(argc, argv);
}

#include "ray_file_test.moc"
