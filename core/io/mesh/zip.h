// Extracts the parts of an in-memory ZIP package that follows the Open Packaging Conventions.
#pragma once

#include "core/io/mesh/mesh_readers.h"

#include <map>
#include <memory>

struct zip;

namespace raygrove::inline io {

/// Returns `name` as a decoded, lowercase path from the package root, so that equivalent part names compare
/// equal.
QString normalizePartName(QStringView name);

class ZipPackage {
public:
    /// Throws Error if `bytes` is not a ZIP archive.
    explicit ZipPackage(QByteArray bytes);

    /// `name` must be normalized. Throws Error if the part is missing or corrupt, or if the decompression
    /// limit is exceeded.
    QByteArray extractPart(const QString& name, const Progress& progress);

private:
    QByteArray m_bytes;
    std::unique_ptr<zip, void (*)(zip*)> m_archive;
    std::map<QString, uint64_t> m_entryIndices;
    DecompressionBudget m_budget;
};

} // namespace raygrove::inline io
