// Converts between a point and a block of four SIMD lanes. Included once per Highway target.

using PointBlock = hn::Vec<decltype(floatTag4)>;

/// The last lane is zero.
HWY_INLINE PointBlock toBlock(const Vec3& point)
{
    constexpr hn::Half<decltype(floatTag4)> pairTag;
    return hn::Combine(floatTag4, hn::IfThenElseZero(hn::FirstN(pairTag, 1), hn::Set(pairTag, point.z)),
                       hn::LoadU(pairTag, &point.x));
}

HWY_INLINE Vec3 toVec3(PointBlock block)
{
    const auto lanes = toArray(floatTag4, block);
    return {lanes[0], lanes[1], lanes[2]};
}
