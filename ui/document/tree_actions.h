// Adds and removes the trees of a comparison, each with its views, table column and figure panels.
#pragma once

#include "ui/document/document.h"

namespace raygrove::inline ui {

struct ComparedTree {
    QString id;            ///< The node that builds or imports the tree.
    QStringList editIds;   ///< The nodes that derive another tree from it.
    QStringList viewIds;   ///< The view and Viewer nodes that show no other tree.
    QStringList viewerIds; ///< The Viewer nodes among `viewIds`.
};

std::vector<ComparedTree> listComparedTrees(const Graph& graph);

/// Adds a tree with a builder that the graph does not use yet, and selects it. It gets a copy of the last
/// tree's views, and follows that tree in each multi-input.
void addTree(Document& document);
/// Removes the tree node `id`, and every node that is left without a required input.
void removeTree(Document& document, const QString& id);

} // namespace raygrove::inline ui
