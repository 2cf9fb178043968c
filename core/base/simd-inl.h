// SIMD types and helpers for the kernels. There is no include guard or namespace, because the file is
// included once per Highway target, inside that target's namespace.

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, maxLaneCount> floatTag;
constexpr hn::RebindToUnsigned<decltype(floatTag)> uintTag;
constexpr hn::RebindToSigned<decltype(floatTag)> intTag;
constexpr hn::FixedTag<float, 4> floatTag4; ///< One block of a vector.
constexpr size_t laneCount = hn::MaxLanes(floatTag);

using VecF32 = hn::Vec<decltype(floatTag)>;
using VecU32 = hn::Vec<decltype(uintTag)>;
using VecI32 = hn::Vec<decltype(intTag)>;
using Mask = hn::Mask<decltype(floatTag)>;

struct alignas(sizeof(float) * laneCount) LaneArray : std::array<float, laneCount> {};
static_assert(sizeof(LaneArray) == sizeof(float) * laneCount, "load() steps from row to row");

HWY_INLINE VecF32 splat(float value)
{
    return hn::Set(floatTag, value);
}

HWY_INLINE VecF32 load(const float* rows, size_t row = 0)
{
    return hn::Load(floatTag, rows + row * laneCount);
}

template <class Tag>
HWY_INLINE auto toArray(Tag tag, hn::Vec<Tag> vector)
{
    std::array<hn::TFromD<Tag>, hn::MaxLanes(Tag())> lanes;
    hn::StoreU(vector, tag, lanes.data());
    return lanes;
}

/// Returns a vector whose blocks of four lanes are `getBlock(firstBlock)`, `getBlock(firstBlock + 1)` and so
/// on.
template <class Tag>
HWY_INLINE hn::Vec<Tag> combineBlocks(Tag tag, const auto& getBlock, size_t firstBlock = 0)
{
    if constexpr (constexpr size_t blockCount = hn::MaxLanes(Tag()) / 4; blockCount == 1)
        return getBlock(firstBlock);
    else
        return hn::Combine(tag, combineBlocks(hn::Half<Tag>(), getBlock, firstBlock + blockCount / 2),
                           combineBlocks(hn::Half<Tag>(), getBlock, firstBlock));
}

/// Returns the x, y and z coordinates of one point per lane. `getPoint(lane)` returns a block whose first
/// three lanes are the point.
template <class Tag>
HWY_INLINE std::array<hn::Vec<Tag>, 3> transposePoints(Tag tag, const auto& getPoint)
{
    const auto getPoints = [&](size_t lane) HWY_ATTR {
        return combineBlocks(tag, [&](size_t block) HWY_ATTR { return getPoint(4 * block + lane); });
    };
    const std::array points{getPoints(0), getPoints(1), getPoints(2), getPoints(3)};
    const auto evenXy = hn::InterleaveLower(tag, points[0], points[2]);
    const auto oddXy = hn::InterleaveLower(tag, points[1], points[3]);
    return {hn::InterleaveLower(tag, evenXy, oddXy), hn::InterleaveUpper(tag, evenXy, oddXy),
            hn::InterleaveLower(tag, hn::InterleaveUpper(tag, points[0], points[2]),
                                hn::InterleaveUpper(tag, points[1], points[3]))};
}

template <class Tag>
HWY_INLINE uint32_t toBitMask(Tag tag, hn::Mask<Tag> mask)
{
    static_assert(hn::MaxLanes(Tag()) <= 16);
    std::array<uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    return bytes[0] | bytes[1] << 8;
}

HWY_INLINE uint32_t toBitMask(Mask mask)
{
    return toBitMask(floatTag, mask);
}

HWY_INLINE float reduceMin(VecF32 values)
{
    return hn::GetLane(hn::MinOfLanes(floatTag, values));
}

HWY_INLINE float reduceMax(VecF32 values)
{
    return hn::GetLane(hn::MaxOfLanes(floatTag, values));
}

/// Returns the maximum of each vector, with a third of the instructions of four separate reductions.
HWY_INLINE std::array<float, 4> reduceMax(VecF32 a, VecF32 b, VecF32 c, VecF32 d)
{
    const auto mergePair = [](VecF32 first, VecF32 second) HWY_ATTR {
        return Max(hn::InterleaveLower(floatTag, first, second),
                   hn::InterleaveUpper(floatTag, first, second));
    };
    const auto blocks = toArray(floatTag, mergePair(mergePair(a, c), mergePair(b, d)));
    auto maxima = hn::LoadU(floatTag4, blocks.data());
    HWY_UNROLL(3)
    for (size_t first = 4; first < laneCount; first += 4)
        maxima = Max(maxima, hn::LoadU(floatTag4, &blocks[first]));
    return toArray(floatTag4, maxima);
}

/// Increments `counts` in the lanes where `mask` is set.
HWY_INLINE VecI32 incrementIf(VecI32 counts, Mask mask)
{
#if HWY_TARGET > HWY_AVX3
    return counts - hn::VecFromMask(intTag, hn::RebindMask(intTag, mask));
#else
    return hn::IfThenElse(hn::RebindMask(intTag, mask), counts + hn::Set(intTag, 1), counts);
#endif
}

#if HWY_TARGET > HWY_AVX3
/// For each mask, the indices of its set lanes in ascending order.
alignas(LaneArray) constexpr auto compressTable = [] {
    std::array<std::array<uint32_t, laneCount>, 1U << laneCount> table{};
    for (uint32_t mask = 0; mask < table.size(); ++mask)
        for (uint32_t lane = 0, count = 0; lane < laneCount; ++lane)
            if (mask >> lane & 1)
                table[mask][count++] = lane;
    return table;
}();
#endif

/// Moves the lanes selected by `mask` to the front. The remaining lanes are unspecified.
HWY_INLINE VecF32 compressLanes(VecF32 values, uint32_t mask)
{
#if HWY_TARGET > HWY_AVX3
    // Without AVX-512, Highway 1.0.3's Compress copies its index table to the stack on every call.
    return hn::TableLookupLanes(values,
                                hn::IndicesFromVec(floatTag, hn::Load(uintTag, compressTable[mask].data())));
#else
    const auto bytes = std::bit_cast<std::array<uint8_t, 8>>(uint64_t{mask});
    return hn::Compress(values, hn::LoadMaskBits(floatTag, bytes.data()));
#endif
}

HWY_INLINE VecF32 compressLanes(VecF32 values, Mask mask)
{
    return compressLanes(values, toBitMask(mask));
}

/// Stores the lanes selected by `mask` contiguously and returns their count. Writes a full vector to
/// `destination`; the remaining lanes are unspecified.
HWY_INLINE size_t compressStore(VecF32 values, Mask mask, float* destination)
{
    hn::StoreU(compressLanes(values, mask), floatTag, destination);
    return hn::CountTrue(floatTag, mask);
}
