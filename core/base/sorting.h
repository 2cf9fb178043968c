// Sorts 64-bit integers that pack a sort key in the high bits and a payload in the low bits.
#pragma once

#include "core/base/buffer.h"
#include "core/base/progress.h"

#include <cstdint>

namespace raygrove::inline base {

inline constexpr int sortedBitCount = 33;

/// Stably sorts `keys` by their highest `sortedBitCount` bits, in parallel.
void sortByHighBits(Buffer<uint64_t>& keys, const Progress& progress);

} // namespace raygrove::inline base
