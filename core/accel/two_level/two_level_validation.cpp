#include "core/accel/two_level/two_level_validation.h"

#include "core/accel/node_view.h"
#include "core/accel/validation/coverage.h"
#include "core/accel/validation/validation.h"
#include "core/scene/instances.h"

#include <algorithm>
#include <ranges>

namespace raygrove::inline accel {
namespace {

class TwoLevelValidator {
public:
    TwoLevelValidator(const TreeStructure& tree, const CoordinateTolerance& tolerance,
                      const Progress& progress)
        : m_structure(tree), m_tree(*tree.accelerator.getIf<TwoLevelBvh>()), m_tolerance(tolerance),
          m_progress(progress)
    {
    }

    void checkBlases()
    {
        for (size_t index = 0; index < m_tree.blases->size(); ++index) {
            const TreeStructure& blas = (*m_tree.blases)[index];
            // A BLAS with node numbers is from a file, and was validated with its own tolerance.
            ValidationReport blasReport =
                blas.nodeNumbers.empty() ? validateTree(blas, m_progress) : blas.validation;
            for (ValidationError& error : blasReport.errors)
                error = {std::nullopt, Text::tr("BLAS %1: %2").arg(index).arg(error.message)};
            report.append(blasReport);
        }
    }

    void checkTlas(const NodeView& root)
    {
        std::vector<NodeView> ancestors;
        root.visitDepthFirst([&](const NodeView& node) {
            m_progress.throwIfCancelled();
            ancestors.erase(ancestors.begin() + node.level, ancestors.end());
            ancestors.push_back(node);
            for (const uint32_t entry : node.entries()) {
                m_reachedEntries.push_back(m_tree.entries[entry]);
                checkEntry(m_tree.entries[entry], ancestors);
            }
            return true;
        });
    }

    /// Requires checkTlas().
    void checkCoverage()
    {
        std::ranges::sort(m_reachedEntries, {},
                          [](const TlasEntry& entry) { return std::pair(entry.instance, entry.blasNode); });
        for (uint32_t instance = 0; instance < m_tree.instancing->instances.size(); ++instance) {
            m_progress.throwIfCancelled();
            const auto entries =
                std::ranges::equal_range(m_reachedEntries, instance, {}, &TlasEntry::instance);
            bool isCovered = !entries.empty();
            if (const auto root = NodeView::fromRoot(m_tree.getBlas({instance}).accelerator))
                root->visitDepthFirst([&](const NodeView& node) {
                    if (!isCovered ||
                        std::ranges::binary_search(entries, node.index, {}, &TlasEntry::blasNode))
                        return false;
                    isCovered = node.triangles().empty();
                    return true;
                });
            if (!isCovered)
                report.addError(ValidationErrorKind::MissingTriangle, {}, [&] {
                    return Text::tr("Instance %1, or a part of its BLAS, is in no leaf of the TLAS.")
                        .arg(instance);
                });
        }
    }

    ValidationReport report;
    float entryPadding = 0;

private:
    /// Reports the deepest of `ancestors` that does not contain `entry`.
    void checkEntry(const TlasEntry& entry, const std::vector<NodeView>& ancestors)
    {
        const Aabb cornerBounds = m_tree.computeWorldBounds(entry);
        std::optional<Aabb> triangleBounds;
        for (const NodeView& node : ancestors | std::views::reverse) {
            if (contains(node.box, cornerBounds))
                continue;
            // Another program may bound the transformed triangles, which is tighter than the transformed box.
            const Aabb expanded = expandBox(
                m_tolerance.expand(node.box),
                Vec3(m_tree.getInstance(entry).computeTransformError(m_tree.getObjectBounds(entry))));
            if (!triangleBounds && !contains(expanded, cornerBounds))
                triangleBounds = computeIntersection(computeTriangleBounds(entry), cornerBounds);
            const Aabb& bounds = triangleBounds ? *triangleBounds : cornerBounds;
            const float shortfall = computeShortfall(node.box, bounds);
            report.maxShortfall = std::max<double>(report.maxShortfall, shortfall);
            if (contains(expanded, bounds)) {
                entryPadding = std::max(entryPadding, shortfall);
                continue;
            }
            return report.addError(node.isLeaf() ? ValidationErrorKind::UncoveredTriangle
                                                 : ValidationErrorKind::ChildOutsideParent,
                                   node.index, [&] {
                                       return Text::tr("Instance %1 extends %2 outside TLAS node %3.")
                                           .arg(entry.instance)
                                           .arg(shortfall)
                                           .arg(m_structure.getNodeNumber(node.index));
                                   });
        }
    }

    Aabb computeTriangleBounds(const TlasEntry& entry) const
    {
        const TreeStructure& blas = m_tree.getBlas(entry);
        const Bvh& bvh = getBlasBvh(blas);
        Aabb bounds;
        for (std::vector stack{entry.blasNode}; !stack.empty();) {
            const BvhNode& node = bvh.nodes[stack.back()];
            stack.pop_back();
            if (contains(bounds, m_tree.getInstance(entry).transformBounds(node.box)))
                continue;
            for (uint32_t item = node.first; item < node.first + node.count; ++item) {
                if (!node.isLeaf())
                    stack.push_back(item);
                else
                    for (const uint32_t vertex : blas.mesh->triangles[bvh.primIndices[item]])
                        bounds.extend(m_tree.getInstance(entry).transformPoint(blas.mesh->positions[vertex]));
            }
        }
        return bounds;
    }

    const TreeStructure& m_structure;
    const TwoLevelBvh& m_tree;
    const CoordinateTolerance& m_tolerance;
    const Progress& m_progress;
    std::vector<TlasEntry> m_reachedEntries;
};

} // namespace

ValidationReport validateTwoLevelBvh(const TreeStructure& tree, const CoordinateTolerance& tolerance,
                                     float& entryPadding, const Progress& progress)
{
    TwoLevelValidator validator(tree, tolerance, progress);
    validator.checkBlases();
    if (const auto root = NodeView::fromRoot(tree.accelerator))
        validator.checkTlas(*root);
    validator.checkCoverage();
    entryPadding = validator.entryPadding;
    return validator.report;
}

} // namespace raygrove::inline accel
