#include "core/io/box_file.h"

#include "core/accel/node_view.h"
#include "core/scene/instances.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <bit>
#include <map>
#include <ranges>

namespace raygrove::inline io {
namespace {

/// Bit i of a corner's index selects the max along axis i.
using BoxCorners = std::array<Vec3, 8>;
using BoxEdges = std::array<uint32_t, 24>;
constexpr BoxEdges boxEdgeCorners{0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7};

struct ExportedBox {
    Aabb bounds;
    const Instance* instance; ///< Null unless `bounds` are in the object space of a BLAS.
};

using BoxesByLevel = std::map<int, std::vector<ExportedBox>>;

BoxesByLevel collectBoxes(const TreeStructure& tree, const BoxFileOptions& options, const Progress& progress)
{
    BoxesByLevel levels;
    size_t boxCount = 0;
    const auto addBox = [&](const Aabb& box, int level, const Instance* instance) {
        progress.throwIfCancelled();
        const bool isFinite = !glm::any(glm::isinf(box.size())) && !glm::any(glm::isnan(box.size()));
        if (level >= options.firstLevel && !box.isEmpty() && isFinite) {
            if (++boxCount > maxExportedBoxCount)
                throw Error(Text::tr("Levels %1 to %2 have more than %3 AABBs, the limit of a file.")
                                .arg(options.firstLevel)
                                .arg(options.lastLevel)
                                .arg(Text::fromCount(maxExportedBoxCount)));
            levels[level].push_back({box, instance});
        }
        return level < options.lastLevel;
    };
    const auto root = NodeView::fromRoot(tree.accelerator);
    if (!root)
        return levels;
    root->visitDepthFirst([&](const NodeView& node) { return addBox(node.box, node.level, nullptr); });
    const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>();
    if (const int firstBlasLevel = twoLevel ? twoLevel->computeFirstBlasLevel() : 0;
        twoLevel && firstBlasLevel <= options.lastLevel)
        for (const TlasEntry& entry : twoLevel->entries)
            NodeView::fromBvh(getBlasBvh(twoLevel->getBlas(entry)), entry.blasNode)
                .visitDepthFirst([&](const NodeView& node) {
                    return addBox(node.box, firstBlasLevel + node.level, &twoLevel->getInstance(entry));
                });
    return levels;
}

template <class Element, size_t size>
QByteArrayView viewAsBytes(const std::array<Element, size>& elements)
{
    static_assert(std::endian::native == std::endian::little);
    return {reinterpret_cast<const char*>(elements.data()), sizeof(elements)};
}

struct BoxWriter {
    const BoxesByLevel& levels;
    const BoxFileOptions& options;
    DVec3 meshOffset;
    BufferedWriter& out;
    Progress& progress;

    template <class Vector>
    Vector convertAxes(Vector point) const
    {
        return options.convertsZUp ? Vector(point.x, point.z, -point.y) : point;
    }

    /// The corners do not include `meshOffset`.
    BoxCorners computeCorners(const ExportedBox& box) const
    {
        progress.throwIfCancelled();
        BoxCorners corners;
        for (size_t index = 0; index < corners.size(); ++index) {
            const Vec3 corner =
                glm::mix(box.bounds.min, box.bounds.max, glm::bvec3(index & 1, index & 2, index & 4));
            corners[index] = convertAxes(box.instance ? box.instance->transformPoint(corner) : corner);
        }
        return corners;
    }

    void writeObj() const
    {
        out.print("# AABBs by Raygrove\n");
        for (size_t firstVertex = 1; const auto& [level, boxes] : levels) {
            out.print("o level_{}\n", level);
            for (const ExportedBox& box : boxes) {
                for (const Vec3 corner : computeCorners(box)) {
                    if (const DVec3 position = DVec3(corner) + convertAxes(meshOffset);
                        meshOffset != DVec3(0))
                        out.print("v {} {} {}\n", position.x, position.y, position.z);
                    else
                        out.print("v {} {} {}\n", corner.x, corner.y, corner.z);
                }
                for (size_t index = 0; index < boxEdgeCorners.size(); index += 2)
                    out.print("l {} {}\n", firstVertex + boxEdgeCorners[index],
                              firstVertex + boxEdgeCorners[index + 1]);
                firstVertex += std::tuple_size_v<BoxCorners>;
            }
            progress.advance(1.0 / levels.size());
        }
    }

    size_t getMaxBoxCount() const
    {
        return std::ranges::max(levels |
                                std::views::transform([](const auto& level) { return level.second.size(); }));
    }

    /// The buffer has the indices, of which each level uses a prefix, and then each level's positions.
    void writeGltfBuffer(const std::function<void(QByteArrayView)>& writeBytes) const
    {
        for (size_t box = 0, boxCount = getMaxBoxCount(); box < boxCount; ++box) {
            BoxEdges indices = boxEdgeCorners;
            for (uint32_t& index : indices)
                index += box * std::tuple_size_v<BoxCorners>;
            writeBytes(viewAsBytes(indices));
        }
        for (const auto& [level, boxes] : levels) {
            for (const ExportedBox& box : boxes)
                writeBytes(viewAsBytes(computeCorners(box)));
            progress.advance(1.0 / levels.size());
        }
    }

    /// Returns the document without "buffers", and the size of its buffer.
    std::pair<QJsonObject, qint64> makeGltfDocument() const
    {
        constexpr int linesMode = 1;
        constexpr int unsignedIntType = 5125;
        constexpr int floatType = 5126;
        constexpr int vertexTarget = 34962;
        constexpr int indexTarget = 34963;
        const auto toArray = [](DVec3 vector) { return QJsonArray{vector.x, vector.y, vector.z}; };
        qint64 bufferSize = 0;
        QJsonArray bufferViews;
        QJsonArray accessors;
        QJsonArray materials;
        QJsonArray meshes;
        QJsonArray nodes;
        QJsonArray children;
        const auto addBufferView = [&](qint64 byteCount, int target) {
            bufferViews += QJsonObject{
                {"buffer", 0}, {"byteOffset", bufferSize}, {"byteLength", byteCount}, {"target", target}};
            bufferSize += byteCount;
            return bufferViews.size() - 1;
        };
        const qsizetype indexView = addBufferView(getMaxBoxCount() * sizeof(BoxEdges), indexTarget);
        for (const auto& [level, boxes] : levels) {
            Vec3 min(infinity);
            Vec3 max(-infinity);
            for (const ExportedBox& box : boxes) {
                for (const Vec3 corner : computeCorners(box)) {
                    min = glm::min(min, corner);
                    max = glm::max(max, corner);
                }
            }
            const QString name = "level_" + QString::number(level);
            const QJsonObject primitive{{"mode", linesMode},
                                        {"indices", accessors.size()},
                                        {"attributes", QJsonObject{{"POSITION", accessors.size() + 1}}},
                                        {"material", materials.size()}};
            accessors += QJsonObject{{"bufferView", indexView},
                                     {"componentType", unsignedIntType},
                                     {"type", "SCALAR"},
                                     {"count", qint64(boxes.size() * boxEdgeCorners.size())}};
            accessors +=
                QJsonObject{{"bufferView", addBufferView(boxes.size() * sizeof(BoxCorners), vertexTarget)},
                            {"componentType", floatType},
                            {"type", "VEC3"},
                            {"count", qint64(boxes.size() * std::tuple_size_v<BoxCorners>)},
                            {"min", toArray(min)},
                            {"max", toArray(max)}};
            const Vec3 color = options.levelColors[level % options.levelColors.size()];
            materials +=
                QJsonObject{{"name", name},
                            {"pbrMetallicRoughness", QJsonObject{{"baseColorFactor", toArray(color) << 1}}},
                            {"extensions", QJsonObject{{"KHR_materials_unlit", QJsonObject()}}}};
            children += nodes.size();
            nodes += QJsonObject{{"name", name}, {"mesh", meshes.size()}};
            meshes += QJsonObject{{"name", name}, {"primitives", QJsonArray{primitive}}};
        }
        nodes += QJsonObject{
            {"name", "boxes"}, {"children", children}, {"translation", toArray(convertAxes(meshOffset))}};
        return {{{"asset", QJsonObject{{"version", "2.0"}, {"generator", "Raygrove"}}},
                 {"extensionsUsed", QJsonArray{"KHR_materials_unlit"}},
                 {"scene", 0},
                 {"scenes", QJsonArray{QJsonObject{{"nodes", QJsonArray{nodes.size() - 1}}}}},
                 {"nodes", nodes},
                 {"meshes", meshes},
                 {"materials", materials},
                 {"accessors", accessors},
                 {"bufferViews", bufferViews}},
                bufferSize};
    }

    void writeGltf() const
    {
        const auto [document, bufferSize] = makeGltfDocument();
        out.write(QJsonDocument(document).toJson(QJsonDocument::Compact).chopped(1));
        out.print(R"(,"buffers":[{{"byteLength":{},"uri":"data:application/octet-stream;base64,)",
                  bufferSize);
        // Base64 encodes 3 bytes at a time, so the parts can be encoded separately.
        static_assert(sizeof(BoxCorners) % 3 == 0 && sizeof(BoxEdges) % 3 == 0);
        writeGltfBuffer([&](QByteArrayView bytes) { out.write(bytes.toByteArray().toBase64()); });
        out.write("\"}]}\n");
    }

    void writeGlb() const
    {
        constexpr uint32_t magic = 0x46546c67;
        constexpr uint32_t jsonChunkType = 0x4e4f534a;
        constexpr uint32_t binaryChunkType = 0x004e4942;
        constexpr uint32_t headersSize = 12 + 8 + 8;
        auto [document, bufferSize] = makeGltfDocument();
        document["buffers"] = QJsonArray{QJsonObject{{"byteLength", bufferSize}}};
        QByteArray json = QJsonDocument(document).toJson(QJsonDocument::Compact);
        json.append(-json.size() & 3, ' ');
        out.write(viewAsBytes(std::array{magic, 2U, uint32_t(headersSize + json.size() + bufferSize),
                                         uint32_t(json.size()), jsonChunkType}));
        out.write(json);
        out.write(viewAsBytes(std::array{uint32_t(bufferSize), binaryChunkType}));
        writeGltfBuffer([&](QByteArrayView bytes) { out.write(bytes); });
    }
};

} // namespace

QStringList getBoxFileExtensions()
{
    return {"obj", "glb", "gltf"};
}

void writeBoxes(const TreeStructure& tree, const BoxFileOptions& options, const OutputTarget& target,
                Progress& progress)
{
    const BoxesByLevel levels = collectBoxes(tree, options, progress);
    if (levels.empty())
        throw Error(Text::tr("The tree has no AABBs on levels %1 to %2.")
                        .arg(options.firstLevel)
                        .arg(options.lastLevel));
    const QString extension = QFileInfo(target.path).suffix().toLower();
    writeOutput(target, {getBoxFileExtensions()}, [&](BufferedWriter& out) {
        const BoxWriter writer{levels, options, tree.mesh->offset, out, progress};
        if (extension == "obj")
            writer.writeObj();
        else if (extension == "glb")
            writer.writeGlb();
        else
            writer.writeGltf();
    });
}

} // namespace raygrove::inline io
