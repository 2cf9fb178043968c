// Reads and decodes input files, and adds the file path to errors.
#pragma once

#include "core/base/error.h"

#include <QByteArray>
#include <QJsonObject>
#include <QString>

#include <string_view>

namespace raygrove::inline qt_support {

inline constexpr qint64 maxFileBytes = qint64{8} << 30;

/// Throws Error without the path in its message; see runWithFileContext().
QByteArray readFile(const QString& path, qint64 maxBytes = maxFileBytes);

/// Converts `bytes` from the encoding given by its BOM to UTF-8 without a BOM. Input with no BOM is
/// unchanged.
QByteArray decodeText(QByteArray bytes);

/// Returns the top-level object. Throws Error with the line number on a parse error.
QJsonObject parseJson(const QByteArray& bytes);

inline std::string_view toStringView(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

class FileError : public Error {
public:
    FileError(const QString& path, Text errorCause);

    Text cause; ///< The message without the path.
};

/// Rethrows the current exception, converting an Error to a FileError for `path`.
[[noreturn]] void rethrowAsFileError(const QString& path);

auto runWithFileContext(const QString& path, const auto& function)
{
    try {
        return function();
    } catch (...) {
        rethrowAsFileError(path);
    }
}

} // namespace raygrove::inline qt_support
