#include "ui/viewport/navigation.h"

#include "ui/document/graph_actions.h"

#include <QElapsedTimer>
#include <cmath>

namespace raygrove::inline ui {
namespace {

constexpr double radiansPerPixel = 0.007;

bool isAxisView(const Camera& camera)
{
    const DVec3 direction = glm::abs(glm::normalize(camera.target - camera.position));
    return std::max({direction.x, direction.y, direction.z}) > 1 - 1e-12;
}

class WalkMode : public Gesture {
public:
    WalkMode(Viewport& viewport, const Camera& initialCamera)
        : m_viewport(viewport), m_initialCamera(initialCamera)
    {
        QObject::connect(&m_tickTimer, &QTimer::timeout, [this] { advanceCamera(); });
    }

    void move(const PointerState& pointer) override
    {
        const QPointF delta = pointer.position - m_lastPosition.value_or(pointer.position);
        m_lastPosition = pointer.position;
        m_viewport.moveCamera([&](const Camera& camera, const Mesh&) {
            return rotateCamera(camera, delta.x() * radiansPerPixel, -delta.y() * radiansPerPixel);
        });
    }

    void handleKeyEvent(const QKeyEvent& event) override
    {
        if (event.isAutoRepeat())
            return;
        if (event.type() == QEvent::KeyRelease) {
            m_pressedKeys.remove(event.key());
        } else {
            m_pressedKeys += event.key();
            m_elapsedTimer.start();
            m_tickTimer.start(16);
        }
    }

    void cancel() override
    {
        m_viewport.moveCamera([this](const Camera&, const Mesh&) { return m_initialCamera; });
    }

    std::vector<StatusHint> hints() const override
    {
        return {{{}, "W A S D", Text::tr("Walk")},
                {{}, "Q E", Text::tr("Down and up")},
                {{}, "Shift", Text::tr("Faster")},
                {"left", {}, Text::tr("Confirm")},
                {{}, "Esc", Text::tr("Cancel")}};
    }

private:
    void advanceCamera()
    {
        if (m_pressedKeys.empty())
            return m_tickTimer.stop();
        const auto getKeyState = [&](Qt::Key key, Qt::Key alternateKey) {
            return double(m_pressedKeys.contains(key) || m_pressedKeys.contains(alternateKey));
        };
        const double stepFraction =
            m_elapsedTimer.restart() * 1e-3 * (m_pressedKeys.contains(Qt::Key_Shift) ? 0.6 : 0.15);
        m_viewport.moveCamera([&](Camera camera, const Mesh& mesh) {
            const DVec3 right = computeCameraBasis(camera).right;
            const DVec3 up = camera.up == UpAxis::Z ? DVec3(0, 0, 1) : DVec3(0, 1, 0);
            const DVec3 direction =
                (getKeyState(Qt::Key_D, Qt::Key_Right) - getKeyState(Qt::Key_A, Qt::Key_Left)) * right +
                (getKeyState(Qt::Key_W, Qt::Key_Up) - getKeyState(Qt::Key_S, Qt::Key_Down)) *
                    glm::cross(up, camera.isLeftHanded ? -right : right) +
                (getKeyState(Qt::Key_E, Qt::Key_PageUp) - getKeyState(Qt::Key_Q, Qt::Key_PageDown)) * up;
            const DVec3 delta = direction * stepFraction *
                                std::min(glm::length(DVec3(mesh.bounds.size())),
                                         3 * glm::distance(camera.position, camera.target));
            camera.position += delta;
            camera.target += delta;
            camera.orthographic = false;
            return camera;
        });
    }

    Viewport& m_viewport;
    Camera m_initialCamera;
    std::optional<QPointF> m_lastPosition;
    QSet<int> m_pressedKeys;
    QTimer m_tickTimer;
    QElapsedTimer m_elapsedTimer;
};

class ClipPlaneGesture : public Gesture {
public:
    explicit ClipPlaneGesture(Viewport& viewport)
        : m_viewport(viewport), m_cameraNodeId(ensureCameraNode(viewport.document, viewport.viewerId()))
    {
    }

    void move(const PointerState& pointer) override
    {
        m_viewport.document.setParameter(
            {m_cameraNodeId, "section_at"},
            std::round(std::clamp(pointer.position.x() / m_viewport.width(), 0.0, 1.0) * 1000) / 1000, true);
    }
    void finish(const PointerState&) override { m_viewport.document.commitPreview(); }
    void cancel() override { m_viewport.document.cancelPreview(); }

private:
    Viewport& m_viewport;
    QString m_cameraNodeId;
};

} // namespace

std::unique_ptr<Gesture> makeClipPlaneGesture(Viewport& viewport)
{
    return std::make_unique<ClipPlaneGesture>(viewport);
}

bool hasPersistentOrthographic(const Viewport& viewport, const Camera& camera)
{
    return camera.orthographic && (viewport.keepsOrthographic || !isAxisView(camera) ||
                                   viewport.scene()->request.tree->mesh->planar);
}

void stepCamera(Viewport& viewport, QPointF pixelDelta, Qt::KeyboardModifiers modifiers)
{
    if (modifiers & Qt::ControlModifier)
        return zoomCamera(viewport, std::exp(0.006 * pixelDelta.y()));
    viewport.moveCamera([&](Camera camera, const Mesh&) {
        if (!(modifiers & Qt::ShiftModifier)) {
            camera.orthographic = hasPersistentOrthographic(viewport, camera);
            return orbitCamera(camera, -pixelDelta.x() * radiansPerPixel, pixelDelta.y() * radiansPerPixel);
        }
        const double unitsPerPixel = computeTargetPixelSize(camera, {viewport.width(), viewport.height()});
        return translateCamera(camera, -pixelDelta.x() * unitsPerPixel, pixelDelta.y() * unitsPerPixel, 0);
    });
}

void zoomCamera(Viewport& viewport, double distanceFactor)
{
    viewport.moveCamera(
        [&](const Camera& camera, const Mesh& mesh) { return dollyCamera(camera, distanceFactor, mesh); });
}

void alignCameraToAxis(Viewport& viewport, int axis, int sign)
{
    viewport.moveCamera([&](Camera camera, const Mesh&) {
        viewport.keepsOrthographic = hasPersistentOrthographic(viewport, camera);
        camera.orthographic = true;
        return moveCameraToAxis(camera, axis, sign);
    });
}

std::unique_ptr<Gesture> makeCameraDragGesture(Viewport& viewport, const Camera& initialCamera,
                                               std::function<void()> onClick)
{
    return std::make_unique<DragGesture>(
        viewport.pointer(),
        [&viewport, modifiers = viewport.pointer().modifiers](QPointF delta) {
            stepCamera(viewport, delta, modifiers);
        },
        [&viewport, initialCamera] {
            viewport.moveCamera([&](const Camera&, const Mesh&) { return initialCamera; });
        },
        std::move(onClick));
}

std::unique_ptr<Gesture> makeWalkModeGesture(Viewport& viewport, const Camera& initialCamera)
{
    return std::make_unique<WalkMode>(viewport, initialCamera);
}

} // namespace raygrove::inline ui
