// Tests the ray packets of a tile against one triangle at a time, for each leaf that its frustum overlaps.
// Included by kernels.cpp once per instruction set.

class TileTracer {
public:
    /// `firstTriangle` is added to the triangle indices.
    HWY_INLINE TileTracer(const TileFrustum& frustum, HitTile& hits, uint32_t firstTriangle = 0)
        : m_frustum(frustum), m_hits(hits), m_firstTriangle(firstTriangle)
    {
    }

    /// Returns false if traversal was aborted, in which case `m_hits` may not contain the closest hits.
    HWY_INLINE bool traverseTree(const WideTree& tree, float maxDepth = maxHitDistance)
    {
        int stepCount = 0;
        const auto visitEntry = [&](const FrustumEntry& entry, float& entryMaxDepth,
                                    size_t stackSize) HWY_ATTR {
            if (++stepCount > maxStepCount || stackSize > maxStackSize)
                return FrustumAction::Abort;
            if (!(entry.getRef() & WideTree::leafFlag))
                return FrustumAction::Descend;
            if (intersectLeaf(getLeafRows(tree, entry.getRef())))
                entryMaxDepth = m_frustum.computeMaxDepth(m_hits.t.data());
            return m_smallTriangleScore < 2 ? FrustumAction::Skip : FrustumAction::Abort;
        };
        return m_frustum.traverseNodes(tree, maxDepth, std::identity(), visitEntry);
    }

private:
    /// A frustum that exceeds this step count contains many triangles that lie between its rays, and
    /// single-ray traversal is then faster.
    static constexpr int maxStepCount = 3 * raysPerTile * 16 / laneCount;
    /// A frustum that overlaps most children of several nested nodes will exceed `maxStepCount`.
    static constexpr size_t maxStackSize = 2 * laneCount + 2;

    /// With fewer candidates, findSeparatedPairs() costs more than the tests that it saves.
    static constexpr int minEdgeCullCount = 10;

    /// The vertices of a leaf relative to the ray origin, with the dominant axis last.
    using VertexRows = std::array<LaneArray, 9>;

    /// Returns one bit per (packet, triangle) pair, set if their bounding rectangles overlap in slope space.
    HWY_INLINE uint64_t findCandidates(const VertexRows& vertexRows)
    {
        const float* rows = vertexRows[0].data();
        std::array<VecF32, 4> maxSlopes{splat(-infinity), splat(-infinity), splat(-infinity),
                                        splat(-infinity)};
        VecF32 nearDepth = splat(infinity);
        Mask inFront = hn::FirstN(floatTag, 0);
        HWY_UNROLL(3)
        for (size_t row = 0; row < 9; row += 3) {
            const VecF32 depth = load(rows, row + 2) * splat(m_frustum.sign);
            const VecF32 inverse = splat(1) / depth;
            const VecF32 x = load(rows, row) * inverse;
            const VecF32 y = load(rows, row + 1) * inverse;
            maxSlopes = {Max(maxSlopes[0], Neg(x)), Max(maxSlopes[1], x), Max(maxSlopes[2], Neg(y)),
                         Max(maxSlopes[3], y)};
            nearDepth = Min(nearDepth, depth);
            inFront = hn::Or(inFront, depth >= splat(0));
        }
        // A triangle that crosses the plane at depth 0 is unbounded in slope space.
        const uint32_t unboundedMask = toBitMask(nearDepth < splat(1e-20f));
        const uint32_t inFrontMask = toBitMask(inFront);
        const VecF32 extents = Max(maxSlopes[0] + maxSlopes[1], maxSlopes[2] + maxSlopes[3]);
        const float raySpacing = (m_frustum.slopeBounds[0] + m_frustum.slopeBounds[1]) / tileSize;
        m_smallTriangleScore += hn::AllFalse(floatTag, extents > splat(1.5f * raySpacing)) ? 1 : -1;
        uint64_t overlapMask = 0;
        HWY_UNROLL(8)
        for (size_t packet = 0; packet < packetCount; ++packet) {
            const SlopeBounds& packetSlopes = m_packetSlopes[packet];
            const VecF32 overlap =
                Min(Min(maxSlopes[0] + splat(packetSlopes[1]), maxSlopes[1] + splat(packetSlopes[0])),
                    Min(maxSlopes[2] + splat(packetSlopes[3]), maxSlopes[3] + splat(packetSlopes[2])));
            overlapMask |= uint64_t{toBitMask(overlap >= splat(0))} << packet * laneCount;
        }

        return (overlapMask | unboundedMask * firstLanes) & inFrontMask * firstLanes;
    }

    /// Returns one bit per (packet, triangle) pair, set if an edge of the triangle separates them. An edge
    /// function is linear in a ray's slopes, and the tolerance covers its difference from that of
    /// `EdgeTerms`.
    HWY_INLINE uint64_t findSeparatedPairs(const VertexRows& vertexRows) const
    {
        const SlopeBounds& tileSlopes = m_frustum.slopeBounds;
        const float* rows = vertexRows[0].data();
        std::array<ShearedVertex<VecF32>, 3> vertices;
        VecF32 maxOffset = splat(0);
        VecF32 maxDepth = splat(0);
        HWY_UNROLL(3)
        for (size_t vertex = 0; vertex < 3; ++vertex) {
            const VecF32 depth = load(rows, 3 * vertex + 2) * splat(m_frustum.sign);
            vertices[vertex] = {hn::MulAdd(depth, splat(tileSlopes[0]), load(rows, 3 * vertex)),
                                hn::MulAdd(depth, splat(tileSlopes[2]), load(rows, 3 * vertex + 1)), depth};
            maxOffset = Max(maxOffset, Max(Abs(vertices[vertex].x), Abs(vertices[vertex].y)));
            maxDepth = Max(maxDepth, Abs(depth));
        }
        maxOffset = hn::MulAdd(maxDepth,
                               splat(std::max(tileSlopes[0] + tileSlopes[1], tileSlopes[2] + tileSlopes[3])),
                               maxOffset);
        const VecF32 tolerance =
            hn::MulAdd((maxDepth + maxOffset) * splat(0x1p-18f), maxOffset, splat(1e-30f));

        // The coefficients of each edge function: for the x slope, for the y slope, and the constant term.
        std::array<Vec3Lanes, 3> edges;
        VecF32 volume = splat(0);
        HWY_UNROLL(3)
        for (size_t edge = 0; edge < 3; ++edge) {
            const auto& b = vertices[(edge + 1) % 3];
            const auto& c = vertices[(edge + 2) % 3];
            edges[edge] = {hn::MulSub(c.y, b.z, c.z * b.y), hn::MulSub(c.z, b.x, c.x * b.z),
                           hn::MulSub(c.x, b.y, c.y * b.x)};
            volume = hn::MulAdd(edges[edge][2], vertices[edge].z, volume);
        }
        // At a hit in front of the origin, the edge functions have the sign of `volume`.
        const uint32_t orientedMask =
            toBitMask(Abs(volume) > hn::MulAdd(splat(4) * tolerance, maxDepth, splat(1e-30f)));
        const VecF32 signBits = hn::And(volume, splat(-0.0f));
        HWY_UNROLL(3)
        for (Vec3Lanes& edge : edges)
            edge = {hn::Xor(edge[0], signBits), hn::Xor(edge[1], signBits),
                    hn::MulAdd(Abs(edge[0]), splat(m_packetRadius.x),
                               hn::MulAdd(Abs(edge[1]), splat(m_packetRadius.y),
                                          hn::Xor(edge[2], signBits) + tolerance))};
        uint64_t separatedMask = 0;
        HWY_UNROLL(8)
        for (size_t packet = 0; packet < packetCount; ++packet) {
            const auto evaluateEdge = [&](const Vec3Lanes& edge) HWY_ATTR {
                return hn::MulAdd(edge[0], splat(m_packetCenters[packet].x),
                                  hn::MulAdd(edge[1], splat(m_packetCenters[packet].y), edge[2]));
            };
            const VecF32 minValue =
                Min(evaluateEdge(edges[0]), Min(evaluateEdge(edges[1]), evaluateEdge(edges[2])));
            separatedMask |= uint64_t{toBitMask(minValue < splat(0))} << packet * laneCount;
        }
        return separatedMask & orientedMask * firstLanes;
    }

    /// Many tiles overlap no leaf, so this is deferred.
    HWY_INLINE void computePacketBounds()
    {
        m_hasPacketBounds = true;
        const SlopeBounds& tileSlopes = m_frustum.slopeBounds;
        for (size_t packet = 0; packet < packetCount; ++packet) {
            const SlopeBounds& slopes = m_packetSlopes[packet] =
                m_frustum.computeSlopeBounds(m_frustum.packets[packet]);
            const Vec2 radius = 0.5f * Vec2(slopes[0] + slopes[1], slopes[2] + slopes[3]);
            m_packetCenters[packet] = Vec2(tileSlopes[0] - slopes[0], tileSlopes[2] - slopes[2]) + radius;
            m_packetRadius = glm::max(m_packetRadius, radius);
        }
    }

    /// Returns whether any triangle was tested.
    HWY_NOINLINE bool intersectLeaf(const float* leaf)
    {
        if (!m_hasPacketBounds)
            computePacketBounds();
        VertexRows vertexRows;
        HWY_UNROLL(9)
        for (size_t row = 0; row < 9; ++row) {
            const int axis = m_frustum.axes[row % 3];
            hn::Store(load(leaf, row / 3 * 3 + axis) - splat((&m_frustum.rays.origin.x)[axis]), floatTag,
                      vertexRows[row].data());
        }
        uint64_t candidateMask = findCandidates(vertexRows);
        if (std::popcount(candidateMask) >= minEdgeCullCount)
            candidateMask &= ~findSeparatedPairs(vertexRows);
        for (uint64_t bits = candidateMask; bits; bits &= bits - 1) {
            const size_t triangleLane = std::countr_zero(bits) % laneCount;
            const size_t packet = std::countr_zero(bits) / laneCount;
            const TileFrustum::Packet& rayPacket = m_frustum.packets[packet];
            const auto shearVertex = [&](size_t row) HWY_ATTR {
                return shear(splat(vertexRows[row][triangleLane]), splat(vertexRows[row + 1][triangleLane]),
                             splat(vertexRows[row + 2][triangleLane]), rayPacket.slopeX, rayPacket.slopeY);
            };
            const EdgeTerms terms(shearVertex(0), shearVertex(3), shearVertex(6));
            const Mask inside = hn::And(rayPacket.active, isInside(terms));
            // A branch on `inside` is unpredictable, and costs more than the rest of the test.
            VecF32 t = terms.depth() * rayPacket.inverseZ;
            if (const uint32_t impreciseMask = toBitMask(hn::AndNot(isSinglePrecisionSafe(terms), inside));
                HWY_UNLIKELY(impreciseMask))
                t = intersectScalarFallback(t, impreciseMask, packet, leaf, triangleLane);
            updateClosestHits(packet, inside, t, m_firstTriangle + getTriangleIndex(leaf, triangleLane));
        }
        return candidateMask != 0;
    }

    HWY_NOINLINE VecF32 intersectScalarFallback(VecF32 t, uint32_t laneMask, size_t packet, const float* leaf,
                                                size_t triangleLane) const
    {
        LaneArray distances;
        hn::Store(t, floatTag, distances.data());
        for (; laneMask; laneMask &= laneMask - 1) {
            const Ray ray = m_frustum.rays.getRay(packet * laneCount + std::countr_zero(laneMask));
            distances[std::countr_zero(laneMask)] =
                intersectTriangleScalar(leaf, triangleLane, {ray.origin, ray.direction});
        }
        return load(distances.data());
    }

    HWY_INLINE void updateClosestHits(size_t packet, Mask inside, VecF32 t, uint32_t triangle)
    {
        float* closestT = &m_hits.t[packet * laneCount];
        uint32_t* closestTriangle = &m_hits.triangles[packet * laneCount];
        const auto storedTriangles = hn::Load(uintTag, closestTriangle);
        const Mask closer = hn::And(
            hn::And(inside, t <= splat(maxHitDistance)),
            areCloserHits(t, triangle, m_frustum.loadMinDistances(packet), load(closestT), storedTriangles));
        hn::Store(hn::IfThenElse(closer, t, load(closestT)), floatTag, closestT);
        hn::Store(
            hn::IfThenElse(hn::RebindMask(uintTag, closer), hn::Set(uintTag, triangle), storedTriangles),
            uintTag, closestTriangle);
    }

    const TileFrustum& m_frustum;
    HitTile& m_hits;
    uint32_t m_firstTriangle;
    /// Increases for each leaf whose triangles are smaller than the ray spacing, and decreases for every
    /// other leaf.
    int m_smallTriangleScore = 0;
    bool m_hasPacketBounds = false;
    std::array<SlopeBounds, packetCount> m_packetSlopes;
    std::array<Vec2, packetCount> m_packetCenters; ///< Relative to the minimum slopes of the tile.
    Vec2 m_packetRadius{0};
};
