#include "core/io/binary_tree_file.h"

#include "core/base/error.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/io/two_level_reader.h"
#include "core/scene/instances.h"

#include <bit>
#include <cmath>
#include <cstring>
#include <functional>

namespace raygrove::inline io {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::array binaryKindKeys{Bvh::traits.key, KdTree::traits.key, TwoLevelBvh::traits.key};
constexpr uint32_t binaryKdKind = 1, binaryTlasKind = 2;

struct BinaryTreeHeader {
    /// The line terminator detects a file that was written in text mode.
    std::array<char, 8> signature{'R', 'G', 'T', 'R', 'E', 'E', '\r', '\n'};
    uint32_t version = 1;
    uint32_t kind = 0; ///< An index into `binaryKindKeys`.
    uint32_t realSize = sizeof(float);
    uint32_t nameSize = 0;
    uint32_t nodeCount = 0, indexCount = 0, vertexCount = 0, triangleCount = 0;
    double buildSeconds = 0;
};
static_assert(sizeof(BinaryTreeHeader) == 48);

/// The end of each node's record. Its reals precede it: the AABB in a BVH, or the split in a KD-tree.
struct BinaryNodeTail {
    uint32_t type;  ///< 0 for a leaf. For an interior node 1, plus the axis in a KD-tree.
    uint32_t count; ///< The number of children or triangles, which follow those of the previous node.
};

/// Follows the TLAS, and precedes the instances, the entries and the BLASes. Each BLAS is a complete file.
struct BinaryInstancingHeader {
    uint32_t usesObjects = 0;
    uint32_t instanceCount = 0, entryCount = 0, blasCount = 0;
};

using BinaryTransform = glm::dmat3x4; ///< Its columns are the rows of an affine transform.
using BinaryEntry = std::array<int32_t, 2>;

class BinaryTreeSource final : public TreeSource {
public:
    /// A BLAS may be followed by others in `bytes`.
    explicit BinaryTreeSource(QByteArray bytes, bool isBlas = false) : m_bytes(std::move(bytes))
    {
        readHeader();
        m_recordSize = (isKd() ? 1 : 6) * m_header.realSize + sizeof(BinaryNodeTail);
        m_boundsOffset = sizeof(BinaryTreeHeader) + m_header.nameSize;
        m_nodesOffset = m_boundsOffset + (isKd() ? 6 * m_header.realSize : 0);
        m_indicesOffset = m_nodesOffset + m_recordSize * m_header.nodeCount;
        m_verticesOffset = m_indicesOffset + sizeof(int32_t) * m_header.indexCount;
        m_trianglesOffset = m_verticesOffset + size_t{3} * m_header.realSize * m_header.vertexCount;
        m_endOffset = m_trianglesOffset + 3 * sizeof(int32_t) * m_header.triangleCount;
        requireSize(m_endOffset);
        if (isBlas && m_header.kind != 0)
            throw Error(Text::tr("\"kind\" is %1, expected 0 for a BLAS").arg(m_header.kind));
        if (!isBlas && m_header.kind != binaryTlasKind)
            requireEnd(m_endOffset);
        computeFirstIndices();
        header = {.kind = std::string(binaryKindKeys[m_header.kind]),
                  .name = {m_bytes.constData() + sizeof(BinaryTreeHeader), m_header.nameSize},
                  .buildSeconds = m_header.buildSeconds,
                  .hasMesh = m_header.vertexCount > 0,
                  .isBinary = true};
    }

    size_t nodeCount() const override { return m_header.nodeCount; }

    void readNode(size_t index, TreeFileNode& node) const override
    {
        const auto [type, count] = readTail(index);
        if (const uint32_t maxType = isKd() ? 3 : 1; type > maxType)
            throw Error(
                Text::tr("\"%1\" is %2, expected %3 to %4").arg("type").arg(type).arg(0).arg(maxType));
        node.children.clear();
        node.triangles.clear();
        appendIndices(index, type == 0 ? node.triangles : node.children);

        const size_t offset = m_nodesOffset + index * m_recordSize;
        node.hasBounds = !isKd() || index == 0;
        if (node.hasBounds) {
            const size_t boundsOffset = isKd() ? m_boundsOffset : offset;
            node.min = readPoint(boundsOffset);
            node.max = readPoint(boundsOffset + size_t{3} * m_header.realSize);
            node.hasBounds = !glm::any(glm::isnan(node.min)) && !glm::any(glm::isnan(node.max));
            if (!node.hasBounds && (count > 0 || isKd()))
                throwNan(glm::any(glm::isnan(node.min)) ? "min" : "max");
        }
        if (isKd() && type > 0) {
            if (count != 2)
                throw Error(Text::tr("the node's child count is %1, expected 2").arg(count));
            node.axis = static_cast<int>(type - 1);
            node.split = readReal(offset);
            if (std::isnan(node.split))
                throwNan("split");
        }
    }

    std::vector<int64_t> listTriangles(size_t index) const override
    {
        std::vector<int64_t> triangles;
        if (readTail(index).type == 0)
            appendIndices(index, triangles);
        return triangles;
    }

    Mesh readEmbeddedMesh(const Progress& progress) const override
    {
        if (!header.hasMesh)
            throw Error(Text::tr("the tree file has no \"vertices\" field, so it requires an input mesh"));
        MeshBuilder builder;
        for (size_t vertex = 0; vertex < m_header.vertexCount; ++vertex)
            builder.positions.push_back(readPoint(m_verticesOffset + vertex * 3 * m_header.realSize));
        size_t triangle = 0;
        try {
            for (; triangle < m_header.triangleCount; ++triangle) {
                const auto getVertexIndex = [&](size_t corner) {
                    return parse_errors::validateIndex(
                        load<int32_t>(m_trianglesOffset + (3 * triangle + corner) * sizeof(int32_t)),
                        builder.positions.size());
                };
                builder.addTriangle(getVertexIndex(0), getVertexIndex(1), getVertexIndex(2));
            }
        } catch (const Error& error) {
            throw Error(
                parse_errors::prependLocation(Text::tr("triangle %1").arg(triangle), error.message()));
        }
        return std::move(builder).build(progress, FilePositions::Keep);
    }

    TreeFileInstancing readInstancing() const override
    {
        size_t offset = m_endOffset;
        const auto readNext = [&]<class Data>(Data& data) {
            requireSize(offset + sizeof(Data));
            data = load<Data>(std::exchange(offset, offset + sizeof(Data)));
        };
        BinaryInstancingHeader counts;
        readNext(counts);
        TreeFileInstancing instancing{.usesObjects = counts.usesObjects != 0};
        while (instancing.instances.size() < counts.instanceCount) {
            int32_t blas = 0;
            BinaryTransform rows(1);
            readNext(blas);
            readNext(rows);
            instancing.instances.push_back({blas, glm::transpose(glm::dmat4(rows))});
        }
        while (instancing.entries.size() < counts.entryCount) {
            BinaryEntry entry{};
            readNext(entry);
            instancing.entries.emplace_back(entry[0], entry[1]);
        }
        while (instancing.blases.size() < counts.blasCount)
            parse_errors::runWithLocation(Text::tr("BLAS %1").arg(instancing.blases.size()), [&] {
                auto blas = std::make_unique<const BinaryTreeSource>(
                    QByteArray::fromRawData(m_bytes.constData() + offset, m_bytes.size() - offset), true);
                offset += blas->m_endOffset;
                instancing.blases.push_back(std::move(blas));
            });
        requireEnd(offset);
        return instancing;
    }

private:
    bool isKd() const { return m_header.kind == binaryKdKind; }

    void requireSize(size_t minSize) const
    {
        if (std::cmp_less(m_bytes.size(), minSize))
            throwSizeMismatch(minSize);
    }

    void requireEnd(size_t offset) const
    {
        if (std::cmp_not_equal(m_bytes.size(), offset))
            throwSizeMismatch(offset);
    }

    [[noreturn]] static void throwNan(const char* field)
    {
        throw Error(Text::tr("\"%1\" contains NaN or null, expected a number").arg(field));
    }

    [[noreturn]] void throwSizeMismatch(size_t expectedSize) const
    {
        throw Error(Text::tr("the file has %1 bytes, but its header requires %2")
                        .arg(Text::fromCount(m_bytes.size()))
                        .arg(Text::fromCount(expectedSize)));
    }

    void readHeader()
    {
        requireSize(sizeof(BinaryTreeHeader));
        m_header = load<BinaryTreeHeader>(0);
        if (m_header.signature != BinaryTreeHeader().signature)
            throw Error(Text::tr("the line terminator in the signature was converted; write and copy the "
                                 "file in binary mode"));
        if (m_header.version != (m_header.kind == binaryTlasKind ? 2U : 1U))
            throw Error(
                Text::tr("unsupported tree file version %1; expected version 1, or 2 for the kind \"tlas\"")
                    .arg(m_header.version));
        if (m_header.kind > binaryTlasKind)
            throw Error(Text::tr("\"%1\" is %2, expected %3 to %4")
                            .arg("kind")
                            .arg(m_header.kind)
                            .arg(0)
                            .arg(binaryTlasKind));
        if (m_header.realSize != sizeof(float) && m_header.realSize != sizeof(double))
            throw Error(Text::tr("\"real_size\" is %1, expected 4 or 8").arg(m_header.realSize));
        if (m_header.nodeCount == 0)
            throw Error(Text::tr("\"node_count\" is 0, expected at least 1"));
    }

    void computeFirstIndices()
    {
        m_firstIndices.reserve(m_header.nodeCount);
        uint64_t total = 0;
        for (size_t index = 0; index < m_header.nodeCount; ++index) {
            m_firstIndices.push_back(total);
            total += readTail(index).count;
        }
        if (total != m_header.indexCount)
            throw Error(
                Text::tr(
                    "the total count of the nodes' children and triangles is %1, but \"index_count\" is %2")
                    .arg(total)
                    .arg(m_header.indexCount));
    }

    template <class Data>
    Data load(size_t offset) const
    {
        Data data;
        std::memcpy(&data, m_bytes.constData() + offset, sizeof(Data));
        return data;
    }

    double readReal(size_t offset) const
    {
        return m_header.realSize == sizeof(float) ? load<float>(offset) : load<double>(offset);
    }

    DVec3 readPoint(size_t offset) const
    {
        return {readReal(offset), readReal(offset + m_header.realSize),
                readReal(offset + size_t{2} * m_header.realSize)};
    }

    BinaryNodeTail readTail(size_t index) const
    {
        return load<BinaryNodeTail>(m_nodesOffset + (index + 1) * m_recordSize - sizeof(BinaryNodeTail));
    }

    void appendIndices(size_t node, std::vector<int64_t>& indices) const
    {
        for (size_t slot = m_firstIndices[node], end = slot + readTail(node).count; slot < end; ++slot)
            indices.push_back(load<int32_t>(m_indicesOffset + slot * sizeof(int32_t)));
    }

    QByteArray m_bytes;
    BinaryTreeHeader m_header;
    size_t m_recordSize = 0;
    size_t m_boundsOffset = 0, m_nodesOffset = 0, m_indicesOffset = 0, m_verticesOffset = 0,
           m_trianglesOffset = 0, m_endOffset = 0;
    std::vector<uint32_t> m_firstIndices;
};

void writeBytes(const auto& data, BufferedWriter& out)
{
    out.write({reinterpret_cast<const char*>(&data), sizeof(data)});
}

/// Completes `header` with the counts. `getFileIndex` maps the elements of `tree.primIndices`.
template <class AcceleratorType>
void writeBinaryNodes(const AcceleratorType& tree, const Mesh& mesh, BinaryTreeHeader header,
                      std::string_view name, const auto& getFileIndex, BufferedWriter& out,
                      const Progress& progress)
{
    constexpr bool isKd = AcceleratorType::traits.hasSplitPlanes;
    const bool needsDoubles = mesh.offset != DVec3(0);
    const auto writeCoordinate = [&](float coordinate, int axis) {
        needsDoubles ? writeBytes(coordinate + mesh.offset[axis], out) : writeBytes(coordinate, out);
    };
    const auto writeBounds = [&](const Aabb& box) {
        for (const Vec3 corner : {box.min, box.max})
            for (int axis = 0; axis < 3; ++axis)
                writeCoordinate(corner[axis], axis);
    };
    const auto countIndices = [](const auto& node) -> uint32_t {
        return node.isLeaf() ? node.count : node.childCount();
    };

    header.realSize = needsDoubles ? sizeof(double) : sizeof(float);
    header.nameSize = name.size();
    header.nodeCount = tree.nodes.size();
    for (const auto& node : tree.nodes)
        header.indexCount += countIndices(node);
    writeBytes(header, out);
    out.write(name);
    if constexpr (isKd)
        writeBounds(tree.bounds);
    for (const auto& node : tree.nodes) {
        progress.throwIfCancelled();
        int axis = 0;
        if constexpr (isKd) {
            axis = node.isLeaf() ? 0 : node.axis;
            writeCoordinate(node.isLeaf() ? 0 : node.split, axis);
        } else {
            writeBounds(node.box);
        }
        writeBytes(BinaryNodeTail{node.isLeaf() ? 0U : 1U + axis, countIndices(node)}, out);
    }
    for (const auto& node : tree.nodes)
        for (uint32_t slot = node.first; slot < node.first + countIndices(node); ++slot)
            writeBytes(node.isLeaf() ? getFileIndex(tree.primIndices[slot]) : slot, out);
}

} // namespace

bool isBinaryTreeFile(const QByteArray& bytes)
{
    return bytes.startsWith("RGTREE");
}

std::unique_ptr<TreeSource> openBinaryTreeFile(const QByteArray& bytes)
{
    return std::make_unique<BinaryTreeSource>(bytes);
}

void writeBinaryTree(const Bvh& bvh, const Mesh& mesh, std::string_view name, BufferedWriter& out,
                     const Progress& progress)
{
    writeBinaryNodes(bvh, mesh, {}, name, std::bind_front(&Mesh::getFileIndex, &mesh), out, progress);
}

void writeBinaryTree(const KdTree& tree, const Mesh& mesh, std::string_view name, BufferedWriter& out,
                     const Progress& progress)
{
    writeBinaryNodes(tree, mesh, {.kind = binaryKdKind}, name, std::bind_front(&Mesh::getFileIndex, &mesh),
                     out, progress);
}

void writeBinaryTree(const TwoLevelBvh& tree, const Mesh& mesh, BufferedWriter& out, const Progress& progress)
{
    const Instancing& instancing = *tree.instancing;
    writeBinaryNodes(tree.tlas, mesh, {.version = 2, .kind = binaryTlasKind}, {}, std::identity(), out,
                     progress);
    writeBytes(BinaryInstancingHeader{instancing.isOfObjects, uint32_t(instancing.instances.size()),
                                      uint32_t(tree.entries.size()), uint32_t(tree.blases->size())},
               out);
    for (const Instance& instance : instancing.instances) {
        progress.throwIfCancelled();
        writeBytes(instance.prototype, out);
        writeBytes(BinaryTransform(glm::transpose(
                       computeFileTransform(instance, instancing.getPrototype(instance), mesh))),
                   out);
    }
    for (const TlasEntry& entry : tree.entries)
        writeBytes(BinaryEntry{int32_t(entry.instance), int32_t(entry.blasNode)}, out);
    for (const TreeStructure& blas : *tree.blases)
        writeBinaryNodes(getBlasBvh(blas), *blas.mesh, {}, {}, std::identity(), out, progress);
}

} // namespace raygrove::inline io
