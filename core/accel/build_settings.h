// The build settings, and the one table that declares them for nodes, SPECs, titles and sweeps.
#pragma once

#include "core/accel/sah_model.h"
#include "core/base/progress.h"
#include "core/base/translatable_string.h"

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>

namespace raygrove::inline accel {

inline constexpr int maxBinCount = 256;
inline constexpr int maxTreeDepth = 128;

struct Builder;
struct Bvh;
struct BuildSettings;

/// A device other than the CPU that builds the same LBVH as the CPU builder.
struct BuildDevice {
    Text (*getName)();
    Bvh (*buildLbvh)(const Mesh&, const BuildSettings&, Progress&);
};

/// `getBuildSettingInfos()` documents the numeric members.
struct BuildSettings {
    int leafSize = 4;
    std::optional<int> maxDepth;
    float traversalCost = 1;
    float intersectionCost = 1;
    int binCount = 32;
    float emptyBonus = 0.2f;
    int reinsertionPassCount = 0;
    int branchingFactor = 2;
    int maxLeafSize = 0;
    float presplitBudget = 0;
    int quantizationBitCount = 0;
    int searchRadius = 14;
    int lookaheadDepth = 2;
    float gridDensity = 4;
    const BuildDevice* device = nullptr; ///< Null for the CPU.

    // For a two-level BVH. The settings above apply to its BLASes, and `branchingFactor` also to the TLAS.
    const Builder* blasBuilder = nullptr; ///< Null for the default.
    const Builder* tlasBuilder = nullptr; ///< Null for the default.
    int rebraidFactor = 1;
    bool usesObjectsAsInstances = false; ///< Ignores `Mesh::instancing`.

    bool allowsLeaf(size_t primCount) const
    {
        return maxLeafSize == 0 || std::cmp_less_equal(primCount, maxLeafSize);
    }
    SahModel sahModel() const { return {traversalCost, intersectionCost, emptyBonus}; }
};

struct BuildSettingInfo {
    using Member =
        std::variant<int BuildSettings::*, std::optional<int> BuildSettings::*, float BuildSettings::*>;

    const char* key;
    Member member;
    double min, max, step;
    Text label, help;
    Text titlePattern; ///< Appends the value, %2, to a tree's title, %1.

    bool isInteger() const { return !std::holds_alternative<float BuildSettings::*>(member); }
    /// Returns nullopt for an automatic value. A float becomes the shortest decimal that rounds to it.
    std::optional<double> getValue(const BuildSettings& settings) const;
    void setValue(BuildSettings& settings, double value) const;
};

std::span<const BuildSettingInfo> getBuildSettingInfos();
/// Returns null if no setting has `key`.
const BuildSettingInfo* findBuildSetting(std::string_view key);

} // namespace raygrove::inline accel
