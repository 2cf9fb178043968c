#include "core/geometry/random.h"
#include "core/scene/point_tree.h"
#include "core/scene/polygon.h"
#include "tests/support/run_test.h"

#include <QObject>

#include <numbers>

namespace raygrove {

class PolygonTest : public QObject {
    Q_OBJECT

    using Outline = std::vector<DVec3>;

    /// A strip of height 1 with `toothCount` teeth of width 2 and height 1, along `direction`.
    static Outline makeSawtooth(int toothCount, DVec3 direction)
    {
        const DVec3 up(-direction.y, direction.x, 0);
        Outline outline{DVec3(0), 2.0 * toothCount * direction};
        for (int index = 2 * toothCount; index >= 0; --index)
            outline.push_back(double(index) * direction + (1.0 + index % 2) * up);
        return outline;
    }

    /// A spiral band of width 0.5 with ten turns.
    static Outline makeSpiral(int vertexCount)
    {
        Outline outline(vertexCount);
        for (int index = 0; index < vertexCount / 2; ++index) {
            const double turnCount = 20.0 * index / vertexCount;
            const double angle = 2 * std::numbers::pi * turnCount;
            const DVec3 direction(std::cos(angle), std::sin(angle), 0);
            outline[index] = (2 + turnCount) * direction;
            outline[vertexCount - 1 - index] = (1.5 + turnCount) * direction;
        }
        return outline;
    }

    static Outline makeRandomStar(int vertexCount)
    {
        Random random(1);
        Outline outline;
        for (int index = 0; index < vertexCount; ++index) {
            const double angle = 2 * std::numbers::pi * index / vertexCount;
            outline.push_back(double(random.uniformFloat(1, 2)) * DVec3(std::cos(angle), std::sin(angle), 0));
        }
        return outline;
    }

private Q_SLOTS:
    void triangulateIfConcaveCoversPolygonOnce_data()
    {
        QTest::addColumn<Outline>("outline");
        QTest::newRow("sawtooth") << makeSawtooth(5000, {1, 0, 0});
        QTest::newRow("diagonal sawtooth") << makeSawtooth(5000, {1, 1, 0});
        QTest::newRow("sawtooth, collinear up to rounding") << makeSawtooth(5000, {0.8, 0.6, 0});
        QTest::newRow("spiral") << makeSpiral(10'000);
        QTest::newRow("star") << makeRandomStar(10'000);
    }

    void triangulateIfConcaveCoversPolygonOnce()
    {
        QFETCH(const Outline, outline);
        double expectedArea = 0; // The shoelace formula. A triangle outside the polygon would exceed it.
        for (DVec3 start = outline.back(); const DVec3& end : outline)
            expectedArea += glm::cross(std::exchange(start, end), end).z;
        const auto triangles = triangulateIfConcave(outline, Progress());
        QCOMPARE(triangles.size(), outline.size() - 2);
        double area = 0;
        for (const auto& [a, b, c] : triangles)
            area += glm::length(glm::cross(outline[b] - outline[a], outline[c] - outline[a]));
        QCOMPARE_LT(std::abs(area / expectedArea - 1), 1e-9);
    }

    void containsAnyMatchesBruteForce()
    {
        Random random(2);
        // Integer coordinates make the orientation tests exact, and put many points on edges.
        const auto samplePoint = [&] { return glm::dvec2{random.uniformInt(40), random.uniformInt(40)}; };
        std::vector<PointTree::Entry> entries(500);
        for (uint32_t index = 0; index < entries.size(); ++index)
            entries[index] = {samplePoint(), index};
        const PointTree tree(entries, 40);
        for (int iteration = 0; iteration < 300; ++iteration) {
            const auto [a, b, c] = PointTree::Corners{samplePoint(), samplePoint(), samplePoint()};
            if (computeSignedArea(a, b, c) <= 0)
                continue;
            std::vector<uint32_t> expected;
            for (const auto& [point, index] : entries)
                if (std::abs(computeSignedArea(a, b, point)) + std::abs(computeSignedArea(b, c, point)) +
                        std::abs(computeSignedArea(c, a, point)) ==
                    computeSignedArea(a, b, c))
                    expected.push_back(index);
            std::vector<uint32_t> actual;
            size_t stepCount = 0;
            const auto recordEntry = [&](const PointTree::Entry& entry) {
                actual.push_back(entry.index);
                return false;
            };
            QVERIFY(!tree.containsAny({a, b, c}, recordEntry, stepCount));
            std::ranges::sort(actual);
            QCOMPARE(actual, expected);
        }
    }

    void containsAnySkipsRowBesideThinTriangle()
    {
        constexpr uint32_t pointCount = 1 << 14;
        for (const glm::dvec2 direction : {glm::dvec2(1, 0), glm::dvec2(1, 1), glm::dvec2(3, -7)}) {
            std::vector<PointTree::Entry> entries(pointCount);
            for (uint32_t index = 0; index < pointCount; ++index)
                entries[index] = {double(index) * direction, index};
            const PointTree::Corners triangle{glm::dvec2(direction.y, -direction.x), entries.back().position,
                                              entries[pointCount - 2].position};
            size_t stepCount = 0;
            QVERIFY(PointTree(entries, 7.0 * pointCount)
                        .containsAny(triangle, [](const PointTree::Entry&) { return true; }, stepCount));
            QCOMPARE_LT(stepCount, size_t{100});
        }
    }
};

} // namespace raygrove

int polygon_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::PolygonTest>(argc, argv);
}

#include "polygon_test.moc"
