#include "core/accel/two_level/two_level_bvh.h"

#include "core/accel/tree_structure.h"
#include "core/scene/instances.h"

#include <algorithm>
#include <span>

namespace raygrove::inline accel {

const Instance& TwoLevelBvh::getInstance(const TlasEntry& entry) const
{
    return instancing->instances[entry.instance];
}

const TreeStructure& TwoLevelBvh::getBlas(const TlasEntry& entry) const
{
    return (*blases)[getInstance(entry).prototype];
}

const Aabb& TwoLevelBvh::getObjectBounds(const TlasEntry& entry) const
{
    return getBlasBvh(getBlas(entry)).nodes[entry.blasNode].box;
}

Aabb TwoLevelBvh::computeWorldBounds(const TlasEntry& entry) const
{
    return getInstance(entry).transformBounds(getObjectBounds(entry));
}

int TwoLevelBvh::computeFirstBlasLevel() const
{
    return Accelerator(tlas).computeDepth() + 1;
}

int TwoLevelBvh::computeDepth() const
{
    int blasDepth = 0;
    for (const TreeStructure& blas : *blases)
        blasDepth = std::max(blasDepth, blas.accelerator.computeDepth());
    return computeFirstBlasLevel() + blasDepth;
}

size_t TwoLevelBvh::byteCount() const
{
    size_t total = std::span(tlas.nodes).size_bytes() + std::span(tlas.primIndices).size_bytes() +
                   entries.size() * bytesPerEntry;
    for (const TreeStructure& blas : *blases)
        total += blas.accelerator.byteCount();
    return total;
}

const Bvh& getBlasBvh(const TreeStructure& blas)
{
    return *blas.accelerator.getIf<Bvh>();
}

} // namespace raygrove::inline accel
