#include "core/teaching/textbook_traversal.h"

#include "core/accel/node_view.h"
#include "core/scene/file_indices.h"

#include <algorithm>
#include <cmath>

namespace raygrove::inline teaching {
namespace {

/// The relative error that is allowed a single-precision intersection: 16 roundings.
constexpr double roundingAllowance = 0x1p-20;

double computeLateralError(const Ray& ray, const Aabb& box)
{
    const Vec3 reach = glm::max(glm::abs(box.min - ray.origin), glm::abs(box.max - ray.origin));
    return roundingAllowance * (getMaxComponent(glm::abs(ray.origin)) + getMaxComponent(reach));
}

bool isWithinError(const ReportedHit& reported, const Crossing& crossing, double extraError = 0)
{
    return !reported.t ||
           std::abs(*reported.t - crossing.t) <= reported.tTolerance + crossing.tError + extraError;
}

class TextbookTraverser {
public:
    TextbookTraverser(const Tree& tree, const Ray& ray, Query query, const TextbookBugs& bugs,
                      const ReportedHit& reported)
        : m_tree(tree), m_ray(ray), m_query(query), m_bugs(bugs), m_reported(reported),
          m_tMin(bugs.acceptsNegativeT ? -infinity
                                       : std::max<double>(bugs.ignoresTMin ? 0 : ray.tMin, bugs.minT)),
          m_tMax(bugs.ignoresTMax ? infinity : ray.tMax)
    {
    }

    Crossing traverse(const NodeView& root)
    {
        std::vector<Entry> stack;
        stack.reserve(64);
        stack.push_back(intersectNode(root));
        while (!stack.empty()) {
            const Entry entry = stack.back();
            stack.pop_back();
            if (entry.tNear > entry.tFar || canCull(entry))
                continue;
            for (const uint32_t triangle : entry.node.triangles())
                if (intersectTriangle(triangle) && m_bugs.selection == Selection::First)
                    return m_hit;
            if (m_hit && m_bugs.selection == Selection::ClosestInFirstLeaf)
                return m_hit;
            pushChildren(entry, stack);
        }
        return m_hit;
    }

private:
    using Selection = TextbookBugs::Selection;
    using SlabTest = TextbookBugs::SlabTest;
    using ChildOrder = TextbookBugs::ChildOrder;

    struct Entry {
        NodeView node;
        double tNear, tFar;
        double sortKey; ///< `tNear` without the padding for rounding error.
    };

    bool canCull(const Entry& entry) const
    {
        return m_bugs.selection == Selection::Closest && !m_bugs.acceptsNegativeT && entry.tNear > m_hit.t;
    }

    /// Whether the ray enters and leaves a slab of `box` at the same single-precision distance.
    bool hasZeroThickness(const Aabb& box) const
    {
        for (int axis = 0; axis < 3; ++axis)
            if (m_ray.direction[axis] != 0 &&
                box.min[axis] - m_ray.origin[axis] == box.max[axis] - m_ray.origin[axis])
                return true;
        return false;
    }

    Entry intersectNode(const NodeView& node) const
    {
        const Entry miss{node, infinity, -infinity, 0};
        if (m_bugs.slabTest == SlabTest::Strict && hasZeroThickness(node.box))
            return miss;
        const double start = m_bugs.entersBoxesBehindOrigin ? -infinity : std::max(m_tMin, 0.0);
        Entry entry{node, std::min(start, 0.0), m_tMax, start};
        const double padding = computeLateralError(m_ray, node.box);
        for (int axis = 0; axis < 3; ++axis) {
            const double lower = double(node.box.min[axis]) - m_ray.origin[axis];
            const double upper = double(node.box.max[axis]) - m_ray.origin[axis];
            const double direction = m_ray.direction[axis];
            if (direction == 0 ? lower > padding || upper < -padding
                               : direction < 0 && m_bugs.slabTest == SlabTest::Unsorted && lower < upper)
                return miss;
            if (direction == 0)
                continue;
            const double tNear = (direction < 0 ? upper : lower) / direction;
            const double tPadding = padding / std::abs(direction);
            entry.sortKey = std::max(entry.sortKey, tNear);
            entry.tNear = std::max(entry.tNear, tNear - tPadding);
            entry.tFar = std::min(entry.tFar, (direction < 0 ? lower : upper) / direction + tPadding);
        }
        return entry;
    }

    void pushChildren(const Entry& parent, std::vector<Entry>& stack) const
    {
        if (m_bugs.assumesLowerCellIsNear && !parent.node.isLeaf()) {
            const NodeView below = parent.node.getChild(0);
            const int axis = parent.node.splitAxis();
            const double tSplit = (double(below.box.max[axis]) - m_ray.origin[axis]) / m_ray.direction[axis];
            stack.push_back({parent.node.getChild(1), std::max(parent.tNear, tSplit), parent.tFar, 0});
            stack.push_back({below, parent.tNear, std::min(parent.tFar, tSplit), 0});
            return;
        }
        const size_t base = stack.size();
        for (uint32_t childIndex = 0; childIndex < parent.node.childCount(); ++childIndex)
            stack.push_back(intersectNode(parent.node.getChild(childIndex)));
        if (m_bugs.childOrder == ChildOrder::RightFirst)
            return;
        // The top of the stack is visited first, and the lower index breaks ties.
        std::ranges::sort(std::span(stack).subspan(base), std::greater(), [&](const Entry& entry) {
            return std::pair(m_bugs.childOrder == ChildOrder::NearFirst ? entry.sortKey : 0,
                             entry.node.index);
        });
    }

    /// Whether the user's traversal evidently accepted `crossing`.
    bool isReported(const Crossing& crossing) const
    {
        if (!m_reported || m_query == Query::AnyHit)
            return bool(m_reported);
        const double tolerance = m_reported.t == 0 || m_tMin > 0 ? m_reported.tTolerance : 0;
        if (m_reported.t &&
            (*m_reported.t < m_tMin - tolerance || *m_reported.t > m_tMax + m_reported.tTolerance))
            return false;
        return m_reported.triangle ? m_reported.triangle == m_tree.mesh->getFileIndex(crossing.triangle)
                                   : isWithinError(m_reported, crossing);
    }

    bool isAccepted(const Crossing& crossing) const
    {
        const double determinantExcess = std::abs(crossing.determinant) - m_bugs.minDeterminant;
        const double determinantError = 1e-4 * m_bugs.minDeterminant;
        const double tExcess = std::min(crossing.t - m_tMin, m_tMax - crossing.t);
        if (crossing.determinant * m_bugs.culledSign > 0 || determinantExcess < -determinantError ||
            tExcess < -crossing.tError ||
            (m_bugs.slabTest == SlabTest::StrictPerTriangle &&
             hasZeroThickness(m_tree.mesh->getTriangle(crossing.triangle).bounds())))
            return false;
        const bool isMarginal =
            crossing.isOnEdge || determinantExcess <= determinantError || tExcess <= crossing.tError;
        return !isMarginal || isReported(crossing);
    }

    /// Returns whether the triangle is hit.
    bool intersectTriangle(uint32_t triangle)
    {
        const Crossing crossing = findCrossing(*m_tree.mesh, triangle, m_ray);
        if (!crossing || !isAccepted(crossing))
            return false;
        if (!m_hit || replacesHit(crossing))
            m_hit = crossing;
        return true;
    }

    bool replacesHit(const Crossing& crossing) const
    {
        switch (m_bugs.selection) {
        case Selection::Last:
            return true;
        case Selection::LowestIndex:
            return crossing.triangle < m_hit.triangle;
        case Selection::HighestIndex:
            return crossing.triangle > m_hit.triangle;
        default:
            return crossing.t < m_hit.t;
        }
    }

    const Tree& m_tree;
    const Ray& m_ray;
    Query m_query;
    const TextbookBugs& m_bugs;
    const ReportedHit& m_reported;
    double m_tMin, m_tMax;
    Crossing m_hit;
};

} // namespace

Crossing findCrossing(const Mesh& mesh, uint32_t triangle, const Ray& ray)
{
    const Triangle vertices = mesh.getTriangle(triangle);
    const DVec3 direction = ray.direction;
    const DVec3 a = DVec3(vertices.a) - DVec3(ray.origin);
    const DVec3 b = DVec3(vertices.b) - DVec3(ray.origin);
    const DVec3 c = DVec3(vertices.c) - DVec3(ray.origin);
    const DVec3 normal = vertices.areaVector();
    const double denominator = glm::dot(direction, normal);
    if (denominator == 0)
        return {};
    // Each edge function is the ray's distance from that edge, scaled by the edge and the direction.
    const DVec3 edgeFunctions =
        std::copysign(1.0, denominator) * DVec3(glm::dot(direction, glm::cross(b, c - b)),
                                                glm::dot(direction, glm::cross(c, a - c)),
                                                glm::dot(direction, glm::cross(a, b - a)));
    const double minEdgeFunction = std::min({edgeFunctions.x, edgeFunctions.y, edgeFunctions.z});
    const double edgeLength = std::max({glm::length(b - a), glm::length(c - b), glm::length(a - c)});
    const double lateralError = computeLateralError(ray, vertices.bounds());
    const double edgeError = lateralError * edgeLength * glm::length(direction);
    if (minEdgeFunction < -edgeError)
        return {};
    return {.triangle = triangle,
            .t = glm::dot(a, normal) / denominator,
            .tError = lateralError * edgeLength * edgeLength / std::abs(denominator),
            .determinant = -denominator,
            .lateralError = lateralError,
            .isOnEdge = minEdgeFunction <= edgeError};
}

Crossing toCrossing(const Mesh& mesh, const Hit& hit, const Ray& ray)
{
    if (!hit)
        return {};
    // A ray in the plane of a 2D mesh hits an edge, and has no crossing.
    const Crossing crossing = findCrossing(mesh, hit.triangle, ray);
    return crossing ? crossing : Crossing{hit.triangle, hit.t, 16 * roundingAllowance * hit.t};
}

Crossing findCrossing(const Mesh& mesh, const ReportedHit& reported, const Ray& ray)
{
    const std::optional<uint32_t> triangle =
        reported.triangle ? findTriangleIndex(mesh, *reported.triangle) : std::nullopt;
    return triangle ? findCrossing(mesh, *triangle, ray) : Crossing();
}

bool isEquivalentHit(const Mesh& mesh, const Ray& ray, Query query, const ReportedHit& reported,
                     const Crossing& expected)
{
    if (!reported || !expected || query == Query::AnyHit)
        return bool(reported) == bool(expected);
    if (!reported.triangle || reported.triangle == mesh.getFileIndex(expected.triangle))
        return isWithinError(reported, expected);
    const Crossing tie = findCrossing(mesh, reported, ray);
    return tie && std::abs(tie.t - expected.t) <= tie.tError + expected.tError &&
           isWithinError(reported, expected, std::min(tie.tError, 16 * expected.tError));
}

Crossing traceTextbook(const Tree& tree, const Ray& ray, Query query, const TextbookBugs& bugs,
                       const ReportedHit& reported)
{
    const std::optional<NodeView> root = NodeView::fromRoot(tree.accelerator);
    return root ? TextbookTraverser(tree, ray, query, bugs, reported).traverse(*root) : Crossing();
}

} // namespace raygrove::inline teaching
