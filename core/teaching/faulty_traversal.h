// A traversal with injected faults, which shares its algorithms with the exact traversal.
#pragma once

#include "core/teaching/fault_injection.h"
#include "core/trace/counted/traversal.h"

namespace raygrove::inline teaching {

class FaultyTraversal final : public TraversalOverride {
public:
    /// `injectedFaults` is a mask of InjectedFault flags.
    FaultyTraversal(uint16_t injectedFaults, const FaultParameters& faultParameters)
        : faults(injectedFaults), parameters(faultParameters)
    {
    }

    void traverseRays(const TraversalRequest& request, std::span<const Ray> rays, std::span<Hit> hits,
                      std::span<TraversalStats> stats) const override;
    float adjustMargin(float margin, const Mesh& mesh) const override;
    bool offsetsSecondaryRays() const override { return !(faults & NoShadowOffset); }

    const uint16_t faults;
    const FaultParameters parameters;
};

} // namespace raygrove::inline teaching
