#include "core/render/tile_passes.h"
#include "core/base/parallel.h"

#include <bit>
#include <cmath>
#include <ranges>

namespace raygrove::inline render {

TilePasses::TilePasses(glm::ivec2 size, int sampleCount, int filterBlockSize)
    : m_size(size), m_sampleCount(sampleCount), m_filterBlockSize(filterBlockSize)
{
    // The coarse pass traces about 5,000 primary rays, regardless of the resolution.
    const int stride = std::max(2, static_cast<int>(std::sqrt(double(m_size.x) * m_size.y) / 70));
    addTasks(tileSize * stride, stride);
}

int TilePasses::getPassEndSample() const
{
    // A tile's later samples find its pixels and its geometry in the cache.
    constexpr int samplesPerPass = 4;
    return m_sampleIndex < 1 ? m_sampleIndex + 1
                             : std::min((m_sampleIndex / samplesPerPass + 1) * samplesPerPass, m_sampleCount);
}

void TilePasses::addTasks(int spacing, int stride)
{
    for (int y = 0; y < m_size.y; y += spacing)
        for (int x = 0; x < m_size.x; x += spacing)
            m_pendingTasks.push_back({{{x, y}, stride, 0}});
}

void TilePasses::beginNextPass()
{
    if (!std::exchange(m_isFiltering, false)) {
        const bool hasConverged = hasCoarseImage() && m_nextSampleTasks.empty();
        m_sampleIndex = hasConverged ? m_sampleCount : getPassEndSample();
        // After 1, 4, 16, 32, 64, ... samples, so that filtering takes a small part of the time.
        const bool isFilterDue = std::has_single_bit(unsigned(m_sampleIndex)) && m_sampleIndex != 8;
        m_isFiltering = m_filterBlockSize > 0 && (isFilterDue || m_sampleIndex == m_sampleCount);
    }
    if (m_isFiltering) {
        addTasks(m_filterBlockSize, 1);
    } else if (m_sampleIndex == 0) {
        m_nextSampleTasks.clear();
        addTasks(tileSize, 1);
    } else if (!isDone()) {
        std::swap(m_pendingTasks, m_nextSampleTasks);
    }
    m_passTaskCount = m_pendingTasks.size();
}

void TilePasses::advance(Clock::time_point deadline,
                         const std::function<TileStatus(const Tile&)>& processTile,
                         const std::function<void(glm::ivec2)>& filterBlock)
{
    for (bool shouldContinue = !isDone(); shouldContinue;) {
        std::atomic<size_t> nextIndex = 0;
        parallelFor(tbb::this_task_arena::max_concurrency(), 1, Progress(), [&](size_t) {
            for (size_t index = nextIndex++; index < m_pendingTasks.size(); index = nextIndex++) {
                for (Task& task = m_pendingTasks[index]; !task.isFinished;) {
                    if (m_isFiltering)
                        filterBlock(task.tile.origin);
                    else
                        task.hasConverged = processTile(task.tile) == TileStatus::Converged;
                    task.isFinished =
                        m_isFiltering || task.hasConverged || ++task.tile.sampleIndex >= getPassEndSample();
                    if (Clock::now() >= deadline)
                        return;
                }
            }
        });
        const bool isPassComplete = removeFinishedTasks();
        shouldContinue = isPassComplete && m_sampleIndex > 0 && !isDone() && Clock::now() < deadline;
    }
}

void TilePasses::advanceBatch(size_t maxTileCount,
                              const std::function<void(std::span<const Tile>)>& processTiles)
{
    if (isDone())
        return;
    const auto tasks = m_pendingTasks | std::views::take(maxTileCount);
    processTiles(tasks | std::views::transform(&Task::tile) | std::ranges::to<std::vector>());
    for (Task& task : tasks)
        task.isFinished = true;
    removeFinishedTasks();
}

bool TilePasses::removeFinishedTasks()
{
    for (const Task& task : m_pendingTasks)
        if (task.isFinished && !task.hasConverged && !m_isFiltering && getPassEndSample() < m_sampleCount)
            m_nextSampleTasks.push_back({{task.tile.origin, 1, getPassEndSample()}});
    std::erase_if(m_pendingTasks, std::mem_fn(&Task::isFinished));
    if (!m_pendingTasks.empty())
        return false;
    beginNextPass();
    return true;
}

double TilePasses::fraction() const
{
    if (!hasCoarseImage() || isDone())
        return isDone() ? 1 : 0;
    const double passFraction = m_isFiltering ? 0 : 1 - double(m_pendingTasks.size()) / m_passTaskCount;
    // Callers average fractions, which must not round to 1 during the last filter pass.
    return std::min(std::lerp(m_sampleIndex, getPassEndSample(), passFraction) / m_sampleCount, 0.999);
}

} // namespace raygrove::inline render
