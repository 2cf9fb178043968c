// Finds the subtrees and objects in which the rays of an image region cost more than the image's average ray.
#pragma once

#include "core/analysis/ray_costs.h"
#include "core/render/progressive_renderer.h"

namespace raygrove::inline analysis {

/// A rectangle of a heatmap. Like the heatmap's mean, both ray sets omit the rays that miss the mesh's AABB.
struct ImageRegion {
    RaySet rays;
    RaySet imageRays;
    /// The rectangle's corners at the median depth of its hits, in mesh-local coordinates.
    std::array<Vec3, 4> corners{};
};

/// Generates the rays of the pixels in [`minPixel`, `maxPixel`], with the traversal settings of `request`.
/// A large rectangle is subsampled.
RaySet generateRegionRays(const RenderRequest& request, glm::ivec2 size, glm::ivec2 minPixel,
                          glm::ivec2 maxPixel);
ImageRegion makeImageRegion(const RenderRequest& request, glm::ivec2 size, glm::ivec2 minPixel,
                            glm::ivec2 maxPixel, const Progress& progress);

/// Node visits plus triangle tests, per ray.
struct CostPerRay {
    double region = 0, image = 0;

    double excess() const { return region - image; }
};

struct SubtreeExcess : CostPerRay {
    uint32_t node = 0;
    std::string object; ///< The object in the subtree that costs the region most.
};

struct ObjectExcess : CostPerRay {
    std::string object;
};

struct RegionCosts {
    size_t rayCount = 0;
    CostPerRay nodeVisits, triangleTests;
    /// Both are in descending order of excess, and omit an excess below 1% of the image's mean cost.
    std::vector<SubtreeExcess> subtrees; ///< Disjoint.
    std::vector<ObjectExcess> objects;

    CostPerRay total() const
    {
        return {nodeVisits.region + triangleTests.region, nodeVisits.image + triangleTests.image};
    }
};

/// An object's cost is that of its triangles. A leaf's cost is divided equally among its triangles, and an
/// interior node's among its children in proportion to their costs. A two-level BVH has only the subtrees of
/// its TLAS, and no objects.
RegionCosts computeRegionCosts(const Tree& tree, const ImageRegion& region, const Progress& progress);

} // namespace raygrove::inline analysis
