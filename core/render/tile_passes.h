// Schedules an image's tiles in time slices: one coarse pass, one for the first sample, and then passes of a
// few samples each. Filter passes follow some of them, and always the last one.
#pragma once

#include "core/trace/trace.h"

#include <algorithm>
#include <chrono>
#include <functional>

namespace raygrove::inline render {

using Clock = std::chrono::steady_clock;

struct Tile {
    glm::ivec2 origin;
    int stride; ///< Each ray covers a block of `stride` x `stride` pixels.
    int sampleIndex;

    glm::ivec2 getPixel(int index) const { return origin + stride * getTilePixel(index); }

    /// Calls `visit(rayIndex, pixelIndex)` for each pixel within the image `size`; `pixelIndex` is row-major.
    void forEachPixel(glm::ivec2 size, const auto& visit) const
    {
        for (int index = 0; index < raysPerTile; ++index) {
            const glm::ivec2 start = getPixel(index);
            if (stride == 1) { // The loops below would take longer than most visitors.
                if (start.x < size.x && start.y < size.y)
                    visit(index, size_t(start.y) * size.x + start.x);
                continue;
            }
            const glm::ivec2 end = glm::min(start + stride, size);
            for (int y = start.y; y < end.y; ++y)
                for (int x = start.x; x < end.x; ++x)
                    visit(index, size_t(y) * size.x + x);
        }
    }
};

enum class TileStatus { NeedsSamples, Converged };

class TilePasses {
public:
    /// A filter pass divides the image into squares of `filterBlockSize` pixels. There is none if that is 0.
    TilePasses(glm::ivec2 size, int sampleCount, int filterBlockSize = 0);

    /// Returns at `deadline`, or when the coarse pass or the last sample completes. If `processTile` throws,
    /// the next call retries the unfinished tiles. A converged tile is omitted from later passes.
    void advance(Clock::time_point deadline, const std::function<TileStatus(const Tile&)>& processTile,
                 const std::function<void(glm::ivec2 origin)>& filterBlock = {});

    /// Passes up to `maxTileCount` tiles of the current pass to `processTiles`, on the calling thread. If
    /// that throws, the next call retries them.
    void advanceBatch(size_t maxTileCount, const std::function<void(std::span<const Tile>)>& processTiles);

    bool hasCoarseImage() const { return m_sampleIndex >= 0; }
    int completedSampleCount() const { return std::max(m_sampleIndex, 0); }
    bool isDone() const { return m_sampleIndex >= m_sampleCount && !m_isFiltering; }
    double fraction() const;

    /// Scheduling key; lower is more urgent. Images with no completed pass come first, then coarse ones, then
    /// the rest by completed fraction.
    std::pair<int, double> getPriority() const { return {std::min(m_sampleIndex, 1), fraction()}; }

private:
    struct Task {
        Tile tile;
        bool isFinished = false;
        bool hasConverged = false;
    };

    /// Returns the number of samples that are complete after the current pass.
    int getPassEndSample() const;
    void addTasks(int spacing, int stride);
    /// Begins the next pass if no task remains, and returns whether it did.
    bool removeFinishedTasks();
    void beginNextPass();

    glm::ivec2 m_size;
    int m_sampleCount;
    int m_filterBlockSize;
    int m_sampleIndex = -1; ///< The first sample of the current pass, or of the one after a filter pass.
    bool m_isFiltering = false;
    std::vector<Task> m_pendingTasks;
    std::vector<Task> m_nextSampleTasks;
    size_t m_passTaskCount = 0;
};

} // namespace raygrove::inline render
