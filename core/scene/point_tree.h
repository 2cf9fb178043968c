// Finds the points of a planar set that lie in a triangle, in sublinear time.
#pragma once

#include "core/geometry/vector.h"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace raygrove::inline scene {

/// Returns twice the area of the triangle, negated if it is clockwise.
inline double computeSignedArea(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// An implicit median-split tree of oriented boxes (Gottschalk, Lin and Manocha 1996). Unlike axis-aligned
/// boxes or grid cells, they separate a row of points in any direction from a thin triangle beside it.
class PointTree {
public:
    struct Entry {
        glm::dvec2 position;
        uint32_t index;
    };
    using Corners = std::array<glm::dvec2, 3>; ///< A counterclockwise triangle.

    /// `maxCoordinate` bounds the magnitudes of the entries and of the triangles, and so their rounding
    /// errors.
    PointTree(std::vector<Entry> entries, double maxCoordinate);

    /// True if `predicate` accepts an entry inside `triangle` or on its boundary. Adds the number of boxes
    /// and entries tested to `stepCount`.
    bool containsAny(const Corners& triangle, const auto& predicate, size_t& stepCount) const
    {
        const auto searchNode = [&](this const auto& self, size_t node,
                                    std::span<const Entry> entries) -> bool {
            if (entries.size() > leafSize) {
                ++stepCount;
                const size_t leftCount = entries.size() / 2;
                return m_boxes[node].overlaps(triangle) && (self(2 * node + 1, entries.first(leftCount)) ||
                                                            self(2 * node + 2, entries.subspan(leftCount)));
            }
            stepCount += entries.size();
            const auto& [a, b, c] = triangle;
            return std::ranges::any_of(entries, [&](const Entry& entry) {
                return computeSignedArea(a, b, entry.position) >= 0 &&
                       computeSignedArea(b, c, entry.position) >= 0 &&
                       computeSignedArea(c, a, entry.position) >= 0 && predicate(entry);
            });
        };
        return searchNode(0, m_entries);
    }

private:
    struct OrientedBox {
        glm::dvec2 center, axis, halfSize;

        /// Returns the components of `vector` along and across `axis`.
        glm::dvec2 rotateToLocal(glm::dvec2 vector) const;
        /// Returns the minimum and the maximum of `points`, relative to `center` and `axis`.
        std::array<glm::dvec2, 2> computeLocalBounds(const auto& points) const;
        bool overlaps(const Corners& triangle) const;
    };

    void buildNode(size_t node, std::span<Entry> entries);

    static constexpr size_t leafSize = 8;
    std::vector<Entry> m_entries;
    double m_padding;
    std::vector<OrientedBox> m_boxes; ///< Of the inner nodes. The children of node i are 2i + 1 and 2i + 2.
};

} // namespace raygrove::inline scene
