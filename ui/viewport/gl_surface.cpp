#include "ui/viewport/gl_surface.h"

#include "core/base/parallel.h"
#include "core/qt_support/async_value.h"
#include "core/scene/corner_attributes.h"

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QCoreSettings>
#include <Qt3DCore/QEntity>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>
#include <Qt3DRender/QTextureDataUpdate>
#include <Qt3DRender/QViewport>

#include <QBuffer>
#include <QEvent>
#include <QHash>
#include <QObject>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QSize>
#include <QSurface>
#include <QSurfaceFormat>
#include <QTimer>
#include <QUrl>
#include <QVariant>
#include <QVector3D>
#include <QVector4D>
#include <QWindow>

namespace raygrove::inline ui {
namespace {

namespace core3d = Qt3DCore;
namespace render3d = Qt3DRender;

QSurfaceFormat makeSurfaceFormat()
{
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setSwapInterval(0); // With vsync, multiple viewports would block sequentially.
    return format;
}

/// Returns GL_RENDERER, or an empty array without OpenGL 3.3, where Qt3D would crash or draw nothing.
QByteArray probeOpenGl()
{
    qputenv("QT3D_RENDERER", "opengl");
    QOpenGLContext context;
    QOffscreenSurface surface;
    context.setFormat(makeSurfaceFormat());
    surface.setFormat(makeSurfaceFormat());
    surface.create();
    if (!context.create() || context.isOpenGLES() || context.format().version() < std::pair(3, 3) ||
        !context.makeCurrent(&surface))
        return {};
    return reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
}

QVector3D toQVector3D(Vec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

/// A triangle list with its own shader program and frame graph branch. Each vertex attribute is a Vec3.
class DrawPass {
public:
    DrawPass(core3d::QEntity* root, render3d::QFrameGraphNode* branch, const QString& shader,
             const QStringList& attributes, const QList<render3d::QRenderState*>& states)
        : m_entity(new core3d::QEntity(root)), m_vertexStride(attributes.size() * sizeof(Vec3))
    {
        auto* geometry = new core3d::QGeometry;
        for (int index = 0; index < attributes.size(); ++index)
            geometry->addAttribute(new core3d::QAttribute(m_buffer, attributes[index],
                                                          core3d::QAttribute::Float, 3, 0,
                                                          index * sizeof(Vec3), m_vertexStride));
        m_renderer->setGeometry(geometry);

        auto* program = new render3d::QShaderProgram;
        program->setVertexShaderCode(
            render3d::QShaderProgram::loadSource(QUrl("qrc:/shaders/" + shader + ".vert")));
        program->setFragmentShaderCode(
            render3d::QShaderProgram::loadSource(QUrl("qrc:/shaders/" + shader + ".frag")));
        auto* pass = new render3d::QRenderPass;
        pass->setShaderProgram(program);
        auto* cullState = new render3d::QCullFace;
        cullState->setMode(render3d::QCullFace::NoCulling);
        for (render3d::QRenderState* state : states + QList<render3d::QRenderState*>{cullState})
            pass->addRenderState(state);
        auto* technique = new render3d::QTechnique;
        technique->graphicsApiFilter()->setApi(render3d::QGraphicsApiFilter::OpenGL);
        technique->graphicsApiFilter()->setProfile(render3d::QGraphicsApiFilter::CoreProfile);
        technique->graphicsApiFilter()->setMajorVersion(3);
        technique->graphicsApiFilter()->setMinorVersion(3);
        technique->addRenderPass(pass);
        m_material->setEffect(new render3d::QEffect);
        m_material->effect()->addTechnique(technique);

        auto* layer = new render3d::QLayer(m_entity);
        for (core3d::QComponent* component :
             std::initializer_list<core3d::QComponent*>{m_renderer, m_material, layer})
            m_entity->addComponent(component);
        (new render3d::QLayerFilter(branch))->addLayer(layer);
    }

    void setVertices(const QByteArray& bytes)
    {
        m_buffer->setData(bytes);
        m_renderer->setVertexCount(bytes.size() / m_vertexStride);
        m_entity->setEnabled(!bytes.isEmpty());
    }

    void setUniform(const QString& uniform, const QVariant& value)
    {
        if (!m_uniforms.contains(uniform))
            m_material->addParameter(m_uniforms[uniform] = new render3d::QParameter(uniform, value));
        m_uniforms[uniform]->setValue(value);
    }

private:
    core3d::QEntity* m_entity;
    size_t m_vertexStride;
    core3d::QBuffer* m_buffer = new core3d::QBuffer;
    render3d::QGeometryRenderer* m_renderer = new render3d::QGeometryRenderer;
    render3d::QMaterial* m_material = new render3d::QMaterial;
    QHash<QString, render3d::QParameter*> m_uniforms;
};

/// Returns interleaved position, normal and color attributes, three vertices per triangle.
QByteArray makeVertexBuffer(const Mesh& mesh, const Progress& progress)
{
    QByteArray bytes(size_t{9} * mesh.triangleCount() * sizeof(Vec3), Qt::Uninitialized);
    auto* attributes = reinterpret_cast<Vec3*>(bytes.data());
    const std::span normals = getShadingNormals(mesh);
    parallelFor(mesh.triangleCount(), 8192, progress, [&](size_t triangle) {
        const Vec3 faceNormal = mesh.getTriangle(triangle).normal();
        const Material& material = mesh.getMaterial(triangle);
        for (size_t corner = 3 * triangle; corner < 3 * triangle + 3; ++corner) {
            attributes[3 * corner] = mesh.positions[mesh.triangles[triangle][corner % 3]];
            attributes[3 * corner + 1] =
                normals.empty() || normals[corner] == 0 ? faceNormal : unpackNormal(normals[corner]);
            attributes[3 * corner + 2] = applyMinAlbedo(
                computeBaseColor(mesh, material, triangle, glm::mat3(1)[corner % 3]), material);
        }
    });
    return bytes;
}

QList<render3d::QRenderState*> makeRenderStates(bool isOverlay)
{
    auto* depthTest = new render3d::QDepthTest;
    depthTest->setDepthFunction(isOverlay ? render3d::QDepthTest::Always : render3d::QDepthTest::Less);
    if (!isOverlay)
        return {depthTest};
    auto* blend = new render3d::QBlendEquationArguments;
    blend->setSourceRgba(render3d::QBlendEquationArguments::One);
    blend->setDestinationRgba(render3d::QBlendEquationArguments::OneMinusSourceAlpha);
    return {depthTest, blend, new render3d::QBlendEquation};
}

class Qt3dSurface : public GlSurface, public QObject {
public:
    Qt3dSurface(QWidget* parent, std::function<void()> onMeshUploaded)
        : m_onMeshUploaded(std::move(onMeshUploaded))
    {
        m_window->setSurfaceType(QSurface::OpenGLSurface);
        m_window->setFormat(makeSurfaceFormat());
        m_window->setFlags(m_window->flags() | Qt::WindowTransparentForInput | Qt::WindowDoesNotAcceptFocus);
        m_window->installEventFilter(this);
        m_widget.reset(QWidget::createWindowContainer(m_window, parent));
        m_widget->setAttribute(Qt::WA_TransparentForMouseEvents);
        m_widget->setAcceptDrops(false);

        m_selector->setSurface(m_window);
        m_clearBuffers->setBuffers(render3d::QClearBuffers::ColorDepthBuffer);
        m_texture->setFormat(render3d::QAbstractTexture::RGBA8_UNorm);
        const std::array<Vec3, 3> fullscreenTriangle{{{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}}};
        m_framePass.setVertices(
            {reinterpret_cast<const char*>(fullscreenTriangle.data()), sizeof(fullscreenTriangle)});
        m_framePass.setUniform("frame", QVariant::fromValue(m_texture));
        m_scenePass.setVertices({});

        auto* settings = new render3d::QRenderSettings;
        settings->setActiveFrameGraph(m_selector);
        settings->setRenderPolicy(render3d::QRenderSettings::Always);
        m_root->addComponent(settings);
        auto* coreSettings = new core3d::QCoreSettings;
        coreSettings->setBoundingVolumesEnabled(false);
        m_root->addComponent(coreSettings);
        // In automatic mode, the engine would run at 60 Hz even when idle.
        m_engine.setRunMode(core3d::QAspectEngine::Manual);
        m_engine.registerAspect(new render3d::QRenderAspect);
        m_engine.setRootEntity(core3d::QEntityPtr(m_root));
        m_redrawTimer.setSingleShot(true);
        connect(&m_redrawTimer, &QTimer::timeout, this, &Qt3dSurface::renderFrame);
    }

    QWidget& widget() override { return *m_widget; }
    float pixelRatio() const override { return m_selector->surfacePixelRatio(); }

    std::optional<Text> error() const override
    {
        return m_vertexBuffer.hasFailed() ? std::optional(m_vertexBuffer.getPlaceholder()) : std::nullopt;
    }

    void present(const QImage& frame, const std::optional<RasterScene>& scene,
                 const QColor& background) override
    {
        m_image = frame;
        m_clearBuffers->setClearColor(background);
        if (const auto mesh = scene ? scene->mesh : nullptr; std::exchange(m_mesh, mesh) != mesh) {
            m_scenePass.setVertices({});
            m_vertexBuffer.reset();
            if (mesh)
                m_vertexBuffer.compute(
                    [mesh](const Progress& progress) { return makeVertexBuffer(*mesh, progress); });
            m_pendingFrameCount = std::max(m_pendingFrameCount, 2);
        }
        if (scene)
            updateCameraUniforms(*scene);
        m_redrawTimer.start();
    }

    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Expose) {
            m_pendingFrameCount = std::max(m_pendingFrameCount, 2);
            m_redrawTimer.start();
        }
        return false;
    }

private:
    void uploadVertexBuffer()
    {
        m_scenePass.setVertices(m_vertexBuffer ? *m_vertexBuffer.get() : QByteArray());
        m_pendingFrameCount = std::max(m_pendingFrameCount, 2);
        m_redrawTimer.start();
        m_onMeshUploaded();
    }

    void updateCameraUniforms(const RasterScene& scene)
    {
        const Projection& projection = scene.projection;
        float farDepth = 1e-20f;
        for (int corner = 0; corner < 8; ++corner)
            farDepth = std::max(farDepth, projection.toView(scene.mesh->bounds.getCorner(corner)).z);
        const Aabb finiteRange{Vec3(-1e30f), Vec3(1e30f)};
        const Aabb clipRegion = computeIntersection(finiteRange, projection.clipRegion.value_or(finiteRange));
        m_scenePass.setUniform("eye", toQVector3D(projection.eye));
        m_scenePass.setUniform("right", toQVector3D(projection.right));
        m_scenePass.setUniform("up", toQVector3D(projection.up));
        m_scenePass.setUniform("forward", toQVector3D(projection.forward));
        m_scenePass.setUniform(
            "frustumExtent",
            toQVector3D({Vec2(projection.size) * projection.pixelSize / 2.0f, 1.01f * farDepth}));
        m_scenePass.setUniform("orthographic", float(projection.orthographic));
        m_scenePass.setUniform("wireframe", float(scene.shading == Shading::Wireframe));
        m_scenePass.setUniform("clipMin", toQVector3D(clipRegion.min));
        m_scenePass.setUniform("clipMax", toQVector3D(clipRegion.max));
    }

    void renderFrame()
    {
        if (!m_window->isExposed() || m_image.isNull())
            return;
        // Qt3D needs one extra frame before a new buffer or texture becomes visible.
        if (QSize(m_texture->width(), m_texture->height()) != m_image.size()) {
            m_texture->setSize(m_image.width(), m_image.height());
            m_pendingFrameCount = std::max(m_pendingFrameCount, 2);
        }
        auto pixels = render3d::QTextureImageDataPtr::create();
        pixels->setImage(m_image.convertToFormat(QImage::Format_RGBA8888));
        render3d::QTextureDataUpdate update;
        update.setData(pixels);
        m_texture->updateData(update);
        // Qt3D reads the pixel ratio only in setSurface(), before the window is assigned to its screen.
        m_selector->setSurfacePixelRatio(static_cast<float>(m_window->devicePixelRatio()));
        m_engine.processFrame();
        m_pendingFrameCount = std::max(m_pendingFrameCount - 1, 0);
        if (m_pendingFrameCount > 0)
            m_redrawTimer.start();
    }

    std::function<void()> m_onMeshUploaded;
    QWindow* m_window = new QWindow;
    std::unique_ptr<QWidget> m_widget;
    core3d::QEntity* m_root = new core3d::QEntity;
    render3d::QRenderSurfaceSelector* m_selector = new render3d::QRenderSurfaceSelector;
    render3d::QViewport* m_viewport = new render3d::QViewport(m_selector);
    render3d::QClearBuffers* m_clearBuffers = new render3d::QClearBuffers(m_viewport);
    render3d::QTexture2D* m_texture = new render3d::QTexture2D(m_root);
    DrawPass m_scenePass{
        m_root, m_clearBuffers, "mesh", {"position", "normal", "color"}, makeRenderStates(false)};
    DrawPass m_framePass{m_root, m_viewport, "frame", {"position"}, makeRenderStates(true)};
    core3d::QAspectEngine m_engine;
    QTimer m_redrawTimer;
    QImage m_image;
    std::shared_ptr<const Mesh> m_mesh;
    AsyncValue<QByteArray> m_vertexBuffer{[this] { uploadVertexBuffer(); }};
    int m_pendingFrameCount = 8; ///< Qt3D's first frames only initialize the context and shaders.
};

} // namespace

bool canRasterize(const Mesh& mesh, const RenderSettings& settings)
{
    const bool hasTextures = mesh.attributes && !mesh.attributes->textureCoordinates.empty();
    return settings.shading == Shading::Wireframe ||
           (settings.shading == Shading::Solid && !settings.clay && !hasTextures);
}

std::optional<GlCapabilities> queryGlCapabilities()
{
    if (qEnvironmentVariableIsSet("RAYGROVE_NO_OPENGL"))
        return std::nullopt;
    static const QByteArray rendererName = probeOpenGl();
    if (rendererName.isEmpty())
        return std::nullopt;
    return GlCapabilities{!rendererName.contains("llvmpipe") && !rendererName.contains("softpipe")};
}

std::unique_ptr<GlSurface> GlSurface::create(QWidget* parent, std::function<void()> onMeshUploaded)
{
    if (!queryGlCapabilities())
        return nullptr;
    QSurfaceFormat::setDefaultFormat(makeSurfaceFormat());
    return std::make_unique<Qt3dSurface>(parent, std::move(onMeshUploaded));
}

} // namespace raygrove::inline ui
