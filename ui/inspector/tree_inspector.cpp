#include "ui/inspector/tree_inspector.h"

#include "core/analysis/epo.h"
#include "core/io/mesh/mesh_writer.h"
#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/nodes/write_node.h"
#include "core/qt_support/translation.h"
#include "core/scene/compose.h"
#include "core/scene/instances.h"
#include "core/table/table_text.h"
#include "core/trace/counted/visit_counts.h"
#include "ui/controls/field.h"
#include "ui/controls/table_view.h"
#include "ui/theme/theme.h"

#include <QAbstractItemView>
#include <QFileInfo>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <cmath>
#include <format>
#include <ranges>

namespace raygrove::inline ui {
namespace {

QString formatNumberList(auto&& numbers, const auto& getDisplayNumber)
{
    QStringList tokens;
    for (const uint32_t number : numbers | std::views::take(24))
        tokens += QString::number(getDisplayNumber(number));
    return tokens.join(", ") + (std::ranges::size(numbers) > 24 ? ", …" : "");
}

QString formatPercentage(double fraction)
{
    return formatNumber(100 * fraction) + '%';
}

} // namespace

TreeInspector::TreeInspector(Document& targetDocument) : InspectingEditor(targetDocument, {640, 170})
{
    m_outline->setModel(m_model);
    m_outline->setUniformRowHeights(true);

    m_outline->setFocusPolicy(Qt::NoFocus);

    m_outline->header()->setStretchLastSection(false);

    m_outline->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_outline->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(m_outline, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        // Expanding a row at the limit moves the root down, to make room for its children.
        if (const NodePath nodePath = getNodePath(*m_tree, index.internalId());
            !m_isRevealing && nodePath.size() >= computeOutlineLevelCount())
            setOutlineRoot(nodePath);
    });
    // The visit counts depend on the camera.
    connect(&document, &Document::resultsChanged, this, [this] {
        if (isVisible())
            countVisits();
    });
    connect(m_outline, &QTreeView::pressed, this, [this](const QModelIndex& index) {
        selectNode(document, *m_tree, getNodePath(*m_tree, index.internalId()));
    });
}

void TreeInspector::onSelectionChanged(const Selection* previousSelection)
{
    if (const auto tree = selection ? selection->inspectedTree : nullptr; std::exchange(m_tree, tree) != tree)
        computeMetrics();
    else if (selection && (!previousSelection || formatNodePath(previousSelection->nodePath) !=
                                                     formatNodePath(selection->nodePath)))
        revealSelection();
    countVisits();
}

void TreeInspector::computeMetrics()
{
    m_model->setTree({}, {});
    m_metrics.reset();
    m_epo.reset();
    m_visitCounts.reset();
    m_raySource.reset();
    m_zoomRange = {0, 1};
    if (m_tree)
        m_metrics.compute([tree = m_tree](Progress& progress) {
            getParentIndices(*tree); // Fills the cache here, since the outline reads it on the GUI thread.
            return computeSubtreeMetrics(*tree, progress);
        });
}

void TreeInspector::onMetricsComputed()
{
    m_model->setTree(m_tree, m_metrics.get());
    revealSelection();
    if (m_metrics)
        m_epo.compute([tree = m_tree](Progress& progress) {
            return accumulateSubtrees(*tree, computeEpo(*tree, progress, true).nodeValues);
        });
}

void TreeInspector::countVisits()
{
    const Value* value = document.findValue({findFirstNodeByType(document.graph(), "camera"), "camera"});
    const auto camera = value ? value->as<Camera>() : nullptr;
    const auto region = document.regionRays();
    const std::shared_ptr<const void> raySource = region ? std::shared_ptr<const void>(region) : camera;
    if (!m_tree || m_colorMode != IcicleMetric::Visits ||
        (std::exchange(m_raySource, raySource) == raySource && raySource))
        return;
    m_visitCounts.compute([tree = m_tree, region, camera](Progress& progress) {
        const RaySet raySet = region ? *region
                                     : RaySet{generatePixelRays({tree, camera ? *camera : Camera()},
                                                                {240, 160}, {0, 0}, {239, 159})};
        return countNodeVisits(*tree, raySet.rays, raySet.query, raySet.traversalOptions, progress)
            .visitCounts;
    });
}

size_t TreeInspector::computeOutlineLevelCount() const
{
    const int numberWidth =
        m_outline->fontMetrics().horizontalAdvance(QString::number(m_tree->accelerator.nodeCount()) + "00");
    return std::max((m_outline->columnWidth(0) - numberWidth) / m_outline->indentation(), 2);
}

void TreeInspector::setOutlineRoot(const NodePath& nodePath)
{
    const ptrdiff_t levelCount = computeOutlineLevelCount();
    m_outline->setRootIndex(std::ssize(nodePath) >= levelCount
                                ? m_model->getModelIndex(nodePath.end()[-levelCount].index)
                                : QModelIndex());
}

void TreeInspector::revealSelection()
{
    update();
    const std::optional<Icicle> plot = makeIciclePlot();
    if (!plot || !selection)
        return;
    const NodePath& nodePath = selection->nodePath;
    const QScopedValueRollback rollback(m_isRevealing, true);
    setOutlineRoot(nodePath);
    if (nodePath.empty()) {
        m_outline->clearSelection();
        return m_outline->expandRecursively({}, 3);
    }
    m_outline->setCurrentIndex(m_model->getModelIndex(nodePath.back().index));
    m_outline->scrollTo(m_outline->currentIndex(), QAbstractItemView::PositionAtCenter);
    if (const auto [rangeStart, rangeEnd] = plot->computeNodeSpan(nodePath);
        rangeStart < m_zoomRange.first || rangeEnd > m_zoomRange.second ||
        (rangeEnd - rangeStart) * 150 < m_zoomRange.second - m_zoomRange.first)
        zoomToSelection();
}

std::optional<Icicle> TreeInspector::makeIciclePlot() const
{
    if (!m_metrics || m_metrics->sahCosts.empty())
        return std::nullopt;
    Icicle plot(m_tree, m_metrics.get(), m_colorMode, m_visitCounts.get());
    plot.zoomRange = m_zoomRange;
    return plot;
}

void TreeInspector::setZoomRange(double rangeStart, double rangeWidth)
{
    const double clampedWidth = std::clamp(rangeWidth, 1e-8, 1.0);
    m_zoomRange.first = std::clamp(rangeStart, 0.0, 1 - clampedWidth);
    m_zoomRange.second = m_zoomRange.first + clampedWidth;
    update();
}

void TreeInspector::zoomToSelection()
{
    if (const std::optional<Icicle> plot = makeIciclePlot();
        plot && selection && !selection->nodePath.empty()) {
        const auto [rangeStart, rangeEnd] = plot->computeNodeSpan(selection->nodePath);
        const double margin = std::max(rangeEnd - rangeStart, 12.0 / m_metrics->referenceCounts[0]);
        setZoomRange(rangeStart - margin, rangeEnd - rangeStart + 2 * margin);
    }
}

void TreeInspector::moveSelection(int depthDelta, int siblingDelta)
{
    NodePath nodePath = selection->nodePath;
    if (nodePath.empty()) {
        nodePath = getNodePath(*m_tree, 0);
    } else if (depthDelta > 0 && !nodePath.back().isLeaf()) {
        nodePath.push_back(nodePath.back().getChild(0));
    } else if (depthDelta <= 0 && nodePath.size() > 1) {
        const uint32_t index = nodePath.back().index;
        nodePath.pop_back();
        if (const NodeView parent = nodePath.back(); siblingDelta != 0)
            nodePath.push_back(
                parent.getChild((index - parent.getChild(0).index + parent.childCount() + siblingDelta) %
                                parent.childCount()));
    }
    selectNode(document, *m_tree, nodePath);
}

void TreeInspector::saveSubtree()
{
    const auto selectionSnapshot = selection;
    const NodeType& type = *getRegistry().find("save_mesh");
    const QString path = promptSavePath(this, type.label, proposeOutputPath(document, "subtree", "obj"),
                                        type.findParameter("path")->extensions);
    if (!path.isEmpty())
        Q_EMIT document.jobRequested(
            [selectionSnapshot, path,
             inputs = listInputFiles(document.graph(), document.states())](Progress& progress) {
                std::vector<bool> triangleMask(selectionSnapshot->inspectedTree->mesh->triangleCount());
                for (const uint32_t triangle : selectionSnapshot->nodePath.back().collectTriangles())
                    triangleMask[triangle] = true;
                writeMesh(filterTriangles(*selectionSnapshot->inspectedTree->mesh, triangleMask),
                          {path, inputs}, progress);
                return Text::tr("Wrote %1").arg(toText(path));
            });
}

Commands TreeInspector::commands()
{
    const std::vector viewMenu{Text::tr("View")};
    const std::vector nodeMenu{Text::tr("Node")};
    const bool hasNode = selection && !selection->nodePath.empty();
    const auto makeNavigationCommand = [&](Text label, const char* shortcuts, int depthDelta,
                                           int siblingDelta) {
        return Command{nodeMenu, std::move(label), shortcuts,
                       [=, this] { moveSelection(depthDelta, siblingDelta); }}
            .withEnabled(selection != nullptr);
    };
    Commands result{{viewMenu, Text::tr("Frame All"), "Home", [this] { setZoomRange(0, 1); }},
                    {viewMenu, Text::tr("Zoom to Node"), "Z", [this] { zoomToSelection(); }}};
    for (const IcicleMetric colorMode : {IcicleMetric::Cost, IcicleMetric::Overlap, IcicleMetric::Visits})
        result.push_back({.menuPath = viewMenu,
                          .label = makeMenuLabel(getLabel(colorMode)),
                          .run =
                              [this, colorMode] {
                                  m_colorMode = colorMode;
                                  onSelectionChanged(selection.get());
                                  update();
                              },
                          .isChecked = colorMode == m_colorMode,
                          .startsGroup = colorMode == IcicleMetric::Cost});
    result.insert(
        result.end(),
        {makeNavigationCommand(Text::tr("Parent"), "Up", -1, 0),
         makeNavigationCommand(Text::tr("First Child"), "Down", 1, 0),
         makeNavigationCommand(Text::tr("Previous Sibling"), "Left", 0, -1),
         makeNavigationCommand(Text::tr("Next Sibling"), "Right", 0, 1),
         Command{nodeMenu, Text::tr("Frame in Viewport"), ".", [this] { frameSelection(document); }}
             .withEnabled(hasNode)
             .withSeparator(),
         Command{nodeMenu, Text::tr("Isolate"), "/",
                 [this] { inspectTree(document, *m_tree, {{"isolate", !selection->isolatesNode}}); }}
             .withEnabled(hasNode && !m_tree->accelerator.hasInstances())
             .withChecked(selection && selection->isolatesNode),
         Command{nodeMenu, Text::tr("Save Subtree as Mesh…"), {}, [this] { saveSubtree(); }}.withEnabled(
             hasNode && !m_tree->accelerator.hasInstances()),
         Command{nodeMenu, Text::tr("Deselect"), "Alt+A",
                 [this] { inspectTree(document, *m_tree, {{"node", ""}, {"has_ray", false}}); }}
             .withEnabled(selection != nullptr)});
    return result;
}

std::vector<std::pair<Text, QString>> TreeInspector::formatNodeDetails() const
{
    if (!m_metrics || !selection || selection->nodePath.empty())
        return {};
    const NodeView& node = selection->nodePath.back();
    const auto formatPoint = [&](Vec3 point) {
        const DVec3 worldPoint = DVec3(point) + m_tree->mesh->offset;
        return QString::fromStdString(std::format("{0:.{3}g}, {1:.{3}g}, {2:.{3}g}", worldPoint.x,
                                                  worldPoint.y, worldPoint.z,
                                                  m_tree->mesh->offset == DVec3(0) ? 5 : 10));
    };
    std::vector<std::pair<Text, QString>> lines{
        {Text::tr("Node"),
         localize(Text::tr("%1, at level %2").arg(m_tree->getNodeNumber(node.index)).arg(node.level))},
        {Text::tr("Bounds min"), formatPoint(node.box.min)},
        {Text::tr("Bounds max"), formatPoint(node.box.max)},
        {Text::tr("SAH fraction"),
         formatPercentage(m_metrics->sahCosts[node.index] / std::max(m_metrics->sahCosts[0], 1e-30f))}};
    if (!m_tree->accelerator.hasInstances())
        lines.emplace_back(Text::tr("EPO fraction"),
                           m_epo ? formatPercentage(m_epo->at(node.index) / std::max(m_epo->front(), 1e-30f))
                                 : localize(m_epo.getPlaceholder()));
    if (const auto* grid = m_tree->accelerator.getIf<Grid>(); grid && node.isLeaf()) {
        lines.emplace_back(Text::tr("Cell"), QString::fromStdString(formatGridCell(*grid, node.box)));
    } else if (node.isLeaf()) {
        lines.emplace_back(Text::tr("Termination"), localize(getLabel(node.reason())));
    } else {
        lines.emplace_back(
            Text::tr("Children"),
            formatNumberList(std::views::iota(0U, node.childCount()), [&](uint32_t childIndex) {
                return m_tree->getNodeNumber(node.getChild(childIndex).index);
            }));
        lines.emplace_back(Text::tr("Child overlap"), formatPercentage(m_metrics->overlapRatios[node.index]));
    }
    for (const ValidationError& error : m_tree->validation.errors)
        if (error.node == node.index && lines.size() < 9)
            lines.emplace_back(Text::tr("Invalid"), localize(error.message));
    const uint32_t referenceCount = m_metrics->referenceCounts[node.index];
    if (const auto* twoLevel = m_tree->accelerator.getIf<TwoLevelBvh>()) {
        lines.emplace_back(Text::tr("TLAS entries"), localize(Text::fromCount(referenceCount)));
        for (const uint32_t index : node.entries() | std::views::take(3)) {
            const TlasEntry& entry = twoLevel->entries[index];
            const Instance& instance = twoLevel->getInstance(entry);
            lines.emplace_back(Text::tr("Instance"),
                               localize(Text::tr("%1, with BLAS %2")
                                            .arg(describeInstance(*twoLevel->instancing, entry.instance))
                                            .arg(instance.prototype))
                                   .replace('_', "_\u200b")); // A long name wraps at its underscores.
        }
        return lines;
    }
    lines.emplace_back(Text::tr("Triangles"),
                       referenceCount > 5000
                           ? localize(Text::tr("%1 references").arg(Text::fromCount(referenceCount)))
                           : formatNumberList(node.collectTriangles(), [&](uint32_t index) {
                                 return m_tree->mesh->getFileIndex(index);
                             }));
    return lines;
}

std::vector<StatusHint> TreeInspector::idleHints() const
{
    return {{"left", {}, Text::tr("Select")},
            {"middle", {}, Text::tr("Scroll to zoom")},
            {{}, "↑ ↓ ← →", Text::tr("Parent, child and sibling")},
            {{}, ".", Text::tr("Frame in Viewport")},
            {{}, "/", Text::tr("Isolate")}};
}

QRectF TreeInspector::icicleArea() const
{
    const double totalWidth = width() / contentScale();
    return {QPointF(m_outline->width() / contentScale(), 0),
            QPointF(totalWidth - std::min(250.0, 0.32 * totalWidth), height() / contentScale())};
}

std::unique_ptr<Gesture> TreeInspector::handlePress(Qt::MouseButton button)
{
    if (button == Qt::RightButton) {
        popUpMenu(this, globalPointerPosition(), commands(), 1);
        return {};
    }
    const auto panIcicle = [this](QPointF delta) {
        const double span = m_zoomRange.second - m_zoomRange.first;
        setZoomRange(m_zoomRange.first - delta.x() / contentScale() / icicleArea().width() * span, span);
    };
    return std::make_unique<DragGesture>(pointer(), panIcicle, nullptr, [this] {
        for (const Handle& handle : std::vector(m_hitRegions.handles))
            if (const auto event = handle.mapToEvent(pointer().position / contentScale()))
                previewDiagramEvent(document, *event);
    });
}

void TreeInspector::wheelEvent(QWheelEvent* event)
{
    const double span = m_zoomRange.second - m_zoomRange.first;
    const double fraction =
        (event->position().x() / contentScale() - icicleArea().left()) / icicleArea().width();
    const double newSpan = span * std::pow(0.75, event->angleDelta().y() / 120.0);
    setZoomRange(m_zoomRange.first + fraction * (span - newSpan) - span * event->angleDelta().x() / 2000,
                 newSpan);
}

void TreeInspector::resizeEvent(QResizeEvent*)
{
    m_outline->setIndentation(qRound(9 * contentScale()));
    setItemViewFont(*m_outline, *m_outline->header(), makeFigureFont(qRound(11 * contentScale())));
    m_outline->setGeometry(0, 0, std::min(theme().px(220), width() * 27 / 100), height());
}

void TreeInspector::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const QRectF editorRect = beginPainting(painter);
    m_hitRegions = {};
    if (m_colorMode == IcicleMetric::Visits && m_visitCounts.hasFailed())
        return paintPlaceholder(painter, m_visitCounts.getPlaceholder());
    const std::optional<Icicle> plot = makeIciclePlot();
    if (!plot)
        return paintPlaceholder(painter, m_metrics ? Text::tr("Brute force has no nodes.")
                                                   : m_metrics.getPlaceholder());
    m_tooltipProvider = [this, tooltipProvider =
                                   plot->paint({painter, theme().figure, selection.get(), m_hitRegions},
                                               icicleArea())](QPointF widgetPosition) {
        return tooltipProvider(widgetPosition / contentScale());
    };

    painter.fillRect(QRectF(icicleArea().topRight(), editorRect.bottomRight()), theme().panel);
    QRectF rowRect(icicleArea().topRight() + QPointF(8, 6), editorRect.bottomRight() - QPointF(6, 0));
    painter.setFont(makeFigureFont());
    painter.setPen(theme().secondaryText);
    if (formatNodeDetails().empty())
        painter.drawText(rowRect, Qt::AlignCenter | Qt::TextWordWrap,
                         localize(Text::tr("Click a bar, a row or a pixel to select a node.")));
    for (const auto& [name, value] : formatNodeDetails()) {
        painter.setPen(theme().secondaryText);
        painter.drawText(rowRect, Qt::AlignLeft, localize(name));
        painter.setPen(theme().text);
        QRectF textBounds;
        painter.drawText(rowRect.adjusted(84, 0, 0, 0), Qt::TextWordWrap, value, &textBounds);
        rowRect.setTop(rowRect.top() + std::max(textBounds.height(), 13.0) + 4);
    }
}

} // namespace raygrove::inline ui
