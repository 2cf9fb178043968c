// A uniform grid, which rays traverse cell by cell with a 3D-DDA (Amanatides and Woo 1987).
#pragma once

#include "core/accel/kdtree/kd_tree.h"

#include <algorithm>
#include <array>

namespace raygrove::inline accel {

/// The cells are the leaves of a KD-tree that halves their index ranges. Overlays, validation and the wide
/// BVH read that hierarchy. The DDA reads only `planes` and `cellNodes`, so interior nodes cost a ray
/// nothing.
struct Grid : KdTree {
    static constexpr AcceleratorTraits traits{.key = "grid",
                                              .hasHierarchy = true,
                                              .hasSplitPlanes = true,
                                              .hasDisjointCells = true,
                                              .isUniform = true};

    /// For each axis, the ascending boundaries of the cells, including both ends.
    std::array<std::vector<float>, 3> planes;
    /// The node of each cell, with x varying fastest.
    std::vector<uint32_t> cellNodes;

    glm::ivec3 resolution() const
    {
        return glm::ivec3(planes[0].size(), planes[1].size(), planes[2].size()) - 1;
    }
    size_t getCellIndex(glm::ivec3 cell) const
    {
        return (size_t(cell.z) * resolution().y + cell.y) * resolution().x + cell.x;
    }
    /// Returns the coordinates of the cell whose lower corner is that of `box`.
    glm::ivec3 findCell(const Aabb& box) const
    {
        const auto findPlane = [&](int axis) {
            return std::ranges::lower_bound(planes[axis], box.min[axis]) - planes[axis].begin();
        };
        return {findPlane(0), findPlane(1), findPlane(2)};
    }

    bool operator==(const Grid&) const = default;
};

} // namespace raygrove::inline accel
