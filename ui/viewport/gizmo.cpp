#include "ui/viewport/gizmo.h"

#include "ui/theme/theme.h"

#include <QLineF>
#include <QPen>
#include <QRectF>
#include <QSizeF>
#include <algorithm>

namespace raygrove::inline ui {
namespace {

constexpr double handleRadius = 7;

QPointF computeGizmoCenter(const QRect& viewport)
{
    return viewport.topRight() + QPointF(-38, 38) * theme().scale;
}

} // namespace

std::vector<GizmoHandle> computeGizmoHandles(const Camera& camera, const QRect& viewport)
{
    // In a small viewport, the gizmo would cover the title or the legend.
    if (viewport.width() <= theme().px(260) || viewport.height() < theme().px(125))
        return {};
    const CameraBasis axes = computeCameraBasis(camera);
    std::vector<GizmoHandle> handles;
    for (int axis = 0; axis < 3; ++axis)
        for (const int sign : {1, -1})
            handles.push_back({axis, sign,
                               computeGizmoCenter(viewport) +
                                   QPointF(axes.right[axis], -axes.up[axis]) * sign * 24 * theme().scale,
                               sign * axes.forward[axis]});
    std::ranges::sort(handles, std::greater(), &GizmoHandle::depth);
    return handles;
}

std::optional<GizmoHandle> findGizmoHandle(const Camera& camera, const QRect& viewport, QPointF point)
{
    std::optional<GizmoHandle> nearest;
    for (const GizmoHandle& handle : computeGizmoHandles(camera, viewport))
        if (QLineF(handle.center, point).length() <= (handleRadius + 1) * theme().scale)
            nearest = handle;
    return nearest;
}

void paintGizmo(QPainter& painter, const Camera& camera, const QRect& viewport)
{
    const double radius = handleRadius * theme().scale;
    painter.setFont(makeFigureFont(theme().px(9), true));
    for (const GizmoHandle& handle : computeGizmoHandles(camera, viewport)) {
        QColor color = std::array<QRgb, 3>{0xf0475e, 0x86c92b, 0x3b8ff0}[handle.axis];
        painter.setPen(QPen(color, (handle.sign > 0 ? 1.8 : 1) * theme().scale));
        if (handle.sign > 0)
            painter.drawLine(computeGizmoCenter(viewport), handle.center);
        color.setAlpha(handle.sign > 0 ? 255 : 70);
        painter.setBrush(color);
        painter.drawEllipse(handle.center, radius - 1, radius - 1);
        painter.setPen(Qt::black);
        if (handle.sign > 0)
            painter.drawText(QRectF(handle.center - QPointF(radius, radius), QSizeF(2, 2) * radius),
                             Qt::AlignCenter, QChar('X' + handle.axis));
    }
}

} // namespace raygrove::inline ui
