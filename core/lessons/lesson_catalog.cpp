#include "core/lessons/lesson_catalog.h"

#include "core/lessons/lesson.h"
#include "core/qt_support/input_file.h"

#include <QFileInfo>
#include <QSettings>

namespace raygrove::inline lessons {

namespace {

constexpr const char* userLessonsKey = "user_lessons";

/// Returns what a listing needs of `lessonJson`, in all languages.
QJsonObject makeLessonHeader(const QJsonValue& lessonJson, const QString& path)
{
    return {{"title", lessonJson["title"]},
            {"summary", lessonJson["summary"]},
            {"id", getLessonId(lessonJson, path)},
            {"step_ids", QJsonArray::fromStringList(listStepIds(lessonJson))}};
}

/// `headers` is keyed by path.
std::vector<LessonListing> makeListings(const QJsonObject& headers)
{
    std::vector<LessonListing> listings;
    for (const QString& path : headers.keys()) {
        const QJsonValue header = headers[path];
        const QString title = getLocalizedText(header["title"]);
        listings.push_back({path,
                            title.isEmpty() ? QFileInfo(path).completeBaseName() : title,
                            getLocalizedText(header["summary"]),
                            {header["id"].toString(), getCanonicalText(header["title"]),
                             header["step_ids"].toVariant().toStringList()}});
    }
    return listings;
}

QJsonObject loadUserLessonHeaders()
{
    return QJsonObject::fromVariantMap(QSettings().value(userLessonsKey).toMap());
}

} // namespace

std::vector<LessonListing> listCourseLessons()
{
    static const QJsonObject headers = [] {
        QJsonObject result;
        for (const QString& path : listBuiltinLessons())
            result[path] = makeLessonHeader(parseJson(readFile(path)).value("lesson"), {});
        return result;
    }();
    return makeListings(headers);
}

std::vector<LessonListing> listUserLessons()
{
    std::vector<LessonListing> listings = makeListings(loadUserLessonHeaders());
    std::erase_if(listings, [](const LessonListing& listing) { return !QFileInfo::exists(listing.path); });
    return listings;
}

void registerUserLesson(const QString& path, const QJsonValue& lessonJson)
{
    QJsonObject headers = loadUserLessonHeaders();
    if (headers.value(path) == makeLessonHeader(lessonJson, path))
        return;
    headers[path] = makeLessonHeader(lessonJson, path);
    QSettings().setValue(userLessonsKey, headers.toVariantMap());
}

} // namespace raygrove::inline lessons
