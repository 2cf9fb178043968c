// How a tree was made: built, imported, or derived from another. Its label and SPEC follow from that.
#pragma once

#include "core/accel/builder_registry.h"

#include <memory>
#include <variant>

namespace raygrove::inline accel {

struct TreeBuild {
    const Builder* builder;
    BuildSettings settings;
    double seconds = 0;
};

struct TreeImport {
    std::string fileName;
    std::string name;        ///< The label that the file specifies; empty if none.
    double buildSeconds = 0; ///< As measured by the program that wrote the file; 0 if unknown.
};

namespace tree_operations {
/// Keeps the first splits, for build playback.
struct Truncate {
    std::optional<uint32_t> lastSplitNode; ///< Not set once the build is complete.
};
struct ExtractSubtree {
    uint32_t nodeNumber;
};
struct ExtractBlas {
    uint32_t index;
};
struct EditSplit {};
struct Update {
    Text strategy;
    bool isRebuild;
};
struct InjectFaults {};
struct Rename {
    Text label;
};
} // namespace tree_operations

using TreeOperation =
    std::variant<tree_operations::Truncate, tree_operations::ExtractSubtree, tree_operations::ExtractBlas,
                 tree_operations::EditSplit, tree_operations::Update, tree_operations::InjectFaults,
                 tree_operations::Rename>;

class TreeOrigin {
public:
    explicit TreeOrigin(const TreeBuild& build) : m_source(build) {}
    explicit TreeOrigin(TreeImport import) : m_source(std::move(import)) {}
    TreeOrigin derive(TreeOperation operation) const;

    /// The display name, such as "BVH, sweep SAH, leaf size 1". It lists the settings that affect the builder
    /// and differ from their defaults.
    Text label() const;
    /// The SPEC that reproduces the tree, such as "bvh-sweep:leaf=1". Empty if none does.
    std::string spec() const;
    /// The build of this tree or of the tree that it derives from. Null if that was imported.
    const TreeBuild* findBuild() const;
    /// The SAH constants that `findBuild()` used, or `reportedSahModel` for an imported tree.
    SahModel sahModel() const;
    /// Not set if the tree was restructured after its build, or imported from a file without a build time.
    std::optional<double> buildSeconds() const;
    /// The most recently split node during build playback.
    std::optional<uint32_t> lastSplitNode() const;
    /// True only for the unmodified contents of a tree file.
    bool isImported() const { return std::holds_alternative<TreeImport>(m_source); }

private:
    struct Derivation {
        std::shared_ptr<const TreeOrigin> parent;
        TreeOperation operation;
    };

    explicit TreeOrigin(Derivation derivation) : m_source(std::move(derivation)) {}
    /// Skips the operations that keep every node.
    const TreeOrigin& getStructuralOrigin() const;

    std::variant<TreeBuild, TreeImport, Derivation> m_source;
};

} // namespace raygrove::inline accel
