// The ids that key a reader's progress. They survive renaming, translating and reordering.
#pragma once

#include <QJsonValue>
#include <QStringList>

namespace raygrove::inline lessons {

struct LessonIdentity {
    QString id;
    QString title; ///< See getCanonicalText().
    QStringList stepIds;
};

/// Returns a random id for a new lesson or step.
QString makeUniqueId();

/// Returns the field "id". Without one, it derives from `path`, or from the title if `path` is empty.
QString getLessonId(const QJsonValue& lessonJson, const QString& path);

/// Returns a distinct id for each step: its field "id", or else one that derives from its text.
QStringList listStepIds(const QJsonValue& lessonJson);

/// Returns a localized text in a language that does not depend on the UI language.
QString getCanonicalText(const QJsonValue& json);

} // namespace raygrove::inline lessons
