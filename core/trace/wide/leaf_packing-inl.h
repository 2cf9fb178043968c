// Packs triangles into the SoA rows of wide BVH leaves. Included by kernels.cpp once per instruction set.

/// SIMD equivalent of `computeErrorMargin()`.
HWY_INLINE VecF32 computeErrorMargins(const std::array<Vec3Lanes, 3>& vertices)
{
    const auto computeExtent = [&](int axis) HWY_ATTR {
        return Max(vertices[0][axis], Max(vertices[1][axis], vertices[2][axis])) -
               Min(vertices[0][axis], Min(vertices[1][axis], vertices[2][axis]));
    };
    return splat(triangleRelativeError) * Max(computeExtent(0), Max(computeExtent(1), computeExtent(2)));
}

/// Loads a vertex with one instruction, which also reads the float after it.
class VertexLoader {
public:
    explicit VertexLoader(const Mesh& mesh) : m_triangles(mesh.triangles), m_positions(mesh.positions) {}

    HWY_INLINE PointBlock loadVertex(uint32_t triangle, size_t corner) const
    {
        const Vec3* const position = &m_positions[m_triangles[triangle][corner]];
        return hn::LoadU(floatTag4, &(position == &m_positions.back() ? m_paddedLast.data() : position)->x);
    }

private:
    std::span<const std::array<uint32_t, 3>> m_triangles;
    std::span<const Vec3> m_positions;
    std::array<Vec3, 2> m_paddedLast{m_positions.back(), Vec3(0)};
};

std::array<float, maxLaneCount> writeLeaves(WideTree& tree, size_t firstLeaf,
                                            std::span<const LeafTriangles> leaves, const Mesh& mesh)
{
    // Unused lanes repeat the leaf's first triangle; `writeRow` replaces their vertices with NaN.
    alignas(LaneArray) std::array<uint32_t, maxLaneCount * laneCount> triangles;
    for (size_t leaf = 0; leaf < leaves.size(); ++leaf)
        hn::Store(hn::IfThenElse(hn::FirstN(uintTag, leaves[leaf].size()),
                                 hn::LoadU(uintTag, leaves[leaf].data()),
                                 hn::Set(uintTag, leaves[leaf].empty() ? 0 : leaves[leaf][0])),
                  uintTag, &triangles[leaf * laneCount]);
    // The triangles are scattered in the mesh, and this overlaps their cache misses.
    for (size_t slot = 0; slot < leaves.size() * laneCount; ++slot)
        hwy::Prefetch(&mesh.triangles[triangles[slot]]);

    const VertexLoader loader(mesh);
    std::array<float, maxLaneCount> margins{};
    for (size_t leaf = 0; leaf < leaves.size(); ++leaf) {
        float* rows = &tree.leaves[(firstLeaf + leaf) * WideTree::leafRowCount * laneCount];
        const auto writeRow = [&](size_t row, VecF32 values) HWY_ATTR {
            hn::Store(hn::IfThenElse(hn::FirstN(floatTag, leaves[leaf].size()), values, hn::NaN(floatTag)),
                      floatTag, rows + row * laneCount);
        };
        std::array<Vec3Lanes, 3> vertices;
        HWY_UNROLL(3)
        for (size_t vertex = 0; vertex < 3; ++vertex) {
            Vec3Lanes& point = vertices[vertex];
            point = transposePoints(floatTag, [&](size_t lane) HWY_ATTR {
                return loader.loadVertex(triangles[leaf * laneCount + lane], vertex);
            });
            writeRow(3 * vertex, point[0]);
            writeRow(3 * vertex + 1, point[1]);
            writeRow(3 * vertex + 2, point[2]);
        }
        margins[leaf] = reduceMax(computeErrorMargins(vertices));
        writeRow(9, hn::BitCast(floatTag, hn::Load(uintTag, &triangles[leaf * laneCount])));
    }

    return margins;
}
