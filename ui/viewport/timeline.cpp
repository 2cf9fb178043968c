#include "ui/viewport/timeline.h"

#include "core/nodes/sequences/stepper_range.h"
#include "ui/document/graph_actions.h"

namespace raygrove::inline ui {

namespace {

QString getTimelineKey(const Node& node)
{
    return QMap<QString, QString>{{"update", "frame"}, {"playback", "splits"}}.value(node.type, "level");
}

} // namespace

Timeline::Timeline(Document& document, std::function<QString()> getViewerId,
                   std::function<void()> onPlaybackToggled)
    : m_document(document), m_getViewerId(std::move(getViewerId)),
      m_onPlaybackToggled(std::move(onPlaybackToggled))
{
    // Advance only after the current frame is evaluated, so that none is skipped on a large mesh.
    QObject::connect(&m_playbackTimer, &QTimer::timeout, [this] {
        if (const std::optional<Position> state = position();
            state && m_document.findValue({m_getViewerId(), "view"}))
            seek(state->current < state->last ? state->current + 1 : 0);
    });
}

const Node* Timeline::findControllingNode() const
{
    const Graph& graph = m_document.graph();
    const Node* animationNode =
        graph.find(findNearestUpstreamNode(graph, m_getViewerId(), {"update", "playback"}));
    return animationNode
               ? animationNode
               : graph.find(findNearestUpstreamNode(graph, m_getViewerId(), {"flat_view", "tree_diagram"}));
}

std::optional<Timeline::Position> Timeline::position() const
{
    const Node* node = findControllingNode();
    if (!node || node->isMuted)
        return std::nullopt;
    const QString key = getTimelineKey(*node);
    const std::optional<StepperRange> range =
        findStepperRange(m_document.graph(), m_document.states(), {node->id, key}, m_getViewerId());
    if (!range)
        return std::nullopt;
    // A longer slider could not select each of the first splits.
    constexpr int maxSplitCount = 255;
    const int last = key == "splits" ? std::min(range->last, maxSplitCount) : range->last;
    const int current = std::min(range->current, last);
    const QMap<QString, Text> labels{
        {"frame", Text::tr("Frame %1")}, {"splits", Text::tr("Split %1")}, {"level", Text::tr("Level %1")}};
    return Position{current, last, labels[key].arg(current)};
}

void Timeline::seek(int index)
{
    const std::optional<Position> state = position();
    if (!state)
        return;
    const Node controllingNode = *findControllingNode();
    for (const QString& id : m_document.graph().findUpstreamNodes({m_getViewerId()}))
        if (m_document.graph().at(id).type == controllingNode.type)
            m_document.setParameter({id, getTimelineKey(controllingNode)}, std::clamp(index, 0, state->last));
}

void Timeline::togglePlayback()
{
    if (isPlaying() || !findControllingNode())
        m_playbackTimer.stop();
    else
        m_playbackTimer.start(findControllingNode()->type == "update" ? 150 : 1000);
    m_onPlaybackToggled();
}

Commands Timeline::commands()
{
    const std::optional<Position> state = position();
    if (!state)
        return {};
    const std::vector menu{Text::tr("View"), Text::tr("Timeline")};
    return {{menu, Text::tr("Step Forward"), "Shift+Right | ]",
             [this, current = state->current] { seek(current + 1); }},
            {menu, Text::tr("Step Backward"), "Shift+Left | [",
             [this, current = state->current] { seek(current - 1); }},
            Command{menu, Text::tr("Play"), "Shift+Space | Space", [this] { togglePlayback(); }}.withChecked(
                isPlaying())};
}

} // namespace raygrove::inline ui
