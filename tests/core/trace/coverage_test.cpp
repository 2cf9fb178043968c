#include "core/accel/validation/coordinate_tolerance.h"
#include "core/accel/validation/coverage.h"
#include "core/geometry/random.h"
#include "tests/support/run_test.h"

namespace raygrove {

class CoverageTest : public QObject {
    Q_OBJECT

    static constexpr Triangle triangle{{0, 0, 0}, {10, 0, 0}, {0, 0, 10}};
    static Aabb makeSlab(float minX, float maxX, float maxZ = 10) { return {{minX, 0, 0}, {maxX, 0, maxZ}}; }

private Q_SLOTS:
    void isCoveredUsesBoxUnion()
    {
        QVERIFY(isCovered(triangle, std::array{makeSlab(0, 4), makeSlab(4, 10, 6)}, Progress()));
        QVERIFY(!isCovered(triangle, std::array{makeSlab(0, 4), makeSlab(4, 10, 5.9f)}, Progress()));
        // The sum of the clipped areas exceeds the triangle area, but the vertex at x = 10 is outside both
        // AABBs.
        QVERIFY(!isCovered(triangle, std::array{makeSlab(0, 5), makeSlab(3, 7)}, Progress()));
    }

    void computeShortfallReturnsMaxGap()
    {
        QCOMPARE(computeShortfall(triangle, std::array{makeSlab(0, 7)}, 0, Progress()), 3);
        QCOMPARE_LT(
            std::abs(computeShortfall(triangle, std::array{makeSlab(0, 4), makeSlab(5, 10)}, 0, Progress()) -
                     0.5f),
            1e-3f);
        QCOMPARE(computeShortfall(triangle, std::array{makeSlab(0, 4), makeSlab(5, 10)}, 2, Progress()), 2);
    }

    void isCoveredDetectsMissingGridCell()
    {
        Random random(1);
        for (int trial = 0; trial < 100; ++trial) {
            const glm::ivec2 removedCell(random.uniformInt(10), random.uniformInt(10));
            std::vector<Aabb> cells;
            for (int x = 0; x < 10; ++x)
                for (int z = 0; z < 10; ++z)
                    if (glm::ivec2(x, z) != removedCell)
                        cells.insert(cells.begin() + random.uniformInt(cells.size() + 1),
                                     Aabb{{x, -1, z}, {x + 1, 1, z + 1}});
            QCOMPARE(isCovered(triangle, cells, Progress()), removedCell.x + removedCell.y >= 10);
        }
    }

    void toleranceFollowsPrintedPrecision_data()
    {
        QTest::addColumn<QList<double>>("coordinates");
        QTest::addColumn<float>("position");
        QTest::addColumn<double>("expected");
        const double ulpOfOne = 0x1p-23;
        QTest::newRow("%g") << QList{1234.56, 0.00123456} << 1000.0f << 0.005 + 1000 * ulpOfOne;
        QTest::newRow("%g near zero") << QList{1234.56, 0.00123456} << 0.002f << 5e-9 + 0.002 * ulpOfOne;
        QTest::newRow("%f") << QList{1234.567891, 0.001235} << 0.002f << 5e-7 + 0.002 * ulpOfOne;
        QTest::newRow("%.3f") << QList{12.345, 0.001} << 1.0f << 5e-4 + ulpOfOne;
        QTest::newRow("typed") << QList{1.0, 2.5} << 1.0f << 5e-6 + ulpOfOne;
        QTest::newRow("exact") << QList{0.12345678901234566, 1e4} << 1e4f << 1e4 * ulpOfOne;
    }

    void toleranceFollowsPrintedPrecision()
    {
        QFETCH(const QList<double>, coordinates);
        QFETCH(const float, position);
        QFETCH(const double, expected);
        CoordinateTolerance tolerance(DVec3(0));
        for (const double coordinate : coordinates)
            tolerance.observeCoordinate(coordinate);
        QCOMPARE_LT(std::abs(tolerance.computeTolerance(Vec3(position)).x / expected - 1), 1e-4);
    }
};

} // namespace raygrove

int coverage_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::CoverageTest>(argc, argv);
}

#include "coverage_test.moc"
