#include "ui/lessons/handout_commands.h"

#include "core/lessons/handout.h"
#include "core/lessons/lesson_pack.h"
#include "core/lessons/lesson_progress.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"
#include "ui/controls/field.h"
#include "ui/lessons/lesson_session.h"

#include <QFileInfo>

namespace raygrove::inline ui {

namespace {

/// Returns the lesson as it is saved, with its graph at the first step. Throws Error if a step is incomplete.
GraphDocument makeExportedDocument(Document& document)
{
    const LessonSession& session = LessonSession::getInstance(document);
    if (const std::optional<Text> error = LessonDraft(session.lessonJson()).findIncompleteStep())
        throw Error(*error);
    QJsonObject json = session.lessonJson().toObject();
    json["id"] = session.lessonId();
    GraphDocument contents{session.makeStepGraph(0), document.extras()};
    contents.extraFields["lesson"] = json;
    return contents;
}

QString promptForExportPath(QWidget& window, const Document& document, const QString& nameSuffix,
                            const QStringList& extensions)
{
    // Without an extension, the name follows the file type that the user selects.
    return promptSavePath(&window, Text::tr("Export"), proposeOutputPath(document, nameSuffix, {}).chopped(1),
                          extensions);
}

void promptForHandout(QWidget& window, Document& document, bool includesAnswers)
{
    const GraphDocument contents = makeExportedDocument(document);
    const Lesson lesson = parseLesson(contents.extraFields).value_or(Lesson());
    const QString path = promptForExportPath(window, document, includesAnswers ? "answers" : "handout",
                                             getHandoutExtensions());
    if (!path.isEmpty())
        Q_EMIT document.jobRequested([=](Progress& progress) {
            exportHandout(contents.graph, lesson, includesAnswers, {path}, progress);
            return Text::tr("Wrote %1").arg(toText(path));
        });
}

void promptForPack(QWidget& window, Document& document)
{
    const GraphDocument contents = makeExportedDocument(document);
    const QString path = promptForExportPath(window, document, {}, {lessonPackExtension});
    if (!path.isEmpty())
        Q_EMIT document.jobRequested([=](Progress& progress) {
            writeLessonPack(contents, {path}, progress);
            return Text::tr("Wrote %1").arg(toText(path));
        });
}

void promptForProgress(QWidget& window, Document& document)
{
    const QString path = promptSavePath(&window, Text::tr("Export"), {}, getTableExtensions());
    if (!path.isEmpty())
        Q_EMIT document.jobRequested([path, table = makeProgressTable()](Progress&) {
            writeOutput({path}, {getTableExtensions()},
                        serializeTable(table, QFileInfo(path).suffix().toLower()));
            return Text::tr("Wrote %1").arg(toText(path));
        });
}

/// The lesson may reference a node that has been deleted since it was parsed.
std::function<void()> reportErrors(Document& document, std::function<void()> run)
{
    return [&document, run = std::move(run)] {
        try {
            run();
        } catch (const Error& error) {
            document.reportError(error.message());
        }
    };
}

} // namespace

Commands makeHandoutCommands(QWidget& window, Document& document)
{
    const std::vector menu{Text::tr("Lesson")};
    Commands commands{
        Command{menu, Text::tr("Export Handout…"), {}, [&] { promptForHandout(window, document, false); }}
            .withSeparator(),
        {menu,
         Text::tr("Export Handout with Answers…"),
         {},
         [&] { promptForHandout(window, document, true); }},
        {menu, Text::tr("Pack Lesson with Its Meshes…"), {}, [&] { promptForPack(window, document); }}};
    for (Command& command : commands) {
        command.run = reportErrors(document, command.run);
        command.isEnabled = LessonSession::getInstance(document).lesson() != nullptr;
    }
    commands.push_back(
        {menu, Text::tr("Export Progress…"), {}, [&] { promptForProgress(window, document); }});
    return commands;
}

} // namespace raygrove::inline ui
