// Renders the visible Views on a worker thread, sharing CPU time and color scales among them.
#pragma once

#include "core/figure/figure.h"

#include <QObject>
#include <QTimer>

#include <condition_variable>
#include <thread>

#include <mutex>

namespace raygrove::inline figure {

struct ViewRequest {
    View view;
    QSize size; ///< In device pixels.
    FigureStyle style;
    bool withBaseLayer = true; ///< See Figure::paint().

    bool operator==(const ViewRequest&) const = default;
};

struct Frame {
    ViewRequest viewRequest;
    QImage image;
    TooltipProvider tooltipProvider;
    double progressFraction = 0;
    HitRegions hitRegions;
};

class RenderScheduler : public QObject {
    Q_OBJECT

public:
    RenderScheduler();
    ~RenderScheduler() override;

    /// `viewportId` is an arbitrary caller-chosen key. Its previous renders are reused where still valid.
    void showView(quintptr viewportId, ViewRequest viewRequest);
    void hideView(quintptr viewportId);

Q_SIGNALS:
    /// Emitted on the worker thread: first with a coarse image, then at increasing intervals, and finally on
    /// completion.
    void frameReady(quintptr viewportId, const raygrove::Frame& frame);

    /// Aggregated over all viewports. `raysPerSecond` is 0 if no render has advanced.
    void progressChanged(double progressFraction, double raysPerSecond);

private:
    struct ViewportJob;
    using ViewportJobs = std::map<quintptr, ViewportJob>;

    void enqueueRequest(quintptr viewportId, std::optional<ViewRequest> viewRequest);
    void runWorkerLoop();
    void runStep(ViewportJobs& jobs, HeatGroups& groups, const Progress& progress);
    void advanceJob(ViewportJob& job, const Progress& progress);
    void publishFrame(quintptr viewportId, ViewportJob& job, const HeatGroups& groups,
                      const Progress& progress);

    std::mutex m_mutex;
    std::condition_variable m_wakeCondition;
    std::map<quintptr, std::optional<ViewRequest>> m_requests;
    std::shared_ptr<Progress> m_stepProgress = std::make_shared<Progress>();
    std::weak_ptr<Progress> m_stepProgressAtRequest;
    bool m_isClosing = false;
    QTimer m_cancelTimer;
    uint64_t m_recentRayCount = 0; ///< This and `m_recentRenderTime` decay exponentially; worker thread only.
    Clock::duration m_recentRenderTime{};
    std::jthread m_thread;
};

} // namespace raygrove::inline figure
