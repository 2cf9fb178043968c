// Item model of a tree's nodes for a QTreeView, which queries only the visible rows.
#pragma once

#include "core/analysis/subtree_metrics.h"

#include <QAbstractItemModel>
#include <QModelIndex>
#include <QVariant>

namespace raygrove::inline ui {

class OutlineModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    void setTree(std::shared_ptr<const Tree> tree, std::shared_ptr<const SubtreeMetrics> metrics);
    QModelIndex getModelIndex(uint32_t node, int column = 0) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return 2; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    std::shared_ptr<const Tree> m_tree;
    std::shared_ptr<const SubtreeMetrics> m_metrics;
};

} // namespace raygrove::inline ui
