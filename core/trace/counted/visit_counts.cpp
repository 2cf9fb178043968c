#include "core/trace/counted/visit_counts.h"

#include "core/trace/counted/traversal.h"

#include <algorithm>

namespace raygrove::inline trace {
namespace {

class NodeVisitCounter : public TraversalObserver {
public:
    NodeVisitCounter(NodeVisitCounts& counts, TriangleTestCounts* testsByTriangle)
        : TraversalObserver(false), m_counts(counts), m_testsByTriangle(testsByTriangle)
    {
    }

    void onNodeVisited(const NodeVisit& visit, size_t rayCount) override
    {
        if (m_isInBlas)
            m_counts.blasVisitCounts[m_currentNode] += rayCount;
        else
            m_counts.visitCounts[m_currentNode = visit.node] += rayCount;
    }
    bool onInstanceEntered(uint32_t) override { return m_isInBlas = true; }
    void onInstanceExited() override { m_isInBlas = false; }
    void onTriangleTested(const Hit& hit, size_t rayCount) override
    {
        m_counts.triangleTestCounts[m_currentNode] += rayCount;
        if (m_testsByTriangle)
            (*m_testsByTriangle)[hit.triangle] += rayCount;
    }

private:
    NodeVisitCounts& m_counts;
    TriangleTestCounts* m_testsByTriangle;
    uint32_t m_currentNode = 0;
    bool m_isInBlas = false;
};

} // namespace

NodeVisitCounts countNodeVisits(const Tree& tree, std::span<const Ray> rays, Query query,
                                const TraversalOptions& options, const Progress& progress,
                                TriangleTestCounts* testsByTriangle)
{
    const size_t nodeCount = std::max<size_t>(tree.accelerator.nodeCount(), 1);
    NodeVisitCounts counts{std::vector<uint32_t>(nodeCount), std::vector<uint64_t>(nodeCount),
                           std::vector<uint64_t>(nodeCount)};
    NodeVisitCounter counter(counts, testsByTriangle);
    traverseRays({tree, query, options, progress, &counter}, rays, {}, {});
    return counts;
}

} // namespace raygrove::inline trace
