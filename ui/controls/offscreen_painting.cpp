#include "ui/controls/offscreen_painting.h"

#include <QThreadPool>
#include <future>

namespace raygrove::inline ui {

void runOnThreadPool(const std::function<void()>& paint)
{
    const auto task = std::make_shared<std::packaged_task<void()>>(paint);
    std::future<void> future = task->get_future();
    QThreadPool::globalInstance()->start([task] { (*task)(); });
    future.get();
}

void paintOffscreen(QPainter& target, const QWidget& widget, const QRect& exposedRect,
                    const QColor& background, const std::function<void(QPainter&)>& paint)
{
    // The widget's origin and a margin keep the pixels aligned and initialized at a fractional pixel ratio.
    const QRect clipRect = exposedRect.adjusted(-2, -2, 2, 2);
    QImage image(widget.size() * widget.devicePixelRatio(), QImage::Format_RGB32);
    image.setDevicePixelRatio(widget.devicePixelRatio());
    runOnThreadPool([&] {
        QPainter painter(&image);
        painter.setClipRect(clipRect);
        painter.fillRect(clipRect, background);
        painter.setRenderHints(target.renderHints());
        paint(painter);
    });
    target.drawImage(0, 0, image);
}

} // namespace raygrove::inline ui
