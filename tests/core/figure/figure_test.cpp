#include "core/figure/charts/axis.h"
#include "core/figure/charts/chart.h"
#include "core/figure/charts/plot_data.h"
#include "core/figure/export.h"
#include "core/figure/figure.h"
#include "core/figure/scene/box_overlay.h"
#include "core/qt_support/translation.h"
#include "tests/support/external_tools.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <numeric>

namespace raygrove {
namespace {

std::shared_ptr<const Table> makeSmallTable()
{
    const Text name = Text::fromLiteral("<b>a&b</b>");
    return std::make_shared<const Table>(
        Table{{},
              {{"name", Text::fromLiteral("Name")},
               {"x", Text::fromLiteral("X")},
               {"y", Text::fromLiteral("Y"), {}, Text::fromLiteral("ms")}},
              {{name, 1.0, 0.0}, {name, 2.0, 30.0}, {Text::fromLiteral("=1+1"), 2.0, 470.0}}});
}

} // namespace

class FigureTest : public QObject {
    Q_OBJECT

    Progress m_progress;

private Q_SLOTS:
    void axisTicksAreRoundNumbers()
    {
        QCOMPARE(Axis::fromRange(3, 97, false, 5).computeTicks(5),
                 (std::vector<double>{0, 20, 40, 60, 80, 100}));
        QCOMPARE(Axis::fromRange(3, 970, true, 5).computeTicks(5), (std::vector<double>{1, 10, 100, 1000}));
    }

    void heatSummaryHasMeanAndPercentiles()
    {
        std::vector<float> heat(100);
        std::ranges::iota(heat, 1);

        const HeatSummary summary = summarizeHeatValues(heat);
        QCOMPARE(std::tuple(summary.mean, summary.median, summary.percentile95, summary.maximum),
                 std::tuple(50.5, 50, 95, 100));
    }

    void heatmapsWithSameCounterUseMaxScale()
    {
        const SharedMesh mesh = makeRandomTriangles(200);
        const ScenePanel bvhPanel{
            {buildTestTree(mesh, "bvh-binned"), {}, HeatmapSettings{Counter::Triangles}}};
        Figure figure;
        figure.setView(
            {{bvhPanel, ScenePanel{{buildTestTree(mesh, "brute"), {}, HeatmapSettings{Counter::Triangles}}}}},
            {200, 100}, FigureStyle::makeDark());
        while (!figure.isDone())
            figure.refine(Clock::time_point::max(), m_progress);
        HeatGroups groups;
        figure.addToHeatGroups(groups);
        QCOMPARE(ColorScale(bvhPanel, groups).maximum(), 200);

        QImage image(200, 100, QImage::Format_RGB32);
        QPainter painter(&image);
        QCOMPARE(figure.paint(painter, groups, true, m_progress)({150, 40}), "Triangles tested: 200");
        QCOMPARE(image.pixel(150, 40), 0xfffde725);
    }

    void selectedObjectIsOutlinedWhereItIsCutAway()
    {
        Mesh mesh = *makeUnitTriangles({{0, 0, 0}});
        mesh.objects = {{"wall"}};
        const Camera camera{.automatic = false,
                            .position = {0.3, 0.3, 1},
                            .target = {0.3, 0.3, 0},
                            .fieldOfView = 90,
                            .cutaway = Cutaway::On,
                            .cutawaySubject = Aabb{{0, 0, -2}, {1, 1, -1}}};
        View view{{ScenePanel{{buildTestTree(std::make_shared<const Mesh>(mesh), "bvh-binned"), camera,
                               RenderSettings{Shading::Solid, 1}}}}};
        view.selectedObjects = std::make_shared<const ObjectNames>(ObjectNames{"wall"});
        const QImage image = renderViewToImage(view, {200, 200}, FigureStyle::makeDark(), m_progress);
        // The triangle's left edge is at x = 70, and this row is far from the marks at its AABB's corners.
        QCOMPARE(image.pixel(70, 80), 0xff000000 | marks::selected);
    }

    void logarithmicPlotCountsOmittedPoints()
    {
        const PlotData data = computePlotData({makeSmallTable(), PlotKind::Line, 1, 2, 0, false, true});
        QCOMPARE(data.omittedRowCount, 1U);
        QCOMPARE(data.series.size(), 2);
        QCOMPARE(data.y.title, "Y (ms)");
        VERIFY_CONTAINS(
            captureErrorMessage([] { computePlotData({makeSmallTable(), PlotKind::Line, 1, 0}); }),
            "is not numeric");
    }

    void geometricSweepHasTicksAtItsValues_data()
    {
        QTest::addColumn<std::vector<double>>("values");
        QTest::addColumn<bool>("isGeometric");
        QTest::newRow("ratio 2") << std::vector<double>{1, 2, 4, 8, 16, 32} << true;
        QTest::newRow("ratio 3") << std::vector<double>{0.5, 1.5, 4.5} << true;
        QTest::newRow("powers of two with a gap") << std::vector<double>{1, 2, 64} << true;
        QTest::newRow("arithmetic") << std::vector<double>{1, 2, 3, 4} << false;
        QTest::newRow("arithmetic, large") << std::vector<double>{100, 101, 102} << false;
        QTest::newRow("with zero") << std::vector<double>{0, 1, 2, 4} << false;
    }

    void geometricSweepHasTicksAtItsValues()
    {
        QFETCH(const std::vector<double>, values);
        QFETCH(const bool, isGeometric);
        Table table{{}, {{"x"}, {"y"}}};
        for (const double value : values)
            table.rows.push_back({value, 1.0});
        const PlotData data = computePlotData({std::make_shared<const Table>(table), PlotKind::Line, 0, 1});
        QCOMPARE(data.x.ticks, isGeometric ? values : std::vector<double>());
        QCOMPARE(data.x.axis.logarithmic, isGeometric);
    }

    void exportViewDrawsPlotInEveryFormat_data()
    {
        QTest::addColumn<int>("kind");
        for (const auto& [name, kind] : {std::pair{"line", PlotKind::Line},
                                         {"bar", PlotKind::Bar},
                                         {"scatter", PlotKind::Scatter},
                                         {"histogram", PlotKind::Histogram},
                                         {"grid", PlotKind::Grid}})
            QTest::newRow(name) << std::to_underlying(kind);
    }

    void exportViewDrawsPlotInEveryFormat()
    {
        QFETCH(const int, kind);
        const bool isGrid = kind == std::to_underlying(PlotKind::Grid);
        const View view{
            {PlotPanel{makeSmallTable(), static_cast<PlotKind>(kind), 1, isGrid ? 0U : 2U, isGrid ? 2 : 0}}};
        const TemporaryDirectory directory;

        for (const char* name : {"a.png", "a.svg", "a.pdf"})
            exportView(view, {directory.filePath(name)}, {{900, 600}, 300, FigureStyle::makeLight()},
                       m_progress);

        // Axes and text are gray, so saturated pixels belong to the data series.
        for (const QImage& image :
             {QImage(directory.filePath("a.png")),
              QImage::fromData(runExternalTool("pdftoppm", {"-r", "300", directory.filePath("a.pdf")}))}) {
            QCOMPARE(image.size(), QSize(900, 600));
            int coloredCount = 0;
            for (int y = 100; y < image.height(); ++y)
                for (int x = 0; x < image.width(); ++x)
                    coloredCount += image.pixelColor(x, y).hsvSaturation() > 128;
            QCOMPARE_GT(coloredCount, 20);
        }
        QCOMPARE(directory.readFile("a.svg").count("&lt;b&gt;a&amp;b"), 1);
        VERIFY_CONTAINS(readPdfPages(directory.filePath("a.pdf")).value(0), "<b>a&b");
    }

    void pageFillsImageWithRoundedSize()
    {
        View view{{TablePanel{makeSmallTable()}}};
        for (int dotsPerInch = 40; dotsPerInch < 60; ++dotsPerInch) {
            view.page = Page{.sizeInMillimeters = {175, 53}};
            const QSize size = (view.page->sizeInMillimeters * dotsPerInch / 25.4).toSize();
            const QImage image = renderViewToImage(view, size, FigureStyle::makeDark(), m_progress);
            QCOMPARE(image.pixelColor(0, 0), QColor(Qt::white));
            QCOMPARE(image.pixelColor(image.rect().bottomRight()), QColor(Qt::white));
        }
    }

    void heatSummaryUsesSameRaysAcrossImageSizes()
    {
        const ScenePanel panel{{buildTestTree(makeRandomTriangles(200), "bvh-binned"),
                                {false, {0.5, 0.5, 1.5}, {0.5, 0.5, 0}},
                                HeatmapSettings{}}};
        std::array<ScenePanelRenderer, 2> panelRenderers;
        panelRenderers[0].setPanel(panel, {0, 0, 64, 48}, FigureStyle::makeDark(), nullptr);
        panelRenderers[1].setPanel(panel, {0, 0, 200, 60}, FigureStyle::makeDark(), nullptr);
        const auto computeMeans = [&] {
            std::vector<double> means;
            for (ScenePanelRenderer& panelRenderer : panelRenderers) {
                while (panelRenderer.fraction() < 1)
                    panelRenderer.refine(Clock::time_point::max(), m_progress);
                means.push_back(panelRenderer.getComparableSummary().value_or(HeatSummary()).mean);
            }
            return means;
        };
        const std::vector<double> separateMeans = computeMeans();
        QVERIFY(separateMeans[0] != separateMeans[1]);
        HeatGroups groups;
        for (ScenePanelRenderer& panelRenderer : panelRenderers)
            panelRenderer.addToHeatGroups(groups);
        for (ScenePanelRenderer& panelRenderer : panelRenderers)
            panelRenderer.joinHeatGroup(groups);
        QVERIFY(!panelRenderers[1].getComparableSummary());
        QCOMPARE(computeMeans(), std::vector(2, separateMeans[0]));
    }

    void comparableHeatUsesSamePixelsForEveryTree()
    {
        const SharedMesh mesh = makeRandomTriangles(50);
        const auto countPixels = [&](const char* builder) {
            ProgressiveRenderer renderer(
                {buildTestTree(mesh, builder), {}, HeatmapSettings{Counter::Triangles}}, {80, 40});
            while (!renderer.passes().isDone())
                renderer.refine(Clock::time_point::max(), m_progress);
            return renderer.collectComparableHeat().size();
        };
        QCOMPARE(countPixels("brute"), countPixels("kd-sah"));
        QCOMPARE_LT(countPixels("brute"), 80 * 40 / 2U);
    }

    void paintTableKeepsSentencesLegible_data()
    {
        QTest::addColumn<int>("columnCount");
        QTest::newRow("wrapped grid") << 2;
        QTest::newRow("records") << 9;
    }

    void paintTableKeepsSentencesLegible()
    {
        QFETCH(const int, columnCount);
        const Text sentence = toText(QString("sibling boxes overlap ").repeated(5));
        const Table table{.columns = std::vector<Column>(columnCount, {"cause", Text::fromLiteral("Cause")}),
                          .rows = std::vector(2, std::vector<Cell>(columnCount, sentence))};
        QBuffer buffer;
        QSvgGenerator generator;
        generator.setOutputDevice(&buffer);
        QPainter painter(&generator);
        paintTable(painter, {0, 0, 600, 600}, table, FigureStyle::makeLight());
        painter.end();
        const QString svg = buffer.data();
        QCOMPARE(svg.count("overlap"), 2 * 5 * columnCount);
        double minZoom = 2;
        for (const QRegularExpressionMatch& match :
             QRegularExpression(R"(matrix\(([\d.]+),)").globalMatch(svg))
            minZoom = std::min(minZoom, match.captured(1).toDouble());
        QVERIFY2(minZoom > 0.8 && minZoom <= 1, qPrintable(QString::number(minZoom)));
    }

    void exportViewWritesTableAsCsv()
    {
        const TemporaryDirectory directory;
        exportView({{makeSmallTable()}}, {directory.filePath("a.csv")}, {}, m_progress);
        QVERIFY(directory.readFile("a.csv").endsWith("\n'=1+1,2,470\n"));
    }
};

} // namespace raygrove

int figure_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::FigureTest, QGuiApplication>(argc, argv);
}

#include "figure_test.moc"
