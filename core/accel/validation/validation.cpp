#include "core/accel/validation/validation.h"

#include "core/accel/node_view.h"
#include "core/accel/two_level/two_level_validation.h"
#include "core/accel/validation/coverage.h"
#include "core/base/parallel.h"

#include <atomic>
#include <numeric>

namespace raygrove::inline accel {
namespace {

Vec3 computeMagnitude(const Aabb& box)
{
    return glm::max(glm::abs(box.min), glm::abs(box.max));
}

/// Whether each node contains its children and whole triangles, and every triangle has a leaf. Then the tree
/// is valid without any tolerance, which one parallel pass shows.
bool isExactlyNested(const Bvh& bvh, const Mesh& mesh, const Progress& progress)
{
    std::vector<std::atomic<bool>> isReferenced(mesh.triangleCount());
    std::atomic<bool> isNested = true;
    parallelFor(bvh.nodes.size(), 8192, progress, [&](size_t index) {
        const BvhNode& node = bvh.nodes[index];
        for (uint32_t item = node.first; item < node.first + node.count && isNested; ++item) {
            if (node.isLeaf())
                isReferenced[bvh.primIndices[item]].store(true, std::memory_order_relaxed);
            if (!contains(node.box, node.isLeaf() ? mesh.getTriangle(bvh.primIndices[item]).bounds()
                                                  : bvh.nodes[item].box))
                isNested = false;
        }
    });
    return isNested && std::ranges::all_of(isReferenced, [](const auto& flag) { return flag.load(); });
}

class TreeValidator {
public:
    TreeValidator(const TreeStructure& tree, const CoordinateTolerance& tolerance, const Progress& progress)
        : m_tree(tree), m_mesh(*tree.mesh), m_tolerance(tolerance), m_progress(progress)
    {
    }

    ValidationReport validate()
    {
        const auto root = NodeView::fromRoot(m_tree.accelerator);
        if (!root)
            return {};
        buildTriangleToLeafMap(*root);
        ValidationReport report = checkNodes(*root);
        padding.resize(m_mesh.triangleCount());
        const auto checkChunk = [&](size_t begin, size_t end) {
            ValidationReport chunkReport;
            std::vector<Aabb> boxes;
            for (size_t triangle = begin; triangle < end; ++triangle)
                checkTriangle(triangle, boxes, chunkReport);
            return chunkReport;
        };
        const size_t chunkSize = std::max<size_t>(m_mesh.triangleCount() / 64, 1024);
        for (const ValidationReport& chunkReport :
             parallelMapChunks(m_mesh.triangleCount(), chunkSize, m_progress, checkChunk))
            report.append(chunkReport);
        return report;
    }

    std::vector<float> padding;

private:
    void buildTriangleToLeafMap(const NodeView& root)
    {
        m_leafOffsets.resize(m_mesh.triangleCount() + 1);
        m_hasTriangles.resize(m_tree.accelerator.nodeCount());
        std::vector<uint32_t> ancestors;
        root.visitDepthFirst([&](const NodeView& node) {
            m_progress.throwIfCancelled();
            ancestors.resize(node.level);
            ancestors.push_back(node.index);
            for (int level = node.level;
                 !node.triangles().empty() && level >= 0 && !m_hasTriangles[ancestors[level]]; --level)
                m_hasTriangles[ancestors[level]] = true;
            for (const uint32_t triangle : node.triangles())
                ++m_leafOffsets[triangle];
            return true;
        });
        // Each offset starts at the end of its range, and is decremented to the start.
        std::inclusive_scan(m_leafOffsets.begin(), m_leafOffsets.end(), m_leafOffsets.begin());
        m_leaves.resize(m_leafOffsets.back());
        root.visitDepthFirst([&](const NodeView& node) {
            for (const uint32_t triangle : node.triangles())
                m_leaves[--m_leafOffsets[triangle]] = node.index;
            return true;
        });
    }

    /// Skips subtrees without triangles, whose bounds cannot cause a missed intersection.
    ValidationReport checkNodes(const NodeView& root)
    {
        ValidationReport report;
        m_boxes.resize(m_hasTriangles.size());
        m_boxes[0] = root.box;
        root.visitDepthFirst([&](const NodeView& node) {
            m_progress.throwIfCancelled();
            for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex) {
                const NodeView child = node.getChild(childIndex);
                if (!m_hasTriangles[child.index])
                    continue;
                const float shortfall = computeShortfall(node.box, child.box);
                report.maxShortfall = std::max<double>(report.maxShortfall, shortfall);
                if (shortfall == 0 || contains(m_tolerance.expand(node.box), child.box)) {
                    m_boxes[child.index] = computeIntersection(child.box, m_boxes[node.index]);
                    continue;
                }
                m_boxes[child.index] = child.box;
                report.addError(ValidationErrorKind::ChildOutsideParent, child.index, [&] {
                    return Text::tr("Node %1 extends %2 outside its parent, node %3.")
                        .arg(m_tree.getNodeNumber(child.index))
                        .arg(shortfall)
                        .arg(m_tree.getNodeNumber(node.index));
                });
            }
            return m_hasTriangles[node.index];
        });
        return report;
    }

    /// `boxes` is scratch storage.
    void checkTriangle(uint32_t index, std::vector<Aabb>& boxes, ValidationReport& report)
    {
        const std::span leaves(m_leaves.begin() + m_leafOffsets[index],
                               m_leaves.begin() + m_leafOffsets[index + 1]);
        const Triangle triangle = m_mesh.getTriangle(index);
        if (leaves.empty())
            return report.addError(
                ValidationErrorKind::MissingTriangle, {},
                [&] { return Text::tr("Triangle %1 is in no leaf.").arg(m_mesh.getFileIndex(index)); },
                index);
        const Aabb bounds = triangle.bounds();
        // No ray hits a degenerate triangle.
        if (std::ranges::any_of(leaves, [&](uint32_t leaf) { return contains(m_boxes[leaf], bounds); }) ||
            triangle.area() == 0)
            return;

        const auto areLeavesSufficient = [&](const auto& expand) {
            boxes.clear();
            for (const uint32_t leaf : leaves)
                boxes.push_back(expand(m_boxes[leaf]));
            return isCovered(triangle, boxes, m_progress);
        };
        // Clipping a triangle to several leaves introduces rounding error, which the traversal margin covers
        // up to `clippingError`.
        const bool isSplit = leaves.size() > 1;
        const Vec3 clippingError =
            isSplit ? 0x1p-21f * bounds.size() + 0x1p-23f * computeMagnitude(bounds) : Vec3(0);
        if (isSplit && areLeavesSufficient([&](const Aabb& box) { return expandBox(box, clippingError); }))
            return;

        const Vec3 extraTolerance =
            clippingError + m_tree.getPadding(index) +
            (isSplit ? 4.0f * glm::max(m_tolerance.computeUlp(bounds.min), m_tolerance.computeUlp(bounds.max))
                     : Vec3(0));
        float maxTolerance = 0;
        const bool isWithinTolerance = areLeavesSufficient([&](const Aabb& box) {
            const Aabb expanded = expandBox(m_tolerance.expand(box), extraTolerance);
            maxTolerance =
                std::max(maxTolerance, computeShortfall(box, computeIntersection(expanded, bounds)));
            return expanded;
        });

        // The exact shortfall of a split triangle requires a bisection, which is skipped unless it is
        // reported.
        boxes.clear();
        for (const uint32_t leaf : leaves)
            boxes.push_back(m_boxes[leaf]);
        const bool needsExactShortfall = !isWithinTolerance && !report.isFull();
        const float shortfall =
            computeShortfall(triangle, boxes, needsExactShortfall ? 0 : report.maxShortfall, m_progress);
        report.maxShortfall = std::max<double>(report.maxShortfall, shortfall);
        if (isWithinTolerance) {
            // The second term compensates for rounding error when `maxTolerance` is added to a coordinate.
            padding[index] = maxTolerance + 0x1p-22f * getMaxComponent(computeMagnitude(bounds));
            return;
        }
        report.addError(ValidationErrorKind::UncoveredTriangle, leaves.front(), [&] {
            const Text pattern =
                isSplit
                    ? Text::tr(
                          "Triangle %1 extends %2 outside node %3 and the other leaves that reference it.")
                    : Text::tr("Triangle %1 extends %2 outside its leaf, node %3.");
            return pattern.arg(m_mesh.getFileIndex(index))
                .arg(shortfall)
                .arg(m_tree.getNodeNumber(leaves.front()));
        });
    }

    const TreeStructure& m_tree;
    const Mesh& m_mesh;
    const CoordinateTolerance& m_tolerance;
    const Progress& m_progress;
    /// The leaves of triangle i are the range [`m_leafOffsets[i]`, `m_leafOffsets[i + 1]`) of `m_leaves`.
    std::vector<uint32_t> m_leafOffsets, m_leaves;
    std::vector<bool> m_hasTriangles; ///< For each node, whether its subtree references any triangle.
    /// Each node's AABB, clipped to the ancestors that it exceeds by no more than the tolerance.
    std::vector<Aabb> m_boxes;
};

} // namespace

ValidationReport validateTree(const TreeStructure& tree, const Progress& progress)
{
    const CoordinateTolerance tolerance(DVec3(0), 0);
    if (float entryPadding = 0; tree.accelerator.hasInstances())
        return validateTwoLevelBvh(tree, tolerance, entryPadding, progress);
    return TreeValidator(tree, tolerance, progress).validate();
}

void validateImportedTree(TreeStructure& tree, const CoordinateTolerance& tolerance, const Progress& progress)
{
    if (auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>())
        return tree.validation.append(validateTwoLevelBvh(tree, tolerance, twoLevel->entryPadding, progress));
    if (const Bvh* bvh = tree.accelerator.getIf<Bvh>(); bvh && isExactlyNested(*bvh, *tree.mesh, progress))
        return;
    TreeValidator validator(tree, tolerance, progress);
    tree.validation.append(validator.validate());
    if (std::ranges::any_of(validator.padding, [](float distance) { return distance > 0; }))
        tree.trianglePadding = std::move(validator.padding);
}

} // namespace raygrove::inline accel
