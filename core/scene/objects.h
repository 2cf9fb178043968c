// Queries and filters on a mesh's objects. Triangle ranges with the same name are one object.
#pragma once

#include "core/base/progress.h"
#include "core/scene/mesh.h"

#include <set>

namespace raygrove::inline scene {

using ObjectNames = std::set<std::string, std::less<>>;

struct ObjectSummary {
    std::string name;
    uint32_t triangleCount = 0;

    bool operator==(const ObjectSummary&) const = default;
};

/// Lists the objects in order of their first triangle. A mesh without objects has one with an empty name.
std::vector<ObjectSummary> summarizeObjects(const Mesh& mesh, const Progress& progress);

/// Returns the name of the object that contains `triangle`. It is valid while `mesh` is.
std::string_view findObjectName(const Mesh& mesh, uint32_t triangle);
/// Returns one element per triangle, set if its object is in `names`.
std::vector<bool> makeTriangleMask(const Mesh& mesh, const ObjectNames& names);

/// The triangles of some objects. Unlike a mask, its size is independent of the triangle count.
class TriangleRanges {
public:
    TriangleRanges() = default;
    TriangleRanges(const Mesh& mesh, const ObjectNames& names);

    bool contains(uint32_t triangle) const;
    /// In a scene that is not flattened, bounds the transformed AABBs of the objects' instances.
    Aabb computeBounds(const Mesh& mesh) const;

private:
    using Range = std::pair<uint32_t, uint32_t>;
    std::vector<Range> m_ranges; ///< Sorted, and half-open.
};

/// An element of either set also matches the objects that have it as their base name.
struct ObjectFilter {
    ObjectNames hidden;
    ObjectNames isolated; ///< If not empty, all other objects are excluded too.

    bool isVisible(std::string_view name) const;
    bool isEmpty() const { return hidden.empty() && isolated.empty(); }
    bool hidesAllObjects(const Mesh& mesh) const;
    /// Makes `names` visible, without changing the visibility of the other objects of `mesh`.
    void showObjects(const ObjectNames& names, const Mesh& mesh);

    bool operator==(const ObjectFilter&) const = default;
};

/// Returns the visible triangles, preserving their file indices. Throws Error if there is none.
Mesh filterObjects(const Mesh& mesh, const ObjectFilter& filter);

} // namespace raygrove::inline scene
