#include "core/lessons/glossary.h"

#include "core/base/error.h"
#include "core/lessons/lesson.h"

#include <QFile>
#include <QJsonDocument>
#include <algorithm>

namespace raygrove::inline lessons {

Glossary parseGlossary(const QJsonArray& json)
{
    Glossary glossary;
    for (const QJsonValue item : json) {
        GlossaryEntry entry{item["key"].toString(), getLocalizedText(item["term"]),
                            getLocalizedText(item["definition"])};
        if (entry.key.isEmpty() || entry.term.isEmpty() || entry.definition.isEmpty())
            throw Error(
                Text::tr("Glossary entry %1: expected the fields \"key\", \"term\" and \"definition\".")
                    .arg(glossary.size() + 1));
        QStringList otherTerms;
        for (const QJsonValue term : item["term"].toObject())
            if (term != entry.term)
                otherTerms += term.toString();
        entry.otherTerms = otherTerms.join(", ");
        glossary.push_back(std::move(entry));
    }
    return glossary;
}

Glossary loadBuiltinGlossary()
{
    static const QJsonArray json = [] {
        QFile file(":/glossary.json");
        return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).array()
                                              : QJsonArray();
    }();
    return parseGlossary(json);
}

const GlossaryEntry* findGlossaryEntry(const Glossary& glossary, const QString& key)
{
    const auto entry = std::ranges::find(glossary, key, &GlossaryEntry::key);
    return entry == glossary.end() ? nullptr : &*entry;
}

Glossary searchGlossary(const Glossary& glossary, const QString& query)
{
    const auto containsQuery = [pattern = query.trimmed()](const QString& text) {
        return text.contains(pattern, Qt::CaseInsensitive);
    };
    Glossary termMatches;
    Glossary definitionMatches;
    for (const GlossaryEntry& entry : glossary) {
        if (containsQuery(entry.term) || containsQuery(entry.otherTerms) || containsQuery(entry.key))
            termMatches.push_back(entry);
        else if (containsQuery(entry.definition))
            definitionMatches.push_back(entry);
    }
    std::ranges::stable_sort(termMatches, [](const GlossaryEntry& a, const GlossaryEntry& b) {
        return a.term.toCaseFolded().localeAwareCompare(b.term.toCaseFolded()) < 0;
    });
    termMatches.append_range(definitionMatches);
    return termMatches;
}

} // namespace raygrove::inline lessons
