// Procedural sample scenes on which a BVH and a KD-tree differ visibly.
#pragma once

#include "core/base/progress.h"
#include "core/base/translatable_string.h"
#include "core/scene/mesh.h"

#include <span>
#include <string_view>

namespace raygrove::inline scene {

struct SampleScene {
    std::string_view name; ///< "room" in `sample:room`.
    Text label;
    Text help;
    Mesh (*generate)(int detail, Progress&) = nullptr;
};

/// Each detail level approximately doubles the triangle count.
inline constexpr int minDetail = 1;
inline constexpr int defaultDetail = 5;
inline constexpr int maxDetail = 13;

std::span<const SampleScene> getSampleScenes();

/// Throws Error, listing the valid names, if `name` is unknown.
Mesh generateSample(std::string_view name, int detail, Progress& progress);

} // namespace raygrove::inline scene
