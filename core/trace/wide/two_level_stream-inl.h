// Ray stream traversal of a two-level BVH. Included by kernels.cpp once per instruction set.
//
// Each ray traverses the TLAS until it reaches an entry. Those rays then move into object space, and traverse
// their BLASes as one stream.

/// The children of a wide TLAS node relative to a ray origin, and their margins for
/// `TwoLevelData::relativeMargin`.
struct TlasChildren {
    Vec3Lanes lower, upper;
    VecF32 margin;

    HWY_INLINE TlasChildren(const float* node, const Vec3& origin, float relativeMargin)
    {
        VecF32 distance = splat(0);
        HWY_UNROLL(3)
        for (size_t axis = 0; axis < 3; ++axis) {
            lower[axis] = load(node, 2 * axis) - splat((&origin.x)[axis]);
            upper[axis] = load(node, 2 * axis + 1) - splat((&origin.x)[axis]);
            distance = Max(distance, Max(Neg(lower[axis]), upper[axis]));
        }
        margin = distance * splat(relativeMargin);
    }
};

/// The BLAS of each ray of a stream.
struct PerRayTrees {
    const WideTree* const* trees;
    size_t maxDepth;

    HWY_INLINE const WideTree& get(uint32_t ray) const { return *trees[ray]; }
    HWY_INLINE const float* getNodes(uint32_t ray) const { return trees[ray]->nodes.data(); }
    HWY_INLINE size_t depth() const { return maxDepth; }
};

template <Query QueryType>
class TlasStream : public RayStream<QueryType> {
public:
    HWY_INLINE TlasStream(const TwoLevelData& data, StreamRays& rays)
        : RayStream<QueryType>({data.wideTlas}, rays), m_data(data)
    {
    }

    HWY_INLINE void traverseInstances()
    {
        while (this->m_nodeQueue.size + this->m_leafQueue.size > 0) {
            if (this->m_nodeQueue.size > 0) {
                this->intersectNodes([&](uint32_t ray, const float* node)
                                         HWY_ATTR { return intersectExpandedChildren(ray, node); });
                this->popNextNodes({&this->m_nodeQueue});
            } else {
                intersectEntries();
                this->popNextNodes({&this->m_leafQueue});
            }
        }
    }

private:
    HWY_INLINE Slabs intersectExpandedChildren(uint32_t ray, const float* node) const
    {
        const auto [lower, upper, margin] =
            TlasChildren(node, this->m_rays.span()[ray].origin, m_data.relativeMargin);
        Slabs slabs;
        HWY_UNROLL(3)
        for (size_t axis = 0; axis < 3; ++axis) {
            const VecF32 inverse = splat(this->m_rays.getInverseDirection(ray, axis));
            const VecF32 lowerT = (lower[axis] - margin) * inverse;
            const VecF32 upperT = (upper[axis] + margin) * inverse;
            slabs.entries[axis] = hn::IfNegativeThenElse(inverse, upperT, lowerT);
            slabs.exits[axis] = hn::IfNegativeThenElse(inverse, lowerT, upperT);
        }
        return slabs;
    }

    HWY_INLINE const WideEntry& getQueuedEntry(size_t index) const
    {
        return m_data.wideEntries[this->m_leafQueue.refs[index] & ~WideTree::leafFlag];
    }

    HWY_NOINLINE void intersectEntries()
    {
        const std::span rays(this->m_leafQueue.rays.data(), this->m_leafQueue.size);
        for (size_t index = 0; index < rays.size(); ++index) {
            const WideEntry& entry = getQueuedEntry(index);
            m_objectRays[index] = entry.worldToObject.transformRay(this->m_rays.span()[rays[index]]);
            m_objectRays[index].tMax = this->m_rays.getClosestHit(rays[index]).t;
            m_blases[index] = entry.blas;
        }
        StreamRays objectRays({m_objectRays.data(), rays.size()}, QueryType);
        RayStream<QueryType, PerRayTrees>({m_blases.data(), m_data.maxWideBlasDepth}, objectRays)
            .traverseTree();
        for (size_t index = 0; index < rays.size(); ++index) {
            if (const Hit hit = objectRays.getClosestHit(index)) {
                this->m_rays.updateClosestHit(rays[index],
                                              {hit.t, getQueuedEntry(index).firstTriangle + hit.triangle});
                this->cullStack(rays[index]);
            }
        }
    }

    const TwoLevelData& m_data;

    std::array<Ray, raysPerTile> m_objectRays;
    std::array<const WideTree*, raysPerTile> m_blases;
};

template <Query QueryType>
HWY_NOINLINE void traverseTwoLevel(const TwoLevelData& data, StreamRays& rays)
{
    TlasStream<QueryType>(data, rays).traverseInstances();
}

void traceTwoLevelRays(const TwoLevelData& data, Query query, std::span<const Ray> rays, std::span<Hit> hits,
                       const Progress& progress)
{
    traceInBatches(query, rays, hits, progress, [&](StreamRays& batch) HWY_ATTR {
        if (query == Query::ClosestHit)
            traverseTwoLevel<Query::ClosestHit>(data, batch);
        else
            traverseTwoLevel<Query::AnyHit>(data, batch);
    });
}
