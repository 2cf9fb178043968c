#include "core/lessons/lesson_pack.h"

#include "core/lessons/lesson_identity.h"
#include "core/lessons/partial_evaluation.h"
#include "core/nodes/provenance.h"
#include "core/nodes/registry.h"
#include "core/nodes/write_node.h"
#include "core/qt_support/file_search.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"

#include <QCborMap>
#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

namespace raygrove::inline lessons {

namespace {

constexpr qint64 maxPackBytes = qint64{1} << 30;
constexpr qsizetype maxPackedFileCount = 10'000;
constexpr QLatin1StringView packFormat("raygrove-pack");

QString findCommonDirectory(const QStringList& paths)
{
    QStringList components = paths.value(0).split('/');
    components.removeLast();
    for (const QString& path : paths)
        while (!components.empty() && !path.startsWith(components.join('/') + '/'))
            components.removeLast();
    return components.join('/') + '/';
}

/// Whether `name` stays inside the directory that it is appended to.
bool isContainedPath(const QString& name)
{
    return std::ranges::none_of(name.split('/'), [](const QString& component) {
        return component.isEmpty() || component == "." || component == ".." || component.contains(QChar());
    });
}

QStringList findInputFiles(const Graph& graph, Progress& progress)
{
    QStringList readerIds;
    for (const Node& node : graph.nodes)
        if (hasInputFile(node))
            readerIds += node.id;
    Evaluator evaluator(getRegistry());
    return listInputFiles(graph, evaluateNodes(evaluator, graph, readerIds, progress));
}

GraphDocument extractPack(const QByteArray& bytes)
{
    const QCborMap pack = QCborValue::fromCbor(bytes).toMap();
    const QCborMap files = pack[u"files"_qs].toMap();
    if (pack[u"format"_qs] != packFormat || pack[u"version"_qs] != 1)
        throw Error(Text::tr("not a lesson pack of version 1, or truncated"));
    if (files.size() > maxPackedFileCount)
        throw Error(Text::tr("field \"%1\" has %2 entries; the maximum is %3")
                        .arg("files")
                        .arg(files.size())
                        .arg(maxPackedFileCount));
    for (const QCborValue& name : files.keys())
        if (!isContainedPath(name.toString()))
            throw Error(Text::tr("the packed file name \"%1\" is not a path inside the pack")
                            .arg(toText(name.toString())));
    const QDir directory(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/packs/" +
                         computeHash(bytes).right(24));
    GraphDocument document =
        parseGraph(pack[u"graph"_qs].toString().toUtf8(), getRegistry(), directory.path());
    for (const auto& [name, contents] : files) {
        const QFileInfo file(directory.path() + '/' + name.toString());
        if (file.exists())
            continue;
        directory.mkpath(file.path());
        writeOutput({file.filePath()}, {{file.suffix().toLower()}}, contents.toByteArray());
    }
    return document;
}

} // namespace

bool isLessonPackPath(const QString& path)
{
    return QFileInfo(path).suffix().toLower() == lessonPackExtension;
}

void writeLessonPack(const GraphDocument& document, OutputTarget target, Progress& progress)
{
    Progress readProgress(progress, 0.9);
    const QStringList inputFiles = findInputFiles(document.graph, readProgress);
    // A reader also lists the optional sidecar files that it did not find.
    QStringList paths;
    qint64 byteCount = 0;
    for (const QString& path : inputFiles) {
        const bool isRequired = std::ranges::any_of(
            document.graph.nodes, [&](const Node& node) { return node.parameters["path"] == path; });
        if (const QFileInfo file(path);
            !path.isEmpty() && (isRequired || file.isFile()) && !paths.contains(file.absoluteFilePath())) {
            paths += file.absoluteFilePath();
            byteCount += file.size();
        }
    }
    constexpr qint64 maxContentBytes = maxPackBytes - (32 << 20);
    if (byteCount > maxContentBytes || paths.size() > maxPackedFileCount)
        throw Error(
            Text::tr("The lesson reads %2 MiB (file count: %1); a pack holds at most %3 files and %4 MiB.")
                .arg(paths.size())
                .arg(byteCount >> 20)
                .arg(maxPackedFileCount)
                .arg(maxContentBytes >> 20));
    const QString directory = findCommonDirectory(paths);
    QCborMap files;
    for (const QString& path : paths)
        files[path.mid(directory.size())] = runWithFileContext(path, [&] { return readFile(path); });
    // Output paths would name the author's directories, and the saved window would skip the lesson's start.
    GraphDocument packed = document;
    packed.extraFields.remove("window");
    QJsonObject lesson = document.extraFields["lesson"].toObject();
    lesson["id"] = getLessonId(lesson, QFileInfo(target.path).absoluteFilePath());
    packed.extraFields["lesson"] = lesson;
    for (Node& node : packed.graph.nodes)
        if (node.parameters.contains("path") && !inputFiles.contains(node.parameters["path"].toString()))
            node.parameters["path"] = "";
    const QCborMap pack{{u"format"_qs, packFormat},
                        {u"version"_qs, 1},
                        {u"graph"_qs, QString::fromUtf8(serializeGraph(packed, getRegistry(), directory))},
                        {u"files"_qs, files}};
    target.inputs += paths;
    writeOutput(target, {{lessonPackExtension}}, pack.toCborValue().toCbor());
}

GraphDocument readLessonPack(const QString& path)
{
    return runWithFileContext(path, [&] { return extractPack(readFile(path, maxPackBytes)); });
}

} // namespace raygrove::inline lessons
