#include "ui/viewport/page_editing.h"

#include "core/qt_support/translation.h"
#include "ui/document/panel_actions.h"

#include <QPainter>
#include <QPen>

namespace raygrove::inline ui {
namespace {

std::optional<size_t> findPanelUnderPointer(const Viewport& viewport)
{
    const std::vector<QRectF>& panels = viewport.frame().hitRegions.panels;
    const auto panel = std::ranges::find_if(panels, [&](const QRectF& rect) {
        return rect.contains(viewport.pointer().position / theme().scale);
    });
    return panel == panels.end() ? std::nullopt : std::optional<size_t>(panel - panels.begin());
}

class PanelDragGesture : public Gesture {
public:
    PanelDragGesture(Viewport& viewport, size_t panelIndex, std::function<void()> onClick)
        : m_viewport(viewport), m_panels(viewport.frame().hitRegions.panels), m_panelIndex(panelIndex),
          m_start(viewport.pointer().position), m_onClick(std::move(onClick))
    {
    }

    void move(const PointerState& pointer) override
    {
        m_isDragging = m_isDragging || (pointer.position - m_start).manhattanLength() >= 4;
        m_viewport.compositeFrame();
    }

    void finish(const PointerState&) override
    {
        if (!m_isDragging)
            m_onClick();
        else if (const std::optional<size_t> target = findTarget())
            movePanel(m_viewport.document, m_viewport.viewerId(), m_panelIndex, *target);
    }

    /// Draws the dragged panel's outline, and a bar where it would be inserted.
    void paint(QPainter& painter) const override
    {
        if (!m_isDragging)
            return;
        const QTransform toWidget = QTransform::fromScale(theme().scale, theme().scale);
        QColor fill = theme().accent;
        fill.setAlpha(70);
        painter.setPen(QPen(theme().accent, 1.5));
        painter.setBrush(fill);
        painter.drawRect(
            toWidget.mapRect(m_panels[m_panelIndex]).translated(m_viewport.pointer().position - m_start));
        if (const std::optional<size_t> target = findTarget()) {
            const QRectF rect = toWidget.mapRect(m_panels[*target]);
            painter.fillRect(QRectF((*target < m_panelIndex ? rect.left() : rect.right()) - 2.5, rect.top(),
                                    5, rect.height()),
                             theme().selected);
        }
    }

private:
    std::optional<size_t> findTarget() const
    {
        const std::optional<size_t> target = findPanelUnderPointer(m_viewport);
        return target && *target != m_panelIndex && *target < m_panels.size() ? target : std::nullopt;
    }

    Viewport& m_viewport;
    std::vector<QRectF> m_panels;
    size_t m_panelIndex;
    QPointF m_start;
    std::function<void()> m_onClick;
    bool m_isDragging = false;
};

} // namespace

std::unique_ptr<Gesture> makePanelDragGesture(Viewport& viewport, std::function<void()> onClick)
{
    const std::optional<size_t> panelIndex = findPanelUnderPointer(viewport);
    if (!panelIndex || viewport.frame().hitRegions.panels.size() < 2 || viewport.pointer().modifiers)
        return nullptr;
    return std::make_unique<PanelDragGesture>(viewport, *panelIndex, std::move(onClick));
}

Commands makePageCommands(Viewport& viewport)
{
    const std::vector<Panel>& panels = viewport.frame().viewRequest.view.panels;
    if (viewport.frame().hitRegions.panels.empty())
        return {};
    const size_t index = findPanelUnderPointer(viewport).value_or(0);
    const auto makeCommand = [&](Text label, const QString& type, const QJsonObject& parameters) {
        return Command{{Text::tr("View"), Text::tr("Annotate Panel")}, std::move(label), {}, [=, &viewport] {
                           addPanelNode(viewport.document, viewport.viewerId(), index, type, parameters);
                       }};
    };
    return {makeCommand(Text::tr("Add Inset"), "inset", {})
                .withEnabled(std::holds_alternative<ScenePanel>(panels[index])),
            makeCommand(Text::tr("Add Arrow"), "annotation", {}),
            makeCommand(Text::tr("Add Label"), "annotation",
                        {{"text", localize(Text::tr("Text"))}, {"arrow", false}})};
}

std::vector<StatusHint> getPageHints()
{
    return {{"left", {}, Text::tr("Drag a panel into order")},
            {"left", "Alt", Text::tr("Orbit")},
            {"left", "Shift", Text::tr("Pan")},
            {"middle", {}, Text::tr("Scroll to zoom")},
            {"right", {}, Text::tr("Add an inset, arrow or label")}};
}

} // namespace raygrove::inline ui
