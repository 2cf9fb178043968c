// Tests every builder and traversal algorithm against brute force.
#include "core/accel/two_level/two_level_builder.h"
#include "core/accel/validation/validation.h"
#include "core/analysis/probe_rays.h"
#include "core/scene/samples/samples.h"
#include "core/trace/hit_comparison.h"
#include "tests/support/embree_scene.h"
#include "tests/support/instanced_scenes.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <hwy/targets.h>

#include <QObject>
#include <algorithm>
#include <ranges>

namespace raygrove {
namespace {

std::vector<Ray> makeTestRays(const Mesh& mesh, size_t rayCount, uint64_t seed)
{
    std::vector<Ray> rays = generateTargetedRays(mesh, rayCount - rayCount / 3, seed);
    rays.append_range(generateRandomRays(mesh, rayCount / 3, seed));
    return rays;
}

std::vector<TraversalOptions> listTraversalOptions()
{
    std::vector<TraversalOptions> optionSets;
    for (const StackKind stackKind : {StackKind::Full, StackKind::Short, StackKind::Stackless})
        for (int bits = 0; bits < 8; ++bits)
            optionSets.push_back(
                {bool(bits & 1), bool(bits & 2), bool(bits & 2), bool(bits & 4), stackKind, bits % 3});
    return optionSets;
}

/// Describes the first mismatch between `hits` and `expectedHits`; empty if there is none.
std::string findFirstMismatch(const Tree& tree, Query query, std::span<const Ray> rays,
                              std::span<const Hit> hits, std::span<const Hit> expectedHits)
{
    for (size_t index = 0; index < rays.size(); ++index)
        if (const auto errorMessage =
                describeMismatch(*tree.mesh, query, rays[index], hits[index], expectedHits[index]))
            return tree.origin().spec() + ": " + errorMessage->toEnglish();
    return {};
}

std::string checkKernels(const Tree& tree, const Tree& bruteForce, std::span<const Ray> rays)
{
    const std::vector<Hit> expectedHits = traceRays(bruteForce, rays);
    std::string errors;
    for (const Query query : {Query::ClosestHit, Query::AnyHit})
        errors += findFirstMismatch(tree, query, rays, traceRays(tree, rays, query), expectedHits);

    // Coherent packets that resemble a tile's shadow rays: `baseRay` plus jittered copies of it.
    Random random(7);
    for (const Ray& baseRay : rays.last(12)) {
        std::vector<Ray> packet(50, {baseRay.origin, 0, baseRay.direction, 1.0f + random.uniformInt(2)});
        for (Ray& ray : packet | std::views::drop(1)) {
            const float spread = 0.02f * random.uniformInt(2) * glm::length(baseRay.direction);
            ray.origin += spread * random.sampleUnitSphere();
            ray.direction =
                baseRay.at(1) - ray.origin + spread * random.uniformInt(3) * random.sampleUnitSphere();
        }
        errors += findFirstMismatch(tree, Query::AnyHit, packet, traceRays(tree, packet, Query::AnyHit),
                                    traceRays(bruteForce, packet));
    }

    // A tile of rays with a common origin, `rays[0].origin`, directed at the target points of `rays`.
    std::vector<Ray> tileRays;
    for (const Ray& ray : rays.first(raysPerTile))
        tileRays.push_back({rays[0].origin, 0, ray.at(1) - rays[0].origin});
    for (const float tMin : {0.0f, 0.9f}) {
        for (Ray& ray : tileRays)
            ray.tMin = tMin;
        std::vector<Hit> hits(raysPerTile);
        intersectTileRays(tree, tileRays, hits, Progress());
        if (const std::string error =
                findFirstMismatch(tree, Query::ClosestHit, tileRays, hits, traceRays(bruteForce, tileRays));
            !error.empty())
            return "in a tile, " + error;
    }
    return errors;
}

std::string checkTraversals(const Tree& tree, const Tree& bruteForce, std::span<const Ray> rays)
{
    const std::vector<Hit> expectedHits = traceRays(bruteForce, rays);
    std::vector<Hit> hits(rays.size());
    std::vector<TraversalStats> stats(rays.size());
    std::string errors;
    for (const TraversalOptions& options : listTraversalOptions()) {
        for (const Query query : {Query::ClosestHit, Query::AnyHit}) {
            traceWithStats(tree, query, options, rays, hits, stats, Progress());
            errors += findFirstMismatch(tree, query, rays, hits, expectedHits);
            for (size_t index = 0; index < rays.size() && options.stack == StackKind::Full; ++index)
                if (stats[index] != computeTraversalStats(tree, rays[index], options, query))
                    return tree.origin().spec() +
                           ": batch and single-ray traversal statistics differ for ray " +
                           std::to_string(index);
        }
    }
    return errors;
}

BuildSettings makeRandomSettings(Random& random)
{
    return {int(1 + random.uniformInt(8)),
            random.uniformInt(4) ? std::nullopt : std::optional<int>(random.uniformInt(12)),
            random.uniformFloat(0, 3),
            random.uniformFloat(0.2f, 3),
            int(2 + random.uniformInt(40)),
            random.nextFloat() / 2,
            int(random.uniformInt(3)),
            2 << random.uniformInt(4),
            int(random.uniformInt(6)),
            0.7f * random.uniformInt(3),
            int(5 * random.uniformInt(3)),
            int(1 + random.uniformInt(20)),
            int(random.uniformInt(5))};
}

std::string getFirstValidationError(const Tree& tree)
{
    const ValidationReport report = validateTree(tree, Progress());
    return report.isValid() ? "" : report.errors.front().message.toEnglish();
}

} // namespace

class ExactnessTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void randomTreesMatchBruteForceOnEverySimdTarget_data()
    {
        QTest::addColumn<int64_t>("target");
        QTest::addColumn<std::string>("builder");
        for (const int64_t target : hwy::SupportedAndGeneratedTargets())
            for (const std::string& builder : getBuilderNames())
                QTest::addRow("%s, %s", hwy::TargetName(target), builder.c_str()) << target << builder;
    }

    void randomTreesMatchBruteForceOnEverySimdTarget()
    {
        QFETCH(const int64_t, target);
        QFETCH(const std::string, builder);
        hwy::SetSupportedTargetsForTest(target);
        for (uint64_t seed = 0; seed < 4; ++seed) {
            Random random(seed, target + qHash(QString::fromStdString(builder), 0));
            const SharedMesh mesh = makeRandomTriangles(1 + random.uniformInt(400), seed);
            const auto bruteForce = buildTestTree(mesh, "brute");
            const std::vector<Ray> rays = makeTestRays(*mesh, 120, seed);
            const auto tree = buildTestTree(mesh, builder, makeRandomSettings(random));
            QCOMPARE(getFirstValidationError(*tree), "");
            QCOMPARE(checkKernels(*tree, *bruteForce, rays), "");
            QCOMPARE(checkTraversals(*tree, *bruteForce, std::span(rays).subspan(60, 30)), "");
        }
    }

    void twoLevelTreesMatchInstancedBruteForce_data()
    {
        QTest::addColumn<int64_t>("target");
        QTest::addColumn<int>("seed");
        int seed = 0;
        for (const int64_t target : hwy::SupportedAndGeneratedTargets())
            for (int repeat = 0; repeat < 6; ++repeat, ++seed)
                QTest::addRow("%s, seed %d", hwy::TargetName(target), seed) << target << seed;
    }

    void twoLevelTreesMatchInstancedBruteForce()
    {
        QFETCH(const int64_t, target);
        QFETCH(const int, seed);
        hwy::SetSupportedTargetsForTest(target);
        Random random(seed);
        const auto selectBuilder = [&](auto isEligible) {
            auto builders = getBuilders() | std::views::filter(isEligible);
            return &*std::ranges::next(builders.begin(), random.uniformInt(std::ranges::distance(builders)));
        };
        const SharedMesh mesh = makeRandomScene(
            {makeRandomTriangles(60, seed), makeUnitTriangles({{0, 0, 0}}), makeRandomTriangles(9)},
            2 + random.uniformInt(60), seed, seed % 3 == 0 ? 300 : 0.2f);
        BuildSettings settings = makeRandomSettings(random);
        settings.blasBuilder = selectBuilder(canBuildBlas);
        settings.tlasBuilder = selectBuilder(canBuildTlas);
        settings.rebraidFactor = 1 + seed % 2 * random.uniformInt(8);
        const auto tree = buildTestTree(mesh, "tlas", settings);
        const Tree reference = makeReferenceTree(*tree, Progress());
        const std::vector<Ray> rays = makeTestRays(*mesh, 600, seed);
        QCOMPARE(getFirstValidationError(*tree), "");
        QCOMPARE(checkKernels(*tree, reference, rays), "");
        QCOMPARE(checkTraversals(*tree, reference, std::span(rays).first(30)), "");
    }

    void pathologicalPrototypesMatchInstancedBruteForce_data()
    {
        QTest::addColumn<SharedMesh>("prototype");
        for (const auto& [name, mesh] : makePathologicalMeshes(40))
            QTest::newRow(name) << mesh;
    }

    void pathologicalPrototypesMatchInstancedBruteForce()
    {
        QFETCH(const SharedMesh, prototype);
        const SharedMesh mesh =
            makeRandomScene({prototype}, 12, 3, getMaxComponent(prototype->bounds.size()));
        const auto tree = buildTestTree(mesh, "tlas", {.leafSize = 1, .rebraidFactor = 16});
        const Tree reference = makeReferenceTree(*tree, Progress());
        const std::vector<Ray> rays = makeTestRays(*mesh, 600, 5);
        QCOMPARE(getFirstValidationError(*tree), "");
        QCOMPARE(checkKernels(*tree, reference, rays), "");
        QCOMPARE(checkTraversals(*tree, reference, std::span(rays).first(16)), "");
    }

    void pathologicalMeshesMatchBruteForceForEveryBuilder_data() { addPathologicalMeshRows(300); }

    void pathologicalMeshesMatchBruteForceForEveryBuilder()
    {
        QFETCH(const SharedMesh, mesh);
        QFETCH(const std::string, builder);
        const auto bruteForce = buildTestTree(mesh, "brute");
        const std::vector<Ray> rays = makeTestRays(*mesh, 300, 5);
        const auto tree = buildTestTree(mesh, builder, {.leafSize = 2});
        QCOMPARE(getFirstValidationError(*tree), "");
        QCOMPARE(checkKernels(*tree, *bruteForce, rays), "");
        QCOMPARE(checkTraversals(*tree, *bruteForce, std::span(rays).first(16)), "");
    }

    void treesAndHitsAreIndependentOfSimdTarget()
    {
        const SharedMesh mesh = makeRandomTriangles(3000);
        const std::vector<Ray> rays = makeTestRays(*mesh, 2000, 1);
        const auto expectedTree = buildTestTree(mesh, "bvh-binned");
        const auto buildAccelerators = [&] {
            return std::array{
                buildTestTree(mesh, "bvh-spatial", {.binCount = 70})->accelerator,
                buildTestTree(mesh, "bvh-ploc")->accelerator, buildTestTree(mesh, "kd-sah")->accelerator,
                buildTestTree(mesh, "kd-binned", {.maxDepth = 12, .binCount = 21})->accelerator};
        };
        const auto expectedAccelerators = buildAccelerators();
        QCOMPARE_GT(expectedAccelerators[0].getIf<Bvh>()->primIndices.size(), size_t{3000});
        for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            const auto tree = buildTestTree(mesh, "bvh-binned");
            QVERIFY(tree->accelerator == expectedTree->accelerator);
            QVERIFY(buildAccelerators() == expectedAccelerators);
            QVERIFY(traceRays(*tree, rays) == traceRays(*expectedTree, rays));
        }
    }

    void hitsAreIndependentOfDirectionLength_data()
    {
        QTest::addColumn<int>("exponent");
        // The limits on ray files and meshes allow hit distances of up to 2^100.
        for (const int exponent : {-100, -60, 60})
            QTest::addRow("2^%d", exponent) << exponent;
    }

    void hitsAreIndependentOfDirectionLength()
    {
        QFETCH(const int, exponent);
        const auto mesh = makeRandomTriangles(300);
        const Tree bruteForce = makeBruteForceTree(mesh, Progress());
        std::vector<Ray> rays = makeTestRays(*mesh, 300, 1);
        for (Ray& ray : rays)
            ray = {ray.origin, 0, std::ldexp(1.0f, exponent) * ray.direction};
        QVERIFY(std::ranges::count(traceRays(bruteForce, rays), Hit{}) < 200);
        for (const char* builder : {"bvh-binned", "kd-sah"}) {
            Progress progress;
            const Tree tree = buildTree(mesh, builder, {}, progress);
            QCOMPARE(checkTraversals(tree, bruteForce, rays), "");
            QCOMPARE(findFirstMismatch(tree, Query::ClosestHit, rays, traceRays(tree, rays),
                                       traceRays(bruteForce, rays)),
                     "");
        }
    }

    void traceTileOnDenseMeshFallsBackToSingleRays()
    {
        const SharedMesh mesh = makeRandomTriangles(30'000);
        QCOMPARE(checkKernels(*buildTestTree(mesh, "bvh-binned"), *buildTestTree(mesh, "brute"),
                              makeTestRays(*mesh, 120, 3)),
                 "");
    }

    void intersectionIsWatertightAtEdgesAndVertices()
    {
        Progress progress;
        const auto knot = std::make_shared<const Mesh>(generateSample("knot", 1, progress));
        std::vector<Ray> rays;
        // A point on the tube's centerline; the nearby vertices are unoccluded from it.
        const Vec3 interiorPoint{6 / 6.8f, 0, 0};
        for (const auto& [a, b, c] : knot->triangles)
            for (const float weight : {0.0f, 0.3f, 0.5f})
                rays.push_back({interiorPoint, 0,
                                glm::mix(knot->positions[a], knot->positions[b], weight) - interiorPoint});
        for (const char* builder : {"bvh-binned", "kd-sah"})
            QCOMPARE(std::ranges::count(traceRays(*buildTestTree(knot, builder), rays), Hit{}), 0);
    }

    void closestHitsMatchEmbree()
    {
        const SharedMesh mesh = makeRandomTriangles(5000);
        EmbreeScene embree(*mesh);
        embree.build(RTC_BUILD_QUALITY_MEDIUM);
        const std::vector<Ray> rays = generateRandomRays(*mesh, 5000, 1);
        const std::vector<Hit> hits = traceRays(*buildTestTree(mesh, "bvh-binned"), rays);
        QVERIFY(std::ranges::count(hits, Hit{}) < 3000);
        for (size_t index = 0; index < rays.size(); ++index) {
            const Hit expected = embree.findClosestHit(rays[index]);
            QCOMPARE(hits[index].triangle, expected.triangle);
            QVERIFY(!expected || std::abs(hits[index].t - expected.t) < 1e-4f);
        }
    }
};

} // namespace raygrove

int exactness_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ExactnessTest>(argc, argv);
}

#include "exactness_test.moc"
