#include "core/scene/motion.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/geometry/random.h"
#include "core/scene/instanced_scene.h"
#include "core/scene/instances.h"

#include <algorithm>
#include <numbers>

namespace raygrove::inline scene {

namespace {

float computeMotionExtent(const Mesh& mesh)
{
    return std::max(getMaxComponent(mesh.bounds.size()), 1e-30f);
}

/// Returns nullopt if the last eighth of the triangles moves instead of an object.
std::optional<std::string_view> findMovingObject(const Motion& motion)
{
    const std::vector<MeshObject>& objects = motion.restMesh->objects;
    if (motion.objectName.empty() && objects.size() < 2)
        return std::nullopt;
    const std::string& name = motion.objectName.empty() ? objects.back().name : motion.objectName;
    if (std::ranges::none_of(objects, [&](const MeshObject& object) { return object.matchesName(name); }))
        throw Error(Text::tr("The mesh has no object named \"%1\".").arg(name));
    return name;
}

/// The displacement of `instance` in the last frame of `MotionKind::Instances`, at unit amplitude and extent.
Vec3 computeInstanceVelocity(const Instance& instance, UpAxis up)
{
    Vec3 velocity = Random(instance.firstTriangle).sampleUnitSphere();
    velocity[up == UpAxis::Z ? 2 : 1] = 0;
    return velocity;
}

void displaceVertices(const Motion& motion, int frameIndex, Mesh& mesh, const Progress& progress)
{
    const Mesh& restMesh = *motion.restMesh;
    const float time = float(frameIndex) / motion.lastFrame;
    const float extent = computeMotionExtent(restMesh);
    const Vec3 center = restMesh.bounds.center();
    const std::vector<bool> movingMask = motion.computeMovingMask();

    // Unweld the vertices, so that each triangle can move independently.
    mesh.positions.resize(3 * mesh.triangles.size());
    parallelFor(mesh.triangles.size(), 8192, progress, [&](uint32_t index) {
        const Vec3 velocity = (restMesh.getTriangle(index).bounds().center() - center) / extent +
                              0.5f * Random(index).sampleUnitSphere();
        for (uint32_t corner = 0; corner < 3; ++corner) {
            const Vec3 position = restMesh.positions[restMesh.triangles[index][corner]];
            Vec3 displacement(movingMask[index] ? time : 0, 0, 0);
            if (motion.kind == MotionKind::Explosion)
                displacement = time * velocity * Vec3(1, 1, !mesh.planar);
            if (motion.kind == MotionKind::Instances)
                displacement =
                    time * computeInstanceVelocity(restMesh.instancing->findInstance(index), motion.up);
            if (const float phase = 12 * (position.x - center.x) / extent; motion.kind == MotionKind::Wave) {
                displacement = {};
                displacement[motion.up == UpAxis::Z ? 2 : 1] =
                    0.2f * (std::sin(phase + 2 * std::numbers::pi_v<float> * time) - std::sin(phase));
            }
            mesh.positions[mesh.triangles[index][corner] = 3 * index + corner] =
                position + motion.amplitude * extent * displacement;
        }
    });
}

} // namespace

void Motion::validate() const
{
    if (kind == MotionKind::RigidObject)
        findMovingObject(*this);
    if (kind == MotionKind::Instances && !restMesh->instancing)
        throw Error(Text::tr("The mesh has no instances to move. A Scatter node makes some."));
    if (!restMesh->isFlattened() && !moveInstances(*restMesh->instancing, 0))
        restMesh->requireFlattened();
}

std::shared_ptr<const Instancing> Motion::moveInstances(const Instancing& instancing, int frameIndex) const
{
    const auto movingObject = kind == MotionKind::RigidObject ? findMovingObject(*this) : std::nullopt;
    if (!movingObject && (kind != MotionKind::Instances || &instancing != restMesh->instancing.get()))
        return nullptr;
    const float distance = amplitude * computeMotionExtent(*restMesh) * frameIndex / lastFrame;
    Instancing moved = instancing;
    for (Instance& instance : moved.instances) {
        Vec3 velocity = computeInstanceVelocity(instance, up);
        if (movingObject) {
            const std::span objects = findInstanceObjects(*restMesh, instancing, instance);
            const size_t movingCount = std::ranges::count_if(
                objects, [&](const MeshObject& object) { return object.matchesName(*movingObject); });
            if (movingCount > 0 && movingCount < objects.size())
                return nullptr;
            velocity = Vec3(movingCount > 0, 0, 0);
        }
        instance.objectToWorld[3] += glm::dvec4(distance * velocity, 0);
    }
    return std::make_shared<const Instancing>(std::move(moved));
}

std::vector<bool> Motion::computeMovingMask() const
{
    restMesh->requireFlattened();
    const std::vector<MeshObject>& objects = restMesh->objects;
    std::vector<bool> movingMask(restMesh->triangleCount(), kind != MotionKind::RigidObject);
    if (kind != MotionKind::RigidObject)
        return movingMask;
    const std::optional<std::string_view> name = findMovingObject(*this);
    if (!name) {
        std::fill(movingMask.end() - (movingMask.size() + 7) / 8, movingMask.end(), true);
        return movingMask;
    }
    for (size_t index = 0; index < objects.size(); ++index)
        if (objects[index].matchesName(*name))
            std::fill(movingMask.begin() + objects[index].firstTriangle,
                      index + 1 < objects.size() ? movingMask.begin() + objects[index + 1].firstTriangle
                                                 : movingMask.end(),
                      true);
    return movingMask;
}

Mesh Motion::evaluateFrame(int frameIndex, const Progress& progress) const
{
    validate();
    Mesh mesh = *restMesh;
    mesh.isDrawing = false;
    const auto instancing = mesh.instancing =
        mesh.instancing ? moveInstances(*mesh.instancing, frameIndex) : nullptr;
    if (restMesh->isFlattened())
        displaceVertices(*this, frameIndex, mesh, progress);
    mesh.updateBounds();
    mesh.instancing = instancing;
    mesh.layoutCache = restMesh->layoutCache; // The automatic camera is the same in every frame.
    return mesh;
}

} // namespace raygrove::inline scene
