// The state that the stages of a diagnosis share.
#pragma once

#include "core/analysis/diagnosis/diagnostic.h"
#include "core/analysis/sah_domain.h"

#include <functional>

namespace raygrove::inline analysis {

class DiagnosisContext {
public:
    using Listener = std::function<void(const Diagnosis&)>;

    DiagnosisContext(const Tree& diagnosedTree, Progress& parentProgress, Listener listener);

    /// Inserts `diagnostic` by its group and `rank`, higher first, and notifies the listener.
    void addDiagnostic(Diagnostic diagnostic, double rank);
    void notifyListener() const;

    /// Builds the reference builder's tree on first use.
    const Accelerator& getReference();
    double getReferenceCost();
    /// The build that reproduces the tree. Null if it was imported or modified.
    const TreeBuild* findOwnBuild() const;

    Accelerator buildAccelerator(const Rebuild& rebuild);
    Remedy measureRepair(const TreeRepair& repair, Text description);
    /// Measures a remedy for the scene. A tree without a build of its own cannot be rebuilt by its builder,
    /// so the gain is over the reference builder, or over the tree if that is cheaper.
    Remedy measureRebuild(const Rebuild& rebuild, Text description);

    const Tree& tree;
    Progress progress; ///< Only for cancellation.
    const SahDomain domain;
    const TreeBuild referenceBuild;
    Diagnosis diagnosis;

private:
    Listener m_listener;
    std::optional<Accelerator> m_reference;
    std::vector<std::pair<int, double>> m_sortKeys; ///< One per diagnostic, ascending.
};

/// The stages, in the order in which they run.
void findBuilderBugs(DiagnosisContext& context);
void findCostlySettings(DiagnosisContext& context);
void findSceneCauses(DiagnosisContext& context);

} // namespace raygrove::inline analysis
