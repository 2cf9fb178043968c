#include "core/qt_support/buffered_writer.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"

namespace raygrove::inline qt_support {

void BufferedWriter::write(QByteArrayView bytes)
{
    m_buffer.append(bytes.begin(), bytes.end());
    if (m_buffer.size() > 1 << 20)
        flush();
}

void BufferedWriter::flush()
{
    // A full disk first causes a partial write; only the next write reports the error.
    for (QByteArrayView remaining(m_buffer.data(), m_buffer.size()); !remaining.empty();) {
        const qint64 writtenCount = m_device.write(remaining.data(), remaining.size());
        if (writtenCount <= 0)
            throw Error(toText(m_device.errorString()));
        remaining = remaining.sliced(writtenCount);
    }
    m_buffer.clear();
}

} // namespace raygrove::inline qt_support
