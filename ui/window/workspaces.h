// Named area layouts, which are saved with the graph.
#pragma once

#include "ui/document/tree_actions.h"
#include "ui/window/areas.h"

#include <QTabBar>
#include <QTimer>

namespace raygrove::inline ui {

class Workspaces : public QWidget {
public:
    /// `state` is the "window" field of a .grove file. The workspaces default to the built-in ones, and the
    /// optional "enter" field names the one to activate.
    Workspaces(Document& document, RenderScheduler& scheduler, const QJsonObject& state);

    QJsonObject state() const;
    /// The visible areas. After a change of tab, they stay those of the previous workspace while
    /// isSwitching().
    AreaContainer& areas() const { return *m_areas; }
    bool isSwitching() const { return m_nextAreas != nullptr; }
    /// The caller adds the tab bar to a layout, which takes ownership.
    QTabBar* tabs() const { return m_tabs; }
    Commands commands();
    /// Activates the built-in workspace `name`, unless it has been deleted.
    void activateBuiltinWorkspace(const QString& name);

    /// Adds a copy of the current workspace.
    void addWorkspace();

private:
    void activateWorkspace(int index);
    /// Starts to build the hidden areas of workspace `index`, one step per event loop iteration.
    void beginSwitch(int index);
    /// Runs one step. After the last, replaces the visible areas.
    void advanceSwitch();
    /// Runs all remaining steps, if any.
    void finishSwitch();
    void followComparedTrees();
    void removeWorkspace();
    void renameWorkspace();
    static QString getTitle(const QJsonObject& workspace);

    Document& m_document;
    RenderScheduler& m_scheduler;
    QList<QJsonObject> m_workspaces;
    std::vector<ComparedTree> m_trees = listComparedTrees(m_document.graph());
    int m_currentIndex = 0;
    QTabBar* m_tabs = new QTabBar;
    AreaContainer* m_areas = nullptr;
    AreaContainer* m_nextAreas = nullptr;
    int m_nextIndex = 0;
    QTimer m_switchTimer;
};

} // namespace raygrove::inline ui
