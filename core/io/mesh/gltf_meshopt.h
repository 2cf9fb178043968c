// Decodes a buffer view compressed with EXT_meshopt_compression or KHR_meshopt_compression.
#pragma once

#include <QByteArray>
#include <QString>

#include <span>

namespace raygrove::inline io {

/// A version 1 stream stores 256 unchanged four-byte channels in one byte.
inline constexpr size_t maxMeshoptCompressionRatio = 1024;

struct MeshoptLayout {
    size_t count, stride;
    QString mode, filter;
};

/// Returns `count` * `stride` bytes. Throws Error if `layout` or `stream` is invalid.
QByteArray decodeMeshopt(std::span<const uint8_t> stream, const MeshoptLayout& layout);

} // namespace raygrove::inline io
