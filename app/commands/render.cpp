#include "app/figure_options.h"

#include <algorithm>
#include <fmt/format.h>

namespace raygrove::inline app {
namespace {

QJsonObject makeExportParameters(const Options& options)
{
    QJsonObject parameters =
        options.imageSize.empty() ? QJsonObject() : parseImageSize(options.imageSize, "export");
    parameters["path"] = QString::fromStdString(options.output);
    return parameters;
}

} // namespace

int runRenderCommand(const Options& options)
{
    // --view names either a shading mode of the Render node or a counter of the Heatmap node.
    const QString view = options.view == "shaded" ? "rendered" : QString::fromStdString(options.view);
    const bool isRender = getRegistry().find("render")->findParameter("shading")->acceptsValue(view);
    const bool isFlat = view == "flat";
    const QJsonObject parameters = isRender ? QJsonObject{{"shading", view}} : QJsonObject{{"counter", view}};

    Pipeline pipeline(options);
    pipeline.loadsTextures = isRender;
    std::vector<Socket> trees = pipeline.addTrees();
    for (const std::string& mesh : options.additionalMeshes)
        trees.append_range(pipeline.addTrees(mesh));
    const Socket camera = pipeline.addCamera();
    if (options.difference && (isRender || isFlat || trees.size() != 2))
        throw Error(
            Text::tr("--difference requires two trees and a heatmap counter as --view (tree count %1, "
                     "--view \"%2\").")
                .arg(trees.size())
                .arg(options.view));

    std::vector<Socket> views;
    views.reserve(trees.size() + 1);
    for (const Socket& tree : trees)
        views.push_back(isFlat ? pipeline.appendNode("flat_view", {}, {{"tree", tree}})
                               : pipeline.appendNode(isRender ? "render" : "heatmap", parameters,
                                                     {{"tree", tree}, {"camera", camera}}));
    if (options.difference) {
        const QJsonObject heatmapParameters = pipeline.graph.at(views.front().node).parameters;
        views = {pipeline.appendNode("difference", heatmapParameters,
                                     {{"tree", trees[0]}, {"other", trees[1]}, {"camera", camera}})};
    }
    if (!options.boxLevels.empty())
        for (Socket& socket : views)
            socket = pipeline.appendNode("boxes", parseBoxLevels(options.boxLevels), {{"view", socket}});
    // Each mesh has a row.
    views = addFigureNodes(pipeline, options, views,
                           options.additionalMeshes.empty() ? std::nullopt
                                                            : std::optional<int>(options.trees.size()));
    if (!options.imageSize.empty() && std::ranges::contains(pipeline.graph.nodes, "layout", &Node::type))
        fmt::print(
            stderr, "{}\n",
            Text::tr("--size does not apply to a page. Set its size with --width-mm, --height-mm and --dpi.")
                .toEnglish());
    const QString id =
        pipeline.addMultiInputNode("export", "views", views, makeExportParameters(options)).node;
    addSequenceNodes(pipeline, options, id);
    pipeline.writeNodeOutput(id);
    return 0;
}

} // namespace raygrove::inline app
