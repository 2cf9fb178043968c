// Reads the shapes, object instances, camera and base colors of a pbrt-v3 or pbrt-v4 scene.
#include "core/base/number_parsing.h"
#include "core/io/mesh/inflate.h"
#include "core/io/mesh/instancing.h"
#include "core/io/mesh/pbrt/graphics_state.h"
#include "core/io/mesh/pbrt/shapes.h"
#include "core/io/scanner.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"
#include "core/scene/remesh.h"

#include <glm/gtc/matrix_transform.hpp>

#include <QFileInfo>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

namespace raygrove::inline io {
namespace {

constexpr int maxIncludeDepth = 64;
constexpr int maxReferencedFileCount = 100'000;
constexpr int maxSubdivisionLevelCount = 7;

/// pbrt declares no up axis. A level camera's x axis is perpendicular to it, and its y axis leans toward it.
void inferUpAxis(Mesh& mesh, const glm::dmat4& cameraToWorld)
{
    const DVec3 right = glm::abs(glm::normalize(DVec3(cameraToWorld[0])));
    const DVec3 up = glm::normalize(DVec3(cameraToWorld[1]));
    const bool isZUp = std::abs(right.y - right.z) > 0.1 ? right.z < right.y : up.z > up.y;
    mesh.up = isZUp ? UpAxis::Z : UpAxis::Y;
    mesh.hasDeclaredUpAxis = true;
    // Without roll, the camera's y axis is in the plane of the view direction and the up axis.
    if ((isZUp ? right.z : right.y) > 0.035 || (isZUp ? up.z : up.y) < -1e-3)
        mesh.importNotes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("camera roll"));
}

class PbrtReader {
public:
    PbrtReader(const MeshSource& source, Progress& progress) : m_source(source), m_progress(progress) {}

    Mesh read()
    {
        parseFile(m_source.bytes);
        m_state.checkBlocksAreClosed();
        for (const auto& [name, object] : m_objects)
            if (!object.isDefined)
                throw Error(parse_errors::formatUndefinedReference(name));
        finishShapes();
        m_progress.advance(0.3);
        Mesh mesh = m_graph.composeScene(m_progress);
        // pbrt's camera space is left-handed, so its image is mirrored unless the camera's transform mirrors
        // it back.
        mesh.isLeftHanded = m_cameraToWorld && glm::determinant(*m_cameraToWorld) > 0;
        if (m_cameraToWorld)
            inferUpAxis(mesh, *m_cameraToWorld);
        return mesh;
    }

private:
    struct Object {
        InstanceGroup* group = nullptr;
        bool isDefined = false;
    };
    /// The material and the tessellation density are known only at the end of the scene.
    struct Shape {
        InstanceGroup* group;
        const PbrtMaterial* material;
        std::optional<SurfaceOfRevolution> quadric;
    };

    void parseFile(const QByteArray& bytes)
    {
        const QByteArray decodedBytes = decodeText(bytes);
        const std::string_view text = toStringView(decodedBytes);
        PbrtParser parser(text, m_progress);
        for (size_t reportedOffset = 0; const auto directive = parser.readDirective();) {
            try {
                applyDirective(*directive);
            } catch (const Error& error) {
                locateLine(text, directive->offset).throwError(error.message());
            }
            if (m_includeStack.empty())
                m_progress.advance(0.6 *
                                   (directive->offset - std::exchange(reportedOffset, directive->offset)) /
                                   text.size());
        }
    }

    /// The limits count every use of a file, since nested includes can multiply the work.
    QByteArray readReferencedFile(const QString& name)
    {
        if (++m_referencedFileCount > maxReferencedFileCount)
            throw Error(Text::tr("the count of included files and PLY files exceeds the limit of %1")
                            .arg(Text::fromCount(maxReferencedFileCount)));
        QByteArray bytes = m_source.readDependency(name);
        return runWithFileContext(name, [&] {
            if (toStringView(bytes).starts_with(gzipSignature))
                bytes = inflateBytes(toStringView(bytes), m_budget, m_progress);
            m_referencedByteCount += bytes.size();
            if (m_referencedByteCount > maxFileBytes)
                throw Error(
                    Text::tr("the total size of the included files and PLY files exceeds the limit of %1 MiB")
                        .arg(Text::fromCount(maxFileBytes >> 20)));
            return bytes;
        });
    }

    void includeFile(const QString& name)
    {
        if (m_includeStack.contains(name))
            throw Error(Text::tr("\"%1\" includes itself").arg(toText(name)));
        if (m_includeStack.size() == maxIncludeDepth)
            throw Error(Text::tr("the include depth exceeds the limit of %1").arg(maxIncludeDepth));
        const QByteArray bytes = readReferencedFile(name);
        m_includeStack += name;
        parse_errors::runWithLocation(toText(name), [&] { parseFile(bytes); });
        m_includeStack.removeLast();
    }

    void applyDirective(const PbrtDirective& directive)
    {
        const std::string_view name = directive.name;
        if (name == "ActiveTransform" && directive.strings[0] != "All")
            noteIgnoredFeature(Text::tr("animation"));
        if (m_state.applyTransformDirective(directive))
            return;
        if (name == "Shape") {
            addShape(directive);
        } else if (name == "AttributeBegin" || name == "TransformBegin") {
            m_state.beginBlock(name.substr(0, name.rfind("Begin")));
        } else if (name == "AttributeEnd" || name == "TransformEnd") {
            m_state.endBlock(name.substr(0, name.rfind("End")));
        } else if (name.starts_with("Object")) {
            applyObjectDirective(directive);
        } else if (name == "Include") {
            includeFile(QString::fromStdString(directive.strings[0]));
        } else if (name ==
                   "Import") { // Unlike an included file, an imported one cannot change the graphics state.
            m_state.beginBlock("Attribute");
            includeFile(QString::fromStdString(directive.strings[0]));
            m_state.endBlock("Attribute");
        } else if (name == "Camera") {
            setCamera(directive);
        } else {
            applyAppearanceDirective(directive);
        }
    }

    /// The directives that remain configure pbrt's renderer, and are not part of the scene.
    void applyAppearanceDirective(const PbrtDirective& directive)
    {
        const std::string_view name = directive.name;
        if (name == "Material")
            m_state.material = &m_materials.defineMaterial(directive);
        else if (name == "MakeNamedMaterial")
            m_materials.defineMaterial(directive);
        else if (name == "NamedMaterial")
            m_state.material = &m_materials.getNamedMaterial(directive.strings[0]);
        else if (name == "Texture")
            m_materials.defineTexture(directive);
        else if (name.ends_with("LightSource"))
            noteIgnoredFeature(Text::tr("lights"));
        else if (name == "MakeNamedMedium" || name == "Volume")
            noteIgnoredFeature(Text::tr("participating media"));
        else if (name == "Attribute")
            noteIgnoredFeature(
                Text::fromLiteral("Attribute \"" + makeExcerpt(directive.strings[0]).toEnglish() + '"'));
    }

    void noteIgnoredFeature(const Text& subject)
    {
        m_graph.importNotes.add(ImportNoteKind::IgnoredFeatures, 1, subject);
    }

    void applyObjectDirective(const PbrtDirective& directive)
    {
        if (directive.name == "ObjectEnd") {
            m_state.endBlock("Object");
            m_currentGroup = &m_graph.root();
            return;
        }
        if (m_currentGroup != &m_graph.root())
            throw Error(
                Text::tr("%1 is not allowed inside an object definition").arg(std::string(directive.name)));
        // pbrt-v4 allows an instance before the definition, and pbrt-v3 allows a redefinition.
        const std::string& name = directive.strings[0];
        Object& object = m_objects[name];
        if (!object.group || (object.isDefined && directive.name == "ObjectBegin"))
            object.group = &m_graph.addGroup(name);
        if (directive.name == "ObjectInstance") {
            m_currentGroup->members.push_back({object.group, m_state.transform});
            checkInstanceCount(m_currentGroup->members.size());
        } else {
            object.isDefined = true;
            m_state.beginBlock("Object");
            m_currentGroup = object.group;
        }
    }

    void setCamera(const PbrtDirective& directive)
    {
        m_cameraToWorld = glm::inverse(m_state.transform);
        m_state.saveCoordinateSystem("camera", *m_cameraToWorld);
        SceneCamera camera{.cameraToWorld = glm::scale(*m_cameraToWorld, DVec3(1, 1, -1))};
        if (directive.strings[0] == "perspective")
            camera.fieldOfView = directive.getNumber("fov", 2 * directive.getNumber("halffov", 45));
        else
            noteIgnoredFeature(Text::tr("non-perspective projection"));
        m_graph.root().cameras = {camera};
    }

    void addShape(const PbrtDirective& shape)
    {
        const std::string& type = shape.strings[0];
        const auto quadric = readPbrtQuadric(shape);
        if (!quadric && type != "plymesh" && type != "loopsubdiv" && type != "trianglemesh" &&
            type != "bilinearmesh")
            return m_graph.importNotes.add(ImportNoteKind::UnsupportedShapes, 1, makeExcerpt(type));
        for (const char* name : {"alpha", "displacement"})
            if (shape.findParameter(name))
                noteIgnoredFeature(Text::fromLiteral(name));

        const QString fileName = QString::fromStdString(shape.getString("filename"));
        std::string name =
            m_state.material && !m_state.material->name.empty() ? m_state.material->name : type;
        if (type == "plymesh")
            name = QFileInfo(fileName).fileName().section(".ply", 0, 0).toStdString();
        InstanceGroup& group = m_graph.addGroup(m_currentGroup == &m_graph.root() ? name : "");
        m_currentGroup->members.push_back({&group, m_state.transform});
        m_shapes.push_back({&group, m_state.material, quadric});
        if (quadric || type == "loopsubdiv")
            m_graph.importNotes.add(ImportNoteKind::ApproximatedShapes, 1, Text::fromLiteral(type));
        if (type == "plymesh")
            m_graph.setMesh(group, readPlyMesh(fileName));
        else if (type == "loopsubdiv")
            m_graph.setMesh(group, readSubdivisionSurface(shape));
        else if (!quadric)
            m_graph.buildMesh(group, readPbrtPolygons(shape), m_progress);
    }

    Mesh readPlyMesh(const QString& fileName)
    {
        if (fileName.isEmpty())
            throw Error(Text::tr("the shape %1 has no parameter \"%2\"").arg("plymesh").arg("filename"));
        MeshSource source = m_source;
        source.bytes = readReferencedFile(fileName);
        Progress plyProgress(m_progress, 0);
        Mesh mesh = runWithFileContext(fileName, [&] { return readPly(source, plyProgress); });
        mesh.filePositions = std::vector<DVec3>();
        return mesh;
    }

    Mesh readSubdivisionSurface(const PbrtDirective& shape)
    {
        const double levelCount = shape.getNumber("levels", shape.getNumber("nlevels", 3));
        if (!(levelCount >= 0 && levelCount <= maxSubdivisionLevelCount))
            throw Error(Text::tr("parameter \"levels\" is %1; expected 0 to %2")
                            .arg(levelCount)
                            .arg(maxSubdivisionLevelCount));
        Progress subdivisionProgress(m_progress, 0);
        return subdivideMesh(readPbrtPolygons(shape).build(m_progress), static_cast<int>(levelCount),
                             subdivisionProgress);
    }

    void finishShapes()
    {
        const auto quadricCount =
            std::ranges::count_if(m_shapes, [](const Shape& shape) { return shape.quadric.has_value(); });
        const int segmentCount = chooseSegmentCount(quadricCount);
        for (const auto& [group, material, quadric] : m_shapes) {
            if (material && !material->isDefined)
                noteIgnoredFeature(Text::tr("undefined material \"%1\"").arg(makeExcerpt(material->name)));
            if (material && !material->isVisible) {
                m_graph.importNotes.add(ImportNoteKind::HiddenObjects, 1, Text::tr("boundary of a medium"));
                group->mesh = {};
                continue;
            }
            if (quadric) {
                MeshBuilder builder;
                tessellateSurface(*quadric, segmentCount, builder);
                m_graph.buildMesh(*group, std::move(builder), m_progress);
            }
            group->mesh.objects = {{.material = material ? material->material : Material()}};
        }
    }

    const MeshSource& m_source;
    Progress& m_progress;
    InstanceGraph m_graph;
    InstanceGroup* m_currentGroup = &m_graph.root();
    PbrtMaterials m_materials{m_graph.importNotes};
    PbrtGraphicsState m_state;
    std::map<std::string, Object> m_objects;
    std::vector<Shape> m_shapes;
    std::optional<glm::dmat4> m_cameraToWorld;
    QStringList m_includeStack;
    int m_referencedFileCount = 0;
    qint64 m_referencedByteCount = 0;
    DecompressionBudget m_budget;
};

} // namespace

Mesh readPbrt(const MeshSource& source, Progress& progress)
{
    return PbrtReader(source, progress).read();
}

} // namespace raygrove::inline io
