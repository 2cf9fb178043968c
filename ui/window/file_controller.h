// Opens and saves files, with confirmation prompts that prevent data loss.
#pragma once

#include "core/nodes/provenance.h"
#include "core/qt_support/task_runner.h"
#include "ui/controls/commands.h"
#include "ui/document/autosave.h"
#include "ui/document/export_queue.h"
#include "ui/window/graph_file_monitor.h"
#include "ui/window/ray_file_controller.h"

namespace raygrove::inline ui {

class FileController {
public:
    /// `getExtras` returns the extra JSON fields saved with the graph.
    FileController(QWidget& window, Document& document, ExportQueue& exportQueue,
                   std::function<QJsonObject()> getExtras);

    Commands commands();
    Commands makeTemplateCommands();
    Commands makeRecentFileCommands();
    void promptForMesh();
    /// Also prompts for the tree's mesh, unless the tree file contains it.
    void promptForTree();

    /// Reports a missing file among the command line's `paths`, offers recovery, and then opens them. Returns
    /// whether anything was opened or restored.
    bool openInitialFiles(QStringList paths);

    /// Dispatches on the type of `path`: a graph or exported figure replaces the document, a mesh or
    /// sample:NAME replaces its scene, a tree file is added, a ray file is traced, and a hit table is
    /// checked. If `isInitial`, opening a mesh, tree or ray file does not mark the document modified.
    void open(const QString& path, bool isInitial = false);
    void loadTemplate(const QString& templateName);
    /// Offers to restore orphaned autosave files. Returns whether one was restored.
    bool offerRecovery();
    /// Returns whether the document was saved.
    bool save(bool promptForPath);
    /// Prompts to save unsaved changes. Returns whether the document may be replaced or closed.
    bool confirmDiscard();
    /// Like `confirmDiscard()`, but also prompts if an export job is running.
    bool confirmClose();
    /// The name of the template that the document was created from, or empty.
    const Text& templateLabel() const { return m_templateLabel; }

private:
    /// Returns `onLoaded`, extended to clear the status message that `path` is being opened, which it shows.
    auto announceOpening(const QString& path, const auto& onLoaded);
    void locateMissingMeshes();
    void openFigure(const QString& path);
    void showFigure(const RestoredFigure& figure, const QString& path);
    /// If `isInitial`, the resulting graph is marked unmodified.
    void openInGraph(const QString& path, bool isInitial);
    void openTree(const QString& path, bool promptsForMesh, const std::function<void()>& onOpened);
    void promptAndOpen(const Text& title, const QStringList& extensions);

    QWidget& m_window;
    Document& m_document;
    ExportQueue& m_exportQueue;
    std::function<QJsonObject()> m_getExtras;
    Autosave m_autosave;
    GraphFileMonitor m_fileMonitor;
    RayFileController m_rayFileController;
    Text m_templateLabel;
    TaskRunner m_fileLoader;
};

} // namespace raygrove::inline ui
