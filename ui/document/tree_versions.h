// Keeps earlier trees for before-and-after comparison: a pinned baseline, and each tree's recent versions.
// Neither is saved with the graph.
#pragma once

#include "core/analysis/tree_statistics.h"
#include "core/qt_support/task_runner.h"
#include "core/table/table.h"

#include <QString>
#include <QTime>

#include <map>

namespace raygrove::inline ui {

class Document;

struct TreeVersion {
    std::shared_ptr<const Tree> tree;
    /// Measured in the background, once the version is in a history.
    std::optional<TaskOutcome<NodeTotals>> totals;
    /// The tree's row in the summary of a Statistics node. Empty unless one has measured it.
    std::vector<Cell> statistics;

    std::optional<NodeTotals> findTotals() const
    {
        return totals && *totals ? std::optional(**totals) : std::nullopt;
    }
};

struct HistoryEntry {
    std::shared_ptr<TreeVersion> version;
    int number; ///< 1-based, including the entries that have been dropped.
    QTime time;
};

/// Emits `Document::treeVersionsChanged`.
class TreeVersions {
public:
    explicit TreeVersions(Document& document) : m_document(document) {}

    /// Records the document's current trees and statistics.
    void update();
    void clear();

    bool canPin() const { return !m_currentVersions.empty(); }
    bool hasBaseline() const { return !m_pins.empty(); }
    /// Pins every current tree, except those that only other trees are derived from.
    void pinCurrentTrees();
    /// Makes `version` the baseline of `tree`.
    void pinVersion(const Tree& tree, const std::shared_ptr<TreeVersion>& version);
    void unpin();

    /// Returns the version pinned at the node that outputs `tree`, or else at a node with a common upstream
    /// tree, or else the one that was inspected. It is null if there is no baseline, and may hold `tree`.
    const TreeVersion* findBaseline(const Tree& tree) const;
    /// Returns the oldest entry first. A builder or tree file shares its history with the edits of its tree.
    std::span<const HistoryEntry> getHistory(const Tree& tree) const;
    /// Compares the SAH costs of the tree of node `id` and its baseline. Empty unless both are known.
    Text describeChange(const QString& id) const;

private:
    struct Pin {
        QString nodeId, sourceId;
        std::shared_ptr<TreeVersion> version;
    };

    /// Returns the most upstream tree node, which is `id` itself for a builder or a tree file.
    QString findSourceNode(const QString& id) const;
    std::shared_ptr<TreeVersion> findOrMakeVersion(const std::shared_ptr<const Tree>& tree) const;
    void updateHistories();
    bool copyStatistics();
    void measureVersion(const std::shared_ptr<TreeVersion>& version);

    Document& m_document;
    std::map<QString, std::shared_ptr<TreeVersion>> m_currentVersions; ///< By node ID.
    std::map<QString, std::vector<HistoryEntry>> m_histories;          ///< By source node ID.
    std::map<QString, QString> m_historyPaths; ///< The file of each history, by source node ID.
    std::vector<Pin> m_pins;                   ///< The inspected tree's is first.
    TaskRunner m_runner;
};

} // namespace raygrove::inline ui
