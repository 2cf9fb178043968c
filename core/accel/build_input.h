// The input of every builder: primitive references, and a clipper for the builders that split space.
#pragma once

#include "core/accel/prim_ref.h"
#include "core/base/buffer.h"
#include "core/base/progress.h"
#include "core/scene/mesh.h"

#include <span>
#include <utility>

namespace raygrove::inline accel {

inline constexpr size_t primRefsPerTask = 8192;

/// Bounds the part of a primitive that is inside an AABB.
class PrimitiveClipper {
public:
    /// Treats each primitive as its AABB, which is exact for a point and conservative for an instance.
    PrimitiveClipper() = default;
    /// Treats each id as the index of a triangle of `mesh`.
    explicit PrimitiveClipper(const Mesh& mesh) : m_mesh(&mesh) {}

    /// Returns null if the primitives are not triangles.
    const Mesh* mesh() const { return m_mesh; }

    /// Returns an empty AABB if the primitive is outside `box`.
    Aabb clip(const PrimRef& primRef, const Aabb& box) const;
    /// Returns the bounds of the parts of `primRef` below and above the plane at `position` on `axis`, which
    /// must intersect its AABB. Either may be empty.
    std::pair<Aabb, Aabb> split(const PrimRef& primRef, int axis, float position) const;

private:
    const Mesh* m_mesh = nullptr;
};

struct BuildInput {
    /// Not empty, and sorted by id. The builder may reorder or free them.
    Buffer<PrimRef> primRefs;
    Aabb bounds; ///< The root cell of a builder that splits space. Primitives are clipped to it.
    PrimitiveClipper clipper;
    bool isPlanar = false; ///< See `Mesh::planar`.

    static BuildInput fromMesh(const Mesh& mesh, const Progress& progress);
    /// `triangles` must be sorted.
    static BuildInput fromTriangles(const Mesh& mesh, std::span<const uint32_t> triangles, const Aabb& bounds,
                                    const Progress& progress);

    /// Returns a copy of `primRefs`, followed by `extraCapacity` uninitialized elements.
    Buffer<PrimRef> copyPrimRefs(const Progress& progress, size_t extraCapacity = 0) const;
};

} // namespace raygrove::inline accel
