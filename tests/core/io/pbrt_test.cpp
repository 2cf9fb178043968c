#include "core/render/framing/automatic_camera.h"
#include "core/scene/camera.h"
#include "tests/support/run_test.h"
#include "tests/support/scene_files.h"

namespace raygrove {

class PbrtTest : public QObject {
    Q_OBJECT

    MeshReadingFixture m_fixture;

private Q_SLOTS:
    void initTestCase() const
    {
        m_fixture.directory.writeFile("plate.ply.gz", files::deflateBytes(files::binaryPly, 31));
        m_fixture.directory.writeFile("truncated.ply.gz",
                                      files::deflateBytes(files::binaryPly, 31).chopped(9));
        m_fixture.directory.writeFile("move.pbrt", "Translate 0 0 1\n" + files::pbrt);
        m_fixture.directory.writeFile("invalid.pbrt", "\n\nShap \"sphere\"");
        m_fixture.directory.writeFile("cycle.pbrt", "Include \"cycle.pbrt\"");
        for (int level = 0; level < 70; ++level)
            m_fixture.directory.writeFile(QString("deep%1").arg(level),
                                          QString("Include \"deep%1\"").arg(level + 1).toUtf8());
    }

    void readPbrtComputesGeometry_data()
    {

        using files::pbrt;
        const QString rectangle = "2 triangles, area 2, 0 0 0 to 2 1 0";
        const QString approximated = "; Shapes approximated by triangles: 1 ";
        addFileRows(
            {{"transform order",
              "Scale 9 9 9 WorldBegin Translate 5 0 0 Rotate 90 0 0 1 Scale 2 1 1 # comment\r" + pbrt,
              "2 triangles, area 4, 4 0 0 to 5 4 0"},
             {"matrices",
              "Scale 9 9 9 Transform [2 0 0 0 0 1 0 0 0 0 1 0 0 0 3 1] ConcatTransform [1 0 0 0 0 1 0 0 0 0 "
              "1 0 1 0 0 1]" +
                  pbrt,
              "2 triangles, area 4, 2 0 3 to 6 1 3"},
             {"blocks",
              "AttributeBegin Scale 2 2 2 AttributeEnd TransformBegin Scale 3 3 3 TransformEnd " + pbrt,
              rectangle},
             {"coordinate system", "CoordinateSystem \"a\" Scale 2 2 2 CoordSysTransform \"a\" " + pbrt,
              rectangle},
             {"end time", "ActiveTransform EndTime Scale 2 2 2 ActiveTransform All " + pbrt,
              rectangle + "; Features ignored: 1 (animation)"},
             {"options",
              R"(Option "bool a" true Film "rgb" "bool b" ["false"] MediumInterface "" "" )" + pbrt,
              rectangle},
             {"instances",
              "ObjectInstance \"a\" ObjectBegin \"a\" Scale 2 1 1 " + pbrt +
                  "ObjectEnd Translate 1 0 3 ObjectInstance \"a\"",
              "4 triangles, area 8, 0 0 0 to 5 1 3"},
             {"Include", "Include \"move.pbrt\" Include \"move.pbrt\"",
              "4 triangles, area 4, 0 0 1 to 2 1 2"},
             {"Import", "Import \"move.pbrt\" Import \"move.pbrt\"", "4 triangles, area 4, 0 0 1 to 2 1 1"},
             {"plymesh", R"(Shape "plymesh" "string filename" "plate.ply.gz")", rectangle},
             {"bilinearmesh", R"(Shape "bilinearmesh" "point3 P" [0 0 0 2 0 0 0 1 0 2 1 0])", rectangle},
             // The boundary rule moves each corner by an eighth of its two edges.
             {"loopsubdiv", R"(Shape "loopsubdiv" "integer levels" 1 "point P" [0 0 0 8 0 0 0 8 0])",
              "4 triangles, area 20, 0 0 0 to 6 6 0" + approximated + "(loopsubdiv)"},
             {"sphere", R"(Shape "sphere")",
              "2208 triangles, area 12.5, -1 -1 -1 to 1 1 1" + approximated + "(sphere)"},
             {"partial sphere", R"(Shape "sphere" "float zmin" 0 "float phimax" 90)",
              "564 triangles, area 1.57, 0 0 0 to 1 1 1" + approximated + "(sphere)"},
             {"disk", R"(Shape "disk" "float height" 3 "float innerradius" 0.5)",
              "96 triangles, area 2.35, -1 -1 3 to 1 1 3" + approximated + "(disk)"},
             {"cylinder", R"(Shape "cylinder")",
              "96 triangles, area 12.6, -1 -1 -1 to 1 1 1" + approximated + "(cylinder)"},
             {"cone", R"(Shape "cone")",
              "48 triangles, area 4.43, -1 -1 0 to 1 1 1" + approximated + "(cone)"},
             {"curve", pbrt + R"(Shape "curve")", rectangle + "; Unsupported shapes skipped: 1 (curve)"},
             {"interface", pbrt + R"(Material "interface" )" + pbrt,
              rectangle + "; Hidden objects skipped: 1 (boundary of a medium)"},
             {"index", "\n" + replaceAll(pbrt, "2 3]", "2 4]"),
              "line 2: vertex index 4 is out of range: the vertex count is 4"},
             {"index count", replaceAll(pbrt, "2 3]", "2]"),
              "line 1: the value count of indices is 5; expected a multiple of 3"},
             {"error in an included file", "\nInclude \"invalid.pbrt\"",
              "line 2: invalid.pbrt: line 3: \"Shap\" is not a pbrt directive"},
             {"missing file", "Include \"absent.pbrt\"", "line 1: absent.pbrt: no such file"},
             {"truncated gzip", R"(Shape "plymesh" "string filename" "truncated.ply.gz")",
              "line 1: truncated.ply.gz: Deflate decompression failed: the data is corrupt or has an "
              "unsupported version"},
             {"include cycle", "Include \"cycle.pbrt\"",
              "line 1: cycle.pbrt: line 1: \"cycle.pbrt\" includes itself"},
             {"unterminated string", "\nShape \"sphere\n", "line 2: unterminated string"},
             {"unmatched end", "AttributeEnd", "line 1: AttributeEnd has no matching AttributeBegin"},
             {"open block", "AttributeBegin " + pbrt, "unexpected end of file; expected AttributeEnd"},
             {"open block before WorldEnd", "AttributeBegin " + pbrt + "WorldEnd", rectangle},
             {"undefined material", "NamedMaterial \"a\" " + pbrt,
              rectangle + "; Features ignored: 1 (undefined material \"a\")"},
             {"undefined object", "ObjectInstance \"a\"", "\"a\" is referenced but not defined in the file"},
             {"instance expansion",
              "ObjectBegin \"a\"" + QByteArray(" Shape \"sphere\"").repeated(20) + " ObjectEnd" +
                  QByteArray(" ObjectInstance \"a\"").repeated(100'000),
              "the instances would have at least 4,416,000,000 triangles, more than the limit of "
              "4,000,000,000 triangles"}});
    }

    void readPbrtComputesGeometry()
    {
        QFETCH(const QByteArray, bytes);
        QTEST(m_fixture.describeFile("pbrt", bytes), "expected");
    }

    void readPbrtLimitsIncludeDepth()
    {
        VERIFY_CONTAINS(m_fixture.describeFile("pbrt", "Include \"deep0\""),
                        "the include depth exceeds the limit of 64");
    }

    void readPbrtReportsDependencies() const
    {
        Progress progress;
        QStringList names;
        readMesh(m_fixture.directory.writeFile(
                     "main.pbrt", R"(Import "move.pbrt" Shape "plymesh" "string filename" "plate.ply.gz")"),
                 progress, [&](const QString& path) { names += QFileInfo(path).fileName(); });
        QCOMPARE(names, (QStringList{"move.pbrt", "plate.ply.gz"}));
    }

    void readPbrtReadsColors()
    {
        const Mesh mesh = m_fixture.readBytes(
            "pbrt",
            R"(Material "matte" "rgb Kd" [1 0 0] AttributeBegin NamedMaterial "a" )" + files::pbrt +
                "AttributeEnd " + files::pbrt +
                R"(Texture "t" "spectrum" "constant" "rgb value" [0 1 0] MakeNamedMaterial "a" "string type" "diffuse" "texture reflectance" "t")");
        QCOMPARE(mesh.getMaterial(0).color, Vec3(0, 1, 0));
        QCOMPARE(mesh.getMaterial(2).color, Vec3(1, 0, 0));
    }

    void readPbrtKeepsHandedness_data()
    {
        // pbrt's LookAt makes the image's x axis the cross product of the up vector and the view direction.
        addFileRows({{"plain", "", "-1 0 0"}, {"mirrored", "Scale -1 1 1 ", "1 0 0"}});
    }

    void readPbrtKeepsHandedness()
    {
        QFETCH(const QByteArray, bytes);
        const Mesh mesh = m_fixture.readBytes(
            "pbrt", bytes + R"(LookAt 1 -4 3 1 0 0 0 0 1 Camera "perspective" "float fov" 30 WorldBegin )" +
                        files::pbrt);
        const Camera camera = resolveCamera({}, mesh);
        const CameraBasis basis = computeCameraBasis(camera);
        QCOMPARE(formatPoint(camera.position), "1 -4 3");
        QCOMPARE(camera.fieldOfView, 30.0);
        QCOMPARE(formatPoint(basis.up), "0 0.6 0.8");
        QTEST(formatPoint(basis.right), "expected");
        const DVec3 displacement = orbitCamera(camera, 0.1, 0.1).position - camera.position;
        QVERIFY(glm::dot(displacement, basis.right) > 0);
        QVERIFY(glm::dot(displacement, basis.up) > 0);
    }
};

} // namespace raygrove

int pbrt_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::PbrtTest>(argc, argv);
}

#include "pbrt_test.moc"
