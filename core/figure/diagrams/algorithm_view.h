// One panel with a 2D scene, its tree and, during a traversal, the pseudocode and the stack.
#pragma once

#include "core/figure/view.h"

namespace raygrove::inline figure {

/// Throws Error if the mesh is not planar. The pseudocode is that of a traversal with a full stack.
DiagramPanel makeAlgorithmView(const std::shared_ptr<const Tree>& tree, bool showsCode,
                               const Progress& progress);

} // namespace raygrove::inline figure
