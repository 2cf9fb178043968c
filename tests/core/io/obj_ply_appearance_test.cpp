#include "core/io/mesh/mesh_file.h"
#include "tests/support/appearance.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

namespace raygrove {

class ObjPlyAppearanceTest : public QObject {
    Q_OBJECT

    std::unique_ptr<TemporaryDirectory> m_directory;
    Progress m_progress;
    const QByteArray m_objVertices = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 1 1\nvt 0 1\nvt 0 0\nvt 1 0 0\n";
    const QByteArray m_texturedObj = "mtllib a.mtl\nusemtl m\n" + m_objVertices + "f 1/3 2/4 3/-4 4/-3\n";

    Mesh readBytes(const QString& name, const QByteArray& bytes)
    {
        return readMesh(m_directory->writeFile(name, bytes), m_progress);
    }

    /// Returns the rectangle as two triangles. Each row list has one entry per element, or is empty.
    static QByteArray makePly(const QByteArray& comments, const QByteArray& vertexProperties,
                              const QByteArrayList& vertexRows, const QByteArray& faceProperties = {},
                              const QByteArrayList& faceRows = {})
    {
        QByteArray text = "ply\nformat ascii 1.0\n" + comments +
                          "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n" +
                          vertexProperties + "element face 2\nproperty list uchar int vertex_indices\n" +
                          faceProperties + "end_header\n";
        for (int index = 0; const char* position : {"0 0 0 ", "2 0 0 ", "2 1 0 ", "0 1 0 "})
            text += position + vertexRows.value(index++) + '\n';
        return text + "3 0 1 2 " + faceRows.value(0) + "\n3 0 2 3 " + faceRows.value(1) + '\n';
    }

private Q_SLOTS:
    void init()
    {
        m_directory = std::make_unique<TemporaryDirectory>();
        for (const char* directory : {"Maps", "textures", "materials"})
            QDir(m_directory->path()).mkdir(directory);
        for (const char* name : {"a.png", "Maps/My Wood.PNG", "textures/b.png", "materials/c.png"})
            m_directory->writeFile(name, encodeImage(makeQuadrantImage()));
    }

    void readObjAppliesDiffuseMap_data()
    {
        QTest::addColumn<QByteArray>("statements");
        QTest::addColumn<QString>("expected");
        for (const auto& [statements, expected] :
             {std::pair{"map_Kd a.png", "rgbw"},
              {"Kd 0 0 0\nMAP_KD \"a.png\"", "rgbw"},
              {"Kd 0.5\nmap_Kd a.png", "rgbw"},
              {"Kd 0.5 0 0\nmap_Kd a.png", "rkkr"},
              {"map_Kd .\\maps\\my wood.png", "rgbw"},
              {"map_Kd C:\\Users\\me\\Maps\\My Wood.png", "rgbw"},
              {"map_Kd /home/me/b.png", "rgbw"},
              {"map_Kd -bm 1 -blendu off -mm 0 1 -o 0.5 Maps/My Wood.PNG", "grwb"},
              {"map_Kd -s 1 -1 1 a.png", "bwrg"},
              {"map_Kd -clamp on -o 1 0 0 a.png", "ggww"},
              {"Kd 0 1 0\nmap_Kd absent.png", "gggg"}})
            QTest::newRow(statements) << QByteArray(statements) << expected;
    }

    void readObjAppliesDiffuseMap()
    {
        QFETCH(const QByteArray, statements);
        m_directory->writeFile("a.mtl", "newmtl unused\nmap_Kd unused.png\nnewmtl m\n" + statements);
        const Mesh mesh = readBytes("a.obj", m_texturedObj);
        QTEST(classifyQuadrants(mesh), "expected");
        QCOMPARE(joinImportNotes(mesh.importNotes),
                 statements.contains("absent") ? "Missing or unreadable files: 1 (absent.png: no such file)"
                                               : "");
    }

    void readObjResolvesImageRelativeToLateLibrary()
    {
        m_directory->writeFile("materials/b.mtl", "newmtl m\nmap_Kd c.png\n");
        const Mesh mesh = readBytes("a.obj", m_texturedObj + "mtllib absent.mtl MATERIALS\\B.MTL\n");
        QCOMPARE(classifyQuadrants(mesh), "rgbw");
        VERIFY_CONTAINS(joinImportNotes(mesh.importNotes),
                        "2 (a.mtl: no such file, absent.mtl: no such file)");
    }

    void readObjKeepsCoordinatesOfConcavePolygon()
    {
        m_directory->writeFile("a.mtl", "newmtl m\nmap_Kd a.png\n");
        const Mesh mesh = readBytes("a.obj", "mtllib a.mtl\nusemtl m\n" + m_objVertices +
                                                 "v 1 0.9 0\nvt 0.5 0.9\nf 3/1 5/5 4/2 1/3 2/4\n");
        QCOMPARE(classifyQuadrants(mesh), "rgbw");
    }

    void readObjReadsNormalsAndVertexColors()
    {
        const Mesh mesh =
            readBytes("a.obj", "v 0 0 0 128 0 0\nv 2 0 0 0 255 0\nv 2 1 0 1\nvn 0 3 0\nvn nan 0 0\n"
                               "f 1 2 3\nf 1//1 2//2 3//9\nl 1 2\np 3\n");
        QVERIFY(glm::distance(sampleMeshColor(mesh, {0, 0}), Vec3(0.2159f, 0, 0)) < 1e-3f);
        QVERIFY(glm::distance(sampleMeshColor(mesh, {2, 1}), Material().color) < 1e-2f);
        QCOMPARE(mesh.attributes->normals, (std::vector<uint32_t>{0, 0, 0, 511 << 10, 0, 0}));
        QCOMPARE(joinImportNotes(mesh.importNotes), "Lines skipped: 1\nPoints skipped: 1\nFeatures ignored: "
                                                    "1 (\"vt\" or \"vn\" indices that are out of range)");
    }

    void readMeshWithoutAppearanceStillReportsImages()
    {
        m_directory->writeFile("a.mtl", "newmtl m\nmap_Kd A.PNG\n");
        QStringList dependencies;
        const Mesh mesh = readMesh(
            m_directory->writeFile("a.obj", m_texturedObj), m_progress,
            [&](const QString& path) { dependencies += path; }, false);
        QVERIFY(!mesh.attributes && !mesh.getMaterial(0).texture);
        QVERIFY(dependencies.contains(m_directory->filePath("a.png")));
    }

    void readPlyAppliesColorsAndTextures_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        const QByteArray byteColors = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
        const QByteArray cornerCoordinates = "property list uchar float texcoord\n";
        const QByteArrayList cornerRows{"6 0 0 1 0 1 1", "6 0 0 1 1 0 1"};
        QTest::newRow("byte colors") << makePly({}, byteColors, QByteArrayList(4, "0 255 0")) << "gggg";
        QTest::newRow("float colors") << makePly({}, "property float b\nproperty float g\nproperty float r\n",
                                                 QByteArrayList(4, "1 0 0"))
                                      << "bbbb";
        QTest::newRow("placeholder colors") << makePly({}, byteColors, QByteArrayList(4, "0 0 0")) << "????";
        QTest::newRow("face colors") << makePly({}, {}, {}, byteColors, {"255 0 0", "0 0 255"}) << "brrr";
        QTest::newRow("vertex coordinates")
            << makePly("comment TextureFile <this>.png\n", "property float s\nproperty float t\n",
                       {"0 0", "1 0", "1 1", "0 1"})
            << "rgbw";
        QTest::newRow("corner coordinates override colors")
            << makePly("comment TextureFile my wood.png\ncomment\n", byteColors, QByteArrayList(4, "0 255 0"),
                       cornerCoordinates, cornerRows)
                   .replace("my wood", "maps/my wood")
            << "rgbw";
        QTest::newRow("two texture files")
            << makePly("comment TextureFile absent.png\ncomment TextureFile a.png\n", {}, {},
                       cornerCoordinates + "property int texnumber\n",
                       {cornerRows[0] + " 1", cornerRows[1] + " 0"})
            << "?gbw";
    }

    void readPlyAppliesColorsAndTextures()
    {
        QFETCH(const QByteArray, text);
        QTEST(classifyQuadrants(readBytes("a.ply", text)), "expected");
    }

    void readPlyReadsNormals()
    {
        const Mesh mesh =
            readBytes("a.ply", makePly({}, "property float nx\nproperty float ny\nproperty float nz\n",
                                       {"2 0 0", "0 1 0", "0 0 1", "0 0 0"}));
        QCOMPARE(mesh.attributes->normals,
                 (std::vector<uint32_t>{511, 511 << 10, 511 << 20, 511, 511 << 20, 0}));
    }
};

} // namespace raygrove

int obj_ply_appearance_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ObjPlyAppearanceTest>(argc, argv);
}

#include "obj_ply_appearance_test.moc"
