#include "core/figure/export.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"

#include <QClipboard>

namespace raygrove {

class ReportTest : public WindowTest {
    Q_OBJECT

    void waitForFile(const QString& name) const { WAIT_VERIFY(!directory->readFile(name).isEmpty()); }

    void showReport()
    {
        switchWorkspace(3);
        waitUntilIdle();
        WAIT_COMPARE(getViewport().frame().hitRegions.panels.size(), 4U);
    }

    /// `position` is normalized within the panel's image.
    QPointF mapFromPanel(size_t index, QPointF position = {0.5, 0.5}) const
    {
        const QRectF area = getViewport().frame().hitRegions.scenes.at(index).area;
        return area.topLeft() + QPointF(area.width() * position.x(), area.height() * position.y());
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void reportPreviewMatchesExportAndFigureReopens()
    {
        waitUntilIdle();
        // Selects a ray, which the Export node must not draw.
        clickMouse(getViewport(), getViewport().rect().center());
        switchWorkspace(3);
        WAIT_VERIFY(!getEditor<PropertiesEditor>().getFieldRect({"layout", "caption"}).isEmpty());
        clickMouse(getEditor<PropertiesEditor>(),
                   getEditor<PropertiesEditor>().getFieldRect({"layout", "caption"}).center());
        typeText("Two trees");
        waitUntilIdle();
        const Frame frame = getViewport().frame();
        QVERIFY(document().inspection()->ray && !frame.viewRequest.view.selection);
        const QSizeF pageSize = frame.viewRequest.view.page.value_or(Page()).sizeInMillimeters;
        document().setParameter({"export", "dpi"}, frame.image.height() / pageSize.height() * 25.4);
        queueDialogResponses({directory->filePath("a.png")});
        pressKeys("F12");
        waitForFile("a.png");
        const QImage exportedImage(directory->filePath("a.png"));
        const QImage previewImage =
            frame.image.copy(qRound((frame.image.width() - exportedImage.width()) / 2.0), 0,
                             exportedImage.width(), exportedImage.height());
        int mismatchCount = 0;
        for (int y = 0; y < previewImage.height(); ++y)
            for (int x = 0; x < previewImage.width(); ++x)
                mismatchCount +=
                    std::abs(qGray(previewImage.pixel(x, y)) - qGray(exportedImage.pixel(x, y))) > 8;
        // The page is offset from the viewport origin, so some glyphs have different subpixel positions.
        QCOMPARE_LT(mismatchCount, previewImage.width() * previewImage.height() / 1000);

        openWindow();
        window->fileController().open(directory->filePath("a.png"));
        WAIT_COMPARE(getParameter("layout", "caption"), "Two trees");
        QCOMPARE(document().path(), "");
        waitUntilIdle();
        WAIT_COMPARE(getViewport().frame().viewRequest.view.panels.size(), 4U);
    }

    void draggedPanelTakesItsCaptionAndLabelAlong()
    {
        showReport();
        document().setParameter({"layout", "captions"}, "A|B|C");
        hoverMouse(getViewport(), mapFromPanel(0));
        runCommand("Add Label");
        waitUntilIdle();
        const Graph before = graph();
        const std::vector<Socket> sources = graph().findSources({"layout", "views"});
        dragMouse(getViewport(), mapFromPanel(0, {0.8, 0.8}), mapFromPanel(3));
        QCOMPARE(graph().findSources({"layout", "views"}),
                 (std::vector{sources[1], sources[2], sources[3], sources[0]}));
        QCOMPARE(getParameter("layout", "captions"), "B|C||A");
        QCOMPARE(getParameter("annotation", "panel"), 4);
        QCOMPARE(graph().findSources({"export", "views"}), (std::vector<Socket>{{"annotation", "view"}}));
        document().undo();
        QCOMPARE(graph(), before);
    }

    void draggedHandleEditsNodeOfItsPanel()
    {
        showReport();
        QStringList ids;
        for (const auto& [index, command] :
             {std::pair{1, "Add Arrow"}, {2, "Add Arrow"}, {0, "Add Inset"}, {3, "Add Inset"}}) {
            hoverMouse(getViewport(), mapFromPanel(index));
            runCommand(command);
            ids += document().activeNodeId();
            waitUntilIdle();
        }
        for (const size_t index : {2, 3}) {
            dragMouse(getViewport(), mapFromPanel(index), mapFromPanel(index, {0.7, 0.5}));
            waitUntilIdle();
        }
        const auto getTenths = [&](int index, const char* key) {
            return qRound(10 * getParameter(ids[index], key).toDouble());
        };
        QCOMPARE((QList{getTenths(0, "tip_x"), getTenths(1, "tip_x"), getTenths(2, "x"), getTenths(3, "x")}),
                 (QList{5, 7, 5, 7}));
    }

    void viewExportIncludesRayAndCopySetsClipboard()
    {
        waitUntilIdle();
        clickMouse(getViewport(), getViewport().rect().center());
        queueDialogResponses({directory->filePath("ray.svg")});
        runCommand("Export This View");
        waitForFile("ray.svg");
        VERIFY_CONTAINS(directory->readFile("ray.svg"), "#ff3df2");
        VERIFY_CONTAINS(readEmbeddedGraph(directory->filePath("ray.svg")), "\"has_ray\":true");

        pressKeys("Ctrl+Shift+C");
        WAIT_COMPARE(QGuiApplication::clipboard()->image().size(), getViewport().size() * 2);
    }

    void captureWritesWindowAndGraphImages()
    {
        waitUntilIdle();
        queueDialogResponses({directory->filePath("window.png"), directory->filePath("graph.svg")});
        pressKeys("Shift+F12");
        runCommand("Capture Node Graph");
        waitForFile("graph.svg");
        const QPoint center = getViewport().rect().center();
        QCOMPARE(QImage(directory->filePath("window.png")).pixel(getViewport().mapTo(window.get(), center)),
                 getViewport().frame().image.pixel(center));
        VERIFY_CONTAINS(directory->readFile("graph.svg"), ">Sample Scene<");
    }
};

} // namespace raygrove

int report_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ReportTest, QApplication>(argc, argv);
}

#include "report_test.moc"
