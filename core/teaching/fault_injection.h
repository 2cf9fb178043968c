// Injects common builder and traversal bugs into a tree.
#pragma once

#include "core/trace/tree.h"

namespace raygrove::inline teaching {

/// Common implementation bugs that a lesson can enable.
enum InjectedFault : uint16_t {
    UnguardedDivision = 1 << 0,
    NonConservativeBoxTest = 1 << 1,
    InflatedBoxes = 1 << 2,
    NonWatertightTest = 1 << 3,
    StackOverflow = 1 << 4,
    HitBeyondCell = 1 << 5,
    OneSidedStraddlers = 1 << 6,
    UnboundedSplitting = 1 << 7,
    NoShadowOffset = 1 << 8,
    StrictSlabTest = 1 << 9,
    ZeroInitializedBounds = 1 << 10,
    AbsoluteDeterminantEpsilon = 1 << 11,
};

struct FaultParameters {
    size_t stackSize = 2; ///< For StackOverflow.
    /// For InflatedBoxes: the padding on each side, as a fraction of the scene's longest extent.
    float inflation = 0.03f;
};

/// Builder faults in `injectedFaults` modify the accelerator; the others take effect during traversal.
Tree injectFaults(const Tree& tree, uint16_t injectedFaults, Progress& progress,
                  const FaultParameters& parameters = {});

} // namespace raygrove::inline teaching
