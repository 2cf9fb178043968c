// Operations on the inspection state, which is stored in the graph's Selection node.
#pragma once

#include "core/figure/diagram_event.h"
#include "core/figure/selection.h"
#include "core/nodes/tables/tables.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

/// Returns the ID of the first node of `type`, or an empty string.
QString findFirstNodeByType(const Graph& graph, const QString& type);

/// Returns the ID of the node that produced `tree`, or an empty string if no node outputs it anymore.
QString findProducerNode(const Document& document, const Tree& tree);

/// Returns the current values of the input "trees" of node `id`.
std::vector<std::shared_ptr<const Tree>> findInputTrees(const Document& document, const QString& id);

/// Selects `tree` in the Selection node and sets its `parameters`, adding the node or link if missing.
void inspectTree(Document& document, const Tree& tree, QJsonObject parameters = {});
void selectNode(Document& document, const Tree& tree, const NodePath& nodePath);

/// Previews the edit for `event`, on the Selection node or on the nearest matching node upstream of
/// `viewerId`.
void previewDiagramEvent(Document& document, const DiagramEvent& event, const QString& viewerId = {});

/// Selects the node, the ray and the objects of `subject`.
void inspectSubject(Document& document, const RowSubject& subject);
/// Selects the subject of `row`, if it has one.
void inspectRow(Document& document, const Table& table, size_t row);

/// Fits the camera to `box`, in the coordinates of `mesh`, adding a Camera node if there is none.
void frameBox(Document& document, const Mesh& mesh, const Aabb& box);
/// Fits the camera to the selected node's AABB.
void frameSelection(Document& document);

/// Adds a Tree Diff node for two tree nodes, and requests an editor for its table.
void addTreeDiff(Document& document, const QString& treeId, const QString& baselineId);

/// Inserts an Edit Split node for the candidate plane between the inspected tree and all its consumers.
void applySplit(Document& document);

} // namespace raygrove::inline ui
