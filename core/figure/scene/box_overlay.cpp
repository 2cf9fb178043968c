#include "core/figure/scene/box_overlay.h"

#include "core/base/parallel.h"
#include "core/figure/style.h"
#include "core/trace/traversal_data.h"

#include <QPainterPath>
#include <QPen>
#include <map>
#include <set>

namespace raygrove::inline figure {
namespace {

class BoxPainter {
public:
    BoxPainter(const ProgressiveRenderer& renderer, const BoxSettings& settings, const BoxPalette& palette,
               double scale, const Progress& progress, std::vector<BoxLine>* lines)
        : rasterizer(renderer, settings, palette, scale, lines), m_settings(settings), m_palette(palette),
          m_tree(*renderer.request().tree), m_progress(progress), m_lineWidth(settings.lineWidth * scale),
          m_lastLevel(std::min(settings.lastLevel, renderer.request().tree->depth())),
          m_showsPlanes(settings.showSplitPlanes && renderer.request().tree->accelerator.hasSplitPlanes())
    {
        for (const NodeView& node : listFirstSplits(m_tree, settings.splitCount.value_or(0))) {
            m_splitNodes.insert(node.index);
            m_lastSplitNode = node.index;
        }
    }

    /// Returns whether to descend into the children of `node`.
    bool drawNode(const NodeView& node)
    {
        m_progress.throwIfCancelled();
        const bool isSplit = m_settings.splitCount ? m_splitNodes.contains(node.index) : !node.isLeaf();
        const bool hasBlasLevels = !node.entries().empty() && !m_settings.splitCount &&
                                   m_tree.traversalData()->twoLevel->firstBlasLevel <= m_settings.lastLevel;
        const bool hasDeeperLevels = hasBlasLevels || (isSplit && node.level < m_settings.lastLevel);
        const bool isVisible = node.level >= m_settings.firstLevel && (!m_showsPlanes || node.level == 0);
        const LineStyle style = isVisible ? getStyle(node) : LineStyle();
        if (!rasterizer.drawEdges(node.box, style, isVisible, hasDeeperLevels))
            return false;
        if (isVisible && !hasDeeperLevels && m_settings.faceOpacity > 0)
            rasterizer.fillFaces(node.box, style.colorIndex, m_settings.faceOpacity, m_progress);
        if (hasDeeperLevels && m_showsPlanes && node.level + 1 >= m_settings.firstLevel)
            drawSplitPlane(node);
        if (hasDeeperLevels && m_settings.showOverlap && node.level + 1 == m_lastLevel)
            drawChildOverlaps(node);
        for (uint32_t child = 0; node.index == m_lastSplitNode && child < node.childCount(); ++child)
            rasterizer.fillFaces(node.getChild(child).box, getStyle(node.getChild(child)).colorIndex, 0.3f,
                                 m_progress);
        if (hasBlasLevels)
            for (const uint32_t entry : node.entries())
                drawEntry(node, entry);
        return hasDeeperLevels;
    }

    BoxRasterizer rasterizer;

private:
    LineStyle getStyle(const NodeView& node) const
    {
        constexpr int widenedLevelCount = 4;
        const int extraWidth = std::max(std::min(m_lastLevel, widenedLevelCount) - node.level, 0);
        return {m_palette.getIndex(node), m_lineWidth * (1 + 0.3f * extraWidth)};
    }

    void drawEntry(const NodeView& tlasLeaf, uint32_t entryIndex)
    {
        const TwoLevelBvh& twoLevel = *m_tree.accelerator.getIf<TwoLevelBvh>();
        const TwoLevelData& data = *m_tree.traversalData()->twoLevel;
        const TlasEntry& entry = twoLevel.entries[entryIndex];
        const BoxSpace space{glm::mat4x3(twoLevel.getInstance(entry).objectToWorld),
                             data.worldToObject[entry.instance]};
        drawBlasNode(NodeView::fromBvh(getBlasBvh(twoLevel.getBlas(entry)), entry.blasNode), 0, tlasLeaf,
                     space);
    }

    void drawBlasNode(const NodeView& node, uint32_t childIndex, const NodeView& tlasLeaf,
                      const BoxSpace& space)
    {
        m_progress.throwIfCancelled();
        const int level = m_tree.traversalData()->twoLevel->firstBlasLevel + node.level;
        const bool hasDeeperLevels = !node.isLeaf() && level < m_settings.lastLevel;
        const bool isVisible = level >= m_settings.firstLevel;
        const LineStyle style{
            m_palette.getBlasIndex(tlasLeaf, std::max(level, m_settings.firstLevel), childIndex),
            m_lineWidth};
        if (!rasterizer.drawEdges(node.box, style, isVisible, hasDeeperLevels, &space))
            return;
        if (isVisible && !hasDeeperLevels && m_settings.faceOpacity > 0)
            rasterizer.fillFaces(node.box, style.colorIndex, m_settings.faceOpacity, m_progress, &space);
        if (hasDeeperLevels && m_settings.showOverlap && level + 1 == m_lastLevel)
            drawChildOverlaps(node, &space);
        for (uint32_t child = 0; child < node.childCount() && hasDeeperLevels; ++child)
            drawBlasNode(node.getChild(child), child, tlasLeaf, space);
    }

    void drawSplitPlane(const NodeView& node)
    {
        constexpr int maxFilledLevel = 5;
        const Aabb plane = computeIntersection(node.getChild(0).box, node.getChild(1).box);
        const LineStyle style = getStyle(node.getChild(0));
        if (rasterizer.drawEdges(plane, style, true, false) && m_settings.lastLevel <= maxFilledLevel)
            rasterizer.fillFaces(plane, style.colorIndex, 0.14f, m_progress);
    }

    void drawChildOverlaps(const NodeView& node, const BoxSpace* space = nullptr)
    {
        // Covers every pair of a built tree, and keeps the time linear for an imported node of any width.
        constexpr uint32_t maxIndexDistance = 15;
        for (uint32_t second = 1; second < node.childCount(); ++second) {
            for (uint32_t first = second - std::min(second, maxIndexDistance); first < second; ++first) {
                const Aabb firstBox = node.getChild(first).box;
                const Aabb secondBox = node.getChild(second).box;
                if (const Aabb overlap = computeIntersection(firstBox, secondBox);
                    overlaps(firstBox, secondBox) &&
                    rasterizer.drawEdges(overlap, {overlapColorIndex, m_lineWidth}, true, false, space))
                    rasterizer.fillFaces(overlap, overlapColorIndex, 0.22f, m_progress, space);
            }
        }
    }

    const BoxSettings& m_settings;
    const BoxPalette& m_palette;
    const Tree& m_tree;
    const Progress& m_progress;
    float m_lineWidth;
    int m_lastLevel;
    bool m_showsPlanes;
    std::set<uint32_t> m_splitNodes; ///< See BoxSettings::splitCount.
    std::optional<uint32_t> m_lastSplitNode;
};

} // namespace

std::vector<NodeView> listFirstSplits(const Tree& tree, size_t maxCount)
{
    std::vector<NodeView> splits;
    const auto enqueue = [&](const NodeView& node) {
        if (!node.isLeaf() && splits.size() < maxCount)
            splits.push_back(node);
    };
    if (const auto root = NodeView::fromRoot(tree.accelerator))
        enqueue(*root);
    // NOLINTNEXTLINE(modernize-loop-convert): the loop appends to `splits`
    for (size_t index = 0; index < splits.size(); ++index)
        for (uint32_t child = 0; child < splits[index].childCount(); ++child)
            enqueue(splits[index].getChild(child));
    return splits;
}

void paintBoxLines(QPainter& painter, std::vector<BoxLine> lines, const BoxPalette& palette,
                   const QRectF& visibleRect)
{
    // Low color indices are drawn last.
    std::ranges::sort(lines);
    lines.erase(std::ranges::unique(lines).begin(), lines.end());
    std::map<LineStyle, QPainterPath, std::greater<>> paths;
    for (const auto& [style, endpoints] : lines) {
        if (const auto clippedLine =
                clipLine({endpoints[0], endpoints[1], endpoints[2], endpoints[3]}, visibleRect)) {
            paths[style].moveTo(clippedLine->p1());
            paths[style].lineTo(clippedLine->p2());
        }
    }
    // The clip removes the part of a line's width that is outside, though not in an SVG.
    painter.save();
    painter.setClipRect(visibleRect);
    for (const auto& [style, path] : paths)
        painter.strokePath(
            path, QPen(QColor(palette.getColor(style.colorIndex)), style.width, Qt::SolidLine, Qt::FlatCap));
    painter.restore();
}

QImage drawBoxes(const ProgressiveRenderer& renderer, const BoxSettings& settings, const BoxPalette& palette,
                 double scale, const Progress& progress, std::vector<BoxLine>* lines)
{
    constexpr int serialLevelCount = 5;
    BoxPainter painter(renderer, settings, palette, scale, progress, lines);
    const auto drawNode = [&](const NodeView& node) { return painter.drawNode(node); };
    std::vector<NodeView> subtrees;
    if (const auto root = NodeView::fromRoot(renderer.request().tree->accelerator))
        root->visitDepthFirst([&](const NodeView& node) {
            if (node.level < serialLevelCount)
                return drawNode(node);
            subtrees.push_back(node);
            return false;
        });
    parallelFor(subtrees.size(), 1, progress,
                [&](size_t index) { subtrees[index].visitDepthFirst(drawNode); });
    return painter.rasterizer.toImage();
}

} // namespace raygrove::inline figure
