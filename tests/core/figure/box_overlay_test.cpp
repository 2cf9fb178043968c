#include "core/figure/scene/box_overlay.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QObject>

namespace raygrove {
namespace {

/// A finished 100 x 100 render, with its AABB overlay.
class BoxOverlayFixture {
public:
    BoxOverlayFixture(const std::shared_ptr<const Tree>& tree, const Camera& camera)
        : m_renderer({tree, camera, RenderSettings{Shading::Solid, 1}}, {100, 100})
    {
        while (!m_renderer.passes().isDone())
            m_renderer.refine(Clock::time_point::max(), Progress());
    }

    /// Returns the overlay's color at `pixelOffset` from the projection of `point`.
    QColor sampleOverlay(const BoxSettings& settings, Vec3 point, glm::ivec2 pixelOffset = {}) const
    {
        const BoxPalette palette(*m_renderer.request().tree, settings.coloring, Progress());
        const Projection& projection = m_renderer.projection();
        const glm::ivec2 pixel = glm::ivec2(projection.toPixel(projection.toView(point))) + pixelOffset;
        return drawBoxes(m_renderer, settings, palette, 1, Progress()).pixelColor(pixel.x, pixel.y);
    }

private:
    ProgressiveRenderer m_renderer;
};

/// Level 1 has the AABBs [0, 1]², with one triangle, and [0.5, 1.5]², with two, in the plane z = 0.
BoxOverlayFixture makeOverlappingSiblings()
{
    return {buildTestTree(makeUnitTriangles({{0, 0, 0}, {0.5f, 0.5f, 0}, {0.5f, 0.5f, 0}}), "bvh-midpoint",
                          {.leafSize = 2}),
            {false, {0.75, 0.75, 3}, {0.75, 0.75, 0}}};
}

} // namespace

class BoxOverlayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void splitCountLimitsBoxesAndFillsLastChildren()
    {
        const auto sampleAlpha = [](size_t splitCount, Vec3 point) {
            return makeOverlappingSiblings()
                .sampleOverlay({.lineWidth = 3, .splitCount = splitCount}, point)
                .alpha();
        };
        const Vec3 childEdge(1, 0.25f, 0);
        const Vec3 childInterior(0.25f, 0.25f, 0);
        QCOMPARE(sampleAlpha(0, childEdge) + sampleAlpha(0, childInterior), 0);
        QCOMPARE(sampleAlpha(1, childEdge), 255);
        QCOMPARE_GT(sampleAlpha(1, childInterior), 0);
    }

    void occludedLineOpacityFollowsSettings_data()
    {
        QTest::addColumn<HiddenLines>("hiddenLines");
        QTest::addColumn<int>("alpha");
        QTest::newRow("visible") << HiddenLines::Visible << 255;
        QTest::newRow("dimmed to 26%") << HiddenLines::Dimmed << 66;
        QTest::newRow("hidden") << HiddenLines::Hidden << 0;
    }

    void occludedLineOpacityFollowsSettings()
    {
        QFETCH(const HiddenLines, hiddenLines);
        const BoxOverlayFixture fixture(
            buildTestTree(makeUnitTriangles({{0, 0, -3}, {0, 0, 0}}), "bvh-median"),
            {false, {0.3, 0.3, 3}, {0.3, 0.3, 0}});
        // The far edge of the root AABB's left face, occluded by the nearer triangle.
        QTEST(fixture
                  .sampleOverlay({.hiddenLines = hiddenLines, .lineWidth = 2, .renderFade = 0}, {0, 0.3f, -3})
                  .alpha(),
              "alpha");
    }

    void backEdgeIsDimmedWithoutOccluder()
    {
        const BoxOverlayFixture fixture(
            buildTestTree(makeUnitTriangles({{0, 0, -3}, {0, 0, 0}}), "bvh-median"),
            {false, {0.7, 0.7, 3}, {0.7, 0.7, 0}});
        const BoxSettings settings{.lineWidth = 2, .renderFade = 0};
        QCOMPARE(fixture.sampleOverlay(settings, {1, 0.8f, -3}).alpha(), 66);
        QCOMPARE(fixture.sampleOverlay(settings, {1, 0.8f, 0}).alpha(), 255);
    }

    void onlySmallBoxIsFilled()
    {
        const auto renderCenterOpacity = [](double distance) {
            return BoxOverlayFixture(buildTestTree(makeUnitTriangles({{0, 0, 0}}), "bvh-median"),
                                     {false, {0.5, 0.5, distance}, {0.5, 0.5, 0}})
                .sampleOverlay({}, {0.5f, 0.5f, 0})
                .alpha();
        };
        // With a 35-degree field of view, a unit length projects to 160 / `distance` pixels.
        QCOMPARE(renderCenterOpacity(160 / 3.8), 255);
        QCOMPARE(renderCenterOpacity(160 / 6.0), 0);
    }

    void lineHasDarkOutline()
    {
        // The left edge is at x = 10.36 px. The line covers 9.76 to 10.96, and its outline 9.16 to 11.56.
        const QColor beside =
            makeOverlappingSiblings().sampleOverlay({.firstLevel = 1}, {0, 0.5f, 0}, {1, 0});
        QCOMPARE_GT(beside.alpha(), 60);
        QCOMPARE_LT(beside.lightness(), 30);
    }

    void facesAccumulateWhereSiblingsOverlap()
    {
        const BoxOverlayFixture fixture = makeOverlappingSiblings();
        const BoxSettings settings{.coloring = BoxColoring::Sibling, .faceOpacity = 0.4f};
        const QColor first = fixture.sampleOverlay(settings, {0.25f, 0.25f, 0});
        const QColor second = fixture.sampleOverlay(settings, {1.25f, 1.25f, 0});
        QCOMPARE(first.alpha(), 102);
        QCOMPARE_LT(std::abs(first.hue() - getSiblingColor(0).hue()), 3);
        QCOMPARE_LT(std::abs(second.hue() - getSiblingColor(1).hue()), 3);
        QCOMPARE(fixture.sampleOverlay(settings, {0.75f, 0.75f, 0}).alpha(), 163); // 1 - 0.6²
        QCOMPARE(fixture.sampleOverlay(settings, {1.25f, 0.25f, 0}).alpha(), 0);
    }

    void overlapHighlightCoversOnlyTheIntersection()
    {
        const BoxOverlayFixture fixture = makeOverlappingSiblings();
        const BoxSettings settings{.showOverlap = true};
        QCOMPARE_LT(
            std::abs(fixture.sampleOverlay(settings, {0.75f, 0.75f, 0}).hue() - QColor(overlapColor).hue()),
            3);
        QCOMPARE(fixture.sampleOverlay(settings, {0.25f, 0.25f, 0}).alpha(), 0);
    }

    void costColorIsRelativeToTheCostliestSubtreeOfTheLevel()
    {
        const BoxOverlayFixture fixture = makeOverlappingSiblings();
        const BoxSettings settings{.firstLevel = 1, .lineWidth = 3, .coloring = BoxColoring::Cost};
        QCOMPARE(fixture.sampleOverlay(settings, {0, 0.25f, 0}).rgb(), getCostColor(0.5).rgb());
        QCOMPARE(fixture.sampleOverlay(settings, {1.5f, 1.25f, 0}).rgb(), getCostColor(1).rgb());
    }
};

} // namespace raygrove

int box_overlay_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::BoxOverlayTest>(argc, argv);
}

#include "box_overlay_test.moc"
