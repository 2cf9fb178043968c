// Validates tree structure, and compares traversal results with a brute-force reference.
#pragma once

#include "core/gpu/gpu.h"

namespace raygrove::inline analysis {

struct VerificationOptions {
    size_t rayCount = 4000;
    uint64_t seed = 1;
    std::optional<double> maxSah;
    Device device = Device::Cpu;
};

struct VerificationResult {
    ValidationReport validation;
    size_t rayCount = 0;
    int64_t mismatchCount = 0;
    double sahCost = 0;
    std::vector<Text> failures; ///< Describes the checks that failed.

    bool hasPassed() const { return failures.empty(); }
};

/// Each ray runs closest-hit and any-hit queries through the SIMD kernels and the uncollapsed tree, and also
/// on the GPU if `options.device` selects it.
VerificationResult verifyTree(const Tree& tree, const VerificationOptions& options, Progress& progress);

} // namespace raygrove::inline analysis
