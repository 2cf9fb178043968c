// Compares a user's table of hits with the exact hits, ray by ray.
#pragma once

#include "core/trace/hit_table.h"
#include "core/trace/trace.h"

namespace raygrove::inline teaching {

enum class HitOutcome : uint8_t {
    Match,
    /// Differs only as single precision may: at a silhouette, or at either end of the ray.
    WithinRounding,
    /// Passes between adjacent triangles.
    Leak,
    Missed,
    /// A hit where there is none, or before the closest one.
    Spurious,
    /// A hit beyond the closest one.
    Farther,
    WrongTriangle,
    WrongDistance,
};
inline constexpr size_t hitOutcomeCount = std::to_underlying(HitOutcome::WrongDistance) + 1;

inline bool isMismatch(HitOutcome outcome)
{
    return outcome > HitOutcome::WithinRounding;
}

struct HitTableComparison {
    /// `hitTable` has a hit for each of `inputRays`. Both must outlive the comparison.
    HitTableComparison(const std::shared_ptr<const Mesh>& mesh, std::span<const Ray> inputRays,
                       Query rayQuery, const HitTable& hitTable, Progress& progress);

    std::span<const Ray> rays;
    Query query;
    const HitTable& table;
    Tree referenceTree; ///< A valid BVH, whatever tree the user traversed.
    std::vector<Hit> exactHits;
    std::vector<HitOutcome> outcomes;
    std::vector<uint32_t> mismatchIndices; ///< In ascending order.
};

} // namespace raygrove::inline teaching
