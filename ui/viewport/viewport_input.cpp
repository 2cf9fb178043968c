// The viewport's pointer input, and the status hints that describe it.
#include "ui/viewport/viewport.h"

#include "ui/viewport/gizmo.h"
#include "ui/viewport/navigation.h"
#include "ui/viewport/page_editing.h"
#include "ui/viewport/picking.h"

#include <cmath>

namespace raygrove::inline ui {

std::vector<StatusHint> Viewport::idleHints() const
{
    if (m_view.page && m_view.panels.size() > 1)
        return getPageHints();
    if (!scene())
        return {};
    if (m_picksOnlyObjects)
        return {{"left", {}, Text::tr("Click to select an object, drag to orbit")},
                {"left", "Shift", Text::tr("Extend the selection, or pan")},
                {{}, "H", Text::tr("Hide")},
                {{}, "Alt+H", Text::tr("Show All Objects")},
                {{}, "/", Text::tr("Isolate")},
                {{}, ".", Text::tr("Frame Selected")}};
    const bool isHeatmap = std::holds_alternative<HeatmapSettings>(scene()->request.settings);
    return {{"left",
             {},
             isHeatmap ? Text::tr("Click to pick a ray, drag to select a region")
                       : Text::tr("Click to pick a ray, drag to orbit")},
            {"left", "Alt", Text::tr("Orbit")},
            {"left", "Shift", Text::tr("Pan")},
            {"middle", {}, Text::tr("Scroll to zoom")},
            {{}, "Home", Text::tr("Frame All")},
            isHeatmap ? StatusHint{{}, "M", Text::tr("Go to the Hottest Pixel")}
                      : StatusHint{{}, "[ ]", Text::tr("Level")},
            {{}, "N", Text::tr("Sidebar")},
            {{}, "Shift+F", Text::tr("Walk")}};
}

bool Viewport::isOnDivider() const
{
    return m_view.wipePosition &&
           std::abs(pointer().position.x() - *m_view.wipePosition * width()) < theme().px(8);
}

std::unique_ptr<Gesture> Viewport::handlePress(Qt::MouseButton button)
{
    if (button == Qt::RightButton) {
        popUpMenu(this, globalPointerPosition(), commands(), 1);
        return {};
    }
    if (button == Qt::LeftButton && isOnDivider())
        return std::make_unique<DragGesture>(pointer(), [this](QPointF) {
            document.setNavigationParameters(
                viewerId(), {{"wipe_at", std::clamp(pointer().position.x() / width(), 0.0, 1.0)}});
        });
    const std::optional<Camera> currentCamera = camera();
    if (const auto gizmoHandle = currentCamera && button == Qt::LeftButton && !m_view.page
                                     ? findGizmoHandle(*currentCamera, rect(), pointer().position)
                                     : std::nullopt) {
        // Clicking the gizmo handle that faces the camera flips the view to the opposite direction.
        alignCameraToAxis(*this, gizmoHandle->axis,
                          gizmoHandle->depth < -0.9999 ? -gizmoHandle->sign : gizmoHandle->sign);
        return {};
    }
    m_hadGesture = true;
    if (button == Qt::LeftButton)
        return makePickGesture(*this);
    return currentCamera ? makeCameraDragGesture(*this, *currentCamera) : nullptr;
}

void Viewport::handleHover()
{
    const Handle* handle = findHandleUnderPointer(*this);
    const Qt::CursorShape imageCursor = handle && !handle->isClickOnly ? Qt::OpenHandCursor : Qt::ArrowCursor;
    setCursor(isOnDivider() ? Qt::SplitHCursor : imageCursor);
    if (std::exchange(m_hadGesture, false) || !m_tooltipText.isEmpty() || !tooltipText().isEmpty())
        compositeFrame();
}

void Viewport::wheelEvent(QWheelEvent* event)
{
    if (isTrackpadScroll(*event) && !(event->modifiers() & Qt::ControlModifier))
        stepCamera(*this, event->pixelDelta().isNull() ? event->angleDelta() / 3 : event->pixelDelta(),
                   event->modifiers());
    else
        zoomCamera(*this, std::pow(0.85, event->angleDelta().y() / 120.0));
}

} // namespace raygrove::inline ui
