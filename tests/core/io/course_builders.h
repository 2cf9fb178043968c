// Small builders that produce the node layouts of well-known courses and libraries. The member names are
// those that docs/examples/raygrove_tree.h reads.
#pragma once

#include "core/accel/kdtree/kd_tree.h"
#include "core/scene/mesh.h"

#include <algorithm>
#include <deque>
#include <memory>
#include <numeric>
#include <span>

// NOLINTBEGIN(readability-identifier-naming): the names are those of the original layouts
namespace raygrove::course_builders {

struct Bounds {
    Vec3 pMin, pMax;
};

struct Primitive {
    Aabb box;
};

inline std::vector<Primitive> makePrimitives(const Mesh& mesh)
{
    std::vector<Primitive> primitives;
    primitives.reserve(mesh.triangleCount());
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index)
        primitives.push_back({mesh.getTriangle(index).bounds()});
    return primitives;
}

/// Sorts `items` along the longest axis of their union, which it returns.
Aabb sortAlongLongestAxis(auto&& items, const auto& getBox)
{
    Aabb box;
    for (const auto& item : items)
        box.extend(getBox(item));
    std::ranges::sort(items, {},
                      [&](const auto& item) { return getBox(item).center()[getMaxAxis(box.size())]; });
    return box;
}

inline Aabb sortPrimitives(std::span<Primitive*> primitives)
{
    return sortAlongLongestAxis(primitives, [](const Primitive* primitive) { return primitive->box; });
}

struct Games101Node {
    Bounds bounds;
    Games101Node* left = nullptr;
    Games101Node* right = nullptr;
    Primitive* object = nullptr;
};

inline Games101Node* buildGames101(std::span<Primitive*> objects, std::deque<Games101Node>& pool)
{
    const Aabb box = sortPrimitives(objects);
    Games101Node& node = pool.emplace_back(Bounds{box.min, box.max});
    if (objects.size() == 1) {
        node.object = objects.front();
    } else {
        node.left = buildGames101(objects.first(objects.size() / 2), pool);
        node.right = buildGames101(objects.subspan(objects.size() / 2), pool);
    }
    return &node;
}

struct Cs184Node {
    Aabb bb;
    std::span<Primitive*>::iterator start, end;
    Cs184Node* l = nullptr;
    Cs184Node* r = nullptr;
};

inline Cs184Node* buildCs184(std::span<Primitive*> primitives, std::deque<Cs184Node>& pool)
{
    Cs184Node& node = pool.emplace_back(sortPrimitives(primitives), primitives.begin(), primitives.end());
    if (primitives.size() > 4) {
        node.l = buildCs184(primitives.first(primitives.size() / 2), pool);
        node.r = buildCs184(primitives.subspan(primitives.size() / 2), pool);
    }
    return &node;
}

struct Hittable {
    struct Interval {
        double min, max;
    };
    struct Intervals {
        Interval x, y, z;
    };

    virtual ~Hittable() = default;
    Intervals bounding_box() const
    {
        return {{box.min.x, box.max.x}, {box.min.y, box.max.y}, {box.min.z, box.max.z}};
    }

    Aabb box;
};

struct NextWeekNode : Hittable {
    explicit NextWeekNode(std::span<std::shared_ptr<Hittable>> objects)
        : left(objects.front()), right(objects.back())
    {
        box = sortAlongLongestAxis(objects, [](const auto& object) { return object->box; });
        if (objects.size() > 2) {
            left = std::make_shared<NextWeekNode>(objects.first(objects.size() / 2));
            right = std::make_shared<NextWeekNode>(objects.subspan(objects.size() / 2));
        }
    }

    std::shared_ptr<Hittable> left, right;
};

struct TinyBvh {
    struct Node {
        Vec3 aabbMin;
        uint32_t leftFirst;
        Vec3 aabbMax;
        uint32_t triCount;
    };
    static_assert(sizeof(Node) == 32);

    /// Node 1 is unused, so that siblings share a cache line; here it holds an invalid range.
    explicit TinyBvh(const Mesh& mesh)
        : bvhNode{{{}, 0, {}, mesh.triangleCount()}, {{}, UINT32_MAX, {}, UINT32_MAX}},
          primIdx(mesh.triangleCount())
    {
        std::ranges::iota(primIdx, 0);
        for (size_t index = 0; index < bvhNode.size(); index += index == 0 ? 2 : 1) {
            const uint32_t first = bvhNode[index].leftFirst;
            const uint32_t count = bvhNode[index].triCount;
            const Aabb box =
                sortAlongLongestAxis(std::span(primIdx).subspan(first, count),
                                     [&](uint32_t triangle) { return mesh.getTriangle(triangle).bounds(); });
            const bool isLeaf = count <= 2;
            bvhNode[index] = {box.min, isLeaf ? first : uint32_t(bvhNode.size()), box.max,
                              isLeaf ? count : 0};
            if (!isLeaf)
                bvhNode.insert(bvhNode.end(),
                               {{{}, first, {}, count / 2}, {{}, first + count / 2, {}, count - count / 2}});
        }
    }

    std::vector<Node> bvhNode;
    std::vector<uint32_t> primIdx;
};

struct TaggedPointer {
    const void* ptr() const { return primitive; }

    const Primitive* primitive;
};

struct LinearBvhNode {
    Bounds bounds;
    union {
        int primitivesOffset;
        int secondChildOffset;
    };
    uint16_t nPrimitives;
};

inline void buildLinearBvh(std::span<Primitive*> primitives, std::vector<LinearBvhNode>& nodes,
                           std::vector<TaggedPointer>& orderedPrimitives)
{
    const Aabb box = sortPrimitives(primitives);
    const size_t index = nodes.size();
    nodes.push_back({{box.min, box.max}, {int(orderedPrimitives.size())}, 0});
    if (primitives.size() <= 3) {
        nodes[index].nPrimitives = primitives.size();
        for (const Primitive* primitive : primitives)
            orderedPrimitives.push_back({primitive});
        return;
    }
    buildLinearBvh(primitives.first(primitives.size() / 2), nodes, orderedPrimitives);
    nodes[index].secondChildOffset = nodes.size();
    buildLinearBvh(primitives.subspan(primitives.size() / 2), nodes, orderedPrimitives);
}

struct PbrtKdTree {
    struct Node {
        float SplitPos() const { return split; }
        int nPrimitives() const { return flags >> 2; }
        int SplitAxis() const { return flags & 3; }
        bool IsLeaf() const { return SplitAxis() == 3; }
        int AboveChild() const { return flags >> 2; }

        union {
            float split;
            int onePrimitiveIndex;
            int primitiveIndicesOffset;
        };
        int flags;
    };

    void buildNode(const Mesh& mesh, const Aabb& cell, std::vector<int> triangles, int depth)
    {
        std::erase_if(triangles, [&](int triangle) {
            return computeIntersection(cell, mesh.getTriangle(triangle).bounds()).isEmpty();
        });
        const size_t index = nodes.size();
        if (triangles.size() <= 1 || depth == 9) {
            Node& leaf = nodes.emplace_back();
            leaf.flags = int(triangles.size()) << 2 | 3;
            if (triangles.size() == 1) {
                leaf.onePrimitiveIndex = triangles.front();
            } else {
                leaf.primitiveIndicesOffset = primitiveIndices.size();
                primitiveIndices.append_range(triangles);
            }
            return;
        }
        const int axis = depth % 3;
        nodes.push_back({{cell.center()[axis]}, axis});
        const auto [below, above] = splitCell(cell, axis, cell.center()[axis]);
        buildNode(mesh, below, triangles, depth + 1);
        nodes[index].flags |= int(nodes.size()) << 2;
        buildNode(mesh, above, triangles, depth + 1);
    }

    std::vector<Node> nodes;
    std::vector<int> primitiveIndices;
};

} // namespace raygrove::course_builders
// NOLINTEND(readability-identifier-naming)
