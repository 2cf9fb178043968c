#include "core/scene/mesh.h"

#include "core/base/parallel.h"
#include "core/scene/corner_attributes.h"
#include "core/scene/instances.h"
#include "core/scene/scene_layout.h"
#include "core/scene/texture.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <set>

namespace raygrove::inline scene {
namespace {

/// Parallel transform-reduce over the triangles, in an order that is independent of the thread count.
template <class Result>
Result reduceTriangles(const Mesh& mesh, auto transform, auto combine)
{
    IsolatedContext context;
    return tbb::parallel_deterministic_reduce(
        tbb::blocked_range<uint32_t>(0, mesh.triangleCount(), 1 << 15), Result{},
        [&](const tbb::blocked_range<uint32_t>& range, Result result) {
            for (uint32_t index = range.begin(); index != range.end(); ++index)
                result = combine(result, transform(mesh.getTriangle(index)));
            return result;
        },
        combine, context.get());
}

size_t computeAppearanceByteCount(const Mesh& mesh)
{
    size_t byteCount = 0;
    if (mesh.attributes)
        byteCount = mesh.attributes->textureCoordinates.size() * sizeof(Vec2) +
                    (mesh.attributes->colors.size() + mesh.attributes->normals.size()) * sizeof(uint32_t);
    std::set<const TextureImage*> images;
    for (const MeshObject& object : mesh.objects)
        if (const auto& texture = object.material.texture;
            texture && images.insert(texture->image.get()).second)
            byteCount += texture->image->byteCount();
    return byteCount;
}

} // namespace

void Mesh::requireFlattened() const
{
    if (!isFlattened())
        throw Error(Text::tr("This needs the scene flattened, but its %1 instances have %2 triangles, and a "
                             "flattened mesh holds at most %3. Use a Two-Level BVH (tlas), or isolate some "
                             "objects.")
                        .arg(Text::fromCount(instancing->instances.size()))
                        .arg(Text::fromCount(triangleCount()))
                        .arg(Text::fromCount(maxTriangleCount)));
}

uint32_t Mesh::countInstancedTriangles() const
{
    return instancing->triangleCount();
}

Triangle Mesh::getInstancedTriangle(uint32_t index) const
{
    const Instance& instance = instancing->findInstance(index);
    auto [a, b, c] = instancing->getPrototype(instance).getTriangle(index - instance.firstTriangle);
    if (instance.isMirrored())
        std::swap(b, c);
    return {instance.transformPoint(a), instance.transformPoint(b), instance.transformPoint(c)};
}

uint32_t Mesh::getFileIndex(uint32_t index) const
{
    if (isFlattened())
        return fileIndices.empty() ? index : fileIndices[index];
    const Instance& instance = instancing->findInstance(index);
    return instance.firstFileIndex + (index - instance.firstTriangle);
}

const Material& Mesh::getMaterial(uint32_t triangleIndex) const
{
    static const Material defaultMaterial;
    const auto nextObject = std::ranges::upper_bound(objects, triangleIndex, {}, &MeshObject::firstTriangle);
    return nextObject == objects.begin() ? defaultMaterial : std::prev(nextObject)->material;
}

DVec3 Mesh::getFilePosition(size_t vertex) const
{
    const bool isUnmodified =
        vertex < filePositions.size() && Vec3(filePositions[vertex] - offset) == positions[vertex];
    return isUnmodified ? filePositions[vertex] : DVec3(positions[vertex]) + offset;
}

void Mesh::updateBounds()
{
    layoutCache = std::make_shared<SceneLayoutCache>();
    if (!isFlattened()) {
        bounds = instancing->computeBounds();
        return;
    }
    instancing.reset();
    bounds = reduceTriangles<Aabb>(
        *this, [](const Triangle& triangle) { return triangle.bounds(); },
        [](const Aabb& a, const Aabb& b) { return computeUnion(a, b); });
}

double Mesh::area() const
{
    if (!isFlattened())
        return instancing->computeArea();
    return reduceTriangles<double>(
        *this, [](const Triangle& triangle) { return triangle.area(); }, std::plus());
}

size_t Mesh::byteCount() const
{
    return positions.size() * sizeof(Vec3) + triangles.size() * sizeof(triangles[0]) +
           (vertexNormals.size() + fileIndices.size()) * sizeof(uint32_t) +
           objects.size() * sizeof(MeshObject) + filePositions.size() * sizeof(DVec3) +
           computeAppearanceByteCount(*this) + (instancing ? instancing->byteCount() : 0);
}

} // namespace raygrove::inline scene
