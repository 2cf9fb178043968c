#include "core/teaching/traversal_bugs.h"

#include "core/accel/node_view.h"
#include "core/teaching/fault_injection.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <ranges>

namespace raygrove {
namespace {

using enum TraversalBug;

/// A recursive single-precision traversal with Möller and Trumbore's test, independent of the simulation.
struct StudentTracer {
    const Tree& tree;
    std::optional<TraversalBug> bug;
    Ray ray;
    Hit closest;

    void intersectTriangle(uint32_t index)
    {
        const auto [a, b, c] = tree.mesh->getTriangle(index);
        const Vec3 pVec = glm::cross(ray.direction, c - a);
        const Vec3 qVec = glm::cross(ray.origin - a, b - a);
        const float determinant = glm::dot(b - a, pVec);
        if ((bug == BackfaceCulling && determinant < 0) ||
            (bug == AbsoluteEpsilon && std::abs(determinant) < 1e-3f))
            return;
        const float u = glm::dot(ray.origin - a, pVec) / determinant;
        const float v = glm::dot(ray.direction, qVec) / determinant;
        const float t = glm::dot(c - a, qVec) / determinant;
        const float tMin =
            std::max(bug == DistanceEpsilon ? 0.1f : 0, bug == SelfIntersection ? 0 : ray.tMin);
        if (u >= 0 && v >= 0 && u + v <= 1 && (t > tMin || bug == NegativeT) &&
            (t <= ray.tMax || bug == IgnoredTMax) && (t < closest.t || bug == LastHit))
            closest = {t, index};
    }

    bool intersectsBox(const Aabb& box) const
    {
        const Vec3 lower = (box.min - ray.origin) / ray.direction;
        const Vec3 upper = (box.max - ray.origin) / ray.direction;
        const float tNear = getMaxComponent(bug == NegativeDirection ? lower : glm::min(lower, upper));
        const float tFar = -getMaxComponent(-(bug == NegativeDirection ? upper : glm::max(lower, upper)));
        return (bug == StrictSlab ? tNear < tFar : tNear <= tFar) && tFar >= 0;
    }

    void visitNode(const NodeView& node)
    {
        if (!intersectsBox(node.box))
            return;
        for (const uint32_t triangle : node.triangles())
            if (!closest || bug != FirstHit)
                intersectTriangle(triangle);
        for (uint32_t childIndex = 0; childIndex < node.childCount(); ++childIndex)
            visitNode(node.getChild(childIndex));
    }
};

} // namespace

class TraversalBugsTest : public QObject {
    Q_OBJECT

    Progress m_progress;
    /// Random triangles in the unit cube, and axis-aligned ones, whose AABBs have no thickness.
    SharedMesh m_mesh = makeTriangleSoup(600, [soup = makeRandomTriangles(600)](uint32_t index, Random&) {
        Triangle triangle = soup->getTriangle(index);
        if (index % 3 == 0)
            triangle.a.y = triangle.b.y = triangle.c.y;
        return triangle;
    });

    /// Rays start inside the mesh. Every other one has a limited interval, unless `isUnbounded`.
    static std::vector<Ray> makeRays(bool isUnbounded = false)
    {
        Random random(5);
        std::vector<Ray> rays(1500);
        for (size_t index = 0; index < rays.size(); ++index) {
            const bool isLimited = index % 2 == 0 && !isUnbounded;
            rays[index] = {random.samplePoint({Vec3(0), Vec3(1)}), isLimited ? 0.02f : 0,
                           random.sampleUnitSphere() * 1.5f, isLimited ? 0.3f : infinity};
        }
        return rays;
    }

    static ReportedHit toReportedHit(const Hit& hit)
    {
        return hit ? ReportedHit{hit.triangle, hit.t} : ReportedHit();
    }

    static HitTable traceAsStudent(const Tree& tree, std::span<const Ray> rays,
                                   std::optional<TraversalBug> bug)
    {
        HitTable table;
        for (const Ray& ray : rays) {
            StudentTracer tracer{tree, bug, ray};
            if (const auto root = NodeView::fromRoot(tree.accelerator))
                tracer.visitNode(*root);
            tracer.closest.triangle += tracer.closest && bug == OneBasedIndices;
            tracer.closest.t *= bug == NormalizedDirection ? glm::length(ray.direction) : 1;
            table.hits.push_back(toReportedHit(tracer.closest));
        }
        return table;
    }

    HitTable traceWithFault(const Tree& tree, std::span<const Ray> rays, InjectedFault fault,
                            const FaultParameters& parameters = {})
    {
        std::vector<Hit> hits(rays.size());
        std::vector<TraversalStats> stats(rays.size());
        traceWithStats(injectFaults(tree, fault, m_progress, parameters), Query::ClosestHit, {}, rays, hits,
                       stats, m_progress);
        return {{std::from_range, hits | std::views::transform(toReportedHit)},
                {std::from_range, stats | std::views::transform(&TraversalStats::visitedNodeCount)},
                {std::from_range, stats | std::views::transform(&TraversalStats::triangleTestCount)}};
    }

    std::vector<BugMatch> findBugs(const Tree& tree, std::span<const Ray> rays, const HitTable& table)
    {
        return findReproducingBugs(tree, {tree.mesh, rays, Query::ClosestHit, table, m_progress}, m_progress);
    }

    static QList<TraversalBug> listBugs(const std::vector<BugMatch>& matches)
    {
        QList<TraversalBug> bugs;
        for (const BugMatch& match : matches)
            bugs += match.bug;
        return bugs;
    }

    /// A closed height field of 12 × 12 quads, whose vertices have integer x and z.
    static SharedMesh makeHeightField()
    {
        const auto getVertex = [](int x, int z) { return Vec3(x, 0.3f * std::sin(1.3f * x + 2.1f * z), z); };
        return makeTriangleSoup(288, [&](uint32_t index, Random&) {
            const int x = index / 2 % 12;
            const int z = index / 24;
            return index % 2 == 0
                       ? Triangle{getVertex(x, z), getVertex(x, z + 1), getVertex(x + 1, z)}
                       : Triangle{getVertex(x + 1, z + 1), getVertex(x + 1, z), getVertex(x, z + 1)};
        });
    }

    /// Rays aimed at vertices and edges; a quarter of them are vertical.
    static std::vector<Ray> aimAtEdges(const Mesh& mesh)
    {
        Random random(2);
        std::vector<Ray> rays(2000);
        for (size_t index = 0; index < rays.size(); ++index) {
            const Triangle triangle = mesh.getTriangle(random.uniformInt(mesh.triangleCount()));
            const Vec3 target =
                index % 2 == 0 ? triangle.a : glm::mix(triangle.b, triangle.c, random.nextFloat());
            const Vec3 origin =
                target + Vec3(0, 9, 0) + (index % 4 == 0 ? Vec3(0) : 4.0f * random.sampleUnitSphere());
            rays[index] = {origin, 0, target - origin};
        }
        return rays;
    }

private Q_SLOTS:
    void correctTraversalHasNoMismatch()
    {
        const std::vector<Ray> rays = makeRays();
        const auto tree = buildTestTree(m_mesh, "bvh-median");
        const HitTable table = traceAsStudent(*tree, rays, {});
        QCOMPARE_GT(std::ranges::count_if(table.hits, &ReportedHit::operator bool), 200);
        const HitTableComparison comparison(m_mesh, rays, Query::ClosestHit, table, m_progress);
        QVERIFY(comparison.mismatchIndices.empty());
        QVERIFY(findReproducingBugs(*tree, comparison, m_progress).empty());
    }

    void studentBugIsNamed_data()
    {
        QTest::addColumn<TraversalBug>("bug");
        QTest::addColumn<double>("threshold");
        for (const auto& [name, bug] : {std::pair{"culling", BackfaceCulling},
                                        {"strict slab", StrictSlab},
                                        {"first hit", FirstHit},
                                        {"last hit", LastHit},
                                        {"negative direction", NegativeDirection},
                                        {"negative t", NegativeT},
                                        {"tmin", SelfIntersection},
                                        {"tmax", IgnoredTMax},
                                        {"one-based", OneBasedIndices},
                                        {"normalized", NormalizedDirection}})
            QTest::newRow(name) << bug << 0.0;
        QTest::newRow("determinant epsilon") << AbsoluteEpsilon << 1e-3;
        QTest::newRow("distance epsilon") << DistanceEpsilon << 0.1;
    }

    void studentBugIsNamed()
    {
        QFETCH(const TraversalBug, bug);
        QFETCH(const double, threshold);
        const std::vector<Ray> rays = makeRays();
        const auto tree = buildTestTree(m_mesh, "bvh-median", {.leafSize = bug == StrictSlab ? 1 : 4});
        HitTable table = traceAsStudent(*tree, rays, bug);
        const std::vector<BugMatch> matches = findBugs(*tree, rays, table);
        QCOMPARE(listBugs(matches), QList{bug});
        QCOMPARE(matches.front().threshold.value_or(FittedThreshold()).value, threshold);

        // One row that the bug does not explain leaves the cause unknown.
        const auto hit = std::ranges::find_if(table.hits, &ReportedHit::operator bool);
        hit->t = hit->t.value_or(0) + 0.01;
        QVERIFY(findBugs(*tree, rays, table).empty());
    }

    void injectedFaultIsNamed_data()
    {
        QTest::addColumn<InjectedFault>("fault");
        QTest::addColumn<TraversalBug>("bug");
        QTest::addColumn<QString>("builder");
        QTest::newRow("division") << InjectedFault::UnguardedDivision << TraversalBug::UnguardedDivision
                                  << "bvh-binned";
        QTest::newRow("box test") << NonConservativeBoxTest << NonConservativeBox << "bvh-binned";
        QTest::newRow("cracks") << NonWatertightTest << NonWatertight << "bvh-binned";
        QTest::newRow("beyond cell") << InjectedFault::HitBeyondCell << TraversalBug::HitBeyondCell
                                     << "kd-midpoint";
        QTest::newRow("straddlers") << InjectedFault::OneSidedStraddlers << TraversalBug::OneSidedStraddlers
                                    << "kd-sah";
    }

    void injectedFaultIsNamed()
    {
        QFETCH(const InjectedFault, fault);
        QFETCH(const TraversalBug, bug);
        QFETCH(const QString, builder);
        const bool isKd = builder.startsWith("kd");
        const auto tree = buildTestTree(isKd ? m_mesh : makeHeightField(), builder.toStdString());
        const std::vector<Ray> rays = isKd ? makeRays(true) : aimAtEdges(*tree->mesh);
        QCOMPARE(listBugs(findBugs(*tree, rays, traceWithFault(*tree, rays, fault))), QList{bug});
    }

    void stackSizeIsFitted()
    {
        const auto tree = buildTestTree(m_mesh, "bvh-binned");
        const std::vector<Ray> rays = makeRays(true);
        const auto matches = findBugs(
            *tree, rays, traceWithFault(*tree, rays, InjectedFault::StackOverflow, {.stackSize = 4}));
        QCOMPARE(listBugs(matches), QList{TraversalBug::StackOverflow});
        QCOMPARE(matches.front().threshold.value_or(FittedThreshold()).value, 4);
    }

    void paddingIsFittedFromCounts()
    {
        const auto tree = buildTestTree(m_mesh, "bvh-binned");
        const std::vector<Ray> rays = makeRays();
        HitTable table = traceWithFault(*tree, rays, InjectedFault::InflatedBoxes,
                                        {.inflation = 0.005f / getMaxComponent(m_mesh->bounds.size())});
        const auto matches = findBugs(*tree, rays, table);
        QCOMPARE(listBugs(matches), QList{TraversalBug::InflatedBoxes});
        QCOMPARE(matches.front().threshold.value_or(FittedThreshold()).value, 0.005);
        ++table.triangleTestCounts[0];
        QVERIFY(findBugs(*tree, rays, table).empty());
    }

    void unboundedSplittingIsNamedOnlyIfItChangesTheCounts()
    {
        const std::vector<Ray> rays = makeRays(true);
        const SharedMesh duplicates =
            makeTriangleSoup(400, [&](uint32_t index, Random&) { return m_mesh->getTriangle(index / 20); });
        for (const SharedMesh& mesh : {duplicates, m_mesh}) {
            const auto tree = buildTestTree(mesh, "bvh-binned");
            QCOMPARE(listBugs(findBugs(*tree, rays,
                                       traceWithFault(*tree, rays, InjectedFault::UnboundedSplitting))),
                     mesh == duplicates ? QList{TraversalBug::UnboundedSplitting} : QList<TraversalBug>());
        }
    }

    void invalidTreeIsNamedBeforeTheTraversal()
    {
        Bvh bvh = *buildTestTree(m_mesh, "bvh-median")->accelerator.getIf<Bvh>();
        bvh.nodes[1].box.max.y -= 0.4f;
        const Tree tree = importTestTree(m_mesh, bvh);
        const std::vector<Ray> rays = makeRays(true);
        QCOMPARE(listBugs(findBugs(tree, rays, traceAsStudent(tree, rays, {}))), QList{InvalidTree});
    }

    void silhouetteIsWithinRoundingButSharedEdgeLeaks()
    {
        const SharedMesh mesh = makeHeightField();
        const std::vector<Ray> rays{
            {{0, 5, 3.5f}, 0, {0, -1, 0}}, {{4, 5, 3.5f}, 0, {0, -1, 0}}, {{4.2f, 5, 3.5f}, 0, {0, -1, 0}}};
        const HitTable table{std::vector<ReportedHit>(3)};
        const HitTableComparison comparison(mesh, rays, Query::ClosestHit, table, m_progress);
        QVERIFY(comparison.outcomes ==
                std::vector({HitOutcome::WithinRounding, HitOutcome::Leak, HitOutcome::Missed}));
    }
};

} // namespace raygrove

int traversal_bugs_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TraversalBugsTest>(argc, argv);
}

#include "traversal_bugs_test.moc"
