#include "core/accel/bvh/morton.h"

#include "core/base/parallel.h"
#include "core/base/sorting.h"

#include <functional>
#include <ranges>

namespace raygrove::inline accel {
namespace {

/// A 64-bit sort key packs a prefix of the Morton code above the reference's index.
constexpr int indexBitCount = 64 - sortedBitCount;
constexpr int suffixBitCount = 3 * mortonBitsPerAxis - sortedBitCount;
static_assert(maxTriangleCount < size_t{1} << indexBitCount && suffixBitCount <= 32);

/// Expands a 10-bit integer by inserting two zero bits between adjacent bits.
constexpr auto bitExpansionTable = [] {
    std::array<uint32_t, 1024> table{};
    for (uint32_t value = 1; value < table.size(); ++value)
        table[value] = table[value / 2] << 3 | value % 2;
    return table;
}();

inline uint64_t interleaveBits(glm::uvec3 cell)
{
    return bitExpansionTable[cell.x % 1024] << 2 | bitExpansionTable[cell.y % 1024] << 1 |
           bitExpansionTable[cell.z % 1024];
}

uint64_t getKeyPrefix(uint64_t key)
{
    return key >> indexBitCount;
}

/// Sorts `codes` and `indices`, whose codes have one prefix, by code and then by index.
void sortBySuffix(std::span<uint64_t> codes, std::span<uint32_t> indices)
{
    const uint64_t prefix = codes.front() >> suffixBitCount;
    for (auto [code, index] : std::views::zip(codes, indices))
        code = code % (1U << suffixBitCount) << 32 | index;
    if (codes.size() > primRefsPerTask)
        parallelSort(codes, std::less());
    else
        std::ranges::sort(codes);
    for (auto [code, index] : std::views::zip(codes, indices)) {
        index = code;
        code = prefix << suffixBitCount | code >> 32;
    }
}

/// Converts sorted keys to their full `codes` and their `indices`.
void completeOrder(std::span<uint64_t> codes, std::span<uint32_t> indices, std::span<const uint32_t> suffixes)
{
    for (auto [code, index] : std::views::zip(codes, indices)) {
        index = code % (1U << indexBitCount);
        code = getKeyPrefix(code) << suffixBitCount | suffixes[index];
    }
    for (auto next = codes.begin(); (next = std::is_sorted_until(next, codes.end())) != codes.end();) {
        const auto hasOtherPrefix = [prefix = *next >> suffixBitCount](uint64_t code) {
            return code >> suffixBitCount != prefix;
        };
        const auto first = std::find_if(std::reverse_iterator(next), codes.rend(), hasOtherPrefix).base();
        next = std::find_if(next, codes.end(), hasOtherPrefix);
        sortBySuffix({first, next}, indices.subspan(first - codes.begin(), next - first));
    }
}

} // namespace

MortonOrder computeMortonOrder(std::span<PrimRef> primRefs, const Progress& progress)
{
    const MortonGrid grid(computeBuildRecord(primRefs, progress).centroidBounds);
    const size_t primCount = primRefs.size();
    Buffer<uint64_t> keys(primCount);
    const Buffer<uint32_t> suffixes(primCount);
    parallelFor(primCount, primRefsPerTask, progress, [&keys, &suffixes, primRefs, grid](size_t index) {
        const glm::uvec3 cell = glm::ivec3((primRefs[index].centroid() - grid.origin) * grid.scale);
        const uint64_t code = interleaveBits(cell >> 10U) << 30 | interleaveBits(cell);
        keys[index] = code >> suffixBitCount << indexBitCount | index;
        suffixes[index] = code % (1U << suffixBitCount);
    });
    sortByHighBits(keys, progress);

    // No task boundary is inside a range of equal prefixes.
    std::vector<size_t> boundaries{0};
    while (boundaries.back() < primCount) {
        const uint64_t lastKey = keys[std::min(boundaries.back() + primRefsPerTask, primCount) - 1];
        boundaries.push_back(std::ranges::upper_bound(keys.span(), getKeyPrefix(lastKey), {}, getKeyPrefix) -
                             keys.span().begin());
    }
    MortonOrder order{std::move(keys), Buffer<uint32_t>(primCount)};
    parallelFor(boundaries.size() - 1, 1, progress, [&](size_t task) {
        const size_t count = boundaries[task + 1] - boundaries[task];
        completeOrder(order.codes.span().subspan(boundaries[task], count),
                      order.indices.span().subspan(boundaries[task], count), suffixes.span());
    });
    return order;
}

} // namespace raygrove::inline accel
