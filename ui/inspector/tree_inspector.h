// Displays an outline and an icicle plot of the inspected tree, and the selected node's details.
#pragma once

#include "core/figure/diagrams/icicle.h"
#include "ui/inspector/inspecting_editor.h"
#include "ui/inspector/outline.h"

#include <QPaintEvent>
#include <QResizeEvent>
#include <QTreeView>

namespace raygrove::inline ui {

class TreeInspector : public InspectingEditor {
public:
    explicit TreeInspector(Document& targetDocument);

    Commands commands() override;
    QWidget* makeHeader() override { return makeInspectorHeader({}); }

    /// Returns the selected node's properties as (label, formatted value) pairs.
    std::vector<std::pair<Text, QString>> formatNodeDetails() const;
    QRectF icicleArea() const;

protected:
    void onSelectionChanged(const Selection* previousSelection) override;
    std::vector<StatusHint> idleHints() const override;
    std::unique_ptr<Gesture> handlePress(Qt::MouseButton button) override;
    QString getToolTip(QPointF widgetPosition) const override
    {
        return m_tooltipProvider ? m_tooltipProvider(widgetPosition) : QString();
    }
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent*) override { zoomToSelection(); }

private:
    std::optional<Icicle> makeIciclePlot() const;
    void computeMetrics();
    void onMetricsComputed();
    void countVisits();
    /// Returns how many levels of the outline leave room for a node's number beside their indentation.
    size_t computeOutlineLevelCount() const;
    /// Roots the outline at an ancestor such that the children of the last node of `nodePath` still fit.
    void setOutlineRoot(const NodePath& nodePath);
    void revealSelection();
    void moveSelection(int depthDelta, int siblingDelta);
    void setZoomRange(double rangeStart, double rangeWidth);
    void zoomToSelection();
    void saveSubtree();

    std::shared_ptr<const Tree> m_tree;
    AsyncValue<SubtreeMetrics> m_metrics{[this] { onMetricsComputed(); }};
    AsyncValue<std::vector<float>> m_epo{[this] { update(); }}; ///< EPO summed over each subtree.
    AsyncValue<std::vector<uint32_t>> m_visitCounts{[this] { update(); }};
    std::shared_ptr<const void> m_raySource; ///< Ray set or camera used for `m_visitCounts`.
    IcicleMetric m_colorMode = IcicleMetric::Cost;
    std::pair<double, double> m_zoomRange{0, 1};
    TooltipProvider m_tooltipProvider;
    HitRegions m_hitRegions;
    bool m_isRevealing = false;
    OutlineModel* m_model = new OutlineModel(this);
    QTreeView* m_outline = new QTreeView(this);
};

} // namespace raygrove::inline ui
