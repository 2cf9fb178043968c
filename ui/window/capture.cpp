#include "ui/window/capture.h"

#include "core/figure/export.h"
#include "core/nodes/write_node.h"
#include "core/qt_support/translation.h"
#include "ui/controls/field.h"
#include "ui/node_editor/node_painting.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"

#include <QApplication>
#include <QClipboard>
#include <QGuiApplication>
#include <QMetaObject>
#include <QPicture>
#include <QPointer>
#include <QTransform>

namespace raygrove::inline ui {
namespace {

void captureWindow(QWidget& window, AreaContainer& areas, ExportQueue& exportQueue)
{
    // `QWidget::grab()` omits Qt3D's native windows, so each viewport is composited into the image.
    struct ViewportSnapshot {
        QRect rect;
        QImage image; ///< If null, `request` is rendered instead.
        ViewRequest request;
    };
    const QImage windowImage = window.grab().toImage();
    std::vector<ViewportSnapshot> snapshots;
    for (const Area* area : areas.allAreas())
        if (const auto* viewport = dynamic_cast<const Viewport*>(&area->editor());
            viewport && viewport->isVisible())
            snapshots.push_back({{viewport->mapTo(&window, QPoint()), viewport->size()},
                                 viewport->takeSnapshot(),
                                 viewport->makeFullViewRequest()});
    if (const QString path = promptSavePath(&window, Text::tr("Export"),
                                            proposeOutputPath(areas.document, "window", "png"), {"png"});
        !path.isEmpty())
        exportQueue.enqueueJob(
            [windowImage, snapshots, path,
             inputs = listInputFiles(areas.document.graph(), areas.document.states())](Progress& progress) {
                QImage image = windowImage;
                QPainter painter(&image);
                for (const auto& [rect, snapshot, request] : snapshots)
                    painter.drawImage(rect, snapshot.isNull() ? renderViewToImage(request.view, request.size,
                                                                                  request.style, progress)
                                                              : snapshot);
                painter.end();
                writeImage({path, inputs}, {image.size(), 96 * image.devicePixelRatio()},
                           [&](QPainter& filePainter) { filePainter.drawImage(image.rect(), image); });
                return Text::tr("Wrote %1").arg(toText(path));
            });
}

void exportGraph(QWidget& window, Document& document, ExportQueue& exportQueue)
{
    const QString path = promptSavePath(&window, Text::tr("Export"),
                                        proposeOutputPath(document, "nodes", "png"), getImageExtensions());
    if (path.isEmpty())
        return;
    const GraphLayout layout(document.graph());
    const QRectF bounds = layout.computeBounds().adjusted(-20, -20, 20, 20);
    const double scale = std::min(2.0, 8192 / std::max(bounds.width(), bounds.height()));
    // Record on the GUI thread, since painting reads `document`.
    QPicture recording;
    QPainter painter(&recording);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(QTransform::fromScale(scale, scale).translate(-bounds.left(), -bounds.top()));
    painter.fillRect(bounds, theme().canvas);
    paintGraph(painter, layout, document, bounds, {});
    painter.end();
    exportQueue.enqueueJob([recording, path, inputs = listInputFiles(document.graph(), document.states()),
                            size = (bounds.size() * scale).toSize().expandedTo({1, 1})](Progress&) {
        writeImage({path, inputs}, {size, 192}, [&](QPainter& filePainter) {
            // Cancel the scaling that QPicture playback applies for the DPI ratio of the two paint devices.
            filePainter.scale(double(recording.logicalDpiX()) / filePainter.device()->logicalDpiX(),
                              double(recording.logicalDpiY()) / filePainter.device()->logicalDpiY());
            QPicture(recording).play(&filePainter);
        });
        return Text::tr("Wrote %1").arg(toText(path));
    });
}

void copyViewToClipboard(const Viewport& viewport, ExportQueue& exportQueue)
{
    exportQueue.enqueueJob([request = viewport.makeFullViewRequest()](Progress& progress) mutable {
        request.style.scale *= 2;
        request.style.isInteractive = false;
        request.view.selectedObjects.reset();
        request.view.regionCorners.reset();
        const QSize size = request.view.page ? (request.view.page->sizeInMillimeters * 300 / 25.4).toSize()
                                             : request.size * 2;
        QMetaObject::invokeMethod(qApp,
                                  [image = renderViewToImage(request.view, size, request.style, progress)] {
                                      QGuiApplication::clipboard()->setImage(image);
                                  });
        return Text::tr("Copied the image to the clipboard.");
    });
}

} // namespace

Commands makeCaptureCommands(QWidget& window, AreaContainer& areas, ExportQueue& exportQueue,
                             Area* hoveredArea)
{
    const std::vector menu{Text::tr("File"), Text::tr("Capture")};
    QPointer<Viewport> viewport;
    for (const Area* area : areas.allAreas())
        if (auto* candidate = dynamic_cast<Viewport*>(&area->editor());
            candidate && (!viewport || area == hoveredArea))
            viewport = candidate;
    return {Command{menu, Text::tr("Copy View to Clipboard"), "Ctrl+Shift+C",
                    [viewport, &exportQueue] {
                        if (viewport)
                            copyViewToClipboard(*viewport, exportQueue);
                    }}
                .withEnabled(viewport),
            {menu, Text::tr("Window Screenshot…"), "Shift+F12",
             [&] { captureWindow(window, areas, exportQueue); }},
            {menu, Text::tr("Node Graph…"), {}, [&] { exportGraph(window, areas.document, exportQueue); }}};
}

} // namespace raygrove::inline ui
