// A least-significant-digit radix sort. The standard and oneTBB parallel sorts take several times as long.
#include "core/base/sorting.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>
#include <utility>

namespace raygrove::inline base {
namespace {

constexpr int digitBitCount = sortedBitCount / 3;
constexpr size_t bucketCount = 1 << digitBitCount;

using Histogram = std::array<uint32_t, bucketCount>;

/// Appends each key to the bucket of its digit at bit `shift`. The buckets end at `offsets` in `output`.
void scatterKeys(std::span<const uint64_t> keys, std::span<uint64_t> output, int shift, Histogram offsets)
{
    const auto reserveSlot = [&](uint64_t key) { return offsets[(key >> shift) % bucketCount]++; };
    // A load can wait for the addresses of all earlier stores, so the loads of four keys come first.
    for (; keys.size() >= 4; keys = keys.subspan(4)) {
        const std::array batch{keys[0], keys[1], keys[2], keys[3]};
        const std::array slots{reserveSlot(batch[0]), reserveSlot(batch[1]), reserveSlot(batch[2]),
                               reserveSlot(batch[3])};
#pragma GCC unroll 4
        for (size_t index = 0; index < 4; ++index)
            output[slots[index]] = batch[index];
    }
    for (const uint64_t key : keys)
        output[reserveSlot(key)] = key;
}

/// Copies `keys` to `output`, stably sorted by their digit at bit `shift`.
void sortByDigit(std::span<const uint64_t> keys, std::span<uint64_t> output, int shift,
                 const Progress& progress)
{
    // Few large tasks keep the serial prefix sum short.
    const size_t keysPerTask = std::max<size_t>(1 << 15, keys.size() / 64);
    std::vector<Histogram> histograms =
        parallelMapChunks(keys.size(), keysPerTask, progress, [=](size_t begin, size_t end) {
            Histogram counts{};
            for (const uint64_t key : keys.subspan(begin, end - begin))
                ++counts[(key >> shift) % bucketCount];
            return counts;
        });
    uint32_t offset = 0;
    for (size_t bucket = 0; bucket < bucketCount; ++bucket)
        for (Histogram& histogram : histograms)
            offset += std::exchange(histogram[bucket], offset);
    parallelForChunks(keys.size(), keysPerTask, progress, [&](size_t begin, size_t end) {
        scatterKeys(keys.subspan(begin, end - begin), output, shift, histograms[begin / keysPerTask]);
    });
}

} // namespace

void sortByHighBits(Buffer<uint64_t>& keys, const Progress& progress)
{
    if (keys.size() <= bucketCount / 8) {
        std::ranges::stable_sort(keys.span(), {}, [](uint64_t key) { return key >> (64 - sortedBitCount); });
        return;
    }
    Buffer<uint64_t> output(keys.size());
    for (int shift = 64 - sortedBitCount; shift < 64; shift += digitBitCount) {
        sortByDigit(keys.span(), output.span(), shift, progress);
        std::swap(keys, output);
    }
}

} // namespace raygrove::inline base
