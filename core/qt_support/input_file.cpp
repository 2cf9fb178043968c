#include "core/qt_support/input_file.h"

#include "core/base/buffer.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"

#include <QFileInfo>
#include <QStringDecoder>

#include <QFile>
#include <QIODevice>
#include <QJsonDocument>
#include <QJsonParseError>
#include <QStringConverter>

namespace raygrove::inline qt_support {

QByteArray readFile(const QString& path, qint64 maxBytes)
{
    const QFileInfo info(path);
    if (!info.exists())
        throw Error(Text::tr("no such file"));
    if (!info.isFile())
        throw Error(Text::tr("not a regular file"));
    if (info.size() > maxBytes)
        throw Error(Text::tr("the file size of %1 bytes exceeds the limit of %2 MiB")
                        .arg(Text::fromCount(info.size()))
                        .arg(Text::fromCount(maxBytes >> 20)));
    QFile file(path);
    QByteArray bytes(info.size(), Qt::Uninitialized);
    adviseHugePages(bytes.data(), bytes.size());
    if (file.open(QIODevice::ReadOnly))
        bytes.resize(std::max<qint64>(file.read(bytes.data(), bytes.size()), 0));
    if (file.error() != QFile::NoError)
        throw Error(toText(file.errorString()));
    if (bytes.isEmpty())
        throw Error(Text::tr("the file is empty"));
    return bytes;
}

QByteArray decodeText(QByteArray bytes)
{
    const auto encoding = QStringConverter::encodingForData(bytes);
    return encoding ? QString(QStringDecoder(*encoding)(bytes)).toUtf8() : std::move(bytes);
}

QJsonObject parseJson(const QByteArray& bytes)
{
    const QByteArray text = decodeText(bytes);
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (error.error != QJsonParseError::NoError)
        throw Error(Text::tr("line %1: %2")
                        .arg(text.left(error.offset).count('\n') + 1)
                        .arg(Text::tr("JSON parse error (%1)").arg(toText(error.errorString()))));
    return document.object();
}

FileError::FileError(const QString& path, Text errorCause)
    : Error(Text::tr("%1: %2").arg(toText(path)).arg(errorCause)), cause(std::move(errorCause))
{
}

void rethrowAsFileError(const QString& path)
{
    try {
        throw;
    } catch (const Error& error) {
        throw FileError(path, error.message());
    }
}

} // namespace raygrove::inline qt_support
