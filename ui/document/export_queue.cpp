#include "ui/document/export_queue.h"
#include "core/nodes/write_node.h"

#include <QFileInfo>

namespace raygrove::inline ui {

ExportQueue::ExportQueue(Document& document) : m_document(document)
{
    m_progressTimer.setInterval(120);
    connect(&document, &Document::jobRequested, this, &ExportQueue::enqueueJob);
    connect(&m_progressTimer, &QTimer::timeout, this, &ExportQueue::progressChanged);
}

void ExportQueue::enqueueWrite(const NodeInputs& inputs, const Graph& graph, const QString& id,
                               const QStringList& authorizedPaths)
{
    const QString graphPath = m_document.path();
    startWriting(
        [=, states = m_document.states()](const OutputTarget& target, Progress& progress) {
            return writeNode(inputs, graph, id, states, target, progress);
        },
        {inputs.parameters["path"].toString(),
         {graphPath},
         authorizedPaths,
         graphPath.isEmpty() ? QString() : QFileInfo(graphPath).absolutePath()});
}

void ExportQueue::startWriting(const std::function<Text(const OutputTarget&, Progress&)>& writeOutput,
                               const OutputTarget& target)
{
    using WriteResult = std::expected<Text, ConfirmationRequired>;
    const auto tryWrite = [=](Progress& progress) -> WriteResult {
        try {
            return writeOutput(target, progress);
        } catch (const ConfirmationRequired& request) {
            return std::unexpected(request);
        }
    };
    m_progressTimer.start();
    m_runner.enqueueTask(tryWrite, [=, this](const TaskOutcome<WriteResult>& outcome) {
        finishJob(outcome.transform([&](const WriteResult& result) {
            return result.value_or(Text::tr("%1 was not written.").arg(toText(target.path)));
        }));
        if (outcome && !*outcome) {
            const ConfirmationRequired& request = outcome->error();
            OutputTarget confirmedTarget = target;
            confirmedTarget.authorizedPaths += request.paths;
            Q_EMIT confirmationRequested(request.message(),
                                         [=, this] { startWriting(writeOutput, confirmedTarget); });
        }
    });
}

void ExportQueue::enqueueJob(const Job& job)
{
    m_progressTimer.start();
    m_runner.enqueueTask(job, [this](const TaskOutcome<Text>& outcome) { finishJob(outcome); });
}

void ExportQueue::finishJob(const TaskOutcome<Text>& outcome)
{
    if (!m_runner.isBusy())
        m_progressTimer.stop();
    Q_EMIT progressChanged();
    Q_EMIT m_document.statusMessage(localize(outcome ? *outcome : outcome.error()), !outcome);
}

} // namespace raygrove::inline ui
