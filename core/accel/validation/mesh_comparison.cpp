#include "core/accel/validation/mesh_comparison.h"

#include "core/accel/builder_registry.h"
#include "core/accel/node_view.h"
#include "core/accel/validation/coverage.h"
#include "core/base/parallel.h"

#include <format>

namespace raygrove::inline accel {
namespace {

/// The area of a non-planar polygon depends on its triangulation.
constexpr double maxRelativeAreaError = 0.05;

bool hasVertexInside(const Mesh& mesh, const NodeView& root, const Aabb& box)
{
    bool isFound = false;
    root.visitDepthFirst([&](const NodeView& node) {
        if (isFound || computeIntersection(node.box, box).isEmpty())
            return false;
        for (const uint32_t triangle : node.triangles())
            for (const uint32_t vertex : mesh.triangles[triangle])
                isFound = isFound || contains(box, {mesh.positions[vertex], mesh.positions[vertex]});
        return true;
    });
    return isFound;
}

} // namespace

std::optional<Text> findMeshDifference(const Mesh& embedded, const Mesh& expected,
                                       const CoordinateTolerance& tolerance, Progress& progress)
{
    if (embedded.offset == expected.offset && embedded.positions == expected.positions &&
        embedded.triangles == expected.triangles)
        return std::nullopt;

    // An exporting renderer may discard degenerate triangles.
    std::vector<bool> isUsed(expected.positions.size());
    size_t triangleCount = 0;
    for (uint32_t index = 0; index < expected.triangleCount(); ++index) {
        if (expected.getTriangle(index).area() == 0)
            continue;
        ++triangleCount;
        for (const uint32_t vertex : expected.triangles[index])
            isUsed[vertex] = true;
    }
    if (embedded.triangleCount() < triangleCount)
        return Text::tr("its triangle count is %1, expected %2")
            .arg(Text::fromCount(embedded.triangleCount()))
            .arg(Text::fromCount(triangleCount));

    const auto mapToEmbedded = [&](const Aabb& box) {
        const DVec3 translation = expected.offset - embedded.offset;
        const Vec3 storageError = 0x1p-23f * glm::max(glm::abs(box.min), glm::abs(box.max));
        return expandBox(tolerance.expand({DVec3(box.min) + translation, DVec3(box.max) + translation}),
                         storageError);
    };
    if (const float excess = computeShortfall(mapToEmbedded(expected.bounds), embedded.bounds); excess > 0)
        return Text::tr("it extends %1 outside the bounds of the input mesh").arg(excess);

    Progress buildProgress(progress, 0);
    const Accelerator accelerator =
        getBuilder("bvh-morton").build(BuildInput::fromMesh(embedded, progress), {}, buildProgress);
    const auto root = NodeView::fromRoot(accelerator);
    const auto findMissingVertex = [&](size_t begin, size_t end) -> std::optional<size_t> {
        for (size_t vertex = begin; vertex < end && root; ++vertex)
            if (const Vec3 position = expected.positions[vertex];
                isUsed[vertex] && !hasVertexInside(embedded, *root, mapToEmbedded({position, position})))
                return vertex;
        return std::nullopt;
    };
    for (const std::optional<size_t> vertex :
         parallelMapChunks(isUsed.size(), 4096, progress, findMissingVertex)) {
        if (!vertex)
            continue;
        const DVec3 position = expected.getFilePosition(*vertex);
        return Text::tr("it has no vertex at %1")
            .arg(std::format("({:.9g}, {:.9g}, {:.9g})", position.x, position.y, position.z));
    }
    if (std::abs(embedded.area() - expected.area()) > maxRelativeAreaError * expected.area())
        return Text::tr("its area is %1, expected %2").arg(embedded.area()).arg(expected.area());
    return std::nullopt;
}

} // namespace raygrove::inline accel
