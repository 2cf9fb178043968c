#include "core/nodes/tables/tables.h"

namespace raygrove::inline nodes {

Table makeVerificationTable(std::span<const TreeVerification> verifications, Device device)
{
    TableBuilder builder(Text::tr("Verification"), verifications);
    const auto addResultColumn = [&](Column column, const auto& getValue) {
        builder.addColumn(std::move(column), [&](const TreeVerification& row) {
            return row.result ? toCell(std::invoke(getValue, *row.result)) : Cell();
        });
    };
    const auto addErrorCountColumn = [&](ValidationErrorKind kind, Column column) {
        addResultColumn(std::move(column), [&](const VerificationResult& result) {
            return result.validation.errorCounts[std::to_underlying(kind)];
        });
    };
    builder.addColumn({"label", Text::tr("Tree"), Text::tr("The tree that was checked.")},
                      &TreeVerification::label);
    builder.addColumn({"status", Text::tr("Status"),
                       Text::tr("Whether the tree passed every check, failed one, or could not be read.")},
                      [](const TreeVerification& row) {
                          if (!row.result)
                              return Text::tr("unreadable");
                          return row.result->hasPassed() ? Text::tr("pass") : Text::tr("fail");
                      });
    addResultColumn(
        {"structure", Text::tr("Structure"),
         Text::tr("Whether every node is contained in its parent and every triangle is covered by its "
                  "leaves.")},
        [](const auto& row) { return row.validation.isValid() ? Text::tr("Valid") : Text::tr("Invalid"); });
    addResultColumn(
        {"rays", Text::tr("Rays"), Text::tr("Random rays, and rays that target vertices, edges and faces.")},
        &VerificationResult::rayCount);
    addResultColumn({"disagreements", Text::tr("Hit mismatches"),
                     Text::tr("Rays whose hit differs from the brute-force reference.")},
                    &VerificationResult::mismatchCount);
    addResultColumn(makeSahColumn(), &VerificationResult::sahCost);
    addResultColumn(
        {"max_shortfall", Text::tr("Max bounds error"),
         Text::tr("The maximum distance by which a child or a triangle extends outside its AABB, in "
                  "mesh units. Includes rounding error within the tolerance.")},
        [](const auto& row) { return row.validation.maxShortfall; });
    addErrorCountColumn(ValidationErrorKind::ChildOutsideParent,
                        {"children_outside_parent", Text::tr("Children outside their parent"),
                         Text::tr("Nodes whose AABB is not contained in their parent's AABB.")});
    addErrorCountColumn(ValidationErrorKind::UncoveredTriangle,
                        {"uncovered_triangles", Text::tr("Uncovered triangles"),
                         Text::tr("Triangles that the union of their leaves does not cover.")});
    addErrorCountColumn(
        ValidationErrorKind::MissingTriangle,
        {"missing_triangles", Text::tr("Missing triangles"), Text::tr("Triangles that no leaf references.")});
    addErrorCountColumn(ValidationErrorKind::UnknownTriangle,
                        {"unknown_triangles", Text::tr("Unknown triangles"),
                         Text::tr("Triangle indices that are out of range.")});
    addErrorCountColumn(
        ValidationErrorKind::InvalidLink,
        {"invalid_links", Text::tr("Invalid links"),
         Text::tr("Child indices that are out of range, close a cycle, or give a node a second parent.")});
    addErrorCountColumn(
        ValidationErrorKind::UnreachableNode,
        {"unreachable_nodes", Text::tr("Unreachable nodes"),
         Text::tr("Nodes that reference a missing triangle and are unreachable from the root.")});
    addErrorCountColumn(ValidationErrorKind::MeshMismatch,
                        {"mesh_mismatches", Text::tr("Mesh mismatches"),
                         Text::tr("1 if the tree file embeds a mesh that differs from the input mesh.")});

    Table& table = builder.table;
    table.isTransposed = true;
    for (const auto& [label, result] : verifications) {
        for (const Text& failure : result ? result->failures : std::vector{result.error()}) {
            table.notes.push_back(Text::tr("%1: %2").arg(label).arg(failure));
            table.checkStatus =
                std::max(table.checkStatus, result ? CheckStatus::Fail : CheckStatus::Unreadable);
        }
    }
    addDeviceNote(table, device);
    return table;
}

} // namespace raygrove::inline nodes
