// Diagrams of the steps of a build: the SAH of one split, binning, Morton codes and the flat array.
#pragma once

#include "core/figure/view.h"
#include "core/teaching/build_steps.h"

namespace raygrove::inline figure {

/// Draws the terms of the SAH for `split`, whose plane can be dragged. Costs are omitted unless `showsCosts`.
DiagramPanel makeSahDiagram(std::shared_ptr<const Mesh> mesh,
                            std::shared_ptr<const SplitCostAnalysis> analysis, Split split, bool showsCosts);

DiagramPanel makeBinDiagram(std::shared_ptr<const Mesh> mesh, std::vector<CentroidBin> bins);

/// Lists the triangles by ascending code, or with only their cell coordinates unless `showsCodes`.
DiagramPanel makeMortonDiagram(std::shared_ptr<const Mesh> mesh, MortonCodes codes, bool showsCodes);

/// Draws each node above its array element, and marks the nodes that the selected ray has reached.
DiagramPanel makeNodeArrayDiagram(std::shared_ptr<const Tree> tree, std::vector<FlatNode> nodes,
                                  bool showsEscapeLinks);

} // namespace raygrove::inline figure
