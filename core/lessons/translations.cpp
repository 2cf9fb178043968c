#include "core/lessons/translations.h"

#include "core/lessons/lesson.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace raygrove::inline lessons {

namespace {

QString detectLanguage(const QString& text)
{
    return std::ranges::any_of(text, [](QChar character) { return character.script() == QChar::Script_Han; })
               ? "zh_CN"
               : "en";
}

/// Each item of `lines` is a string, which every language shares, or an object with a string per language.
Translations parseLineTranslations(const QJsonArray& lines)
{
    const auto joinLines = [&](const QString& language) {
        QStringList texts;
        for (const QJsonValue line : lines)
            texts += line[language].toString(getLocalizedText(line));
        return texts.join('\n');
    };
    Translations translations;
    for (const QJsonValue line : lines)
        for (const QString& language : line.toObject().keys())
            if (!translations.contains(language))
                translations[language] = joinLines(language);
    return translations.empty() ? parseTranslations(joinLines({})) : translations;
}

} // namespace

Translations parseTranslations(const QJsonValue& json)
{
    if (json.isArray())
        return parseLineTranslations(json.toArray());
    if (json.isString())
        return {{detectLanguage(json.toString()), json.toString()}};
    Translations translations;
    for (const QString& language : json.toObject().keys())
        translations[language] = json[language].toVariant().toStringList().join('\n');
    return translations;
}

QJsonValue serializeTranslations(Translations translations, bool isLineList)
{
    translations.removeIf([](const Translations::iterator& entry) { return entry->isEmpty(); });
    if (translations.empty())
        return {};
    const auto serializeText = [&](const QString& text) {
        return isLineList ? QJsonValue(QJsonArray::fromStringList(text.split('\n'))) : text;
    };
    if (translations.size() == 1 && translations.firstKey() == detectLanguage(translations.first()))
        return serializeText(translations.first());
    QJsonObject json;
    for (const QString& language : translations.keys())
        json[language] = serializeText(translations[language]);
    return json;
}

QJsonValue preferLanguage(const QJsonValue& json, const QString& language)
{
    if (json.isArray()) {
        QJsonArray items;
        for (const QJsonValue item : json.toArray())
            items += preferLanguage(item, language);
        return items;
    }
    if (!json.isObject())
        return json;
    QJsonObject object = json.toObject();
    for (const QString& key : object.keys())
        object[key] = preferLanguage(json[key], language);
    if (object.contains(language))
        object[getLessonLanguage()] = json[language];
    return object;
}

} // namespace raygrove::inline lessons
