// Hides, isolates and frames scene objects. Visibility is stored in a Hide Objects node, which these
// functions add and remove. A `source` is a mesh output whose objects are listed before that node filters
// them.
#pragma once

#include "core/qt_support/task_runner.h"
#include "ui/document/document.h"

namespace raygrove::inline ui {

/// Returns the sources of the tree nodes upstream of `viewerId` or, if it is empty, of all tree nodes.
std::vector<Socket> findObjectSources(const Graph& graph, const QString& viewerId = {});
/// Returns the Hide Objects node between `source` and a tree node, or null.
const Node* findHideNode(const Graph& graph, const Socket& source);
/// Returns null until `source` has been evaluated.
std::shared_ptr<const Mesh> findMesh(const Document& document, const Socket& source);

ObjectFilter readObjectFilter(const Graph& graph, const Socket& source);
/// Adds or updates the Hide Objects node, or removes it if `filter` is empty. Throws Error.
void writeObjectFilter(Graph& graph, const Socket& source, const ObjectFilter& filter);

/// Each of these three is one undo step, and reports an error instead of hiding every object.
void setObjectsVisible(Document& document, const Socket& source, const ObjectNames& names, bool isVisible);
/// Excludes all other objects. An empty `names` ends the isolation, and leaves the hidden objects hidden.
void isolateObjects(Document& document, const Socket& source, const ObjectNames& names);
void showAllObjects(Document& document, const Socket& source);

/// Computes the bounds of the objects on `runner`, then fits the camera to them. `mesh` may be null.
void frameObjects(Document& document, const std::shared_ptr<const Mesh>& mesh, const ObjectNames& names,
                  TaskRunner& runner);

Text formatObjectName(std::string_view name);

} // namespace raygrove::inline ui
