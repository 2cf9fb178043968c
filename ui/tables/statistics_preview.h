// The values of a Statistics summary that need no rays, to show while the node waits for a tree or measures
// the rest.
#pragma once

#include "core/qt_support/task_runner.h"
#include "core/table/table.h"
#include "ui/document/document.h"

#include <QTimer>

namespace raygrove::inline ui {

class StatisticsPreview {
public:
    /// Calls `onReady` when `table()` has a new value.
    explicit StatisticsPreview(std::function<void()> onReady);

    /// Previews `pendingSource` if it is the summary of a Statistics node, and otherwise clears the preview.
    void setSource(const Document& document, const Socket& pendingSource);
    /// Has a row for each input tree that is built. Null if there is none, or until it is computed.
    const std::shared_ptr<const Table>& table() const { return m_table; }

private:
    struct Inputs {
        std::vector<std::shared_ptr<const Tree>> trees;
        float traversalCost = 1, intersectionCost = 1;

        bool operator==(const Inputs&) const = default;
    };

    void computeTable();

    std::function<void()> m_onReady;
    Inputs m_inputs;
    std::shared_ptr<const Table> m_table;
    QTimer m_delayTimer; ///< A summary that is ready before it expires gets no preview, which would flicker.
    TaskRunner m_runner;
};

} // namespace raygrove::inline ui
