#include "core/qt_support/task_runner.h"

#include "core/qt_support/thread_priority.h"

#include <QCoreApplication>

namespace raygrove::inline qt_support {

struct TaskRunner::Task {
    std::function<void(Progress&)> run;
    std::function<void(const std::optional<Text>&)> deliver;
    Progress progress;
    std::optional<Text> error;
    bool isFinished = false; ///< Guarded by `m_mutex`; publishes `error` and the result.
};

TaskRunner::~TaskRunner()
{
    discardTasks();
}

void TaskRunner::addTask(std::function<void(Progress&)> run,
                         std::function<void(const std::optional<Text>&)> deliver)
{
    const auto task = std::make_shared<Task>(std::move(run), std::move(deliver));
    m_undeliveredTasks.push_back(task);
    const std::scoped_lock lock(m_mutex);
    try {
        if (!m_thread.joinable())
            m_thread = std::jthread([this](const std::stop_token& stopToken) { runWorkerLoop(stopToken); });
        m_queue.push_back(task);
        m_queueChanged.notify_all();
    } catch (const std::exception&) { // Thread creation fails when out of memory.
        task->error = getCurrentErrorMessage();
        task->isFinished = true;
        QCoreApplication::postEvent(this, new QEvent(QEvent::User));
    }
}

void TaskRunner::runWorkerLoop(const std::stop_token& stopToken)
{
    lowerWorkerPriority();
    std::unique_lock lock(m_mutex);
    while (m_queueChanged.wait(lock, stopToken, [this] { return !m_queue.empty(); })) {
        Task& task = *m_queue.front();
        lock.unlock();
        try {
            task.progress.throwIfCancelled();
            const SharedCpuLock cpuLock(task.progress, m_workKind);
            task.run(task.progress);
        } catch (const std::exception&) {
            task.error = getCurrentErrorMessage();
        }
        lock.lock();
        task.isFinished = true;
        m_queue.pop_front();
        m_queueChanged.notify_all();
        QCoreApplication::postEvent(this, new QEvent(QEvent::User));
    }
}

void TaskRunner::customEvent(QEvent*)
{
    // There is one event per finished task. That of a discarded task may deliver a later task early.
    if (const std::scoped_lock lock(m_mutex);
        m_undeliveredTasks.empty() || !m_undeliveredTasks.front()->isFinished)
        return;
    const std::shared_ptr<Task> task = std::move(m_undeliveredTasks.front());
    m_undeliveredTasks.pop_front();
    task->deliver(task->error); // May destroy this runner.
}

void TaskRunner::cancelTasks()
{
    for (const auto& task : m_undeliveredTasks)
        task->progress.cancel();
}

void TaskRunner::discardTasks()
{
    cancelTasks();
    m_undeliveredTasks.clear();
}

void TaskRunner::waitForWorker()
{
    std::unique_lock lock(m_mutex);
    m_queueChanged.wait(lock, [this] { return m_queue.empty(); });
}

std::optional<double> TaskRunner::progressFraction() const
{
    return isBusy() ? std::optional(m_undeliveredTasks.front()->progress.fraction()) : std::nullopt;
}

} // namespace raygrove::inline qt_support
