// End-to-end test from mesh drag-and-drop to image export, using the Qt3D backend.
#include "core/io/mesh/mesh_writer.h"
#include "core/scene/samples/samples.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"

#include <QTableWidget>

#include <QTableView>
#include <QWindow>

namespace raygrove {

class MainWorkflowTest : public WindowTest {
    Q_OBJECT

    /// Returns a screenshot of viewport `index`, captured from the screen.
    QImage grabViewport(int index) const
    {
        const QPoint topLeft = getViewport(index).mapToGlobal(QPoint());
        return window->screen()
            ->grabWindow(0, topLeft.x(), topLeft.y(), getViewport(index).width(), getViewport(index).height())
            .toImage();
    }

    static int countMatchingPixels(const QImage& image, const QColor& color)
    {
        const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
        return std::count_if(pixels, pixels + image.sizeInBytes() / 4, [&](QRgb pixel) {
            return std::abs(qRed(pixel) - color.red()) + std::abs(qGreen(pixel) - color.green()) +
                       std::abs(qBlue(pixel) - color.blue()) <
                   30;
        });
    }

private Q_SLOTS:
    void droppedMeshIsBuiltRenderedAndExported()
    {
        Progress progress;
        writeMesh(generateSample("knot", 1, progress), {directory->filePath("knot.ply")}, progress);
        QMimeData mimeData;
        mimeData.setUrls({QUrl::fromLocalFile(directory->filePath("knot.ply"))});
        QDragEnterEvent enterEvent({400, 200}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
        QDropEvent dropEvent({400, 200}, Qt::CopyAction, &mimeData, Qt::LeftButton, {});
        QApplication::sendEvent(window->windowHandle(), &enterEvent);
        QApplication::sendEvent(window->windowHandle(), &dropEvent);
        WAIT_COMPARE(graph().at("scene").type, "mesh_file");
        waitUntilIdle();
        QCOMPARE(getViewport(1).scene()->request.tree->mesh->name, "knot.ply");
        QCOMPARE(getViewport(1).scene()->request.tree->origin().spec(), "kd-sah");
        WAIT_VERIFY(countMatchingPixels(grabViewport(0), getLevelColor(4)) > 400);

        hoverMouse(getViewport(), {100, 100});
        pressKeys("[");
        QCOMPARE(getParameter("bvh_boxes", "level"), 3);
        WAIT_COMPARE(countMatchingPixels(grabViewport(0).copy(0, 0, 480, 300), getLevelColor(4)), 0);

        const auto initialTree = getViewport().scene()->request.tree;
        dragMouse(getViewport(), {200, 150}, {260, 160}, {}, Qt::MiddleButton);
        waitUntilIdle();
        QVERIFY(!getViewport(3).scene()->request.camera.automatic);
        QCOMPARE(getViewport().scene()->request.tree, initialTree);

        clickMouse(getEditor<PropertiesEditor>(),
                   getEditor<PropertiesEditor>().getFieldRect({"bvh", "leaf"}).center());
        typeText("64");
        waitUntilIdle();
        QCOMPARE(getViewport(2).scene()->request.tree->origin().spec(), "bvh-binned:leaf=64");
        hoverMouse(getViewport(2), getViewport(2).rect().center());
        VERIFY_CONTAINS(getViewport(2).tooltipText(), "Nodes visited: ");
        QCOMPARE(window->findChild<QTableView*>()->model()->headerData(1, Qt::Horizontal),
                 "BVH\nbinned SAH\nleaf size 64");

        queueDialogResponses({directory->filePath("figure")});
        pressKeys("F12");
        WAIT_VERIFY(lastMessage.startsWith("Wrote"));
        QVERIFY(countMatchingPixels(QImage(directory->filePath("figure.png")), getLevelColor(3)) > 400);
    }

    void qt3dRasterizesShadingMode_data()
    {
        QTest::addColumn<QString>("mode");
        for (const char* mode : {"solid", "wireframe"})
            QTest::newRow(mode) << mode;
    }

    void qt3dRasterizesShadingMode()
    {
        QFETCH(const QString, mode);
        waitUntilIdle();
        hoverMouse(getViewport(), {100, 100});
        pressKeys("B");
        const QPoint center = getViewport().rect().center();
        const QImage previousImage = grabViewport(0);
        QTest::mouseClick(findParentArea(&getViewport())->findChild<QToolButton*>(mode), Qt::LeftButton);
        QCOMPARE(getParameter("bvh_render", "shading"), mode);
        waitUntilIdle();
        QCOMPARE(qAlpha(getViewport().frame().image.pixel(center)), 0);
        const auto* surface = getViewport().findChild<QWidget*>();
        QVERIFY(surface && surface->inherits("QWindowContainer") && surface->isVisible());
        WAIT_VERIFY(grabViewport(0) != previousImage &&
                    grabViewport(0).pixelColor(center) != getViewport().frame().viewRequest.style.background);
    }
};

} // namespace raygrove

int main_workflow_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::MainWorkflowTest, QApplication>(argc, argv);
}

#include "main_workflow_test.moc"
