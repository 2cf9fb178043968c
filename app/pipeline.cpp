#include "app/pipeline.h"

#include "app/interrupt_guard.h"
#include "core/graph/edits.h"
#include "core/graph/graph_document.h"
#include "core/graph/input_collection.h"
#include "core/nodes/write_node.h"

#include <future>

#include <QJsonDocument>

#ifdef _WIN32
#include <io.h>
#else
#include <QFileInfo>
#include <unistd.h>
#endif

namespace raygrove::inline app {
namespace {

constexpr std::chrono::milliseconds progressInterval(200);

/// A single progress line on stderr, cleared on destruction. Disabled unless stderr is a terminal.
struct ProgressLine {
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ~ProgressLine() { showText({}); }

    void showText(const QString& text)
    {
        if (isatty(fileno(stderr)) && (width > 0 || !text.isEmpty()))
            std::fputs(qUtf8Printable('\r' + text.leftJustified(std::exchange(width, text.size())) + '\r'),
                       stderr);
    }
    void showProgress(const Text& jobName, double fraction)
    {
        showText(localize(jobName) + QString(" %1%").arg(qRound(100 * fraction)));
    }

    qsizetype width = 0;
};

} // namespace

Socket Pipeline::appendNode(const QString& type, const QJsonObject& parameters,
                            const std::vector<std::pair<QString, Socket>>& sources)
{
    const NodeType& nodeType = *getRegistry().find(type);
    const QString id = addNode(graph, nodeType, parameters);
    applyOptions(id);
    if (runsOnGpu({type, graph.at(id).parameters})) {
        graph.at(id).parameters["device"] = "gpu";
        usesGpu = true;
    }
    for (const auto& [input, source] : sources)
        addLink(graph, getRegistry(), {source, {id, input}});
    return {id, nodeType.outputs.empty() ? QString() : nodeType.outputs.front().key};
}

bool Pipeline::runsOnGpu(const NodeSpec& node) const
{
    const NodeType& type = *getRegistry().find(node.type);
    const Parameter* device = type.findParameter("device");
    return m_options.useGpu && device && device->isEnabled(type.applyDefaults(node.parameters));
}

void Pipeline::applyOptions(const QString& id)
{
    Node& node = graph.at(id);
    for (const auto& [name, text] : m_options.parameters) {
        const QString key = QString::fromStdString(name).section('.', 1);
        if (name.starts_with(node.type.toStdString() + '.'))
            node.parameters[key] = getRegistry().find(node.type)->parseParameter(
                key, QString::fromStdString(text), "--" + QString(key).replace('_', '-'));
    }
}

Socket Pipeline::addMultiInputNode(const QString& type, const QString& input,
                                   const std::vector<Socket>& sources, const QJsonObject& parameters)
{
    std::vector<std::pair<QString, Socket>> links;
    std::ranges::transform(sources, std::back_inserter(links),
                           [&](const Socket& source) { return std::pair(input, source); });
    return appendNode(type, parameters, links);
}

Socket Pipeline::addMesh(const std::string& meshSpec)
{
    const QString mesh = QString::fromStdString(meshSpec.empty() ? m_options.input : meshSpec);
    if (!mesh.startsWith("sample:"))
        return appendNode("mesh_file", {{"path", mesh}, {"textures", loadsTextures}});
    return appendNode("sample_scene", parseSampleSpec(mesh));
}

std::vector<Socket> Pipeline::addTrees(const std::string& meshSpec)
{
    const Socket mesh = addMesh(meshSpec);
    const QStringList names = splitList(QString::fromStdString(m_options.treeNames));
    if (names.size() > std::ssize(m_options.trees))
        throw Error(Text::tr("--tree-names: the name count is %1, but the tree count is %2.")
                        .arg(names.size())
                        .arg(m_options.trees.size()));
    std::vector<Socket> trees;
    for (const std::string& text : m_options.trees) {
        NodeSpec node = parseTreeSpec(QString::fromStdString(text), "--tree");
        if (const QString name = names.value(trees.size()); !name.isEmpty())
            node.parameters["name"] = name;
        const bool isFile = node.type == "tree_file";
        if (isFile)
            node.parameters["path"] =
                expandScenePath(node.parameters["path"].toString(),
                                getScenePath(meshSpec.empty() ? m_options.input : meshSpec));
        trees.push_back(appendNode(node.type, node.parameters, {{"mesh", mesh}}));
        // Build the trees sequentially, so that their build times are comparable.
        if (!isFile)
            m_sequentialNodes += trees.back().node;
    }
    return trees;
}

Socket Pipeline::addSingleTree(const std::string& meshSpec)
{
    if (m_options.trees.size() > 1)
        throw Error(Text::tr("--tree: got %1 trees, expected exactly 1.").arg(m_options.trees.size()));
    return addTrees(meshSpec).front();
}

Socket Pipeline::addCamera()
{
    const auto hasParameter = [&](const char* name) { return m_options.parameters.contains(name); };
    if (hasParameter("camera.position") != hasParameter("camera.target") ||
        (hasParameter("camera.fov") && !hasParameter("camera.position")))
        throw Error(Text::tr("--position and --target must be specified together, and --fov requires both."));
    if (hasParameter("camera.aspect") && !hasParameter("camera.position"))
        throw Error(Text::tr("--aspect requires --position and --target."));
    return appendNode("camera", {{"automatic", !hasParameter("camera.position")}});
}

NodeStates Pipeline::evaluateNode(const QString& id)
{
    if (m_options.useGpu && !usesGpu)
        throw Error(Text::tr("--device gpu and --gpu have no effect on this command. The GPU applies only to "
                             "bvh-morton, trace, verify and heatmaps."));
    ProgressLine progressLine;
    NodeIds requiredNodes;
    for (const QString& target : m_sequentialNodes + QStringList{id}) {
        for (const QString& node : graph.findUpstreamNodes({target}))
            requiredNodes += node;
        m_evaluator.setGraph(extractSubgraph(graph, requiredNodes));
        while (!m_evaluator.waitUntilIdle(progressInterval)) {
            const NodeStates states = m_evaluator.states();
            const auto runningNode = std::ranges::find_if(
                graph.nodes, [&](const Node& node) { return states[node.id].progress != nullptr; });
            if (runningNode != graph.nodes.end())
                progressLine.showProgress(getNodeTitle(*runningNode, getRegistry()),
                                          states[runningNode->id].progress->fraction());
        }
    }
    const NodeStates states = m_evaluator.states();
    // An upstream failure that does not block node `id` is part of its result: Verify, for example, reports
    // an unreadable tree.
    for (const Node* node : graph.sortTopologically())
        if (const NodeState state = states[node->id];
            state.status == NodeState::Status::Failed && states[id].status != NodeState::Status::Done)
            throw Error(includeNodeIdInErrors
                            ? Text::tr("node \"%1\": %2").arg(toText(node->id)).arg(state.error)
                            : state.error);
    return states;
}

Value Pipeline::evaluateOutput(const Socket& output)
{
    const NodeStates states = evaluateNode(output.node);
    return *findOutputValue(output, graph, getRegistry(), states);
}

void Pipeline::writeNodeOutput(const QString& id)
{
    writeNodeOutput(id, {graph.at(id).parameters.value("path").toString()});
}

Text Pipeline::writeNodeOutput(const QString& id, OutputTarget target)
{
    target.authorizesAll = m_options.overwrite;
    const NodeStates states = evaluateNode(id);
    const NodeInputs inputs = states[id].inputs.value_or(NodeInputs());
    const InterruptGuard interruptGuard;
    ProgressLine progressLine;
    Progress progress;
    std::future<Text> future = std::async(
        std::launch::async, [&] { return writeNode(inputs, graph, id, states, target, progress); });
    while (future.wait_for(progressInterval) == std::future_status::timeout) {
        progressLine.showProgress(inputs.type->label, progress.fraction());
        if (InterruptGuard::isInterrupted())
            progress.cancel();
    }
    progressLine.showText({});
    try {
        const Text summary = future.get();
        if (inputs.parameters["sequence"].toString("off") != "off")
            writeStdout(localize(summary).toUtf8() + '\n');
        return summary;
    } catch (const ConfirmationRequired& error) {
        throw Error(Text::tr("%1 Choose another path, or allow it with --overwrite.").arg(error.message()));
    }
}

QJsonObject parseImageSize(const std::string& text, const QString& type)
{
    const QString size = QString::fromStdString(text).toLower().replace(u'×', 'x');
    if (size.split('x', Qt::SkipEmptyParts).size() != 2)
        throw Error(Text::tr("--size: got \"%1\", expected WxH, such as 800x600.").arg(text));
    const NodeType& nodeType = *getRegistry().find(type);
    return {{"width", nodeType.parseParameter("width", size.section('x', 0, 0), "--size")},
            {"height", nodeType.parseParameter("height", size.section('x', 1), "--size")}};
}

QJsonObject parseBoxLevels(const std::string& text)
{
    const QString range = QString::fromStdString(text);
    const NodeType& boxesType = *getRegistry().find("boxes");
    const QJsonValue firstLevel = boxesType.parseParameter("from", range.section("..", 0, 0), "--boxes");
    const QJsonValue lastLevel =
        boxesType.parseParameter("level", range.contains("..") ? range.section("..", 1) : range, "--boxes");
    if (firstLevel.toInt() > lastLevel.toInt())
        throw Error(Text::tr("--boxes: the first level (%1) must not exceed the last level (%2).")
                        .arg(firstLevel.toInt())
                        .arg(lastLevel.toInt()));
    return {{"from", firstLevel}, {"level", lastLevel}};
}

QString getScenePath(const std::string& meshSpec)
{
    const QString mesh = QString::fromStdString(meshSpec);
    return mesh.startsWith("sample:") ? mesh.section(':', 1, 1) : QFileInfo(mesh).absoluteFilePath();
}

void writeStdout(const QByteArray& bytes)
{
    if (std::cmp_not_equal(std::fwrite(bytes.data(), 1, bytes.size(), stdout), bytes.size()) ||
        std::fflush(stdout) != 0)
        throw Error(Text::tr("Cannot write to standard output."));
}

} // namespace raygrove::inline app
