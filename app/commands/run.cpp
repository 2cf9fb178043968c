#include "app/figure_options.h"

#include "core/graph/graph_document.h"
#include "core/graph/hierarchy.h"
#include "core/graph/parameter_name.h"
#include "core/lessons/handout.h"
#include "core/lessons/lesson.h"
#include "core/lessons/lesson_pack.h"
#include "core/nodes/provenance.h"
#include "core/nodes/write_node.h"
#include "core/qt_support/input_file.h"
#include "ui/window/preferences.h"

#include <QFileInfo>
#include <print>

namespace raygrove::inline app {
namespace {

/// Applies NODE.KEY=VALUE, where NODE is a node ID, a unique label, or the ID of a group that exposes KEY.
/// Returns the node ID if KEY is "path", and an empty string otherwise.
QString applyAssignment(Graph& graph, const QString& assignment)
{
    const QString option = "--set " + assignment;
    const QString target = assignment.section('=', 0, 0).trimmed();
    const auto [name, key] = resolveParameter(graph, parseParameterName(target));
    if (!assignment.contains('=') || name.isEmpty())
        throw Error(Text::tr("%1: expected NODE.KEY=VALUE.").arg(toText(option)));
    if (const Node* group = findAnyNode(graph, name); group && group->isGroup()) {
        QStringList keys;
        std::ranges::transform(getGroupDefinition(graph, name).parameters, std::back_inserter(keys),
                               &GroupParameter::key);
        for (const Node& member : graph.nodes)
            if (listAncestors(graph, member.id).contains(name))
                keys += member.id + ".KEY";
        throw Error(Text::tr("%1: group \"%2\" exposes no parameter \"%3\"; expected one of: %4.")
                        .arg(toText(option))
                        .arg(toText(name))
                        .arg(toText(key))
                        .arg(toText(keys.join(", "))));
    }
    Node* node = graph.find(name);
    if (!node && std::ranges::count(graph.nodes, name, &Node::label) == 1)
        node = &*std::ranges::find(graph.nodes, name, &Node::label);
    const NodeType* type = node ? getRegistry().find(node->type) : nullptr;
    if (!type) {
        QStringList ids;
        std::ranges::transform(graph.nodes, std::back_inserter(ids), &Node::id);
        for (const Node& group : graph.hierarchy.nodes)
            if (group.isGroup() && !getGroupDefinition(graph, group.id).parameters.empty())
                ids += group.id;
        throw Error(Text::tr("%1: node \"%2\" is unknown or ambiguous; expected one of: %3.")
                        .arg(toText(option))
                        .arg(toText(name))
                        .arg(toText(ids.join(", "))));
    }
    node->parameters[key] = type->parseParameter(key, assignment.section('=', 1), option);
    // A link to the parameter's socket would override the assigned value.
    std::erase_if(graph.links, [&](const Link& link) { return link.to == Socket{node->id, key}; });
    if (node->type == "camera" && (key == "position" || key == "target"))
        node->parameters["automatic"] = false;
    return key == "path" ? node->id : QString();
}

/// Returns the ID of the step's Viewer node, or an empty string if `document` has no lesson.
QString applyLessonStep(Graph& graph, const GraphDocument& document, size_t step)
{
    const std::optional<Lesson> lesson = parseLesson(document.extraFields);
    if (step > (lesson ? lesson->steps.size() : 0))
        throw Error(Text::tr("--step: %1 is out of range; the graph's lesson step count is %2.")
                        .arg(step)
                        .arg(lesson ? lesson->steps.size() : 0));
    if (!lesson)
        return {};
    if (step > 0)
        lesson->applyStep(graph, step - 1);
    return lesson->steps[std::max<size_t>(step, 1) - 1].viewer;
}

/// Returns the first unmuted Export node. If there is none, adds one linked to `lessonViewer`, or to all
/// Viewer nodes if `lessonViewer` is empty.
QString findOrAddExportNode(Pipeline& pipeline, const QString& lessonViewer)
{
    std::vector<Socket> viewers;
    for (const Node& node : pipeline.graph.nodes) {
        if (node.type == "export" && !node.isMuted)
            return node.id;
        if (node.type == "viewer" && !node.isMuted && (lessonViewer.isEmpty() || node.id == lessonViewer))
            viewers.push_back({node.id, "view"});
    }
    if (viewers.empty())
        throw Error(Text::tr("The graph has no Export or Viewer node."));
    const QString id = pipeline.addMultiInputNode("export", "views", viewers).node;
    if (const auto selection = std::ranges::find(pipeline.graph.nodes, "selection", &Node::type);
        selection != pipeline.graph.nodes.end() && !lessonViewer.isEmpty())
        pipeline.graph.links.push_back({{selection->id, "selection"}, {id, "selection"}});
    return id;
}

/// Calls `writeNodeFile` for each of `ids`, continuing after errors. If any call fails, prints the outcome
/// for every file. Returns the exit status.
int runWriters(const QStringList& ids, const std::function<Text(const QString&)>& writeNodeFile)
{
    QStringList outcomes;
    bool hasFailed = false;
    for (const QString& id : ids) {
        try {
            outcomes += localize(writeNodeFile(id));
        } catch (const Error& error) {
            outcomes += localize(error.message());
            hasFailed = true;
        }
    }
    if (!hasFailed)
        return 0;
    outcomes.removeDuplicates();
    for (const QString& outcome : std::as_const(outcomes))
        std::print(stderr, "raygrove: {}\n", outcome.toStdString());
    return 2;
}

void writeHandout(const GraphDocument& document, const Options& options)
{
    const QString path = QString::fromStdString(options.input);
    const std::optional<Lesson> lesson = parseLesson(document.extraFields);
    if (!lesson)
        throw Error(Text::tr("--handout: %1 has no lesson.").arg(toText(path)));
    const OutputTarget target{QString::fromStdString(options.output), {path}};
    Progress progress;
    if (!isLessonPackPath(target.path))
        return exportHandout(document.graph, *lesson, options.includesAnswers, target, progress);
    writeLessonPack(document, target, progress);
}

} // namespace

int runGraphCommand(const Options& options)
{
    const QString path = QString::fromStdString(options.input);
    Pipeline pipeline(options);
    pipeline.includeNodeIdInErrors = true;
    NodeIds idsWithExplicitPath;
    const auto applyAssignments = [&](Graph& graph) {
        for (const std::string& assignment : options.assignments)
            idsWithExplicitPath += applyAssignment(graph, QString::fromStdString(assignment));
    };
    const auto [document, warnings] =
        isImagePath(path)
            ? restoreFigure(path, Progress(), applyAssignments)
            : RestoredFigure{isLessonPackPath(path) ? readLessonPack(path) : readGraph(path, getRegistry())};
    pipeline.graph = document.graph;
    for (const Text& warning : warnings)
        std::print(stderr, "raygrove: {}\n", warning.toEnglish());
    if (isImagePath(path) && options.language.empty())
        applyLanguage(document.extraFields["language"].toString("en"));
    const QString lessonViewer = runWithFileContext(
        path, [&] { return applyLessonStep(pipeline.graph, document, options.lessonStep); });
    for (const Node& node : document.graph.nodes)
        if (node.type == "export")
            pipeline.applyOptions(node.id);
    applyAssignments(pipeline.graph);

    if (options.writesHandout) {
        writeHandout({pipeline.graph, document.extraFields}, options);
        return 0;
    }

    // An input figure is not write-protected, so that it can be regenerated in place.
    const OutputTarget defaultTarget{.inputs = isImagePath(path) ? QStringList() : QStringList{path},
                                     .authorizedPaths = {},
                                     .directory = QFileInfo(path).absolutePath()};
    const auto writeNodeFile = [&](const QString& id) {
        OutputTarget target = defaultTarget;
        if (idsWithExplicitPath.contains(id))
            target.authorizedPaths += pipeline.graph.at(id).parameters["path"].toString();
        if (pipeline.graph.at(id).type == "export")
            addSequenceNodes(pipeline, options, id);
        return pipeline.writeNodeOutput(id, target);
    };
    if (!options.output.empty()) {
        const QString id = findOrAddExportNode(pipeline, lessonViewer);
        pipeline.graph.at(id).parameters["path"] = QString::fromStdString(options.output);
        if (!options.imageSize.empty()) {
            const QJsonObject size = parseImageSize(options.imageSize, "export");
            for (const QString& key : size.keys())
                pipeline.graph.at(id).parameters[key] = size[key];
        }
        idsWithExplicitPath += id;
        writeNodeFile(id);
        return 0;
    }
    QStringList writerIds;
    for (const Node& node : pipeline.graph.nodes) {
        const NodeType* type = getRegistry().find(node.type);
        const QString outputPath = node.parameters["path"].toString();
        if (type && type->write && !node.isMuted && !outputPath.isEmpty())
            writerIds += node.id;
    }
    if (writerIds.empty())
        throw Error(Text::tr("No node in the graph has an output path. Specify one with -o."));
    return runWriters(writerIds, writeNodeFile);
}

} // namespace raygrove::inline app
