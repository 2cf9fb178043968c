// Prepares a table for publication: its columns, their names and decimals, and the comparison of its trees.
#pragma once

#include "core/table/comparison.h"

#include <QStringList>

namespace raygrove::inline table {

struct TableFormat {
    /// Empty for all columns. Unless it has the key of a ratio, each ratio follows its column.
    QStringList columnKeys;
    QString columnNames; ///< Such as "sah=Cost|build_ms=Build (ms)".
    /// Such as "1,epo=2": a count for all columns of real numbers, and counts for single columns. These round
    /// the values. Any other column is only displayed with a common count.
    QString decimals;
    QString baseline; ///< Empty for no ratios. See Comparison::addRatios().
    bool showsOnlyRatios = false;
    bool addsGeometricMeans = false;
    bool marksBestValues = false;
    std::optional<Pivot> pivot;
    bool exportsNotes = true;
};

/// Drops the notes of the columns that are dropped. Throws Error if `format` does not apply to `table`.
Table formatTable(Table table, const TableFormat& format);

/// Returns the rows of `table` in the order of `rows`, which may omit some.
Table selectRows(const Table& table, std::span<const uint32_t> rows);

} // namespace raygrove::inline table
