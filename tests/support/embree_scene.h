// Embree scene wrapper: the reference for the tests and the baseline for the benchmark.
#pragma once

#include "core/geometry/ray.h"
#include "core/scene/instances.h"
#include "core/scene/mesh.h"

#include <embree3/rtcore.h>
#include <hwy/targets.h>

#include <memory>

namespace raygrove {

class EmbreeScene {
public:
    /// If `instancing` is set, the scene has its instances instead of the triangles of `mesh`.
    explicit EmbreeScene(const Mesh& mesh, const Instancing* instancing = nullptr) : m_instancing(instancing)
    {
        if (!instancing)
            m_meshes.push_back({&mesh, mesh.positions});
        else
            for (const auto& prototype : instancing->prototypes)
                m_meshes.push_back({prototype.get(), prototype->positions});
        for (PaddedMesh& padded : m_meshes)
            padded.positions.emplace_back();
    }

    void clear() { m_scene.reset(); }

    /// RTC_SCENE_FLAG_ROBUST makes Embree watertight, like Raygrove, and downgrades `quality` HIGH to MEDIUM.
    void build(RTCBuildQuality quality, RTCSceneFlags flags = RTC_SCENE_FLAG_ROBUST)
    {
        const auto createScene = [&] {
            ScenePointer created(rtcNewScene(m_device.get()), rtcReleaseScene);
            rtcSetSceneFlags(created.get(), flags);
            rtcSetSceneBuildQuality(created.get(), quality);
            return created;
        };
        std::vector<ScenePointer> meshScenes;
        for (const PaddedMesh& padded : m_meshes) {
            RTCScene meshScene = meshScenes.emplace_back(createScene()).get();
            attachGeometry(meshScene, createTriangles(padded, quality));
            rtcCommitScene(meshScene);
        }
        m_scene = m_instancing ? createScene() : std::move(meshScenes.front());
        if (!m_instancing)
            return;
        for (const Instance& instance : m_instancing->instances) {
            RTCGeometry geometry = rtcNewGeometry(m_device.get(), RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(geometry, meshScenes[instance.prototype].get());
            const glm::mat4 transform(instance.objectToWorld);
            rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &transform);
            attachGeometry(scene(), geometry);
        }
        rtcCommitScene(scene());
    }

    RTCScene scene() const { return m_scene.get(); }

    /// Returns `Hit{0, 0}` if `ray` is occluded; rtcOccluded1 reports neither t nor the primitive index.
    Hit findAnyHit(const Ray& ray) const
    {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        RTCRay query = toRtcRay(ray);
        rtcOccluded1(scene(), &context, &query);
        return query.tfar < 0 ? Hit{0, 0} : Hit{};
    }

    Hit findClosestHit(const Ray& ray) const
    {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        RTCRayHit query;
        query.ray = toRtcRay(ray);
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene(), &context, &query);
        return query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? Hit{} : Hit{query.ray.tfar, query.hit.primID};
    }

    static RTCRay toRtcRay(const Ray& ray)
    {
        return {ray.origin.x,
                ray.origin.y,
                ray.origin.z,
                ray.tMin,
                ray.direction.x,
                ray.direction.y,
                ray.direction.z,
                0,
                ray.tMax,
                ~0U,
                0,
                0};
    }

private:
    using ScenePointer = std::unique_ptr<RTCSceneTy, void (*)(RTCScene)>;

    struct PaddedMesh {
        const Mesh* mesh;
        std::vector<Vec3> positions; ///< With one more, since Embree reads the last with a 16-byte SIMD load.
    };

    RTCGeometry createTriangles(const PaddedMesh& padded, RTCBuildQuality quality) const
    {
        const Mesh& mesh = *padded.mesh;
        RTCGeometry geometry = rtcNewGeometry(m_device.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetGeometryBuildQuality(geometry, quality);
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   padded.positions.data(), 0, sizeof(Vec3), mesh.positions.size());
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   mesh.triangles.data(), 0, sizeof(mesh.triangles[0]), mesh.triangleCount());
        return geometry;
    }

    static void attachGeometry(RTCScene target, RTCGeometry geometry)
    {
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(target, geometry);
        rtcReleaseGeometry(geometry);
    }

    const Instancing* m_instancing;
    std::vector<PaddedMesh> m_meshes;
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> m_device{
        rtcNewDevice(hwy::SupportedTargets() & (HWY_AVX2 - 1) ? "" : "max_isa=avx2"), rtcReleaseDevice};
    ScenePointer m_scene{nullptr, rtcReleaseScene};
};

} // namespace raygrove
