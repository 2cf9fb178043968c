#include "tests/support/run_test.h"
#include "tests/support/scene_files.h"

namespace raygrove {

class ColladaTest : public QObject {
    Q_OBJECT

    MeshReadingFixture m_fixture;

private Q_SLOTS:
    void readColladaComputesGeometry_data()
    {

        using files::collada;
        const auto makeWithPrimitive = [](const QByteArray& name, const QByteArray& indices) {
            return replaceAll(replaceAll(collada, "polylist", name), "0 1 2 3<", indices + '<');
        };
        const auto makeWithTransform = [](const QByteArray& transform) {
            return files::makeCollada(transform + "<instance_geometry url='#g'/>");
        };
        const QString rectangle = "2 triangles, area 2, 0 0 0 to 2 1 0";
        addFileRows(
            {{"fan", makeWithPrimitive("trifans", "0 1 2 3 1"), "3 triangles, area 3, 0 0 0 to 2 1 0"},
             {"strip", makeWithPrimitive("tristrips", "0 1 3 2"), rectangle},
             {"lines", makeWithPrimitive("lines", "0 1 3 2"), "there are no faces; Lines skipped: 2"},
             {"holes", files::colladaWithHoles, "14 triangles, area 13, 0 0 0 to 5 3 0"},
             {"padded numbers", replaceAll(replaceAll(collada, ">0 ", ">\n\t 0 "), "0</float", "0 </float"),
              rectangle},
             {"final NUL", collada + '\0', rectangle},
             {"interleaved indices",
              replaceAll(replaceAll(collada, R"(offset="0"/>)",
                                    R"(offset="1"/><input semantic="NORMAL" offset="0"/>)"),
                         "0 1 2 3<", "9 0 9 1 9 2 9 3<"),
              rectangle},
             {"transform order",
              makeWithTransform("<translate>5 0 0</translate><rotate>0 0 1 90</rotate><scale>2 1 1</scale>"),
              "2 triangles, area 4, 4 0 0 to 5 4 0"},
             {"skew", makeWithTransform("<skew>45 0 1 0 1 0 0</skew>"),
              "2 triangles, area 2, 0 0 0 to 3 1 0"},
             {"unit of a light",
              files::makeCollada("<instance_geometry url='#g'/>",
                                 "<light><asset><unit meter='0.01'/></asset></light>"),
              rectangle},
             {"unit and up axis of a geometry",
              replaceAll(collada, "<mesh>", "<asset><unit meter='1'/><up_axis>Y_UP</up_axis></asset><mesh>"),
              "2 triangles, area 8, 0 0 0 to 4 0 2"},
             {"skin", files::skinnedCollada, "2 triangles, area 2, 13 0 0 to 15 1 0"},
             {"skin without joints", replaceAll(files::skinnedCollada, "sid='joint'", ""),
              "2 triangles, area 2, 10 7 0 to 12 8 0; Features ignored: 1 (skin with missing joints)"},
             {"morph",
              files::makeCollada("<instance_controller url='#c'/>",
                                 "<controller id='c'><morph source='#g' method='RELATIVE'><source "
                                 "id='t'><IDREF_array>g</IDREF_array></source>" +
                                     files::makeColladaSource("w", 1, 1, "0.5") +
                                     "<targets><input semantic='MORPH_TARGET' source='#t'/><input "
                                     "semantic='MORPH_WEIGHT' source='#w'/></targets></morph></controller>"),
              "2 triangles, area 4.5, 0 0 0 to 3 1.5 0"},
             {"sphere", files::colladaWithSphere,
              "2208 triangles, area 3.13, 0.5 1.5 2.5 to 1.5 2.5 3.5; Shapes approximated by triangles: 1 "
              "(sphere)"},
             {"spline",
              files::makeCollada("<instance_geometry url='#g'/><instance_geometry url='#s'/>",
                                 "<geometry id='s'><spline/></geometry>"),
              rectangle + "; Unsupported shapes skipped: 1 (spline)"},
             {"short matrix without geometry",
              makeWithTransform("<matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 1</matrix></node><node>"),
              rectangle + "; Features ignored: 1 (missing values in a matrix)"},
             {"short matrix with geometry",
              makeWithTransform("<matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 1</matrix>"),
              "line 7: the value count of matrix is 15; expected 16"},
             {"accessor past its array", replaceAll(collada, R"(count="4")", R"(count="5")"),
              "line 4: the value count of float_array is 12; expected 15"}});
    }

    void readColladaComputesGeometry()
    {
        QFETCH(const QByteArray, bytes);
        QTEST(m_fixture.describeFile("dae", bytes), "expected");
    }

    void readColladaReadsCameraAndUpAxis()
    {
        const Mesh mesh = m_fixture.readBytes("dae", files::colladaWithCamera);
        QCOMPARE(std::pair(mesh.up, mesh.hasDeclaredUpAxis), std::pair(UpAxis::Z, true));
        QCOMPARE(mesh.viewpoints.size(), 1U);
        const Viewpoint& viewpoint = mesh.viewpoints[0];
        QCOMPARE(viewpoint.name, "eye");
        QCOMPARE(formatPoint(viewpoint.position), "1 -4 3");
        QCOMPARE(formatPoint(glm::normalize(viewpoint.target - viewpoint.position)), "0 0.8 -0.6");
        QCOMPARE(viewpoint.fieldOfView, 2 * glm::degrees(std::atan(0.5)));
    }

    void readColladaOmitsCameraThatFacesAway()
    {
        VERIFY_CONTAINS(
            m_fixture.describeFile("dae", replaceAll(files::colladaWithCamera, "3 1 0 0", "3 1 -9 9")),
            "camera with no geometry in view");
    }

    void readColladaBindsMaterialsPerInstance()
    {
        const Mesh mesh = m_fixture.readBytes(
            "dae", files::makeCollada("<instance_geometry url='#g'/><instance_geometry "
                                      "url='#g'><bind_material><technique_common><instance_material "
                                      "target='#m'/></technique_common></bind_material></instance_geometry>",
                                      "<material id='m'><instance_effect url='#e'/></material><effect "
                                      "id='e'><profile_COMMON><technique><phong><diffuse><color> 1 0.5 0 1 "
                                      "</color></diffuse></phong></technique></profile_COMMON></effect>"));
        QCOMPARE(mesh.getMaterial(1).color, Material().color);
        QCOMPARE(mesh.getMaterial(2).color, Vec3(1, 0.5f, 0));
    }
};

} // namespace raygrove

int collada_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ColladaTest>(argc, argv);
}

#include "collada_test.moc"
