#include "app/figure_options.h"

#include "core/graph/edits.h"
#include "core/nodes/sequences/sequence_nodes.h"
#include "core/qt_support/translation.h"

#include <QRegularExpression>

namespace raygrove::inline app {
namespace {

bool hasOptionOfType(const Options& options, const std::string& type)
{
    return std::ranges::any_of(options.parameters,
                               [&](const auto& entry) { return entry.first.starts_with(type + '.'); });
}

/// The value of "text" extends to the end of `settings`, so that it can contain commas.
QJsonObject parseAnnotation(const QString& settings)
{
    static const QRegularExpression textPattern("(^|,)text=");
    const QRegularExpressionMatch match = textPattern.match(settings);
    QJsonObject parameters =
        getRegistry()
            .find("annotation")
            ->parseSettings(match.hasMatch() ? settings.left(match.capturedStart()) : settings, "--annotate");
    if (match.hasMatch())
        parameters["text"] = settings.mid(match.capturedEnd());
    if (!parameters.contains("arrow"))
        parameters["arrow"] = parameters.contains("tip_x") || parameters.contains("tip_y");
    return parameters;
}

void checkSequenceOptions(const Options& options, const QJsonObject& exportParameters)
{
    const QString kind = exportParameters["sequence"].toString();
    for (const auto& [name, requiredKind] :
         std::initializer_list<std::pair<QString, QString>>{{"export.vary", "parameter"},
                                                            {"animate.kind", "motion"},
                                                            {"animate.amount", "motion"},
                                                            {"update.upkeep", "motion"},
                                                            {"export.single_file", {}},
                                                            {"export.fps", {}},
                                                            {"export.max_frames", {}}})
        if (options.parameters.contains(name.toStdString()) &&
            (requiredKind.isEmpty() ? kind == "off" : kind != requiredKind))
            throw Error(Text::tr("%1 requires %2.")
                            .arg(toText("--" + name.section('.', 1).replace('_', '-')))
                            .arg(toText(("--sequence " + requiredKind).trimmed())));
}

/// Selects the ray of --origin and --direction in every tree upstream of Export node `id`.
void addRaySelection(Pipeline& pipeline, const Options& options, const QString& id)
{
    if (!options.parameters.contains("selection.origin") ||
        !options.parameters.contains("selection.direction"))
        throw Error(Text::tr("--origin and --direction must be specified together."));
    std::vector<Socket> trees;
    for (const QString& viewId : pipeline.graph.findUpstreamNodes({id}))
        if (getRegistry().find(pipeline.graph.at(viewId).type)->category == &categories::view)
            trees.append_range(pipeline.graph.findSources({viewId, "tree"}));
    pipeline.graph.links.push_back(
        {pipeline.addMultiInputNode("selection", "trees", trees, {{"has_ray", true}}), {id, "selection"}});
}

} // namespace

std::vector<Socket> addFigureNodes(Pipeline& pipeline, const Options& options, std::vector<Socket> views,
                                   std::optional<int> columnCount)
{
    if (const auto option = options.parameters.find("export.columns"); option != options.parameters.end())
        columnCount = getRegistry()
                          .find("export")
                          ->parseParameter("columns", QString::fromStdString(option->second), "--columns")
                          .toInt();
    else if (options.parameters.contains("layout.contact_sheet"))
        columnCount.reset();
    const QJsonObject parameters{{"columns", columnCount ? QJsonValue(*columnCount) : QJsonValue()}};
    if (hasOptionOfType(options, "layout"))
        views = {pipeline.addMultiInputNode("layout", "views", views, parameters)};
    else if (columnCount || !options.insets.empty() || !options.annotations.empty())
        views = {pipeline.addMultiInputNode("viewer", "views", views, parameters)};
    for (const std::string& settings : options.insets)
        views = {pipeline.appendNode(
            "inset", getRegistry().find("inset")->parseSettings(QString::fromStdString(settings), "--inset"),
            {{"view", views.front()}})};
    for (const std::string& settings : options.annotations)
        views = {pipeline.appendNode("annotation", parseAnnotation(QString::fromStdString(settings)),
                                     {{"view", views.front()}})};
    return views;
}

void addSequenceNodes(Pipeline& pipeline, const Options& options, const QString& id)
{
    const QJsonObject parameters =
        getRegistry().find("export")->applyDefaults(pipeline.graph.at(id).parameters);
    checkSequenceOptions(options, parameters);
    if (hasOptionOfType(options, "selection"))
        addRaySelection(pipeline, options, id);
    if (const auto selection = std::ranges::find(pipeline.graph.nodes, "selection", &Node::type);
        parameters["sequence"] == "steps" && selection != pipeline.graph.nodes.end() &&
        pipeline.graph.findSources({id, "selection"}).empty())
        pipeline.graph.links.push_back({{selection->id, "selection"}, {id, "selection"}});
    if (parameters["sequence"] != "motion")
        return;
    addMotionNodes(pipeline.graph, id);
    for (const QString& motionId : findActiveUpstreamNodes(pipeline.graph, id, {"animate", "update"})) {
        pipeline.applyOptions(motionId);
        if (pipeline.graph.at(motionId).type == "animate" && options.parameters.contains("export.frames"))
            pipeline.graph.at(motionId).parameters["frames"] = std::max(parameters["frames"].toInt() - 1, 1);
    }
}

} // namespace raygrove::inline app
