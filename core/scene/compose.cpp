#include "core/scene/compose.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/geometry/random.h"
#include "core/scene/corner_attributes.h"
#include "core/scene/instanced_scene.h"
#include "core/scene/instances.h"
#include "core/scene/mesh_builder.h"
#include "core/scene/topology.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <format>

namespace raygrove::inline scene {
namespace {

/// A reflection reverses the winding order, so vertices 1 and 2 of each triangle are swapped to restore it.
std::array<size_t, 3> getCornerOrder(const MeshInstance& instance)
{
    const bool isMirrored = glm::determinant(instance.transform) < 0;
    return {0, isMirrored ? 2U : 1U, isMirrored ? 1U : 2U};
}

void appendInstance(const MeshInstance& instance, MeshBuilder& builder, const Progress& progress)
{
    const Mesh& mesh = *instance.mesh;
    const uint32_t baseVertex = builder.positions.size();
    for (const Vec3& position : mesh.positions)
        builder.positions.emplace_back(instance.transform * glm::dvec4(DVec3(position) + mesh.offset, 1));

    const auto [first, second, third] = getCornerOrder(instance);
    builder.beginObject(instance.name);
    auto object = mesh.objects.begin();
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        progress.throwIfCancelled();
        for (; object != mesh.objects.end() && object->firstTriangle == index; ++object)
            builder.beginObject(qualifyName(instance.name, object->name), object->material);
        const auto& vertices = mesh.triangles[index];
        builder.addTriangle(baseVertex + vertices[first], baseVertex + vertices[second],
                            baseVertex + vertices[third]);
    }
}

void copyInstanceAttributes(const MeshInstance& instance, size_t firstCorner, CornerAttributes& attributes,
                            const Progress& progress)
{
    const CornerAttributes& source = *instance.mesh->attributes;
    const std::array<size_t, 3> cornerOrder = getCornerOrder(instance);
    const glm::dmat3 normalMatrix = computeNormalMatrix(instance.transform);
    const bool transformsNormals = !source.normals.empty() && normalMatrix != glm::dmat3(1);
    parallelFor(3 * instance.mesh->triangles.size(), 1 << 15, progress, [&](size_t corner) {
        attributes.copyCorner(firstCorner + corner, source, corner - corner % 3 + cornerOrder[corner % 3]);
        if (transformsNormals) {
            uint32_t& normal = attributes.normals[firstCorner + corner];
            normal = packNormal(normalMatrix * DVec3(unpackNormal(normal)));
        }
    });
}

CornerAttributes flattenAttributes(std::span<const MeshInstance> instances, size_t triangleCount,
                                   const Progress& progress)
{
    CornerAttributes attributes;
    size_t firstCorner = 0;
    for (const MeshInstance& instance : instances) {
        if (instance.mesh->attributes) {
            attributes.resizeLike(*instance.mesh->attributes, 3 * triangleCount);
            copyInstanceAttributes(instance, firstCorner, attributes, progress);
        }
        firstCorner += 3 * instance.mesh->triangles.size();
    }
    return attributes;
}

CornerAttributes filterAttributes(const CornerAttributes& source, const std::vector<bool>& triangleMask,
                                  size_t triangleCount)
{
    CornerAttributes attributes;
    attributes.resizeLike(source, 3 * triangleCount);
    for (size_t corner = 0, sourceCorner = 0; corner < 3 * triangleCount; ++sourceCorner)
        if (triangleMask[sourceCorner / 3])
            attributes.copyCorner(corner++, source, sourceCorner);
    return attributes;
}

} // namespace

void copySceneConventions(const Mesh& source, Mesh& target)
{
    target.name = source.name;
    target.up = source.up;
    target.isLeftHanded = source.isLeftHanded;
    target.hasDeclaredUpAxis = source.hasDeclaredUpAxis;
}

void throwAllFilteredError(const Mesh& mesh)
{
    throw Error((mesh.triangleCount() == 1
                     ? Text::tr("No triangle is left: the filter removed the only triangle.")
                     : Text::tr("No triangle is left: the filter removed all %1 triangles."))
                    .arg(Text::fromCount(mesh.triangleCount())));
}

std::string qualifyName(const std::string& name, const std::string& qualifier)
{
    const bool hasBothNames = !name.empty() && !qualifier.empty();
    return name + std::string(hasBothNames ? MeshObject::qualifierSeparator : "") + qualifier;
}

Mesh flattenInstances(std::span<const MeshInstance> instances, const Progress& progress,
                      const ImportNotes& importNotes)
{
    double triangleCount = 0;
    double vertexCount = 0;
    for (const MeshInstance& instance : instances) {
        instance.mesh->requireFlattened();
        triangleCount += instance.mesh->triangleCount();
        vertexCount += instance.mesh->positions.size();
    }
    checkTriangleCount(triangleCount);
    checkVertexCount(vertexCount);

    MeshBuilder builder;
    builder.importNotes = importNotes;
    builder.reserveTriangles(triangleCount);
    builder.positions.reserve(vertexCount);
    for (const MeshInstance& instance : instances)
        appendInstance(instance, builder, progress);
    Mesh mesh = std::move(builder).build(progress);
    mesh.attributes = shareAttributes(flattenAttributes(instances, mesh.triangleCount(), progress));
    copySceneConventions(*instances.front().mesh, mesh);
    if (std::ranges::any_of(
            instances, [](const MeshInstance& instance) { return !instance.mesh->vertexNormals.empty(); }))
        computeSmoothNormals(mesh, progress);
    return mesh;
}

Mesh transformMesh(const Mesh& mesh, DVec3 scale, DVec3 rotationDegrees, DVec3 translation,
                   const Progress& progress)
{
    glm::dmat4 transform = glm::translate(glm::dmat4(1), translation);
    for (int axis = 2; axis >= 0; --axis)
        transform = glm::rotate(transform, glm::radians(rotationDegrees[axis]), glm::dmat3(1)[axis]);
    Mesh result = composeInstances(std::array{MeshInstance{&mesh, glm::scale(transform, scale)}}, progress);
    result.fileIndices = mesh.fileIndices;
    result.planar = mesh.planar && result.bounds.min.z == 0 && result.bounds.max.z == 0;
    return result;
}

Mesh scatterInstances(const Mesh& mesh, const ScatterSettings& settings, const Progress& progress)
{
    checkInstancedTriangleCount(double(settings.instanceCount) * mesh.triangleCount());
    const int upAxis = settings.up.value_or(mesh.up) == UpAxis::Z ? 2 : 1;
    const int depthAxis = 3 - upAxis;
    const int gridSize = static_cast<int>(std::ceil(std::sqrt(settings.instanceCount)));
    const double cellSize = settings.spacing * std::max(mesh.bounds.size().x, mesh.bounds.size()[depthAxis]);
    DVec3 pivot = DVec3(mesh.bounds.center()) + mesh.offset;
    pivot[upAxis] = mesh.bounds.min[upAxis] + mesh.offset[upAxis];

    Random random(settings.seed);
    const auto sampleJitter = [&] { return settings.jitter * random.uniformFloat(-0.5f, 0.5f); };
    std::vector<MeshInstance> instances;
    for (int instanceIndex = 0; instanceIndex < settings.instanceCount; ++instanceIndex) {
        const std::div_t cell = std::div(instanceIndex, gridSize);
        DVec3 position = pivot;
        position.x += cellSize * (cell.rem + sampleJitter());
        position[depthAxis] += cellSize * (cell.quot + sampleJitter());
        const glm::dmat4 rotatedTransform =
            glm::rotate(glm::translate(glm::dmat4(1), position), 2 * std::numbers::pi * sampleJitter(),
                        glm::dmat3(1)[upAxis]);
        instances.push_back({&mesh,
                             glm::translate(glm::scale(rotatedTransform, DVec3(1 + sampleJitter())), -pivot),
                             std::format("Copy {}", instanceIndex + 1)});
    }
    Mesh result = composeInstances(instances, progress, {}, NestedInstances::Merge);
    // The copy becomes the qualifier, so that an object's own name selects it in every copy.
    for (MeshObject& object : result.objects)
        if (const size_t end = object.name.find(MeshObject::qualifierSeparator); end != std::string::npos)
            object.name = qualifyName(object.name.substr(end + MeshObject::qualifierSeparator.size()),
                                      object.name.substr(0, end));
    result.up = settings.up.value_or(mesh.up);
    result.hasDeclaredUpAxis |= settings.up.has_value();
    return result;
}

Mesh filterTriangles(const Mesh& mesh, const std::vector<bool>& triangleMask)
{
    mesh.requireFlattened();
    Mesh result{.name = mesh.name,

                .offset = mesh.offset,
                .up = mesh.up,
                .hasDeclaredUpAxis = mesh.hasDeclaredUpAxis,
                .isLeftHanded = mesh.isLeftHanded,
                .viewpoints = mesh.viewpoints,
                .planar = mesh.planar};
    auto nextObject = mesh.objects.begin();
    std::vector<uint32_t> vertexRemap(mesh.positions.size(), UINT32_MAX);
    for (uint32_t index = 0; index < mesh.triangleCount(); ++index) {
        if (!triangleMask[index])
            continue;
        if (nextObject != mesh.objects.end() && nextObject->firstTriangle <= index) {
            nextObject = std::ranges::upper_bound(mesh.objects, index, {}, &MeshObject::firstTriangle);
            result.objects.emplace_back(*std::prev(nextObject)).firstTriangle = result.triangleCount();
        }
        for (uint32_t& vertexIndex : result.triangles.emplace_back(mesh.triangles[index])) {
            if (vertexRemap[vertexIndex] == UINT32_MAX) {
                vertexRemap[vertexIndex] = result.positions.size();
                result.positions.push_back(mesh.positions[vertexIndex]);
                if (!mesh.filePositions.empty())
                    result.filePositions.push_back(mesh.getFilePosition(vertexIndex));
            }
            vertexIndex = vertexRemap[vertexIndex];
        }
        result.fileIndices.push_back(mesh.getFileIndex(index));
        if (!mesh.vertexNormals.empty())
            std::copy_n(&mesh.vertexNormals[3 * index], 3, std::back_inserter(result.vertexNormals));
    }
    if (result.triangles.empty())
        throwAllFilteredError(mesh);
    if (mesh.attributes)
        result.attributes =
            shareAttributes(filterAttributes(*mesh.attributes, triangleMask, result.triangleCount()));
    result.updateBounds();
    return result;
}

} // namespace raygrove::inline scene
