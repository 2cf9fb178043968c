// A traversal as students write it, with a switch for each common bug. It computes in double precision, and
// decides whatever single precision could decide either way in favor of the hit that a user reported.
#pragma once

#include "core/trace/hit_table.h"
#include "core/trace/trace.h"

namespace raygrove::inline teaching {

/// The point where a ray's line meets a triangle.
struct Crossing {
    uint32_t triangle = invalidTriangleIndex;
    double t = infinity;
    double tError = 0;       ///< A bound on the error of `t` in single precision.
    double determinant = 0;  ///< Möller and Trumbore's; positive for a counterclockwise front face.
    double lateralError = 0; ///< The distance by which rounding can displace the ray, in mesh units.
    bool isOnEdge = false;   ///< Within `lateralError` of an edge, on either side.

    explicit operator bool() const { return triangle != invalidTriangleIndex; }
};

/// Ignores `tMin` and `tMax`. The result is false if the line misses `triangle` by more than rounding error.
Crossing findCrossing(const Mesh& mesh, uint32_t triangle, const Ray& ray);
/// As above, for a `hit` that is known to exist, or a miss.
Crossing toCrossing(const Mesh& mesh, const Hit& hit, const Ray& ray);
/// As above, for the triangle that `reported` names.
Crossing findCrossing(const Mesh& mesh, const ReportedHit& reported, const Ray& ray);

/// Whether `reported` equals `expected` up to rounding, or is another triangle at the same distance.
bool isEquivalentHit(const Mesh& mesh, const Ray& ray, Query query, const ReportedHit& reported,
                     const Crossing& expected);

struct TextbookBugs {
    enum class Selection { Closest, First, ClosestInFirstLeaf, Last, LowestIndex, HighestIndex };
    enum class ChildOrder { NearFirst, LeftFirst, RightFirst };
    enum class SlabTest {
        Correct,
        /// tNear < tFar, which fails for an AABB without thickness.
        Strict,
        /// As `Strict`, on the AABB of each triangle, as in any tree with one triangle per leaf.
        StrictPerTriangle,
        /// The slab's distances are not exchanged for a negative direction.
        Unsorted,
    };

    Selection selection = Selection::Closest;
    ChildOrder childOrder = ChildOrder::NearFirst;
    SlabTest slabTest = SlabTest::Correct;
    bool assumesLowerCellIsNear = false; ///< In a KD-tree, whatever the direction's sign.
    int culledSign = 0;                  ///< Rejects the triangles whose determinant has this sign.
    double minDeterminant = 0;           ///< In absolute value.
    double minT = 0;
    bool ignoresTMin = false, ignoresTMax = false;
    bool acceptsNegativeT = false;
    bool entersBoxesBehindOrigin = false;
};

/// `tree` must have a hierarchy whose leaves reference triangles.
Crossing traceTextbook(const Tree& tree, const Ray& ray, Query query, const TextbookBugs& bugs,
                       const ReportedHit& reported);

} // namespace raygrove::inline teaching
