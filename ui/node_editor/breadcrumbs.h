// The path from the top level to the group that the node editor shows.
#pragma once

#include "core/graph/graph.h"

#include <QPainter>

namespace raygrove::inline ui {

struct Breadcrumb {
    QString groupId; ///< Empty for the top level.
    QString title;
    QRectF rect; ///< In widget coordinates.
};

/// Returns no breadcrumbs if `groupId` is empty. Titles are elided to fit `widgetWidth`.
std::vector<Breadcrumb> layOutBreadcrumbs(const Graph& nested, const QString& groupId, double widgetWidth);
void paintBreadcrumbs(QPainter& painter, const std::vector<Breadcrumb>& breadcrumbs, QPointF pointer);

} // namespace raygrove::inline ui
