#include "ui/window/tree_viewports.h"
#include "ui/theme/theme.h"

#include <algorithm>
#include <cmath>

namespace raygrove::inline ui {
namespace {

/// Replaces each viewport of `viewerId` by viewports of `newViewerIds`, side by side. Returns an empty object
/// if no area remains.
QJsonObject replaceViewports(QJsonObject layout, const QString& viewerId, const QStringList& newViewerIds)
{
    const auto isMatch = [&](const QJsonObject& area) {
        return area["editor"] == "viewport" && area["viewer"] == viewerId;
    };
    if (isMatch(layout))
        layout = {{"split", "horizontal"}, {"children", QJsonArray{layout}}};
    const QJsonArray oldChildren = layout.value("children").toArray();
    if (oldChildren.empty())
        return layout;
    QJsonArray children;
    QJsonArray sizes;
    for (qsizetype index = 0; index < oldChildren.size(); ++index) {
        QJsonObject child = oldChildren[index].toObject();
        const bool isInRow = isMatch(child) && layout.value("split") != "vertical";
        for (const QString& id : isInRow ? newViewerIds : QStringList{QString()}) {
            if (isInRow)
                child["viewer"] = id;
            else
                child = replaceViewports(child, viewerId, newViewerIds);
            if (!child.empty()) {
                children += child;
                sizes += layout.value("sizes")[index].toDouble(1);
            }
        }
    }
    if (children.size() < 2)
        return children.at(0).toObject();
    layout["children"] = children;
    layout["sizes"] = sizes;
    return layout;
}

bool hasEditor(const QJsonValue& layout, const QString& kind)
{
    bool isFound = layout["editor"] == kind;
    for (const QJsonValue child : layout["children"].toArray())
        isFound = isFound || hasEditor(child, kind);
    return isFound;
}

/// If `layout` has a side column with a table, changes its width by one table column per tree.
QJsonObject resizeTableColumn(QJsonObject layout, size_t previousTreeCount, size_t treeCount)
{
    const QJsonValue sideColumn = layout.value("children")[1];
    const QJsonArray sizes = layout.value("sizes").toArray();
    const auto computeExtraFraction = [](size_t count) { return 0.06 * std::clamp<size_t>(count, 2, 6); };
    const double change = computeExtraFraction(treeCount) - computeExtraFraction(previousTreeCount);
    if (change == 0 || layout.value("split") == "vertical" || sizes.size() != 2 ||
        !hasEditor(sideColumn, "table") || hasEditor(sideColumn, "viewport"))
        return layout;
    const double totalSize = sizes[0].toDouble() + sizes[1].toDouble();
    // The viewports keep the width that their headers need, unless the table would be narrower than by
    // default.
    const double maxSize = totalSize - double(treeCount) * theme().px(262);
    const double minSize = std::min(sizes[1].toDouble(), 0.21 * totalSize);
    const double size =
        std::round(std::max(std::min(sizes[1].toDouble() + change * totalSize, maxSize), minSize));
    layout["sizes"] = QJsonArray{totalSize - size, size};
    return layout;
}

/// Whether `trees` has neither the node of `tree` nor any of its Viewers.
bool isAbsent(const ComparedTree& tree, const std::vector<ComparedTree>& trees)
{
    return std::ranges::none_of(trees, [&](const ComparedTree& other) {
        return other.id == tree.id ||
               std::ranges::find_first_of(other.viewerIds, tree.viewerIds) != other.viewerIds.end();
    });
}

} // namespace

QJsonObject updateTreeViewports(const QJsonObject& layout, const std::vector<ComparedTree>& previous,
                                const std::vector<ComparedTree>& current)
{
    QJsonObject result = layout;
    for (const ComparedTree& tree : previous)
        for (const QString& id : isAbsent(tree, current) ? tree.viewerIds : QStringList())
            if (const QJsonObject remainder = replaceViewports(result, id, {});
                hasEditor(remainder, "viewport"))
                result = remainder;
    for (const ComparedTree& tree : current) {
        const ComparedTree* neighbor = nullptr;
        for (const ComparedTree& other : current)
            if (other.viewerIds.size() == tree.viewerIds.size() && !isAbsent(other, previous) &&
                (&other < &tree || !neighbor))
                neighbor = &other;
        for (qsizetype index = 0; neighbor && isAbsent(tree, previous) && index < tree.viewerIds.size();
             ++index) {
            QStringList ids{neighbor->viewerIds[index]};
            ids.insert(neighbor < &tree ? 1 : 0, tree.viewerIds[index]);
            result = replaceViewports(result, neighbor->viewerIds[index], ids);
        }
    }
    // Any change of the layout recreates the editors, so the table follows only along with the viewports.
    return result == layout ? result : resizeTableColumn(result, previous.size(), current.size());
}

} // namespace raygrove::inline ui
