// Shows the inspected tree's diagnostics or its cost by object. While a heatmap region is selected, the
// diagnostics are those of the region's rays.
#pragma once

#include "ui/inspector/inspecting_editor.h"

#include <QLabel>
#include <QStackedLayout>
#include <QTabBar>

namespace raygrove::inline ui {

class DiagnosisPage;
class InstancePage;
class ObjectCostPage;
class RegionPage;

class DiagnosticsEditor : public InspectingEditor {
public:
    explicit DiagnosticsEditor(Document& targetDocument);
    ~DiagnosticsEditor() override;

    Commands commands() override;
    QWidget* makeHeader() override { return makeInspectorHeader({}); }
    QJsonObject state() const override { return {{"objects", m_tabs->currentIndex() != CausesTab}}; }
    void restoreState(const QJsonObject& state) override
    {
        m_tabs->setCurrentIndex(state["objects"].toBool());
    }

    /// The table of the visible page. Null while its analysis is running.
    const Table* table() const;

protected:
    void onSelectionChanged(const Selection* previousSelection) override;
    std::vector<StatusHint> idleHints() const override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent*) override { document.setObjectListVisible(this, false); }

private:
    enum Tab { CausesTab, ObjectTab, InstanceTab, BlasTab };

    QTabBar* m_tabs = new QTabBar;
    QStackedLayout* m_pages = new QStackedLayout;
    QLabel* m_placeholder = new QLabel;
    DiagnosisPage* m_diagnosisPage;
    // Each is null until it is first shown, since a table view takes milliseconds to create.
    RegionPage* m_regionPage = nullptr;
    ObjectCostPage* m_objectPage = nullptr;
    InstancePage* m_instancePage = nullptr;
};

} // namespace raygrove::inline ui
