// Reads the tree format of docs/files.md. An invalid child or triangle index becomes a validation error, and
// the rest of the tree is kept.

#include "core/io/mesh/mesh_readers.h"
#include "core/io/tree_file.h"

#include "core/accel/validation/mesh_comparison.h"
#include "core/accel/validation/validation.h"
#include "core/io/tree_source.h"
#include "core/io/two_level_reader.h"
#include "core/scene/file_indices.h"

#include <algorithm>

#include <ranges>

namespace raygrove::inline io {
namespace {

/// Stores the nodes in breadth-first order from the root, and detects cycles and nodes with multiple parents.
template <class AcceleratorType>
class TreeAssembler {
public:
    /// `entryCount` is set for a TLAS, whose leaves list entries in place of triangles.
    TreeAssembler(const TreeSource& source, TreeStructure& tree, CoordinateTolerance& tolerance,
                  std::optional<size_t> entryCount = {})
        : m_source(source), m_entryCount(entryCount), m_tree(tree), m_tolerance(tolerance),
          m_mesh(*tree.mesh), m_nodeIndices(source.nodeCount(), unassignedIndex)
    {
        m_accelerator.nodes.reserve(source.nodeCount());
        m_accelerator.primIndices.reserve(entryCount.value_or(m_mesh.triangleCount()));
        m_tree.nodeNumbers.reserve(source.nodeCount());
        m_parentIndices.reserve(source.nodeCount());
    }

    void assembleTree(Progress& progress)
    {
        appendNode(0, 0);
        for (uint32_t index = 0; index < m_accelerator.nodes.size(); ++index) {
            if (index % 4096 == 0)
                progress.advance(0.5 * 4096 / (m_nodeIndices.size() + 4096));
            try {
                if (m_accelerator.nodes[index].leafReason != LeafReason::Empty)
                    readNode(index);
            } catch (const Error& error) {
                throw Error(parse_errors::prependLocation(Text::tr("node %1").arg(m_tree.nodeNumbers[index]),
                                                          error.message()));
            }
        }
        if (!m_entryCount)
            reportUnreachableNodes();
        if constexpr (!isKd)
            normalizeEmptyBoxes();
        m_tree.accelerator = std::move(m_accelerator);
    }

private:
    static constexpr bool isKd = AcceleratorType::traits.hasSplitPlanes;
    static constexpr uint32_t unassignedIndex = UINT32_MAX;

    /// Unreachable nodes are ignored as padding, unless they list a triangle that no reachable leaf
    /// references.
    void reportUnreachableNodes()
    {
        std::vector<bool> isReferenced(m_mesh.triangleCount());
        for (const uint32_t triangle : m_accelerator.primIndices)
            isReferenced[triangle] = true;
        const auto isMissing = [&](int64_t triangle) {
            const auto index = findTriangleIndex(m_mesh, triangle);
            return index && !isReferenced[*index];
        };
        for (size_t fileNodeIndex = 0; fileNodeIndex < m_nodeIndices.size(); ++fileNodeIndex) {
            if (m_nodeIndices[fileNodeIndex] == unassignedIndex &&
                std::ranges::any_of(m_source.listTriangles(fileNodeIndex), isMissing))
                m_tree.validation.addError(ValidationErrorKind::UnreachableNode, {}, [&] {
                    return Text::tr("Node %1 cannot be reached from the root.").arg(fileNodeIndex);
                });
        }
    }

    /// Replaces the inverted AABB of each subtree without triangles by a minimal empty AABB at the mesh's
    /// `bounds.min`. Rays miss both, but the replacement has no surface area to measure and no extent to
    /// draw.
    void normalizeEmptyBoxes()
    {
        std::vector<bool> hasTriangles(m_accelerator.nodes.size());
        for (size_t index = m_accelerator.nodes.size(); index-- > 0;) {
            BvhNode& node = m_accelerator.nodes[index];
            if (hasTriangles[index] || node.leafReason == LeafReason::Imported)
                hasTriangles[m_parentIndices[index]] = true;
            else if (const Vec3 corner = m_mesh.bounds.min; node.box.isEmpty())
                node.box = {{std::nextafter(corner.x, infinity), corner.y, corner.z}, corner};
        }
    }

    void appendNode(uint32_t fileNodeIndex, uint32_t parent)
    {
        m_nodeIndices[fileNodeIndex] =
            std::min<uint32_t>(m_nodeIndices[fileNodeIndex], m_accelerator.nodes.size());
        m_accelerator.nodes.emplace_back();
        m_tree.nodeNumbers.push_back(fileNodeIndex);
        m_parentIndices.push_back(parent);
    }

    float readCoordinate(double coordinate, int axis) const
    {
        m_tolerance.observeCoordinate(coordinate);
        return static_cast<float>(
            std::clamp(coordinate - m_mesh.offset[axis], -10 * maxExtent, 10 * maxExtent));
    }

    Aabb readBounds() const
    {
        const auto readCorner = [&](DVec3 point) {
            return Vec3(readCoordinate(point.x, 0), readCoordinate(point.y, 1), readCoordinate(point.z, 2));
        };
        return m_fileNode.hasBounds ? Aabb{readCorner(m_fileNode.min), readCorner(m_fileNode.max)} : Aabb();
    }

    void readNode(uint32_t index)
    {
        m_source.readNode(m_tree.nodeNumbers[index], m_fileNode);
        auto node = m_accelerator.nodes[index];
        if constexpr (!isKd)
            node.box = readBounds();
        else if (index == 0)
            m_accelerator.bounds = readBounds();
        if (!m_fileNode.children.empty()) {
            if constexpr (isKd) {
                node.axis = m_fileNode.axis;
                node.split = readCoordinate(m_fileNode.split, m_fileNode.axis);
            }
            node.first = m_accelerator.nodes.size();
            for (const int64_t child : m_fileNode.children)
                addChild(index, child);
            node.count = m_accelerator.nodes.size() - node.first;
        }
        if (node.count == 0) {
            node.first = m_accelerator.primIndices.size();
            for (const int64_t triangle : m_fileNode.triangles)
                m_entryCount ? addEntry(triangle, *m_entryCount) : addTriangle(index, triangle);
            checkTriangleCount(m_accelerator.primIndices.size() - node.first);
            node.count = m_accelerator.primIndices.size() - node.first;
            node.leafReason = node.count > 0 ? LeafReason::Imported : LeafReason::Empty;
        }
        m_accelerator.nodes[index] = node;
    }

    void addChild(uint32_t parent, int64_t child)
    {
        const uint32_t fileNodeIndex = m_tree.nodeNumbers[parent];
        const bool exists = child >= 0 && child < std::ssize(m_nodeIndices);
        if (exists && m_nodeIndices[child] == unassignedIndex)
            return appendNode(child, parent);

        m_tree.validation.addError(ValidationErrorKind::InvalidLink, parent, [&] {
            if (!exists)
                return Text::tr("Node %1 has a child %2 that is not in the file.")
                    .arg(fileNodeIndex)
                    .arg(child);
            uint32_t ancestor = parent;
            while (ancestor > m_nodeIndices[child])
                ancestor = m_parentIndices[ancestor];
            const Text pattern =
                ancestor == m_nodeIndices[child]
                    ? Text::tr("Node %1 references its ancestor, node %2, which forms a cycle.")
                    : Text::tr("Node %1 has a child %2 that already has a parent.");
            return pattern.arg(fileNodeIndex).arg(child);
        });
        if constexpr (isKd) { // Substitute an empty leaf for the invalid child.
            appendNode(fileNodeIndex, parent);
            m_accelerator.nodes.back().leafReason = LeafReason::Empty;
        }
    }

    void addEntry(int64_t entry, size_t entryCount)
    {
        if (entry < 0 || std::cmp_greater_equal(entry, entryCount))
            throw Error(Text::tr("entry %1 is not in the file, which has %2").arg(entry).arg(entryCount));
        m_accelerator.primIndices.push_back(entry);
    }

    void addTriangle(uint32_t leaf, int64_t fileTriangleIndex)
    {
        if (const std::optional<uint32_t> index = findTriangleIndex(m_mesh, fileTriangleIndex))
            m_accelerator.primIndices.push_back(*index);
        else if (fileTriangleIndex < 0 || m_mesh.fileIndices.empty())
            m_tree.validation.addError(ValidationErrorKind::UnknownTriangle, leaf, [&] {
                return Text::tr("Node %1 references triangle %2, which is out of range for the mesh.")
                    .arg(m_tree.nodeNumbers[leaf])
                    .arg(fileTriangleIndex);
            });
    }

    const TreeSource& m_source;
    std::optional<size_t> m_entryCount;
    TreeStructure& m_tree;
    CoordinateTolerance& m_tolerance;
    const Mesh& m_mesh;
    AcceleratorType m_accelerator;
    TreeFileNode m_fileNode; ///< The node that is being read.
    std::vector<uint32_t> m_nodeIndices, m_parentIndices;
};

void assembleTwoLevelTree(const TreeSource& source, TreeStructure& tree, CoordinateTolerance& tolerance,
                          std::optional<double> fixedTolerance, Progress& progress)
{
    Progress blasProgress(progress, 0);
    const auto readBlas = [&](const TreeSource& blasSource, TreeStructure& blas) {
        CoordinateTolerance blasTolerance(blas.mesh->offset, fixedTolerance);
        TreeAssembler<Bvh>(blasSource, blas, blasTolerance).assembleTree(blasProgress);
        validateImportedTree(blas, blasTolerance, blasProgress);
    };
    TwoLevelBvh twoLevel = readBottomLevel(source.readInstancing(), tree, readBlas, progress);
    TreeAssembler<Bvh>(source, tree, tolerance, twoLevel.entries.size()).assembleTree(progress);
    twoLevel.tlas = std::move(*tree.accelerator.getIf<Bvh>());
    tree.accelerator = std::move(twoLevel);
}

void compareEmbeddedMesh(TreeStructure& tree, const Mesh& inputMesh, std::optional<double> fixedTolerance,
                         Progress& progress)
{
    CoordinateTolerance tolerance(tree.mesh->offset, fixedTolerance);
    for (size_t vertex = 0; vertex < tree.mesh->positions.size(); ++vertex)
        for (int axis = 0; axis < 3; ++axis)
            tolerance.observeCoordinate(tree.mesh->getFilePosition(vertex)[axis]);
    if (const std::optional<Text> difference = findMeshDifference(*tree.mesh, inputMesh, tolerance, progress))
        tree.validation.addError(ValidationErrorKind::MeshMismatch, {}, [&] {
            return Text::tr("The mesh in the tree file does not match %1: %2.")
                .arg(inputMesh.name)
                .arg(*difference);
        });
}

} // namespace

Mesh readTreeMesh(const MeshSource& source, Progress& progress)
{
    return openTreeSource(source.bytes)->readEmbeddedMesh(progress);
}

Tree parseTree(const QByteArray& bytes, const std::string& fileName, const std::shared_ptr<const Mesh>& mesh,
               Progress& progress, std::optional<double> fixedTolerance)
{
    const std::unique_ptr<const TreeSource> source = openTreeSource(bytes);
    const TreeFileHeader& header = source->header;
    TreeStructure tree{header.hasMesh ? std::make_shared<const Mesh>(source->readEmbeddedMesh(progress))
                                      : mesh};
    if (!tree.mesh)
        throw Error(Text::tr("the tree file has no \"vertices\" field, so it requires an input mesh"));
    if (mesh && (header.hasMesh || header.kind != TwoLevelBvh::traits.key))
        mesh->requireFlattened();
    if (mesh && mesh != tree.mesh)
        compareEmbeddedMesh(tree, *mesh, fixedTolerance, progress);

    CoordinateTolerance tolerance(tree.mesh->offset, fixedTolerance);
    if (header.isBinary)
        tolerance.assumeFullPrecision();
    if (header.kind == TwoLevelBvh::traits.key)
        assembleTwoLevelTree(*source, tree, tolerance, fixedTolerance, progress);
    else if (header.kind == Bvh::traits.key)
        TreeAssembler<Bvh>(*source, tree, tolerance).assembleTree(progress);
    else
        TreeAssembler<KdTree>(*source, tree, tolerance).assembleTree(progress);
    return Tree::fromImport(std::move(tree), {fileName, header.name, header.buildSeconds}, tolerance,
                            progress);
}

} // namespace raygrove::inline io
