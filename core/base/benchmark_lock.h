// A process-wide readers-writer lock that gives a benchmark exclusive use of the CPU.
#pragma once

#include "core/base/progress.h"

namespace raygrove::inline base {

enum class WorkKind {
    /// Work of any duration. A pending benchmark waits for all jobs without blocking new work.
    Job,
    /// A viewport time slice of a few milliseconds. Slices and benchmarks alternate, so neither starves.
    Slice,
};

/// Held during any work that would perturb a benchmark. The constructor blocks, and throws Cancelled if
/// `progress` is canceled meanwhile.
class SharedCpuLock {
public:
    explicit SharedCpuLock(const Progress& progress, WorkKind kind = WorkKind::Job);
    SharedCpuLock(const SharedCpuLock&) = delete;
    ~SharedCpuLock();

private:
    WorkKind m_kind;
};

/// Held during a benchmark. Waits for every SharedCpuLock, so the calling thread must hold none.
class ExclusiveCpuLock {
public:
    explicit ExclusiveCpuLock(const Progress& progress);
    ExclusiveCpuLock(const ExclusiveCpuLock&) = delete;
    ~ExclusiveCpuLock();
};

} // namespace raygrove::inline base
