// The frustum around the rays of a tile, and its front-to-back traversal of a wide BVH (after Fuetterling et
// al. 2015). Included by kernels.cpp once per instruction set.

/// The maximum slopes toward -x, +x, -y and +y.
using SlopeBounds = std::array<float, 4>;

/// A child of a wide node that a frustum overlaps.
struct FrustumEntry {
    const float* slot; ///< The child's lane in the first row of its parent.
    float depth;

    HWY_INLINE uint32_t getRef() const { return getChildRef(slot); }
};

enum class FrustumAction { Descend, Skip, Abort };

/// Bounds the rays of a tile whose dominant axis and its sign match those of the first pending ray. Depth is
/// the distance along that axis, and a slope is the lateral offset per unit of depth.
class TileFrustum {
public:
    struct Packet {
        VecF32 slopeX, slopeY, inverseZ;
        Mask active;
    };

    /// Clears the bits of the selected rays in `pendingMask`.
    HWY_INLINE TileFrustum(const RayTile& tile, uint64_t& pendingMask) : rays(tile)
    {
        const Vec3 referenceDirection = rays.getRay(std::countr_zero(pendingMask)).direction;
        const ShearedRay reference(rays.origin, referenceDirection);
        axes = {reference.x, reference.y, reference.z};
        sign = std::signbit((&referenceDirection.x)[reference.z]) ? -1 : 1;
        std::array<VecF32, 2> minSlopes{splat(infinity), splat(infinity)};
        std::array<VecF32, 2> maxSlopes{splat(-infinity), splat(-infinity)};
        Mask areAllInFront = hn::FirstN(floatTag, laneCount);
        for (size_t index = 0; index < packetCount; ++index) {
            Packet& packet = packets[index];
            packet.inverseZ = splat(1) / loadDirection(2, index);
            packet.slopeX = loadDirection(0, index) * packet.inverseZ;
            packet.slopeY = loadDirection(1, index) * packet.inverseZ;
            packet.active = hn::FirstN(floatTag, laneCount);
            minSlopes = {Min(minSlopes[0], packet.slopeX), Min(minSlopes[1], packet.slopeY)};
            maxSlopes = {Max(maxSlopes[0], packet.slopeX), Max(maxSlopes[1], packet.slopeY)};
            // The product is NaN if a slope is not finite.
            areAllInFront = hn::And(areAllInFront, hn::MulAdd(packet.slopeX + packet.slopeY, splat(0),
                                                              packet.inverseZ * splat(sign)) > splat(0));
        }
        slopeBounds = padSlopes(reduceMax(Neg(minSlopes[0]), maxSlopes[0], Neg(minSlopes[1]), maxSlopes[1]));
        if (hn::AllTrue(floatTag, areAllInFront) && std::ranges::max(slopeBounds) < 1)
            pendingMask = 0;
        else
            selectDominantRays(pendingMask);
    }

    HWY_INLINE VecF32 loadDirection(int axis, size_t packet) const
    {
        return load(rays.directions[axes[axis]].data(), packet);
    }

    HWY_INLINE VecF32 loadMinDistances(size_t packet) const
    {
        return rays.intervals ? load(rays.intervals->tMin.data(), packet) : splat(0);
    }

    HWY_INLINE SlopeBounds computeSlopeBounds(const Packet& packet) const
    {
        const auto selectActive = [&](VecF32 slopes) HWY_ATTR {
            return hn::IfThenElse(packet.active, slopes, splat(-infinity));
        };
        return padSlopes(reduceMax(selectActive(Neg(packet.slopeX)), selectActive(packet.slopeX),
                                   selectActive(Neg(packet.slopeY)), selectActive(packet.slopeY)));
    }

    /// Returns a conservative upper bound on the depth of the active rays at their distances `t`.
    HWY_INLINE float computeMaxDepth(const float* t) const
    {
        const VecF32 depthScale = splat(sign * (1 + 2 * distanceRelativeError));
        VecF32 maxDepth = splat(0);
        for (size_t packet = 0; packet < packetCount; ++packet)
            maxDepth =
                Max(maxDepth, hn::IfThenElseZero(packets[packet].active,
                                                 load(t, packet) * loadDirection(2, packet) * depthScale));
        return std::min(reduceMax(maxDepth), maxHitDistance);
    }

    /// Calls `visitEntry(entry, maxDepth, stackSize)` for each child that the frustum overlaps. It may lower
    /// `maxDepth`, and returns a `FrustumAction`. `adjustNode(rows)` returns the AABBs to test in place of a
    /// node's. Returns false if traversal was aborted.
    template <class AdjustNode, class VisitEntry>
    HWY_INLINE bool traverseNodes(const WideTree& tree, float maxDepth, const AdjustNode& adjustNode,
                                  const VisitEntry& visitEntry) const
    {
        // Each frustum plane bounds an AABB's entry depth or, if its slope is negative, its exit depth.
        std::array<float, 4> entryScale;
        std::array<float, 4> entryOffset;
        std::array<float, 4> exitScale;
        std::array<float, 4> exitOffset;
        {
            static constexpr std::array<float, 4> sideSigns{-1, 1, -1, 1};
            auto slopes = hn::LoadU(floatTag4, slopeBounds.data());
            slopes =
                hn::IfThenElse(Abs(slopes) < hn::Set(floatTag4, 1e-9f), hn::Set(floatTag4, 1e-9f), slopes);
            const auto inverses = hn::LoadU(floatTag4, sideSigns.data()) / slopes;
            const auto isEntry = slopes > hn::Zero(floatTag4);
            entryScale = toArray(floatTag4, hn::IfThenElseZero(isEntry, inverses));
            entryOffset = toArray(floatTag4, hn::IfThenZeroElse(isEntry, hn::Set(floatTag4, -infinity)));
            exitScale = toArray(floatTag4, hn::IfThenZeroElse(isEntry, inverses));
            exitOffset = toArray(floatTag4, hn::IfThenElseZero(isEntry, hn::Set(floatTag4, infinity)));
        }
        const float* origin = &rays.origin.x;
        const size_t nearRow = 2 * axes[2] + (sign < 0);
        const VecF32 minDepth = splat(rays.intervals ? computeMinDepth() : 0);
        SmallBuffer<uint64_t, 512> storage(laneCount * tree.depth + 1);
        WideStack stack(storage.data());
        for (uint32_t nodeRef = 0;;) {
            const float* node = adjustNode(getNodeRows(tree, nodeRef));
            const VecF32 nearDepth =
                (load(node, nearRow) - splat(origin[axes[2]])) * splat(sign * (1 - distanceRelativeError));
            const VecF32 farDepth = (load(node, nearRow ^ 1) - splat(origin[axes[2]])) *
                                    splat(sign * (1 + distanceRelativeError));
            VecF32 entryDepth = Max(nearDepth, minDepth);
            VecF32 exitDepth = Min(farDepth, splat(maxDepth));
            HWY_UNROLL(4)
            for (int side = 0; side < 4; ++side) {
                const int axis = axes[side / 2];
                const VecF32 faceOffset = load(node, 2 * axis + 1 - side % 2) - splat(origin[axis]);
                entryDepth = Max(entryDepth,
                                 hn::MulAdd(faceOffset, splat(entryScale[side]), splat(entryOffset[side])));
                exitDepth =
                    Min(exitDepth, hn::MulAdd(faceOffset, splat(exitScale[side]), splat(exitOffset[side])));
            }
            stack.pushChildren(nodeRef * (WideTree::nodeRowCount * laneCount),
                               toBitMask(hn::And(entryDepth <= exitDepth, nearDepth <= farDepth)),
                               entryDepth);
            for (;;) {
                if (stack.isEmpty())
                    return true;
                const auto [offset, depth] = stack.pop();
                if (depth > maxDepth)
                    continue;
                const FrustumEntry entry{tree.nodes.data() + offset, depth};
                const FrustumAction action = visitEntry(entry, maxDepth, stack.size());
                if (action == FrustumAction::Abort)
                    return false;
                if (action == FrustumAction::Descend) {
                    nodeRef = entry.getRef();
                    break;
                }
            }
        }
    }

    std::array<Packet, packetCount> packets;
    const RayTile& rays;
    std::array<int, 3> axes; ///< The last one is the dominant axis.
    float sign;
    SlopeBounds slopeBounds;

private:
    /// Returns a conservative lower bound on the depth at which the active rays start.
    HWY_NOINLINE float computeMinDepth() const
    {
        VecF32 minDepth = splat(infinity);
        for (size_t packet = 0; packet < packetCount; ++packet)
            minDepth = hn::IfThenElse(packets[packet].active,
                                      Min(minDepth, loadMinDistances(packet) * Abs(loadDirection(2, packet))),
                                      minDepth);
        return reduceMin(minDepth) * (1 - 2 * distanceRelativeError);
    }

    /// Converts the bounds of `Packet::slopeX` and `Packet::slopeY`, which are per unit of the dominant axis.
    HWY_INLINE SlopeBounds padSlopes(const SlopeBounds& bounds) const
    {
        const auto slopes = hn::LoadU(floatTag4, bounds.data());
        return toArray(floatTag4, hn::IfThenElse(hn::Set(floatTag4, sign) < hn::Zero(floatTag4),
                                                 hn::Shuffle2301(slopes), slopes) +
                                      hn::Set(floatTag4, 2 * distanceRelativeError));
    }

    HWY_NOINLINE void selectDominantRays(uint64_t& pendingMask)
    {
        pendingMask &= pendingMask - 1;
        slopeBounds.fill(-infinity);
        for (size_t index = 0; index < packetCount; ++index) {
            const VecF32 depth = loadDirection(2, index) * splat(sign);
            // Ties resolve to the lowest axis, as in `getMaxAxis()`.
            const auto dominates = [&](int axis) HWY_ATTR {
                const VecF32 lateral = Abs(loadDirection(axis, index));
                return axes[axis] < axes[2] ? depth > lateral : depth >= lateral;
            };
            packets[index].active = hn::And(hn::And(dominates(0), dominates(1)), depth > splat(0));
            pendingMask &= ~(uint64_t{toBitMask(packets[index].active)} << index * laneCount);
            const SlopeBounds packetBounds = computeSlopeBounds(packets[index]);
            for (int side = 0; side < 4; ++side)
                slopeBounds[side] = std::max(slopeBounds[side], packetBounds[side]);
        }
    }
};
