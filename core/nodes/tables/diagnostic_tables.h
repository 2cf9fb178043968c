// The tables of diagnostics, of cost by object and by triangle, and of split regret.
#pragma once

#include "core/analysis/diagnosis/scene_costs.h"
#include "core/analysis/diagnosis/split_regret.h"
#include "core/analysis/diagnostics.h"
#include "core/nodes/tables/tables.h"

namespace raygrove::inline nodes {

struct TreeDiagnosis {
    std::shared_ptr<const Tree> tree;
    Diagnosis diagnosis;
};

/// States the tree's SAH cost and its ratio to the reference builder's.
Text describeCost(const Diagnosis& diagnosis);
Text describeRemedy(const Diagnostic& diagnostic);
RowSubject makeRowSubject(const std::shared_ptr<const Tree>& tree, const Diagnostic& diagnostic);
Table makeDiagnosticsTable(std::span<const TreeDiagnosis> results);

struct TreeSceneCosts {
    std::shared_ptr<const Tree> tree;
    SceneCosts costs;
    std::optional<double> epoSampledFraction; ///< Unset if EPO was not measured.
};

/// The image whose primary rays are counted unless the user supplies rays.
inline constexpr glm::ivec2 objectCostImageSize{320, 200};

/// `epo` is null or has node values.
TreeSceneCosts measureSceneCosts(const std::shared_ptr<const Tree>& tree, const Epo* epo,
                                 const RaySet& raySet, const Progress& progress);
Table makeObjectCostTable(std::span<const TreeSceneCosts> results);
Table makeTriangleCostTable(std::span<const TreeSceneCosts> results);

struct TreeRegret {
    std::shared_ptr<const Tree> tree;
    SplitRegret regret;
};

Table makeRegretTable(std::span<const TreeRegret> results);

} // namespace raygrove::inline nodes
