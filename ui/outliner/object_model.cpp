#include "ui/outliner/object_model.h"

#include "core/qt_support/translation.h"
#include "core/render/debug_shading.h"
#include "ui/document/object_actions.h"
#include "ui/theme/theme.h"

#include <QCollator>
#include <QPainter>
#include <glm/gtc/color_space.hpp>

namespace raygrove::inline ui {
namespace {

/// Stable sort by `getKey(row)`, which is evaluated once per row.
void sortObjectRows(std::vector<ObjectSummary>& rows, Qt::SortOrder order, const auto& getKey)
{
    std::vector<std::pair<decltype(getKey(rows.front())), ObjectSummary>> entries;
    entries.reserve(rows.size());
    for (const ObjectSummary& row : rows)
        entries.emplace_back(getKey(row), row);
    std::ranges::stable_sort(entries, [order](const auto& a, const auto& b) {
        return order == Qt::AscendingOrder ? a.first < b.first : b.first < a.first;
    });
    for (size_t index = 0; index < rows.size(); ++index)
        rows[index] = std::move(entries[index].second);
}

/// A swatch in the object's color under the By object shading, or only its border if it is hidden.
QIcon makeObjectIcon(std::string_view name, bool isVisible)
{
    const Vec3 rgb = glm::convertLinearToSRGB(computeObjectColor(name));
    const QColor color = QColor::fromRgbF(rgb.r, rgb.g, rgb.b);
    QPixmap pixmap(QSize(2, 2) * theme().px(16));
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(pixmap.width() / 16.0, pixmap.height() / 16.0);
    painter.setPen(color);
    painter.setBrush(isVisible ? QBrush(color) : QBrush());
    painter.drawRoundedRect(QRectF(4.5, 3.5, 9, 9), 2, 2);
    painter.end();
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

} // namespace

ObjectListing listObjects(const Mesh& mesh, const ObjectFilter& filter, const ObjectQuery& query,
                          const Progress& progress)
{
    const auto getName = [](const ObjectSummary& object) { return localize(formatObjectName(object.name)); };
    const auto isHidden = [&](const ObjectSummary& object) { return !filter.isVisible(object.name); };
    ObjectListing listing{summarizeObjects(mesh, progress)};
    listing.objectCount = listing.rows.size();
    listing.hiddenObjectCount = std::ranges::count_if(listing.rows, isHidden);
    for (const QString& token : query.searchText.split(' ', Qt::SkipEmptyParts)) {
        progress.throwIfCancelled();
        std::erase_if(listing.rows, [&](const ObjectSummary& object) {
            return !getName(object).contains(token, Qt::CaseInsensitive);
        });
    }
    if (query.sortColumn == ObjectNameColumn) {
        // The "C" locale has no numeric mode, which sorts "rock 2" before "rock 10".
        QCollator collator(QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale());
        collator.setNumericMode(true);
        sortObjectRows(listing.rows, query.sortOrder, [&](const ObjectSummary& object) {
            progress.throwIfCancelled();
            return collator.sortKey(getName(object));
        });
    } else if (query.sortColumn == TriangleCountColumn) {
        sortObjectRows(listing.rows, query.sortOrder,
                       [](const ObjectSummary& object) { return object.triangleCount; });
    } else if (query.sortColumn == VisibilityColumn) {
        sortObjectRows(listing.rows, query.sortOrder, std::not_fn(isHidden));
    }
    return listing;
}

ObjectModel::ObjectModel(QObject* parent)
    : QAbstractTableModel(parent), m_visibleIcon(loadIcon("visible")), m_hiddenIcon(loadIcon("hidden"))
{
}

bool ObjectModel::setRows(std::vector<ObjectSummary> rows)
{
    if (rows == m_rows)
        return false;
    beginResetModel();
    m_rows = std::move(rows);
    endResetModel();
    return true;
}

void ObjectModel::setFilter(ObjectFilter filter)
{
    m_filter = std::make_shared<const ObjectFilter>(std::move(filter));
    if (!m_rows.empty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, VisibilityColumn));
}

ObjectNames ObjectModel::collectNames(const QItemSelection& selection) const
{
    ObjectNames names;
    for (const QItemSelectionRange& range : selection)
        for (int row = range.top(); row <= range.bottom(); ++row)
            names.insert(m_rows[row].name);
    return names;
}

QItemSelection ObjectModel::makeSelection(const ObjectNames& names) const
{
    QItemSelection selection;
    for (int row = 0; row < rowCount() && !names.empty(); ++row) {
        const int firstRow = row;
        while (row < rowCount() && names.contains(m_rows[row].name))
            ++row;
        if (row > firstRow)
            selection.select(index(firstRow, 0), index(row - 1, VisibilityColumn));
    }
    return selection;
}

QVariant ObjectModel::data(const QModelIndex& index, int role) const
{
    const ObjectSummary& object = m_rows[index.row()];
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole:
        if (column == VisibilityColumn)
            return {};
        return localize(column == ObjectNameColumn ? formatObjectName(object.name)
                                                   : Text::fromCount(object.triangleCount));
    case Qt::DecorationRole:
        if (column == VisibilityColumn)
            return m_filter->isVisible(object.name) ? m_visibleIcon : m_hiddenIcon;
        return column == ObjectNameColumn ? makeObjectIcon(object.name, m_filter->isVisible(object.name))
                                          : QVariant();
    case Qt::ForegroundRole:
        return m_filter->isVisible(object.name) ? theme().text : theme().secondaryText;
    case Qt::ToolTipRole:
        return makePlainToolTip(localize(column == VisibilityColumn
                                             ? Text::tr("Click to hide or show; Ctrl+click to isolate.")
                                             : formatObjectName(object.name)));
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (column == TriangleCountColumn ? Qt::AlignRight : Qt::AlignLeft));
    default:
        return {};
    }
}

QVariant ObjectModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter | (section == TriangleCountColumn ? Qt::AlignRight : Qt::AlignLeft));
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole && section != VisibilityColumn)
        return localize(section == ObjectNameColumn ? Text::tr("Object") : Text::tr("Triangles"));
    return {};
}

} // namespace raygrove::inline ui
