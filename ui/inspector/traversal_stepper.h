// Steps through one ray's traversal of each tree, side by side.
#pragma once

#include "ui/inspector/inspecting_editor.h"
#include "ui/inspector/visit_list.h"

#include <QLabel>
#include <QPaintEvent>
#include <QSlider>

namespace raygrove::inline ui {

class TraversalStepper : public InspectingEditor {
public:
    explicit TraversalStepper(Document& targetDocument);

    Commands commands() override;
    QWidget* makeHeader() override;

    /// Says whether the hit in tree `treeIndex` is right or wrong. Empty unless some tree's hit is wrong.
    Text describeVerdict(size_t treeIndex) const;

protected:
    void onSelectionChanged(const Selection* previousSelection) override;
    std::vector<StatusHint> idleHints() const override;
    std::unique_ptr<Gesture> handlePress(Qt::MouseButton button) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    int lastStepIndex() const { return selection ? static_cast<int>(selection->stepCount()) - 1 : -1; }
    int currentStepIndex() const;
    void seekStep(int stepIndex);
    void togglePlayback();
    void promptForRay();
    /// Returns the indices of the trees that have a column, which include the inspected one.
    std::vector<size_t> selectColumnTrees() const;
    /// Removes the line that it paints, if any, from `area`.
    void paintVerdict(QPainter& painter, QRectF& area, size_t treeIndex) const;
    void paintTraversal(QPainter& painter, const QRectF& area, const Tree& tree, const TraversalEvent& step);

    VisitList* m_visitList = new VisitList(document, this);
    QTimer m_playbackTimer;
    QPointer<QSlider> m_slider;
    QPointer<QLabel> m_stepLabel;
    /// Rectangle, tree and node index of each painted chip, for hit testing.
    std::vector<std::tuple<QRectF, const Tree*, uint32_t>> m_chips;
};

} // namespace raygrove::inline ui
