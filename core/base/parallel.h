// Cancelable parallel loops whose results are independent of the thread count.
#pragma once

#include "core/base/progress.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <exception>
#include <vector>

namespace raygrove::inline base {

/// The task group context for every oneTBB algorithm. With the default context, an exception in one task
/// cancels the algorithms nested in its siblings, which then return normally with their output uninitialized.
class IsolatedContext {
public:
    tbb::task_group_context& get() { return m_context; }

    /// Runs `task` and captures the group's first exception. oneTBB's own capture allocates, and so
    /// terminates the process on an out-of-memory exception.
    void runTask(const auto& task) noexcept
    try {
        task();
    } catch (...) {
        if (m_context.cancel_group_execution())
            m_exception = std::current_exception();
    }

    void rethrowIfFailed() const
    {
        if (m_exception)
            std::rethrow_exception(m_exception);
    }

private:
    tbb::task_group_context m_context{tbb::task_group_context::isolated};
    std::exception_ptr m_exception;
};

/// Runs both tasks to completion, or rethrows the first exception.
void parallelInvoke(const auto& firstTask, const auto& secondTask)
{
    IsolatedContext context;
    tbb::parallel_invoke([&] { context.runTask(firstTask); }, [&] { context.runTask(secondTask); },
                         context.get());
    context.rethrowIfFailed();
}

void parallelSort(auto&& range, const auto& isLess)
{
    // tbb::parallel_sort takes no context argument; it binds to the context of the calling task.
    parallelInvoke([&] { tbb::parallel_sort(range, isLess); }, [] {});
}

/// Calls `body(begin, end)` for each chunk of `grainSize` indices in [0, `count`).
void parallelForChunks(size_t count, size_t grainSize, const Progress& progress, const auto& body)
{
    if (count <= grainSize) {
        progress.throwIfCancelled();
        if (count > 0)
            body(size_t{0}, count);
        return progress.throwIfCancelled();
    }
    IsolatedContext context;
    tbb::parallel_for(
        size_t{0}, count, grainSize,
        [&](size_t begin) {
            context.runTask([&] {
                progress.throwIfCancelled();
                body(begin, std::min(begin + grainSize, count));
            });
        },
        context.get());
    context.rethrowIfFailed();
    progress.throwIfCancelled();
}

void parallelFor(size_t count, size_t grainSize, const Progress& progress, const auto& body)
{
    parallelForChunks(count, grainSize, progress, [&](size_t begin, size_t end) {
        for (size_t index = begin; index < end; ++index)
            body(index);
    });
}

/// Returns the result of `body(begin, end)` for each chunk, in index order.
auto parallelMapChunks(size_t count, size_t grainSize, const Progress& progress, const auto& body)
{
    std::vector<decltype(body(count, count))> results((count + grainSize - 1) / grainSize);
    parallelForChunks(count, grainSize, progress,
                      [&](size_t begin, size_t end) { results[begin / grainSize] = body(begin, end); });
    return results;
}

} // namespace raygrove::inline base
