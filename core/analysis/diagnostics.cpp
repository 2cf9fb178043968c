#include "core/analysis/diagnostics.h"

#include "core/accel/validation/validation.h"
#include "core/analysis/diagnosis/diagnosis_context.h"
#include "core/analysis/two_level/instance_causes.h"
#include "core/editing/subtree_graft.h"

#include <ranges>

namespace raygrove::inline analysis {
namespace {

/// Returns the deepest node along one path whose AABB contains the centroid of `triangle`.
uint32_t findEnclosingNode(const Tree& tree, uint32_t triangle)
{
    const Vec3 centroid = tree.mesh->getTriangle(triangle).bounds().center();
    std::pair<int, uint32_t> deepest{0, 0};
    if (const auto root = NodeView::fromRoot(tree.accelerator))
        root->visitDepthFirst([&](const NodeView& node) {
            if (node.level > 0 && (node.level <= deepest.first || !contains(node.box, {centroid, centroid})))
                return false;
            deepest = {node.level, node.index};
            return true;
        });
    return deepest.second;
}

void listValidationErrors(DiagnosisContext& context)
{
    const Tree& tree = context.tree;
    std::optional<Remedy> remedy;
    if (!tree.validation.isValid() && tree.accelerator.canRefit() && isEditable(tree.accelerator)) {
        const TreeRepair refit{TreeRepair::Kind::Refit};
        const TreeStructure refitted{
            tree.mesh, applyRepair(tree, tree.accelerator, refit, context.progress).accelerator};
        if (validateTree(refitted, context.progress).isValid())
            remedy = {refit, Text::tr("Refit the AABBs, which makes the tree valid"), context.diagnosis.cost,
                      context.domain.computeCost(refitted.accelerator, context.progress)};
    }
    for (const ValidationError& error : tree.validation.errors | std::views::take(100)) {
        Diagnostic diagnostic{.kind = DiagnosticKind::ValidationError,
                              .message = error.message,
                              .remedy = remedy,
                              .node = error.node};
        if (const std::optional<uint32_t> triangle = error.triangle;
            triangle && isEditable(tree.accelerator)) {
            diagnostic.node = findEnclosingNode(tree, *triangle);
            diagnostic.objects.emplace_back(findObjectName(*tree.mesh, *triangle));
            diagnostic.triangles.push_back(*triangle);
        }
        context.addDiagnostic(std::move(diagnostic), 0);
    }
    context.notifyListener();
}

} // namespace

const char* getKey(DiagnosticKind kind)
{
    switch (kind) {
    case DiagnosticKind::ValidationError:
        return "validation_error";
    case DiagnosticKind::LooseBoxes:
        return "loose_boxes";
    case DiagnosticKind::DuplicateReferences:
        return "duplicate_references";
    case DiagnosticKind::OversizedLeaves:
        return "oversized_leaves";
    case DiagnosticKind::NeedlessDepth:
        return "needless_depth";
    case DiagnosticKind::UnusedAxis:
        return "unused_axis";
    case DiagnosticKind::PoorSplits:
        return "poor_splits";
    case DiagnosticKind::SuboptimalSplit:
        return "suboptimal_split";
    case DiagnosticKind::BuilderChoice:
        return "builder_choice";
    case DiagnosticKind::BuildSetting:
        return "build_setting";
    case DiagnosticKind::LargeTriangles:
        return "large_triangles";
    case DiagnosticKind::Slivers:
        return "slivers";
    case DiagnosticKind::Outliers:
        return "outliers";
    case DiagnosticKind::DuplicateTriangles:
        return "duplicate_triangles";
    case DiagnosticKind::LooseInstances:
        return "loose_instances";
    case DiagnosticKind::OverlappingInstances:
        return "overlapping_instances";
    case DiagnosticKind::SplitMeshes:
        return "split_meshes";
    case DiagnosticKind::MergeMeshes:
        return "merge_meshes";
    case DiagnosticKind::SiblingOverlap:
        break;
    }
    return "sibling_overlap";
}

Diagnosis diagnoseTree(const Tree& tree, Progress& progress,
                       const std::function<void(const Diagnosis&)>& onUpdate)
{
    if (tree.accelerator.hasInstances())
        return diagnoseTwoLevelTree(tree, progress);
    DiagnosisContext context(tree, progress, onUpdate);
    listValidationErrors(context);
    if (isEditable(tree.accelerator) && context.domain.hasArea() && context.diagnosis.cost > 0) {
        context.findOwnBuild() ? findCostlySettings(context) : findBuilderBugs(context);
        progress.advance(0.4);
        findSceneCauses(context);
        progress.advance(0.6);
    }
    context.diagnosis.isComplete = true;
    return std::move(context.diagnosis);
}

} // namespace raygrove::inline analysis
