// Gives a preview access to the sequence that an Export node would write.
#pragma once

#include "core/nodes/sequences/sequences.h"

namespace raygrove::inline nodes {

struct PreparedSequence {
    GraphSequence sequence;
    ImageFormat format; ///< Without the embedded graph.
};

/// `exportNode.id` is an Export node whose parameter "sequence" is not "off". It need not have a state.
/// Throws Error.
PreparedSequence prepareSequence(EvaluatedNode exportNode, Progress& progress);

} // namespace raygrove::inline nodes
