// End-point overlap (Aila, Karras and Laine 2013): the triangle area that lies inside nodes whose subtrees do
// not reference it.
#pragma once

#include "core/accel/sah_model.h"
#include "core/trace/tree.h"

namespace raygrove::inline analysis {

struct Epo {
    double value = 0;
    /// Fraction of triangles sampled. Less than 1 if heavy AABB overlap exhausted the operation budget, in
    /// which case `value` is an estimate.
    double sampledFraction = 1;
    std::vector<float> nodeValues; ///< Per-node contribution to `value`; empty unless `withNodeValues`.
};

Epo computeEpo(const Tree& tree, Progress& progress, bool withNodeValues = false,
               const SahModel& model = reportedSahModel);

} // namespace raygrove::inline analysis
