// Lets a long job, such as an export, give way to the timings that its SharedCpuLock blocks.
#pragma once

#include "core/base/progress.h"

namespace raygrove::inline base {

/// Releases the calling thread's SharedCpuLocks of `WorkKind::Job`, if it holds any, for its lifetime. A job
/// needs one while it waits for an Evaluator, whose timed nodes would otherwise wait for the job forever.
class CpuLockSuspension {
public:
    explicit CpuLockSuspension(const Progress& progress);
    CpuLockSuspension(const CpuLockSuspension&) = delete;
    /// Waits for the running timing, unless `progress` is canceled.
    ~CpuLockSuspension();

private:
    const Progress& m_progress;
    int m_lockCount;
};

/// If a timing waits for no job but the calling thread's, pauses the job until one timing has run.
void yieldToPendingTiming(const Progress& progress);

} // namespace raygrove::inline base
