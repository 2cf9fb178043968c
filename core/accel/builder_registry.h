// The registry of all builders.
#pragma once

#include "core/accel/accelerator.h"
#include "core/accel/build_input.h"
#include "core/accel/build_settings.h"

namespace raygrove::inline accel {

/// The splits among which a builder selects at each node.
enum class CandidateSet {
    SelectedSplit, ///< The builder compares no splits.
    SpatialMedian, ///< Only the midpoint of the longest axis.
    BinBoundaries,
    AllEvents, ///< Every centroid in a BVH, and every primitive bound in a KD-tree.
};

struct Builder {
    std::string_view kind; ///< `AcceleratorTraits::key` of the result.
    std::string_view rule; ///< "binned" in `bvh-binned`. Empty if `kind` has only one builder.
    Text label;            ///< "Binned SAH", in a menu.
    Text title;            ///< "BVH, binned SAH", over a view.
    Text help;
    std::vector<std::string_view> settingKeys; ///< The settings that affect this builder.
    CandidateSet candidates;
    Accelerator (*build)(BuildInput, const BuildSettings&, Progress&);
    SahModel fixedSahModel = reportedSahModel; ///< The constants that are not in `settingKeys`.

    /// Builds over the triangles of `mesh` or, for a two-level BVH, over its instances. Throws Error if this
    /// builder needs triangles and `mesh` is not flattened.
    Accelerator buildForMesh(const Mesh& mesh, const BuildSettings& settings, Progress& progress) const;

    /// Returns the name in a SPEC, such as "bvh-binned".
    std::string name() const;
    bool usesSetting(std::string_view key) const;
    /// Returns the SAH constants of `settings` that this builder uses, and `fixedSahModel`'s otherwise.
    SahModel getSahModel(const BuildSettings& settings) const;
};

std::span<const Builder> getBuilders();
std::vector<std::string> getBuilderNames();
/// Throws `Error` if `name` is not in `getBuilderNames()`.
const Builder& getBuilder(std::string_view name);
/// Returns the builder of a tree that the user did not choose, which is two-level only if `mesh` requires it.
const Builder& getDefaultBuilder(const Mesh& mesh);
/// Returns the builder for the subtrees of an `accelerator` that has no builder of its own.
const Builder& getDefaultBuilder(const Accelerator& accelerator);

} // namespace raygrove::inline accel
