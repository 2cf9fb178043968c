#include "ui/node_editor/breadcrumbs.h"

#include "core/graph/hierarchy.h"
#include "ui/controls/field.h"

#include <QFontMetricsF>
#include <ranges>

namespace raygrove::inline ui {
namespace {

constexpr double breadcrumbGap = 14;

} // namespace

std::vector<Breadcrumb> layOutBreadcrumbs(const Graph& nested, const QString& groupId, double widgetWidth)
{
    std::vector<Breadcrumb> breadcrumbs;
    if (groupId.isEmpty())
        return breadcrumbs;
    const QStringList ids = QStringList{groupId} + listAncestors(nested, groupId) << QString();
    const double maxWidth = std::max(widgetWidth / theme().scale / ids.size() - breadcrumbGap, 20.0);
    double left = 6;
    for (const QString& id : ids | std::views::reverse) {
        const QString title =
            localize(id.isEmpty() ? Text::tr("Graph") : getNodeTitle(nested.at(id), getRegistry()));
        const double width =
            std::min(QFontMetricsF(makeFigureFont()).horizontalAdvance(title) + 16, maxWidth);
        breadcrumbs.push_back(
            {id, title, {QPointF(left, 6) * theme().scale, QSizeF(width, fieldHeight) * theme().scale}});
        left += width + breadcrumbGap;
    }
    return breadcrumbs;
}

void paintBreadcrumbs(QPainter& painter, const std::vector<Breadcrumb>& breadcrumbs, QPointF pointer)
{
    painter.setTransform(QTransform::fromScale(theme().scale, theme().scale));
    for (const Breadcrumb& breadcrumb : breadcrumbs) {
        const QRectF rect = painter.transform().inverted().mapRect(breadcrumb.rect);
        paintButton(painter, rect, breadcrumb.title, breadcrumb.rect.contains(pointer));
        if (&breadcrumb != &breadcrumbs.back())
            paintChevron(painter, {rect.right() + breadcrumbGap / 2, rect.center().y()}, false,
                         theme().secondaryText);
    }
}

} // namespace raygrove::inline ui
