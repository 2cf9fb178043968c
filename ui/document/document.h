// A window's document: the node graph, undo history, selection and evaluation results.
#pragma once

#include "core/analysis/region_costs.h"
#include "core/figure/selection.h"

#include "core/graph/edit_propagation.h"
#include "core/graph/evaluator.h"
#include "core/graph/graph_document.h"
#include "core/nodes/registry.h"
#include "core/scene/objects.h"
#include "ui/document/debounced_file_monitor.h"
#include "ui/document/tree_versions.h"

#include <QTimer>

#include <QObject>

namespace raygrove::inline ui {

/// A background job that returns a status message.
using Job = std::function<Text(Progress&)>;

class Document : public QObject {
    Q_OBJECT

public:
    Document();

    /// Replaces the document and clears the undo history. It is marked modified if `isSaved` is false.
    void reset(GraphDocument graphDocument, const QString& path, bool isSaved = true);
    /// `open()`, `reload()` and `saveAs()` throw `Error` on failure and leave the document unchanged.
    void open(const QString& path);
    /// Preserves the navigation parameters (camera pose, tree level, etc.) that did not change on disk.
    void reload();
    void saveAs(const QString& path, const QJsonObject& extras);

    const Graph& graph() const { return m_graph; }
    const QJsonObject& extras() const { return m_extras; }
    const QString& path() const { return m_path; }
    bool isModified() const;
    /// The hash of the file at path() when it was last opened or saved.
    const QString& fileHash() const { return m_fileHash; }
    void setFileHash(const QString& hash) { m_fileHash = hash; }
    /// Whether the file at `path()` was modified externally, so that its hash differs from `fileHash()`.
    bool hasFileChanged() const;
    /// Marks the document modified after a change to the extra fields saved with the graph.
    void markModified();
    /// Clears the undo stack and marks the current graph as unmodified.
    void clearHistory();

    /// Applies `graphEdit` as one undo step and returns whether it succeeded. If it throws `Error`, the edit
    /// is discarded and the error is reported. The nodes that it adds are placed automatically.
    bool applyEdit(const GraphEdit& graphEdit);
    /// Like `applyEdit()` and `previewEdit()`, for an edit of the graph's nested form.
    bool applyNestedEdit(const GraphEdit& graphEdit);
    void previewNestedEdit(const GraphEdit& graphEdit);
    /// Applies a lesson's `graphEdit` without marking the document modified.
    void applyLessonEdit(const GraphEdit& graphEdit);

    /// Applies `graphEdit` provisionally to the graph saved before the first preview, until `commitPreview()`
    /// or `cancelPreview()`.
    void previewEdit(const GraphEdit& graphEdit);
    void commitPreview();
    /// Like `commitPreview()`, but makes the preview part of the previous undo step.
    void amendWithPreview();
    void cancelPreview();
    /// Sets `parameters` of node `id`. They are saved with the graph but record no undo step.
    void setNavigationParameters(const QString& id, const QJsonObject& parameters);
    /// Records an undo step unless the parameter is declared `isNavigation`. If a Value node drives `socket`,
    /// sets that node instead.
    void setParameter(const Socket& socket, const QJsonValue& value, bool isPreview = false);

    bool canUndo() const { return !m_undoStack.empty(); }
    bool canRedo() const { return !m_redoStack.empty(); }
    void undo() { applyHistoryStep(m_undoStack, m_redoStack); }
    void redo() { applyHistoryStep(m_redoStack, m_undoStack); }

    /// May include group nodes, which `graph().find()` does not find.
    const NodeIds& selection() const { return m_selection; }
    /// ID of the most recently selected node, or empty.
    const QString& activeNodeId() const { return m_activeNodeId; }
    void selectNodes(const NodeIds& ids, const QString& activeNodeId = {});

    const NodeStates& states() const { return m_states; }
    const Value* findValue(const Socket& output) const;
    /// Returns the parameter's effective value, which may come from a linked Value node.
    QJsonValue getParameter(const Socket& socket) const;
    /// The value of the graph's Selection node, or null. While that node is running, its previous value.
    const std::shared_ptr<const Selection>& inspection() const { return m_inspection; }
    /// Stores the candidate split plane's cost in `inspection()`.
    void setSplitCost(const std::optional<SplitCost>& splitCost);
    /// The most recently selected heatmap region, or null. Not serialized.
    const std::shared_ptr<const ImageRegion>& region() const { return m_region; }
    std::shared_ptr<const RaySet> regionRays() const
    {
        return {m_region, m_region ? &m_region->rays : nullptr};
    }
    void setRegion(const std::shared_ptr<const ImageRegion>& region);

    TreeVersions& treeVersions() { return m_treeVersions; }

    /// The names of the selected scene objects; never null. Not serialized.
    const std::shared_ptr<const ObjectNames>& selectedObjects() const { return m_selectedObjects; }
    void selectObjects(ObjectNames names);
    /// Viewports mark the selected objects while an editor that lists objects is visible.
    bool hasVisibleObjectList() const { return !m_visibleObjectLists.empty(); }
    void setObjectListVisible(const QObject* editor, bool isVisible);

    bool isBusy() const;
    void cancel();
    void retryFailedNodes();
    /// Displays `message` in the status bar.
    void reportError(const Text& message) { Q_EMIT statusMessage(localize(message), true); }

Q_SIGNALS:
    /// Each of these is emitted only if its part of the document changed, and after all parts are
    /// consistent. A preview or navigation changes the graph too.
    void graphChanged();
    void selectionChanged();       ///< `selection()` or `activeNodeId()`.
    void resultsChanged();         ///< `states()`.
    void inspectionChanged();      ///< `inspection()` or `region()`.
    void treeVersionsChanged();    ///< `treeVersions()`.
    void objectSelectionChanged(); ///< `selectedObjects()` or `hasVisibleObjectList()`.
    /// Emitted periodically while nodes are being evaluated.
    void progressChanged();
    /// Emitted when the undo history, `path()` or `isModified()` may have changed.
    void edited();
    void replaced();
    void statusMessage(const QString& message, bool isError);
    /// Requests that node `id`, such as an Export node, write its output file.
    void writeRequested(const QString& id);
    /// Requests that a viewport display Viewer node `id`.
    void viewRequested(const QString& id);
    /// Requests an editor of the kind and state in `state`, to display the result of a user action.
    void editorRequested(const QJsonObject& state);
    void openRequested(const QString& path);
    void presentationRequested();

    void jobRequested(const raygrove::Job& job);

private:
    void setGraph(Graph graph);
    /// Like `setGraph()`, but first clears what refers to the previous mesh if `graph` has another.
    void setEditedGraph(Graph graph);
    void clearSceneState();
    void updateStates();
    /// Each returns whether the data changed.
    bool fetchStates();
    bool updateInspection();
    void updateWatchedFiles();
    void applyHistoryStep(std::vector<Graph>& sourceStack, std::vector<Graph>& targetStack);
    /// These two neither place nodes nor update linked copies.
    bool applyRawEdit(const GraphEdit& graphEdit);
    void previewRawEdit(const GraphEdit& graphEdit);
    std::optional<Graph> tryApplyEdit(Graph graph, const GraphEdit& graphEdit);

    Graph m_graph;
    std::optional<Graph> m_savedGraph, m_graphBeforePreview;
    std::vector<Graph> m_undoStack, m_redoStack;
    QJsonObject m_extras;
    QString m_path, m_fileHash;
    NodeIds m_selection;
    QString m_activeNodeId;
    NodeStates m_states;
    std::shared_ptr<const Selection> m_selectionValue, m_inspection;
    std::shared_ptr<const ImageRegion> m_region;
    TreeVersions m_treeVersions{*this};
    bool m_isApplyingLessonEdit = false;
    std::shared_ptr<const ObjectNames> m_selectedObjects = std::make_shared<const ObjectNames>();
    QSet<const QObject*> m_visibleObjectLists;
    DebouncedFileMonitor m_fileMonitor{[this] {
        m_evaluator.refreshFiles();
        updateStates();
    }};
    QTimer m_progressTimer;
    std::atomic<bool> m_isUpdatePending = false;
    Evaluator m_evaluator;
};

} // namespace raygrove::inline ui
