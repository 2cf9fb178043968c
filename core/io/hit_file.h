// Reads a table of hits that another program's traversal wrote.
#pragma once

#include "core/trace/hit_table.h"

#include <QByteArray>

namespace raygrove::inline io {

/// docs/files.md lists the columns and the spellings of a miss. The result has `rayCount` hits. Throws Error
/// with the line number and the cause.
HitTable parseHitTable(const QByteArray& bytes, size_t rayCount);

/// Whether the first rows of a table, `prefix`, have the header of a hit table and not that of a ray table.
/// Throws Error for a duplicate column.
bool hasHitTableHeader(const QByteArray& prefix);

} // namespace raygrove::inline io
