#include "core/scene/objects.h"

#include "core/scene/compose.h"
#include "core/scene/instanced_scene.h"
#include "core/scene/instances.h"

#include <algorithm>
#include <unordered_map>

namespace raygrove::inline scene {
namespace {

/// Calls `visitor(name, triangleCount)` for each consecutive triangle range.
void forEachObjectRange(const Mesh& mesh, const auto& visitor)
{
    std::string_view name;
    uint32_t firstTriangle = 0;
    for (const MeshObject& object : mesh.objects) {
        if (object.firstTriangle > firstTriangle)
            visitor(name, object.firstTriangle - firstTriangle);
        name = object.name;
        firstTriangle = object.firstTriangle;
    }
    if (mesh.triangleCount() > firstTriangle)
        visitor(name, mesh.triangleCount() - firstTriangle);
}

std::vector<bool> maskObjectsIf(const Mesh& mesh, const auto& predicate)
{
    mesh.requireFlattened();
    std::vector<bool> triangleMask;
    triangleMask.reserve(mesh.triangleCount());
    forEachObjectRange(mesh, [&](std::string_view name, uint32_t triangleCount) {
        triangleMask.resize(triangleMask.size() + triangleCount, predicate(name));
    });
    return triangleMask;
}

bool matchesAnyName(const ObjectNames& names, std::string_view name)
{
    return names.contains(name) || names.contains(MeshObject::getBaseName(name));
}

} // namespace

std::vector<ObjectSummary> summarizeObjects(const Mesh& mesh, const Progress& progress)
{
    std::vector<ObjectSummary> summaries;
    std::unordered_map<std::string_view, size_t> indices;
    forEachObjectRange(mesh, [&](std::string_view name, uint32_t triangleCount) {
        progress.throwIfCancelled();
        const auto [entry, isNew] = indices.try_emplace(name, summaries.size());
        if (isNew)
            summaries.push_back({std::string(name)});
        summaries[entry->second].triangleCount += triangleCount;
    });
    return summaries;
}

std::string_view findObjectName(const Mesh& mesh, uint32_t triangle)
{
    const auto nextObject = std::ranges::upper_bound(mesh.objects, triangle, {}, &MeshObject::firstTriangle);
    return nextObject == mesh.objects.begin() ? std::string_view() : std::prev(nextObject)->name;
}

std::vector<bool> makeTriangleMask(const Mesh& mesh, const ObjectNames& names)
{
    return maskObjectsIf(mesh, [&](std::string_view name) { return names.contains(name); });
}

TriangleRanges::TriangleRanges(const Mesh& mesh, const ObjectNames& names)
{
    uint32_t begin = 0;
    forEachObjectRange(mesh, [&](std::string_view name, uint32_t triangleCount) {
        if (names.contains(name))
            m_ranges.emplace_back(begin, begin + triangleCount);
        begin += triangleCount;
    });
}

bool TriangleRanges::contains(uint32_t triangle) const
{
    const auto range = std::ranges::upper_bound(m_ranges, triangle, {}, &Range::second);
    return range != m_ranges.end() && range->first <= triangle;
}

Aabb TriangleRanges::computeBounds(const Mesh& mesh) const
{
    Aabb bounds;
    for (auto [index, end] : m_ranges) {
        while (index < end) {
            if (mesh.isFlattened()) {
                bounds.extend(mesh.getTriangle(index++).bounds());
                continue;
            }
            const Instance& instance = mesh.instancing->findInstance(index);
            const Mesh& prototype = mesh.instancing->getPrototype(instance);
            bounds.extend(instance.transformBounds(prototype.bounds));
            index = instance.firstTriangle + prototype.triangleCount();
        }
    }
    return bounds;
}

bool ObjectFilter::isVisible(std::string_view name) const
{
    return !matchesAnyName(hidden, name) && (isolated.empty() || matchesAnyName(isolated, name));
}

bool ObjectFilter::hidesAllObjects(const Mesh& mesh) const
{
    bool hasVisibleObject = false;
    forEachObjectRange(mesh, [&](std::string_view name, uint32_t) {
        hasVisibleObject = hasVisibleObject || isVisible(name);
    });
    return !hasVisibleObject;
}

void ObjectFilter::showObjects(const ObjectNames& names, const Mesh& mesh)
{
    // A hidden base name also hides the siblings of an object in `names`, so it is replaced by their names.
    ObjectNames baseNames;
    for (const std::string& name : names)
        if (const auto entry = hidden.find(MeshObject::getBaseName(name)); entry != hidden.end())
            baseNames.insert(hidden.extract(entry));
    forEachObjectRange(mesh, [&](std::string_view name, uint32_t) {
        if (name != MeshObject::getBaseName(name) && baseNames.contains(MeshObject::getBaseName(name)))
            hidden.emplace(name);
    });
    for (const std::string& name : names)
        hidden.erase(name);
    if (!isolated.empty())
        isolated.insert_range(names);
}

Mesh filterObjects(const Mesh& mesh, const ObjectFilter& filter)
{
    const auto isVisible = [&](std::string_view name) { return filter.isVisible(name); };
    if (!mesh.isFlattened())
        return filterUnflattenedScene(mesh, isVisible);
    Mesh result = filterTriangles(mesh, maskObjectsIf(mesh, isVisible));
    if (mesh.instancing)
        result.instancing = filterInstances(mesh, isVisible);
    return result;
}

} // namespace raygrove::inline scene
