// Progress reporting and cooperative cancellation for long-running jobs.
#pragma once

#include "core/base/error.h"

#include <atomic>

#include <cstring>

namespace raygrove::inline base {

/// All members are thread-safe. A job must poll for cancellation at least about every 20 ms.
class Progress {
public:
    Progress() = default;
    /// Creates a subtask that accounts for the fraction `weight` of `parent` and is canceled with it.
    Progress(Progress& parent, double weight) : m_parent(&parent), m_weight(weight) {}

    void cancel() { m_cancelled = true; }
    bool isCancelled() const
    {
        return m_cancelled.load(std::memory_order_relaxed) || (m_parent && m_parent->isCancelled());
    }
    /// Throws Cancelled if this job or one of its ancestors was canceled.
    void throwIfCancelled() const
    {
        if (isCancelled())
            throw Cancelled();
    }

    /// Adds `increment` to the completed fraction, then calls throwIfCancelled().
    void advance(double increment)
    {
        m_fraction.fetch_add(increment, std::memory_order_relaxed);
        if (m_parent)
            m_parent->advance(increment * m_weight);
        throwIfCancelled();
    }
    double fraction() const { return m_fraction.load(std::memory_order_relaxed); }

private:
    Progress* m_parent = nullptr;
    double m_weight = 1;
    std::atomic<bool> m_cancelled = false;
    std::atomic<double> m_fraction = 0;
};

} // namespace raygrove::inline base
