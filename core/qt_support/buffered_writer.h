// Buffers formatted output to a QIODevice.
#pragma once

#include <QIODevice>
#include <fmt/format.h>

namespace raygrove::inline qt_support {

class BufferedWriter {
public:
    explicit BufferedWriter(QIODevice& device) : m_device(device) {}

    void write(QByteArrayView bytes);
    template <class... Args>
    void print(fmt::format_string<Args...> format, Args&&... args)
    {
        fmt::format_to(fmt::appender(m_buffer), format, std::forward<Args>(args)...);
        write({});
    }
    /// Throws Error with the device's error string on failure, as do write() and print().
    void flush();

private:
    QIODevice& m_device;
    fmt::memory_buffer m_buffer;
};

} // namespace raygrove::inline qt_support
