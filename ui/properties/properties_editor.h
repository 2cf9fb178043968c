// Edits the parameters of the selected nodes or, if none is selected, of the scene, accelerator and view
// nodes.
#pragma once

#include "ui/properties/section_layout.h"

#include <QScrollBar>

#include <QPaintEvent>
#include <QResizeEvent>
#include <QTransform>

namespace raygrove::inline ui {

class PropertiesEditor : public Editor {
public:
    /// If `getNodeIds` is set, the editor is a sidebar that lists those nodes.
    explicit PropertiesEditor(Document& targetDocument, std::function<QStringList()> getNodeIds = {});

    QWidget* makeHeader() override;
    QJsonObject state() const override;
    void restoreState(const QJsonObject& state) override;
    std::vector<PaintedControl> listControls() override;
    /// A sidebar's owner calls this when the result of `getNodeIds` may have changed.
    void updateLayout();
    /// Returns the field's rectangle in widget coordinates; empty if `parameter` is not displayed.
    QRectF getFieldRect(const Socket& parameter) const;

protected:
    std::vector<StatusHint> idleHints() const override;
    std::unique_ptr<Gesture> handlePress(Qt::MouseButton button) override;
    QString getToolTip(QPointF widgetPosition) const override;
    void scrollToRect(const QRectF& rect) override;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    std::vector<const Node*> collectVisibleNodes() const;
    /// Whether the editor lists all nodes, and not a selection or a few types.
    bool isOverview() const;
    /// Returns the controls of `section` other than its fields, topmost first where they overlap.
    std::vector<PaintedControl> listSectionControls(const PropertySection& section);
    void popUpTypeMenu(const PropertySection& section);
    QTransform contentToWidgetTransform() const;
    const Field* findField(QPointF widgetPosition) const;

    SectionLayout m_layout;
    std::function<QStringList()> m_getNodeIds;
    QJsonObject m_expandedStates; ///< By node ID, for the sections that the user has folded or unfolded.
    NodeIds m_selection;
    QStringList m_typeFilter; ///< Node types listed with no selection; empty for the default.
    /// Lists the nodes that build and edit the inspected tree, whatever the selection.
    bool m_followsInspection = false;
    QScrollBar* m_scrollBar = new QScrollBar(Qt::Vertical, this);
};

} // namespace raygrove::inline ui
