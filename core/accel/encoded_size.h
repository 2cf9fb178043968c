// The size that a renderer needs for an accelerator, which Statistics and the memory model report. It differs
// from `Accelerator::byteCount()`, since Raygrove keeps quantized nodes decoded, and a hierarchy over a
// grid's cells.
#pragma once

#include "core/accel/accelerator.h"

namespace raygrove::inline accel {

/// Returns the size of a node: for a grid that of a cell, for a two-level BVH that of a BLAS node, and 0 for
/// brute force.
size_t getEncodedNodeSize(const Accelerator& accelerator);
/// Returns the size of all nodes, references and instances.
size_t computeEncodedSize(const Accelerator& accelerator);

} // namespace raygrove::inline accel
