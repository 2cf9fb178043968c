// The main window. Connects the document, the workspaces and the controllers.
#pragma once

#include "ui/window/export_controller.h"
#include "ui/window/file_controller.h"
#include "ui/window/input_router.h"
#include "ui/window/status_bar.h"
#include "ui/window/workspaces.h"

#include <QMainWindow>
#include <QPointer>

#include <QCloseEvent>
#include <QDialog>
#include <QDragEnterEvent>
#include <QDropEvent>

namespace raygrove::inline ui {

class MainWindow : public QMainWindow {
public:
    /// Loads the default template, which compares a BVH with a KD-tree.
    MainWindow();
    ~MainWindow() override;

    /// Opens the command line's `paths`, or shows the splash screen if that opens nothing. Call it after
    /// `show()`.
    void start(const QStringList& paths);

    Document& document() { return m_document; }
    const ExportQueue& exportQueue() const { return m_exportQueue; }
    FileController& fileController() { return m_fileController; }
    const Workspaces& workspaces() const { return *m_workspaces; }
    AreaContainer& areas() const { return m_workspaces->areas(); }
    /// Returns the window-level commands, excluding those of areas.
    Commands commands();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void rebuildUi(const QJsonObject& state);
    QJsonObject getExtras() const;
    Commands makeHelpCommands();
    void showSplash();
    void setViewportsCovered(bool isCovered) const;
    void togglePresentationMode();
    void updateHints();
    void updateTitle();
    void openLesson(const QString& path);
    void showViewer(const QString& viewerId) const;
    void showEditor(const QJsonObject& state);
    /// The hovered area's commands come first, so their shortcuts take precedence.
    Commands collectAvailableCommands();

    Document m_document;
    RenderScheduler m_scheduler;
    ExportQueue m_exportQueue{m_document};
    FileController m_fileController;
    ExportController m_exportController{*this, m_document, m_exportQueue};
    InputRouter m_inputRouter;
    Workspaces* m_workspaces = nullptr;
    StatusBar* m_statusBar = nullptr;
    QPointer<QDialog> m_splash;
    std::optional<Qt::WindowStates> m_stateBeforePresentation;
};

} // namespace raygrove::inline ui
