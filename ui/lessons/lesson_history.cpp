#include "ui/lessons/lesson_history.h"

#include <utility>

namespace raygrove::inline ui {

void LessonHistory::recordEdit(LessonSnapshot snapshot, const QString& mergeKey)
{
    constexpr size_t maxUndoCount = 500;
    m_redoStack.clear();
    if (std::exchange(m_mergeKey, mergeKey) == mergeKey && !mergeKey.isEmpty())
        return;
    if (m_undoStack.size() == maxUndoCount)
        m_undoStack.erase(m_undoStack.begin());
    m_undoStack.push_back(std::move(snapshot));
}

LessonSnapshot LessonHistory::exchangeSnapshot(LessonSnapshot current, Stack& source, Stack& target)
{
    LessonSnapshot restored = std::move(source.back());
    source.pop_back();
    if (!restored.initialGraph) { // An edit of a field belongs to one step.
        current.initialGraph.reset();
        current.stepIndex = restored.stepIndex;
    }
    target.push_back(std::move(current));
    m_mergeKey.clear();
    return restored;
}

} // namespace raygrove::inline ui
