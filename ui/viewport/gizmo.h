// The axis gizmo in a viewport's corner.
#pragma once

#include "core/scene/camera.h"

#include <QPainter>

#include <QPointF>
#include <QRect>

namespace raygrove::inline ui {

struct GizmoHandle {
    int axis, sign;
    QPointF center;
    double depth;
};

/// Returns the handles in viewport pixel coordinates, sorted back to front.
std::vector<GizmoHandle> computeGizmoHandles(const Camera& camera, const QRect& viewport);
std::optional<GizmoHandle> findGizmoHandle(const Camera& camera, const QRect& viewport, QPointF point);
void paintGizmo(QPainter& painter, const Camera& camera, const QRect& viewport);

} // namespace raygrove::inline ui
