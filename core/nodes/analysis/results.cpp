// The Results Table node. It holds one scene and one tree at a time, so it computes those nodes itself.
#include "core/base/benchmark_lock.h"
#include "core/io/ray_file.h"
#include "core/nodes/measurement_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/scene_entry.h"
#include "core/nodes/tree_spec.h"
#include "core/qt_support/input_file.h"

#include <QDir>
#include <QFileInfo>

namespace raygrove::inline nodes {
namespace {

/// A relative `pattern` starts at the scene's directory.
QString resolveScenePath(const QString& pattern, const SceneEntry& scene)
{
    return QFileInfo(scene.path).dir().absoluteFilePath(expandScenePath(requirePath(pattern), scene.path));
}

struct ResultsRunner {
    const NodeContext& context;
    std::vector<NodeSpec> trees;
    std::optional<QString> rayFilePattern;
    Query rayFileQuery = Query::ClosestHit;
    int buildCount = 1;

    /// Throws the error of a missing file before any scene is measured.
    void requireFiles(const SceneEntry& scene) const
    {
        QStringList paths = scene.mesh ? QStringList() : QStringList{scene.path};
        for (const NodeSpec& tree : trees)
            if (tree.type == "tree_file")
                paths += resolveScenePath(tree.parameters["path"].toString(), scene);
        if (rayFilePattern)
            paths += resolveScenePath(*rayFilePattern, scene);
        for (const QString& path : std::as_const(paths)) {
            context.addFileDependency(path);
            if (!QFileInfo::exists(path))
                runWithFileContext(path, [&] { return readFile(path); });
        }
    }

    Value loadMesh(const SceneEntry& scene, Progress& progress) const
    {
        const SharedCpuLock cpuLock(progress);
        return scene.mesh ? makeValue(scene.mesh)
                          : computeNode({"mesh_file", {{"path", scene.path}, {"textures", false}}}, {},
                                        progress, context.addFileDependency)
                                .front();
    }

    Workload loadRays(const QString& path, const Mesh& mesh) const
    {
        const SharedCpuLock cpuLock(context.progress);
        return runWithFileContext(path, [&] {
            std::vector<Ray> rays = parseRays(readFile(path), mesh.offset, nullptr);
            if (rays.empty())
                throw Error(Text::tr("the file has no rays"));
            return Workload{std::move(rays), rayFileQuery};
        });
    }

    TreeSummary measureTreeSpec(NodeSpec node, const SceneEntry& scene, const Value& mesh,
                                const MeasurementOptions& options, Progress& progress) const
    {
        std::shared_ptr<const Tree> tree;
        std::vector<double> buildSeconds;
        if (node.type == "tree_file") {
            node.parameters["path"] = resolveScenePath(node.parameters["path"].toString(), scene);
            const SharedCpuLock cpuLock(progress);
            Progress loadProgress(progress, 0.5);
            tree = computeNode(node, {{"mesh", {mesh}}}, loadProgress).front().as<Tree>();
        } else {
            for (int repeat = 0; repeat < buildCount; ++repeat) {
                tree.reset();
                const ExclusiveCpuLock cpuLock(progress);
                Progress buildProgress(progress, 0.5 / buildCount);
                tree = computeNode(node, {{"mesh", {mesh}}}, buildProgress).front().as<Tree>();
                if (const std::optional<double> seconds = tree->origin().buildSeconds())
                    buildSeconds.push_back(*seconds);
            }
        }
        Progress measureProgress(progress, 0.5);
        TreeSummary summary = summarizeTree(*tree, options, measureProgress);
        if (!buildSeconds.empty())
            summary.buildSeconds = computeSummaryStatistics(buildSeconds).median;
        return summary;
    }

    std::vector<TreeSummary> measureScene(const SceneEntry& scene, MeasurementOptions options,
                                          Progress& progress) const
    {
        const double stepWeight = 1.0 / (trees.size() + 1);
        Progress loadProgress(progress, stepWeight);
        const Value mesh = loadMesh(scene, loadProgress);
        if (rayFilePattern)
            options.makeWorkload = [workload =
                                        loadRays(resolveScenePath(*rayFilePattern, scene), *mesh.as<Mesh>())](
                                       const Tree&, Progress&) { return workload; };
        std::vector<TreeSummary> summaries;
        for (const NodeSpec& tree : trees) {
            Progress treeProgress(progress, stepWeight);
            summaries.push_back(measureTreeSpec(tree, scene, mesh, options, treeProgress));
        }
        return summaries;
    }
};

/// Returns the label that each tree has in every scene, given its summary in the first.
std::vector<Text> makeResultTreeLabels(std::span<const TreeSummary> summaries,
                                       std::span<const NodeSpec> trees, const QStringList& names,
                                       bool hasSeveralScenes)
{
    std::vector<Text> labels;
    for (size_t index = 0; index < trees.size(); ++index) {
        const TreeSummary& summary = summaries[index];
        const bool isLabeledByFileName = summary.spec == "file:" + summary.label.toEnglish();
        if (!names.value(index).isEmpty())
            labels.push_back(toText(names[index]));
        else if (isLabeledByFileName && hasSeveralScenes)
            labels.push_back(toText(QFileInfo(trees[index].parameters["path"].toString()).fileName()));
        else
            labels.push_back(summary.label);
    }
    return makeLabelsUnique(labels);
}

std::vector<NodeSpec> parseResultTrees(const QString& specs, qsizetype nameCount)
{
    std::vector<NodeSpec> trees;
    for (const QString& spec : splitList(specs))
        trees.push_back(parseTreeSpec(spec, "trees"));
    if (trees.empty())
        throw Error(Text::tr("Parameter \"trees\" is empty; expected SPECs, such as bvh-binned | kd-sah."));
    if (nameCount > std::ssize(trees))
        throw Error(Text::tr("Parameter \"tree_names\": the name count is %1, but the tree count is %2.")
                        .arg(nameCount)
                        .arg(trees.size()));
    return trees;
}

} // namespace

NodeType declareResultsNode()
{
    NodeType type{.key = "results",
                  .label = Text::tr("Results Table"),
                  .help = Text::tr("Measures each tree on each scene, with one scene in memory at a time."),
                  .category = &categories::analysis,
                  .isTimed = true};
    const auto sceneInput =
        type.add(sockets::makeMultiInput("scenes", sockets::sceneEntry, Text::tr("Scenes")));
    const auto specs =
        type.add(Parameter::makeString("trees", Text::tr("Trees"),
                                       Text::tr("SPECs separated by |. In file:{dir}/{stem}.json, {dir} and "
                                                "{stem} are those of each scene's file."),
                                       "bvh-binned | kd-sah"));
    const auto treeNames = type.add(
        Parameter::makeString("tree_names", Text::tr("Tree names"),
                              Text::tr("The trees' names in the table, in order and separated by |."))
            .hideOnNode());
    const MeasurementParameters measurement(type, true);
    const auto rayFile = type.add(
        Parameter::makeString("ray_file", Text::tr("Ray file"),
                              Text::tr("The path of each scene's rays, which may have {dir} and {stem}."),
                              "{dir}/{stem}.csv")
            .enableIfEqual(measurement.workload(), WorkloadKind::File)
            .hideOnNode());
    const auto isAnyHit =
        type.add(Parameter::makeBoolean(
                     "any_hit", Text::tr("Any hit"),
                     Text::tr("Ends each ray of the ray file at its first hit, as for a shadow ray."), false)
                     .enableIfEqual(measurement.workload(), WorkloadKind::File)
                     .hideOnNode());
    const auto repeatCount = type.add(makeRepeatCountParameter());
    const auto buildCount = type.add(
        Parameter::makeInteger("builds", Text::tr("Builds"),
                               Text::tr("The build time is the median of this many builds."), 1, 1, 100)
            .hideOnNode());
    type.setCompute(sockets::makeOutput("table", sockets::table), [=](const NodeContext& context) {
        const QStringList names = splitList(context.get(treeNames));
        ResultsRunner runner{.context = context,
                             .trees = parseResultTrees(context.get(specs), names.size()),
                             .rayFileQuery = context.get(isAnyHit) ? Query::AnyHit : Query::ClosestHit,
                             .buildCount = context.get(buildCount)};
        MeasurementNotes notes = measurement.getNotes(context, runner.buildCount, context.get(repeatCount));
        if (context.get(measurement.workload()) == WorkloadKind::File) {
            runner.rayFilePattern = context.get(rayFile);
            notes.workload = (context.get(isAnyHit) ? Text::tr("Workload: the rays of %1, to any hit.")
                                                    : Text::tr("Workload: the rays of %1."))
                                 .arg(toText(QFileInfo(context.get(rayFile)).fileName()));
        }
        std::vector<SceneEntry> scenes;
        for (const auto& scene : context.get(sceneInput))
            runner.requireFiles(scenes.emplace_back(*scene));

        std::vector<TreeSummary> summaries;
        std::vector<Text> treeLabels;
        for (const auto& [scene, sceneLabel] : std::views::zip(scenes, makeSceneLabels(scenes))) {
            Progress sceneProgress(context.progress, 1.0 / scenes.size());
            try {
                summaries.append_range(runner.measureScene(
                    scene, measurement.getOptions(context, context.get(repeatCount), scene.camera),
                    sceneProgress));
            } catch (const FileError&) {
                throw;
            } catch (const Error& error) {
                throw Error(Text::tr("%1: %2").arg(sceneLabel).arg(error.message()));
            }
            if (treeLabels.empty())
                treeLabels = makeResultTreeLabels(summaries, runner.trees, names, scenes.size() > 1);
            for (const auto& [summary, label] :
                 std::views::zip(std::span(summaries).last(treeLabels.size()), treeLabels)) {
                summary.label = label;
                summary.meshLabel = sceneLabel;
            }
        }
        return makeValue(makeResultsTable(summaries, notes));
    });
    return type;
}

} // namespace raygrove::inline nodes
