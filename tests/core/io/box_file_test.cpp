#include "core/io/box_file.h"
#include "tests/support/files.h"
#include "tests/support/instanced_scenes.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

namespace raygrove {

class BoxFileTest : public QObject {
    Q_OBJECT

    using Segment = std::array<DVec3, 2>;
    using SegmentsByObject = std::map<QString, std::vector<Segment>>;

    static SegmentsByObject parseObj(const QString& text)
    {
        SegmentsByObject objects;
        std::vector<DVec3> vertices;
        QString name;
        for (const QString& line : text.split('\n', Qt::SkipEmptyParts)) {
            const QStringList words = line.split(' ');
            if (words[0] == "o")
                name = words[1];
            else if (words[0] == "v")
                vertices.emplace_back(words[1].toDouble(), words[2].toDouble(), words[3].toDouble());
            else if (words[0] == "l")
                objects[name].push_back(
                    {vertices.at(words[1].toInt() - 1), vertices.at(words[2].toInt() - 1)});
        }
        return objects;
    }

    static SegmentsByObject parseGltf(const QByteArray& file)
    {
        const bool isBinary = file.startsWith("glTF");
        const qsizetype jsonSize = isBinary ? qFromLittleEndian<uint32_t>(file.data() + 12) : file.size();
        const QJsonDocument gltf = QJsonDocument::fromJson(file.mid(isBinary ? 20 : 0, jsonSize));
        const QByteArray buffer =
            isBinary
                ? file.mid(28 + jsonSize)
                : QByteArray::fromBase64(gltf["buffers"][0]["uri"].toString().section(',', 1).toLatin1());
        const auto getData = [&](const QJsonValue& accessor) {
            return buffer.data() + gltf["bufferViews"][accessor["bufferView"].toInt()]["byteOffset"].toInt();
        };
        const QJsonValue root = gltf["nodes"][gltf["scenes"][0]["nodes"][0].toInt()];
        const DVec3 offset(root["translation"][0].toDouble(), root["translation"][1].toDouble(),
                           root["translation"][2].toDouble());
        SegmentsByObject objects;
        for (const QJsonValue child : root["children"].toArray()) {
            const QJsonValue node = gltf["nodes"][child.toInt()];
            const QJsonValue primitive = gltf["meshes"][node["mesh"].toInt()]["primitives"][0];
            const QJsonValue indices = gltf["accessors"][primitive["indices"].toInt()];
            const char* positions = getData(gltf["accessors"][primitive["attributes"]["POSITION"].toInt()]);
            const auto getVertex = [&](size_t index) {
                const size_t vertex = qFromLittleEndian<uint32_t>(getData(indices) + 4 * index);
                return DVec3(qFromUnaligned<Vec3>(positions + sizeof(Vec3) * vertex)) + offset;
            };
            for (int index = 0; index < indices["count"].toInt(); index += 2)
                objects[node["name"].toString()].push_back({getVertex(index), getVertex(index + 1)});
        }
        return objects;
    }

    /// Returns "NAME: COUNT segments, LENGTH long, around CENTER" for each object.
    static QStringList writeAndDescribe(const Tree& tree, const BoxFileOptions& options,
                                        const QString& extension)
    {
        const TemporaryDirectory directory;
        Progress progress;
        writeBoxes(tree, options, {directory.filePath("boxes." + extension)}, progress);
        const QByteArray file = directory.readFile("boxes." + extension);
        QStringList descriptions;
        for (const auto& [name, segments] : extension == "obj" ? parseObj(file) : parseGltf(file)) {
            double length = 0;
            DVec3 center(0);
            for (const auto& [start, end] : segments) {
                length += glm::distance(start, end);
                center += start + end;
            }
            center /= 2 * segments.size();
            descriptions += name + QString::fromStdString(
                                       std::format(": {} segments, {} long, around {} {} {}", segments.size(),
                                                   length, center.x, center.y, center.z));
        }
        return descriptions;
    }

    /// Two triangles in AABBs of 1 x 2 x 3, with the second 7 further along X.
    static Mesh makeTwoTriangles()
    {
        Mesh mesh{.positions = {{0, 0, 0}, {1, 2, 0}, {0, 0, 3}, {7, 0, 0}, {8, 2, 0}, {7, 0, 3}},
                  .triangles = {{0, 1, 2}, {3, 4, 5}}};
        mesh.updateBounds();
        return mesh;
    }

    static void addExtensionRows()
    {
        QTest::addColumn<QString>("extension");
        for (const QString& extension : getBoxFileExtensions())
            QTest::newRow(qPrintable(extension)) << extension;
    }

private Q_SLOTS:
    void writeBoxesUsesFileCoordinates_data() { addExtensionRows(); }

    void writeBoxesUsesFileCoordinates()
    {
        QFETCH(const QString, extension);
        Mesh mesh = makeTwoTriangles();
        mesh.offset = {0, 5'000'000'000.5, 0};
        const auto tree = buildTestTree(std::make_shared<const Mesh>(mesh), "bvh-median", {.leafSize = 1});
        QCOMPARE(writeAndDescribe(*tree, {0, 9, false, {Vec3(1)}}, extension),
                 (QStringList{"level_0: 12 segments, 52 long, around 4 5000000001.5 1.5",
                              "level_1: 24 segments, 48 long, around 4 5000000001.5 1.5"}));
        QCOMPARE(writeAndDescribe(*tree, {0, 0, true, {Vec3(1)}}, extension),
                 QStringList{"level_0: 12 segments, 52 long, around 4 1.5 -5000000001.5"});
    }

    void writeBoxesTransformsBlasNodes_data() { addExtensionRows(); }

    void writeBoxesTransformsBlasNodes()
    {
        QFETCH(const QString, extension);
        // The TLAS has two levels. Each instance doubles the prototype's size, and the second is 100 along Z.
        const auto scene =
            makeInstancedScene({std::make_shared<const Mesh>(makeTwoTriangles())}, 2, [](size_t index) {
                return glm::scale(glm::translate(glm::dmat4(1), DVec3(0, 0, 100 * index)), DVec3(2));
            });
        QCOMPARE(writeAndDescribe(*buildTestTree(scene, "tlas", {.leafSize = 1}), {3, 3, false, {Vec3(1)}},
                                  extension),
                 QStringList{"level_3: 48 segments, 192 long, around 8 2 53"});
    }
};

} // namespace raygrove

int box_file_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::BoxFileTest>(argc, argv);
}

#include "box_file_test.moc"
