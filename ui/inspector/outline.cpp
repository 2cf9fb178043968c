#include "ui/inspector/outline.h"

#include "core/qt_support/translation.h"
#include "core/table/table_text.h"
#include "ui/theme/theme.h"

namespace raygrove::inline ui {

void OutlineModel::setTree(std::shared_ptr<const Tree> tree, std::shared_ptr<const SubtreeMetrics> metrics)
{
    beginResetModel();
    m_tree = std::move(tree);
    m_metrics = std::move(metrics);
    endResetModel();
}

QModelIndex OutlineModel::getModelIndex(uint32_t node, int column) const
{
    return createIndex(
        node == 0 ? 0 : node - m_tree->accelerator.getChildRange(getParentIndices(*m_tree)[node]).first,
        column, node);
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent)
               ? getModelIndex(parent.isValid()
                                   ? m_tree->accelerator.getChildRange(parent.internalId()).first + row
                                   : 0,
                               column)
               : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const
{
    return child.internalId() == 0 ? QModelIndex()
                                   : getModelIndex(getParentIndices(*m_tree)[child.internalId()]);
}

int OutlineModel::rowCount(const QModelIndex& parent) const
{
    if (parent.column() > 0)
        return 0;
    return parent.isValid() ? m_tree->accelerator.getChildRange(parent.internalId()).second
                            : m_metrics && !m_metrics->sahCosts.empty();
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const
{
    const uint32_t node = index.internalId();
    if (role == Qt::ForegroundRole &&
        std::ranges::contains(m_tree->validation.errors, node, &ValidationError::node))
        return theme().error;
    if (role == Qt::TextAlignmentRole && index.column() == 1)
        return int(Qt::AlignRight | Qt::AlignVCenter);
    if (role != Qt::DisplayRole)
        return {};
    return index.column() == 0 ? QString::number(m_tree->getNodeNumber(node))
                               : localize(Text::fromCount(m_metrics->referenceCounts[node]));
}

QVariant OutlineModel::headerData(int section, Qt::Orientation, int role) const
{
    if (role != Qt::DisplayRole)
        return {};
    return localize(section == 0 ? Text::tr("Node") : Text::tr("References"));
}

} // namespace raygrove::inline ui
