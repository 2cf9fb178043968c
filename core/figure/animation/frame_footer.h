// The strip below a frame of a sequence, which says what the frame shows.
#pragma once

#include "core/figure/view.h"

namespace raygrove::inline figure {

/// Sets `view.footer` to `label`, followed by the stack of `view.selection` in each of `trees` and, if
/// `describesSteps` is set, an explanation of the current step.
void setFrameFooter(View& view, Text label, std::vector<std::shared_ptr<const Tree>> trees = {},
                    bool describesSteps = true);

} // namespace raygrove::inline figure
