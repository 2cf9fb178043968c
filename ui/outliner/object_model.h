// Item model of a mesh's objects, and the search and sort that produce its rows on a worker thread.
#pragma once

#include "core/scene/objects.h"

#include <QAbstractTableModel>
#include <QIcon>
#include <QItemSelection>

namespace raygrove::inline ui {

enum ObjectColumn { ObjectNameColumn, TriangleCountColumn, VisibilityColumn, ObjectColumnCount };

struct ObjectQuery {
    QString searchText;  ///< A row's name contains each space-separated token, ignoring case.
    int sortColumn = -1; ///< An `ObjectColumn`, or -1 for file order.
    Qt::SortOrder sortOrder = Qt::AscendingOrder;
};

struct ObjectListing {
    std::vector<ObjectSummary> rows;
    /// Of the entire mesh, regardless of the search.
    size_t objectCount = 0, hiddenObjectCount = 0;
};

ObjectListing listObjects(const Mesh& mesh, const ObjectFilter& filter, const ObjectQuery& query,
                          const Progress& progress);

class ObjectModel : public QAbstractTableModel {
public:
    explicit ObjectModel(QObject* parent);

    /// Returns whether `rows` differs from the current rows, so that the model was reset.
    bool setRows(std::vector<ObjectSummary> rows);
    const std::shared_ptr<const ObjectFilter>& filter() const { return m_filter; }
    void setFilter(ObjectFilter filter);

    const std::string& getObjectName(int row) const { return m_rows[row].name; }
    ObjectNames collectNames(const QItemSelection& selection) const;
    QItemSelection makeSelection(const ObjectNames& names) const;

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : m_rows.size();
    }
    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : ObjectColumnCount;
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<ObjectSummary> m_rows;
    std::shared_ptr<const ObjectFilter> m_filter = std::make_shared<const ObjectFilter>();
    QIcon m_visibleIcon, m_hiddenIcon;
};

} // namespace raygrove::inline ui
