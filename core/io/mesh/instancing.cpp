#include "core/io/mesh/instancing.h"

#include "core/scene/instanced_scene.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace raygrove::inline io {
namespace {

struct ExpandedSize {
    double triangleCount = 0;
    double instanceCount = 1;
    int height = 1;
};

using ExpandedSizeCache = std::unordered_map<const InstanceGroup*, ExpandedSize>;

ExpandedSize checkExpandedSize(const InstanceGroup& group, int depth, ExpandedSizeCache& cache)
{
    parse_errors::checkNestingDepth(depth); // Also terminates the recursion on a cycle.
    if (const auto cached = cache.find(&group); cached != cache.end())
        return cached->second;
    ExpandedSize total{static_cast<double>(group.mesh.triangleCount()), 1.0 + group.cameras.size()};
    for (const InstanceGroup::Member& member : group.members) {
        const ExpandedSize memberSize = checkExpandedSize(*member.group, depth + 1, cache);
        total = {total.triangleCount + memberSize.triangleCount,
                 total.instanceCount + memberSize.instanceCount,
                 std::max(total.height, memberSize.height + 1)};
    }
    checkInstancedTriangleCount(total.triangleCount);
    parse_errors::checkNestingDepth(total.height);
    checkInstanceCount(total.instanceCount);
    return cache[&group] = total;
}

struct GraphExpansion {
    const Progress& progress;
    std::vector<MeshInstance> instances;
    std::vector<SceneCamera> cameras;

    void expandGroup(const InstanceGroup& group, const glm::dmat4& transform, const std::string& parentName)
    {
        progress.throwIfCancelled();
        const std::string& name = group.name.empty() ? parentName : group.name;
        if (group.mesh.triangleCount() > 0)
            instances.push_back({&group.mesh, transform, name});
        for (const SceneCamera& camera : group.cameras)
            cameras.emplace_back(camera).cameraToWorld = transform * camera.cameraToWorld;
        for (const InstanceGroup::Member& member : group.members)
            expandGroup(*member.group, transform * member.transform, name);
    }
};

} // namespace

InstanceGroup& InstanceGraph::addGroup(std::string name)
{
    checkInstanceCount(m_groups.size());
    return m_groups.emplace_back(InstanceGroup{std::move(name)});
}

void InstanceGraph::setMesh(InstanceGroup& group, Mesh mesh)
{
    checkTriangleCount(m_triangleCount += mesh.triangleCount());
    checkVertexCount(m_vertexCount += mesh.positions.size());
    importNotes.merge(std::exchange(mesh.importNotes, {}));
    group.mesh = std::move(mesh);
}

void InstanceGraph::buildMesh(InstanceGroup& group, MeshBuilder builder, const Progress& progress)
{
    if (builder.triangleCount() == 0)
        importNotes.merge(builder.importNotes);
    else
        setMesh(group, std::move(builder).build(progress));
}

Mesh InstanceGraph::composeScene(const Progress& progress) const
{
    ExpandedSizeCache cache;
    if (checkExpandedSize(m_groups.front(), 1, cache).triangleCount == 0)
        throwNoFacesError(0, importNotes);
    GraphExpansion expansion{progress};
    expansion.expandGroup(m_groups.front(), glm::dmat4(1), {});
    Mesh mesh = composeInstances(expansion.instances, progress);
    mesh.importNotes = importNotes;
    addViewpoints(mesh, expansion.cameras);
    return mesh;
}

} // namespace raygrove::inline io
