// Decodes Truevision TGA. Qt's plugin rejects run-length encoding, palettes and files with no footer.
#pragma once

#include <QByteArray>
#include <QImage>

namespace raygrove::inline io {

/// TGA has no magic number. Returns an invalid size unless `bytes` starts with a supported header.
QSize readTgaSize(const QByteArray& bytes);

/// Requires that readTgaSize() accepts `bytes`. Returns a null image if the data is truncated or corrupt.
QImage decodeTga(const QByteArray& bytes);

} // namespace raygrove::inline io
