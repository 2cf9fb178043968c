#include "core/render/debug_shading.h"

#include "core/geometry/random.h"
#include "core/scene/objects.h"
#include "core/trace/node_path.h"

namespace raygrove::inline render {

namespace {

Vec3 computeIdColor(uint32_t id)
{
    // Golden-angle increments give consecutive IDs well-separated hues.
    const auto hue = static_cast<float>(std::fmod(id * 2.399963, 2 * std::numbers::pi));
    return (0.42f + 0.36f * glm::cos(hue + Vec3(0, 2.094f, 4.189f))) * Random(id).uniformFloat(0.6f, 1.1f);
}

} // namespace

Vec3 computeObjectColor(std::string_view name)
{
    // A polynomial hash, so that names that differ only in a final digit have consecutive IDs.
    uint32_t id = 0;
    for (const unsigned char character : name)
        id = 31 * id + character;
    return computeIdColor(id);
}

void computeDebugColors(const RenderRequest& request, std::span<const Ray> rays, std::span<const Hit> hits,
                        std::span<glm::vec4> colors, const Progress& progress)
{
    const auto& settings = std::get<RenderSettings>(request.settings);
    for (size_t index = 0; index < rays.size(); ++index) {
        Vec3 color(0.3f);
        if (settings.shading == Shading::Duplication && hits[index]) {
            color = duplicationColors[std::min<size_t>(
                std::bit_width(countReferences(*request.tree, hits[index].triangle) - 1), 5)];
        } else if (settings.shading == Shading::Objects && hits[index]) {
            color = computeObjectColor(findObjectName(*request.tree->mesh, hits[index].triangle));
        } else if (settings.shading == Shading::Mismatch) {
            Hit referenceHit;
            intersectRays(*request.baselineTree, Query::ClosestHit, rays.subspan(index, 1),
                          {&referenceHit, 1}, progress);
            if (referenceHit != hits[index]) {
                colors[index] = mismatchColor;
                continue;
            }
        } else if (const NodePath nodePath = findHitLeafPath(*request.tree, rays[index], hits[index]);
                   !nodePath.empty()) {
            const size_t level = settings.shading == Shading::Leaves ? SIZE_MAX : settings.ancestorLevel;
            color = computeIdColor(nodePath[std::min(level, nodePath.size() - 1)].index);
        }
        colors[index] = {color, 0};
    }
}

} // namespace raygrove::inline render
