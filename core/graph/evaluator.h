// Evaluates a graph incrementally on worker threads, recomputing only the nodes that an edit invalidates.
#pragma once

#include "core/base/error.h"
#include "core/graph/graph.h"

#include <QDateTime>

#include <condition_variable>
#include <list>
#include <thread>

#include <QHash>
#include <QMap>
#include <chrono>
#include <mutex>
#include <set>

namespace raygrove::inline graph {

struct NodeState {
    enum class Status { Blocked, Waiting, Running, Done, Failed };

    Status status = Status::Waiting; ///< `Blocked` means that an upstream node has failed.
    Text error;
    /// One value per output. A node that fails on a modified file keeps its last successful outputs.
    std::vector<Value> outputs;
    std::optional<NodeInputs> inputs;
    std::shared_ptr<const Progress> progress; ///< Non-null while `status` is `Running`.
    double elapsedSeconds = 0;
    QStringList files;
    Text errorCause; ///< `error` without the file path.
    /// The error of this node or an upstream one, if `outputs` derive from an earlier version of a file.
    std::optional<Text> staleReason;

    /// Returns the translated notes of all outputs, one per line.
    QString formatNotes() const;
};

using NodeStates = QHash<QString, NodeState>;

/// Node `id` of `graph`, with the results of the nodes upstream of it.
struct EvaluatedNode {
    Graph graph;
    NodeStates states;
    QString id;
};

/// Results are cached by node type, parameters and input values, so they are reused across graphs. All
/// methods are thread-safe, and only waitUntilIdle() blocks for long.
class Evaluator {
public:
    /// `onChanged` is called on a worker thread whenever a node finishes.
    explicit Evaluator(const Registry& registry, std::function<void()> onChanged = {},
                       size_t maxUnusedBytes = size_t{1} << 30);
    ~Evaluator();

    /// Cancels only the jobs that `graph` does not need.
    void setGraph(Graph graph);
    /// Re-evaluates the nodes whose file dependencies have changed.
    void refreshFiles();
    /// Cancels all pending jobs; they do not restart until requested again.
    void cancel();
    void retryFailed();

    NodeStates states() const;
    /// Returns false if jobs are still pending after `timeout`.
    bool waitUntilIdle(std::chrono::milliseconds timeout) const;

private:
    using FileStamp = std::pair<qint64, QDateTime>;
    struct Result {
        NodeState state;
        QMap<QString, FileStamp> fileStamps;
        uint64_t lastUsedGeneration = 0;
        bool isStale = false;
        bool isCacheable = false;
    };
    struct Job {
        QByteArray key;
        std::shared_ptr<Progress> progress = std::make_shared<Progress>();
        bool isFinished = false;
        std::jthread thread;
    };

    /// A node of `m_graph` with its edges. Nodes are referred to by their index in topological order.
    struct ScheduledNode {
        const Node* node;
        std::vector<const Link*> incomingLinks;
        std::vector<size_t> consumers;
    };

    /// Evaluates every node, cancels the jobs that none needs, and trims the cache.
    void scheduleJobs();
    /// Evaluates only the nodes that waited for `key` or for a free job slot, and those that they unblock.
    void scheduleAfterJob(const QByteArray& key);
    /// Returns whether the node has now finished, failed or become blocked.
    bool updateState(size_t index);
    bool hasFreeJobSlot() const;
    NodeState evaluateNode(size_t index);
    NodeState requestResult(size_t index, const NodeInputs& inputs);
    /// Returns a current result whose key starts with `keyPrefix`, preferably a successful one, or null.
    Result* findResultByPrefix(const QByteArray& keyPrefix);
    /// If `original` is not null, the job only renames its outputs.
    void startJob(const QByteArray& key, const NodeInputs& inputs, const Result* original);
    void storeResult(const QByteArray& key, Result result);
    void evictUnusedResults();
    static Result computeResult(const NodeInputs& inputs, Progress& progress);
    static Result renameResult(Result result, const NodeInputs& inputs);
    static bool hasChangedFiles(const Result& result);

    const Registry& m_registry;
    std::function<void()> m_onChanged;
    size_t m_maxUnusedBytes;

    mutable std::mutex m_mutex;
    mutable std::condition_variable m_stateChanged;
    Graph m_graph;
    NodeStates m_states;
    std::map<QByteArray, Result> m_results;
    std::vector<ScheduledNode> m_schedule;
    /// For each result that is needed and not yet computed, the nodes that need it.
    QHash<QByteArray, std::set<size_t>> m_pendingNodes;
    std::set<size_t> m_queuedNodes; ///< Those pending nodes that have no job yet.
    uint64_t m_generation = 0;
    uint64_t m_lastSerial = 0;
    std::list<Job> m_jobs;
};

} // namespace raygrove::inline graph
