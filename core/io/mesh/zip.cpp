#include "core/io/mesh/zip.h"

#include "core/qt_support/translation.h"

#include <QDir>
#include <QUrl>
#include <zip.h>

#include <utility>
#include <vector>

namespace raygrove::inline io {

QString normalizePartName(QStringView name)
{
    return QDir::cleanPath('/' + QUrl::fromPercentEncoding(name.trimmed().toUtf8()).replace('\\', '/'))
        .mid(1)
        .toLower();
}

ZipPackage::ZipPackage(QByteArray bytes) : m_bytes(std::move(bytes)), m_archive(nullptr, zip_discard)
{
    zip_source_t* source = zip_source_buffer_create(m_bytes.constData(), m_bytes.size(), 0, nullptr);
    m_archive.reset(
        zip_open_from_source(source, ZIP_RDONLY, nullptr)); // Takes ownership of `source` on success.
    if (!m_archive) {
        zip_source_free(source);
        throw Error(Text::tr("invalid or truncated ZIP archive"));
    }
    for (zip_int64_t index = 0; index < zip_get_num_entries(m_archive.get(), 0); ++index)
        m_entryIndices.emplace(normalizePartName(QString::fromUtf8(zip_get_name(m_archive.get(), index, 0))),
                               index);
}

QByteArray ZipPackage::extractPart(const QString& name, const Progress& progress)
{
    zip_stat_t entry;
    if (!m_entryIndices.contains(name) ||
        zip_stat_index(m_archive.get(), m_entryIndices[name], 0, &entry) != 0)
        throw Error(Text::tr("entry \"%1\" is missing from the ZIP archive").arg(toText(name)));
    m_budget.consumeBytes(entry.size);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(m_archive.get(), entry.index, 0), zip_fclose);
    QByteArray bytes;
    std::vector<char> chunk(1 << 16);
    // libzip verifies the CRC only on the read that reaches EOF.
    for (zip_int64_t bytesRead = 1; bytesRead > 0; bytes.append(chunk.data(), bytesRead)) {
        progress.throwIfCancelled();
        bytesRead = file ? zip_fread(file.get(), chunk.data(), chunk.size()) : -1;
        if (bytesRead < 0 || std::cmp_greater(bytes.size() + bytesRead, entry.size))
            throw Error(parse_errors::formatDecompressionError("ZIP"));
    }
    return bytes;
}

} // namespace raygrove::inline io
