// Displays a Viewer node's input as rendered by the RenderScheduler. Its controls edit the upstream nodes.
#pragma once

#include "core/qt_support/task_runner.h"
#include "ui/controls/editor.h"
#include "ui/viewport/frame_compositor.h"
#include "ui/viewport/timeline.h"

#include <QPaintEvent>

namespace raygrove::inline ui {

class Viewport : public Editor {
    Q_OBJECT

public:
    Viewport(Document& sourceDocument, RenderScheduler& scheduler);
    ~Viewport() override;

    Commands commands() override;
    QWidget* makeHeader() override;
    QJsonObject state() const override;
    void restoreState(const QJsonObject& state) override;

    /// ID of the selected Viewer or, if it no longer exists, of the graph's first. Empty if there is none.
    QString viewerId() const;
    /// The Camera and view nodes upstream of the Viewer, which its sidebar lists.
    QStringList findViewNodeIds() const;
    const Frame& frame() const { return m_frame; }
    /// The first displayed scene panel, or null.
    const ScenePanel* scene() const;
    /// The resolved camera of scene().
    std::optional<Camera> camera() const;
    void moveCamera(const std::function<Camera(const Camera&, const Mesh&)>& transformCamera);

    /// The "level" parameter of the upstream Bounding Boxes node, if one exists and is not muted.
    std::optional<int> level() const;
    void setLevel(int level);
    bool isPlaying() const { return m_playbackTimer.isActive(); }
    void togglePlayback();

    /// Whether a click selects only an object, and not also a ray and a leaf.
    bool picksOnlyObjects() const { return m_picksOnlyObjects; }
    void setPicksOnlyObjects(bool picksOnlyObjects);
    bool showsObjectSelection() const
    {
        return (m_picksOnlyObjects || document.hasVisibleObjectList()) && !m_view.page;
    }

    /// The tooltip text at the pointer position: a diagram's or heatmap's value, and the object's name.
    QString tooltipText() const;

    /// The message over the frame: an error, a progress or the file that is being opened.
    const QString& statusMessage() const { return m_statusMessage; }
    /// Whether the frame predates an input file of the Viewer, and so is dimmed.
    bool isFrameStale() const { return !m_openingPath.isEmpty(); }
    /// Must be set while a widget overlaps the viewport.
    void setCovered(bool isCovered);

    /// Returns a request to render the current view entirely on the CPU.
    ViewRequest makeFullViewRequest() const;
    /// The displayed image, or a null image if OpenGL draws part of it.
    QImage takeSnapshot() const
    {
        return m_frame.viewRequest.withBaseLayer ? m_compositor.image() : QImage();
    }
    /// Composites the last frame with the current overlays.
    void compositeFrame();

    /// Runs `function(progress)` on a worker thread, instead of the previous pick, and passes its result to
    /// `onPicked`. An error is displayed in the status bar.
    void startPick(auto function, auto onPicked)
    {
        m_pickRunner.replaceTasks(std::move(function),
                                  [this, onPicked = std::move(onPicked)](const auto& outcome) {
                                      if (outcome)
                                          onPicked(*outcome);
                                      else
                                          document.reportError(outcome.error());
                                  });
    }
    TaskRunner& pickRunner() { return m_pickRunner; }
    bool isPicking() const { return m_pickRunner.isBusy(); }

    /// Set if the last axis view started from an orthographic camera, so that orbiting keeps that projection.
    bool keepsOrthographic = false;
    Timeline timeline{document, [this] { return viewerId(); }, [this] { Q_EMIT viewChanged(); }};

Q_SIGNALS:
    /// Emitted when the displayed view, its Viewer or the playback state may have changed.
    void viewChanged();

protected:
    std::vector<StatusHint> idleHints() const override;
    std::unique_ptr<Gesture> handlePress(Qt::MouseButton button) override;
    void handleHover() override;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent*) override { m_compositor.paintWidget(); }
    void wheelEvent(QWheelEvent* event) override;

private:
    QString findTrackedViewerId() const;
    void updateView();
    void updateOpeningPath();
    void updateStatusMessage();
    void requestRender();
    QString computeStatusMessage() const;
    void assignPinnedTrees();
    bool isOnDivider() const;

    RenderScheduler& m_scheduler;
    QString m_viewerId;
    QString m_trackedNodeType;    ///< If set, track the Viewer showing this node type for the inspected tree.
    QString m_trackedViewerId;    ///< The result of findTrackedViewerId() at the last update.
    QStringList m_displayedPaths; ///< The input files of the last frame that was current.
    QString m_openingPath;        ///< An input file that is not among `m_displayedPaths`, or empty.
    bool m_hadGesture = false;
    bool m_picksOnlyObjects = false;
    View m_view;
    std::optional<ViewRequest> m_lastRequest;
    Frame m_frame;
    QString m_statusMessage, m_tooltipText;
    QTimer m_playbackTimer;
    FrameCompositor m_compositor{*this, [this] { updateStatusMessage(); }};
    TaskRunner m_pickRunner{WorkKind::Slice};
};

/// Returns the first scene panel of `view`, or null.
const ScenePanel* findFirstScene(const View& view);

} // namespace raygrove::inline ui
