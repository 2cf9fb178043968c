// Lists every node and triangle that the selected ray visited in the inspected tree, by subtree or by object.
#pragma once

#include "core/analysis/ray_visits.h"
#include "core/qt_support/async_value.h"
#include "ui/document/document.h"

#include <QLabel>
#include <QTabBar>
#include <QTreeWidget>

namespace raygrove::inline ui {

class VisitList : public QWidget {
public:
    VisitList(Document& document, QWidget* parent);

    /// `selection` must have a ray.
    void setSelection(const std::shared_ptr<const Selection>& selection);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    std::span<const TraversalEvent> getEvents() const;
    const std::vector<VisitGroup>& getGroups() const;
    void populateGroups();
    void populateSteps(QTreeWidgetItem* groupItem);
    void inspectItem(const QTreeWidgetItem* item);

    Document& m_document;
    std::shared_ptr<const Selection> m_selection;
    QTabBar* m_tabs = new QTabBar;
    QTreeWidget* m_list = new QTreeWidget;
    QLabel* m_notes = new QLabel;
    AsyncValue<RayVisits> m_visits{[this] { populateGroups(); }};
};

} // namespace raygrove::inline ui
