// Converts a localized field of a lesson to and from its text in each language, for editing.
#pragma once

#include <QJsonValue>
#include <QMap>
#include <QString>

namespace raygrove::inline lessons {

/// Maps a language code to a text. The lines of a list are joined by newlines.
using Translations = QMap<QString, QString>;

/// A text that names no language counts as Chinese if it has a Han character, and otherwise as English.
Translations parseTranslations(const QJsonValue& json);

/// Omits the empty texts, and names no language if that loses nothing. Returns null if no text remains.
QJsonValue serializeTranslations(Translations translations, bool isLineList = false);

/// Returns `json` with each text that exists in `language` also given as that of the UI language.
QJsonValue preferLanguage(const QJsonValue& json, const QString& language);

} // namespace raygrove::inline lessons
