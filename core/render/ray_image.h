// Recognizes the rays of an image.
#pragma once

#include "core/geometry/ray.h"

#include <optional>
#include <span>

namespace raygrove::inline render {

/// Returns the width and height if `rays` are those of a perspective or orthographic camera, one for each
/// pixel in row-major order.
std::optional<glm::ivec2> inferImageSize(std::span<const Ray> rays);

} // namespace raygrove::inline render
