#include "core/nodes/tables/diagnostic_tables.h"

#include "core/base/rounding.h"
#include "core/base/strings.h"
#include "core/scene/report.h"

#include <algorithm>
#include <ranges>

namespace raygrove::inline nodes {
namespace {

/// A row of a table that lists several entries for each of several trees.
template <class Result, class Entry>
struct TreeRow {
    const Result* result;
    const Entry* entry;

    const Tree& tree() const { return *result->tree; }
};

template <class Result>
auto collectTreeRows(std::span<const Result> results, const auto& getEntries)
{
    std::vector<TreeRow<Result, std::ranges::range_value_t<decltype(getEntries(results[0]))>>> rows;
    for (const Result& result : results)
        for (const auto& entry : getEntries(result))
            rows.push_back({&result, &entry});
    return rows;
}

/// Returns a builder whose first column is the tree's label.
template <class Row>
TableBuilder<Row> makeTreeTableBuilder(Text title, const std::vector<Row>& rows)
{
    TableBuilder<Row> builder(std::move(title), rows);
    builder.addColumn({"label", Text::tr("Tree"), Text::tr("The tree that was checked.")},
                      [](const Row& row) { return row.tree().label(); });
    return builder;
}

Column makePercentColumn(std::string key, Text label, Text help)
{
    return {std::move(key), std::move(label), std::move(help), Text::fromLiteral("%")};
}

Text makeOutlierNote(size_t outlierCount)
{
    return (outlierCount == 1
                ? Text::tr("Costs are for rays through the scene's bounds without its outlier.")
                : Text::tr("Costs are for rays through the scene's bounds without its %1 outliers."))
        .arg(Text::fromCount(outlierCount));
}

Table makeSceneCostTable(Text title, std::span<const TreeSceneCosts> results, bool isByObject)
{
    const auto rows = collectTreeRows(results, [&](const TreeSceneCosts& result) {
        return std::span(isByObject ? result.costs.objects : result.costs.triangles);
    });
    auto builder = makeTreeTableBuilder(std::move(title), rows);
    const auto addTriangleColumn = [&](Column column) {
        builder.addColumn(std::move(column),
                          [](const auto& row) { return row.tree().mesh->getFileIndex(row.entry->triangle); });
    };
    if (!isByObject)
        addTriangleColumn(
            {"triangle", Text::tr("Triangle"), Text::tr("The 0-based index in the mesh file.")});
    builder.addColumn(
        {"object", Text::tr("Object"), Text::tr("The name in the mesh file.")}, [](const auto& row) {
            return row.entry->object.empty() ? Text::tr("Unnamed") : Text::fromLiteral(row.entry->object);
        });
    builder.addColumn(
        makePercentColumn(
            "sah_percent", Text::tr("SAH"),
            Text::tr("The fraction of the tree's SAH cost. A node's cost is divided among the triangles "
                     "below it by the cost of their leaves, and within a leaf by the area of their bounds.")),
        [](const auto& row) { return 100 * row.entry->sahFraction; });
    builder.addColumn(
        makePercentColumn("epo_percent", Text::tr("EPO"),
                          Text::tr("The fraction of the tree's EPO. A node's overlap with other triangles is "
                                   "divided in the same way as its SAH cost.")),
        [](const auto& row) {
            return row.result->epoSampledFraction ? Cell(100 * row.entry->epoFraction) : Cell();
        });
    builder.addColumn(makePercentColumn("tests_percent", Text::tr("Tests"),
                                        Text::tr("The fraction of the rays' ray-triangle tests.")),
                      [](const auto& row) {
                          const uint64_t totalCount = row.result->costs.testCount;
                          return totalCount > 0 ? Cell(100.0 * row.entry->testCount / totalCount) : Cell();
                      });
    if (isByObject)
        builder.addColumn({"triangles", Text::tr("Triangles"), Text::tr("The object's triangle count.")},
                          [](const auto& row) { return row.entry->triangleCount; });
    builder.addColumn(
        {"references", Text::tr("References"), Text::tr("The number of references from leaves.")},
        [](const auto& row) { return row.entry->referenceCount; });
    if (isByObject)
        addTriangleColumn({"costliest_triangle", Text::tr("Costliest triangle"),
                           Text::tr("The object's triangle with the highest SAH cost.")});
    else
        builder.addColumn({"max_edge", Text::tr("Longest edge"), Text::tr("In the units of the mesh file.")},
                          [](const auto& row) {
                              return computeMaxEdgeLength(row.tree().mesh->getTriangle(row.entry->triangle));
                          });

    builder.table.keyColumnCount = 2;
    for (const auto& row : rows)
        builder.table.rowSubjects.emplace_back(RowSubject{.tree = row.result->tree,
                                                          .node = isByObject ? std::nullopt : row.entry->leaf,
                                                          .objects = {row.entry->object}});
    for (const TreeSceneCosts& result : results) {
        if (result.costs.outlierCount > 0)
            builder.table.notes.push_back(makeOutlierNote(result.costs.outlierCount));
        if (result.tree->accelerator.hasInstances())
            builder.table.notes.push_back(Text::tr("%1: the interior nodes of the TLAS have the other %2% of "
                                                   "the SAH cost. EPO is not defined for two levels.")
                                              .arg(result.tree->label())
                                              .arg(roundToDigits(100 * result.costs.tlasFraction, 3)));
        if (result.epoSampledFraction.value_or(1) < 1)
            builder.table.notes.push_back(
                Text::tr("%1: EPO is estimated from a sample of the triangles.").arg(result.tree->label()));
    }
    return builder.table;
}

} // namespace

Text describeCost(const Diagnosis& diagnosis)
{
    const double cost = roundToDigits(diagnosis.cost, 4);
    const double referenceCost = diagnosis.referenceCost.value_or(0);
    Text text = Text::tr("SAH cost %1.").arg(cost);
    if (diagnosis.isReference)
        text = Text::tr("SAH cost %1. This is the reference builder's tree.").arg(cost);
    else if (referenceCost > 0)
        text = Text::tr("SAH cost %1: %2× that of the reference (%3).")
                   .arg(cost)
                   .arg(roundToDigits(diagnosis.cost / referenceCost, 3))
                   .arg(diagnosis.referenceLabel);
    const auto isFault = [](const Diagnostic& diagnostic) {
        return diagnostic.kind <= DiagnosticKind::SuboptimalSplit;
    };
    if (diagnosis.isComplete && referenceCost > 0 && !diagnosis.isReference &&
        std::ranges::none_of(diagnosis.diagnostics, isFault))
        text = Text::tr("%1 No builder bug was found.").arg(text);
    return diagnosis.outlierCount > 0
               ? Text::tr("%1 %2").arg(text).arg(makeOutlierNote(diagnosis.outlierCount))
               : text;
}

Text describeRemedy(const Diagnostic& diagnostic)
{
    if (!diagnostic.remedy && !diagnostic.advice.isEmpty())
        return diagnostic.advice;
    return diagnostic.remedy ? diagnostic.remedy->description
                             : Text::tr("Fix the builder that exported the tree.");
}

RowSubject makeRowSubject(const std::shared_ptr<const Tree>& tree, const Diagnostic& diagnostic)
{
    // A fault of the whole tree has no node of its own.
    return {.tree = tree, .node = diagnostic.node.value_or(0), .objects = diagnostic.objects};
}

Table makeDiagnosticsTable(std::span<const TreeDiagnosis> results)
{
    const auto rows = collectTreeRows(
        results, [](const TreeDiagnosis& result) { return std::span(result.diagnosis.diagnostics); });
    auto builder = makeTreeTableBuilder(Text::tr("Diagnostics"), rows);
    builder.addColumn({"kind", Text::tr("Kind"), Text::tr("An identifier of the cause, for scripts.")},
                      [](const auto& row) { return Text::fromLiteral(getKey(row.entry->kind)); });
    builder.addColumn({"finding", Text::tr("Diagnostic"), Text::tr("The source of excess cost.")},
                      [](const auto& row) { return row.entry->message; });
    builder.addColumn({"remedy", Text::tr("Remedy"), Text::tr("The change that was tried.")},
                      [](const auto& row) { return describeRemedy(*row.entry); });
    builder.addColumn(makePercentColumn("gain", Text::tr("Gain"),
                                        Text::tr("The reduction of the SAH cost that the remedy achieved.")),
                      [](const auto& row) {
                          return row.entry->remedy && row.entry->costFraction
                                     ? Cell(100 * row.entry->remedy->gain())
                                     : Cell();
                      });
    builder.addColumn(
        makePercentColumn(
            "share", Text::tr("Fraction"),
            Text::tr("Fraction of the tree's SAH cost. Several diagnostics may include the same cost.")),
        [](const auto& row) {
            return row.entry->costFraction ? Cell(100 * *row.entry->costFraction) : Cell();
        });
    builder.addColumn({"reference_ratio", Text::tr("Ratio to reference"),
                       Text::tr("The tree's SAH cost over that of the reference builder.")},
                      [](const auto& row) {
                          const Diagnosis& diagnosis = row.result->diagnosis;
                          const double referenceCost = diagnosis.referenceCost.value_or(0);
                          return referenceCost > 0 ? Cell(diagnosis.cost / referenceCost) : Cell();
                      });
    builder.addColumn({"objects", Text::tr("Objects"),
                       Text::tr("The objects that cause the cost: at most ten, costliest first.")},
                      [](const auto& row) {
                          return Text::fromLiteral(joinStrings(row.entry->objects | std::views::take(10) |
                                                                   std::ranges::to<std::vector>(),
                                                               ", "));
                      });
    builder.addColumn(
        {"triangles", Text::tr("Triangles"), Text::tr("The indices of the costliest triangles involved.")},
        [](const auto& row) {
            const auto formatIndex = [&](uint32_t triangle) {
                return std::to_string(row.tree().mesh->getFileIndex(triangle));
            };
            return Text::fromLiteral(joinStrings(row.entry->triangles | std::views::transform(formatIndex) |
                                                     std::ranges::to<std::vector>(),
                                                 ", "));
        });
    builder.addColumn({"node", Text::tr("Node"),
                       Text::tr("The affected node, or the one with the highest cost if there are several.")},
                      [](const auto& row) {
                          return row.entry->node ? toCell(row.tree().getNodeNumber(*row.entry->node))
                                                 : Cell();
                      });
    builder.addColumn(
        {"path", Text::tr("Path"), Text::tr("The child index at each level, starting at the root.")},
        [](const auto& row) {
            return row.entry->node
                       ? Cell(Text::fromLiteral(formatNodePath(getNodePath(row.tree(), *row.entry->node))))
                       : Cell();
        });
    for (const auto& row : rows)
        builder.table.rowSubjects.emplace_back(makeRowSubject(row.result->tree, *row.entry));
    for (const TreeDiagnosis& result : results)
        builder.table.notes.push_back(
            Text::tr("%1: %2").arg(result.tree->label()).arg(describeCost(result.diagnosis)));
    return builder.table;
}

TreeSceneCosts measureSceneCosts(const std::shared_ptr<const Tree>& tree, const Epo* epo,
                                 const RaySet& raySet, const Progress& progress)
{
    return {tree,
            computeSceneCosts(*tree, epo ? epo->nodeValues : std::span<const float>(),
                              countTriangleTests(*tree, raySet, progress), progress),
            epo ? std::optional(epo->sampledFraction) : std::nullopt};
}

Table makeObjectCostTable(std::span<const TreeSceneCosts> results)
{
    return makeSceneCostTable(Text::tr("Cost by object"), results, true);
}

Table makeTriangleCostTable(std::span<const TreeSceneCosts> results)
{
    return makeSceneCostTable(Text::tr("Costliest triangles"), results, false);
}

Table makeRegretTable(std::span<const TreeRegret> results)
{
    const auto rows =
        collectTreeRows(results, [](const TreeRegret& result) { return std::span(result.regret.levels); });
    auto builder = makeTreeTableBuilder(Text::tr("Split regret"), rows);
    builder.addColumn({"level", Text::tr("Level"), Text::tr("The root is level 0.")},
                      [](const auto& row) { return row.entry->level; });
    builder.addColumn({"nodes", Text::tr("Nodes"), Text::tr("The number of nodes at this level.")},
                      [](const auto& row) { return row.entry->nodeCount; });
    builder.addColumn({"regret", Text::tr("Regret"),
                       Text::tr("The SAH cost that this level's nodes add to that of the reference builder. "
                                "It is negative where they are better.")},
                      [](const auto& row) { return row.entry->regret; });
    builder.addColumn(
        {"node", Text::tr("Worst node"), Text::tr("The node of this level with the highest regret.")},
        [](const auto& row) { return row.tree().getNodeNumber(row.entry->maxRegretNode); });
    builder.addColumn({"node_regret", Text::tr("Its regret"), Text::tr("The regret of the worst node.")},
                      [](const auto& row) { return row.entry->maxRegret; });
    builder.table.keyColumnCount = 2;
    for (const auto& row : rows)
        builder.table.rowSubjects.emplace_back(RowSubject{row.result->tree, row.entry->maxRegretNode});
    for (const auto& [tree, regret] : results) {
        const Text total =
            Text::tr("%1: the total regret is %2, from an SAH cost of %3 against the reference builder's %4.")
                .arg(tree->label())
                .arg(regret.total())
                .arg(regret.treeCost)
                .arg(regret.referenceCost);
        builder.table.notes.push_back(
            regret.deeperRegret == 0
                ? total
                : Text::tr("%1 Deeper levels account for %2.").arg(total).arg(regret.deeperRegret));
    }
    return builder.table;
}

} // namespace raygrove::inline nodes
