#include "core/trace/counted/memory_traffic.h"

#include "core/accel/encoded_size.h"
#include "core/trace/counted/traversal.h"
#include "core/trace/traversal_data.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace raygrove::inline trace {
namespace {

class SetAssociativeCache {
public:
    explicit SetAssociativeCache(size_t lineCount) : m_sets(std::max<size_t>(lineCount / wayCount, 1)) {}

    /// Returns whether `line`, which must not be 0, was cached. It is afterward.
    bool accessLine(uint64_t line)
    {
        const std::span ways(m_sets[line % m_sets.size()]);
        const auto way = std::ranges::find(ways.begin(), ways.end() - 1, line);
        const bool isHit = *way == line;
        std::shift_right(ways.begin(), way + 1, 1);
        ways.front() = line;
        return isHit;
    }

private:
    static constexpr size_t wayCount = 8;
    std::vector<std::array<uint64_t, wayCount>> m_sets; ///< The most recently used line is first.
};

const MemoryLayout& getMemoryLayout(const Tree& tree, NodeOrder order)
{
    auto& [onceFlag, layout] = tree.traversalData()->memoryLayouts.at(std::to_underlying(order));
    std::call_once(onceFlag, [&] { layout = computeMemoryLayout(tree.accelerator, order); });
    return layout;
}

/// Must observe one ray at a time.
class MemoryTrafficObserver : public TraversalObserver {
public:
    MemoryTrafficObserver(const Tree& tree, const MemoryModel& model)
        : TraversalObserver(false), m_twoLevel(tree.accelerator.getIf<TwoLevelBvh>()),
          m_layout(getMemoryLayout(tree, model.nodeOrder)), m_nodeSize(getNodeSize(tree.accelerator, model)),
          m_lineSize(model.lineSize), m_readsNodeOnVisit(tree.accelerator.hasSplitPlanes()),
          m_level{&tree.accelerator, &m_layout.top, Array::Nodes, Array::References, m_nodeSize},
          m_cache(1024UZ * model.cacheSize / model.lineSize)
    {
        if (m_twoLevel)
            m_level = {&tree.accelerator, &m_layout.top, Array::TlasNodes, Array::TlasReferences,
                       size_t(model.nodeSize.value_or(sizeof(BvhNode)))};
    }

    void onBoxTested(const NodeVisit& visit) override
    {
        if (!m_readsNodeOnVisit)
            readNode(visit.node);
    }
    void onNodeVisited(const NodeVisit& visit, size_t) override
    {
        if (m_readsNodeOnVisit)
            readNode(visit.node);
        m_level.nextReference = m_level.accelerator->getChildRange(visit.node).first;
    }
    void onMailboxHit(uint32_t) override { readNextReference(); }
    void onTriangleTested(const Hit& hit, size_t) override
    {
        readNextReference();
        readElement(Array::Triangles,
                    m_level.layout->firstTriangle + (hit.triangle - m_level.firstSceneTriangle),
                    sizeof(Triangle));
    }
    bool onInstanceEntered(uint32_t entryIndex) override
    {
        readNextReference();
        readElement(Array::Entries, entryIndex, TwoLevelBvh::bytesPerEntry);
        const TlasEntry& entry = m_twoLevel->entries[entryIndex];
        const Instance& instance = m_twoLevel->getInstance(entry);
        m_suspendedTlas = std::exchange(m_level, {&m_twoLevel->getBlas(entry).accelerator,
                                                  &m_layout.blases[instance.prototype], Array::Nodes,
                                                  Array::References, m_nodeSize, instance.firstTriangle});
        return true;
    }
    void onInstanceExited() override { m_level = m_suspendedTlas; }

    /// Returns the traffic since the previous call.
    MemoryTraffic finishRay()
    {
        std::ranges::sort(m_lines);
        m_traffic.lineCount = std::ranges::unique(m_lines).begin() - m_lines.begin();
        m_lines.clear();
        return std::exchange(m_traffic, {});
    }

private:
    enum class Array : uint8_t { Nodes = 1, References, Triangles, TlasNodes, TlasReferences, Entries };

    /// The hierarchy that the ray is in.
    struct Level {
        const Accelerator* accelerator;
        const HierarchyLayout* layout;
        Array nodes, references;
        size_t nodeSize;
        uint32_t firstSceneTriangle = 0;
        uint32_t nextReference = 0;
    };

    void readNode(uint32_t node)
    {
        readElement(m_level.nodes, m_level.layout->firstSlot + m_level.layout->nodeSlots[node],
                    m_level.nodeSize);
    }

    void readNextReference()
    {
        if (!m_level.layout->nodeSlots.empty())
            readElement(m_level.references, m_level.layout->firstReference + m_level.nextReference++,
                        sizeof(uint32_t));
    }

    void readElement(Array array, uint64_t index, size_t size)
    {
        const uint64_t firstLine = uint64_t{std::to_underlying(array)} << 48;
        m_traffic.byteCount += size;
        for (uint64_t line = index * size / m_lineSize; line * m_lineSize < (index + 1) * size; ++line) {
            m_traffic.missCount += !m_cache.accessLine(firstLine + line);
            m_lines.push_back(firstLine + line);
        }
    }

    const TwoLevelBvh* m_twoLevel;
    const MemoryLayout& m_layout;
    size_t m_nodeSize, m_lineSize;
    bool m_readsNodeOnVisit;
    Level m_level;
    Level m_suspendedTlas = m_level;
    SetAssociativeCache m_cache;
    std::vector<uint64_t> m_lines;
    MemoryTraffic m_traffic;
};

} // namespace

size_t getNodeSize(const Accelerator& accelerator, const MemoryModel& model)
{
    return model.nodeSize.value_or(getEncodedNodeSize(accelerator));
}

Text getLabel(NodeOrder order)
{
    return std::array{Text::tr("As built"), Text::tr("Depth-first"), Text::tr("Breadth-first"),
                      Text::tr("Shuffled")}[std::to_underlying(order)];
}

Text describeMemoryModel(const Accelerator& accelerator, const MemoryModel& model)
{
    return Text::tr("%1, %2 B nodes, %3 B lines, %4 KiB cache")
        .arg(getLabel(model.nodeOrder))
        .arg(getNodeSize(accelerator, model))
        .arg(model.lineSize)
        .arg(model.cacheSize);
}

std::vector<MemoryTraffic> measureMemoryTraffic(const Tree& tree, Query query,
                                                const TraversalOptions& options, const MemoryModel& model,
                                                std::span<const Ray> rays, std::span<TraversalStats> stats,
                                                const Progress& progress)
{

    MemoryTrafficObserver observer(tree, model);
    std::vector<MemoryTraffic> traffic;
    traffic.reserve(rays.size());
    for (size_t index = 0; index < rays.size(); ++index) {
        traverseRays({tree, query, options, progress, &observer}, rays.subspan(index, 1), {},
                     stats.empty() ? stats : stats.subspan(index, 1));
        traffic.push_back(observer.finishRay());
    }
    return traffic;
}

MemoryTraffic computeMeanTraffic(std::span<const MemoryTraffic> traffic)
{
    const auto computeMean = [&](double MemoryTraffic::* counter) {
        return std::transform_reduce(traffic.begin(), traffic.end(), 0.0, std::plus(), std::mem_fn(counter)) /
               std::max<size_t>(traffic.size(), 1);
    };
    return {computeMean(&MemoryTraffic::byteCount), computeMean(&MemoryTraffic::lineCount),
            computeMean(&MemoryTraffic::missCount)};
}

} // namespace raygrove::inline trace
