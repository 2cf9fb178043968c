// Finds the objects and triangles that make a tree costly, and measures the effect of repairing them.
#include "core/analysis/diagnosis/diagnosis_context.h"
#include "core/analysis/diagnosis/triangle_costs.h"
#include "core/analysis/ranking.h"
#include "core/base/rounding.h"
#include "core/scene/report.h"
#include "core/scene/topology.h"
#include "core/scene/triangle_count.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace raygrove::inline analysis {
namespace {

constexpr double minSceneGain = 0.02, minSpatialSplitGain = 0.05;
constexpr size_t maxTriedObjectCount = 3, maxNamedTriangleCount = 5;

class SceneCauseFinder {
public:
    explicit SceneCauseFinder(DiagnosisContext& context)
        : m_context(context), m_mesh(*context.tree.mesh),
          m_build(context.findOwnBuild() ? *context.findOwnBuild() : context.referenceBuild),
          m_costs(computeSahFractions(
              m_mesh, context.findOwnBuild() ? context.tree.accelerator : context.getReference(),
              context.domain, context.progress))
    {
    }

    void findOutlierTriangles()
    {
        const Outliers& outliers = m_context.domain.outliers();
        if (outliers.triangles.empty())
            return;
        const double widthRatio =
            getMaxComponent(m_mesh.bounds.size()) / getMaxComponent(outliers.inlierBounds.size());
        report(DiagnosticKind::Outliers,
               Text::tr("Outliers in %1 (%2) make the scene's bounds %3 times as wide."), outliers.triangles,
               measureMeshRepair({MeshRepair::Kind::RemoveOutliers}, Text::tr("Remove the outliers")),
               roundToDigits(widthRatio, 2));
    }

    void findDuplicateTriangles()
    {
        const std::vector<uint32_t> originals =
            findOriginalFaces(m_mesh, computeWeldMap(m_mesh, m_context.progress), m_context.progress);
        const std::vector<uint32_t> duplicates =
            selectTriangles([&](uint32_t triangle) { return originals[triangle] != triangle; });
        if (sumCosts(duplicates) >= minSceneGain)
            report(DiagnosticKind::DuplicateTriangles,
                   Text::tr("Stacked duplicates in %1 (%2) coincide with other triangles."), duplicates,
                   measureMeshRepair({MeshRepair::Kind::RemoveDuplicates},
                                     Text::tr("Remove the duplicate triangles")));
    }

    /// Splitting triangles helps only a builder that does not clip them.
    void findLongTriangles()
    {
        if (m_context.tree.accelerator.hasSplitPlanes() || m_build.builder == &getBuilder("bvh-spatial"))
            return;
        const std::vector<uint32_t> longTriangles = selectLongTriangles();
        trySpatialSplits(longTriangles);
        trySplittingByObject(longTriangles, true);
        trySplittingByObject(longTriangles, false);
    }

private:
    std::vector<uint32_t> selectTriangles(const auto& predicate) const
    {
        return std::views::iota(0U, m_mesh.triangleCount()) | std::views::filter(predicate) |
               std::ranges::to<std::vector>();
    }

    double sumCosts(std::span<const uint32_t> triangles) const
    {
        return std::ranges::fold_left(triangles, 0.0,
                                      [&](double sum, uint32_t triangle) { return sum + m_costs[triangle]; });
    }

    /// Returns the slivers, and the triangles that cost far more than the median one.
    std::vector<uint32_t> selectLongTriangles() const
    {
        std::vector<float> costs = m_costs;
        std::ranges::nth_element(costs, costs.begin() + costs.size() / 2);
        const float minCost = std::max(16 * costs[costs.size() / 2], 4.0f / costs.size());
        return selectTriangles([&](uint32_t triangle) {
            return m_costs[triangle] >= minCost || isSliver(m_mesh.getTriangle(triangle));
        });
    }

    Remedy measureMeshRepair(const MeshRepair& repair, Text description)
    {
        return m_context.measureRebuild({m_build, repair}, std::move(description));
    }

    void trySpatialSplits(std::span<const uint32_t> longTriangles)
    {
        if (sumCosts(longTriangles) < minSpatialSplitGain)
            return;
        TreeBuild build{&getBuilder("bvh-spatial"), m_build.settings};
        build.settings.device = nullptr;
        if (const Remedy remedy = m_context.measureRebuild({build}, Text::tr("Build an SBVH"));
            remedy.gain() >= minSpatialSplitGain)
            report(DiagnosticKind::SiblingOverlap,
                   Text::tr("Siblings overlap around the long triangles in %1 (%2)."), longTriangles, remedy);
    }

    /// Considers either the slivers or the other triangles among `triangles`.
    void trySplittingByObject(std::vector<uint32_t> triangles, bool areSlivers)
    {
        std::erase_if(triangles, [&](uint32_t triangle) {
            return isSliver(m_mesh.getTriangle(triangle)) != areSlivers;
        });
        std::map<std::string_view, std::vector<uint32_t>> objects;
        for (const uint32_t triangle : triangles)
            objects[findObjectName(m_mesh, triangle)].push_back(triangle);
        const auto groups = objects | std::views::values | std::ranges::to<std::vector>();
        const auto groupCosts = groups |
                                std::views::transform([&](const auto& group) { return sumCosts(group); }) |
                                std::ranges::to<std::vector>();

        double bestGain = 0;
        for (const uint32_t group : findTopIndices(groupCosts, maxTriedObjectCount))
            bestGain = std::max(bestGain, trySplitting(groups[group], areSlivers, minSceneGain));
        // The cause may be spread over many objects, such as one for each cable.
        if (groups.size() > maxTriedObjectCount)
            trySplitting(triangles, areSlivers, std::max(2 * bestGain, minSceneGain));
    }

    /// Reports the best of a few max edge lengths for the objects of `triangles`. Returns its gain.
    double trySplitting(std::vector<uint32_t> triangles, bool areSlivers, double minGain)
    {
        const double totalCost = sumCosts(triangles);
        if (totalCost < minGain)
            return 0;
        MeshRepair repair{.kind = MeshRepair::Kind::SplitEdges, .splitsOnlySlivers = areSlivers};
        const auto computeLength = [&](uint32_t triangle) {
            return computeMaxEdgeLength(m_mesh.getTriangle(triangle));
        };
        std::ranges::stable_sort(triangles, {}, computeLength);
        double cumulativeCost = 0;
        double medianLength = 0; // The median is weighted by cost.
        for (const uint32_t triangle : triangles) {
            repair.objects.emplace(findObjectName(m_mesh, triangle));
            medianLength = cumulativeCost <= totalCost / 2 ? computeLength(triangle) : medianLength;
            cumulativeCost += m_costs[triangle];
        }

        std::optional<Remedy> best;
        for (const double divisor : {2.5, 10.0}) {
            repair.maxEdgeLength = roundToDigits(medianLength / divisor, 2);
            const double maxAddedCount = std::min<double>(50'000 + 4.0 * m_mesh.triangleCount(),
                                                          maxTriangleCount - m_mesh.triangleCount());
            if (!(estimateAddedTriangleCount(m_mesh, repair) <= maxAddedCount))
                break;
            Remedy remedy = measureMeshRepair(
                repair, (areSlivers ? Text::tr("Split these slivers into edges of at most %1")
                                    : Text::tr("Split the edges longer than %1"))
                            .arg(repair.maxEdgeLength));
            if (remedy.gain() <= (best ? best->gain() + minSceneGain : 0))
                break;
            best = std::move(remedy);
        }
        if (!best || best->gain() < minGain)
            return 0;
        if (areSlivers)
            report(DiagnosticKind::Slivers, Text::tr("Slivers in %1 (%2) have large, mostly empty AABBs."),
                   triangles, *best);
        else
            report(DiagnosticKind::LargeTriangles,
                   Text::tr("Large triangles in %1 (%2) enlarge the nodes that they share with small ones."),
                   triangles, *best);
        return best->gain();
    }

    /// The arguments of `message` are the objects, the triangle count and `number`.
    void report(DiagnosticKind kind, const Text& message, std::span<const uint32_t> triangles,
                const Remedy& remedy, double number = 0)
    {
        if (!(remedy.gain() >= minSceneGain))
            return;
        Diagnostic diagnostic{.kind = kind, .costFraction = sumCosts(triangles), .remedy = remedy};
        std::map<std::string_view, double> objectCosts;
        std::vector<double> costs;
        for (const uint32_t triangle : triangles)
            objectCosts[findObjectName(m_mesh, triangle)] += costs.emplace_back(m_costs[triangle] + 1e-30);
        diagnostic.objects = objectCosts | std::views::keys | std::ranges::to<std::vector<std::string>>();
        std::ranges::stable_sort(diagnostic.objects, std::greater(),
                                 [&](const std::string& name) { return objectCosts[name]; });
        for (const uint32_t index : findTopIndices(costs, maxNamedTriangleCount))
            diagnostic.triangles.push_back(triangles[index]);

        const std::string& firstName = diagnostic.objects.front();
        const Text firstObject = firstName.empty() ? Text::tr("the mesh") : Text::tr("“%1”").arg(firstName);
        const size_t otherCount = diagnostic.objects.size() - 1;
        diagnostic.message =
            message
                .arg(otherCount == 0
                         ? firstObject
                         : Text::tr("%1 and %2 more").arg(firstObject).arg(Text::fromCount(otherCount)))
                .arg(describeTriangleCount(triangles.size()))
                .arg(number);
        if (m_leaves.empty())
            m_leaves = findTriangleLeaves(m_context.tree, m_context.progress);
        diagnostic.node = m_leaves[diagnostic.triangles.front()];
        m_context.addDiagnostic(std::move(diagnostic), remedy.gain());
    }

    DiagnosisContext& m_context;
    const Mesh& m_mesh;
    TreeBuild m_build;
    std::vector<std::optional<uint32_t>> m_leaves; ///< By triangle; empty until the first finding.
    std::vector<float> m_costs; ///< Each triangle's fraction of the SAH cost of the tree from `m_build`.
};

} // namespace

void findSceneCauses(DiagnosisContext& context)
{
    SceneCauseFinder finder(context);
    finder.findOutlierTriangles();
    finder.findDuplicateTriangles();
    finder.findLongTriangles();
}

} // namespace raygrove::inline analysis
