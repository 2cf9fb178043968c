#include "core/scene/corner_attributes.h"
#include "tests/support/mesh_files.h"
#include "tests/support/mesh_reading.h"
#include "tests/support/run_test.h"

namespace raygrove {

class TriangleListTest : public QObject {
    Q_OBJECT

    MeshReadingFixture m_fixture;

private Q_SLOTS:
    void readTriChecksLines_data()
    {

        addFileRows({{"no terminator", "0 0 0 2 0 0 2 1 0", "1 triangles, area 1, 0 0 0 to 2 1 0"},
                     {"vertex at 999", "999 999 999 0 999 999 999 0 999",
                      "1 triangles, area 4.99e+05, 0 0 999 to 999 999 999"},
                     {"short line", "\n0 0 0 2 0 0 2 1\n0", "line 2: missing value; expected a number"},
                     {"long line", "0 0 0 2 0 0 2 1 0 0",
                      "line 1: the line has more than 9 values; expected the 9 coordinates of a triangle"},
                     {"data after the terminator", files::tri + files::tri,
                      "line 4: unexpected data after the terminating line of 999s"}});
    }

    void readTriChecksLines()
    {
        QFETCH(const QByteArray, bytes);
        QTEST(m_fixture.describeFile("tri", bytes), "expected");
    }

    void readObjSkipsOnlyWhatItNotes_data()
    {
        const QString rectangle = "2 triangles, area 2, 0 0 0 to 2 1 0";
        addFileRows(
            {{"final NUL", files::obj + '\0', rectangle},
             {"NUL on the last line", files::obj + '\0' + "\r\n", rectangle},
             {"NUL padding", files::obj + QByteArray(9, 0),
              rectangle + "; The file may be truncated; NUL bytes at its end: 9"},
             {"NUL padding within a line", files::obj + "f 1 2 3" + QByteArray(9, 0),
              "line 7: the file is truncated: this line ends in 9 NUL bytes"},
             {"two corners", files::obj + "f 1 2\n", rectangle + "; Lines skipped: 1"},
             {"truncated face", files::obj + "f 1 2", "line 7: incomplete face: vertex count is only 2"},
             {"unused NaN vertex", files::obj + "v nan 0 0\n",
              rectangle + "; Unused NaN or infinite vertices ignored: 1"},
             {"used NaN vertex", files::obj + "v nan 0 0\nv 0 inf 0\nf 1 2 6\n",
              "line 8: vertex position (0, inf, 0) is not finite"}});
    }

    void readObjSkipsOnlyWhatItNotes()
    {
        QFETCH(const QByteArray, bytes);
        QTEST(m_fixture.describeFile("obj", bytes), "expected");
    }

    void readOffNotesLinesAndAttributes()
    {
        QCOMPARE(m_fixture.describeFile("off", replaceAll(files::off, "4 1 0", "4 2 0") + "2 0 1 255 0 0\n"),
                 "2 triangles, area 2, 0 0 0 to 2 1 0; Lines skipped: 1; Features ignored: 1 (vertex and "
                 "face attributes)");
    }

    void readTinyBvhRejectsOtherFiles()
    {
        QCOMPARE(m_fixture.describeFile("bin", files::tinyBvh + '\0'),
                 "not a complete tinybvh mesh: the declared triangle count of 2 requires 100 bytes, but the "
                 "file has 101");
    }

    void readTinyBvhReadsColorsButNotFloats()
    {
        const auto readColor = [&](const QByteArray& word) {
            const Mesh mesh = m_fixture.readBytes("bin", QByteArray(files::tinyBvh).replace(16, 4, word));
            return computeBaseColor(mesh, mesh.getMaterial(0), 0, {1, 0, 0});
        };
        QCOMPARE(formatPoint(readColor(toBytes<int>({0xff0000}))), "1 0 0");
        QCOMPARE(readColor(toBytes<float>({1})), Material().color);
    }
};

} // namespace raygrove

int triangle_list_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TriangleListTest>(argc, argv);
}

#include "triangle_list_test.moc"
