// The undo and redo stacks of a lesson that is being written.
#pragma once

#include "core/graph/graph.h"

namespace raygrove::inline ui {

struct LessonSnapshot {
    QJsonValue json;
    int stepIndex = 0;
    /// Set for an edit that changes what the steps show. See Lesson::restoreControls().
    std::optional<Graph> initialGraph;
};

class LessonHistory {
public:
    /// Records the state before an edit. Consecutive edits with the same non-empty `mergeKey` are one step.
    void recordEdit(LessonSnapshot snapshot, const QString& mergeKey);

    bool canUndo() const { return !m_undoStack.empty(); }
    bool canRedo() const { return !m_redoStack.empty(); }
    /// These two return the state to restore in exchange for `current`. Each requires a non-empty stack.
    LessonSnapshot undo(LessonSnapshot current)
    {
        return exchangeSnapshot(std::move(current), m_undoStack, m_redoStack);
    }
    LessonSnapshot redo(LessonSnapshot current)
    {
        return exchangeSnapshot(std::move(current), m_redoStack, m_undoStack);
    }

private:
    using Stack = std::vector<LessonSnapshot>;

    LessonSnapshot exchangeSnapshot(LessonSnapshot current, Stack& source, Stack& target);

    Stack m_undoStack, m_redoStack;
    QString m_mergeKey;
};

} // namespace raygrove::inline ui
