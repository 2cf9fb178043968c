#include "tests/support/mesh_files.h"
#include "tests/support/mesh_reading.h"
#include "tests/support/run_test.h"

namespace raygrove {

class ThreeMfTest : public QObject {
    Q_OBJECT

    MeshReadingFixture m_fixture;

private Q_SLOTS:
    void read3mfComputesGeometry_data()
    {

        const auto makeModified = [](const QByteArray& pattern, const QByteArray& replacement) {
            return files::make3mf(replaceAll(files::threeMfModel, pattern, replacement));
        };
        const auto makeWithPart = [](const QByteArray& path, const QByteArray& unit) {
            return files::make3mf("<model unit='centimeter' "
                                  "xmlns:x='http://schemas.microsoft.com/3dmanufacturing/production/2015/06' "
                                  "requiredextensions='x'><build><item objectid='1' x:path='" +
                                      path + "' transform='1 0 0 0 1 0 0 0 1 0 0 7'/></build></model>",
                                  replaceAll(files::threeMfModel, "<model", "<model unit='" + unit + "'"));
        };
        const QString rectangle = "2 triangles, area 2, 0 0 0 to 2 1 0";
        addFileRows(
            {{"foreign namespace",
              makeModified("<vertices>",
                           "<vertices><q:marks xmlns:q='urn:q'><vertex x='9' y='9' z='9'/></q:marks>"),
              rectangle + "; Features ignored: 1 (marks)"},
             {"foreign default namespace",
              makeModified("<vertices>", "<vertices><vertex xmlns='urn:q' x='9' y='9' z='9'/>"),
              rectangle + "; Features ignored: 1 (vertex)"},
             {"optional beam lattice", makeModified("</mesh>", "<b:beamlattice xmlns:b='urn:b'/></mesh>"),
              rectangle + "; Unsupported shapes skipped: 1 (beamlattice)"},
             {"required extension", makeModified("<model", "<model xmlns:q='urn:q' requiredextensions='q'"),
              "3d/a.model: line 1: the required extension urn:q is not supported"},
             {"unit of a part", makeWithPart("/3D/other.model", "inch"),
              "2 triangles, area 12.9, 0 0 7 to 5.08 2.54 7"},
             {"unknown unit", makeWithPart("/3D/other.model", "yard"),
              "3d/other.model: line 1: unknown unit \"yard\"; expected micron, millimeter, centimeter, inch, "
              "foot or meter"},
             {"encoded reference", makeWithPart("/3d/%4Fther.model", "centimeter"),
              "2 triangles, area 2, 0 0 7 to 2 1 7"},
             {"encoded entry name", replaceAll(makeWithPart("/3D/o r.model", "centimeter"), "other", "o%20r"),
              "2 triangles, area 2, 0 0 7 to 2 1 7"},
             {"unused NaN vertex", makeModified("</vertices>", "<vertex x='NaN' y='0' z='0'/></vertices>"),
              rectangle + "; Unused NaN or infinite vertices ignored: 1"},
             {"long transform", makeModified("<item", "<item transform='1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1'"),
              "3d/a.model: line 5: the value count of transform is 16; expected 12"}});
    }

    void read3mfComputesGeometry()
    {
        QFETCH(const QByteArray, bytes);
        QTEST(m_fixture.describeFile("3mf", bytes), "expected");
    }
};

} // namespace raygrove

int three_mf_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ThreeMfTest>(argc, argv);
}

#include "three_mf_test.moc"
