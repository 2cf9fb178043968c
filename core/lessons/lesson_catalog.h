// The lessons that the Learn workspace lists: the built-in course, and the lesson files that the user has
// opened.
#pragma once

#include "core/lessons/lesson_identity.h"

#include <QJsonValue>
#include <QString>

#include <vector>

namespace raygrove::inline lessons {

struct LessonListing {
    QString path;
    QString title, summary;
    LessonIdentity identity;
};

std::vector<LessonListing> listCourseLessons();
/// Omits the files that no longer exist.
std::vector<LessonListing> listUserLessons();
void registerUserLesson(const QString& path, const QJsonValue& lessonJson);

} // namespace raygrove::inline lessons
