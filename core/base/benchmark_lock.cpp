#include "core/base/benchmark_lock.h"

#include "core/base/lock_suspension.h"

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

namespace raygrove::inline base {
namespace {

struct CpuLockState {
    std::mutex mutex;
    std::condition_variable changed;
    int jobCount = 0;
    int sliceCount = 0;
    int blockedSliceCount = 0;
    int pendingTimingCount = 0;
    uint64_t startedTimingCount = 0;
    /// Set while an ExclusiveCpuLock waits for the running slices, and until it is released.
    bool isReserved = false;

    int& getHolderCount(WorkKind kind) { return kind == WorkKind::Job ? jobCount : sliceCount; }

    /// Returns false if `progress` is canceled before `isReady()` holds.
    bool waitUntil(std::unique_lock<std::mutex>& lock, const Progress& progress, const auto& isReady)
    {
        while (!isReady() && !progress.isCancelled())
            changed.wait_for(lock, std::chrono::milliseconds(10));
        return isReady();
    }
};

/// The part of `CpuLockState::jobCount` that this thread holds.
thread_local int threadJobCount = 0;

CpuLockState& getCpuLockState()
{
    static CpuLockState state;
    return state;
}

} // namespace

SharedCpuLock::SharedCpuLock(const Progress& progress, WorkKind kind) : m_kind(kind)
{
    CpuLockState& state = getCpuLockState();
    std::unique_lock lock(state.mutex);
    state.blockedSliceCount += kind == WorkKind::Slice;
    const bool isAcquired = state.waitUntil(lock, progress, [&] { return !state.isReserved; });
    state.blockedSliceCount -= kind == WorkKind::Slice;
    state.changed.notify_all();
    if (!isAcquired)
        throw Cancelled();
    ++state.getHolderCount(kind);
    threadJobCount += kind == WorkKind::Job;
}

SharedCpuLock::~SharedCpuLock()
{
    CpuLockState& state = getCpuLockState();
    const std::scoped_lock lock(state.mutex);
    --state.getHolderCount(m_kind);
    threadJobCount -= m_kind == WorkKind::Job;
    state.changed.notify_all();
}

ExclusiveCpuLock::ExclusiveCpuLock(const Progress& progress)
{
    CpuLockState& state = getCpuLockState();
    std::unique_lock lock(state.mutex);
    ++state.pendingTimingCount;
    const bool isAcquired = state.waitUntil(
        lock, progress, [&] { return !state.isReserved && state.jobCount + state.blockedSliceCount == 0; });
    --state.pendingTimingCount;
    if (!isAcquired)
        throw Cancelled();
    ++state.startedTimingCount;
    state.isReserved = true;
    if (!state.waitUntil(lock, progress, [&] { return state.sliceCount == 0; })) {
        state.isReserved = false;
        throw Cancelled();
    }
}

ExclusiveCpuLock::~ExclusiveCpuLock()
{
    CpuLockState& state = getCpuLockState();
    const std::scoped_lock lock(state.mutex);
    state.isReserved = false;
    state.changed.notify_all();
}

CpuLockSuspension::CpuLockSuspension(const Progress& progress)
    : m_progress(progress), m_lockCount(std::exchange(threadJobCount, 0))
{
    CpuLockState& state = getCpuLockState();
    const std::scoped_lock lock(state.mutex);
    state.jobCount -= m_lockCount;
    state.changed.notify_all();
}

CpuLockSuspension::~CpuLockSuspension()
{
    CpuLockState& state = getCpuLockState();
    std::unique_lock lock(state.mutex);
    state.waitUntil(lock, m_progress, [&] { return m_lockCount == 0 || !state.isReserved; });
    state.jobCount += m_lockCount;
    threadJobCount = m_lockCount;
}

void yieldToPendingTiming(const Progress& progress)
{
    if (threadJobCount == 0)
        return;
    CpuLockState& state = getCpuLockState();
    std::unique_lock lock(state.mutex);
    const uint64_t previousTimingCount = state.startedTimingCount;
    state.jobCount -= threadJobCount;
    state.changed.notify_all();
    state.waitUntil(lock, progress, [&] {
        return !state.isReserved && (state.pendingTimingCount == 0 || state.jobCount > 0 ||
                                     state.startedTimingCount != previousTimingCount);
    });
    state.jobCount += threadJobCount;
    progress.throwIfCancelled();
}

} // namespace raygrove::inline base
