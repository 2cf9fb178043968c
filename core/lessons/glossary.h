// The terms that lesson text links to, with their definitions.
#pragma once

#include <QJsonArray>
#include <QString>

#include <vector>

namespace raygrove::inline lessons {

struct GlossaryEntry {
    QString key;
    QString term, definition; ///< In the UI language.
    QString otherTerms;       ///< The term in the other languages.
};

using Glossary = std::vector<GlossaryEntry>;

/// Throws Error.
Glossary parseGlossary(const QJsonArray& json);
Glossary loadBuiltinGlossary();

/// Returns the first entry with this `key`, or null.
const GlossaryEntry* findGlossaryEntry(const Glossary& glossary, const QString& key);

/// Returns the entries whose term, in any language, contains `query`, followed by those whose definition
/// does.
Glossary searchGlossary(const Glossary& glossary, const QString& query);

} // namespace raygrove::inline lessons
