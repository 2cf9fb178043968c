// Declares the nodes that illustrate one step of an algorithm.
#pragma once

#include "core/graph/node_type.h"

namespace raygrove::inline nodes {

NodeType declareAlgorithmViewNode();
NodeType declareTriangleTestNode();
NodeType declareSahTermsNode();
NodeType declareCentroidBinsNode();
NodeType declareMortonCodesNode();
NodeType declareNodeArrayNode();
NodeType declareSecondaryRaysNode();
NodeType declareObjectSpaceNode();

} // namespace raygrove::inline nodes
