// Offscreen painting of many antialiased strokes that avoids stalls under CPU load.
#pragma once

#include <QPainter>
#include <QWidget>
#include <functional>

namespace raygrove::inline ui {

/// Qt 6.4 dispatches each stroke to its thread pool and blocks, unless the caller is a thread of that pool.
/// Under load each wait costs a scheduler time slice, so this runs `paint` on the pool and blocks only once.
void runOnThreadPool(const std::function<void()>& paint);

/// Paints `exposedRect` of `widget` through runOnThreadPool() and an image.
void paintOffscreen(QPainter& target, const QWidget& widget, const QRect& exposedRect,
                    const QColor& background, const std::function<void(QPainter&)>& paint);

} // namespace raygrove::inline ui
