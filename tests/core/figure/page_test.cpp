#include "core/figure/diagrams/planar_view.h"
#include "core/figure/offscreen.h"
#include "core/figure/page/annotations.h"
#include "core/figure/page/panel_lists.h"
#include "tests/support/external_tools.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

namespace raygrove {
namespace {

ScenePanel makeNamedPanel(const char* sceneName, const char* treeName, const char* builder = "bvh-binned")
{
    Mesh mesh = *makeRandomTriangles(30);
    mesh.name = sceneName;
    Tree tree = *buildTestTree(std::make_shared<const Mesh>(mesh), builder);
    tree.rename(Text::fromLiteral(treeName));
    return {{std::make_shared<const Tree>(tree), {}, HeatmapSettings{Counter::Triangles}}};
}

/// The scenes "hall" and "car" by the trees "A" and "B".
View makeScenesByTrees()
{
    return {.panels = {makeNamedPanel("hall", "A"), makeNamedPanel("hall", "B", "brute"),
                       makeNamedPanel("car", "A"), makeNamedPanel("car", "B", "brute")},
            .columnCount = 2,
            .page = Page{.sizeInMillimeters = {120, 80}}};
}

QString exportPdfText(const View& view)
{
    const TemporaryDirectory directory;
    Progress progress;
    exportView(view, {directory.filePath("a.pdf")}, {.dotsPerInch = 30}, progress);
    return readPdfPages(directory.filePath("a.pdf")).value(0);
}

int countPixels(const QImage& image, const std::function<bool(QColor)>& predicate)
{
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            count += predicate(image.pixelColor(x, y));
    return count;
}

} // namespace

class PageTest : public QObject {
    Q_OBJECT

    Progress m_progress;

private Q_SLOTS:
    void captionsHoldLiveValues_data()
    {
        QTest::addColumn<QString>("caption");
        QTest::addColumn<QString>("expected");
        // Brute force tests all 30 triangles for every ray.
        QTest::newRow("heatmap") << "{b.mean} {b.median} {b.p95} {b.max}" << "30 30 30 30";
        QTest::newRow("decimals") << "{d.mean:2}" << "30.00";
        QTest::newRow("first panel") << "{tree} in {scene}, {triangles}" << "A in hall, 30";
        QTest::newRow("SAH") << "{b.sah:1}" << "30.0";
        QTest::newRow("missing") << "{z.mean} {level}" << "– –";
        QTest::newRow("other text") << "{x} %1 <b>{mean" << "{x} %1 <b>{mean";
    }

    void captionsHoldLiveValues()
    {
        QFETCH(const QString, caption);
        QFETCH(const QString, expected);
        View view = makeScenesByTrees();
        view.page = Page{.sizeInMillimeters = {120, 80}, .caption = '[' + caption + ']'};
        VERIFY_CONTAINS(exportPdfText(view), '[' + expected + ']');
    }

    void headingsReplaceRepeatedCaptions_data()
    {
        QTest::addColumn<QString>("captions");
        QTest::addColumn<QString>("columnHeadings");
        QTest::addColumn<QString>("expected");
        QTest::newRow("automatic") << "" << "" << "(a) (b) (c) (d) A B hall car";
        QTest::newRow("given") << "" << "Ours|Theirs" << "(a) (b) (c) (d) Ours Theirs hall car";
        QTest::newRow("template") << "n={triangles}" << ""
                                  << "(a) n=30 (b) n=30 (c) n=30 (d) n=30 A B hall car";
        QTest::newRow("own captions") << "w|x" << "" << "(a) w (b) x (c) A (d) B";
    }

    void headingsReplaceRepeatedCaptions()
    {
        QFETCH(const QString, captions);
        QFETCH(const QString, columnHeadings);
        QFETCH(const QString, expected);
        View view = makeScenesByTrees();
        view.page = Page{.sizeInMillimeters = {120, 80},
                         .panelCaptions = captions.split('|'),
                         .columnHeadings = columnHeadings.split('|'),
                         .legend = LegendMode::None};
        QCOMPARE(exportPdfText(view).remove(' '), QString(expected).remove(' '));
    }

    void legendIsDrawnOnceOrPerPanelOrNever_data()
    {
        QTest::addColumn<LegendMode>("mode");
        QTest::addColumn<int>("expectedCount");
        QTest::newRow("shared") << LegendMode::Shared << 1;
        QTest::newRow("per panel") << LegendMode::PerPanel << 2;
        QTest::newRow("none") << LegendMode::None << 0;
    }

    void legendIsDrawnOnceOrPerPanelOrNever()
    {
        QFETCH(const LegendMode, mode);
        QFETCH(const int, expectedCount);
        ScenePanel scene = makeNamedPanel("hall", "A");
        scene.boxes = BoxSettings();
        const PlotPanel plot{
            std::make_shared<const Table>(Table{{}, {{"name"}, {"x"}}, {{Text::fromLiteral("Ours"), 1.0}}}),
            PlotKind::Line, 1, 1, 0};
        const QString text = exportPdfText({.panels = {scene, scene, plot, plot},
                                            .columnCount = 2,
                                            .page = Page{.sizeInMillimeters = {120, 90}, .legend = mode}});
        QCOMPARE(text.count("Level"), expectedCount);
        QCOMPARE(text.count("Ours"), expectedCount);
        QCOMPARE(text.count("Triangles tested"), std::min(expectedCount, 1));
    }

    void heatmapsWithDifferentScalesShareNoColorBar()
    {
        View view = makeScenesByTrees();
        QCOMPARE(makePageContent(view, 2).colorBarPanels, std::vector<size_t>{0});
        std::get<ScenePanel>(view.panels[1]).scale.logarithmic = true;
        QVERIFY(makePageContent(view, 2).colorBarPanels.empty() &&
                makePageContent(view, 2).hasPanelColorBars);
    }

    void pdfEmbedsOnlyChosenTypeface_data()
    {
        QTest::addColumn<Typeface>("typeface");
        QTest::addColumn<QString>("fontName");
        QTest::newRow("serif") << Typeface::Serif << "LMRoman10";
        QTest::newRow("sans") << Typeface::Sans << "LMSans10";
    }

    void pdfEmbedsOnlyChosenTypeface()
    {
        QFETCH(const Typeface, typeface);
        QFETCH(const QString, fontName);
        View view = makeScenesByTrees();
        view.page = Page{.sizeInMillimeters = {120, 80}, .typeface = typeface};
        const TemporaryDirectory directory;
        exportView(view, {directory.filePath("a.pdf")}, {.dotsPerInch = 30}, m_progress);
        const QString fonts = runExternalTool("pdffonts", {directory.filePath("a.pdf")});
        VERIFY_CONTAINS(fonts, fontName);
        QVERIFY2(!fonts.contains("DejaVu"), qPrintable(fonts));
    }

    void insetHasChosenCornerAndSize_data()
    {
        QTest::addColumn<InsetCorner>("corner");
        QTest::addColumn<QPoint>("expected");
        QTest::newRow("opposite its region") << InsetCorner::Automatic << QPoint(185, 95);
        QTest::newRow("top left") << InsetCorner::TopLeft << QPoint(10, 20);
        QTest::newRow("top right") << InsetCorner::TopRight << QPoint(185, 20);
        QTest::newRow("bottom left") << InsetCorner::BottomLeft << QPoint(10, 95);
    }

    void insetHasChosenCornerAndSize()
    {
        QFETCH(const InsetCorner, corner);
        QFETCH(const QPoint, expected);
        QCOMPARE(computeInsetRect({{0.2, 0.5}, 4, corner, 0.25}, {10, 20, 200, 100}),
                 QRect(expected, QSize(25, 25)));
    }

    void annotationFollowsItsPanelAndPointsAtItsTip()
    {
        const TablePanel table = std::make_shared<const Table>(Table{{}, {{"x"}}});
        View view{.panels = {table}, .columnCount = 1};
        appendPanels(
            view, {.panels = {table}, .annotations = {{0, {}, {0.1, 0.25}, QPointF(0.5, 0.25), 0xff0000}}});
        const QImage image = renderViewToImage(view, {200, 202}, FigureStyle::makeLight(), m_progress);
        // The second panel spans y = 102 to 202.
        QCOMPARE(image.pixelColor(94, 127), QColor(Qt::red));
        QCOMPARE(image.pixelColor(103, 127), QColor(Qt::white));
        QCOMPARE(image.pixelColor(94, 25), QColor(Qt::white));
    }

    void exportOmitsHintsAndHandles()
    {
        Mesh mesh = *makeUnitTriangles({{1, 1, 0}, {4, 2, 0}});
        mesh.planar = mesh.isDrawing = true;
        const auto tree = buildTestTree(std::make_shared<const Mesh>(mesh), "bvh-binned");
        View view{{std::make_shared<const PlanarView>(tree, 4, m_progress)}};
        const auto countDarkPixels = [&](bool isInteractive, const QRect& rect) {
            FigureStyle style = FigureStyle::makeLight();
            style.isInteractive = isInteractive;
            return countPixels(renderViewToImage(view, {600, 400}, style, m_progress).copy(rect),
                               [](QColor color) { return color.value() < 130; });
        };
        const QRect hintRect(0, 375, 600, 25);
        QCOMPARE_GT(countDarkPixels(true, hintRect), 0);
        QCOMPARE(countDarkPixels(false, hintRect), 0);

        const Ray ray{{0.5, 4, 0}, 0, {1, 0, 0}};
        view.selection = std::make_shared<const Selection>(
            Selection{.trees = {tree},
                      .inspectedTree = tree,
                      .ray = ray,
                      .traversals = {recordTraversal(*tree, ray, Query{}, {})}});
        const QRect drawingRect(0, 30, 600, 330);
        QCOMPARE_LT(countDarkPixels(false, drawingRect), countDarkPixels(true, drawingRect));
    }

    void pdfLinesMatchRasterLines()
    {
        // Many levels share edges, where translucent strokes would accumulate.
        const View view{{ScenePanel{
            {buildTestTree(makeRandomTriangles(300), "kd-sah"), {}, RenderSettings{Shading::Solid, 1}},
            {},
            BoxSettings{.lastLevel = 6, .lineWidth = 2}}}};
        const TemporaryDirectory directory;
        for (const char* name : {"a.png", "a.pdf"})
            exportView(view, {directory.filePath(name)}, {{400, 400}, 72, FigureStyle::makeLight()},
                       m_progress);
        const auto downsample = [](const QImage& image) {
            return image.scaled(20, 20, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        const QImage expected = downsample(QImage(directory.filePath("a.png")));
        const QImage actual = downsample(
            QImage::fromData(runExternalTool("pdftoppm", {"-r", "288", directory.filePath("a.pdf")})));
        int maxDifference = 0;
        for (int y = 4; y < 20; ++y) // The title and the legend are above.
            for (int x = 0; x < 20; ++x)
                maxDifference = std::max(maxDifference,
                                         std::abs(qGray(actual.pixel(x, y)) - qGray(expected.pixel(x, y))));
        QCOMPARE_LT(maxDifference, 8);
    }

    void visitedBoxesContrastWithYellowHeatmap()
    {
        ScenePanel scene = makeNamedPanel("hall", "A");
        scene.scale.lockedMax = 0.01;
        const Tree& tree = *scene.request.tree;
        const Ray ray{{-1, 0.5, 0.5}, 0, {1, 0, 0}};
        View view{{scene}};
        const auto countRedPixels = [&] {
            return countPixels(renderViewToImage(view, {300, 300}, FigureStyle::makeDark(), m_progress),
                               [](QColor color) {
                                   return color.red() > 150 && color.green() < 0.6 * color.red() &&
                                          color.blue() < 0.5 * color.red();
                               });
        };
        QCOMPARE(countRedPixels(), 0);
        view.selection = std::make_shared<const Selection>(
            Selection{.trees = {scene.request.tree},
                      .inspectedTree = scene.request.tree,
                      .ray = ray,
                      .traversals = {recordTraversal(tree, ray, Query{}, {})}});
        QCOMPARE_GT(countRedPixels(), 100);
    }
};

} // namespace raygrove

int page_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::PageTest, QGuiApplication>(argc, argv);
}

#include "page_test.moc"
