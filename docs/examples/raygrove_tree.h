// Writes a BVH or KD-tree as a Raygrove tree file. Copy it into your renderer; it requires only C++11.
//
// One call writes a known layout. A path that ends in .rgtree selects the binary format, any other JSON:
//
//     raygrove_tree::writeBikkerBvh("tree.json", bvhNode, triIdx);
//     raygrove_tree::writeBikkerBvh({"tree.rgtree", "My binned SAH", buildSeconds}, bvhNode, triIdx);
//
// For any other layout, call writePointerTree(), or write node by node:
//
//     raygrove_tree::Writer out(stream, raygrove_tree::Kind::Bvh);
//     for (const Node& node : nodes) // Root first. Node indices follow the call order.
//         node.isLeaf ? out.leaf(node.min, node.max, node.triangles)
//                     : out.inner(node.min, node.max, node.children);
//     out.finish();
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <locale>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

// NOLINTBEGIN(modernize-*, readability-container-contains, readability-redundant-typename): this header is
// C++11
namespace raygrove_tree {

enum class Kind { Bvh, Kd };
enum class Format { Json, Binary };

/// A node as it is written. It has `children` or `triangles`; with neither it is an empty leaf.
struct NodeRecord {
    std::array<double, 3> min{}, max{};
    int axis = 0; ///< For the interior nodes of a KD-tree, as is `split`.
    double split = 0;
    std::vector<long long> children, triangles;

    /// `Point` is any type with the members x, y and z.
    template <class Point>
    void setBounds(const Point& lower, const Point& upper)
    {
        min = {{double(lower.x), double(lower.y), double(lower.z)}};
        max = {{double(upper.x), double(upper.y), double(upper.z)}};
    }
};

/// `Point` is any type indexable by 0, 1 and 2; `List` is any range of indices.
class Writer {
public:
    /// `Format::Binary` requires a stream in binary mode, and a little-endian CPU. `name` labels the tree.
    Writer(std::ostream& stream, Kind kind, Format format = Format::Json, std::string name = "",
           double buildSeconds = 0)
        : m_out(stream), m_kind(kind), m_format(format), m_name(std::move(name)), m_buildSeconds(buildSeconds)
    {
        if (format == Format::Json)
            writeJsonHeader();
    }

    void addNode(const NodeRecord& node) { m_format == Format::Json ? writeJsonNode(node) : storeNode(node); }

    template <class Point, class List>
    void inner(const Point& min, const Point& max, const List& children)
    {
        NodeRecord node = makeNode(min, max);
        for (const auto& child : children)
            node.children.push_back(child);
        addNode(node);
    }

    template <class Point, class List>
    void leaf(const Point& min, const Point& max, const List& triangles)
    {
        NodeRecord node = makeNode(min, max);
        for (const auto& triangle : triangles)
            node.triangles.push_back(triangle);
        addNode(node);
    }

    /// Writes a KD-tree interior node. `min` and `max` are read only for the root, so other nodes may repeat
    /// its AABB.
    template <class Point>
    void plane(const Point& min, const Point& max, int axis, double split, std::size_t below,
               std::size_t above)
    {
        NodeRecord node = makeNode(min, max);
        node.axis = axis;
        node.split = split;
        node.children = {static_cast<long long>(below), static_cast<long long>(above)};
        addNode(node);
    }

    /// Ends the file without geometry: triangle indices refer to a separate mesh file, in file order.
    void finish()
    {
        if (m_format == Format::Json)
            m_out << "]}\n";
        else
            writeBinary();
    }

    /// Ends the file and embeds `vertices` and `triangles`, so no separate mesh file is required.
    template <class Points, class Triples>
    void finish(const Points& vertices, const Triples& triangles)
    {
        addTriples("vertices", vertices, m_vertices);
        addTriples("triangles", triangles, m_triangles);
        finish();
    }

private:
    template <class Point>
    static NodeRecord makeNode(const Point& min, const Point& max)
    {
        NodeRecord node;
        for (int axis = 0; axis < 3; ++axis) {
            node.min[axis] = min[axis];
            node.max[axis] = max[axis];
        }
        return node;
    }

    void writeJsonHeader()
    {
        m_out.imbue(std::locale::classic());
        m_out.precision(17);
        m_out << R"({"format": "raygrove-tree", "version": 1, "kind": ")"
              << (m_kind == Kind::Bvh ? "bvh" : "kd") << '"';
        if (!m_name.empty()) {
            m_out << R"(, "name": ")";
            for (const char character : m_name)
                m_out << (character == '"' || character == '\\' ? "\\" : "")
                      << (static_cast<unsigned char>(character) < ' ' ? ' ' : character);
            m_out << '"';
        }
        if (m_buildSeconds > 0)
            m_out << R"(, "build_seconds": )" << m_buildSeconds;
        m_out << R"(, "nodes": [)";
    }

    template <class Point>
    void writeJsonTriple(const Point& point)
    {
        m_out << '[' << point[0] << ", " << point[1] << ", " << point[2] << ']';
    }

    void writeJsonNode(const NodeRecord& node)
    {
        const bool isLeaf = node.children.empty();
        m_out << (m_nodeCount++ == 0 ? "\n" : ",\n") << R"({"min": )";
        writeJsonTriple(node.min);
        m_out << R"(, "max": )";
        writeJsonTriple(node.max);
        if (m_kind == Kind::Kd && !isLeaf)
            m_out << R"(, "axis": )" << node.axis << R"(, "split": )" << node.split;
        m_out << (isLeaf ? R"(, "triangles": [)" : R"(, "children": [)");
        const char* separator = "";
        for (const long long index : isLeaf ? node.triangles : node.children) {
            m_out << separator << index;
            separator = ", ";
        }
        m_out << "]}";
    }

    template <class Triples, class Number>
    void addTriples(const char* key, const Triples& triples, std::vector<Number>& storage)
    {
        if (m_format == Format::Json)
            m_out << "],\n\"" << key << "\": [";
        const char* separator = "";
        for (const auto& triple : triples) {
            if (m_format == Format::Json) {
                m_out << separator;
                writeJsonTriple(triple);
                separator = ",\n";
            } else {
                storage.insert(storage.end(), {Number(triple[0]), Number(triple[1]), Number(triple[2])});
            }
        }
    }

    /// The binary header has the counts, so nodes are stored until finish().
    void storeNode(const NodeRecord& node)
    {
        if (m_nodeCount++ == 0 || m_kind == Kind::Bvh) {
            m_reals.insert(m_reals.end(), node.min.begin(), node.min.end());
            m_reals.insert(m_reals.end(), node.max.begin(), node.max.end());
        }
        if (m_kind == Kind::Kd)
            m_reals.push_back(node.split);
        const bool isLeaf = node.children.empty();
        const std::vector<long long>& indices = isLeaf ? node.triangles : node.children;
        m_typesAndCounts.push_back(isLeaf ? 0 : 1 + node.axis);
        m_typesAndCounts.push_back(static_cast<std::uint32_t>(indices.size()));
        for (const long long index : indices)
            m_indices.push_back(static_cast<std::int32_t>(index));
    }

    template <class Number>
    void writeNumbers(const Number* numbers, std::size_t count)
    {
        m_out.write(reinterpret_cast<const char*>(numbers),
                    static_cast<std::streamsize>(count * sizeof(Number)));
    }

    void writeReals(const double* reals, std::size_t count, bool areFloats)
    {
        if (!areFloats)
            return writeNumbers(reals, count);
        for (std::size_t index = 0; index < count; ++index) {
            const auto real = static_cast<float>(reals[index]);
            writeNumbers(&real, 1);
        }
    }

    void writeBinary()
    {
        bool areFloats = true;
        for (const std::vector<double>* reals : {&m_reals, &m_vertices})
            for (const double real : *reals)
                areFloats = areFloats && static_cast<float>(real) == real;
        const bool isKd = m_kind == Kind::Kd;
        m_out << "RGTREE\r\n";
        for (const std::size_t field :
             std::array<std::size_t, 8>{{1, isKd ? 1U : 0U, areFloats ? 4U : 8U, m_name.size(), m_nodeCount,
                                         m_indices.size(), m_vertices.size() / 3, m_triangles.size() / 3}}) {
            const auto word = static_cast<std::uint32_t>(field);
            writeNumbers(&word, 1);
        }
        writeNumbers(&m_buildSeconds, 1);
        writeNumbers(m_name.data(), m_name.size());

        const std::size_t rootRealCount = isKd && m_nodeCount > 0 ? 6 : 0;
        const std::size_t nodeRealCount = isKd ? 1 : 6;
        writeReals(m_reals.data(), rootRealCount, areFloats);
        for (std::size_t node = 0; node < m_nodeCount; ++node) {
            writeReals(&m_reals[rootRealCount + node * nodeRealCount], nodeRealCount, areFloats);
            writeNumbers(&m_typesAndCounts[2 * node], 2);
        }
        writeNumbers(m_indices.data(), m_indices.size());
        writeReals(m_vertices.data(), m_vertices.size(), areFloats);
        writeNumbers(m_triangles.data(), m_triangles.size());
    }

    std::ostream& m_out;
    Kind m_kind;
    Format m_format;
    std::string m_name;
    double m_buildSeconds;
    std::size_t m_nodeCount = 0;
    std::vector<double> m_reals, m_vertices;
    std::vector<std::uint32_t> m_typesAndCounts;
    std::vector<std::int32_t> m_indices, m_triangles;
};

/// Converts from a path, or from {path, name} or {path, name, buildSeconds}.
struct Output {
    Output(const char* filePath) : path(filePath) {}
    Output(std::string filePath, std::string treeName = "", double seconds = 0)
        : path(std::move(filePath)), name(std::move(treeName)), buildSeconds(seconds)
    {
    }

    std::string path, name;
    double buildSeconds = 0;
};

namespace detail {

/// Calls `writeNodes(writer)`. Throws std::runtime_error if the file cannot be written.
template <class WriteNodes>
void writeFile(const Output& output, Kind kind, WriteNodes writeNodes)
{
    const std::size_t dot = output.path.rfind('.');
    const bool isBinary = dot != std::string::npos && output.path.substr(dot) == ".rgtree";
    std::ofstream stream(output.path, std::ios::binary);
    Writer writer(stream, kind, isBinary ? Format::Binary : Format::Json, output.name, output.buildSeconds);
    writeNodes(writer);
    writer.finish();
    if (!stream.flush())
        throw std::runtime_error("cannot write the tree file " + output.path);
}

/// Calls `describeNode(index, record)` for the nodes of an array that are reachable from node 0. Nodes keep
/// their indices, and unused ones are written as empty leaves without being read.
template <class DescribeNode>
void writeArrayTree(const Output& output, Kind kind, DescribeNode describeNode)
{
    std::vector<bool> isReachable(1, true);
    for (std::vector<long long> stack(1, 0); !stack.empty();) {
        NodeRecord record;
        describeNode(stack.back(), record);
        stack.pop_back();
        for (const long long child : record.children) {
            if (child >= static_cast<long long>(isReachable.size()))
                isReachable.resize(child + 1);
            if (child >= 0 && !isReachable[child]) {
                isReachable[child] = true;
                stack.push_back(child);
            }
        }
    }
    writeFile(output, kind, [&](Writer& writer) {
        for (std::size_t index = 0; index < isReachable.size(); ++index) {
            NodeRecord record;
            if (isReachable[index])
                describeNode(index, record);
            writer.addNode(record);
        }
    });
}

/// Returns the address of a primitive, given itself, a pointer, a smart pointer or pbrt-v4's tagged pointer.
/// The second parameter ranks the overloads.
template <class Primitive>
const Primitive* getAddress(Primitive* const& pointer, int)
{
    return pointer;
}
template <class Pointer>
auto getAddress(const Pointer& pointer, int) -> decltype(pointer.get())
{
    return pointer.get();
}
template <class Pointer>
auto getAddress(const Pointer& pointer, int) -> decltype(pointer.ptr())
{
    return pointer.ptr();
}
template <class Primitive>
const Primitive* getAddress(const Primitive& primitive, long)
{
    return std::addressof(primitive);
}

/// Maps the primitives in a tree to their indices in a list. `Address` is the tree's pointer type.
template <class Address>
class PrimitiveIndices {
public:
    template <class List>
    explicit PrimitiveIndices(const List& primitives)
    {
        long long index = 0;
        for (const auto& primitive : primitives)
            m_indices.emplace(getAddress(primitive, 0), index++);
    }

    /// Returns -1, which Raygrove reports as an unknown triangle, if `primitive` is not in the list.
    template <class Primitive>
    long long findIndex(const Primitive& primitive) const
    {
        const auto entry = m_indices.find(getAddress(primitive, 0));
        return entry == m_indices.end() ? -1 : entry->second;
    }

private:
    std::unordered_map<Address, long long> m_indices;
};

} // namespace detail

/// Writes a BVH whose nodes point to their children. `describeNode(node, record, children)` sets the bounds
/// and triangles of `record`, and appends the node's children to a `std::vector<const Node*>`; null is
/// skipped. Nodes are numbered breadth-first. A cycle or a shared child is written as such, and Raygrove
/// reports it.
template <class Node, class DescribeNode>
void writePointerTree(const Output& output, const Node* root, DescribeNode describeNode)
{
    detail::writeFile(output, Kind::Bvh, [&](Writer& writer) {
        std::vector<const Node*> queue(root ? 1 : 0, root);
        std::unordered_map<const Node*, long long> indices{{root, 0}};
        for (std::size_t index = 0; index < queue.size(); ++index) {
            NodeRecord record;
            std::vector<const Node*> children;
            describeNode(*queue[index], record, children);
            for (const Node* child : children) {
                if (child && indices.emplace(child, queue.size()).second)
                    queue.push_back(child);
                if (child)
                    record.children.push_back(indices[child]);
            }
            writer.addNode(record);
        }
    });
}

// In the calls below, `primitives` holds the primitives, or pointers to them, in the order of the mesh file.

/// GAMES101's BVHBuildNode: writeGames101Bvh("tree.json", bunny.bvh->root, bunny.triangles).
template <class Node, class List>
void writeGames101Bvh(const Output& output, const Node* root, const List& primitives)
{
    const detail::PrimitiveIndices<decltype(detail::getAddress(root->object, 0))> indices(primitives);
    writePointerTree(output, root,
                     [&](const Node& node, NodeRecord& record, std::vector<const Node*>& children) {
                         record.setBounds(node.bounds.pMin, node.bounds.pMax);
                         children = {node.left, node.right};
                         if (!node.left && !node.right && node.object)
                             record.triangles.push_back(indices.findIndex(node.object));
                     });
}

/// CS184's BVHNode, at the end of BVHAccel's constructor: writeCs184Bvh("tree.json", root, _primitives).
template <class Node, class List>
void writeCs184Bvh(const Output& output, const Node* root, const List& primitives)
{
    const detail::PrimitiveIndices<decltype(detail::getAddress(*root->start, 0))> indices(primitives);
    writePointerTree(output, root,
                     [&](const Node& node, NodeRecord& record, std::vector<const Node*>& children) {
                         record.setBounds(node.bb.min, node.bb.max);
                         children = {node.l, node.r};
                         if (!node.l && !node.r)
                             for (auto primitive = node.start; primitive != node.end; ++primitive)
                                 record.triangles.push_back(indices.findIndex(*primitive));
                     });
}

/// The bvh_node of Ray Tracing: The Next Week, version 4, with `left` and `right` made public:
/// writeNextWeekBvh("tree.json", bvh_node(world), world.objects).
template <class Node, class List>
void writeNextWeekBvh(const Output& output, const Node& root, const List& primitives)
{
    using Address = decltype(detail::getAddress(root.left, 0));
    using Hittable = typename std::remove_pointer<Address>::type;
    const detail::PrimitiveIndices<const Hittable*> indices(primitives);
    writePointerTree<Hittable>(
        output, &root,
        [&](const Hittable& object, NodeRecord& record, std::vector<const Hittable*>& children) {
            const auto box = object.bounding_box();
            record.min = {{box.x.min, box.y.min, box.z.min}};
            record.max = {{box.x.max, box.y.max, box.z.max}};
            const auto* node = dynamic_cast<const Node*>(&object);
            if (!node)
                return record.triangles.push_back(indices.findIndex(object));
            // A node with one object has it on both sides, and objects have no box test of their own.
            children = {&*node->left, &*node->right};
            children.resize(children[0] == children[1] ? 1 : 2);
            if (dynamic_cast<const Node*>(children.front()) || dynamic_cast<const Node*>(children.back()))
                return;
            for (const Hittable* child : children)
                record.triangles.push_back(indices.findIndex(child));
            children.clear();
        });
}

/// The 32-byte BVHNode of Jacco Bikker's "How to build a BVH": writeBikkerBvh("tree.json", bvhNode, triIdx).
template <class Nodes, class Indices>
void writeBikkerBvh(const Output& output, const Nodes& nodes, const Indices& triangleIndices)
{
    detail::writeArrayTree(output, Kind::Bvh, [&](std::size_t index, NodeRecord& record) {
        const auto& node = nodes[index];
        const long long first = node.leftFirst;
        record.setBounds(node.aabbMin, node.aabbMax);
        if (node.triCount == 0)
            record.children = {first, first + 1};
        for (long long slot = first; slot < first + node.triCount; ++slot)
            record.triangles.push_back(triangleIndices[slot]);
    });
}

/// A tinybvh::BVH, which has the same nodes: writeTinyBvh("tree.json", bvh).
template <class Bvh>
void writeTinyBvh(const Output& output, const Bvh& bvh)
{
    writeBikkerBvh(output, bvh.bvhNode, bvh.primIdx);
}

/// The LinearBVHNode of pbrt-v3 and pbrt-v4. The build reorders the primitives, so copy them before it:
/// writePbrtBvh("tree.json", nodes, primitives, originalPrimitives).
template <class Nodes, class OrderedList, class List>
void writePbrtBvh(const Output& output, const Nodes& nodes, const OrderedList& orderedPrimitives,
                  const List& primitives)
{
    const detail::PrimitiveIndices<decltype(detail::getAddress(orderedPrimitives[0], 0))> indices(primitives);
    detail::writeArrayTree(output, Kind::Bvh, [&](std::size_t index, NodeRecord& record) {
        const auto& node = nodes[index];
        record.setBounds(node.bounds.pMin, node.bounds.pMax);
        if (node.nPrimitives == 0)
            record.children = {static_cast<long long>(index + 1), node.secondChildOffset};
        for (int offset = 0; offset < node.nPrimitives; ++offset)
            record.triangles.push_back(indices.findIndex(orderedPrimitives[node.primitivesOffset + offset]));
    });
}

/// pbrt-v3's KdAccelNode and pbrt-v4's KdTreeNode: writePbrtKdTree("tree.json", nodes, primitiveIndices,
/// bounds).
template <class Nodes, class Indices, class Bounds>
void writePbrtKdTree(const Output& output, const Nodes& nodes, const Indices& primitiveIndices,
                     const Bounds& bounds)
{
    detail::writeArrayTree(output, Kind::Kd, [&](std::size_t index, NodeRecord& record) {
        const auto& node = nodes[index];
        record.setBounds(bounds.pMin, bounds.pMax);
        if (!node.IsLeaf()) {
            record.axis = node.SplitAxis();
            record.split = node.SplitPos();
            record.children = {static_cast<long long>(index + 1), node.AboveChild()};
        } else if (node.nPrimitives() == 1) {
            // The index of a single primitive shares this field's storage, under a name that differs by
            // version.
            record.triangles.push_back(node.primitiveIndicesOffset);
        } else {
            for (int offset = 0; offset < node.nPrimitives(); ++offset)
                record.triangles.push_back(primitiveIndices[node.primitiveIndicesOffset + offset]);
        }
    });
}

} // namespace raygrove_tree
// NOLINTEND(modernize-*, readability-container-contains, readability-redundant-typename)
