// A cause of excess cost in a tree, with the remedy that was measured to reduce it.
#pragma once

#include "core/editing/tree_repair.h"
#include "core/scene/mesh_repair.h"

#include <variant>

namespace raygrove::inline analysis {

enum class DiagnosticKind {
    ValidationError,
    // Builder bugs.
    LooseBoxes,
    DuplicateReferences,
    OversizedLeaves,
    NeedlessDepth,
    UnusedAxis,
    PoorSplits,
    SuboptimalSplit,
    // Choices that are valid, but costly on this scene.
    BuilderChoice,
    BuildSetting,
    // Scene causes.
    LargeTriangles,
    Slivers,
    Outliers,
    DuplicateTriangles,
    SiblingOverlap,
    // Of a two-level BVH.
    LooseInstances,
    OverlappingInstances,
    SplitMeshes,
    MergeMeshes,
};

/// Returns the value of the column "kind", such as "loose_boxes".
const char* getKey(DiagnosticKind kind);

/// Builds a new tree over the same mesh, after repairing the mesh if `meshRepair` is set.
struct Rebuild {
    TreeBuild build;
    std::optional<MeshRepair> meshRepair;
};

struct Remedy {
    std::variant<TreeRepair, Rebuild> action;
    Text description;
    /// The SAH costs without and with the remedy.
    double costBefore = 0, costAfter = 0;

    double gain() const { return costBefore > 0 ? 1 - costAfter / costBefore : 0; }
};

struct Diagnostic {
    DiagnosticKind kind;
    Text message;
    std::optional<double> costFraction; ///< Unset for a validation error.
    std::optional<Remedy>
        remedy; ///< Unset for a validation error that a refit does not correct, or with `advice`.
    std::optional<uint32_t> node;
    /// The objects and triangles that cause the cost, costliest first. `triangles` is only the first few.
    std::vector<std::string> objects;
    std::vector<uint32_t> triangles;
    Text advice; ///< For a cause in a two-level BVH, what to change in the scene if there is no `remedy`.
};

struct Diagnosis {
    /// Validation errors, then builder bugs, then the other causes; within each group, by descending effect.
    std::vector<Diagnostic> diagnostics;
    double cost = 0;
    std::optional<double> referenceCost; ///< Unset until it is measured, or if the kind has no reference.
    Text referenceLabel;
    bool isReference = false; ///< The tree is the one that the reference builder builds.
    size_t outlierCount = 0;  ///< See SahDomain.
    bool isComplete = false;
};

} // namespace raygrove::inline analysis
