// Formats and prints the tables of commands, and parses the options that they share.
#pragma once

#include "app/pipeline.h"

namespace raygrove::inline app {

/// Returns the parameters of a Format Table node that the options imply, but do not name.
QJsonObject makeFormatParameters(const Options& options);
/// Returns `table` as a Format Table node with the command's options outputs it.
Table applyFormatOptions(const Table& table, const Options& options);

/// Prints `table` as it is. Notes that the output does not show in full are also printed on standard error.
void printFormattedTable(const Table& table, const Options& options);
/// Prints `table` after applying the format options, if there are any.
void printTable(const Table& table, const Options& options);

/// Parses --sah-costs and --size into parameters of the node type `type`.
QJsonObject parseMeasurementOptions(const Options& options, const QString& type);
/// Whether --columns lists the column `key` or its ratio.
bool selectsColumn(const Options& options, const QString& key);

} // namespace raygrove::inline app
