// Ray intersection queries. Each function runs on the calling thread and returns the same hits as brute
// force.
#pragma once

#include "core/geometry/ray.h"
#include "core/trace/tree.h"

#include <span>

namespace raygrove::inline trace {

enum class Query { ClosestHit, AnyHit };

/// Uses the SIMD kernels. Throws `Cancelled` with low latency, even for `BruteForce`. Requires `tMin` >= 0
/// for every ray.
void intersectRays(const Tree& tree, Query query, std::span<const Ray> rays, std::span<Hit> hits,
                   const Progress& progress);

inline constexpr int tileSize = 8;
inline constexpr int raysPerTile = tileSize * tileSize;

/// Returns the pixel offset of ray `index` in a tile. Rays are in Morton order, so that each SIMD packet is
/// spatially coherent.
inline glm::ivec2 getTilePixel(int index)
{
    static constexpr auto pixels = [] {
        const auto compactBits = [](size_t bits) {
            return int((bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4));
        };
        std::array<std::array<int, 2>, raysPerTile> table{};
        for (size_t bits = 0; bits < table.size(); ++bits)
            table[bits] = {compactBits(bits), compactBits(bits >> 1)};
        return table;
    }();
    return {pixels[index][0], pixels[index][1]};
}

/// Rays with a common origin. Hits are correct for arbitrary `directions`; traversal is fastest for the
/// coherent directions of a square pixel tile.
struct RayTile {
    struct alignas(64) Intervals {
        std::array<float, raysPerTile> tMin, tMax;
    };

    alignas(64) std::array<std::array<float, raysPerTile>, 3> directions;
    Vec3 origin;
    const Intervals* intervals = nullptr; ///< Null if every ray is unbounded.

    /// `rays` has `raysPerTile` elements with the same origin. Their intervals are ignored.
    static RayTile fromRays(std::span<const Ray> rays);

    Ray getRay(int index) const
    {
        return {origin,
                intervals ? intervals->tMin[index] : 0,
                {directions[0][index], directions[1][index], directions[2][index]},
                intervals ? intervals->tMax[index] : infinity};
    }
};

struct HitTile {
    alignas(64) std::array<float, raysPerTile> t; ///< Unspecified for a miss.
    alignas(64) std::array<uint32_t, raysPerTile> triangles;

    Hit getHit(int index) const
    {
        return {triangles[index] == invalidTriangleIndex ? infinity : t[index], triangles[index]};
    }
};

/// Writes the closest hit of each ray to `hits`. Requires `tree` to have a wide BVH: it is not brute force,
/// and `needsGenericTraversal()` is false.
void traceTile(const Tree& tree, const RayTile& rays, HitTile& hits, const Progress& progress);

/// Equals intersectRays() for the closest hits of `raysPerTile` rays with the same origin.
void intersectTileRays(const Tree& tree, std::span<const Ray> rays, std::span<Hit> hits,
                       const Progress& progress);

enum class StackKind {
    Full,
    /// A fixed-size stack; traversal restarts from the root when it underflows.
    Short,
    /// Escape links for a BVH, ropes for a KD-tree.
    Stackless,
};

/// Options for traversing the original accelerator, as opposed to the wide BVH.
struct TraversalOptions {
    bool nearChildFirst = true;
    bool pruneByDistance = true; ///< BVH only: cull nodes whose `tNear` is beyond the closest hit.
    bool earlyExit = true;       ///< KD-tree and grid: terminate once a hit precedes the next cell.
    bool mailbox = false;        ///< For disjoint cells: skip triangles already tested against the ray.
    StackKind stack = StackKind::Full;
    int shortStackSize = 4;

    bool operator==(const TraversalOptions&) const = default;
};

/// A step of a grid's DDA, along the axis whose next cell boundary is nearest.
struct GridStep {
    int axis = 0;
    Vec3 boundaryDistances{0};
};

/// The relative costs of a box test, a plane test and a triangle test.
inline constexpr Vec3 defaultTestWeights{1, 0.3f, 1.5f};

/// Traversal counters for one ray.
struct TraversalStats {
    uint32_t visitedNodeCount = 0; ///< Interior nodes and leaves.
    uint32_t boxTestCount = 0;
    uint32_t planeTestCount = 0;
    uint32_t triangleTestCount = 0;
    uint32_t visitedLeafCount = 0;
    uint32_t maxStackDepth = 0;
    uint32_t offPathNodeCount = 0;     ///< Visited nodes that are not on the path from the root to the hit.
    uint32_t enteredInstanceCount = 0; ///< Transformations of the ray into an object space.
    uint32_t blasNodeCount = 0;        ///< The part of `visitedNodeCount` that is in BLASes.

    uint32_t testCount() const { return boxTestCount + planeTestCount + triangleTestCount; }
    float computeWeightedCost(Vec3 weights) const
    {
        return glm::dot(weights, Vec3(boxTestCount, planeTestCount, triangleTestCount));
    }

    bool operator==(const TraversalStats&) const = default;
};

/// Traverses the original accelerator and writes per-ray counters to `stats`, which may be empty.
void traceWithStats(const Tree& tree, Query query, const TraversalOptions& options, std::span<const Ray> rays,
                    std::span<Hit> hits, std::span<TraversalStats> stats, const Progress& progress);

} // namespace raygrove::inline trace
