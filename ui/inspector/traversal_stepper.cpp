#include "ui/inspector/traversal_stepper.h"

#include "core/base/error.h"
#include "core/nodes/registry.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"
#include "ui/controls/field.h"
#include "ui/controls/search.h"
#include "ui/theme/theme.h"

#include <QFontMetricsF>
#include <QRegularExpression>
#include <QSignalBlocker>
#include <format>
#include <ranges>

namespace raygrove::inline ui {
namespace {

struct PseudocodeLine {
    int indent;
    Text text;
    std::vector<TraversalEvent::Kind> kinds; ///< Events that highlight this line.
};

std::vector<PseudocodeLine> makePseudocode(const Tree& tree)
{
    const PseudocodeLine triangleTestLine{1,
                                          Text::tr("if leaf: intersect triangles"),
                                          {TraversalEvent::TestTriangle, TraversalEvent::MailboxHit}};
    const PseudocodeLine finishLine{0, Text::tr("return closest hit"), {TraversalEvent::Finish}};
    if (!tree.accelerator.hasHierarchy())
        return {{0, Text::tr("for each triangle: intersect"), triangleTestLine.kinds}, finishLine};
    if (tree.accelerator.isUniform())
        return {{0, Text::tr("if ray hits grid AABB: find first cell"), {TraversalEvent::TestBox}},
                {0, Text::tr("while cell is in grid:"), {TraversalEvent::Enter}},
                {1, Text::tr("if t_enter > t_hit: break"), {TraversalEvent::Prune}},
                {1, Text::tr("intersect the cell's triangles"), triangleTestLine.kinds},
                {1, Text::tr("step along axis of min t_next"), {TraversalEvent::TestPlane}},
                finishLine};
    const bool isKdTree = tree.accelerator.hasSplitPlanes();
    std::vector<PseudocodeLine> lines{
        {0, Text::tr("if ray hits root AABB: push root"), {TraversalEvent::Restart}},
        {0, Text::tr("while stack not empty: pop node"), {TraversalEvent::Enter}},
        {1, Text::tr("if t_enter > t_hit: continue"), {TraversalEvent::Prune}},
        triangleTestLine,
        {1,
         isKdTree ? Text::tr("else: compute t_split") : Text::tr("else: intersect child AABBs"),
         {TraversalEvent::TestBox, TraversalEvent::TestPlane}},
        {2, Text::tr("push hit children, far to near"), {TraversalEvent::TestBox, TraversalEvent::TestPlane}},
        finishLine};
    if (tree.accelerator.hasInstances())
        lines.insert(lines.begin() + 3,
                     {{1, Text::tr("if instance: ray to object space"), {TraversalEvent::EnterInstance}},
                      {2, Text::tr("traverse its BLAS"), {TraversalEvent::ExitInstance}}});
    return lines;
}

} // namespace

TraversalStepper::TraversalStepper(Document& targetDocument) : InspectingEditor(targetDocument, {880, 152})
{
    m_visitList->hide();
    m_playbackTimer.setInterval(450);
    connect(&m_playbackTimer, &QTimer::timeout, this, [this] { seekStep(currentStepIndex() + 1); });
}

int TraversalStepper::currentStepIndex() const
{
    // The parameter is current even while the Selection node is running, so that no key press is lost.
    return document.getParameter({findFirstNodeByType(document.graph(), "selection"), "step"})
        .toInt(std::max(lastStepIndex(), 0));
}

void TraversalStepper::seekStep(int stepIndex)
{
    if (stepIndex >= lastStepIndex())
        m_playbackTimer.stop();
    if (lastStepIndex() >= 0)
        inspectTree(document, *selection->inspectedTree,
                    {{"step", std::clamp(stepIndex, 0, lastStepIndex())}});
}

void TraversalStepper::togglePlayback()
{
    if (m_playbackTimer.isActive())
        return m_playbackTimer.stop();
    m_playbackTimer.start();
    seekStep(currentStepIndex() < lastStepIndex() ? currentStepIndex() : 0);
}

void TraversalStepper::promptForRay()
{
    const Ray ray =
        selection->ray.value_or(Ray{selection->inspectedTree->mesh->bounds.center(), 0, {1, 0, 0}});
    const DVec3 origin = DVec3(ray.origin) + selection->inspectedTree->mesh->offset;
    const std::string text = std::format("{:.9g} {:.9g} {:.9g}  {} {} {}", origin.x, origin.y, origin.z,
                                         ray.direction.x, ray.direction.y, ray.direction.z);
    Q_EMIT document.statusMessage(
        localize(Text::tr("Enter six numbers: origin x y z, then direction x y z.")), false);
    openInlineEditor(
        this, {8, 4, std::min(width() - 16, theme().px(560)), theme().px(24)}, QString::fromStdString(text),
        [this, tree = selection->inspectedTree](const QString& inputText) {
            try {
                static const QRegularExpression separator(R"([\s,;()\[\]]+)");
                const QStringList numbers = inputText.split(separator, Qt::SkipEmptyParts);
                const Parameter& vectorParameter = *getRegistry().find("selection")->findParameter("origin");
                QJsonObject parameters = serializeRay({}, {});
                parameters["origin"] = vectorParameter.parseValue(numbers.mid(0, 3).join(' '));
                parameters["direction"] = vectorParameter.parseValue(numbers.mid(3).join(' '));
                inspectTree(document, *tree, parameters);
            } catch (const Error&) {
                Q_EMIT document.statusMessage(
                    localize(Text::tr("Invalid ray \"%1\": expected six numbers (origin, then direction).")
                                 .arg(toText(inputText))),
                    true);
            }
        });
}

Commands TraversalStepper::commands()
{
    const std::vector menu{Text::tr("Ray")};
    const auto makeSeekCommand = [&](Text label, const char* shortcuts, int stepIndex) {
        return Command{menu, std::move(label), shortcuts, [this, stepIndex] { seekStep(stepIndex); }}
            .withEnabled(lastStepIndex() >= 0);
    };
    return {makeSeekCommand(Text::tr("Next Step"), "Right", currentStepIndex() + 1),
            makeSeekCommand(Text::tr("Previous Step"), "Left", currentStepIndex() - 1),
            makeSeekCommand(Text::tr("First Step"), "Home", 0),
            makeSeekCommand(Text::tr("Last Step"), "End", lastStepIndex()),
            Command{menu, Text::tr("Play Steps"), "Space", [this] { togglePlayback(); }}
                .withEnabled(lastStepIndex() >= 0)
                .withChecked(m_playbackTimer.isActive()),
            Command{menu, Text::tr("Enter Ray…"), "T", [this] { promptForRay(); }}
                .withEnabled(selection != nullptr)
                .withSeparator(),
            Command{menu, Text::tr("Show Visited Nodes"), "V",
                    [this] {
                        inspectTree(document, *selection->inspectedTree,
                                    {{"show_visited", !selection->showsVisited}});
                    }}
                .withEnabled(lastStepIndex() >= 0)
                .withChecked(selection && selection->showsVisited),
            Command{menu, Text::tr("Remove Ray"), "X",
                    [this] { inspectTree(document, *selection->inspectedTree, {{"has_ray", false}}); }}
                .withEnabled(lastStepIndex() >= 0)};
}

QWidget* TraversalStepper::makeHeader()
{
    m_slider = new QSlider(Qt::Horizontal);
    m_slider->setFocusPolicy(Qt::TabFocus);
    m_slider->setAccessibleName(localize(Text::tr("Step")));
    m_slider->setFixedWidth(theme().px(130));
    connect(m_slider, &QSlider::valueChanged, this, &TraversalStepper::seekStep);
    return makeInspectorHeader(
        {makeIconButton("previous", Text::tr("Previous Step"), [this] { seekStep(currentStepIndex() - 1); }),
         makeIconButton("play", Text::tr("Play Steps"), [this] { togglePlayback(); }),
         makeIconButton("next", Text::tr("Next Step"), [this] { seekStep(currentStepIndex() + 1); }),
         m_slider, m_stepLabel = new QLabel});
}

void TraversalStepper::onSelectionChanged(const Selection*)
{
    m_visitList->setVisible(lastStepIndex() >= 0);
    if (lastStepIndex() >= 0)
        m_visitList->setSelection(selection);
    if (!m_slider)
        return;
    const QSignalBlocker signalBlocker(m_slider);
    m_slider->setMaximum(std::max(lastStepIndex(), 0));
    m_slider->setValue(currentStepIndex());
    m_stepLabel->setText(lastStepIndex() < 0
                             ? QString()
                             : localize(Text::tr("Step %1 of %2")
                                            .arg(std::min(currentStepIndex(), lastStepIndex()) + 1)
                                            .arg(lastStepIndex() + 1)));
}

std::vector<StatusHint> TraversalStepper::idleHints() const
{
    return {{{}, "← →", Text::tr("Step")},
            {{}, "Space", Text::tr("Play Steps")},
            {{}, "T", Text::tr("Enter Ray…")},
            {"left", {}, Text::tr("Select a node by its number")}};
}

std::unique_ptr<Gesture> TraversalStepper::handlePress(Qt::MouseButton)
{
    for (const auto& [chipRect, tree, node] : std::vector(m_chips))
        if (selection && !selection->getTraversalSteps(*tree).empty() &&
            chipRect.contains(pointer().position / contentScale()))
            selectNode(document, *tree, getNodePath(*tree, node));
    return {};
}

std::vector<size_t> TraversalStepper::selectColumnTrees() const
{
    constexpr double minColumnWidth = 315;
    const size_t columnCount = std::clamp<size_t>(m_visitList->x() / contentScale() / minColumnWidth, 1, 3);
    const size_t inspectedIndex =
        std::ranges::find(selection->trees, selection->inspectedTree) - selection->trees.begin();
    auto indices = std::views::iota(size_t{0}, std::min(selection->trees.size(), columnCount)) |
                   std::ranges::to<std::vector>();
    indices.back() = std::max(indices.back(), inspectedIndex);
    return indices;
}

Text TraversalStepper::describeVerdict(size_t treeIndex) const
{
    const std::vector<std::optional<Hit>>& expectedHits = selection->expectedHits;
    if (std::ranges::none_of(expectedHits, &std::optional<Hit>::has_value))
        return {};
    const std::optional<Hit>& expected = expectedHits[treeIndex];
    if (!expected)
        return Text::tr("Right: the same hit as brute force");
    if (!*expected)
        return Text::tr("Wrong: brute force hits nothing");
    return Text::tr("Wrong: brute force hits triangle %1 at t = %2")
        .arg(selection->trees[treeIndex]->mesh->getFileIndex(expected->triangle))
        .arg(expected->t);
}

void TraversalStepper::paintVerdict(QPainter& painter, QRectF& area, size_t treeIndex) const
{
    const Text verdict = describeVerdict(treeIndex);
    if (verdict.isEmpty())
        return;
    const bool isWrong = selection->expectedHits[treeIndex].has_value();
    const QRectF lineRect(area.topLeft(), QSizeF(area.width(), 17));
    painter.fillRect(lineRect, isWrong ? theme().error : theme().node);
    painter.setFont(makeFigureFont(11, true));
    painter.setPen(isWrong ? Qt::white : theme().text);
    paintElidedText(painter, lineRect.adjusted(4, 0, -4, 0), Qt::AlignLeft, localize(verdict));
    area.setTop(lineRect.bottom() + 1);
}

void TraversalStepper::paintTraversal(QPainter& painter, const QRectF& area, const Tree& tree,
                                      const TraversalEvent& step)
{
    QRectF lineRect(area.topLeft(), QSizeF(area.width(), 17));
    painter.setFont(makeFigureFont(11, true));
    painter.setPen(theme().text);
    paintElidedText(painter, lineRect, Qt::AlignLeft,
                    localize(Text::tr("%1:  nodes %2, triangles %3")
                                 .arg(tree.label())
                                 .arg(Text::fromCount(step.stats.visitedNodeCount))
                                 .arg(Text::fromCount(step.stats.triangleTestCount))));
    painter.setFont(makeFigureFont(12));
    painter.drawText(QRectF(lineRect.bottomLeft(), QSizeF(area.width(), 32)),
                     Qt::AlignVCenter | Qt::TextWordWrap, localize(describeEvent(step, tree)));

    painter.setFont(makeFigureFont());
    const auto pseudocode = makePseudocode(tree);
    double codeWidth = 0;
    for (const PseudocodeLine& entry : pseudocode)
        codeWidth =
            std::max(codeWidth, 10 + 10 * entry.indent +
                                    QFontMetricsF(painter.font()).horizontalAdvance(localize(entry.text)));
    const double codeTop = lineRect.bottom() + 34;
    lineRect = {area.left(), codeTop, std::min(codeWidth, std::max(area.width() * 0.62, area.width() - 105)),
                std::clamp((area.bottom() - codeTop) / pseudocode.size(), 13.0, 15.0)};
    QRectF sidebarRect(lineRect.topRight() + QPointF(10, 0), area.bottomRight());
    const bool isRootTest = step.kind == TraversalEvent::TestBox && step.stats.visitedNodeCount == 0;
    const auto isLineActive = [&](const PseudocodeLine& entry) {
        return std::ranges::contains(entry.kinds, isRootTest ? TraversalEvent::Restart : step.kind);
    };
    // If the pseudocode does not fit vertically, drop leading lines to keep the active line visible.
    const ptrdiff_t maxLineCount = std::max(1.0, sidebarRect.height() / lineRect.height() + 1e-6);
    const auto activeLine = std::ranges::find_if(pseudocode, isLineActive);
    const ptrdiff_t requiredLineCount =
        activeLine == pseudocode.end() ? 0 : activeLine - pseudocode.begin() + 1;
    // One background for all lines, since a line's own would cover the descenders of the previous one.
    painter.fillRect(
        QRectF(lineRect.topLeft(),
               QSizeF(lineRect.width(), lineRect.height() * std::min(maxLineCount, std::ssize(pseudocode)))),
        theme().menu);
    for (const PseudocodeLine& entry :
         pseudocode | std::views::drop(std::max(requiredLineCount, maxLineCount) - maxLineCount) |
             std::views::take(maxLineCount)) {
        const bool isCurrent = isLineActive(entry);
        if (isCurrent)
            painter.fillRect(lineRect, theme().accent);
        painter.setPen(isCurrent ? Qt::white : theme().secondaryText);
        paintElidedText(painter, lineRect.adjusted(4 + 10 * entry.indent, 0, 0, 0), Qt::AlignLeft,
                        localize(entry.text));
        lineRect.translate(0, lineRect.height());
    }

    const QString hitText =
        localize(Text::tr("Closest hit: %1")
                     .arg(step.closestHit ? Text::tr("triangle %1 at t = %2")
                                                .arg(tree.mesh->getFileIndex(step.closestHit.triangle))
                                                .arg(step.closestHit.t)
                                          : Text::tr("no hit")));
    const double hitHeight = painter.boundingRect(sidebarRect, Qt::TextWordWrap, hitText).height();
    // Chips use a flow layout, with two rows if that leaves space for the closest hit.
    const int chipRowCount = sidebarRect.height() >= 4 * 18 + hitHeight ? 2 : 1;
    const auto paintChips = [&](const Text& title, const std::vector<std::pair<uint32_t, QString>>& chips) {
        painter.setFont(makeFigureFont(10));
        painter.setPen(theme().secondaryText);
        paintElidedText(painter, {sidebarRect.topLeft(), QSizeF(40, 16)}, Qt::AlignLeft, localize(title));
        QRectF chipRect(sidebarRect.left() + 40, sidebarRect.top(), 0, 16);
        for (const auto& [node, suffix] : chips) {
            const QString text = QString::number(tree.getNodeNumber(node)) + suffix;
            chipRect = {chipRect.right() + 2, chipRect.top(),
                        QFontMetricsF(painter.font()).horizontalAdvance(text) + 7, 16};
            if (chipRect.right() > sidebarRect.right())
                chipRect.moveTopLeft({sidebarRect.left() + 42, chipRect.bottom() + 2});
            if (chipRect.top() >= sidebarRect.top() + 18 * chipRowCount || chipRect.bottom() > area.bottom())
                break;
            paintButton(painter, chipRect, text, node == step.node);
            m_chips.emplace_back(chipRect, &tree, node);
        }
        sidebarRect.setTop(sidebarRect.top() + 18 * chipRowCount);
    };
    std::vector<std::pair<uint32_t, QString>> chips;
    const NodePath nodePath =
        step.kind == TraversalEvent::Finish && !step.closestHit ? NodePath() : getNodePath(tree, step.node);
    for (const NodeView& node : std::span(nodePath).last(std::min<size_t>(
             nodePath.size(), chipRowCount * std::max(int(sidebarRect.width() - 42) / 46, 1))))
        chips.emplace_back(node.index, "");
    const auto* grid = tree.accelerator.getIf<Grid>();
    if (grid && !chips.empty()) // The DDA visits no ancestor of a cell, and has no stack.
        chips.assign(nodePath.back().isLeaf(),
                     {step.node, "  " + QString::fromStdString(formatGridCell(*grid, nodePath.back().box))});
    paintChips(grid ? Text::tr("Cell") : Text::tr("Path"), std::exchange(chips, {}));
    std::ranges::transform(
        step.stackEntries | std::views::reverse, std::back_inserter(chips),
        [](const auto& entry) { return std::pair(entry.first, "  t " + formatNumber(entry.second)); });
    if (!grid)
        paintChips(Text::tr("Stack"), chips);
    painter.setFont(makeFigureFont());
    painter.setPen(theme().text);
    if (hitHeight <= sidebarRect.height())
        painter.drawText(sidebarRect, Qt::TextWordWrap, hitText);
}

void TraversalStepper::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const QRectF editorRect = beginPainting(painter);
    m_chips.clear();
    if (lastStepIndex() < 0)
        return paintPlaceholder(painter, Text::tr("Click a pixel in a viewport, or press T to enter a ray."));
    const std::vector<size_t> treeIndices = selectColumnTrees();
    QRectF columnRect(0, 0, m_visitList->x() / contentScale() / treeIndices.size(), editorRect.height());
    for (const size_t index : treeIndices) {
        painter.fillRect(QRectF(columnRect.right() - 1, 0, 1, editorRect.height()), theme().window);
        QRectF area = columnRect.adjusted(10, 5, -10, -3);
        if (const std::span steps = selection->getTraversalSteps(*selection->trees[index]); !steps.empty()) {
            paintVerdict(painter, area, index);
            paintTraversal(painter, area, *selection->trees[index], steps.back());
        }
        columnRect.translate(columnRect.width(), 0);
    }
}

void TraversalStepper::resizeEvent(QResizeEvent*)
{
    const int listWidth = std::min(theme().px(360), width() * 27 / 100);
    m_visitList->setGeometry(width() - listWidth, 0, listWidth, height());
}

} // namespace raygrove::inline ui
