#include "ui/document/document.h"

#include "core/graph/hierarchy.h"
#include "core/graph/input_collection.h"
#include "core/nodes/write_node.h"
#include "core/qt_support/file_search.h"

#include <QFileInfo>
#include <QMetaObject>
#include <QScopedValueRollback>

namespace raygrove::inline ui {
namespace {

constexpr size_t maxUndoStepCount = 10'000;

/// Returns `graph` with the navigation parameters (camera pose, tree level, etc.) of `source`.
Graph copyNavigationParameters(const Graph& source, Graph graph)
{
    for (Node& node : graph.nodes) {
        const NodeType* type = getRegistry().find(node.type);
        const Node* sourceNode = type && std::ranges::any_of(type->parameters, &Parameter::isNavigation)
                                     ? source.find(node.id)
                                     : nullptr;
        if (!sourceNode || sourceNode->type != node.type)
            continue;
        for (const Parameter& parameter : type->parameters)
            if (parameter.isNavigation)
                node.parameters[parameter.key] = sourceNode->parameters[parameter.key];
    }
    return graph;
}

/// Returns the file path or the sample name of the graph's first mesh.
QJsonValue findSceneName(const Graph& graph)
{
    for (const Node& node : graph.nodes)
        if (node.type == "mesh_file" || node.type == "sample_scene")
            return node.parameters[node.type == "mesh_file" ? "path" : "scene"];
    return {};
}

bool isSameState(const NodeState& a, const NodeState& b)
{
    return a.status == b.status && a.error == b.error && a.staleReason == b.staleReason &&
           a.progress == b.progress &&
           std::ranges::equal(a.outputs, b.outputs, {}, &Value::serial, &Value::serial) &&
           a.inputs.has_value() == b.inputs.has_value() &&
           (!a.inputs || !b.inputs || a.inputs->parameters == b.inputs->parameters);
}

} // namespace

Document::Document()
    : m_evaluator(getRegistry(), [this] {
          if (!m_isUpdatePending.exchange(true))
              QMetaObject::invokeMethod(this, &Document::updateStates, Qt::QueuedConnection);
      })
{
    // Connected first, so that every editor reads updated versions.
    connect(this, &Document::resultsChanged, this, [this] { m_treeVersions.update(); });
    m_progressTimer.setInterval(120);
    connect(&m_progressTimer, &QTimer::timeout, this, &Document::progressChanged);
}

void Document::reset(GraphDocument graphDocument, const QString& path, bool isSaved)
{
    m_undoStack.clear();
    m_redoStack.clear();
    m_graphBeforePreview.reset();
    selectNodes({});
    clearSceneState();
    m_savedGraph = isSaved ? std::optional(graphDocument.graph) : std::nullopt;
    m_extras = graphDocument.extraFields;
    m_path = path;
    m_fileHash.clear();
    setGraph(std::move(graphDocument.graph));
    Q_EMIT replaced();
    Q_EMIT edited();
}

void Document::open(const QString& path)
{
    const QByteArray bytes = readGraphBytes(path);
    reset(parseGraphFile(bytes, getRegistry(), path), QFileInfo(path).absoluteFilePath());
    m_fileHash = computeHash(bytes);
}

void Document::reload()
{
    const Graph local = m_graph;
    const Graph base = m_savedGraph.value_or(m_graph);
    open(QString(m_path));
    const Graph navigated = copyNavigationParameters(local, m_graph);
    Graph merged = m_graph;
    for (Node& node : merged.nodes)
        if (const Node* baseNode = base.find(node.id))
            for (const QString& key : node.parameters.keys())
                if (node.parameters.value(key) == baseNode->parameters[key])
                    node.parameters[key] = navigated.at(node.id).parameters[key];
    setGraph(std::move(merged));
}

bool Document::hasFileChanged() const
{
    return QFileInfo(m_path).isFile() && computeFileHash(m_path, Progress()) != m_fileHash;
}

void Document::saveAs(const QString& path, const QJsonObject& extras)
{
    const QByteArray bytes = serializeGraph({m_graph, extras}, getRegistry(), QFileInfo(path).absolutePath());
    writeGraphBytes(bytes, {path, listInputFiles(m_graph, m_states)});
    m_fileHash = computeHash(bytes);
    m_savedGraph = m_graph;
    m_extras = extras;
    m_path = QFileInfo(path).absoluteFilePath();
    Q_EMIT edited();
}

void Document::markModified()
{
    m_savedGraph.reset();
    Q_EMIT edited();
}

void Document::clearHistory()
{
    m_undoStack.clear();
    m_savedGraph = m_graph;
    Q_EMIT edited();
}

bool Document::isModified() const
{
    return !m_savedGraph || copyNavigationParameters(m_graph, *m_savedGraph) != m_graph;
}

std::optional<Graph> Document::tryApplyEdit(Graph graph, const GraphEdit& graphEdit)
try {
    graphEdit(graph);
    return graph;
} catch (const Error& error) {
    reportError(error.message());
    return std::nullopt;
}

bool Document::applyEdit(const GraphEdit& graphEdit)
{
    return applyRawEdit([&](Graph& graph) { editFlatGraph(graph, getRegistry(), graphEdit); });
}

bool Document::applyNestedEdit(const GraphEdit& graphEdit)
{
    return applyRawEdit([&](Graph& graph) { editNestedGraph(graph, getRegistry(), graphEdit); });
}

bool Document::applyRawEdit(const GraphEdit& graphEdit)
{
    commitPreview();
    std::optional<Graph> graph = tryApplyEdit(m_graph, graphEdit);
    if (graph) {
        m_graphBeforePreview = m_graph;
        setEditedGraph(std::move(*graph));
        commitPreview();
    }
    return graph.has_value();
}

void Document::applyLessonEdit(const GraphEdit& graphEdit)
{
    const QScopedValueRollback rollback(m_isApplyingLessonEdit, true);
    if (applyRawEdit(graphEdit) && m_savedGraph)
        m_savedGraph = tryApplyEdit(*m_savedGraph, graphEdit);
    Q_EMIT edited();
}

void Document::previewEdit(const GraphEdit& graphEdit)
{
    previewRawEdit([&](Graph& graph) { editFlatGraph(graph, getRegistry(), graphEdit); });
}

void Document::previewNestedEdit(const GraphEdit& graphEdit)
{
    previewRawEdit([&](Graph& graph) { editNestedGraph(graph, getRegistry(), graphEdit); });
}

void Document::previewRawEdit(const GraphEdit& graphEdit)
{
    const Graph& previousGraph =
        m_graphBeforePreview ? *m_graphBeforePreview : m_graphBeforePreview.emplace(m_graph);
    if (std::optional<Graph> graph = tryApplyEdit(previousGraph, graphEdit))
        setEditedGraph(std::move(*graph));
}

void Document::commitPreview()
{
    std::optional<Graph> previousGraph = std::exchange(m_graphBeforePreview, std::nullopt);
    if (!previousGraph || copyNavigationParameters(m_graph, *previousGraph) == m_graph)
        return;
    if (m_undoStack.size() == maxUndoStepCount)
        m_undoStack.erase(m_undoStack.begin());
    m_undoStack.push_back(std::move(*previousGraph));
    m_redoStack.clear();
    Q_EMIT edited();
}

void Document::amendWithPreview()
{
    m_graphBeforePreview.reset();
    Q_EMIT edited();
}

void Document::cancelPreview()
{
    if (std::optional<Graph> previousGraph = std::exchange(m_graphBeforePreview, std::nullopt))
        setGraph(std::move(*previousGraph));
}

void Document::setNavigationParameters(const QString& id, const QJsonObject& parameters)
{
    const auto assignParameters = [&](Graph& graph) {
        if (Node* node = graph.find(id))
            for (const QString& key : parameters.keys())
                node->parameters[key] = parameters[key];
    };
    if (m_graphBeforePreview)
        assignParameters(*m_graphBeforePreview);
    Graph graph = m_graph;
    assignParameters(graph);
    setGraph(std::move(graph));
}

void Document::setParameter(const Socket& socket, const QJsonValue& value, bool isPreview)
{
    Socket target = socket;
    if (!m_graph.findSources(socket).empty())
        for (const QString& id : m_graph.findUpstreamNodes({m_graph.findSources(socket).front().node}))
            if (m_graph.at(id).type == "value" && m_graph.findSources({id, "value"}).empty())
                target = {id, "value"};
    // Changing only navigation parameters records no undo step.
    const GraphEdit graphEdit = [&](Graph& graph) { graph.at(target.node).parameters[target.key] = value; };
    if (isPreview)
        previewEdit(graphEdit);
    else
        applyEdit(graphEdit);
}

void Document::applyHistoryStep(std::vector<Graph>& sourceStack, std::vector<Graph>& targetStack)
{
    cancelPreview();
    if (sourceStack.empty())
        return;
    targetStack.push_back(m_graph);
    Graph graph = copyNavigationParameters(m_graph, std::move(sourceStack.back()));
    sourceStack.pop_back();
    setEditedGraph(std::move(graph));
    Q_EMIT edited();
}

void Document::selectNodes(const NodeIds& ids, const QString& activeNodeId)
{
    const QString activeId = ids.size() == 1 ? *ids.begin() : activeNodeId;
    if (ids == m_selection && activeId == m_activeNodeId)
        return;
    m_selection = ids;
    m_activeNodeId = activeId;
    Q_EMIT selectionChanged();
}

const Value* Document::findValue(const Socket& output) const
{
    const Value* outputValue = findOutputValue(output, m_graph, getRegistry(), m_states);
    return outputValue && outputValue->type ? outputValue : nullptr;
}

QJsonValue Document::getParameter(const Socket& socket) const
{
    const auto state = m_states.find(socket.node);
    if (const std::optional<NodeInputs>* inputs = state == m_states.end() ? nullptr : &state->inputs;
        inputs && *inputs)
        return (*inputs)->parameters[socket.key];
    const Node* node = m_graph.find(socket.node);
    return node ? node->parameters[socket.key] : QJsonValue();
}

bool Document::isBusy() const
{
    return std::ranges::any_of(m_states, [](const NodeState& state) {
        return state.status == NodeState::Status::Running || state.status == NodeState::Status::Waiting;
    });
}

bool Document::updateInspection()
{
    const auto node = std::ranges::find(m_graph.nodes, "selection", &Node::type);
    const QString id = node == m_graph.nodes.end() ? QString() : node->id;
    // Editors would otherwise discard their analysis of the tree each time that the ray or the step changes.
    if (const NodeState state = m_states.value(id);
        state.inputs &&
        (state.status == NodeState::Status::Running || state.status == NodeState::Status::Waiting))
        return false;
    const Value* outputValue = findValue({id, "selection"});
    const auto selectionValue = outputValue ? outputValue->as<Selection>() : nullptr;
    if (std::exchange(m_selectionValue, selectionValue) == selectionValue)
        return false;
    m_inspection = selectionValue;
    return true;
}

void Document::setSplitCost(const std::optional<SplitCost>& splitCost)
{
    if (!m_inspection)
        return;
    auto updatedSelection = std::make_shared<Selection>(*m_inspection);
    updatedSelection->splitCost = splitCost;
    m_inspection = updatedSelection;
    Q_EMIT inspectionChanged();
}

void Document::setRegion(const std::shared_ptr<const ImageRegion>& region)
{
    if (std::exchange(m_region, region) != region)
        Q_EMIT inspectionChanged();
}

void Document::selectObjects(ObjectNames names)
{
    if (names == *m_selectedObjects)
        return;
    m_selectedObjects = std::make_shared<const ObjectNames>(std::move(names));
    Q_EMIT objectSelectionChanged();
}

void Document::setObjectListVisible(const QObject* editor, bool isVisible)
{
    const bool wasAnyVisible = hasVisibleObjectList();
    if (isVisible)
        m_visibleObjectLists.insert(editor);
    else
        m_visibleObjectLists.remove(editor);
    if (hasVisibleObjectList() != wasAnyVisible)
        Q_EMIT objectSelectionChanged();
}

void Document::cancel()
{
    m_evaluator.cancel();
    updateStates();
}

void Document::retryFailedNodes()
{
    m_evaluator.retryFailed();
    updateStates();
}

void Document::clearSceneState()
{
    selectObjects({});
    setRegion({});
    m_treeVersions.clear();
}

void Document::setEditedGraph(Graph graph)
{
    if (findSceneName(graph) != findSceneName(m_graph)) {
        clearSceneState();
        // A lesson step sets the selection together with the scene.
        for (Node& node : graph.nodes)
            if (node.type == "selection" && !m_isApplyingLessonEdit)
                node.parameters =
                    getRegistry().find(node.type)->applyDefaults({{"tree", node.parameters["tree"]}});
    }
    setGraph(std::move(graph));
}

void Document::setGraph(Graph graph)
{
    const bool hasGraphChanged = graph != m_graph;
    m_graph = std::move(graph);
    const bool hasSelectionChanged =
        m_selection.removeIf([&](const QString& id) { return !findAnyNode(m_graph, id); }) > 0;
    if (!m_selection.contains(m_activeNodeId))
        m_activeNodeId.clear();
    m_evaluator.setGraph(m_graph);
    const bool haveResultsChanged = fetchStates();
    const bool hasInspectionChanged = updateInspection();
    if (hasGraphChanged)
        Q_EMIT graphChanged();
    if (hasSelectionChanged)
        Q_EMIT selectionChanged();
    if (haveResultsChanged)
        Q_EMIT resultsChanged();
    if (hasInspectionChanged)
        Q_EMIT inspectionChanged();
}

void Document::updateStates()
{
    const bool haveResultsChanged = fetchStates();
    const bool hasInspectionChanged = updateInspection();
    if (haveResultsChanged)
        Q_EMIT resultsChanged();
    if (hasInspectionChanged)
        Q_EMIT inspectionChanged();
}

bool Document::fetchStates()
{
    m_isUpdatePending = false;
    const NodeStates previousStates = std::exchange(m_states, m_evaluator.states());
    updateWatchedFiles();
    if (!isBusy())
        m_progressTimer.stop();
    else if (!m_progressTimer.isActive())
        m_progressTimer.start();
    return previousStates.size() != m_states.size() ||
           !std::all_of(m_states.keyBegin(), m_states.keyEnd(), [&](const QString& id) {
               const auto previousState = previousStates.find(id);
               return previousState != previousStates.end() &&
                      isSameState(*previousState, *m_states.constFind(id));
           });
}

void Document::updateWatchedFiles()
{
    // Replacing or creating a file is reported only as a change to its parent directory.
    QSet<QString> pathsToWatch;
    for (const NodeState& state : std::as_const(m_states))
        for (const QString& file : state.files)
            pathsToWatch += {file, QFileInfo(file).absolutePath()};
    for (const QString& path : m_fileMonitor.getWatchedPaths())
        if (!pathsToWatch.remove(path))
            m_fileMonitor.removePath(path);
    for (const QString& path : std::as_const(pathsToWatch))
        if (QFileInfo::exists(path) && m_fileMonitor.addPath(path))
            m_fileMonitor.scheduleCallback();
}

} // namespace raygrove::inline ui
