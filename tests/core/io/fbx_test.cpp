#include "tests/support/run_test.h"
#include "tests/support/scene_files.h"

namespace raygrove {

class FbxTest : public QObject {
    Q_OBJECT

    MeshReadingFixture m_fixture;

private Q_SLOTS:
    void readFbxComputesGeometry_data()
    {

        using files::makeFbx;
        const auto makeScaledChild = [](const QByteArray& inheritType) {
            return makeFbx({"InheritType=" + inheritType, "Lcl Rotation=0,0,90", "Lcl Translation=1,0,0"},
                           R"(Model: 3, "parent", "Null" {)" +
                               files::makeFbxProperties({"Lcl Scaling=3,1,1"}) + "}\n",
                           R"(C: "OO",2,3 C: "OO",3,0 )");
        };
        const QString rectangle = "2 triangles, area 2, 0 0 0 to 2 1 0";
        addFileRows(
            {{"binary 7400", files::makeBinaryFbx(7400), rectangle},
             {"binary 7500", files::makeBinaryFbx(7500), rectangle},
             {"version 6100",
              R"(Objects: { Model: "Model::a", "Mesh" { Properties60: { Property: "Lcl Translation", "", "A",0,0,5 }
Vertices: 0,0,0,2,0,0 ; comment
,2,1,0 PolygonVertexIndex: 0,1,-3 } } Connections: { Connect: "OO", "Model::a", "Model::Scene" })",
              "1 triangles, area 1, 0 0 5 to 2 1 5"},
             {"rotation order ZYX", makeFbx({"RotationOrder=5", "Lcl Rotation=90,0,90"}),
              "2 triangles, area 2, -1 0 0 to 0 0 2"},
             {"inactive rotation space", makeFbx({"RotationActive=0", "PreRotation=0,0,90"}), rectangle},
             {"geometric rotation is XYZ", makeFbx({"RotationOrder=5", "GeometricRotation=90,0,90"}),
              "2 triangles, area 2, 0 0 0 to 0 2 1"},
             {"post-rotation is inverted", makeFbx({"PostRotation=0,0,90"}),
              "2 triangles, area 2, 0 -2 0 to 1 0 0"},
             {"pivots",
              makeFbx(
                  {"RotationPivot=2,0,0", "Lcl Rotation=0,0,180", "ScalingPivot=0,1,0", "Lcl Scaling=1,2,1"}),
              "2 triangles, area 4, 2 -1 0 to 4 1 0"},
             {"inherit per axis", makeScaledChild("0"), "2 triangles, area 6, 2 0 0 to 3 6 0"},
             {"inherit matrix", makeScaledChild("1"), "2 triangles, area 6, 0 0 0 to 3 2 0"},
             {"inherit no scale", makeScaledChild("2"), "2 triangles, area 2, 2 0 0 to 3 2 0"},
             {"template default",
              R"(Definitions: { ObjectType: "Model" { PropertyTemplate: "FbxNode" {)" +
                  files::makeFbxProperties({"Lcl Scaling=2,1,1"}) + "}}}\n" + files::fbx,
              "2 triangles, area 4, 0 0 0 to 4 1 0"},
             {"skin and blend shape", files::deformedFbx, "2 triangles, area 6.09, 0 0 -1 to 5 1 0"},
             {"hole", files::fbxWithHole, "7 triangles, area 1.75, 0 0 0 to 2 1 0"},
             {"NURBS", makeFbx({}, R"(Geometry: 3, "", "NurbsSurface" {})", R"(C: "OO",3,2 )"),
              rectangle + "; Unsupported shapes skipped: 1 (NurbsSurface)"},
             {"hidden", makeFbx({"Visibility=0"}), "there are no faces; Hidden objects skipped: 1 (plate)"},
             {"cycle", makeFbx({}, {}, R"(C: "OO",2,2 )"),
              "the hierarchy has a cycle, or its nesting depth exceeds the limit of 1,000"},
             {"array count", replaceAll(files::fbx, "*12", "*15"),
              "line 6: the value count of Vertices is 12; expected 15"},
             {"version 5", files::makeBinaryFbx(5000),
              "FBX version 5000 is not supported; expected 6000 or later"},
             {"truncated binary", files::makeBinaryFbx(7400).left(45),
              "byte 40: unexpected end of data; bytes expected: 7, available: 5"}});
    }

    void readFbxComputesGeometry()
    {
        QFETCH(const QByteArray, bytes);
        QTEST(m_fixture.describeFile("fbx", bytes), "expected");
    }

    void readFbxKeepsFaceOrderAcrossMaterials()
    {
        const auto makeMaterial = [](const QByteArray& id, const QByteArray& color) {
            return QByteArray("Material: " + id + R"(, "", "" {)" +
                              files::makeFbxProperties({"DiffuseColor=" + color}) + "}\n");
        };
        const Mesh mesh = m_fixture.readBytes(
            "fbx",
            replaceAll(
                files::makeFbx({}, makeMaterial("3", "1,0,0") + makeMaterial("4", "0,1,0"),
                               R"(C: "OO",3,2 C: "OO",4,2 )"),
                "*4 {\na: 0,1,2,-4\n}",
                R"(0,1,-3,0,2,-4,1,2,-4 LayerElementMaterial: 0 { MappingInformationType: "ByPolygon" Materials: 0,1,0 })"));
        QCOMPARE(mesh.triangles, (std::vector<std::array<uint32_t, 3>>{{0, 1, 2}, {0, 2, 3}, {1, 2, 3}}));
        QCOMPARE(mesh.getMaterial(1).color, Vec3(0, 1, 0));
        QCOMPARE(mesh.getMaterial(2).color, Vec3(1, 0, 0));
    }

    void readFbxReadsCameraAndUpAxis()
    {
        const QByteArray camera =
            R"(Model: 3, "Model::eye", "Camera" {)" +
            files::makeFbxProperties({"Lcl Translation=1,0.5,4", "Lcl Rotation=0,90,0"}) +
            R"(} NodeAttribute: 4, "", "Camera" {)" +
            files::makeFbxProperties({"ApertureMode=3", "FocalLength=12.7", "FilmWidth=2", "FilmHeight=1"}) +
            "}\n";
        const Mesh mesh =
            m_fixture.readBytes("fbx", "GlobalSettings: {" + files::makeFbxProperties({"UpAxis=2"}) + "}\n" +
                                           files::makeFbx({}, camera, R"(C: "OO",3,0 C: "OO",4,3 )"));
        QCOMPARE(std::pair(mesh.up, mesh.hasDeclaredUpAxis), std::pair(UpAxis::Z, true));
        QCOMPARE(mesh.viewpoints.size(), 1U);
        QCOMPARE(mesh.viewpoints[0].name, "eye");
        QCOMPARE(formatPoint(mesh.viewpoints[0].position), "1 0.5 4");
        QCOMPARE(formatPoint(mesh.viewpoints[0].target), "1 0.5 0");
        QCOMPARE(mesh.viewpoints[0].fieldOfView, 90.0);
        QVERIFY(!m_fixture.readBytes("fbx", files::fbx).hasDeclaredUpAxis);
    }
};

} // namespace raygrove

int fbx_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::FbxTest>(argc, argv);
}

#include "fbx_test.moc"
