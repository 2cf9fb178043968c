// A key-value store in the user's data directory, shared by all Raygrove processes. It is a machine-local
// cache: an entry that cannot be read or written is treated as a cache miss.
#pragma once

#include <QStringList>

namespace raygrove::inline qt_support {

QStringList readLocalIndex(const QString& section, const QString& key);
void writeLocalIndex(const QString& section, const QString& key, const QStringList& values);

} // namespace raygrove::inline qt_support
