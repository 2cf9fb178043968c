#include "core/figure/render_scheduler.h"

#include "core/base/benchmark_lock.h"
#include "core/base/error.h"
#include "core/figure/scene/legends.h"
#include "core/qt_support/thread_priority.h"
#include "core/qt_support/translation.h"

#include <QSizeF>
#include <algorithm>

namespace raygrove::inline figure {

using namespace std::chrono_literals;

struct RenderScheduler::ViewportJob {
    ViewRequest viewRequest;
    Figure figure;
    Text error;
    bool isLaidOut = false;
    bool needsPublish = true; ///< The last published frame is stale.
    Clock::time_point changeTime = Clock::now();
    Clock::time_point publishTime;

    bool needsWork() const { return error.isEmpty() && (!isLaidOut || !figure.isDone()); }
    bool canPublish() const { return needsPublish && (!error.isEmpty() || (isLaidOut && figure.hasImage())); }
};

RenderScheduler::RenderScheduler() : m_thread([this] { runWorkerLoop(); })
{
    // Steps are short, and canceling one on every camera move would prevent any frame from completing. Cancel
    // only a step that blocks a request for a full timer interval, as brute force can.
    m_cancelTimer.setSingleShot(true);
    m_cancelTimer.setInterval(60ms);
    connect(&m_cancelTimer, &QTimer::timeout, this, [this] {
        const std::scoped_lock lock(m_mutex);
        if (m_requests.empty())
            return;
        if (std::exchange(m_stepProgressAtRequest, m_stepProgress).lock() == m_stepProgress)
            m_stepProgress->cancel();
        m_cancelTimer.start();
    });
}

RenderScheduler::~RenderScheduler()
{
    const std::scoped_lock lock(m_mutex);
    m_isClosing = true;
    m_stepProgress->cancel();
    m_wakeCondition.notify_one();
}

void RenderScheduler::showView(quintptr viewportId, ViewRequest viewRequest)
{
    enqueueRequest(viewportId, std::move(viewRequest));
}

void RenderScheduler::hideView(quintptr viewportId)
{
    enqueueRequest(viewportId, std::nullopt);
}

void RenderScheduler::enqueueRequest(quintptr viewportId, std::optional<ViewRequest> viewRequest)
{
    const std::scoped_lock lock(m_mutex);
    m_requests[viewportId] = std::move(viewRequest);
    m_wakeCondition.notify_one();
    if (!m_cancelTimer.isActive()) {
        m_stepProgressAtRequest = m_stepProgress;
        m_cancelTimer.start();
    }
}

void RenderScheduler::runWorkerLoop()
{
    lowerWorkerPriority();
    ViewportJobs jobs;
    HeatGroups groups;
    for (;;) {
        std::unique_lock lock(m_mutex);
        const auto isBusy = [](const auto& entry) {
            return entry.second.needsWork() || entry.second.needsPublish;
        };
        m_wakeCondition.wait(
            lock, [&] { return m_isClosing || !m_requests.empty() || std::ranges::any_of(jobs, isBusy); });
        if (m_isClosing)
            return;
        const auto requests = std::exchange(m_requests, {});
        const auto progress = m_stepProgress = std::make_shared<Progress>();
        lock.unlock();

        for (const auto& [viewportId, viewRequest] : requests) {
            if (!viewRequest) {
                // The shared color scale and common size of the remaining heatmaps may change.
                if (jobs.erase(viewportId) > 0)
                    for (auto& [remainingId, remainingJob] : jobs)
                        remainingJob.needsPublish = true;
                continue;
            }
            ViewportJob& job = jobs[viewportId];
            job = {
                .viewRequest = *viewRequest, .figure = std::move(job.figure), .publishTime = job.publishTime};
        }
        try {
            const SharedCpuLock cpuLock(*progress, WorkKind::Slice);
            runStep(jobs, groups, *progress);
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): the next step resumes the work
        } catch (const std::exception&) {
            // Painting failed. Reset the figures to free their memory; only the error message is then
            // painted.
            for (auto& [viewportId, job] : jobs) {
                job.figure = {};
                job.needsPublish = std::exchange(job.error, getCurrentErrorMessage()).isEmpty();
            }
        }
    }
}

void RenderScheduler::runStep(ViewportJobs& jobs, HeatGroups& groups, const Progress& progress)
{
    // Jobs without an image run first, least recently published first; then the least complete job.
    const auto nextJob = std::ranges::min_element(jobs, {}, [](const auto& entry) {
        const ViewportJob& job = entry.second;
        const bool hasImage = job.isLaidOut && job.figure.hasImage();
        return std::tuple(!job.needsWork(), hasImage ? job.figure.getPriority() : std::pair(-1, 0.0),
                          job.publishTime);
    });
    if (nextJob != jobs.end() && nextJob->second.needsWork())
        advanceJob(nextJob->second, progress);
    if (std::ranges::none_of(jobs, [](const auto& entry) { return entry.second.canPublish(); }) &&
        !jobs.empty())
        return;

    HeatGroups currentGroups;
    for (auto& [viewportId, job] : jobs)
        job.figure.addToHeatGroups(currentGroups);
    for (auto& [viewportId, job] : jobs) {
        HeatGroups jobGroups;
        job.figure.addToHeatGroups(jobGroups);
        job.figure.joinHeatGroups(currentGroups);
        job.needsPublish = job.needsPublish || (!jobGroups.empty() && currentGroups != groups);
    }
    groups = currentGroups;
    double progressFraction = 1;
    for (auto& [viewportId, job] : jobs) {
        if (job.canPublish())
            publishFrame(viewportId, job, groups, progress);
        progressFraction = std::min(progressFraction, job.needsWork() ? job.figure.fraction() : 1);
    }
    Q_EMIT progressChanged(progressFraction,
                           m_recentRayCount /
                               std::max(std::chrono::duration<double>(m_recentRenderTime).count(), 1e-9));
    m_recentRayCount /= 2;
    m_recentRenderTime /= 2;
}

void RenderScheduler::advanceJob(ViewportJob& job, const Progress& progress)
try {
    const Clock::time_point start = Clock::now();
    if (!std::exchange(job.isLaidOut, true)) {
        job.figure.setView(job.viewRequest.view, job.viewRequest.size, job.viewRequest.style);
        if (job.figure.hasImage())
            return;
    }
    const uint64_t previousRayCount = job.figure.tracedRayCount();
    job.figure.refine(start + 6ms, progress);
    if (job.figure.tracedRayCount() > previousRayCount) {
        m_recentRayCount += job.figure.tracedRayCount() - previousRayCount;
        m_recentRenderTime += Clock::now() - start;
    }
    // Publish less often as the image converges.
    const Clock::duration publishInterval =
        std::clamp<Clock::duration>((start - job.changeTime) / 3, 120ms, 1s);
    job.needsPublish = job.needsPublish || job.figure.isDone() || start - job.publishTime > publishInterval;
} catch (const Error& error) {
    job.error = error.message();
    job.needsPublish = true;
} catch (const Cancelled&) {
    throw;
} catch (const std::exception&) {
    job.figure = {};
    job.error = getCurrentErrorMessage();
    job.needsPublish = true;
}

void RenderScheduler::publishFrame(quintptr viewportId, ViewportJob& job, const HeatGroups& groups,
                                   const Progress& progress)
{
    const ViewRequest& viewRequest = job.viewRequest;
    Frame frame{viewRequest, QImage(viewRequest.size, QImage::Format_ARGB32_Premultiplied)};
    frame.image.fill(Qt::transparent);
    QPainter painter(&frame.image);
    frame.tooltipProvider = job.figure.paint(painter, groups, viewRequest.withBaseLayer, progress);
    if (!job.error.isEmpty()) {
        painter.scale(viewRequest.style.scale, viewRequest.style.scale);
        paintMessage(painter, {{}, QSizeF(viewRequest.size) / viewRequest.style.scale}, localize(job.error),
                     viewRequest.style);
    }
    painter.end();
    frame.hitRegions = job.figure.hitRegions();
    frame.progressFraction = job.needsWork() ? job.figure.fraction() : 1;

    job.needsPublish = false;
    job.publishTime = Clock::now();
    Q_EMIT frameReady(viewportId, frame);
}

} // namespace raygrove::inline figure
