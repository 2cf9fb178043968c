// Adds the changes from the pinned baseline to the summary table of a Statistics node.
#pragma once

#include "ui/document/document.h"

namespace raygrove::inline ui {

/// Returns a copy of `table`, the value of `source`, in which each number that differs from the baseline's is
/// followed by its change. Returns `table` itself if it is no such summary, or if no tree has changed.
std::shared_ptr<const Table> addBaselineChanges(Document& document, const Socket& source,
                                                const std::shared_ptr<const Table>& table);

} // namespace raygrove::inline ui
