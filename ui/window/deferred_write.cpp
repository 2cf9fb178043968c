#include "ui/window/deferred_write.h"

namespace raygrove::inline ui {
namespace {

/// Returns why node `id` cannot have current inputs, if it cannot.
std::optional<Text> findUpstreamError(const Document& document, const QString& id)
{
    for (const QString& upstreamId : document.graph().findUpstreamNodes({id}))
        if (const NodeState state = document.states().value(upstreamId);
            state.status == NodeState::Status::Failed)
            return state.error;
    return std::nullopt;
}

} // namespace

void writeWhenEvaluated(Document& document, ExportQueue& exportQueue, const QString& id)
{
    const QString path = document.graph().at(id).parameters["path"].toString();
    if (findUpstreamError(document, id)) // The user may have canceled an input earlier.
        document.retryFailedNodes();
    auto* context = new QObject(&exportQueue);
    const auto stopWaiting = [&document, context] {
        document.disconnect(context);
        context->deleteLater();
    };
    const auto writeIfReady = [=, &document, &exportQueue] {
        const Node* node = document.graph().find(id);
        if (!node || node->parameters["path"] != path)
            return stopWaiting();
        if (const std::optional<Text> error = findUpstreamError(document, id)) {
            stopWaiting();
            document.reportError(Text::tr("%1 was not written: %2").arg(toText(path)).arg(*error));
        } else if (const NodeState state = document.states().value(id); state.inputs && !state.staleReason) {
            stopWaiting();
            exportQueue.enqueueWrite(*state.inputs, document.graph(), id, {path});
        }
    };
    QObject::connect(&document, &Document::resultsChanged, context, writeIfReady);
    QObject::connect(&document, &Document::replaced, context, stopWaiting);
    writeIfReady();
}

} // namespace raygrove::inline ui
