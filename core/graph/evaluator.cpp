#include "core/graph/evaluator.h"

#include "core/base/benchmark_lock.h"
#include "core/base/error.h"
#include "core/graph/input_collection.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/thread_priority.h"
#include "core/qt_support/translation.h"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QJsonDocument>
#include <utility>

namespace raygrove::inline graph {
namespace {

using Status = NodeState::Status;

/// Each job can use all oneTBB workers, so more concurrent jobs would only compete for memory.
constexpr int maxJobCount = 4;
constexpr size_t minResultBytes = 64 << 10;

std::pair<qint64, QDateTime> getFileStamp(const QString& path)
{
    const QFileInfo file(path);
    return {file.size(), file.metadataChangeTime()};
}

/// Returns the cache key without the name of a node that has `renameOutput`.
QByteArray makeKeyPrefix(const NodeInputs& inputs)
{
    QJsonArray keyFields{inputs.type->key};
    for (const Parameter& parameter : inputs.type->parameters)
        if (!inputs.type->renameOutput || parameter.key != nameParameterKey)
            keyFields.append(parameter.isEnabled(inputs.parameters) ? inputs.parameters[parameter.key]
                                                                    : QJsonValue());
    for (const auto& [key, values] : inputs.values) {
        keyFields.append(key);
        for (const Value& value : values)
            keyFields.append(value.error ? QJsonValue(QString::fromStdString(value.summary.toEnglish() +
                                                                             value.error->toEnglish()))
                                         : QJsonValue(static_cast<qint64>(value.serial)));
    }
    return QJsonDocument(keyFields).toJson(QJsonDocument::Compact);
}

QString getOutputName(const NodeInputs& inputs)
{
    return inputs.type->renameOutput ? inputs.parameters[nameParameterKey].toString().trimmed() : QString();
}

} // namespace

Evaluator::Evaluator(const Registry& registry, std::function<void()> onChanged, size_t maxUnusedBytes)
    : m_registry(registry), m_onChanged(std::move(onChanged)), m_maxUnusedBytes(maxUnusedBytes)
{
}

Evaluator::~Evaluator() // NOLINT(bugprone-exception-escape): evaluating an empty graph cannot throw
{
    setGraph({});
    // With an empty graph, a finishing job starts no new jobs. The lock keeps it from reading `m_jobs` during
    // the swap.
    std::list<Job> jobs;
    const std::scoped_lock lock(m_mutex);
    jobs.swap(m_jobs);
}

void Evaluator::setGraph(Graph graph)
{
    const std::scoped_lock lock(m_mutex);
    m_graph = std::move(graph);
    scheduleJobs();
}

void Evaluator::refreshFiles()
{
    const std::scoped_lock lock(m_mutex);
    for (auto& [key, result] : m_results)
        result.isStale = result.isStale || hasChangedFiles(result);
    scheduleJobs();
}

void Evaluator::cancel()
{
    const std::scoped_lock lock(m_mutex);
    for (const QByteArray& key : m_pendingNodes.keys())
        if (const auto cached = m_results.find(key); cached == m_results.end() || cached->second.isStale)
            storeResult(key, {{Status::Failed, Text::tr("Cancelled.")}});
    scheduleJobs();
}

void Evaluator::retryFailed()
{
    const std::scoped_lock lock(m_mutex);
    for (auto& [key, result] : m_results)
        result.isStale = result.isStale || result.state.status == Status::Failed;
    scheduleJobs();
}

NodeStates Evaluator::states() const
{
    const std::scoped_lock lock(m_mutex);
    return m_states;
}

bool Evaluator::waitUntilIdle(std::chrono::milliseconds timeout) const
{
    std::unique_lock lock(m_mutex);
    return m_stateChanged.wait_for(lock, timeout, [&] { return m_pendingNodes.empty(); });
}

void Evaluator::scheduleJobs()
{
    ++m_generation;
    m_pendingNodes.clear();
    m_queuedNodes.clear();
    m_states.clear();
    m_schedule.clear();
    QHash<QString, size_t> indices;
    for (const Node* node : m_graph.sortTopologically()) {
        indices[node->id] = m_schedule.size();
        m_schedule.push_back({node});
    }
    for (const Link& link : m_graph.links) {
        if (!indices.contains(link.to.node))
            continue;
        m_schedule[indices[link.to.node]].incomingLinks.push_back(&link);
        m_schedule[indices[link.from.node]].consumers.push_back(indices[link.to.node]);
    }
    for (size_t index = 0; index < m_schedule.size(); ++index)
        updateState(index);
    for (const Job& job : m_jobs)
        if (!m_pendingNodes.contains(job.key))
            job.progress->cancel();
    evictUnusedResults();
    m_stateChanged.notify_all();
}

void Evaluator::scheduleAfterJob(const QByteArray& key)
{
    ++m_generation;
    for (std::set<size_t> dirtyNodes = m_pendingNodes.take(key);;) {
        if (dirtyNodes.empty() && !m_queuedNodes.empty() && hasFreeJobSlot())
            dirtyNodes.insert(*m_queuedNodes.begin());
        if (dirtyNodes.empty())
            break;
        if (const size_t index = dirtyNodes.extract(dirtyNodes.begin()).value(); updateState(index))
            dirtyNodes.insert_range(m_schedule[index].consumers);
    }
    m_stateChanged.notify_all();
}

bool Evaluator::updateState(size_t index)
{
    m_queuedNodes.erase(index);
    const NodeState state = evaluateNode(index);
    const Status previousStatus = std::exchange(m_states[m_schedule[index].node->id], state).status;
    return state.status != previousStatus && state.status != Status::Waiting &&
           state.status != Status::Running;
}

bool Evaluator::hasFreeJobSlot() const
{
    return std::ranges::count(m_jobs, false, &Job::isFinished) < maxJobCount;
}

NodeState Evaluator::evaluateNode(size_t index)
try {
    const Node& node = *m_schedule[index].node;
    const std::vector<const Link*>& links = m_schedule[index].incomingLinks;
    const auto inputs = collectInputs(node, links, m_graph, m_registry, m_states);
    if (!inputs)
        return {inputs.error()};
    NodeState state = node.isMuted ? NodeState{Status::Done, {}, getPassThroughValues(*inputs)}
                                   : requestResult(index, *inputs);
    state.inputs = *inputs;
    if (state.status == Status::Failed && !state.outputs.empty())
        state.staleReason = state.error;
    for (const Link* link : links)
        if (const NodeState& source = m_states[link->from.node];
            !state.staleReason &&
            !isPassedAsFailure(source, inputs->type->findInput(link->to.key).value_or(Input())))
            state.staleReason = source.staleReason;
    return state;
} catch (const std::exception&) {
    return {Status::Failed, getCurrentErrorMessage()};
}

NodeState Evaluator::requestResult(size_t index, const NodeInputs& inputs)
{
    const QByteArray keyPrefix = makeKeyPrefix(inputs);
    const QByteArray key = keyPrefix + getOutputName(inputs).toUtf8();
    // The key must not stay pending on behalf of a node that fails, as it does if starting a thread throws.
    if (const auto pending = m_pendingNodes.find(key);
        pending != m_pendingNodes.end() && pending->erase(index) && pending->empty())
        m_pendingNodes.erase(pending);
    const auto cached = m_results.find(key);
    if (cached != m_results.end()) {
        Result& result = cached->second;
        // File dependencies are not monitored while a cached result is unused.
        if (std::exchange(result.lastUsedGeneration, m_generation) + 1 < m_generation &&
            hasChangedFiles(result))
            result.isStale = true;
        if (!result.isStale)
            return result.state;
    }
    if (inputs.isInstant()) {
        Progress progress;
        storeResult(key, computeResult(inputs, progress));
        return m_results[key].state;
    }

    const Result* original = inputs.type->renameOutput ? findResultByPrefix(keyPrefix) : nullptr;
    if (original && original->state.status == Status::Failed)
        return original->state;
    // A node that is renamed while it is computed waits for the job that has its previous name.
    const auto isMatchingJob = [&](const Job& job) {
        return !job.isFinished && !job.progress->isCancelled() &&
               (original ? job.key == key : job.key.startsWith(keyPrefix));
    };
    if (std::ranges::none_of(m_jobs, isMatchingJob) && hasFreeJobSlot())
        startJob(key, inputs, original);
    const auto job = std::ranges::find_if(m_jobs, isMatchingJob);
    m_pendingNodes[job == m_jobs.end() ? key : job->key].insert(index);
    if (job == m_jobs.end())
        m_queuedNodes.insert(index);
    NodeState state{job == m_jobs.end() ? Status::Waiting : Status::Running};
    state.progress = job == m_jobs.end() ? nullptr : job->progress;
    state.files = cached == m_results.end() ? QStringList() : cached->second.state.files;
    return state;
}

Evaluator::Result* Evaluator::findResultByPrefix(const QByteArray& keyPrefix)
{
    Result* match = nullptr;
    for (auto entry = m_results.lower_bound(keyPrefix);
         entry != m_results.end() && entry->first.startsWith(keyPrefix); ++entry)
        if (Result& result = entry->second;
            !result.isStale && !hasChangedFiles(result) && (!match || result.state.status == Status::Done))
            match = &result;
    if (match)
        match->lastUsedGeneration = m_generation;
    return match;
}

void Evaluator::startJob(const QByteArray& key, const NodeInputs& inputs, const Result* original)
{
    // A finished job never reacquires `m_mutex`, so it is safe to join unless it is the calling thread.
    m_jobs.remove_if(
        [](const Job& job) { return job.isFinished && job.thread.get_id() != std::this_thread::get_id(); });
    // Add the job to `m_jobs` only after its thread has started, because thread creation can fail when out of
    // memory.
    std::list<Job> newJobs;
    Job& job = newJobs.emplace_back(Job{key});
    job.thread = std::jthread(
        [this, &job, inputs, source = original ? std::optional(*original) : std::nullopt]() mutable {
            lowerWorkerPriority();
            Result result =
                source ? renameResult(std::move(*source), inputs) : computeResult(inputs, *job.progress);
            const std::scoped_lock lock(m_mutex);
            job.isFinished = true;
            if (!job.progress->isCancelled())
                storeResult(job.key, std::move(result));
            scheduleAfterJob(job.key);
            if (m_onChanged)
                m_onChanged();
        });
    m_jobs.splice(m_jobs.end(), newJobs);
}

Evaluator::Result Evaluator::computeResult(const NodeInputs& inputs, Progress& progress)
{
    Result result{{Status::Done}};
    QElapsedTimer timer;
    timer.start();
    try {
        std::optional<SharedCpuLock> cpuLock;
        if (!inputs.isInstant() && !inputs.type->isTimed)
            cpuLock.emplace(progress);
        result.state.outputs =
            inputs.type->compute({NodeArguments(inputs), progress, [&](const QString& path) {
                                      result.fileStamps[path] = getFileStamp(path);
                                  }});
        result.isCacheable = !inputs.isInstant() && !inputs.type->isTimed;
    } catch (const FileError& error) {
        result.state = {.status = Status::Failed, .error = error.message(), .errorCause = error.cause};
    } catch (const std::exception&) {
        result.state = {.status = Status::Failed,
                        .error = getCurrentErrorMessage(),
                        .errorCause = getCurrentErrorMessage()};
    }
    result.state.elapsedSeconds = timer.nsecsElapsed() * 1e-9;
    result.state.files = result.fileStamps.keys();
    return result;
}

Evaluator::Result Evaluator::renameResult(Result result, const NodeInputs& inputs)
try {
    for (Value& value : result.state.outputs)
        value = inputs.type->renameOutput(value, getOutputName(inputs));
    return result;
} catch (const std::exception&) {
    return {{Status::Failed, getCurrentErrorMessage()}};
}

void Evaluator::storeResult(const QByteArray& key, Result result)
{
    for (Value& value : result.state.outputs)
        value.serial = value.serial > 0 ? value.serial : ++m_lastSerial;
    Result& stored = m_results[key];
    if (result.state.status == Status::Failed)
        result.state.outputs = std::move(stored.state.outputs);
    // A file modified during the read makes the result stale.
    result.isStale = hasChangedFiles(result);
    result.lastUsedGeneration = m_generation;
    stored = std::move(result);
}

bool Evaluator::hasChangedFiles(const Result& result)
{
    return std::ranges::any_of(result.fileStamps.keys(), [&](const QString& path) {
        return getFileStamp(path) != result.fileStamps[path];
    });
}

void Evaluator::evictUnusedResults()
{
    std::vector<std::pair<uint64_t, QByteArray>> unusedResults;
    for (const auto& [key, result] : m_results)
        if (result.lastUsedGeneration != m_generation)
            unusedResults.emplace_back(result.lastUsedGeneration, key);
    std::ranges::sort(unusedResults, std::greater());
    size_t unusedBytes = 0;
    for (const auto& [lastUsedGeneration, key] : unusedResults) {
        const Result& result = m_results[key];
        for (const Value& value : result.state.outputs)
            unusedBytes += result.isCacheable ? std::max(value.byteCount, minResultBytes) : 0;
        if (!result.isCacheable || unusedBytes > m_maxUnusedBytes)
            m_results.erase(key);
    }
}

QString NodeState::formatNotes() const
{
    QStringList lines;
    for (const Value& output : outputs)
        for (const Text& note : output.notes)
            lines += localize(note);
    return lines.join('\n');
}

} // namespace raygrove::inline graph
