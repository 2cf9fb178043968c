// Temporary test files, and assertions on error messages.
#pragma once

#include "core/base/error.h"

#include <QtTest>

namespace raygrove {

class TemporaryDirectory : public QTemporaryDir {
public:
    /// Returns the file's path.
    QString writeFile(const QString& name, const QByteArray& bytes) const
    {
        QFile file(filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
            qFatal("cannot write %s", qPrintable(file.fileName()));
        return file.fileName();
    }

    QByteArray readFile(const QString& name) const
    {
        QFile file(filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
};

/// Returns the message of the `Error` thrown by `function`, or "(no error)".
QString captureErrorMessage(const auto& function)
try {
    function();
    return "(no error)";
} catch (const Error& error) {
    return error.what();
}

/// Returns the elements of `expected` that `text` does not contain.
inline QStringList findMissingStrings(const QString& text, QStringList expected)
{
    expected.removeIf([&](const QString& string) { return text.contains(string); });
    return expected;
}

template <class Number>
QByteArray toBytes(const std::vector<Number>& numbers)
{
    return {reinterpret_cast<const char*>(numbers.data()),
            static_cast<qsizetype>(numbers.size() * sizeof(Number))};
}

#define VERIFY_CONTAINS(text, pattern)                                                                       \
    do {                                                                                                     \
        const QString& actualText = text;                                                                    \
        QVERIFY2(actualText.contains(pattern), qPrintable(actualText));                                      \
    } while (false)

} // namespace raygrove
