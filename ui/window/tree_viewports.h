// Opens and closes the viewports of a tree that joins or leaves the comparison, also by undo or redo.
#pragma once

#include "ui/document/tree_actions.h"

namespace raygrove::inline ui {

/// Returns the area layout `layout`, updated for the change from the trees `previous` to `current`. A new
/// tree's viewports open beside the corresponding ones of its neighbor, and a table beside them widens.
QJsonObject updateTreeViewports(const QJsonObject& layout, const std::vector<ComparedTree>& previous,
                                const std::vector<ComparedTree>& current);

} // namespace raygrove::inline ui
