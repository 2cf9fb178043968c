#include "core/io/mesh/gltf_meshopt.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/scene/compose.h"
#include "core/scene/objects.h"
#include "tests/support/appearance.h"
#include "tests/support/mesh_files.h"
#include "tests/support/run_test.h"

namespace raygrove {

class GltfTest : public QObject {
    Q_OBJECT

    static QJsonObject parseFields(const QByteArray& fields)
    {
        const QJsonDocument document = QJsonDocument::fromJson('{' + fields + '}');
        if (!document.isObject())
            qFatal("invalid JSON fields: %s", fields.constData());
        return document.object();
    }

    /// Builds a glTF file. Accessors 0 to 2 are the positions, indices and texture coordinates of the
    /// rectangle.
    struct Document {
        QJsonArray buffers, views, accessors;

        Document()
        {
            addAccessor(toBytes(files::positions), R"("componentType": 5126, "count": 4, "type": "VEC3")");
            addAccessor(toBytes(files::indices), R"("componentType": 5125, "count": 6, "type": "SCALAR")");
            addAccessor(toBytes<uint8_t>({0, 255, 255, 255, 255, 0, 0, 0}),
                        R"("componentType": 5121, "normalized": true, "count": 4, "type": "VEC2")");
        }
        void addView(const QByteArray& bytes)
        {
            views += QJsonObject{{"buffer", buffers.size()}, {"byteLength", bytes.size()}};
            buffers += QJsonDocument::fromJson(files::makeEmbeddedBuffer(bytes)).object();
        }
        void addAccessor(const QByteArray& bytes, const QByteArray& fields)
        {
            accessors += parseFields(fields + R"(, "bufferView": )" + QByteArray::number(views.size()));
            addView(bytes);
        }
        /// `rootFields` overrides the default of one node with one mesh, whose primitive has
        /// `primitiveFields`.
        Mesh read(const QByteArray& primitiveFields, const QByteArray& rootFields = {}) const
        {
            QJsonObject root = parseFields(
                R"("asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{)" +
                primitiveFields + "}]}]");
            QVariantMap fields = root.toVariantMap();
            fields.insert({{"buffers", buffers}, {"bufferViews", views}, {"accessors", accessors}});
            fields.insert(parseFields(rootFields).toVariantMap());
            const auto readDependency = [](const QString& path) {
                if (path != "a b.png")
                    throw Error(Text::fromLiteral("absent"));
                return encodeImage(makeQuadrantImage());
            };
            Progress progress;
            return readGltf({QJsonDocument::fromVariant(fields).toJson() + '\0', readDependency}, progress);
        }
    };

    const QByteArray m_rectangle = R"("attributes": {"POSITION": 0}, "indices": 1)";

    static QStringList getObjectNames(const Mesh& mesh)
    {
        QStringList names;
        for (const MeshObject& object : mesh.objects)
            names += QString::fromStdString(object.name);
        return names;
    }

private Q_SLOTS:
    void readGltfAppliesBaseColorTexture_data()
    {
        QTest::addColumn<QByteArray>("material");
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* name, const QByteArray& textureInfo, const char* expected) {
            QTest::newRow(name) << QByteArray(R"("pbrMetallicRoughness": {"baseColorTexture": {)" +
                                              textureInfo + "}}")
                                << expected;
        };
        const auto makeTransform = [](int index, const QByteArray& fields) -> QByteArray {
            return R"("index": )" + QByteArray::number(index) +
                   R"(, "extensions": {"KHR_texture_transform": {)" + fields + "}}";
        };
        addRow("external image", R"("index": 0)", "rgbw");
        addRow("data URI", R"("index": 1)", "rgbw");
        addRow("WebP in a buffer view", R"("index": 2)", "rgbw");
        addRow("missing image", R"("index": 3)", "????");
        addRow("invalid texture index", R"("index": 9)", "????");
        addRow("second set", R"("index": 0, "texCoord": 1)", "bwrg");
        addRow("set of the transform", makeTransform(0, R"("texCoord": 1)"), "bwrg");
        addRow("repeat", makeTransform(0, R"("offset": [1.5, 0])"), "grwb");
        addRow("mirror and clamp", makeTransform(1, R"("offset": [1, 1])"), "wbwb");
        addRow("scale", makeTransform(0, R"("scale": [0.5, 1])"), "rrbb");
        addRow("rotation", makeTransform(0, R"("rotation": 1.5707963, "offset": [0, 1])"), "brwg");
        QTest::newRow("factor")
            << QByteArray(
                   R"("pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 0], "baseColorTexture": {"index": 0}})")
            << "kgkg";
        QTest::newRow("specular-glossiness")
            << QByteArray(
                   R"("extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}})")
            << "rgbw";
        QTest::newRow("baked emission")
            << QByteArray(
                   R"("pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0})")
            << "rgbw";
    }

    void readGltfAppliesBaseColorTexture()
    {
        QFETCH(const QByteArray, material);
        QFETCH(const QString, expected);
        Document document;
        document.addAccessor(toBytes<float>({0, 0, 1, 0, 1, 1, 0, 1}),
                             R"("componentType": 5126, "count": 4, "type": "VEC2")");
        document.addView(encodeImage(makeQuadrantImage(), "webp"));
        const Mesh mesh = document.read(
            R"("attributes": {"POSITION": 0, "TEXCOORD_0": 2, "TEXCOORD_1": 3}, "indices": 1, "material": 0)",
            R"("samplers": [{"wrapS": 33648, "wrapT": 33071}], "materials": [{)" + material + R"(}],
            "textures": [{"source": 0}, {"source": 1, "sampler": 0}, {"extensions": {"EXT_texture_webp": {"source": 2}}}, {"source": 3}],
            "images": [{"uri": "a%20b.png"}, {"uri": "data:image/png;base64,)" +
                encodeImage(makeQuadrantImage()).toBase64() + R"("}, {"bufferView": 4}, {"uri": "c.png"}])");
        QCOMPARE(classifyQuadrants(mesh), expected);
        QCOMPARE(joinImportNotes(mesh.importNotes).contains("Missing"), expected == "????");
    }

    void readGltfReadsLinearColorsAndTransformsNormals()
    {
        Document document;
        document.addAccessor(toBytes<uint16_t>({32768, 0, 65535, 0}).repeated(4),
                             R"("componentType": 5123, "normalized": true, "count": 4, "type": "VEC4")");
        document.addAccessor(toBytes<float>({0.6f, 0, 0.8f}).repeated(4),
                             R"("componentType": 5126, "count": 4, "type": "VEC3")");
        const Mesh mesh =
            document.read(R"("attributes": {"POSITION": 0, "COLOR_0": 3, "NORMAL": 4}, "indices": 1)",
                          R"("nodes": [{"mesh": 0, "scale": [-3, 1, 4]}])");
        QVERIFY(glm::distance(sampleMeshColor(mesh, {-1, 0.5f}), Vec3(0.5f, 0, 1)) < 0.01f);
        QVERIFY(glm::distance(unpackNormal(mesh.attributes->normals[0]), glm::normalize(Vec3(-1, 0, 1))) <
                0.01f);
    }

    void readGltfNotesSkippedContent_data()
    {
        QTest::addColumn<QByteArray>("rootFields");
        QTest::addColumn<QString>("expectedNote");
        const auto addPrimitiveRow = [&](const QByteArray& fields, const char* expectedNote) {
            QTest::newRow(expectedNote)
                << QByteArray(R"("meshes": [{"primitives": [{)" + m_rectangle + "}, {" + fields + "}]}]")
                << expectedNote;
        };
        addPrimitiveRow(R"("attributes": {"COLOR_0": 0})", "primitives with no POSITION");
        addPrimitiveRow(m_rectangle + R"(, "mode": 0)", "Points skipped: 6");
        addPrimitiveRow(m_rectangle + R"(, "mode": 1)", "Lines skipped: 3");
        QTest::newRow("invalid normals")
            << QByteArray(
                   R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 2}, "indices": 1}]}])")
            << "NORMAL: accessor 2";
        QTest::newRow("hidden parent")
            << QByteArray(R"("extensionsRequired": ["KHR_node_visibility"], "nodes": [{"mesh": 0},
            {"children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}},
            {"name": "child", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}}])")
            << "Hidden objects skipped: 1 (child)";
        QTest::newRow("unsupported")
            << QByteArray(R"("animations": [{}], "extensionsUsed": ["ACME_fur", "KHR_texture_transform"])")
            << "2 (animations, ACME_fur)";
    }

    void readGltfNotesSkippedContent()
    {
        QFETCH(const QByteArray, rootFields);
        QFETCH(const QString, expectedNote);
        const Mesh mesh = Document().read(m_rectangle, rootFields);
        QCOMPARE(mesh.triangleCount(), 2);
        VERIFY_CONTAINS(joinImportNotes(mesh.importNotes), expectedNote);
    }

    void readGltfNamesEveryPrimitiveUniquely()
    {
        const QByteArray primitive = '{' + m_rectangle + R"(, "material": )";
        const Mesh mesh =
            Document().read(m_rectangle, R"("materials": [{"name": "rubber"}, {"name": "steel"}, {}],
            "nodes": [{"name": "wheel", "mesh": 0}, {"mesh": 1}, {"mesh": 1}, {"mesh": 2}], "meshes": [{"primitives": [)" +
                                             primitive + "0}," + primitive + "1}," + primitive + "1}," +
                                             primitive + R"(2}]}, {"name": "bolt", "primitives": [)" +
                                             primitive + R"(0}]}, {"primitives": [)" + primitive + "0}]}]");
        const QStringList otherNames{"bolt / node 1", "bolt / node 2", "node 3"};
        QCOMPARE(getObjectNames(mesh), QStringList({"wheel / rubber", "wheel / steel / primitive 1",
                                                    "wheel / steel / primitive 2", "wheel / primitive 3"}) +
                                           otherNames);
        // A stored graph selects by node name.
        QCOMPARE(getObjectNames(filterObjects(mesh, {.hidden = {"wheel"}})), otherNames);
    }

    void readGltfReadsCameras()
    {
        const Mesh mesh = Document().read(
            m_rectangle,
            R"("cameras": [{"name": "portrait", "type": "perspective", "perspective": {"yfov": 1.5707963, "aspectRatio": 0.57735}},
            {"type": "orthographic", "orthographic": {"xmag": 9, "ymag": 4}}], "nodes": [{"mesh": 0}, {"translation": [0, 0, 4], "children": [2, 3]},
            {"camera": 0}, {"name": "side", "camera": 1, "translation": [5, 0.5, -4], "rotation": [0, 1, 0, 1]}])");
        QVERIFY(mesh.hasDeclaredUpAxis);
        QCOMPARE(mesh.viewpoints.size(), 2);
        QCOMPARE(mesh.viewpoints[0].name, "portrait");
        QCOMPARE(mesh.viewpoints[0].position, DVec3(0, 0, 4));
        QCOMPARE(mesh.viewpoints[0].target, DVec3(0));
        QVERIFY(std::abs(mesh.viewpoints[0].fieldOfView - 60) < 1e-3);
        QCOMPARE(mesh.viewpoints[1].name, "side");
        QVERIFY(glm::distance(glm::normalize(mesh.viewpoints[1].target - DVec3(5, 0.5, 0)), DVec3(-1, 0, 0)) <
                1e-9);
        QVERIFY(std::abs(mesh.viewpoints[1].fieldOfView - 90) < 1e-3);
    }

    void readGltfAppliesSparseValues_data()
    {
        QTest::addColumn<QByteArray>("baseField");
        QTest::addColumn<double>("expectedArea");
        QTest::newRow("over a buffer view") << QByteArray(R"("bufferView": 0,)") << 8.0;
        QTest::newRow("over zeros") << QByteArray() << 6.0;
    }

    void readGltfAppliesSparseValues()
    {
        QFETCH(const QByteArray, baseField);
        Document document;
        document.addView(toBytes<uint16_t>({1, 2}));
        document.addView(toBytes<float>({4, 0, 0, 4, 3, 0}));
        document.accessors[0] = parseFields(baseField + R"("componentType": 5126, "count": 4, "type": "VEC3",
            "sparse": {"count": 2, "indices": {"bufferView": 3, "componentType": 5123}, "values": {"bufferView": 4}})");
        QTEST(document.read(m_rectangle).area(), "expectedArea");
    }

    void readGltfNormalizesDracoAttributesAsAccessorDeclares_data()
    {
        QTest::addColumn<bool>("isStreamNormalized");
        QTest::addColumn<bool>("isAccessorNormalized");
        QTest::addColumn<float>("expectedExtent");
        QTest::newRow("accessor only") << false << true << 1.0f;
        QTest::newRow("stream only") << true << false << 255.0f;
        QTest::newRow("both") << true << true << 1.0f;
    }

    void readGltfNormalizesDracoAttributesAsAccessorDeclares()
    {
        QFETCH(const bool, isStreamNormalized);
        QFETCH(const bool, isAccessorNormalized);
        const std::array<uint8_t, 9> values{255, 0, 0, 0, 255, 0, 0, 0, 255};
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(1);
        for (const auto type : {draco::GeometryAttribute::POSITION, draco::GeometryAttribute::COLOR})
            builder.SetAttributeValuesForFace(builder.AddAttribute(type, 3, draco::DT_UINT8),
                                              draco::FaceIndex(0), values.data(), &values[3], &values[6]);
        const auto dracoMesh = builder.Finalize();
        dracoMesh->attribute(0)->set_normalized(isStreamNormalized);
        draco::EncoderBuffer encoded;
        QVERIFY(draco::Encoder().EncodeMeshToBuffer(*dracoMesh, &encoded).ok());

        Document document;
        document.addView(toBytes(*encoded.buffer()));
        for (const bool isNormalized : {isAccessorNormalized, true})
            document.accessors += QJsonObject{
                {"componentType", 5121}, {"count", 3}, {"type", "VEC3"}, {"normalized", isNormalized}};
        const Mesh mesh = document.read(R"("attributes": {"POSITION": 3, "COLOR_0": 4},
            "extensions": {"KHR_draco_mesh_compression": {"bufferView": 3, "attributes": {"POSITION": 0, "COLOR_0": 1}}})");
        QTEST(mesh.bounds.max.x, "expectedExtent");
        QCOMPARE(classifyColor(sampleMeshColor(mesh, {0, mesh.bounds.max.y})), 'g');
    }

    void decodeMeshoptReadsVersion1_data()
    {
        QTest::addColumn<QByteArray>("stream");
        QTest::addColumn<QString>("filter");
        QTest::addColumn<QByteArray>("expected");
        // `tail` is the baseline element and the channel mode.
        const auto addRow = [](const char* name, const char* block, const char* tail, const char* expected,
                               const char* filter = "NONE") {
            QTest::newRow(name) << QByteArray('\xa1' + QByteArray::fromHex(block) + QByteArray(19, 0) +
                                              QByteArray::fromHex(tail))
                                << filter << QByteArray::fromHex(expected);
        };
        addRow("literal byte deltas", "ff 0201 0000 0404 0100", "10203000 00", "112032ff 102034ff");
        addRow("16-bit deltas", "af 0200 0002", "ff000700 01", "00010700 00020700");
        addRow("rotated XOR", "ab 1001", "00000000 42", "01000000 01000010");
        addRow("1-bit group", "a8 01 0200 0a", "10000000 00", "10000000 15000000");
        addRow("2-bit group", "a9 01 b0000000 09", "10000000 00", "11000000 0c000000");
        addRow("4-bit group", "a8 03 4f00000000000000 20", "10000000 00", "12000000 22000000");
        addRow("color filter", "aa", "64140aff 00", "6e6e46ff 6e6e46ff", "COLOR");
    }

    void decodeMeshoptReadsVersion1()
    {
        QFETCH(const QByteArray, stream);
        QFETCH(const QString, filter);
        const auto decode = [&](const QByteArray& bytes) {
            return decodeMeshopt(std::vector<uint8_t>(bytes.begin(), bytes.end()),
                                 {2, 4, "ATTRIBUTES", filter});
        };
        QTEST(decode(stream), "expected");
        QVERIFY_THROWS_EXCEPTION(Error, decode(QByteArray(stream).insert(stream.size() - 24, 'x')));
        QVERIFY_THROWS_EXCEPTION(Error, decode(stream.first(1) + stream.last(24)));
    }

    void readGltfUsesFallbackOfUndecodableMeshoptView()
    {
        Document document;
        document.addView(QByteArray(40, '\xa7'));
        document.views[0] =
            parseFields(R"("buffer": 0, "byteLength": 48, "extensions": {"KHR_meshopt_compression":
            {"buffer": 3, "byteLength": 40, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES"}})");
        QCOMPARE(document.read(m_rectangle).area(), 2.0);
        document.buffers[0] = QJsonObject{{"byteLength", 48}};
        VERIFY_CONTAINS(captureErrorMessage([&] { document.read(m_rectangle); }),
                        "meshopt decompression failed");
    }
};

} // namespace raygrove

int gltf_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::GltfTest>(argc, argv);
}

#include "gltf_test.moc"
