#include "core/scene/instanced_scene.h"

#include "core/scene/instances.h"
#include "core/scene/mesh_builder.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <unordered_map>

namespace raygrove::inline scene {
namespace {

/// The objects of an unflattened scene are stored per instance.
constexpr size_t maxInstancedObjectCount = 10'000'000;

glm::dmat4 makeTranslation(const DVec3& translation)
{
    return glm::translate(glm::dmat4(1), translation);
}

bool fitsFlattenedMesh(std::span<const MeshInstance> instances)
{
    double triangleCount = 0;
    double vertexCount = 0;
    for (const MeshInstance& instance : instances) {
        if (!instance.mesh->isFlattened())
            return false;
        triangleCount += instance.mesh->triangleCount();
        vertexCount += instance.mesh->positions.size();
    }
    return triangleCount <= maxTriangleCount && vertexCount <= maxVertexCount;
}

/// Collects instances whose transforms map to file coordinates.
class InstanceCollector {
public:
    InstanceCollector(NestedInstances nested, const Progress& progress)
        : m_nested(nested), m_progress(progress)
    {
    }

    void addMeshInstance(const MeshInstance& source)
    {
        const Mesh& mesh = *source.mesh;
        const glm::dmat4 transform = source.transform * makeTranslation(mesh.offset);
        if (!mesh.instancing || (mesh.isFlattened() && m_nested == NestedInstances::Merge))
            return addInstance(mesh, nullptr, transform, source.name);
        for (const Instance& instance : mesh.instancing->instances) {
            const auto& prototype = mesh.instancing->prototypes[instance.prototype];
            addInstance(*prototype, prototype, transform * instance.objectToWorld,
                        qualifyName(source.name, instance.name));
        }
    }

    /// Returns the AABB of the instances' transformed boxes.
    std::pair<DVec3, DVec3> computeFileBounds() const
    {
        DVec3 lower(infinity);
        DVec3 upper(-infinity);
        for (const Instance& instance : m_instancing.instances) {
            for (int corner = 0; corner < 8; ++corner) {
                const DVec3 point =
                    instance.objectToWorld *
                    glm::dvec4(m_instancing.getPrototype(instance).bounds.getCorner(corner), 1);
                if (!std::isfinite(point.x + point.y + point.z))
                    throw Error(
                        Text::tr("the transform of instance \"%1\" is not finite").arg(instance.name));
                lower = glm::min(lower, point);
                upper = glm::max(upper, point);
            }
        }
        return {lower, upper};
    }

    /// `offset` is the scene's `Mesh::offset`.
    std::shared_ptr<const Instancing> finish(const DVec3& offset) &&
    {
        for (Instance& instance : m_instancing.instances)
            instance.objectToWorld = makeTranslation(-offset) * instance.objectToWorld;
        return std::make_shared<const Instancing>(std::move(m_instancing));
    }

private:
    /// `sharedMesh` owns `mesh`, or is null if `mesh` must be copied.
    void addInstance(const Mesh& mesh, const std::shared_ptr<const Mesh>& sharedMesh,
                     const glm::dmat4& transform, const std::string& name)
    {
        m_progress.throwIfCancelled();
        Instance instance{
            .prototype = uint32_t(m_instancing.prototypes.size()), .objectToWorld = transform, .name = name};
        if (instance.computeConditionNumber() > maxConditionNumber) {
            // No ray can be transformed into this object space, so the instance gets a transformed copy.
            checkTriangleCount(m_copiedTriangleCount += mesh.triangleCount());
            Mesh copy = flattenInstances(
                std::array{MeshInstance{&mesh, transform * makeTranslation(-mesh.offset)}}, m_progress);
            instance.objectToWorld = makeTranslation(copy.offset);
            m_instancing.prototypes.push_back(makePrototype(std::move(copy), name));
        } else if (const auto [entry, isNew] = m_prototypeIndices.try_emplace(&mesh, instance.prototype);
                   isNew) {
            m_instancing.prototypes.push_back(sharedMesh ? sharedMesh : makePrototype(mesh, name));
        } else {
            instance.prototype = entry->second;
        }
        m_instancing.addInstance(std::move(instance));
    }

    static std::shared_ptr<const Mesh> makePrototype(Mesh mesh, const std::string& defaultName)
    {
        if (mesh.name.empty())
            mesh.name = defaultName;
        mesh.instancing.reset();
        mesh.fileIndices = std::vector<uint32_t>();
        mesh.filePositions = std::vector<DVec3>();
        return std::make_shared<const Mesh>(std::move(mesh));
    }

    NestedInstances m_nested;
    const Progress& m_progress;
    Instancing m_instancing;
    std::unordered_map<const Mesh*, uint32_t> m_prototypeIndices;
    double m_copiedTriangleCount = 0;
};

std::vector<MeshObject> collectInstanceObjects(std::span<const MeshInstance> instances)
{
    size_t objectCount = 0;
    for (const MeshInstance& instance : instances)
        objectCount += std::max<size_t>(instance.mesh->objects.size(), 1);
    if (objectCount > maxInstancedObjectCount)
        throw Error(Text::tr("the instances would have %1 objects, more than the limit of %2 objects")
                        .arg(Text::fromCount(objectCount))
                        .arg(Text::fromCount(maxInstancedObjectCount)));
    std::vector<MeshObject> objects;
    objects.reserve(objectCount);
    uint32_t firstTriangle = 0;
    for (const MeshInstance& instance : instances) {
        if (instance.mesh->objects.empty() || instance.mesh->objects.front().firstTriangle > 0)
            objects.push_back({instance.name, firstTriangle});
        for (const MeshObject& object : instance.mesh->objects)
            objects.push_back({qualifyName(instance.name, object.name), firstTriangle + object.firstTriangle,
                               object.material});
        firstTriangle += instance.mesh->triangleCount();
    }
    return objects;
}

DVec3 chooseSceneOffset(const DVec3& lower, const DVec3& upper)
{
    const double extent = std::max({upper.x - lower.x, upper.y - lower.y, upper.z - lower.z});
    checkMeshExtent(extent);
    const DVec3 center = 0.5 * lower + 0.5 * upper;
    return glm::mix(DVec3(0), center, glm::greaterThan(glm::abs(center), DVec3(16 * extent)));
}

/// Returns the triangles of the unflattened `scene` as a flattened mesh, if they fit.
std::optional<Mesh> tryFlattenScene(const Mesh& scene)
{
    std::vector<MeshInstance> instances;
    for (const Instance& instance : scene.instancing->instances) {
        const Mesh& prototype = scene.instancing->getPrototype(instance);
        instances.push_back(
            {&prototype,
             makeTranslation(scene.offset) * instance.objectToWorld * makeTranslation(-prototype.offset),
             instance.name});
    }
    if (!fitsFlattenedMesh(instances))
        return std::nullopt;
    Mesh mesh = composeInstances(instances, Progress());
    mesh.fileIndices.reserve(mesh.triangleCount());
    for (const Instance& instance : scene.instancing->instances)
        for (uint32_t index = 0; index < scene.instancing->getPrototype(instance).triangleCount(); ++index)
            mesh.fileIndices.push_back(instance.firstFileIndex + index);
    return mesh;
}

} // namespace

std::span<const MeshObject> findInstanceObjects(const Mesh& mesh, const Instancing& instancing,
                                                const Instance& instance)
{
    const auto findNextObject = [&](uint32_t triangle) {
        return std::ranges::upper_bound(mesh.objects, triangle, {}, &MeshObject::firstTriangle);
    };
    const auto begin = findNextObject(instance.firstTriangle);
    return {begin - (begin != mesh.objects.begin()),
            findNextObject(instance.firstTriangle + instancing.getPrototype(instance).triangleCount() - 1)};
}

Mesh composeInstances(std::span<const MeshInstance> instances, const Progress& progress,
                      const ImportNotes& importNotes, NestedInstances nested)
{
    if (instances.empty() || (instances.size() == 1 && !instances.front().mesh->instancing))
        return flattenInstances(instances, progress, importNotes);
    double triangleCount = 0;
    for (const MeshInstance& instance : instances)
        triangleCount += instance.mesh->triangleCount();
    checkInstancedTriangleCount(triangleCount);

    const bool isFlattened = fitsFlattenedMesh(instances);
    Mesh mesh = isFlattened ? flattenInstances(instances, progress, importNotes)
                            : Mesh{.objects = collectInstanceObjects(instances), .importNotes = importNotes};
    InstanceCollector collector(nested, progress);
    for (const MeshInstance& instance : instances)
        collector.addMeshInstance(instance);
    if (!isFlattened)
        mesh.offset = std::apply(chooseSceneOffset, collector.computeFileBounds());
    mesh.instancing = std::move(collector).finish(mesh.offset);
    if (!isFlattened) {
        copySceneConventions(*instances.front().mesh, mesh);
        mesh.updateBounds();
    }
    return mesh;
}

std::shared_ptr<const Instancing> filterInstances(const Mesh& mesh, const ObjectPredicate& isVisible)
{
    Instancing result;
    std::vector<uint32_t> prototypeRemap(mesh.instancing->prototypes.size(), UINT32_MAX);
    for (Instance instance : mesh.instancing->instances) {
        const std::span objects = findInstanceObjects(mesh, *mesh.instancing, instance);
        const size_t visibleCount = std::ranges::count_if(objects, isVisible, &MeshObject::name);
        if (visibleCount == 0)
            continue;
        if (visibleCount < objects.size())
            return nullptr;
        uint32_t& prototype = prototypeRemap[instance.prototype];
        if (prototype == UINT32_MAX) {
            prototype = result.prototypes.size();
            result.prototypes.push_back(mesh.instancing->prototypes[instance.prototype]);
        }
        instance.prototype = prototype;
        instance.firstTriangle = result.triangleCount();
        result.instances.push_back(std::move(instance));
    }
    return std::make_shared<const Instancing>(std::move(result));
}

Mesh filterUnflattenedScene(const Mesh& mesh, const ObjectPredicate& isVisible)
{
    Mesh result{.offset = mesh.offset, .instancing = filterInstances(mesh, isVisible)};
    if (!result.instancing)
        throw Error(Text::tr("A scene that is too large to flatten can hide only whole instances, but the "
                             "filter hides a part of one."));
    if (result.instancing->instances.empty())
        throwAllFilteredError(mesh);
    if (std::optional<Mesh> flattened = tryFlattenScene(result))
        result = std::move(*flattened);
    else
        result.updateBounds();

    result.objects.clear();
    uint32_t firstTriangle = 0;
    for (auto object = mesh.objects.begin(); object != mesh.objects.end(); ++object) {
        if (!isVisible(object->name))
            continue;
        result.objects.emplace_back(*object).firstTriangle = firstTriangle;
        firstTriangle += (object + 1 == mesh.objects.end() ? mesh.triangleCount() : object[1].firstTriangle) -
                         object->firstTriangle;
    }
    copySceneConventions(mesh, result);
    result.viewpoints = mesh.viewpoints;
    return result;
}

} // namespace raygrove::inline scene
