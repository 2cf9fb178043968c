// The window's areas: panes that can be split, joined and maximized, each containing an editor of any kind.
#pragma once

#include "ui/window/editor_kinds.h"

#include <QBoxLayout>
#include <QSplitter>
#include <deque>

namespace raygrove::inline ui {

class AreaContainer;

using BuildSteps = std::deque<std::function<void()>>;

class Area : public QWidget {
public:
    /// The area has no editor until setEditor() or the steps of makeEditorSteps() have run.
    explicit Area(AreaContainer& container, QWidget* parent = nullptr);
    ~Area() override;

    Editor& editor() const { return *m_editor; }
    /// Null while the sidebar is closed.
    Editor* sidebar() const { return m_sidebar; }
    /// Returns the sidebar if it has a gesture or the pointer, and otherwise the editor.
    Editor& activeEditor() const;
    const Text& title() const { return m_kind.label; }
    QJsonObject state() const;
    void setEditor(const QJsonObject& state);
    /// Returns the parts of setEditor(), in order.
    BuildSteps makeEditorSteps(const QJsonObject& state);

    /// Returns the area's commands, excluding those of its editor.
    Commands commands();
    /// Returns the editor's commands, and the one that toggles its sidebar.
    Commands editorCommands();

    /// Dragging from a header corner splits the area, or joins it with the area where the drag ends.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    static constexpr int minSidebarWidth = 140;

    void createEditor(const QJsonObject& state);
    void createHeader();
    void setSidebarOpen(bool isOpen);

    AreaContainer& m_container;
    EditorKind m_kind;
    QSplitter* m_body = new QSplitter(this); ///< Holds the editor and its sidebar.
    Editor* m_editor = nullptr;
    Editor* m_sidebar = nullptr;
    int m_sidebarWidth = 0; ///< In logical units. Kept while the sidebar is closed.
    QWidget* m_header = nullptr;
    std::optional<QPoint> m_cornerDragStart;
};

class AreaContainer : public QWidget {
public:
    /// `layout` is recursive: either an editor state or a split with child layouts. The container is unusable
    /// until runBuildStep() has returned false.
    AreaContainer(Document& sourceDocument, RenderScheduler& renderScheduler, const QJsonObject& layout,
                  QWidget* parent);

    /// Creates one editor or header. Returns whether any step remains.
    bool runBuildStep();

    QJsonObject state() const;
    QList<Area*> allAreas() const;

    /// `area` keeps `fraction` of its size, and the new area gets the remainder.
    void splitArea(Area& area, Qt::Orientation orientation, double fraction = 0.5);
    /// Removes `area` and adds its size to the previous area or, if `growsNext`, to the next one.
    void closeArea(Area& area, bool growsNext = false);
    void toggleMaximized(Area& area);
    bool isMaximized() const { return !m_sizesBeforeMaximizing.empty(); }

    /// Opens the menu of a border between areas on a right click.
    bool eventFilter(QObject* watched, QEvent* event) override;

    Document& document;
    RenderScheduler& scheduler;

private:
    QSplitter* makeSplitter(Qt::Orientation orientation, QWidget* parent = nullptr);
    /// `position` is in the coordinates of `handle`.
    Commands makeBorderCommands(const QSplitterHandle& handle, QPoint position);
    /// Creates each widget in its final parent, since reparenting restyles all of a widget's descendants.
    void buildLayout(const QJsonObject& layout, QSplitter& parent, int& remainingWidgetCount);
    QJsonObject serializeLayout(const QWidget* widget) const;
    void restoreSplitterSizes();

    QSplitter* m_root;
    BuildSteps m_buildSteps;
    QHash<QSplitter*, QList<int>> m_sizesBeforeMaximizing;
};

/// Returns the nearest `Area` that is `widget` or one of its ancestors, or null.
Area* findParentArea(QWidget* widget);

} // namespace raygrove::inline ui
