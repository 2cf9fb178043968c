// An object-median BVH builder with optional bugs, independent of Raygrove's builders.
#pragma once

#include "core/accel/bvh/bvh.h"
#include "core/scene/mesh.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>

namespace raygrove {

struct FaultyBuilder {
    size_t leafSize = 4;
    int maxDepth = 64;
    int axisCount = 3; ///< The longest of the first `axisCount` axes is split.
    bool sortsTriangles = true;
    double leftFraction = 0.5;
    bool duplicatesStraddlers = false;
    bool wrapsChildren = false; ///< Each node gets a parent that has no other child.
    std::function<Aabb(const Aabb&)> mapBounds = std::identity();

    Bvh build(const Mesh& mesh) const
    {
        std::vector<uint32_t> triangles(mesh.triangleCount());
        std::ranges::iota(triangles, 0);
        Bvh bvh{BlockVector<BvhNode>(1)};
        buildNode(mesh, bvh, 0, triangles, 0);
        return bvh;
    }

    void buildNode(const Mesh& mesh, Bvh& bvh, uint32_t node, std::vector<uint32_t> triangles,
                   int depth) const
    {
        Aabb box;
        for (const uint32_t triangle : triangles)
            box.extend(mesh.getTriangle(triangle).bounds());
        const auto addChildren = [&](uint32_t count) {
            const uint32_t first = bvh.nodes.size();
            bvh.nodes[node] = BvhNode{mapBounds(box), first, count, LeafReason::Interior};
            bvh.nodes.resize(first + count);
            return first;
        };
        if (wrapsChildren)
            node = addChildren(1);
        if (triangles.size() <= leafSize || depth >= maxDepth) {
            bvh.nodes[node] = BvhNode{mapBounds(box), uint32_t(bvh.primIndices.size()),
                                      uint32_t(triangles.size()), LeafReason::Imported};
            bvh.primIndices.append_range(triangles);
            return;
        }
        const int axis = getMaxAxis(box.size() * Vec3(1, axisCount > 1, axisCount > 2));
        const auto getCenter = [&](uint32_t triangle) {
            return mesh.getTriangle(triangle).bounds().center()[axis];
        };
        if (sortsTriangles)
            std::ranges::stable_sort(triangles, {}, getCenter);
        const auto middle = triangles.begin() + std::max<int>(1, leftFraction * triangles.size());
        std::vector left(triangles.begin(), middle);
        if (duplicatesStraddlers && depth < 6)
            std::copy_if(middle, triangles.end(), std::back_inserter(left), [&](uint32_t triangle) {
                return mesh.getTriangle(triangle).bounds().min[axis] <= getCenter(*middle);
            });
        const uint32_t first = addChildren(2);
        buildNode(mesh, bvh, first, left, depth + 1);
        buildNode(mesh, bvh, first + 1, {middle, triangles.end()}, depth + 1);
    }
};

} // namespace raygrove
