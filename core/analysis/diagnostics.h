// Diagnoses a tree: names the causes of its excess SAH cost, and measures a remedy for each.
#pragma once

#include "core/analysis/diagnosis/diagnostic.h"

#include <functional>

namespace raygrove::inline analysis {

/// Calls `onUpdate`, on the calling thread, with each partial result.
Diagnosis diagnoseTree(const Tree& tree, Progress& progress,
                       const std::function<void(const Diagnosis&)>& onUpdate = {});

} // namespace raygrove::inline analysis
