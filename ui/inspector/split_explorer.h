// Plots the SAH cost of the selected node's candidate splits per axis, with a draggable split plane.
#pragma once

#include "core/figure/charts/axis.h"
#include "ui/inspector/inspecting_editor.h"

#include <QPaintEvent>

namespace raygrove::inline ui {

class SplitExplorer : public InspectingEditor {
public:
    explicit SplitExplorer(Document& targetDocument) : InspectingEditor(targetDocument, {420, 160}) {}

    Commands commands() override;
    QWidget* makeHeader() override;

    /// Null until the analysis of the selected node finishes.
    const SplitCostAnalysis* analysis() const { return m_result ? &m_result->analysis : nullptr; }
    /// Maps `split` and `cost` to a plot position in logical units.
    QPointF mapToPlot(const Split& split, double cost) const;
    QString formatCostFormula() const;

protected:
    void onSelectionChanged(const Selection* previousSelection) override;
    std::vector<StatusHint> idleHints() const override;
    std::unique_ptr<Gesture> handlePress(Qt::MouseButton button) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Result {
        SplitCostAnalysis analysis;
        std::array<double, 3> markerCosts; ///< SAH costs: best, spatial median, object median.
    };

    struct Marker {
        const char* symbol;
        QColor color;
        Text name;
        std::optional<Split> split;
        double cost;
        QRectF legendRect; ///< In logical units.

        QString formatLegendText() const;
    };

    /// Wraps the legend to the editor's width.
    std::vector<Marker> layOutMarkers() const;
    void updateSplitCost();
    void onSplitEvaluated(const TaskOutcome<SplitCost>& outcome);
    int axisCount() const { return selection->inspectedTree->mesh->planar ? 2 : 3; }
    QRectF getPlotRect(int axis) const;
    Axis computeCostAxis() const;
    void previewSplit(const Split& split);
    void paintCurve(QPainter& painter, int axis) const;
    void paintMarkers(QPainter& painter) const;

    AsyncValue<Result> m_result{[this] {
        updateSplitCost();
        update();
    }};
    double m_plotTop = 26; ///< Below the legend as last painted, in logical units.
    TaskRunner m_costRunner;
    std::optional<Split> m_requestedPlane;
    std::optional<SplitCost> m_latestCost;
    std::optional<Text> m_costError;
    QPointer<QToolButton> m_applyButton;
};

} // namespace raygrove::inline ui
