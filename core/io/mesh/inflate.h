// Decompresses zlib and gzip streams.
#pragma once

#include "core/io/mesh/mesh_readers.h"

#include <string_view>

namespace raygrove::inline io {

inline constexpr std::string_view gzipSignature = "\x1f\x8b";

/// Throws Error if `compressed` is corrupt or truncated, or if the result exceeds `budget`.
QByteArray inflateBytes(std::string_view compressed, DecompressionBudget& budget, const Progress& progress);

} // namespace raygrove::inline io
