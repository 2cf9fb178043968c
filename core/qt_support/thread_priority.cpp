#include "core/qt_support/thread_priority.h"

#include <QThreadPool>
#include <atomic>
#include <latch>
#include <memory>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

namespace raygrove::inline qt_support {
namespace {

std::atomic<bool> isLowWorkerPriorityEnabled = false;

/// Starts every thread of the global QThreadPool and disables their expiry. The GUI thread waits for that
/// pool while it paints, and a pool thread that a worker started would inherit the worker's priority.
void startGlobalThreadPool()
{
    QThreadPool& pool = *QThreadPool::globalInstance();
    pool.setExpiryTimeout(-1);
    // Each task blocks until all have started, so none reuses the thread of another.
    const auto started = std::make_shared<std::latch>(pool.maxThreadCount());
    for (int index = 0; index < pool.maxThreadCount(); ++index)
        pool.start([started] { started->arrive_and_wait(); });
}

} // namespace

void enableLowWorkerPriority()
{
    if (isLowWorkerPriorityEnabled)
        return;
    startGlobalThreadPool();
    isLowWorkerPriorityEnabled = true;
}

void lowerWorkerPriority()
{
    if (!isLowWorkerPriorityEnabled)
        return;
    // About a ninth of the GUI thread's scheduler weight. QThread offers only SCHED_IDLE, under which any
    // other busy process starves a render.
    constexpr int niceIncrement = 10;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + niceIncrement);
    // A SCHED_BATCH thread does not preempt another when it wakes.
    const sched_param parameters{};
    sched_setscheduler(0, SCHED_BATCH, &parameters);
}

} // namespace raygrove::inline qt_support
