#include "ui/window/file_controller.h"

#include "core/figure/export.h"
#include "core/graph/auto_layout.h"
#include "core/graph/edits.h"
#include "core/io/mesh/mesh_file.h"
#include "core/io/tree_file.h"
#include "core/lessons/lesson.h"
#include "core/lessons/lesson_catalog.h"
#include "core/lessons/lesson_pack.h"
#include "core/nodes/provenance.h"
#include "core/qt_support/input_file.h"
#include "core/scene/samples/samples.h"
#include "ui/controls/field.h"
#include "ui/document/graph_actions.h"
#include "ui/document/import_actions.h"
#include "ui/document/inspection.h"
#include "ui/lessons/lesson_session.h"
#include "ui/node_editor/node_layout.h"
#include "ui/window/prompts.h"
#include "ui/window/recent_files.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QLocale>

namespace raygrove::inline ui {

namespace {

std::vector<std::pair<const char*, Text>> listTemplates()
{
    return {{"compare", Text::tr("BVH vs. KD-Tree")},
            {"analysis", Text::tr("Difference and Plots")},
            {"glass", Text::tr("Glass Wipe Comparison")},
            {"sandbox", Text::tr("2D Sandbox")},
            {"empty", Text::tr("Empty", "template")}};
}

/// The backup is in the same directory as `path`, so that the graph's relative paths remain valid.
QString makeBackupPath(const QString& path)
{
    const QFileInfo file(path);
    for (int number = 1;; ++number)
        if (const QFileInfo backup(file.dir(),
                                   file.completeBaseName() + QString(".conflict-%1.grove").arg(number));
            !backup.exists() && !backup.isSymLink())
            return backup.filePath();
}

} // namespace

FileController::FileController(QWidget& window, Document& document, ExportQueue& exportQueue,
                               std::function<QJsonObject()> getExtras)
    : m_window(window), m_document(document), m_exportQueue(exportQueue), m_getExtras(std::move(getExtras)),
      m_autosave(document, m_getExtras), m_fileMonitor(document),
      m_rayFileController(window, document, exportQueue)
{
    QObject::connect(&document, &Document::replaced, &window, [this] { m_templateLabel = {}; });
}

auto FileController::announceOpening(const QString& path, const auto& onLoaded)
{
    Q_EMIT m_document.statusMessage(localize(Text::tr("Opening %1…").arg(toText(QFileInfo(path).fileName()))),
                                    false);
    return [this, onLoaded](const auto& outcome) {
        Q_EMIT m_document.statusMessage({}, false);
        onLoaded(outcome);
    };
}

Commands FileController::makeTemplateCommands()
{
    Commands commands;
    for (const auto& [name, label] : listTemplates())
        commands.push_back({{Text::tr("File"), Text::tr("New")},
                            label,
                            commands.empty() ? "Ctrl+N" : "",
                            [this, templateName = name] {
                                if (confirmDiscard())
                                    loadTemplate(templateName);
                            }});
    return commands;
}

Commands FileController::makeRecentFileCommands()
{
    Commands commands;
    for (const QString& path : getRecentFiles())
        commands.push_back({.menuPath = {Text::tr("File"), Text::tr("Open Recent")},
                            .label = toText(QFileInfo(path).fileName()),
                            .run = [this, path] { open(path); },
                            .isEnabled = QFileInfo::exists(path),
                            .help = toText(path)});
    return commands;
}

void FileController::promptAndOpen(const Text& title, const QStringList& extensions)
{
    if (const QString path = promptOpenPath(m_window, title, extensions); !path.isEmpty())
        open(path);
}

void FileController::promptForMesh()
{
    promptAndOpen(Text::tr("Meshes"), getReadableMeshExtensions());
}

void FileController::promptForTree()
{
    if (const QString path =
            promptOpenPath(m_window, Text::tr("Tree file from your renderer"), getTreeFileExtensions());
        !path.isEmpty())
        openTree(path, true, [path] { addRecentFile(path); });
}

Commands FileController::commands()
{
    const Text fileMenu = Text::tr("File");
    Commands commands = makeTemplateCommands();
    commands.push_back({{fileMenu}, Text::tr("Open…"), "Ctrl+O", [this] {
                            promptAndOpen(Text::tr("Graphs and meshes"),
                                          QStringList{"grove", lessonPackExtension, "csv"} +
                                              getReadableMeshExtensions() + getImageExtensions());
                        }});
    commands.append_range(makeRecentFileCommands());
    for (const SampleScene& sample : getSampleScenes())
        commands.push_back({.menuPath = {fileMenu, Text::tr("Open Sample")},
                            .label = sample.label,
                            .run = [this, &sample] { open("sample:" + QString::fromUtf8(sample.name)); },
                            .help = sample.help});

    commands.push_back(
        {.menuPath = {fileMenu},
         .label = Text::tr("Check My Tree…"),
         .run = [this] { promptForTree(); },
         .startsGroup = true,
         .help = Text::tr("Validate a tree from your own renderer, and find why it is slow.")});
    commands.append_range(m_rayFileController.commands());

    commands.insert(commands.end(),
                    {{{fileMenu}, Text::tr("Locate Missing Meshes…"), {}, [this] { locateMissingMeshes(); }},
                     Command{{fileMenu}, Text::tr("Save"), "Ctrl+S", [this] { save(false); }}.withSeparator(),
                     {{fileMenu}, Text::tr("Save As…"), "Ctrl+Shift+S", [this] { save(true); }}});
    return commands;
}

void FileController::loadTemplate(const QString& templateName)
{
    m_document.reset(readGraph(":/templates/" + templateName + ".grove", getRegistry()), {});
    for (const auto& [name, label] : listTemplates())
        if (templateName == name)
            m_templateLabel = label;
    Q_EMIT m_document.edited();
}

void FileController::openInGraph(const QString& path, bool isInitial)
{
    const auto finishOpening = [this, path, isInitial] {
        if (QFileInfo::exists(path))
            addRecentFile(path);
        if (isInitial && m_document.canUndo())
            m_document.clearHistory();
    };
    const QString extension = QFileInfo(path).suffix().toLower();
    if (getTreeFileExtensions().contains(extension))
        return openTree(path, false, finishOpening);
    if (!getRayFileExtensions().contains(extension))
        replaceScene(m_document, path);
    else if (!m_rayFileController.open(path))
        return;
    finishOpening();
}

void FileController::openTree(const QString& path, bool promptsForMesh, const std::function<void()>& onOpened)
{
    m_fileLoader.enqueueTask(
        [path](const Progress&) {
            return runWithFileContext(
                path, [&] { return openTreeSource(readFile(path, maxTreeFileBytes))->header; });
        },
        announceOpening(path, [=, this](const TaskOutcome<TreeFileHeader>& header) {
            if (!header)
                return showError(m_window, header.error());
            if (promptsForMesh && !header->hasMesh) {
                const QString meshPath = promptOpenPath(
                    m_window, Text::tr("Mesh that %1 was built for").arg(toText(QFileInfo(path).fileName())),
                    getReadableMeshExtensions());
                if (meshPath.isEmpty())
                    return;
                replaceScene(m_document, meshPath);
            }
            openTreeFile(m_document, path, *header);
            Q_EMIT m_document.editorRequested({{"editor", "inspector"}});
            onOpened();
        }));
}

void FileController::openFigure(const QString& path)
{
    Q_EMIT m_document.statusMessage(localize(Text::tr("Locating the input files of %1…").arg(toText(path))),
                                    false);
    m_fileLoader.replaceTasks([path](const Progress& progress) { return restoreFigure(path, progress); },
                              [this, path](const TaskOutcome<RestoredFigure>& figure) {
                                  if (figure)
                                      showFigure(*figure, path);
                                  else
                                      showError(m_window, figure.error());
                              });
}

void FileController::showFigure(const RestoredFigure& figure, const QString& path)
{
    if (!confirmDiscard())
        return;
    // Add a Viewer for the exported views. The document path stays empty, so saving cannot overwrite the
    // image.
    Graph graph = figure.graphDocument.graph;
    runOrShowError(m_window, [&] {
        const QString exportNodeId = findFirstNodeByType(graph, "export");
        const QString viewer = addNode(graph, *getRegistry().find("viewer"),
                                       {{"columns", graph.at(exportNodeId).parameters.value("columns")}});
        for (const Socket& source : graph.findSources({exportNodeId, "views"}))
            graph.links.push_back({source, {viewer, "views"}});
        std::ranges::rotate(graph.nodes, graph.nodes.end() - 1);
        const GraphLayout layout(graph);
        layOutGraph(graph, [&](const Node& node) { return layout.findNodeShape(node.id)->body.size(); });
    });
    m_document.reset({graph}, {});
    addRecentFile(path);
    Q_EMIT m_document.statusMessage(localize(figure.warnings.empty()
                                                 ? Text::tr("The figure's input files are unchanged.")
                                                 : figure.warnings.front()),
                                    !figure.warnings.empty());
}

void FileController::open(const QString& path, bool isInitial)
{
    if (isImagePath(path))
        return openFigure(path);
    if (isLessonPackPath(path))
        return m_fileLoader.replaceTasks(
            [path](const Progress&) { return readLessonPack(path); },
            announceOpening(path, [this, path](const TaskOutcome<GraphDocument>& contents) {
                if (!contents)
                    return showError(m_window, contents.error());
                if (!confirmDiscard())
                    return;
                m_document.reset(*contents, {});
                if (const QJsonValue lesson = contents->extraFields["lesson"]; lesson.isObject())
                    registerUserLesson(QFileInfo(path).absoluteFilePath(), lesson);
                addRecentFile(path);
            }));
    if (!path.endsWith(".grove", Qt::CaseInsensitive))
        return openInGraph(path, isInitial);
    if (listBuiltinLessons().contains(path))
        return confirmDiscard() ? m_document.reset(readGraph(path, getRegistry()), {}) : void();

    // Parse before prompting, so that an invalid file discards no changes. Read again afterward, since the
    // prompt may have saved to `path`.
    if (runOrShowError(m_window, [&] { readGraph(path, getRegistry()); }) && confirmDiscard() &&
        runOrShowError(m_window, [&] { m_document.open(path); }))
        addRecentFile(path);
}

bool FileController::openInitialFiles(QStringList paths)
{
    for (const QString& path : std::as_const(paths)) {
        if (path.startsWith("sample:") || QFileInfo::exists(path))
            continue;
        // The other files belong to one scene with it, so none is opened.
        showError(m_window, Text::tr("Cannot open %1: no such file.").arg(toText(path)));
        paths.clear();
        break;
    }
    if (offerRecovery()) {
        if (!paths.empty())
            m_document.reportError(
                Text::tr("The autosave was restored, so %1 was not opened.").arg(toText(paths.join(", "))));
        return true;
    }
    for (const QString& path : std::as_const(paths))
        open(path, true);
    return !paths.empty();
}

bool FileController::confirmClose()
{
    const auto shouldCancelClose = [this] {
        return askQuestion(m_window, Text::tr("A file is still being written."),
                           {{QMessageBox::Close, Text::tr("Quit")},
                            {QMessageBox::Cancel, Text::tr("Cancel")}}) != QMessageBox::Close;
    };
    return !(m_exportQueue.progressFraction() && shouldCancelClose()) && confirmDiscard();
}

bool FileController::offerRecovery()
{
    for (const QString& orphanPath : Autosave::findOrphanedFiles()) {
        const Text timestamp =
            toText(QLocale().toString(QFileInfo(orphanPath).lastModified(), QLocale::ShortFormat));
        const auto response = askQuestion(
            m_window,
            Text::tr("Raygrove exited unexpectedly. An autosave from %1 is available.").arg(timestamp),
            {{QMessageBox::Open, Text::tr("Restore")},
             {QMessageBox::Discard, Text::tr("Discard")},
             {QMessageBox::Cancel, Text::tr("Ask Next Time")}});
        if (response == QMessageBox::Discard)
            QFile::remove(orphanPath);
        if (response == QMessageBox::Open &&
            runOrShowError(m_window, [&] { m_autosave.restore(orphanPath); }))
            return true;
    }
    return false;
}

bool FileController::confirmDiscard()
{
    if (!m_document.isModified() || LessonSession::getInstance(m_document).hasOnlyExerciseEdits())
        return true;
    const auto response = askQuestion(m_window, Text::tr("Save the changes to this graph?"),
                                      {{QMessageBox::Save, Text::tr("Save")},
                                       {QMessageBox::Discard, Text::tr("Discard")},
                                       {QMessageBox::Cancel, Text::tr("Cancel")}});
    return response == QMessageBox::Discard || (response == QMessageBox::Save && save(false));
}

bool FileController::save(bool promptForPath)
{
    QString path = m_document.path();
    if (promptForPath || path.isEmpty())
        path = promptSavePath(&m_window, Text::tr("Save"),
                              path.isEmpty() ? proposeOutputPath(m_document, {}, "grove") : path, {"grove"});
    if (path.isEmpty())
        return false;
    Text message = Text::tr("Saved %1").arg(toText(path));
    if (QFileInfo(path) == QFileInfo(m_document.path()) && m_document.hasFileChanged()) {
        if (m_fileMonitor.reloadIfUnmodified())
            return true;
        const QString backupPath = makeBackupPath(path);
        const Text question =
            Text::tr("%1 has changed on disk since this window read it. Save your version under another "
                     "name, or replace the file and keep the version on disk as %2.")
                .arg(toText(QFileInfo(path).fileName()))
                .arg(toText(QFileInfo(backupPath).fileName()));
        const auto response = askQuestion(m_window, question,
                                          {{QMessageBox::Save, Text::tr("Save As…")},
                                           {QMessageBox::Apply, Text::tr("Replace and Keep a Copy")},
                                           {QMessageBox::Cancel, Text::tr("Cancel")}});
        if (response != QMessageBox::Apply)
            return response == QMessageBox::Save && save(true);
        if (QFile file(path); !file.copy(backupPath)) {
            showError(
                m_window,
                Text::tr("%1 cannot be written: %2").arg(toText(backupPath)).arg(toText(file.errorString())));
            return false;
        }
        message = Text::tr("Saved %1. The version that was on disk is %2.")
                      .arg(toText(path))
                      .arg(toText(QFileInfo(backupPath).fileName()));
    }
    LessonSession::getInstance(m_document).prepareSave(path);
    if (!runOrShowError(m_window, [&] { m_document.saveAs(path, m_getExtras()); }))
        return false;
    addRecentFile(path);
    Q_EMIT m_document.statusMessage(localize(message), false);
    return true;
}

void FileController::locateMissingMeshes()
{
    bool isAnyMissing = false;
    for (const Node& node : std::vector(m_document.graph().nodes)) {
        const bool isLinkedEntry =
            node.type == "scene_entry" && !m_document.graph().findSources({node.id, "mesh"}).empty();
        if (hasInputFile(node) && !isLinkedEntry && !QFileInfo::exists(node.parameters["path"].toString())) {
            isAnyMissing = true;
            chooseFile(node.id, m_document, &m_window);
        }
    }
    if (!isAnyMissing)
        Q_EMIT m_document.statusMessage(localize(Text::tr("No mesh is missing.")), false);
}

} // namespace raygrove::inline ui
