#include "core/trace/counted/recording.h"

#include "core/base/strings.h"
#include "core/scene/instances.h"
#include "core/trace/counted/traversal.h"
#include "core/trace/node_path.h"
#include "core/trace/traversal_data.h"

#include <algorithm>
#include <format>

namespace raygrove::inline trace {
namespace {

class TraversalRecorder : public TraversalObserver {
public:
    TraversalRecorder(const Tree& tree, const Ray& ray) : TraversalObserver(true), m_tree(tree), m_ray(ray) {}

    void onNodeVisited(const NodeVisit& visit, size_t) override
    {
        popStackEntry(visit);
        addEvent(TraversalEvent::Enter, visit);
        m_leaf = visit.node;
    }

    void onNodeCulled(const NodeVisit& visit) override
    {
        popStackEntry(visit);
        addEvent(TraversalEvent::Prune, visit);
    }

    void onBoxTested(const NodeVisit& visit) override { addEvent(TraversalEvent::TestBox, visit); }

    void onPlaneTested(uint32_t node, std::span<const NodeVisit> children) override
    {
        addEvent(TraversalEvent::TestPlane,
                 {node, m_currentEvent.tNear, children.empty() ? 0 : children[0].tFar}, {},
                 std::ranges::count_if(children,
                                       [](const NodeVisit& child) { return child.tNear <= child.tFar; }));
    }

    void onTriangleTested(const Hit& testedHit, size_t) override
    {
        addEvent(TraversalEvent::TestTriangle, {m_leaf, m_currentEvent.tNear, m_currentEvent.tFar},
                 testedHit);
    }
    void onMailboxHit(uint32_t triangle) override
    {
        addEvent(TraversalEvent::MailboxHit, {m_leaf, m_currentEvent.tNear, m_currentEvent.tFar},
                 {0, triangle});
    }
    void onClosestHitUpdated(const Hit& hit) override
    {
        events.back().closestHit = m_currentEvent.closestHit = hit;
    }

    void onStackChanged(std::span<const NodeVisit> topEntries, size_t stackSize) override
    {
        if (m_entry)
            return;
        m_currentEvent.stackSize = stackSize;
        m_currentEvent.stackEntries.clear();
        for (const NodeVisit& visit : topEntries)
            m_currentEvent.stackEntries.emplace_back(visit.node, visit.tNear);
        std::tie(events.back().stackEntries, events.back().stackSize) =
            std::tie(m_currentEvent.stackEntries, m_currentEvent.stackSize);
    }

    void onGridStep(const GridStep& step) override
    {
        addEvent(TraversalEvent::TestPlane,
                 {m_leaf, m_currentEvent.tNear, step.boundaryDistances[step.axis]});
        if (events.size() < maxTraversalEventCount)
            events.back().gridStep = step;
    }

    void onRestart() override { addEvent(TraversalEvent::Restart, {0, 0, 0}); }

    bool onInstanceEntered(uint32_t entryIndex) override
    {
        const TlasEntry& entry = m_tree.accelerator.getIf<TwoLevelBvh>()->entries[entryIndex];
        m_entry = entryIndex;
        m_tlasLeaf = {m_leaf, m_currentEvent.tNear, m_currentEvent.tFar};
        addEvent(TraversalEvent::EnterInstance, {entry.blasNode, m_tlasLeaf.tNear, m_tlasLeaf.tFar});
        if (events.back().kind == TraversalEvent::EnterInstance)
            events.back().objectRay =
                m_tree.traversalData()->twoLevel->worldToObject[entry.instance].transformRay(m_ray);
        return true;
    }

    void onInstanceExited() override
    {
        m_entry.reset();
        m_leaf = m_tlasLeaf.node;
        addEvent(TraversalEvent::ExitInstance, m_tlasLeaf);
    }

    std::vector<TraversalEvent> events;

private:
    void addEvent(TraversalEvent::Kind kind, const NodeVisit& visit, Hit testedHit = {}, int sideCount = 0)
    {
        m_currentEvent = {kind,
                          visit.node,
                          visit.tNear,
                          visit.tFar,
                          testedHit,
                          sideCount,
                          m_currentEvent.closestHit,
                          stats,
                          std::move(m_currentEvent.stackEntries),
                          m_currentEvent.stackSize};
        if (m_entry)
            m_currentEvent.blasPosition = {*m_entry, std::exchange(m_currentEvent.node, m_tlasLeaf.node)};
        if (events.size() < maxTraversalEventCount)
            events.push_back(m_currentEvent);
    }

    void popStackEntry(const NodeVisit& visit)
    {
        if (m_entry)
            return;
        if (!m_currentEvent.stackEntries.empty() && m_currentEvent.stackEntries.back().first == visit.node)
            m_currentEvent.stackEntries.pop_back();
        m_currentEvent.stackSize -= m_currentEvent.stackSize > 0;
    }

    const Tree& m_tree;
    Ray m_ray;
    std::optional<uint32_t> m_entry; ///< Set in a BLAS, which was entered from `m_tlasLeaf`.
    NodeVisit m_tlasLeaf{};
    TraversalEvent m_currentEvent;
    uint32_t m_leaf = 0;
};

Text formatDistance(float t)
{
    return Text::fromLiteral(std::format("{:.4g}", t));
}

Text describeInstanceEntry(const TraversalEvent& event, const TwoLevelBvh& tree, const TlasEntry& entry)
{
    const auto formatVector = [](DVec3 vector) {
        return std::format("({:.4g}, {:.4g}, {:.4g})", vector.x, vector.y, vector.z);
    };
    return Text::tr("Enter instance %1. In its object space, the ray has origin %2 and direction %3; t is "
                    "the same in both spaces.")
        .arg(describeInstance(*tree.instancing, entry.instance))
        .arg(formatVector(DVec3(event.objectRay.origin) + tree.getBlas(entry).mesh->offset))
        .arg(formatVector(event.objectRay.direction));
}

Text describeTriangleTest(const TraversalEvent& event, uint32_t triangleNumber)
{
    if (event.closestHit == event.testedHit)
        return Text::tr("The ray hits triangle %1 at t = %2, the new closest hit.")
            .arg(triangleNumber)
            .arg(formatDistance(event.testedHit.t));
    if (std::isnan(event.testedHit.t))
        return Text::tr("The ray misses triangle %1.").arg(triangleNumber);
    return Text::tr(
               "Reject triangle %1: t = %2 is outside the ray interval or not closer than the closest hit.")
        .arg(triangleNumber)
        .arg(formatDistance(event.testedHit.t));
}

/// Returns an empty text for an event that a grid shares with the trees.
Text describeGridEvent(const TraversalEvent& event, const Tree& tree, const Grid& grid)
{
    const auto formatCell = [&] { return formatGridCell(grid, getNodePath(tree, event.node).back().box); };
    if (event.gridStep) {
        std::vector<std::string> distances;
        for (int axis = 0; axis < 3; ++axis)
            if (const float t = event.gridStep->boundaryDistances[axis]; grid.resolution()[axis] > 1)
                distances.push_back(std::format("{}: {:.4g}", "xyz"[axis], t < 1e18f ? t : infinity));
        return Text::tr("DDA step along %1, whose next cell boundary is the nearest (%2).")
            .arg(std::string(1, "xyz"[event.gridStep->axis]))
            .arg(joinStrings(distances, ", "));
    }
    switch (event.kind) {
    case TraversalEvent::Enter:
        return Text::tr("Visit cell %1 from t = %2 to %3. Triangles: %4.")
            .arg(formatCell())
            .arg(formatDistance(event.tNear))
            .arg(formatDistance(event.tFar))
            .arg(uint32_t{grid.nodes[event.node].count});
    case TraversalEvent::Prune:
        return Text::tr("Stop before cell %1: it starts at t = %2, beyond the closest hit at t = %3.")
            .arg(formatCell())
            .arg(formatDistance(event.tNear))
            .arg(formatDistance(event.closestHit.t));
    default:
        return {};
    }
}

/// `node` is the number of the event's node in its own level.
Text describeStep(const TraversalEvent& event, const Tree& tree, uint32_t node)
{
    if (const auto* grid = tree.accelerator.getIf<Grid>())
        if (Text description = describeGridEvent(event, tree, *grid); !description.isEmpty())
            return description;
    const auto formatMessage = [&](const Text& text) {
        return text.arg(node).arg(formatDistance(event.tNear)).arg(formatDistance(event.tFar));
    };
    switch (event.kind) {
    case TraversalEvent::TestBox:
        return formatMessage(
            event.tNear <= event.tFar
                ? Text::tr("The ray intersects the bounding box of node %1 from t = %2 to %3.")
                : Text::tr("The ray misses the bounding box of node %1, so its subtree is skipped."));
    case TraversalEvent::TestPlane:
        if (event.sideCount == 0)
            return formatMessage(Text::tr("At the split plane of node %1, traversal descends into the child "
                                          "that contains the ray at t = %2."));
        return formatMessage(
            event.sideCount == 2
                ? Text::tr(
                      "The ray crosses the split plane of node %1 at t = %3, so it intersects both children.")
                : Text::tr(
                      "The ray does not cross the split plane inside node %1, so one child is skipped."));
    case TraversalEvent::Enter:
        return formatMessage(
            event.closestHit
                ? Text::tr("Visit node %1 at t = %2: it may contain a closer hit.")
                : Text::tr(
                      "Visit node %1 at t = %2: it is next in traversal order, and there is no hit yet."));
    case TraversalEvent::Prune:
        return Text::tr("Cull node %1: its entry distance t = %2 is beyond the closest hit at t = %3.")
            .arg(node)
            .arg(formatDistance(event.tNear))
            .arg(formatDistance(event.closestHit.t));
    case TraversalEvent::TestTriangle:
        return describeTriangleTest(event, tree.mesh->getFileIndex(event.testedHit.triangle));
    case TraversalEvent::MailboxHit:
        return Text::tr("Skip triangle %1: it is in the mailbox, so it has already been tested.")
            .arg(tree.mesh->getFileIndex(event.testedHit.triangle));
    case TraversalEvent::Restart:
        return Text::tr("The short stack is empty but discarded entries on overflow, so traversal restarts "
                        "from the root.");
    case TraversalEvent::ExitInstance:
        return Text::tr("The BLAS is finished, so the ray returns to world space and the TLAS.");
    case TraversalEvent::EnterInstance:
    case TraversalEvent::Finish:
        break;
    }
    return event.closestHit ? Text::tr("Done: the ray hits triangle %1 at t = %2.")
                                  .arg(tree.mesh->getFileIndex(event.closestHit.triangle))
                                  .arg(formatDistance(event.closestHit.t))
                            : Text::tr("Done: the ray misses all triangles.");
}

} // namespace

std::vector<TraversalEvent> recordTraversal(const Tree& tree, const Ray& ray, Query query,
                                            const TraversalOptions& options)
{
    TraversalRecorder recorder(tree, ray);
    TraversalEvent finalEvent;
    traverseRays({tree, query, options, Progress(), &recorder}, {&ray, 1}, {&finalEvent.closestHit, 1},
                 {&finalEvent.stats, 1});
    const NodePath hitPath = findHitLeafPath(tree, ray, finalEvent.closestHit);
    finalEvent.node = hitPath.empty() ? 0 : hitPath.back().index;
    recorder.events.push_back(finalEvent);
    return std::move(recorder.events);
}

std::string formatGridCell(const Grid& grid, const Aabb& cell)
{
    const glm::ivec3 index = grid.findCell(cell);
    return std::format("({}, {}, {})", index.x, index.y, index.z);
}

Text describeEvent(const TraversalEvent& event, const Tree& tree)
{
    if (!event.blasPosition)
        return describeStep(event, tree, tree.getNodeNumber(event.node));
    const TwoLevelBvh& twoLevel = requireTwoLevel(tree);
    const TlasEntry& entry = twoLevel.entries[event.blasPosition->entry];
    if (event.kind == TraversalEvent::EnterInstance)
        return describeInstanceEntry(event, twoLevel, entry);
    return Text::tr("BLAS %1: %2")
        .arg(twoLevel.getInstance(entry).prototype)
        .arg(describeStep(event, tree, twoLevel.getBlas(entry).getNodeNumber(event.blasPosition->node)));
}

} // namespace raygrove::inline trace
