// Selects the highest scores.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace raygrove::inline analysis {

/// Returns the indices of at most `maxCount` positive `scores`, in descending order of score.
template <class Score>
std::vector<uint32_t> findTopIndices(const std::vector<Score>& scores, size_t maxCount)
{
    std::vector<uint32_t> indices(scores.size());
    std::ranges::iota(indices, 0);
    std::erase_if(indices, [&](uint32_t index) { return !(scores[index] > 0); });
    maxCount = std::min(maxCount, indices.size());
    std::ranges::partial_sort(indices, indices.begin() + maxCount, [&](uint32_t a, uint32_t b) {
        return std::pair(scores[a], b) > std::pair(scores[b], a);
    });
    indices.resize(maxCount);
    return indices;
}

} // namespace raygrove::inline analysis
