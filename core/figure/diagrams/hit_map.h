// An image of the exact hits of a camera's rays, in which the pixels that a user's traversal got wrong are
// colored.
#pragma once

#include "core/figure/diagram.h"
#include "core/teaching/hit_table_comparison.h"

namespace raygrove::inline figure {

Text getLabel(HitOutcome outcome);

/// A click on a pixel casts its ray through `tree`. If the rays are not an image's, the diagram says so.
std::shared_ptr<const Diagram> makeHitMap(std::shared_ptr<const Tree> tree,
                                          const HitTableComparison& comparison, Text caption);

} // namespace raygrove::inline figure
