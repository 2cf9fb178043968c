#include "core/nodes/tables/hit_check_tables.h"

#include "core/base/strings.h"
#include "core/figure/diagrams/hit_map.h"
#include "core/nodes/tables/tables.h"

#include <format>

namespace raygrove::inline nodes {
namespace {

struct BugDescription {
    const char* key;
    Text explanation;
};

BugDescription describeBug(TraversalBug bug)
{
    switch (bug) {
    case TraversalBug::InvalidTree:
        return {"invalid_tree",
                Text::tr("The traversal is correct, but the tree is invalid. Verify lists its errors.")};
    case TraversalBug::BackfaceCulling:
        return {"backface_culling",
                Text::tr("Triangles are hit from one side only. Accept a determinant of either sign.")};
    case TraversalBug::AbsoluteEpsilon:
        return {"absolute_epsilon", Text::tr("The triangle test rejects a determinant below a constant, and "
                                             "so small triangles. Reject only 0.")};
    case TraversalBug::DistanceEpsilon:
        return {"distance_epsilon",
                Text::tr("Hits with t below a constant are rejected. Compare t with the ray's tmin.")};
    case TraversalBug::StrictSlab:
        return {"strict_slab",
                Text::tr("The slab test uses tNear < tFar, and misses AABBs without thickness. Use <=.")};
    case TraversalBug::FirstHit:
        return {
            "first_hit",
            Text::tr("The traversal returns the first hit that it finds. Continue, and keep the closest.")};
    case TraversalBug::LastHit:
        return {"last_hit",
                Text::tr("Each hit overwrites the previous one. Keep a hit only if its t is smaller.")};
    case TraversalBug::NegativeDirection:
        return {"negative_direction", Text::tr("The near and far sides are not exchanged where the direction "
                                               "is negative. Order them by its sign.")};
    case TraversalBug::NegativeT:
        return {"negative_t", Text::tr("Hits behind the ray's origin are accepted. Require t > 0.")};
    case TraversalBug::IgnoredTMax:
        return {"ignored_tmax",
                Text::tr("Hits beyond the ray's tmax are accepted. Start the closest t at tmax.")};
    case TraversalBug::OneBasedIndices:
        return {"one_based_indices",
                Text::tr("The hits are correct, but triangles are numbered from 1. Number them from 0.")};
    case TraversalBug::NormalizedDirection:
        return {"normalized_direction", Text::tr("The hits are correct, but t is for a normalized direction. "
                                                 "Divide it by the direction's length.")};
    case TraversalBug::UnguardedDivision:
        return {"unguarded_division",
                Text::tr("A ray in the plane of an AABB face computes 0 × ∞ = NaN, and misses the AABB.")};
    case TraversalBug::NonConservativeBox:
        return {"non_conservative_box",
                Text::tr("The ray-box test ignores rounding error, so a grazing ray may miss the AABB.")};
    case TraversalBug::InflatedBoxes:
        return {"inflated_boxes",
                Text::tr("The hits are correct, but the counts are those of AABBs padded by a constant.")};
    case TraversalBug::NonWatertight:
        return {"non_watertight",
                Text::tr("Möller-Trumbore intersection, which can miss both triangles at a shared edge.")};
    case TraversalBug::StackOverflow:
        return {
            "stack_overflow",
            Text::tr(
                "The traversal stack drops nodes on overflow. Give it an entry for each level of the tree.")};
    case TraversalBug::HitBeyondCell:
        return {"hit_beyond_cell",
                Text::tr("Terminates traversal at the first hit, even if it lies beyond the current cell.")};
    case TraversalBug::OneSidedStraddlers:
        return {
            "one_sided_straddlers",
            Text::tr(
                "A triangle that straddles a split plane is referenced only by the child below the plane.")};
    case TraversalBug::UnboundedSplitting:
        return {"unbounded_splitting", Text::tr("The hits are correct, but the counts are those of a builder "
                                                "that splits coincident centroids down to the max depth.")};
    case TraversalBug::SelfIntersection:
        return {"self_intersection", Text::tr("Hits before the ray's tmin are accepted, so a ray hits the "
                                              "surface that it starts on. Require t > tmin.")};
    }
    std::unreachable();
}

std::string listBugKeys(const HitCheck& check)
{
    std::vector<std::string> keys;
    keys.reserve(check.bugs.size());
    for (const BugMatch& match : check.bugs)
        keys.emplace_back(describeBug(match.bug).key);
    return joinStrings(keys, ", ");
}

std::optional<FittedThreshold> getFittedThreshold(const HitCheck& check)
{
    return check.bugs.size() == 1 ? check.bugs.front().threshold : std::nullopt;
}

} // namespace

Text describeHitCheck(const HitCheck& check)
{
    if (check.hasPassed())
        return (check.rayCount == 1 ? Text::tr("The only hit matches.") : Text::tr("All %1 hits match."))
            .arg(Text::fromCount(check.rayCount));
    Text cause = Text::tr(
        "No known bug reproduces the table. Some depend on the tree, so use the one that was traversed.");
    if (check.bugs.size() == 1)
        cause = describeBug(check.bugs.front().bug).explanation;
    else if (!check.bugs.empty())
        cause = Text::tr("Several bugs reproduce the table: %1. Random rays may tell them apart.")
                    .arg(listBugKeys(check));
    if (const auto threshold = getFittedThreshold(check))
        cause = Text::tr("%1 Fitted threshold: %2.").arg(cause).arg(std::format("{:.4g}", threshold->value));
    if (check.mismatchCount == 0)
        return cause;
    return Text::tr("Wrong hits: %1 of %2. %3")
        .arg(Text::fromCount(check.mismatchCount))
        .arg(Text::fromCount(check.rayCount))
        .arg(cause);
}

Table makeHitCheckTable(std::span<const HitCheck> checks)
{
    TableBuilder builder(Text::tr("Hit comparison"), checks);
    builder.addColumn({"label", Text::tr("Tree"), Text::tr("The tree in which the bugs were simulated.")},
                      &HitCheck::treeLabel);
    builder.addColumn({"status", Text::tr("Status")}, [](const HitCheck& row) {
        return row.hasPassed() ? Text::tr("pass") : Text::tr("fail");
    });
    builder.addColumn({"likely_cause", Text::tr("Likely cause"),
                       Text::tr("The only known bug that reproduces every row of the table, or unknown.")},
                      [](const HitCheck& row) {
                          return Text::fromLiteral(row.bugs.size() == 1 || row.hasPassed() ? listBugKeys(row)
                                                                                           : "unknown");
                      });
    builder.addColumn({"threshold", Text::tr("Threshold"),
                       Text::tr("The bug's constant: the roundest value that reproduces the table.")},
                      [](const HitCheck& row) {
                          const auto threshold = getFittedThreshold(row);
                          return threshold ? Cell(threshold->value) : Cell();
                      });
    builder.addColumn({"threshold_min", Text::tr("Min threshold")}, [](const HitCheck& row) {
        return getFittedThreshold(row).and_then(&FittedThreshold::min);
    });
    builder.addColumn({"threshold_max", Text::tr("Max threshold")}, [](const HitCheck& row) {
        return getFittedThreshold(row).and_then(&FittedThreshold::max);
    });
    builder.addColumn({"rays", Text::tr("Rays")}, &HitCheck::rayCount);
    builder.addColumn({"disagreements", Text::tr("Hit mismatches"),
                       Text::tr("Rays whose hit differs from the exact one by more than rounding.")},
                      &HitCheck::mismatchCount);
    for (const auto& [outcome, key] : {std::pair{HitOutcome::Missed, "missed"},
                                       {HitOutcome::Spurious, "spurious"},
                                       {HitOutcome::Farther, "not_closest"},
                                       {HitOutcome::WrongTriangle, "wrong_triangle"},
                                       {HitOutcome::WrongDistance, "wrong_distance"},
                                       {HitOutcome::Leak, "leaks"},
                                       {HitOutcome::WithinRounding, "within_rounding"}})
        builder.addColumn({key, getLabel(outcome)}, [&](const HitCheck& row) {
            return row.outcomeCounts[std::to_underlying(outcome)];
        });

    Table& table = builder.table;
    table.isTransposed = true;
    for (const HitCheck& check : checks) {
        table.notes.push_back(checks.size() == 1
                                  ? describeHitCheck(check)
                                  : Text::tr("%1: %2").arg(check.treeLabel).arg(describeHitCheck(check)));
        if (!check.hasPassed())
            table.checkStatus = CheckStatus::Fail;
    }
    return table;
}

Table makeHitMismatchTable(const std::shared_ptr<const Tree>& tree, const HitTableComparison& comparison,
                           size_t maxRowCount)
{
    const auto indices =
        std::span(comparison.mismatchIndices).first(std::min(maxRowCount, comparison.mismatchIndices.size()));
    struct Mismatch {
        uint32_t ray;
        HitOutcome outcome;
        ReportedHit reported;
        Hit expected;
    };
    std::vector<Mismatch> rows;
    for (const uint32_t index : indices)
        rows.push_back(
            {index, comparison.outcomes[index], comparison.table.hits[index], comparison.exactHits[index]});
    TableBuilder<Mismatch> builder(Text::tr("Mismatches"), rows);
    builder.addColumn({"ray", Text::tr("Ray"), Text::tr("The 0-based index in the ray set.")},
                      &Mismatch::ray);
    builder.addColumn({"mismatch", Text::tr("Mismatch")},
                      [](const Mismatch& row) { return getLabel(row.outcome); });
    builder.addColumn({"triangle", Text::tr("Reported triangle")},
                      [](const Mismatch& row) { return row.reported.triangle; });
    builder.addColumn({"t", Text::tr("Reported t")}, [](const Mismatch& row) { return row.reported.t; });
    builder.addColumn({"expected_triangle", Text::tr("Expected triangle")}, [&](const Mismatch& row) {
        return row.expected ? toCell(tree->mesh->getFileIndex(row.expected.triangle)) : Cell();
    });
    builder.addColumn({"expected_t", Text::tr("Expected t")},
                      [](const Mismatch& row) { return row.expected ? toCell(row.expected.t) : Cell(); });
    for (const uint32_t index : indices)
        builder.table.rowSubjects.emplace_back(RowSubject{.tree = tree, .ray = comparison.rays[index]});
    if (indices.size() < comparison.mismatchIndices.size())
        builder.table.notes.push_back(Text::tr("The first %1 of %2 mismatches.")
                                          .arg(Text::fromCount(indices.size()))
                                          .arg(Text::fromCount(comparison.mismatchIndices.size())));
    return builder.table;
}

} // namespace raygrove::inline nodes
