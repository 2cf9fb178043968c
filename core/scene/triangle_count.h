// Formats a triangle count for display.
#pragma once

#include "core/base/translatable_string.h"

#include <cstddef>

namespace raygrove::inline scene {

inline Text describeTriangleCount(size_t triangleCount)
{
    return triangleCount == 1 ? Text::tr("1 triangle")
                              : Text::tr("%1 triangles").arg(Text::fromCount(triangleCount));
}

} // namespace raygrove::inline scene
