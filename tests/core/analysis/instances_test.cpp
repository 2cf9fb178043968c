// Tests instanced scenes, and the costs, findings and updates of two-level BVHs.
#include "core/analysis/diagnosis/scene_costs.h"
#include "core/analysis/diagnostics.h"
#include "core/analysis/probe_rays.h"
#include "core/analysis/tree_statistics.h"
#include "core/analysis/two_level/instance_metrics.h"
#include "core/editing/tree_update.h"
#include "core/scene/file_indices.h"
#include "core/scene/objects.h"
#include "core/scene/remesh.h"
#include "core/scene/report.h"
#include "core/trace/counted/recording.h"
#include "tests/support/files.h"
#include "tests/support/instanced_scenes.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"
#include "tests/support/verification.h"

#include <algorithm>
#include <numbers>

namespace raygrove {

class InstancesTest : public QObject {
    Q_OBJECT

    Progress m_progress;
    SharedMesh m_unflattened = makeUnflattenedScene();
    SharedMesh m_unitTriangle = makeUnitTriangles({{0, 0, 0}});

    static glm::dmat4 makeShift(DVec3 offset) { return glm::translate(glm::dmat4(1), offset); }

    static SharedMesh makeScene(const std::vector<SharedMesh>& prototypes,
                                const std::vector<glm::dmat4>& transforms)
    {
        return makeInstancedScene(prototypes, transforms.size(),
                                  [&](size_t index) { return transforms[index]; });
    }

    /// Unit triangles at z = 0 and z = 3, of which the second is twice as large.
    SharedMesh makeTwoLayers() const
    {
        return makeScene({m_unitTriangle}, {glm::dmat4(1), glm::scale(makeShift({0, 0, 3}), DVec3(2))});
    }

private Q_SLOTS:
    void unflattenedTrianglesEqualFlattenedOnes()
    {
        const SharedMesh flattened =
            makeRandomScene({makeRandomTriangles(20), makeRandomTriangles(7, 2)}, 30, 1, 5);
        Mesh unflattened{.instancing = flattened->instancing};
        unflattened.updateBounds();
        QCOMPARE(unflattened.triangleCount(), 15U * 27);
        QCOMPARE_LT(glm::distance(unflattened.bounds.min, flattened->bounds.min), 1e-5f);
        QCOMPARE_LT(glm::distance(unflattened.bounds.max, flattened->bounds.max), 1e-5f);
        QCOMPARE_LT(std::abs(unflattened.area() / flattened->area() - 1), 0.02);
        for (uint32_t index = 0; index < flattened->triangleCount(); ++index) {
            QCOMPARE_LT(glm::distance(unflattened.getTriangle(index).a, flattened->getTriangle(index).a),
                        1e-5f);
            QCOMPARE_LT(glm::distance(unflattened.getTriangle(index).b, flattened->getTriangle(index).b),
                        1e-5f);
        }
    }

    void twoLevelHitsEqualThoseOfTheFlattenedScene()
    {
        const SharedMesh mesh = makeRandomScene({makeRandomTriangles(200)}, 40, 2);
        const std::vector<Ray> rays = generateRandomRays(*mesh, 2000, 1);
        const std::vector<Hit> expected = traceRays(*buildTestTree(mesh, "brute"), rays);
        const std::vector<Hit> actual = traceRays(*buildTestTree(mesh, "tlas"), rays);
        QCOMPARE_GT(std::ranges::count_if(expected, [](const Hit& hit) { return bool(hit); }), 100);
        QVERIFY(std::ranges::equal(actual, expected, {}, &Hit::triangle, &Hit::triangle));
    }

    void singularTransformGetsATransformedPrototype()
    {
        const SharedMesh mesh =
            makeScene({m_unitTriangle}, {glm::dmat4(1), glm::scale(makeShift({5, 0, 0}), {2, 2, 0})});
        QCOMPARE(mesh->instancing->prototypes.size(), 2U);
        QCOMPARE(
            traceRays(*buildTestTree(mesh, "tlas"), std::array{Ray{{6.5f, 0.2f, 2}, 0, {0, 0, -1}}}).front(),
            (Hit{2, 1}));
    }

    void unflattenedSceneVerifiesAndRefusesFlatOperations()
    {
        QVERIFY(!m_unflattened->isFlattened());
        QCOMPARE(m_unflattened->triangleCount(), 60'000'000U);
        QCOMPARE(verifyTestTree(buildTestTree(m_unflattened, "tlas"), 64).failures.size(), 0U);
        const QString expected = "its 20,000 instances have 60,000,000 triangles";
        VERIFY_CONTAINS(captureErrorMessage([&] { buildTestTree(m_unflattened, "kd-sah"); }), expected);
        VERIFY_CONTAINS(captureErrorMessage([&] { subdivideMesh(*m_unflattened, 1, m_progress); }), expected);
        VERIFY_CONTAINS(captureErrorMessage([&] { computeMeshReport(*m_unflattened, m_progress); }),
                        expected);
    }

    void filterObjectsKeepsFileIndicesOfUnflattenedScene()
    {
        const Mesh reduced = filterObjects(*m_unflattened, {.hidden = {"instance 0"}});
        QVERIFY(!reduced.isFlattened());
        QCOMPARE(reduced.getFileIndex(5), 3005U);
        QVERIFY(findTriangleIndex(reduced, 3005) == 5U && !findTriangleIndex(reduced, 5));
        QCOMPARE(findObjectName(reduced, 5), "instance 1");
        const Mesh isolated = filterObjects(*m_unflattened, {.isolated = {"instance 2", "instance 7"}});
        QCOMPARE(isolated.triangles.size(), 6000U);
        QCOMPARE(isolated.getFileIndex(3001), 21'001U);
        QCOMPARE_LT(glm::distance(isolated.getTriangle(3001).b, m_unflattened->getTriangle(21'001).b), 1e-4f);
    }

    void traversalCountsBothLevels()
    {
        // The ray misses the first triangle but not its AABB, and hits the second.
        const auto tree = buildTestTree(makeTwoLayers(), "tlas");
        const Ray ray{{0.9f, 0.9f, -1}, 0, {0, 0, 1}};
        const TraversalStats stats = computeTraversalStats(*tree, ray);
        QCOMPARE(stats.enteredInstanceCount, 2U);
        QCOMPARE(stats.blasNodeCount, 2U);
        QCOMPARE(stats.visitedNodeCount, 5U);
        QCOMPARE(stats.offPathNodeCount, 2U);

        QStringList steps;
        for (const TraversalEvent& event : recordTraversal(*tree, ray, Query::ClosestHit, {}))
            steps += QString::fromStdString(describeEvent(event, *tree).toEnglish());
        VERIFY_CONTAINS(steps.join('\n'), "Enter instance 1 (instance 1). In its object space, the ray has "
                                          "origin (0.45, 0.45, -2) and direction (0, 0, 0.5)");
        QCOMPARE(steps.last(), "Done: the ray hits triangle 1 at t = 4.");
    }

    void sahCostScalesEachBlasByItsInstance()
    {
        // Half-areas: 16 for the root, then 1 and 4, each for entering and for one triangle.
        const auto tree = buildTestTree(makeTwoLayers(), "tlas");
        QCOMPARE(computeTreeStatistics(*tree, m_progress).total.sahCost, 26.0 / 16);
        const TwoLevelMetrics metrics = measureTwoLevelTree(*tree, m_progress);
        QCOMPARE(metrics.instances.at(1).sahFraction, 8.0 / 26);
        QCOMPARE(metrics.blases.at(0).instanceCount, 2U);
        QCOMPARE(metrics.blases.at(0).costliestInstance, 1U);
    }

    void sceneCostsDivideEachInstanceAmongItsTriangles()
    {
        // Of the cost of 26, the root has 16 and the instances 2 and 8.
        const SceneCosts costs =
            computeSceneCosts(*buildTestTree(makeTwoLayers(), "tlas"), {}, {{0, 3}, {1, 1}}, m_progress);
        QCOMPARE(costs.objects.at(0).object, "instance 1");
        QCOMPARE(costs.objects.at(0).sahFraction, 8.0 / 26);
        QCOMPARE(costs.objects.at(1).testCount, 3U);
        QCOMPARE(costs.triangles.at(0).triangle, 1U);
        QCOMPARE(costs.triangles.at(1).sahFraction, 2.0 / 26);
        QCOMPARE(costs.tlasFraction, 16.0 / 26);
    }

    void rebraidingNeverRaisesTheCost_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 12; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void rebraidingNeverRaisesTheCost()
    {
        QFETCH(const int, seed);
        const SharedMesh mesh = makeRandomScene({makeRandomTriangles(40)}, 60, seed, 0.1f * seed);
        const auto computeCost = [&](int rebraidFactor) {
            return computeTreeStatistics(*buildTestTree(mesh, "tlas",
                                                        {.tlasBuilder = &getBuilder("bvh-median"),
                                                         .rebraidFactor = rebraidFactor}),
                                         m_progress)
                .total.sahCost;
        };
        QCOMPARE_LE(computeCost(4), computeCost(1));
    }

    void instanceMetricsMeasureEmptinessAndOverlap()
    {
        // Rotated by 45 degrees, a unit square has an AABB of area 2, which covers 1 / sqrt(2) of the first.
        const auto tree = buildTestTree(
            makeScene({m_unitTriangle},
                      {glm::dmat4(1), glm::rotate(glm::dmat4(1), std::numbers::pi / 4, {0, 0, 1})}),
            "tlas");
        const TwoLevelMetrics metrics = measureTwoLevelTree(*tree, m_progress);
        QCOMPARE(metrics.instances.at(0).emptyFraction, 0.0);
        QCOMPARE(float(metrics.instances.at(1).emptyFraction), 0.5f);
        QCOMPARE(float(metrics.instances.at(0).overlap), std::sqrt(0.5f));
    }

    void diagnosisNamesInstanceCauses_data()
    {
        QTest::addColumn<SharedMesh>("mesh");
        QTest::addColumn<QString>("expectedKinds");
        QTest::addColumn<bool>("hasRemedy");
        const SharedMesh blob = makeRandomTriangles(300);
        const SharedMesh twoParts = std::make_shared<const Mesh>(flattenInstances(
            std::array{MeshInstance{blob.get()}, MeshInstance{blob.get(), makeShift(DVec3(30))}},
            m_progress));
        const auto shiftBy = [](double step) {
            return [=](size_t index) { return makeShift({step * index, 0, 0}); };
        };
        const auto tiltRod = [](size_t index) {
            return glm::scale(glm::rotate(makeShift({50.0 * index, 0, 0}), 0.8, {0, 1, 1}), {30, 1, 1});
        };
        QTest::newRow("disjoint") << makeInstancedScene({blob}, 8, shiftBy(3)) << "" << false;
        QTest::newRow("diagonal rods")
            << makeInstancedScene({blob}, 4, tiltRod) << "loose_instances" << false;
        QTest::newRow("distant parts")
            << makeInstancedScene({twoParts}, 8, shiftBy(3)) << "overlapping_instances split_meshes" << true;
        QTest::newRow("coincident meshes")
            << makeInstancedScene({blob, makeRandomTriangles(300, 2), makeRandomTriangles(300, 3)}, 3,
                                  shiftBy(0))
            << "merge_meshes" << true;
    }

    void diagnosisNamesInstanceCauses()
    {
        QFETCH(const SharedMesh, mesh);
        QFETCH(const bool, hasRemedy);
        QStringList kinds;
        for (const Diagnostic& diagnostic :
             diagnoseTree(*buildTestTree(mesh, "tlas"), m_progress).diagnostics) {
            kinds += getKey(diagnostic.kind);
            QVERIFY(diagnostic.objects.at(0).starts_with("instance "));
            QVERIFY(diagnostic.remedy || !hasRemedy);
            if (const std::optional<Remedy>& remedy = diagnostic.remedy) {
                const TreeBuild& build = std::get<Rebuild>(remedy->action).build;
                const auto repaired = buildTestTree(mesh, build.builder->name(), build.settings);
                QCOMPARE(computeTreeStatistics(*repaired, m_progress).total.sahCost, remedy->costAfter);
            }
        }
        kinds.sort();
        QTEST(kinds.join(' '), "expectedKinds");
    }

    void rebraidingOpensOnlyOverlappingInstancesWithinItsBudget()
    {
        const auto countEntries = [](double spacing) {
            const SharedMesh mesh = makeInstancedScene({makeRandomTriangles(300)}, 50, [&](size_t index) {
                return makeShift({spacing * index, 0, 0});
            });
            return buildTestTree(mesh, "tlas", {.rebraidFactor = 4})
                ->accelerator.getIf<TwoLevelBvh>()
                ->entries.size();
        };
        QCOMPARE(countEntries(3), 50U);
        QCOMPARE_GT(countEntries(0.01), 100U);
        QCOMPARE_LE(countEntries(0.01), 200U);
    }

    void updateChangesOnlyTheTlas_data()
    {
        QTest::addColumn<MotionKind>("kind");
        QTest::addColumn<UpdateStrategy>("strategy");
        for (const MotionKind kind : {MotionKind::Instances, MotionKind::RigidObject})
            for (const UpdateStrategy strategy :
                 {UpdateStrategy::NoUpdate, UpdateStrategy::RefitAll, UpdateStrategy::RefitPaths,
                  UpdateStrategy::Rebuild, UpdateStrategy::PeriodicRebuild})
                QTest::addRow("motion %d, %s", int(kind), getLabel(strategy, 4).toEnglish().c_str())
                    << kind << strategy;
    }

    void updateChangesOnlyTheTlas()
    {
        QFETCH(const MotionKind, kind);
        QFETCH(const UpdateStrategy, strategy);
        const SharedMesh mesh = makeRandomScene({makeRandomTriangles(50)}, 20, 4);
        const auto tree = buildTestTree(mesh, "tlas", {.rebraidFactor = 2});
        const Tree updated = updateTree(*tree, {.restMesh = mesh, .kind = kind, .amplitude = 1, .frame = 10},
                                        strategy, 4, m_progress);
        QVERIFY(updated.accelerator.getIf<TwoLevelBvh>()->blases ==
                tree->accelerator.getIf<TwoLevelBvh>()->blases);
        QCOMPARE(updated.validation.isValid(), strategy != UpdateStrategy::NoUpdate);
        if (strategy == UpdateStrategy::NoUpdate)
            return;
        const std::vector<Ray> rays = generateRandomRays(*updated.mesh, 2000, 1);
        QVERIFY(std::ranges::equal(traceRays(updated, rays),
                                   traceRays(*buildTestTree(updated.mesh, "brute"), rays), {}, &Hit::triangle,
                                   &Hit::triangle));
    }

    void refitRefusesADeformingMotion()
    {
        const auto tree = buildTestTree(makeTwoLayers(), "tlas");
        VERIFY_CONTAINS(captureErrorMessage([&] {
                            updateTree(*tree, {tree->mesh, MotionKind::Wave}, UpdateStrategy::RefitAll, 4,
                                       m_progress);
                        }),
                        "this motion deforms an instance");
    }
};

} // namespace raygrove

int instances_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::InstancesTest>(argc, argv);
}

#include "instances_test.moc"
