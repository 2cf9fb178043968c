// Runs tasks in order on a worker thread, and delivers each result or error on the thread that owns the
// runner.
#pragma once

#include "core/base/benchmark_lock.h"

#include <QEvent>
#include <QObject>

#include <condition_variable>
#include <deque>
#include <expected>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

namespace raygrove::inline qt_support {

/// The value that a task returned, or the message of the exception that it threw.
template <class Result>
using TaskOutcome = std::expected<Result, Text>;

/// All members must be called on the owning thread, which needs an event loop.
class TaskRunner : private QObject {
public:
    /// Each task holds a SharedCpuLock of `workKind`.
    explicit TaskRunner(WorkKind workKind = WorkKind::Job) : m_workKind(workKind) {}
    /// Calls `discardTasks()`, and waits for the running task to return.
    ~TaskRunner() override;

    /// Runs `function(progress)` after the earlier tasks, then calls `onFinished` with its `TaskOutcome`.
    template <class Function, class Callback>
    void enqueueTask(Function function, Callback onFinished)
    {
        using Outcome = TaskOutcome<std::invoke_result_t<const Function&, Progress&>>;
        const auto outcome = std::make_shared<Outcome>(std::unexpect);
        addTask(
            [outcome, function = std::move(function)](Progress& progress) { *outcome = function(progress); },
            [outcome, onFinished = std::move(onFinished)](const std::optional<Text>& error) {
                if (error)
                    *outcome = std::unexpected(*error);
                onFinished(std::move(*outcome));
            });
    }

    /// Like `enqueueTask()`, but discards the earlier tasks.
    template <class Function, class Callback>
    void replaceTasks(Function function, Callback onFinished)
    {
        discardTasks();
        enqueueTask(std::move(function), std::move(onFinished));
    }

    /// Cancels all tasks. Each one that had not completed finishes with the error "Cancelled."
    void cancelTasks();
    /// Cancels all tasks, and never calls their callbacks.
    void discardTasks();
    /// Blocks until the worker thread has no task. The callbacks run later, from the event loop.
    void waitForWorker();

    /// Progress of the oldest task whose callback has not run, or nullopt if there is none.
    std::optional<double> progressFraction() const;
    bool isBusy() const { return !m_undeliveredTasks.empty(); }

private:
    struct Task;

    void addTask(std::function<void(Progress&)> run, std::function<void(const std::optional<Text>&)> deliver);
    void runWorkerLoop(const std::stop_token& stopToken);
    void customEvent(QEvent* event) override;

    WorkKind m_workKind;
    std::deque<std::shared_ptr<Task>> m_undeliveredTasks; ///< Owning thread only.
    std::mutex m_mutex;
    std::condition_variable_any m_queueChanged;
    std::deque<std::shared_ptr<Task>> m_queue; ///< Guarded by `m_mutex`. The front may be running.
    std::jthread m_thread;                     ///< Started by the first task.
};

} // namespace raygrove::inline qt_support
