#include "core/lessons/lesson_identity.h"

#include <QCryptographicHash>
#include <QHash>
#include <QJsonArray>
#include <QJsonObject>
#include <QUuid>

namespace raygrove::inline lessons {

namespace {

QString deriveId(const QString& text)
{
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(12);
}

} // namespace

QString makeUniqueId()
{
    return deriveId(QUuid::createUuid().toString());
}

QString getLessonId(const QJsonValue& lessonJson, const QString& path)
{
    return lessonJson["id"].toString(deriveId(path.isEmpty() ? getCanonicalText(lessonJson["title"]) : path));
}

QStringList listStepIds(const QJsonValue& lessonJson)
{
    QStringList ids;
    QHash<QString, int> occurrenceCounts;
    for (const QJsonValue step : lessonJson["steps"].toArray()) {
        const QString id = step["id"].toString(deriveId(getCanonicalText(step["text"])));
        const int occurrence = ++occurrenceCounts[id];
        ids += occurrence == 1 ? id : deriveId(id + '/' + QString::number(occurrence));
    }
    return ids;
}

QString getCanonicalText(const QJsonValue& json)
{
    const QJsonObject languages = json.toObject();
    return languages.empty() ? json.toString() : languages["en"].toString(languages.begin()->toString());
}

} // namespace raygrove::inline lessons
