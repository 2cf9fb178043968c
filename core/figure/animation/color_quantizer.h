// Reduces colors to a palette by splitting the cluster with the largest squared error (after Wu, 1991).
#pragma once

#include <QRgb>
#include <cstdint>
#include <span>
#include <vector>

namespace raygrove::inline figure {

struct QuantizedColors {
    std::vector<QRgb> palette;
    std::vector<uint8_t> indices; ///< Into `palette`, one per input color.
};

/// `maxColorCount` is in [1, 256]. Alpha is ignored.
QuantizedColors quantizeColors(std::span<const QRgb> colors, size_t maxColorCount);

} // namespace raygrove::inline figure
