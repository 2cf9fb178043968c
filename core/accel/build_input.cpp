#include "core/accel/build_input.h"

#include "core/accel/kdtree/kd_tree.h"
#include "core/base/parallel.h"
#include "core/geometry/clipping.h"

#include <ranges>

namespace raygrove::inline accel {
namespace {

Buffer<PrimRef> createPrimRefs(const Mesh& mesh, const std::ranges::random_access_range auto& triangles,
                               const Progress& progress)
{
    Buffer<PrimRef> primRefs(triangles.size());
    parallelFor(primRefs.size(), primRefsPerTask, progress, [&](size_t index) {
        primRefs[index] = PrimRef::fromBounds(triangles[index], mesh.getTriangle(triangles[index]).bounds());
    });
    return primRefs;
}

} // namespace

Aabb PrimitiveClipper::clip(const PrimRef& primRef, const Aabb& box) const
{
    return m_mesh ? computeClippedBounds(m_mesh->getTriangle(primRef.id), box)
                  : computeIntersection(primRef.box(), box);
}

std::pair<Aabb, Aabb> PrimitiveClipper::split(const PrimRef& primRef, int axis, float position) const
{
    return m_mesh ? splitClippedBounds(m_mesh->getTriangle(primRef.id), primRef.box(), axis, position)
                  : splitCell(primRef.box(), axis, position);
}

BuildInput BuildInput::fromMesh(const Mesh& mesh, const Progress& progress)
{
    mesh.requireFlattened();
    return {createPrimRefs(mesh, std::views::iota(0U, mesh.triangleCount()), progress), mesh.bounds,
            PrimitiveClipper(mesh), mesh.planar};
}

BuildInput BuildInput::fromTriangles(const Mesh& mesh, std::span<const uint32_t> triangles,
                                     const Aabb& bounds, const Progress& progress)
{
    return {createPrimRefs(mesh, triangles, progress), bounds, PrimitiveClipper(mesh), mesh.planar};
}

Buffer<PrimRef> BuildInput::copyPrimRefs(const Progress& progress, size_t extraCapacity) const
{
    Buffer<PrimRef> copy(primRefs.size() + extraCapacity);
    parallelForChunks(primRefs.size(), primRefsPerTask, progress, [&](size_t begin, size_t end) {
        std::copy_n(&primRefs[begin], end - begin, &copy[begin]);
    });
    return copy;
}

} // namespace raygrove::inline accel
