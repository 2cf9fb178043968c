#include "core/lessons/lesson_progress.h"

#include "core/qt_support/translation.h"

#include <QDateTime>
#include <QSettings>
#include <algorithm>

namespace raygrove::inline lessons {

namespace {

/// Its value maps each lesson id to the lesson's "title", its "step_ids", and its "records" by step id.
constexpr const char* progressKey = "lesson_progress";

QString formatAttempt(const QuestionState& question)
{
    if (question.typedNumber)
        return QString::number(*question.typedNumber, 'g', 12);
    QStringList numbers;
    for (const int index : question.selectedChoices)
        numbers += QString::number(index + 1);
    return numbers.join(' ');
}

void updateRecord(QVariantMap& record, const LessonStep& step, const QuestionState& question,
                  bool isNewAttempt)
{
    if (record.value("is_final").toBool() || (!record.empty() && !isNewAttempt && !question.isAnswerShown))
        return;
    if (isNewAttempt) {
        record["answers"] = record["answers"].toStringList() << formatAttempt(question);
        record["status"] = question.isCorrect ? "correct" : "incorrect";
    } else if (!record.contains("answers")) {
        const char* questionStatus = question.isAnswerShown ? "shown" : "unanswered";
        record["status"] = step.isQuestion() ? questionStatus : "read";
    }
    record["is_final"] = question.isAnswerShown;
    record["time"] = QDateTime::currentDateTimeUtc().toString(Qt::ISODate);
}

} // namespace

void recordStep(const LessonIdentity& lesson, int stepIndex, const LessonStep& step,
                const QuestionState& question, bool isNewAttempt)
{
    QSettings settings;
    QVariantMap lessons = settings.value(progressKey).toMap();
    QVariantMap records = lessons[lesson.id].toMap().value("records").toMap();
    QVariantMap record = records[lesson.stepIds[stepIndex]].toMap();
    updateRecord(record, step, question, isNewAttempt);
    records[lesson.stepIds[stepIndex]] = record;
    lessons[lesson.id] =
        QVariantMap{{"title", lesson.title}, {"step_ids", lesson.stepIds}, {"records", records}};
    settings.setValue(progressKey, lessons);
}

LessonProgress loadLessonProgress(const LessonIdentity& lesson)
{
    const QVariantMap records =
        QSettings().value(progressKey).toMap().value(lesson.id).toMap().value("records").toMap();
    LessonProgress progress;
    for (const QString& stepId : lesson.stepIds) {
        progress.visitedStepCount += int(records.contains(stepId));
        progress.correctAnswerCount += int(records[stepId].toMap().value("status") == "correct");
    }
    return progress;
}

Table makeProgressTable()
{
    Table table{.title = Text::tr("Lesson progress"),
                .columns = {{"lesson", Text::tr("Lesson")},
                            {"step", Text::tr("Step")},
                            {"status", Text::tr("Status")},
                            {"attempts", Text::tr("Attempts")},
                            {"answers", Text::tr("Answer")},
                            {"time", Text::tr("Time (UTC)")},
                            {"lesson_id", Text::tr("Lesson ID")}},
                .keyColumnCount = 2};
    const QVariantMap lessons = QSettings().value(progressKey).toMap();
    const auto getTitle = [&](const QString& lessonId) {
        return lessons[lessonId].toMap().value("title").toString();
    };
    QStringList lessonIds = lessons.keys();
    std::ranges::stable_sort(lessonIds, {}, getTitle);
    for (const QString& lessonId : lessonIds) {
        const QVariantMap lesson = lessons[lessonId].toMap();
        const QVariantMap records = lesson["records"].toMap();
        for (int64_t stepNumber = 0; const QString& stepId : lesson["step_ids"].toStringList()) {
            const QVariantMap record = records[stepId].toMap();
            const QStringList answers = record["answers"].toStringList();
            ++stepNumber;
            if (!record.empty())
                table.rows.push_back({toText(getTitle(lessonId)), stepNumber,
                                      toText(record["status"].toString()), int64_t{answers.size()},
                                      toText(answers.join("; ")), toText(record["time"].toString()),
                                      toText(lessonId)});
        }
    }
    return table;
}

} // namespace raygrove::inline lessons
