#include "core/render/ray_image.h"

#include <algorithm>

namespace raygrove::inline render {

std::optional<glm::ivec2> inferImageSize(std::span<const Ray> rays)
{
    if (rays.size() < 4)
        return std::nullopt;
    const bool isOrthographic = rays.front().direction == rays.back().direction;
    const auto computeDistance = [&](size_t first, size_t second) {
        const auto getPoint = [&](const Ray& ray) {
            return isOrthographic ? DVec3(ray.origin) : glm::normalize(DVec3(ray.direction));
        };
        return glm::distance(getPoint(rays[first]), getPoint(rays[second]));
    };
    // The second row starts with the first ray that is nearer to the first ray than to its predecessor.
    size_t width = 3;
    while (width < rays.size() && computeDistance(width - 1, width) < computeDistance(0, width))
        ++width;
    if (width >= rays.size() || rays.size() % width != 0)
        return std::nullopt;
    // Neighboring pixels are much closer than the ends of a row, or than the corners of the image.
    const double maxStep = 0.4 * std::max(computeDistance(0, width - 1), computeDistance(0, rays.size() - 1));
    for (size_t index = 1; index < rays.size(); ++index)
        if (!(computeDistance(index % width > 0 ? index - 1 : index - width, index) < maxStep))
            return std::nullopt;
    return glm::ivec2(width, rays.size() / width);
}

} // namespace raygrove::inline render
