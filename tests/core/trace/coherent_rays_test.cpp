// Tests the kernels for the rays of a tile against brute force and single-ray traversal.
#include "core/analysis/probe_rays.h"
#include "core/scene/samples/samples.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <hwy/targets.h>

#include <QObject>

namespace raygrove {
namespace {

/// Returns a grid of rays around `center`, `spacing` radians apart. Ray 0 has the direction of `center`,
/// which may be aimed at a vertex or an edge.
std::vector<Ray> makeCameraTile(const Ray& center, float spacing, Random& random)
{
    const float length = getMaxComponent(glm::abs(center.direction));
    const Vec3 forward = center.direction / length;
    const Vec3 right = glm::normalize(glm::cross(forward, random.sampleUnitSphere()));
    const Vec3 up = glm::normalize(glm::cross(forward, right));
    std::vector<Ray> rays;
    for (int index = 0; index < raysPerTile; ++index) {
        const Vec2 offset = Vec2((getTilePixel(index) + 4) % tileSize - 4) * spacing * length;
        rays.push_back({center.origin, 0, center.direction + offset.x * right + offset.y * up});
    }
    return rays;
}

/// Returns the index of the first difference, or -1. An any-hit query may report any triangle.
int findFirstDifference(std::span<const Hit> hits, std::span<const Hit> expectedHits,
                        Query query = Query::ClosestHit)
{
    for (size_t index = 0; index < hits.size(); ++index)
        if (query == Query::AnyHit ? bool(hits[index]) != bool(expectedHits[index])
                                   : hits[index] != expectedHits[index])
            return static_cast<int>(index);
    return -1;
}

SharedMesh makeTransformedSample(const std::string& name, float scale, float offset)
{
    Progress progress;
    const Mesh sample = generateSample(name, 1, progress);
    return makeTriangleSoup(sample.triangleCount(), [&](uint32_t index, Random&) {
        const auto [a, b, c] = sample.getTriangle(index);
        return Triangle{a * scale + offset, b * scale + offset, c * scale + offset};
    });
}

} // namespace

class CoherentRaysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<int64_t>("target");
        QTest::addColumn<SharedMesh>("mesh");
        auto meshes = makePathologicalMeshes(200);
        meshes.emplace_back("overlapping", makeRandomTriangles(8000));
        meshes.emplace_back("room", makeTransformedSample("room", 1, 0));
        meshes.emplace_back("tiny room", makeTransformedSample("room", 1e-9f, 0));
        meshes.emplace_back("knot", makeTransformedSample("knot", 1, 0));
        meshes.emplace_back("huge knot", makeTransformedSample("knot", 1e9f, 0));
        meshes.emplace_back("distant knot", makeTransformedSample("knot", 1, 20'000));
        for (const int64_t target : hwy::SupportedAndGeneratedTargets())
            for (const auto& [name, mesh] : meshes)
                QTest::addRow("%s, %s", hwy::TargetName(target), name) << target << mesh;
    }

    void init()
    {
        QFETCH_GLOBAL(const int64_t, target);
        QFETCH_GLOBAL(const SharedMesh, mesh);
        hwy::SetSupportedTargetsForTest(target);
        m_tree = buildTestTree(mesh, "bvh-binned");
        m_bruteForce = buildTestTree(mesh, "brute");
        // From triangles that cover the tile, to many triangles between adjacent rays.
        Random random(1);
        m_tiles.clear();
        for (const Ray& center : generateTargetedRays(*mesh, 24, 2))
            m_tiles.push_back(makeCameraTile(center, std::exp2(random.uniformFloat(-14, -3)), random));
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void traceTileMatchesBruteForce()
    {
        for (const std::vector<Ray>& rays : m_tiles) {
            std::vector<Hit> hits(raysPerTile);
            intersectTileRays(*m_tree, rays, hits, Progress());
            QCOMPARE(findFirstDifference(hits, traceRays(*m_bruteForce, rays)), -1);
        }
    }

    void traceTileWithIntervalsMatchesBruteForce()
    {
        Random random(4);
        for (std::vector<Ray> rays : m_tiles) {
            // The intervals start or end exactly at a hit, just beside it, or anywhere, and some are empty.
            const int mode = random.uniformInt(4);
            const std::vector<Hit> unboundedHits = traceRays(*m_bruteForce, rays);
            for (auto [ray, hit] : std::views::zip(rays, unboundedHits)) {
                const float t = hit ? hit.t : 1;
                ray.tMin = std::array{t, std::nextafter(t, infinity), 0.0f, random.uniformFloat(0, 2)}[mode];
                ray.tMax = std::array{infinity, infinity, t, random.uniformFloat(-1, 4)}[mode];
            }
            std::vector<Hit> hits(raysPerTile);
            intersectTileRays(*m_tree, rays, hits, Progress());
            QCOMPARE(findFirstDifference(hits, traceRays(*m_bruteForce, rays)), -1);
        }
    }

    void boundedRaysMatchBruteForceAtEveryBatchSize()
    {
        Random random(3);
        for (std::vector<Ray> rays : m_tiles) {
            // The rays start near the target of the tile, as shadow and bounce rays start near its hits.
            const float spread =
                std::exp2(random.uniformFloat(-8, 2)) * getMaxComponent(glm::abs(rays[0].direction));
            rays.resize(1 + random.uniformInt(raysPerTile));
            for (Ray& ray : rays)
                ray = {ray.at(1), 0, spread * random.sampleUnitSphere() - ray.direction,
                       random.uniformFloat(0, 2)};
            const std::vector<Hit> expectedHits = traceRays(*m_bruteForce, rays);
            for (const Query query : {Query::ClosestHit, Query::AnyHit})
                QCOMPARE(findFirstDifference(traceRays(*m_tree, rays, query), expectedHits, query), -1);
        }
    }

    void traceWithStatsOfTileEqualsSingleRays()
    {
        for (int bits = 0; const std::vector<Ray>& rays : m_tiles) {
            const TraversalOptions options{.nearChildFirst = bits % 4 != 1, .pruneByDistance = bits % 3 != 1};
            ++bits;
            std::vector<Hit> hits(raysPerTile);
            std::vector<TraversalStats> stats(raysPerTile);
            traceWithStats(*m_tree, Query::ClosestHit, options, rays, hits, stats, Progress());
            QCOMPARE(findFirstDifference(hits, traceRays(*m_bruteForce, rays)), -1);
            for (int index = 0; index < raysPerTile; ++index)
                QVERIFY(stats[index] == computeTraversalStats(*m_tree, rays[index], options));
        }
    }

private:
    std::shared_ptr<const Tree> m_tree, m_bruteForce;
    std::vector<std::vector<Ray>> m_tiles;
};

} // namespace raygrove

int coherent_rays_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::CoherentRaysTest>(argc, argv);
}

#include "coherent_rays_test.moc"
