#include "core/io/mesh/mesh_file.h"
#include "core/io/mesh/mesh_writer.h"
#include "tests/support/mesh_files.h"
#include "tests/support/mesh_reading.h"
#include "tests/support/meshes.h"
#include "tests/support/run_test.h"

namespace raygrove {

class MeshFileTest : public QObject {
    Q_OBJECT

    TemporaryDirectory m_directory;
    Progress m_progress;

    Mesh readMeshBytes(const QString& extension, const QByteArray& bytes)
    {
        return readMesh(m_directory.writeFile("网格 ü." + extension, bytes), m_progress);
    }

    QString captureReadError(const QString& extension, const QByteArray& bytes)
    {
        return captureErrorMessage([&] { readMeshBytes(extension, bytes); });
    }

    /// Returns the triangle count and surface area as a string, or the error message.
    QString summarizeMesh(const QString& extension, const QByteArray& bytes)
    try {
        const Mesh mesh = readMeshBytes(extension, bytes);
        return QString("%1 of area %2").arg(mesh.triangleCount()).arg(mesh.area());
    } catch (const Error& error) {
        return error.what();
    }

private Q_SLOTS:
    void readMeshSupportsEveryFormat()
    {
        for (const auto& [extension, bytes] : files::listMeshFiles()) {
            QCOMPARE(summarizeMesh(extension.toUpper(), bytes), "2 of area 2");
            QCOMPARE(readMeshBytes(extension, bytes).bounds, (Aabb{{0, 0, 0}, {2, 1, 0}}));
        }
    }

    void readMeshPreservesObjectNamesAndColors()
    {
        m_directory.writeFile("a b.mtl", "newmtl red\nKd 1 0 0\n");
        const Mesh coloredMesh = readMeshBytes("obj", "mtllib a b.mtl\nusemtl red\n" + files::obj);
        QCOMPARE(coloredMesh.getMaterial(1).color, Vec3(1, 0, 0));
        QCOMPARE(readMeshBytes("glb", files::makeGlb()).getMaterial(1).color, Vec3(1, 0.5f, 0));
        QVERIFY(glm::distance(readMeshBytes("3mf", files::make3mf()).getMaterial(1).color, Vec3(1, 0, 0)) <
                1e-6f);
        for (const Mesh& mesh :
             {coloredMesh, readMeshBytes("glb", files::makeGlb()), readMeshBytes("3mf", files::make3mf()),
              readMeshBytes("dae", files::collada), readMeshBytes("fbx", files::fbx)})
            QCOMPARE(mesh.objects.at(0).name, "plate");
        QCOMPARE(readMeshBytes("dae", files::collada).up, UpAxis::Z);
    }

    void readMeshIgnoresEncodingAndWhitespace()
    {
        for (const auto& [extension, text] :
             {std::pair{"obj", files::obj}, {"off", files::off}, {"ply", files::ply}, {"stl", files::stl}})
            for (const QByteArray& variant : QByteArrayList{
                     replaceAll(text, "\n", "\r\n"), replaceAll(text, "\n", "\r"), "\xef\xbb\xbf" + text,
                     text.toUpper(), text.trimmed(), replaceAll(text, " ", " \t "),
                     replaceAll(text, "2.0", "2,0"), replaceAll(text, "2.0", "+.2E+001"),
                     replaceAll(text, "\n", " \n\n"),
                     QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString(text))})
                QCOMPARE(summarizeMesh(extension, variant), "2 of area 2");
        for (const auto& [extension, text] :
             {std::pair{"gltf", files::makeGltf()}, {"dae", files::collada}, {"fbx", files::fbx}})
            for (const QByteArray& variant : QByteArrayList{
                     replaceAll(text, "\n", "\r\n"), "\xef\xbb\xbf" + text, replaceAll(text, "2.0 ", "2,0 "),
                     QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(QString(text))})
                QCOMPARE(summarizeMesh(extension, variant), "2 of area 2");
    }

    void readMeshAcceptsCommonSyntaxVariants()
    {
        QCOMPARE(summarizeMesh("obj", replaceAll(files::obj, "1 2 3 4", "-4/1 -3//2 \\\n-2/1/1 -1")),
                 "2 of area 2");
        QCOMPARE(summarizeMesh("obj", "mtllib absent.mtl\n" + files::obj), "2 of area 2");
        QCOMPARE(summarizeMesh("obj", files::obj + "f 1 2 3\nf 1 3 2\nf 1 1 2\n"), "5 of area 4");
        QCOMPARE(summarizeMesh("obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4"), "2 of area 4");
        QCOMPARE(summarizeMesh("ply", replaceAll(replaceAll(files::ply, "face", "tristrips"), "4 0 1 2 3",
                                                 "5 0 1 3 2 -1")),
                 "2 of area 2");
        QCOMPARE(summarizeMesh("ply", replaceAll(files::ply, "vertex_indices",
                                                 "vertex_indices\nproperty list uchar float uv") +
                                          "2 0.5 0.5"),
                 "2 of area 2");

        QByteArray body = files::binaryPly.right(68);
        qbswap<4>(body.data(), 17, body.data());
        QCOMPARE(summarizeMesh("ply", replaceAll(files::plyHeader, "ascii", "binary_big_endian") + body),
                 "2 of area 2");
    }

    void readMeshPreservesLargeCoordinatePrecision()
    {
        const QByteArray largeCoordinateObj =
            "v 5000000.01 0 0\nv 5000000.03 0 0\nv 5000000.03 0.01 0\nf 1 2 3";
        QCOMPARE(summarizeMesh("obj", largeCoordinateObj), "1 of area 0.0001");
        QCOMPARE(summarizeMesh(
                     "gltf",
                     replaceAll(files::makeGltf(), R"("mesh": 0)",
                                R"("mesh": 0, "translation": [5000000.01, 0, 0], "scale": [0.01, 0.01, 1])")),
                 "2 of area 0.0002");
        QCOMPARE(summarizeMesh("3mf", files::make3mf(replaceAll(
                                          replaceAll(files::threeMfModel, R"(x="0")", R"(x="5000000.01")"),
                                          "2.0", "5000000.03"))),
                 "2 of area 0.02");
        QCOMPARE(
            summarizeMesh(
                "dae",
                replaceAll(files::collada, "<instance_geometry",
                           "<translate>5e6 0 0</translate><scale>0.25 0.25 1</scale><instance_geometry")),
            "2 of area 0.125");
        QCOMPARE(summarizeMesh("fbx", replaceAll(files::fbx, "0,0,0,2.0,0,0,2.0,1,0,0,1,0",
                                                 "5e6,0,0,5000000.1,0,0,5000000.1,1,0,5e6,1,0")),
                 "2 of area 0.1");
    }

    void readGltfAppliesTransformsInstancesQuantizationAndMorphs()
    {
        const auto makeGltfWithNode = [&](const QByteArray& fields) {
            return replaceAll(files::makeGltf(), R"("mesh": 0)", fields);
        };
        const Mesh nestedMesh = readMeshBytes(
            "gltf", makeGltfWithNode(
                        R"("scale": [3, -1, 1], "children": [1]}, {"mesh": 0, "rotation": [0, 0, 1, 1])"));
        QVERIFY(glm::distance(nestedMesh.bounds.min, Vec3(-3, -2, 0)) < 1e-6f);
        QCOMPARE(nestedMesh.getTriangle(0).normal().z, 1.0f);
        QCOMPARE(
            readMeshBytes(
                "gltf",
                makeGltfWithNode(
                    R"("mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}})"))
                .bounds.max,
            Vec3(4, 2, 0));
        QCOMPARE(summarizeMesh("gltf", replaceAll(makeGltfWithNode(R"("mesh": 0, "weights": [0.5])"),
                                                  R"("material": 0)", R"("targets": [{"POSITION": 0}])")),
                 "2 of area 4.5");
        QCOMPARE(summarizeMesh("gltf", replaceAll(files::makeGltf(), R"("indices": 1)", R"("mode": 6)")),
                 "2 of area 2");

        const QByteArray quantizedPositions =
            toBytes<int16_t>({0, 0, 0, 32767, 0, 0, 32767, -32767, 0, 0, -32767, 0}).leftJustified(48);
        QCOMPARE(summarizeMesh("gltf", replaceAll(files::makeGltf(files::makeEmbeddedBuffer(
                                                      quantizedPositions + toBytes(files::indices))),
                                                  "5126", R"(5122, "normalized": true)")),
                 "2 of area 1");
    }

    void read3mfResolvesExternalModelComponents()
    {
        const QByteArray rootModel =
            R"(<model><resources><object id="1"><components><component p:path="/3D/other.model" objectid="1" )"
            R"(transform="2 0 0 0 1 0 0 0 1 0 0 7"/></components></object></resources><build><item objectid="1"/></build></model>)";
        QCOMPARE(readMeshBytes("3mf", files::make3mf(rootModel)).bounds, (Aabb{{0, 0, 7}, {4, 1, 7}}));
    }

    void readMeshRejectsTruncatedFiles()
    {
        for (const auto& [extension, bytes] : files::listMeshFiles())
            for (const qsizetype truncatedByteCount : {qsizetype{extension == "stl" ? 10 : 5},
                                                       bytes.size() / 3, bytes.size() / 2, bytes.size() - 3})
                VERIFY_CONTAINS(captureReadError(extension, bytes.chopped(truncatedByteCount)),
                                "网格 ü." + extension + ": ");
    }

    void readMeshReportsErrorAndLocation()
    {
        const QByteArray gltf = files::makeGltf();
        const auto makeGltfWithBuffer = [](const std::vector<float>& positions,
                                           const std::vector<uint32_t>& indices) {
            return files::makeGltf(files::makeEmbeddedBuffer(toBytes(positions) + toBytes(indices)));
        };
        const auto makeModified3mf = [](const char* pattern, const char* replacement) {
            return files::make3mf(replaceAll(files::threeMfModel, pattern, replacement));
        };
        const std::vector<std::tuple<const char*, QByteArray, const char*>> errorCases{
            {"obj", replaceAll(files::obj, "3 4", "3 5"), "line 6: vertex index 5 is out of range"},
            {"off", replaceAll(files::off, "2 3", "2 4"), "line 7: vertex index 4 is out of range"},
            {"ply", replaceAll(files::ply, "2 3", "2 -2"), "line 14: vertex index -2 is out of range"},
            {"gltf", makeGltfWithBuffer(files::positions, {0, 1, 2, 0, 2, 4}),
             "mesh 0: vertex index 4 is out of range"},
            {"3mf", makeModified3mf(R"(v3="3")", R"(v3="4")"), "line 4: vertex index 4 is out of range"},
            {"dae", replaceAll(files::collada, "2 3</p>", "2 4</p>"), "index"},
            {"fbx", replaceAll(files::fbx, "-4", "-5"), "out of range"},
            {"obj", replaceAll(files::obj, "2.0", "nan"), "line 3: vertex position ("},
            {"off", replaceAll(files::off, "2.0", "inf"), "line 4: vertex position ("},
            {"ply", replaceAll(files::binaryPly, toBytes<float>({2}), toBytes<float>({NAN})),
             "byte 191: vertex position ("},
            {"stl", replaceAll(files::binaryStl, toBytes<float>({2}), toBytes<float>({NAN})),
             "byte 108: vertex position ("},
            {"gltf", makeGltfWithBuffer(std::vector<float>(12, NAN), files::indices), "finite"},
            {"3mf", makeModified3mf("2.0", "NaN"), "finite"},
            {"dae", replaceAll(files::collada, "2.0", "NaN"), "finite"},
            {"fbx", replaceAll(files::fbx, "2.0", "inf"), "finite"},
            {"off", replaceAll(files::off, "4 1 0", "4000000000 1 0"), "inconsistent with the file size"},
            {"ply", replaceAll(files::ply, "face 1", "face 999999"), "inconsistent with the file size"},
            {"stl", QByteArray(files::binaryStl).replace(80, 4, "\xff\xff\xff\xff"),
             "inconsistent with the file size"},
            {"gltf", replaceAll(gltf, R"("count": 4)", R"("count": 5)"),
             "accessor 0: the declared number of elements (5) is inconsistent"},
            {"dae", replaceAll(files::collada, R"(count="12")", R"(count="999999999")"),
             "line 3: the value count of float_array is 12; expected 999999999"},
            {"off", files::off + "3 0 1 2\n", "trailing data"},
            {"ply", files::ply + "3 0 1 2\n", "trailing data"},
            {"stl", QByteArray(files::binaryStl).replace(80, 1, "\1"), "trailing data"},
            {"dae", replaceAll(files::collada, "2 3</p>", "2 3 0 1 2</p>"),
             "the value count of p is 7; expected 4"},
            {"obj", "v 0 0 0", "no faces"},
            {"gltf", replaceAll(gltf, R"("material": 0)", R"("mode": 0)"), "no faces"},
            {"3mf", makeModified3mf(R"(<item objectid="1"/>)", ""), "no faces"},
            {"gltf", files::makeGltf(R"({"byteLength": 72, "uri": "not%20here.bin"})"),
             "not here.bin: no such file"},
            {"dae", replaceAll(files::collada, "#g", "#h"),
             "\"#h\" is referenced but not defined in the file"},
            {"gltf", replaceAll(gltf, R"("scenes")", R"("extensionsRequired": ["ACME_warp"], "scenes")"),
             "ACME_warp is not supported"},
            {"gltf", replaceAll(gltf, R"("mesh": 0)", R"("children": [0])"), "cycle"},
            {"3mf", makeModified3mf("</mesh>", R"(</mesh><component objectid="1"/>)"), "cycle"}};
        for (const auto& [extension, bytes, expectedError] : errorCases)
            VERIFY_CONTAINS(captureReadError(extension, bytes), expectedError);
    }

    void readMeshRejectsExcessiveInstancingOrNesting()
    {
        // Each of 40 groups instances the previous group twice, so the instance count grows exponentially.
        QByteArray objects;
        QByteArray nodes = R"(<library_nodes><node id="n1"><instance_geometry url="#g"/></node>)";
        for (int groupIndex = 2; groupIndex <= 40; ++groupIndex) {
            objects +=
                QString(R"(<object id="%1"><component objectid="%2"/><component objectid="%2"/></object>)")
                    .arg(groupIndex)
                    .arg(groupIndex - 1)
                    .toUtf8();
            nodes += QString("<node id='n%1'><instance_node url='#n%2'/><instance_node url='#n%2'/></node>")
                         .arg(groupIndex)
                         .arg(groupIndex - 1)
                         .toUtf8();
        }
        VERIFY_CONTAINS(
            captureReadError("3mf", files::make3mf(replaceAll(
                                        files::threeMfModel, R"(</resources><build><item objectid="1")",
                                        objects + R"(</resources><build><item objectid="40")"))),
            "limit of");
        VERIFY_CONTAINS(
            captureReadError("dae", replaceAll(replaceAll(files::collada, R"(<instance_geometry url="#g")",
                                                          R"(<instance_node url="#n40")"),
                                               "<scene>", nodes + "</library_nodes><scene>")),
            "limit of");
        VERIFY_CONTAINS(
            captureReadError("dae", replaceAll(files::collada, "<scene>", QByteArray("<a>").repeated(5000))),
            "exceeds the limit of 1,000");
        VERIFY_CONTAINS(
            captureReadError("gltf", replaceAll(files::makeGltf(), R"("count": 6)", R"("count": 300000000)")),
            "limit of 50,000,000 triangles");
        VERIFY_CONTAINS(captureReadError("fbx", files::fbx + QByteArray("A: {\n").repeated(1'000'000)),
                        "exceeds the limit of 1,000");
    }

    void readMeshTriangulatesLargeConcavePolygon()
    {
        // A sawtooth polygon with 50,000 periods, alternating between y = 1 and y = 2.
        QByteArray text = "v 100000 0 0\nv 0 0 0\n";
        QByteArray face = "f 1 2";
        for (int vertexIndex = 0; vertexIndex <= 100'000; ++vertexIndex) {
            text += QString("v %1 %2 0\n").arg(vertexIndex).arg(1 + vertexIndex % 2).toUtf8();
            face += ' ' + QByteArray::number(vertexIndex + 3);
        }
        QCOMPARE(summarizeMesh("obj", text + face), "100001 of area 150000");
    }

    void writeMeshRoundTripsInEveryFormat()
    {
        for (const DVec3 offset : {DVec3(0), DVec3(5e6, -4e6, 0)}) {
            Mesh mesh = *makeRandomTriangles(300);
            mesh.offset = offset;
            mesh.objects = {{"first\nf 1 2 3", 0}, {"第二", 100}};
            for (const QString& extension : getWritableMeshExtensions()) {
                writeMesh(mesh, {m_directory.filePath("out." + extension)}, m_progress);
                const Mesh reloadedMesh = readMesh(m_directory.filePath("out." + extension), m_progress);
                QCOMPARE(reloadedMesh.triangles, mesh.triangles);
                for (size_t vertexIndex = 0; vertexIndex < mesh.positions.size(); ++vertexIndex)
                    QVERIFY(glm::distance(DVec3(reloadedMesh.positions[vertexIndex]) + reloadedMesh.offset,
                                          DVec3(mesh.positions[vertexIndex]) + offset) <=
                            (offset.x == 0 ? 0 : 1e-7));
                QVERIFY(extension != "obj" || reloadedMesh.objects.at(1).name == "第二");
            }
        }
    }

    void writeMeshPreservesSourcePrecision_data()
    {
        QTest::addColumn<QByteArray>("vertices");
        QTest::newRow("map coordinates") << QByteArray(
            "v 500000.123 5400000.456 1.5\nv 503000.001 5400000.789 2\nv 500000.5 5404000.007 3\n");
        QTest::newRow("twelve digits") << QByteArray("v 0.123456789012 0 0\nv 1 0.1 0\nv 0 1 16777217\n");
    }

    void writeMeshPreservesSourcePrecision()
    {
        QFETCH(const QByteArray, vertices);
        const Mesh mesh = readMesh(m_directory.writeFile("in.obj", vertices + "f 1 2 3\n"), m_progress);
        for (const QString& extension : getWritableMeshExtensions()) {
            writeMesh(mesh, {m_directory.filePath("out." + extension)}, m_progress);
            writeMesh(readMesh(m_directory.filePath("out." + extension), m_progress),
                      {m_directory.filePath("again.obj")}, m_progress);
            VERIFY_CONTAINS(m_directory.readFile("again.obj"), vertices);
        }
    }
};

} // namespace raygrove

int mesh_file_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::MeshFileTest>(argc, argv);
}

#include "mesh_file_test.moc"
