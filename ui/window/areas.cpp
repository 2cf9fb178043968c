#include "ui/window/areas.h"

#include <QVBoxLayout>
#include <numeric>

namespace raygrove::inline ui {
namespace {

constexpr int maxAreaCount = 32;
/// Exceeds any window size, so that QSplitter treats the sizes as relative weights.
constexpr int totalSplitterSize = 100'000;

/// Installs an event filter on each of its handles.
class AreaSplitter : public QSplitter {
public:
    AreaSplitter(Qt::Orientation orientation, QObject& handleFilter, QWidget* parent)
        : QSplitter(orientation, parent), m_handleFilter(handleFilter)
    {
        setHandleWidth(theme().px(3));
        setChildrenCollapsible(false);
    }

protected:
    QSplitterHandle* createHandle() override
    {
        QSplitterHandle* newHandle = QSplitter::createHandle();
        newHandle->installEventFilter(&m_handleFilter);
        return newHandle;
    }

private:
    QObject& m_handleFilter;
};

void collectAreas(QWidget* widget, QList<Area*>& areas)
{
    const auto* splitter = qobject_cast<QSplitter*>(widget);
    if (!splitter)
        areas += static_cast<Area*>(widget);
    for (int index = 0; splitter && index < splitter->count(); ++index)
        collectAreas(splitter->widget(index), areas);
}

} // namespace

AreaContainer::AreaContainer(Document& sourceDocument, RenderScheduler& renderScheduler,
                             const QJsonObject& layout, QWidget* parent)
    : QWidget(parent), document(sourceDocument), scheduler(renderScheduler),
      m_root(makeSplitter(Qt::Horizontal, this))
{
    auto* rootLayout = new QVBoxLayout(this);
    rootLayout->setContentsMargins(theme().px(2), 0, theme().px(2), 0);
    rootLayout->addWidget(m_root);
    int remainingWidgetCount = 2 * maxAreaCount;
    buildLayout(layout, *m_root, remainingWidgetCount);
}

bool AreaContainer::runBuildStep()
{
    m_buildSteps.front()();
    m_buildSteps.pop_front();
    return !m_buildSteps.empty();
}

QSplitter* AreaContainer::makeSplitter(Qt::Orientation orientation, QWidget* parent)
{
    return new AreaSplitter(orientation, *this, parent);
}

bool AreaContainer::eventFilter(QObject* watched, QEvent* event)
{
    const auto* press =
        event->type() == QEvent::MouseButtonPress ? static_cast<QMouseEvent*>(event) : nullptr;
    if (!press || press->button() != Qt::RightButton)
        return false;
    // There are no commands where two borders meet.
    if (const Commands commands =
            makeBorderCommands(*static_cast<QSplitterHandle*>(watched), press->position().toPoint());
        !commands.empty())
        popUpMenu(this, press->globalPosition().toPoint(), commands);
    return true;
}

Commands AreaContainer::makeBorderCommands(const QSplitterHandle& handle, QPoint position)
{
    const bool isVerticalBorder = handle.orientation() == Qt::Horizontal;
    const QPoint point = handle.mapTo(this, position);
    const QPoint step = (isVerticalBorder ? QPoint(1, 0) : QPoint(0, 1)) * theme().px(12);
    Area* first = findParentArea(childAt(point - step));
    Area* second = findParentArea(childAt(point + step));
    if (!first || !second)
        return {};
    Commands commands;
    // A new border starts at the pointer, and crosses the area on one side of this border.
    const auto addSplitCommand = [&](const Text& label, Area* area) {
        const QPointF local = area->mapFrom(this, point);
        const double fraction = isVerticalBorder ? local.y() / area->height() : local.x() / area->width();
        commands.push_back({.label = label, .run = [=, this] {
                                splitArea(*area, isVerticalBorder ? Qt::Vertical : Qt::Horizontal, fraction);
                            }});
    };
    addSplitCommand(isVerticalBorder ? Text::tr("Split Left Area Here") : Text::tr("Split Upper Area Here"),
                    first);
    addSplitCommand(isVerticalBorder ? Text::tr("Split Right Area Here") : Text::tr("Split Lower Area Here"),
                    second);
    // Only an area that spans the whole border can be absorbed by the other side.
    const auto spansBorder = [&](const Area* area) {
        const QSplitter* splitter = handle.splitter();
        return isVerticalBorder ? area->height() == splitter->height() : area->width() == splitter->width();
    };
    commands.push_back({.label = isVerticalBorder ? Text::tr("Join Left") : Text::tr("Join Up"),
                        .run = [this, first] { closeArea(*first, true); },
                        .isEnabled = spansBorder(first),
                        .startsGroup = true,
                        .help = Text::tr("Closes %1.").arg(first->title())});
    commands.push_back({.label = isVerticalBorder ? Text::tr("Join Right") : Text::tr("Join Down"),
                        .run = [this, second] { closeArea(*second); },
                        .isEnabled = spansBorder(second),
                        .help = Text::tr("Closes %1.").arg(second->title())});
    commands.push_back({.label = Text::tr("Swap Areas"),
                        .run =
                            [first, second] {
                                const QJsonObject firstState = first->state();
                                first->setEditor(second->state());
                                second->setEditor(firstState);
                            },
                        .startsGroup = true});
    return commands;
}

void AreaContainer::buildLayout(const QJsonObject& layout, QSplitter& parent, int& remainingWidgetCount)
{
    const QJsonArray children = layout["children"].toArray();
    remainingWidgetCount -= children.size();
    if (children.empty() || remainingWidgetCount < 0) {
        auto* area = new Area(*this, &parent);
        m_buildSteps.append_range(area->makeEditorSteps(layout));
        return parent.addWidget(area);
    }
    QSplitter* splitter =
        makeSplitter(layout["split"] == "vertical" ? Qt::Vertical : Qt::Horizontal, &parent);
    parent.addWidget(splitter);
    const auto getWeight = [&](qsizetype index) {
        return std::clamp(layout["sizes"][index].toDouble(1), 1e-3, 1e6);
    };
    double totalWeight = 0;
    for (qsizetype index = 0; index < children.size(); ++index)
        totalWeight += getWeight(index);
    QList<int> sizes;
    for (qsizetype index = 0; index < children.size(); ++index) {
        buildLayout(children[index].toObject(), *splitter, remainingWidgetCount);
        sizes += qRound(totalSplitterSize * getWeight(index) / totalWeight);
    }
    splitter->setSizes(sizes);
}

QJsonObject AreaContainer::state() const
{
    return serializeLayout(m_root);
}

QJsonObject AreaContainer::serializeLayout(const QWidget* widget) const
{
    const auto* splitter = qobject_cast<const QSplitter*>(widget);
    if (!splitter)
        return static_cast<const Area*>(widget)->state();
    if (splitter->count() == 1)
        return serializeLayout(splitter->widget(0));
    const QList<int> pixelSizes =
        m_sizesBeforeMaximizing.value(const_cast<QSplitter*>(splitter), splitter->sizes());
    QJsonArray children;
    QJsonArray sizes;
    for (int index = 0; index < splitter->count(); ++index) {
        children.append(serializeLayout(splitter->widget(index)));
        sizes.append(
            qRound(1000 * pixelSizes[index] / std::accumulate(pixelSizes.begin(), pixelSizes.end(), 1e-9)));
    }
    return {{"split", splitter->orientation() == Qt::Vertical ? "vertical" : "horizontal"},
            {"sizes", sizes},
            {"children", children}};
}

QList<Area*> AreaContainer::allAreas() const
{
    QList<Area*> areas;
    collectAreas(m_root, areas);
    return areas;
}

void AreaContainer::splitArea(Area& area, Qt::Orientation orientation, double fraction)
{
    restoreSplitterSizes();
    if (allAreas().size() >= maxAreaCount)
        return;
    auto* parent = static_cast<QSplitter*>(area.parentWidget());
    QList<int> sizes = parent->sizes();
    const int index = parent->indexOf(&area);
    auto* newArea = new Area(*this);
    newArea->setEditor(area.state());
    if (parent->orientation() == orientation) {
        parent->insertWidget(index + 1, newArea);
        sizes.insert(index + 1, qRound(sizes[index] * (1 - fraction)));
        sizes[index] -= sizes[index + 1];
    } else {
        QSplitter* nestedSplitter = makeSplitter(orientation);
        parent->insertWidget(index, nestedSplitter);
        nestedSplitter->addWidget(&area);
        nestedSplitter->addWidget(newArea);
        nestedSplitter->setSizes(
            {qRound(totalSplitterSize * fraction), qRound(totalSplitterSize * (1 - fraction))});
    }
    parent->setSizes(sizes);
}

void AreaContainer::closeArea(Area& area, bool growsNext)
{
    restoreSplitterSizes();
    if (allAreas().size() == 1)
        return;
    QWidget* removedWidget = &area;
    while (static_cast<QSplitter*>(removedWidget->parentWidget())->count() == 1)
        removedWidget = removedWidget->parentWidget();
    auto* parent = static_cast<QSplitter*>(removedWidget->parentWidget());
    QList<int> sizes = parent->sizes();
    const int index = parent->indexOf(removedWidget);
    const int freedSize = sizes.takeAt(index);
    sizes[std::clamp<int>(growsNext ? index : index - 1, 0, sizes.size() - 1)] += freedSize;
    setFocus(); // Hiding the focus widget would move the focus to a header button.
    removedWidget->hide();
    removedWidget->setParent(this);
    removedWidget->deleteLater();
    parent->setSizes(sizes);
}

void AreaContainer::toggleMaximized(Area& area)
{
    if (isMaximized())
        return restoreSplitterSizes();
    area.editor().setFocus();
    for (QWidget* visibleWidget = &area; visibleWidget != m_root;
         visibleWidget = visibleWidget->parentWidget()) {
        auto* splitter = static_cast<QSplitter*>(visibleWidget->parentWidget());
        m_sizesBeforeMaximizing[splitter] = splitter->sizes();
        for (int index = 0; index < splitter->count(); ++index)
            splitter->widget(index)->setVisible(splitter->widget(index) == visibleWidget);
    }
}

void AreaContainer::restoreSplitterSizes()
{
    auto savedSizes = std::exchange(m_sizesBeforeMaximizing, {});
    for (const auto& [splitter, sizes] : savedSizes.asKeyValueRange()) {
        for (int index = 0; index < splitter->count(); ++index)
            splitter->widget(index)->show();
        splitter->setSizes(sizes);
    }
}

} // namespace raygrove::inline ui
