#include "core/analysis/diagnosis/diagnosis_context.h"

#include <algorithm>

namespace raygrove::inline analysis {

DiagnosisContext::DiagnosisContext(const Tree& diagnosedTree, Progress& parentProgress, Listener listener)
    : tree(diagnosedTree), progress(parentProgress, 0),
      domain(SahDomain::excludeOutliers(*tree.mesh, progress)),
      referenceBuild(getReferenceBuild(tree.accelerator)),
      diagnosis{.cost = domain.computeCost(tree.accelerator, progress),
                .referenceLabel = TreeOrigin(referenceBuild).label(),
                .isReference = tree.origin().spec() == TreeOrigin(referenceBuild).spec(),
                .outlierCount = domain.outliers().triangles.size()},
      m_listener(std::move(listener))
{
}

void DiagnosisContext::addDiagnostic(Diagnostic diagnostic, double rank)
{
    using enum DiagnosticKind;
    // Sibling overlap is a symptom of the other scene causes.
    constexpr std::array firstKindsOfGroups{LooseBoxes, SuboptimalSplit, SiblingOverlap};
    const int group =
        std::ranges::upper_bound(firstKindsOfGroups, diagnostic.kind) - firstKindsOfGroups.begin();
    const std::pair key(group, -rank);
    const auto position = std::ranges::upper_bound(m_sortKeys, key);
    diagnosis.diagnostics.insert(diagnosis.diagnostics.begin() + (position - m_sortKeys.begin()),
                                 std::move(diagnostic));
    m_sortKeys.insert(position, key);
    if (group > 0)
        notifyListener();
}

void DiagnosisContext::notifyListener() const
{
    if (m_listener)
        m_listener(diagnosis);
}

const TreeBuild* DiagnosisContext::findOwnBuild() const
{
    return tree.origin().spec().empty() ? nullptr : tree.origin().findBuild();
}

const Accelerator& DiagnosisContext::getReference()
{

    if (!diagnosis.referenceCost) {
        if (!diagnosis.isReference)
            m_reference = buildAccelerator({referenceBuild});
        diagnosis.referenceCost = m_reference ? domain.computeCost(*m_reference, progress) : diagnosis.cost;
        notifyListener();
    }
    return m_reference ? *m_reference : tree.accelerator;
}

double DiagnosisContext::getReferenceCost()
{
    getReference();
    return diagnosis.referenceCost.value_or(0);
}

Accelerator DiagnosisContext::buildAccelerator(const Rebuild& rebuild)
{
    const auto build = [&](const Mesh& mesh) {
        return rebuild.build.builder->build(BuildInput::fromMesh(mesh, progress), rebuild.build.settings,
                                            progress);
    };
    return rebuild.meshRepair ? build(repairMesh(*tree.mesh, *rebuild.meshRepair, progress))
                              : build(*tree.mesh);
}

Remedy DiagnosisContext::measureRepair(const TreeRepair& repair, Text description)
{
    return {repair, std::move(description), diagnosis.cost,
            domain.computeCost(applyRepair(tree, tree.accelerator, repair, progress).accelerator, progress)};
}

Remedy DiagnosisContext::measureRebuild(const Rebuild& rebuild, Text description)
{
    const bool isReferenceCheaper = !findOwnBuild() && getReferenceCost() < diagnosis.cost;
    if (isReferenceCheaper)
        description = Text::tr("%1 (gain over %2)").arg(description).arg(diagnosis.referenceLabel);
    return {rebuild, std::move(description), isReferenceCheaper ? getReferenceCost() : diagnosis.cost,
            domain.computeCost(buildAccelerator(rebuild), progress)};
}

} // namespace raygrove::inline analysis
