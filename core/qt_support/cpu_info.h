// Identifies the CPU for benchmark footnotes.
#pragma once

#include "core/base/translatable_string.h"

namespace raygrove::inline qt_support {

/// Returns the CPU model and the SIMD instruction set that the kernels use.
Text describeCpu();

} // namespace raygrove::inline qt_support
