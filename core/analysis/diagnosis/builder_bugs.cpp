// Finds the systematic faults of a tree that Raygrove cannot rebuild. Each repair is tried on the result of
// the earlier ones that helped, so a fault is not reported again as the symptoms that it causes.
#include "core/analysis/diagnosis/diagnosis_context.h"
#include "core/analysis/diagnosis/loose_boxes.h"
#include "core/analysis/diagnosis/split_regret.h"
#include "core/analysis/diagnosis/split_rules.h"

#include <algorithm>
#include <cmath>

namespace raygrove::inline analysis {
namespace {

/// The gains below which a fault is not reported. They exceed what correct builders reach through padding,
/// leaves of 1 to 16 triangles, other SAH constants, or a greedy choice that turns out worse.
constexpr double minRefitGain = 0.03, minDuplicateGain = 0.03, minLeafGain = 0.1, minCollapseGain = 0.2;
constexpr double minSystematicSplitGain = 0.2, minSingleSplitGain = 0.05;
constexpr int maxOrdinaryLeafSize = 16;

class BuilderBugFinder {
public:
    explicit BuilderBugFinder(DiagnosisContext& context) : m_context(context), m_cost(context.diagnosis.cost)
    {
    }

    void findLooseBoxes()
    {
        if (!m_context.tree.accelerator.getIf<Bvh>())
            return;
        tryRepair(DiagnosticKind::LooseBoxes, {TreeRepair::Kind::Refit}, minRefitGain,
                  Text::tr("Refit the AABBs to their contents"), [&](const RepairResult& result) {
                      return describeLooseBoxes(findLooseBoxPattern(
                          m_context.tree, *result.accelerator.getIf<Bvh>(), m_context.progress));
                  });
    }

    void findDuplicateReferences()
    {
        tryRepair(DiagnosticKind::DuplicateReferences, {TreeRepair::Kind::RemoveDuplicates}, minDuplicateGain,
                  Text::tr("Remove the redundant references"), [](const RepairResult& result) {
                      return Text::tr("Duplicate references: %1 redundant. Check how the partition "
                                      "assigns a triangle that straddles the plane.")
                          .arg(Text::fromCount(result.changeCount));
                  });
    }

    void findOversizedLeaves()
    {
        tryRepair(DiagnosticKind::OversizedLeaves, {TreeRepair::Kind::SplitLeaves, maxOrdinaryLeafSize},
                  minLeafGain,
                  Text::tr("Split the leaves of more than %1 triangles").arg(maxOrdinaryLeafSize),
                  [&](const RepairResult& result) { return describeOversizedLeaves(result.changeCount); });
        // Leaves up to that size are a valid choice, whose cost must not be attributed to the splits.
        const int leafSize = m_context.referenceBuild.settings.leafSize;
        tryRepair(DiagnosticKind::BuildSetting, {TreeRepair::Kind::SplitLeaves, leafSize}, minLeafGain,
                  leafSize == 1 ? Text::tr("Split the leaves of more than 1 triangle")
                                : Text::tr("Split the leaves of more than %1 triangles").arg(leafSize),
                  [&](const RepairResult&) { return Text::tr("A smaller leaf size would lower the cost."); });
    }

    /// Poor splits leave many subtrees that are cheaper as leaves, so they are judged first, on the collapsed
    /// tree.
    void findNeedlessDepthAndPoorSplits()
    {
        RepairResult collapsed =
            applyRepair(m_context.tree, getAccelerator(), {TreeRepair::Kind::Collapse}, m_context.progress);
        const double collapsedCost = m_context.domain.computeCost(collapsed.accelerator, m_context.progress);
        const double splitGain = 1 - m_context.getReferenceCost() / collapsedCost;
        const double collapseGain = 1 - collapsedCost / m_cost;
        const bool hasPoorSplits = splitGain >= minSystematicSplitGain;
        const bool hasNeedlessDepth =
            collapseGain >= minCollapseGain && (!hasPoorSplits || collapseGain > splitGain);
        if (hasNeedlessDepth)
            acceptRepair(
                DiagnosticKind::NeedlessDepth, {TreeRepair::Kind::Collapse}, std::move(collapsed),
                collapsedCost, Text::tr("Collapse the redundant nodes"), [&](const RepairResult& result) {
                    return (result.changeCount == 1
                                ? Text::tr(
                                      "Needless depth: down to level %2, the split separates nothing or "
                                      "costs more than a leaf in 1 node. Check the termination criterion.")
                                : Text::tr(
                                      "Needless depth: down to level %2, the split separates nothing or "
                                      "costs more than a leaf in %1 nodes. Check the termination criterion."))
                        .arg(Text::fromCount(result.changeCount))
                        .arg(m_context.tree.depth());
                });
        if (hasPoorSplits || (!m_repaired && 1 - m_context.getReferenceCost() / m_cost >= minSingleSplitGain))
            findPoorSplits(hasPoorSplits);
    }

private:
    const Accelerator& getAccelerator() const
    {
        return m_repaired ? *m_repaired : m_context.tree.accelerator;
    }

    /// Reports and keeps `repair` if it gains at least `minGain`.
    void tryRepair(DiagnosticKind kind, const TreeRepair& repair, double minGain, Text description,
                   const auto& describeCause)
    {
        RepairResult result = applyRepair(m_context.tree, getAccelerator(), repair, m_context.progress);
        if (result.changeCount == 0)
            return;
        const double cost = m_context.domain.computeCost(result.accelerator, m_context.progress);
        if (1 - cost / m_cost >= minGain)
            acceptRepair(kind, repair, std::move(result), cost, std::move(description), describeCause);
    }

    /// Reports `repair`, and keeps its `result`, which has `cost`.
    void acceptRepair(DiagnosticKind kind, const TreeRepair& repair, RepairResult result, double cost,
                      Text description, const auto& describeCause)
    {
        const double gain = 1 - cost / m_cost;
        // The remedy applies to the tree as it is, where an earlier fault can mask its effect.
        Remedy remedy = m_repaired ? m_context.measureRepair(repair, std::move(description))
                                   : Remedy{repair, std::move(description), m_cost, cost};
        m_context.addDiagnostic({kind, describeCause(result), gain,
                                 remedy.gain() >= minRefitGain ? std::move(remedy) : makeReferenceRemedy(),
                                 findMaxSavingNode(result.accelerator)},
                                gain);
        m_repaired = std::move(result.accelerator);
        m_cost = cost;
    }

    Remedy makeReferenceRemedy()
    {
        return {Rebuild{m_context.referenceBuild},
                Text::tr("Rebuild as %1").arg(m_context.diagnosis.referenceLabel), m_context.diagnosis.cost,
                m_context.getReferenceCost()};
    }

    /// Returns the node of the diagnosed tree that shows the fault best: the one whose own change saves most.
    uint32_t findMaxSavingNode(const Accelerator& repaired) const
    {
        std::vector<double> savings =
            m_context.domain.computeSubtreeCosts(getAccelerator(), m_context.progress);
        const std::vector<double> repairedCosts =
            m_context.domain.computeSubtreeCosts(repaired, m_context.progress);
        const std::vector<uint32_t>& parents = getParentIndices(m_context.tree);
        savings.resize(parents.size());
        for (size_t node = 0; node < savings.size(); ++node) {
            // A node that the repair removed has no cost, and its saving stays with the ancestor that
            // replaced it.
            savings[node] = repairedCosts[node] > 0 ? savings[node] - repairedCosts[node] : 0;
            if (node > 0)
                savings[parents[node]] -= savings[node];
        }
        return std::ranges::max_element(savings) - savings.begin();
    }

    Text describeOversizedLeaves(size_t leafCount) const
    {
        size_t maxSize = 0;
        size_t deepestLeafCount = 0;
        getNodePath(m_context.tree, 0).front().visitDepthFirst([&](const NodeView& node) {
            maxSize = std::max(maxSize, node.triangles().size());
            deepestLeafCount +=
                node.triangles().size() > maxOrdinaryLeafSize && node.level == m_context.tree.depth();
            return true;
        });
        return (deepestLeafCount >= 0.9 * leafCount
                    ? Text::tr("Oversized leaves: %1 with up to %2 triangles, at level %3. The max "
                               "depth is probably too low.")
                    : Text::tr("Oversized leaves: %1 with up to %2 triangles. Check the leaf size, and the "
                               "case in which a partition leaves one side empty."))
            .arg(Text::fromCount(leafCount))
            .arg(Text::fromCount(maxSize))
            .arg(m_context.tree.depth());
    }

    void findPoorSplits(bool isSystematic)
    {
        const Mesh& mesh = *m_context.tree.mesh;
        const double gain = 1 - m_context.getReferenceCost() / m_cost;

        if (isSystematic) {
            const SplitRule rule =
                inferSplitRule(computeSplitProfile(mesh, getAccelerator(), m_context.progress),
                               computeSplitProfile(mesh, m_context.getReference(), m_context.progress));
            DiagnosticKind kind =
                rule.isStandard() ? DiagnosticKind::BuilderChoice : DiagnosticKind::PoorSplits;
            if (rule.kind == SplitRule::Kind::UnusedAxis)
                kind = DiagnosticKind::UnusedAxis;
            m_context.addDiagnostic({kind, rule.description, gain, makeReferenceRemedy()}, gain);
            if (kind != DiagnosticKind::PoorSplits)
                return;
        }

        // The limit on rebuilt triangles keeps this to a few seconds.
        const int maxTriangleCount = getAccelerator().hasSplitPlanes() ? 600'000 : 6'000'000;
        const SplitRegret regret = computeSplitRegret(
            mesh, getAccelerator(), m_context.domain,
            std::clamp<int>(maxTriangleCount / mesh.triangleCount(), 2, 16), m_context.progress);
        const LevelRegret worst = std::ranges::max(regret.levels, {}, &LevelRegret::maxRegret);
        const bool isOriginalNode = worst.maxRegretNode < m_context.tree.accelerator.nodeCount();
        const bool isSingleSplit = isOriginalNode && worst.maxRegret >= 0.5 * regret.total() &&
                                   worst.maxRegret >= minSingleSplitGain * m_cost;
        const Text nodeNumber = Text::fromLiteral(
            isOriginalNode ? std::to_string(m_context.tree.getNodeNumber(worst.maxRegretNode)) : "");
        const Text singleSplitMessage =
            Text::tr("The split of node %1, at level %2, causes most of the excess cost.")
                .arg(nodeNumber)
                .arg(worst.level);
        if (isSystematic) {
            Diagnostic& entry = *std::ranges::find(m_context.diagnosis.diagnostics,
                                                   DiagnosticKind::PoorSplits, &Diagnostic::kind);
            entry.message = Text::tr("%1 %2")
                                .arg(entry.message)
                                .arg(isSingleSplit ? singleSplitMessage : describeRegretByLevel(regret));
            entry.node = isOriginalNode ? std::optional(worst.maxRegretNode) : std::nullopt;
            m_context.notifyListener();
        } else if (isSingleSplit) {
            Remedy remedy = m_context.measureRepair(
                {.kind = TreeRepair::Kind::RebuildSubtree, .node = worst.maxRegretNode},
                Text::tr("Rebuild the subtree of node %1").arg(nodeNumber));
            if (const double remedyGain = remedy.gain(); remedyGain >= minSingleSplitGain)
                m_context.addDiagnostic({DiagnosticKind::SuboptimalSplit, singleSplitMessage,
                                         worst.maxRegret / m_cost, std::move(remedy), worst.maxRegretNode},
                                        remedyGain);
        }
    }

    static Text describeRegretByLevel(const SplitRegret& regret)
    {
        double sum = 0;
        for (const LevelRegret& level : regret.levels) {
            sum += level.regret;
            if (sum >= 0.5 * regret.total())
                return Text::tr("Levels 0 to %1 cause %2% of the excess cost.")
                    .arg(level.level)
                    .arg(std::min(std::round(100 * sum / regret.total()), 100.0));
        }
        return Text::tr("Most of the excess cost is below level %1.").arg(regret.levels.back().level);
    }

    DiagnosisContext& m_context;
    std::optional<Accelerator> m_repaired; ///< After the repairs reported so far.
    double m_cost;                         ///< Of getAccelerator().
};

} // namespace

void findBuilderBugs(DiagnosisContext& context)
{
    BuilderBugFinder finder(context);
    finder.findLooseBoxes();
    finder.findDuplicateReferences();
    finder.findOversizedLeaves();
    finder.findNeedlessDepthAndPoorSplits();
}

} // namespace raygrove::inline analysis
