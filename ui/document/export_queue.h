// A queue of export jobs that run sequentially on a worker thread.
#pragma once

#include "core/qt_support/task_runner.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

class ExportQueue : public QObject {
    Q_OBJECT

public:
    explicit ExportQueue(Document& document);

    /// `inputs` are the evaluated inputs of node `id` in `graph`, whose type must define `write`.
    void enqueueWrite(const NodeInputs& inputs, const Graph& graph, const QString& id,
                      const QStringList& authorizedPaths);
    /// The result or error message of `job` is displayed in the status bar.
    void enqueueJob(const Job& job);
    void cancel() { m_runner.cancelTasks(); }

    /// Progress of the running job, or nullopt if the queue is empty.
    std::optional<double> progressFraction() const { return m_runner.progressFraction(); }

Q_SIGNALS:
    void progressChanged();
    /// Emitted when a write needs confirmation; nothing was written. `retry` repeats it with the affected
    /// paths authorized.
    void confirmationRequested(const raygrove::Text& reason, const std::function<void()>& retry);

private:
    void startWriting(const std::function<Text(const OutputTarget&, Progress&)>& writeOutput,
                      const OutputTarget& target);
    void finishJob(const TaskOutcome<Text>& outcome);

    Document& m_document;

    QTimer m_progressTimer;
    TaskRunner m_runner;
};

} // namespace raygrove::inline ui
