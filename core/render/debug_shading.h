// False-color shading modes that visualize each triangle's object, or how the tree references it.
#pragma once

#include "core/render/progressive_renderer.h"

namespace raygrove::inline render {

/// Linear RGB by a triangle's reference count: 1, 2, 3-4, 5-8, 9-16, and more than 16.
inline constexpr std::array<Vec3, 6> duplicationColors{{{0.3f, 0.3f, 0.3f},
                                                        {0.05f, 0.15f, 0.55f},
                                                        {0.02f, 0.45f, 0.4f},
                                                        {0.75f, 0.7f, 0.03f},
                                                        {0.9f, 0.25f, 0.01f},
                                                        {0.8f, 0.01f, 0.05f}}};

inline constexpr glm::vec4 mismatchColor{1, 0.02f, 0.02f, 1};

/// Linear RGB. Depends only on `name`, so that hiding objects does not recolor the others.
Vec3 computeObjectColor(std::string_view name);

/// Writes one element of `colors` per ray. It multiplies the shaded color, or replaces it if its alpha is 1.
void computeDebugColors(const RenderRequest& request, std::span<const Ray> rays, std::span<const Hit> hits,
                        std::span<glm::vec4> colors, const Progress& progress);

} // namespace raygrove::inline render
