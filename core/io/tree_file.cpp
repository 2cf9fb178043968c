#include "core/io/tree_file.h"

#include "core/base/overloaded.h"
#include "core/io/binary_tree_file.h"
#include "core/io/two_level_reader.h"
#include "core/scene/instances.h"

#include <QFileInfo>

#include <fmt/ranges.h>
#include <numeric>
#include <ranges>

namespace raygrove::inline io {
namespace {

/// Files from other programs have the same "format" field, but not TreeWriter's exact whitespace.
bool isExportedTree(const QByteArray& header)
{
    return (header.startsWith(R"({"format": "raygrove-tree", "version": 1, "kind": ")") ||
            header.startsWith(R"({"format": "raygrove-tree", "version": 2, "kind": ")")) &&
           header.left(80).contains("\"nodes\": [\n  {\"min\": [");
}

struct TreeWriter {
    const Mesh& mesh;
    BufferedWriter& out;
    const Progress& progress;

    void writeBounds(const Aabb& box) const
    {
        const DVec3 boundsMin = DVec3(box.min) + mesh.offset;
        const DVec3 boundsMax = DVec3(box.max) + mesh.offset;
        out.print(R"("min": [{}, {}, {}], "max": [{}, {}, {}], )", boundsMin.x, boundsMin.y, boundsMin.z,
                  boundsMax.x, boundsMax.y, boundsMax.z);
    }

    void writeNodeGeometry(const Bvh& bvh, size_t index) const { writeBounds(bvh.nodes[index].box); }

    void writeNodeGeometry(const KdTree& tree, size_t index) const
    {
        if (index == 0)
            writeBounds(tree.bounds);
        if (const KdNode& node = tree.nodes[index]; !node.isLeaf())
            out.print(R"("axis": {}, "split": {}, )", int(node.axis), node.split + mesh.offset[node.axis]);
    }

    template <class AcceleratorType>
    void writeSingleLevel(const AcceleratorType& tree, std::string_view name) const
    {
        out.print(R"({{"format": "raygrove-tree", "version": 1, "kind": "{}", )",
                  AcceleratorType::traits.key);
        writeNodes(tree, "triangles", [&](uint32_t triangle) { return mesh.getFileIndex(triangle); });
        if (!name.empty())
            out.print(",\n\"name\": \"{}\"", name);
        out.print("}}\n");
    }

    void writeTwoLevel(const TwoLevelBvh& tree) const
    {
        out.print(R"({{"format": "raygrove-tree", "version": 2, "kind": "tlas", )");
        writeNodes(tree.tlas, "entries", std::identity());
        out.print(",\n\"instancing\": \"{}\"", tree.instancing->isOfObjects ? "objects" : "scene");
        writeList("entries", tree.entries,
                  [&](const TlasEntry& entry) { out.print("[{}, {}]", entry.instance, entry.blasNode); });
        writeList("instances", tree.instancing->instances, [&](const Instance& instance) {
            const glm::dmat4 rows =
                glm::transpose(computeFileTransform(instance, tree.instancing->getPrototype(instance), mesh));
            out.print(R"({{"blas": {}, "transform": [{}]}})", instance.prototype,
                      fmt::join(std::views::iota(0, 12) | std::views::transform([&](int index) {
                                    return rows[index / 4][index % 4];
                                }),
                                ", "));
        });
        writeList("blases", *tree.blases, [&](const TreeStructure& blas) {
            out.print("{{");
            TreeWriter{*blas.mesh, out, progress}.writeNodes(getBlasBvh(blas), "triangles", std::identity());
            out.print("}}");
        });
        out.print("}}\n");
    }

    void writeList(const char* key, const auto& items, const auto& writeItem) const
    {
        out.print(",\n\"{}\": [", key);
        for (const auto& item : items) {
            progress.throwIfCancelled();
            out.print("{}\n  ", &item == items.data() ? "" : ",");
            writeItem(item);
        }
        out.print("]");
    }

    void writeNodes(const Hierarchy auto& tree, const char* leafKey, const auto& getFileIndex) const
    {
        out.print(R"("nodes": [)");
        for (size_t index = 0; index < tree.nodes.size(); ++index) {
            progress.throwIfCancelled();
            const auto& node = tree.nodes[index];
            out.print("{}\n  {{", index > 0 ? "," : "");
            writeNodeGeometry(tree, index);
            out.print(R"("{}": [)", node.isLeaf() ? leafKey : "children");
            const uint32_t end = node.first + (node.isLeaf() ? node.count : node.childCount());
            for (uint32_t itemIndex = node.first; itemIndex < end; ++itemIndex)
                out.print("{}{}", itemIndex > node.first ? ", " : "",
                          node.isLeaf() ? getFileIndex(tree.primIndices[itemIndex]) : itemIndex);
            out.print("]}}");
        }
        out.print("]");
    }
};

/// A grid or an octree reopens as another kind, whose traversal and costs differ, so its file has a name that
/// says so.
std::string_view getConversionName(const Accelerator& accelerator)
{
    if (accelerator.getIf<Grid>())
        return "Grid as a KD-tree";
    return accelerator.getIf<Octree>() ? "Octree as a BVH" : "";
}

/// Brute force is serialized as a BVH with a single leaf that contains all triangles.
Bvh makeSingleLeafBvh(const Mesh& mesh)
{
    Bvh bvh{BlockVector<BvhNode>(1), BlockVector<uint32_t>(mesh.triangleCount())};
    bvh.nodes[0].box = mesh.bounds;
    bvh.nodes[0].count = mesh.triangleCount();
    bvh.nodes[0].leafReason = LeafReason::LeafSizeThreshold;
    std::ranges::iota(bvh.primIndices, 0);
    return bvh;
}

} // namespace

QStringList getTreeFileExtensions()
{
    return {"json", binaryTreeExtension};
}

void writeTree(const Tree& tree, const OutputTarget& target, const Progress& progress)
{
    const bool isBinary = QFileInfo(target.path).suffix().toLower() == binaryTreeExtension;
    writeOutput(
        target, {getTreeFileExtensions(), isBinary ? nullptr : isExportedTree}, [&](BufferedWriter& out) {
            const auto writeHierarchy = [&]<Hierarchy Kind>(const Kind& structure) {
                const NodeLayout<Kind>& hierarchy = structure;
                if (isBinary)
                    writeBinaryTree(hierarchy, *tree.mesh, getConversionName(tree.accelerator), out,
                                    progress);
                else
                    TreeWriter{*tree.mesh, out, progress}.writeSingleLevel(
                        hierarchy, getConversionName(tree.accelerator));
            };
            tree.accelerator.visit(
                Overloaded{writeHierarchy,
                           [&](const TwoLevelBvh& twoLevel) {
                               if (isBinary)
                                   writeBinaryTree(twoLevel, *tree.mesh, out, progress);
                               else
                                   TreeWriter{*tree.mesh, out, progress}.writeTwoLevel(twoLevel);
                           },
                           [&](const BruteForce&) { writeHierarchy(makeSingleLeafBvh(*tree.mesh)); }});
        });
}

} // namespace raygrove::inline io
