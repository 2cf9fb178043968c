#include "core/render/framing/instance_proxy.h"

#include "core/geometry/random.h"
#include "core/scene/compose.h"
#include "core/scene/instances.h"

namespace raygrove::inline render {
namespace {

void appendProxyTriangle(Mesh& proxy, const Instance& instance, const Triangle& triangle)
{
    const uint32_t firstVertex = proxy.positions.size();
    for (const Vec3& vertex : {triangle.a, triangle.b, triangle.c})
        proxy.positions.push_back(instance.transformPoint(vertex));
    proxy.triangles.push_back({firstVertex, firstVertex + 1, firstVertex + 2});
}

void appendProxyBox(Mesh& proxy, const Instance& instance, const Aabb& box)
{
    for (int axis = 0; axis < 3; ++axis) {
        for (const int first : {0, 1 << axis}) {
            const int opposite = first | (7 ^ 1 << axis);
            for (const int otherAxis : {(axis + 1) % 3, (axis + 2) % 3})
                appendProxyTriangle(
                    proxy, instance,
                    {box.getCorner(first), box.getCorner(first | 1 << otherAxis), box.getCorner(opposite)});
        }
    }
}

} // namespace

Mesh makeInstanceProxy(const Mesh& scene)
{
    constexpr size_t maxKeptTriangleCount = 500'000;
    constexpr float maxBoxCount = 4096;
    const Instancing& instancing = *scene.instancing;
    const float minLargeSize = getMaxComponent(scene.bounds.size()) / 8;
    Mesh proxy{.offset = scene.offset, .viewpoints = scene.viewpoints};
    copySceneConventions(scene, proxy);
    Random random;
    size_t keptCount = 0;
    for (const Instance& instance : instancing.instances) {
        const Mesh& prototype = instancing.getPrototype(instance);
        if (getMaxComponent(instance.transformBounds(prototype.bounds).size()) > minLargeSize &&
            keptCount + prototype.triangleCount() <= maxKeptTriangleCount) {
            keptCount += prototype.triangleCount();
            for (uint32_t index = 0; index < prototype.triangleCount(); ++index)
                appendProxyTriangle(proxy, instance, prototype.getTriangle(index));
        } else if (random.nextFloat() * instancing.instances.size() <= maxBoxCount) {
            appendProxyBox(proxy, instance, prototype.bounds);
        }
    }
    proxy.bounds = scene.bounds;
    return proxy;
}

} // namespace raygrove::inline render
