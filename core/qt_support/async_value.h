// A value that is computed by a TaskRunner, with the text to display while it is unavailable.
#pragma once

#include "core/qt_support/task_runner.h"

namespace raygrove::inline qt_support {

template <class Data>
class AsyncValue {
public:
    /// `onFinished` is called when a computation succeeds or fails.
    explicit AsyncValue(std::function<void()> onFinished) : m_onFinished(std::move(onFinished)) {}

    /// Clears the value, discards the previous computation, and starts `function(progress)`.
    void compute(auto function)
    {
        reset();
        m_runner.enqueueTask(
            [function = std::move(function)](Progress& progress) {
                return std::make_shared<const Data>(function(progress));
            },
            [this](TaskOutcome<std::shared_ptr<const Data>> outcome) {
                m_outcome = std::move(outcome);
                m_onFinished();
            });
    }

    void reset()
    {
        m_runner.discardTasks();
        m_outcome = nullptr;
    }

    /// Null unless the last computation has succeeded.
    std::shared_ptr<const Data> get() const { return m_outcome.value_or(nullptr); }
    const Data* operator->() const { return get().get(); }
    explicit operator bool() const { return get() != nullptr; }

    bool hasFailed() const { return !m_outcome; }
    /// The text to display instead of the value: the computation's error, or an in-progress message.
    Text getPlaceholder() const { return m_outcome.error_or(Text::tr("Computing…")); }

private:
    std::function<void()> m_onFinished;
    TaskOutcome<std::shared_ptr<const Data>> m_outcome;
    TaskRunner m_runner;
};

} // namespace raygrove::inline qt_support
