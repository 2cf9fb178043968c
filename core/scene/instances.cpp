#include "core/scene/instances.h"

#include "core/base/parallel.h"
#include "core/scene/corner_attributes.h"
#include "core/scene/support_tree.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <unordered_map>

namespace raygrove::inline scene {
namespace {

glm::dmat3 computeAbsoluteMatrix(const glm::dmat3& matrix)
{
    return {glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2])};
}

double computeMaxRowSum(const glm::dmat3& matrix)
{
    const DVec3 rowSums = matrix * DVec3(1);
    return std::max({rowSums.x, rowSums.y, rowSums.z});
}

/// The area of a mesh, and unit normals at equal steps of that area.
struct AreaSample {
    double area;
    std::vector<DVec3> normals;
};

AreaSample sampleArea(const Mesh& mesh)
{
    constexpr size_t normalCount = 128;
    AreaSample sample{mesh.area()};
    double coveredArea = 0;
    for (uint32_t index = 0; index < mesh.triangleCount() && sample.area > 0; ++index) {
        const Triangle triangle = mesh.getTriangle(index);
        coveredArea += triangle.area();
        // The offset within each step varies, so that the sample does not alias with a regular tessellation.
        while (sample.normals.size() + std::fmod(0.5 + 0.618034 * sample.normals.size(), 1) <
               normalCount * coveredArea / sample.area)
            sample.normals.push_back(glm::normalize(triangle.areaVector()));
    }
    return sample;
}

Mesh copyTriangleRange(const Mesh& mesh, uint32_t begin, uint32_t end)
{
    Mesh part{.offset = mesh.offset, .up = mesh.up, .hasDeclaredUpAxis = mesh.hasDeclaredUpAxis};
    std::unordered_map<uint32_t, uint32_t> vertexRemap;
    for (uint32_t index = begin; index < end; ++index) {
        for (uint32_t& vertex : part.triangles.emplace_back(mesh.triangles[index])) {
            const auto [entry, isNew] = vertexRemap.try_emplace(vertex, part.positions.size());
            if (isNew)
                part.positions.push_back(mesh.positions[vertex]);
            vertex = entry->second;
        }
    }
    part.updateBounds();
    return part;
}

} // namespace

void checkInstanceCount(double count)
{
    if (count > maxInstanceCount)
        throw Error(
            Text::tr("the instance count exceeds the limit of %1").arg(Text::fromCount(maxInstanceCount)));
}

void checkInstancedTriangleCount(double count)
{
    if (count > maxInstancedTriangleCount)
        throw Error(
            Text::tr("the instances would have at least %1 triangles, more than the limit of %2 triangles")
                .arg(Text::fromCount(std::min(count, 1e19)))
                .arg(Text::fromCount(maxInstancedTriangleCount)));
}

Aabb Instance::transformBounds(const Aabb& box) const
{
    Aabb bounds;
    for (int corner = 0; corner < 8 && !box.isEmpty(); ++corner)
        bounds.extend(transformPoint(box.getCorner(corner)));
    return bounds;
}

WorldToObject Instance::computeWorldToObject() const
{
    return {glm::inverse(glm::dmat3(objectToWorld)), objectToWorld[3]};
}

double Instance::computeConditionNumber() const
{
    constexpr double maxScale = 1e9;
    const glm::dmat3 linear = computeAbsoluteMatrix(objectToWorld);
    const glm::dmat3 inverse = computeAbsoluteMatrix(glm::inverse(glm::dmat3(objectToWorld)));
    const bool isInRange = glm::all(glm::lessThan(linear * DVec3(1) + inverse * DVec3(1), DVec3(maxScale)));
    return isInRange ? computeMaxRowSum(linear * inverse) : infinity;
}

float Instance::computeTransformError(const Aabb& box) const
{
    const DVec3 magnitude = glm::max(glm::abs(box.min), glm::abs(box.max));
    const double radius = getMaxComponent(computeAbsoluteMatrix(objectToWorld) * magnitude);
    return static_cast<float>(0x1p-21 * computeConditionNumber() * radius +
                              0x1p-23 * getMaxComponent(glm::abs(objectToWorld[3])));
}

DVec3 Instance::computeAreaScales() const
{
    const glm::dmat3 cofactors = computeNormalMatrix(objectToWorld);
    return {glm::length(cofactors[0]), glm::length(cofactors[1]), glm::length(cofactors[2])};
}

uint32_t Instancing::triangleCount() const
{
    return instances.empty()
               ? 0
               : instances.back().firstTriangle + getPrototype(instances.back()).triangleCount();
}

const Instance& Instancing::findInstance(uint32_t triangle) const
{
    return *std::prev(std::ranges::upper_bound(instances, triangle, {}, &Instance::firstTriangle));
}

void Instancing::addInstance(Instance instance)
{
    checkInstanceCount(instances.size() + 1);
    checkInstancedTriangleCount(double(triangleCount()) + getPrototype(instance).triangleCount());
    instance.firstTriangle = instance.firstFileIndex = triangleCount();
    instances.push_back(std::move(instance));
}

Aabb Instancing::computeBounds() const
{
    std::vector<std::optional<SupportTree>> supportTrees(prototypes.size());
    DVec3 upper(-infinity);
    DVec3 negatedLower(-infinity);
    // In a scattered order, few instances extend the bounds so far, even if they are sorted along an axis.
    constexpr uint64_t primeStride = 2'654'435'761;
    for (uint64_t step = 0; step < instances.size(); ++step) {
        const Instance& instance = instances[step * primeStride % instances.size()];
        std::optional<SupportTree>& supportTree = supportTrees[instance.prototype];
        if (!supportTree)
            supportTree.emplace(getPrototype(instance));
        const glm::dmat4 rows = glm::transpose(instance.objectToWorld);
        for (int axis = 0; axis < 3; ++axis) {
            upper[axis] = supportTree->findMaximum(rows[axis], upper[axis]);
            negatedLower[axis] = supportTree->findMaximum(-rows[axis], negatedLower[axis]);
        }
    }
    return {-negatedLower, upper};
}

double Instancing::computeArea() const
{
    const auto samples = prototypes |
                         std::views::transform([](const auto& prototype) { return sampleArea(*prototype); }) |
                         std::ranges::to<std::vector>();
    double area = 0;
    for (const Instance& instance : instances) {
        const AreaSample& sample = samples[instance.prototype];
        const glm::dmat3 cofactors = computeNormalMatrix(instance.objectToWorld);
        for (const DVec3& normal : sample.normals)
            area += glm::length(cofactors * normal) * sample.area / sample.normals.size();
    }
    return area;
}

size_t Instancing::byteCount() const
{
    size_t total = instances.size() * sizeof(Instance);
    for (const auto& prototype : prototypes)
        total += prototype->byteCount();
    return total;
}

Text describeInstance(const Instancing& instancing, uint32_t index)
{
    const std::string& name = instancing.instances[index].name;
    return name.empty() ? Text::fromLiteral(std::to_string(index)) : Text::tr("%1 (%2)").arg(index).arg(name);
}

std::shared_ptr<const Instancing> makeObjectInstances(const Mesh& mesh, const Progress& progress)
{
    mesh.requireFlattened();
    std::vector<Instance> instances(1);
    for (const MeshObject& object : mesh.objects) {
        const std::string_view name = MeshObject::getBaseName(object.name);
        const bool startsInstance =
            mesh.instancing &&
            mesh.instancing->findInstance(object.firstTriangle).firstTriangle == object.firstTriangle;
        if (object.firstTriangle == instances.back().firstTriangle)
            instances.back().name = name;
        else if ((startsInstance || name != instances.back().name) &&
                 object.firstTriangle < mesh.triangleCount())
            instances.push_back({uint32_t(instances.size()), object.firstTriangle, object.firstTriangle,
                                 glm::dmat4(1), std::string(name)});
    }
    checkInstanceCount(instances.size());
    std::vector<std::shared_ptr<const Mesh>> prototypes(instances.size());
    parallelFor(instances.size(), 1, progress, [&](size_t index) {
        Mesh part = copyTriangleRange(mesh, instances[index].firstTriangle,
                                      index + 1 < instances.size() ? instances[index + 1].firstTriangle
                                                                   : mesh.triangleCount());
        part.name = instances[index].name;
        prototypes[index] = std::make_shared<const Mesh>(std::move(part));
    });
    return std::make_shared<const Instancing>(std::move(prototypes), std::move(instances), true);
}

} // namespace raygrove::inline scene
