// Reads the meshes and cameras of an FBX file of version 6 or 7, in the default pose.
#include "core/base/number_parsing.h"
#include "core/io/mesh/fbx/geometry.h"
#include "core/io/mesh/instancing.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace raygrove::inline io {
namespace {

double computeFbxFieldOfView(const FbxProperties& camera)
{
    const double filmWidth = camera.getNumber("FilmWidth", 0.816); // In inches.
    const double filmHeight = camera.getNumber("FilmHeight", 0.612);
    const double apertureMode = camera.getNumber("ApertureMode", 2);
    if (apertureMode == 0)
        return std::min(camera.getNumber("FieldOfViewX", 40), camera.getNumber("FieldOfViewY", 40));
    if (apertureMode == 3)
        return 2 * glm::degrees(std::atan(25.4 * std::min(filmWidth, filmHeight) / 2 /
                                          camera.getNumber("FocalLength", 35)));
    return computeShorterFieldOfView(camera.getNumber("FieldOfView", 25.115),
                                     apertureMode == 1 ? filmHeight / filmWidth : filmWidth / filmHeight);
}

Material readFbxMaterial(const FbxObject* material)
{
    const FbxProperties& properties = material->properties;
    return makeDiffuseMaterial(
        properties.getVector("DiffuseColor", properties.getVector("Diffuse", DVec3(Material().color))) *
        properties.getNumber("DiffuseFactor", 1));
}

class FbxReader {
public:
    FbxReader(const QByteArray& bytes, Progress& progress)
        : m_progress(progress), m_document(bytes, progress), m_scene(m_document)
    {
    }

    Mesh read()
    {
        for (const FbxObject& object : m_scene.objects()) {
            if (object.record->name == "Model")
                m_transforms.getWorldTransform(
                    object); // Detects the cycles, which no top-level model leads to.
            else if (object.record->name == "Texture")
                m_graph.importNotes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("textures"));
        }
        if (m_document.root().findChild("Objects")->findChild("AnimationCurve"))
            m_graph.importNotes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("animation"));
        for (const FbxObject* model : m_scene.topLevelModels())
            readModel(*model, true, 1);

        Mesh mesh = m_graph.composeScene(m_progress);
        const double upAxis = m_scene.globalSettings().getNumber("UpAxis", -1);
        mesh.up = upAxis == 2 ? UpAxis::Z : UpAxis::Y;
        mesh.hasDeclaredUpAxis =
            (upAxis == 1 || upAxis == 2) && m_scene.globalSettings().getNumber("UpAxisSign", 1) > 0;
        if (!mesh.hasDeclaredUpAxis && upAxis != -1)
            mesh.importNotes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("up axis other than +Y or +Z"));
        return mesh;
    }

private:
    void readModel(const FbxObject& model, bool isParentVisible, int depth)
    {
        parse_errors::checkNestingDepth(depth);
        const bool isVisible =
            model.properties.getNumber("Visibility", 1) != 0 &&
            (isParentVisible || model.properties.getNumber("Visibility Inheritance", 1) == 0);
        auto geometries = model.getSources("Geometry") | std::ranges::to<std::vector>();
        if (model.record->findChild("Vertices") || model.record->findChild("Points"))
            geometries.push_back(&model);
        for (const FbxObject* geometry : geometries) {
            if (!isVisible)
                m_graph.importNotes.add(ImportNoteKind::HiddenObjects, 1, makeExcerpt(model.name));
            else if (geometry->subclass == "Line")
                m_graph.importNotes.add(ImportNoteKind::Lines);
            else if (geometry->subclass != "Mesh" && !geometry->record->findChild("PolygonVertexIndex"))
                m_graph.importNotes.add(ImportNoteKind::UnsupportedShapes, 1,
                                        makeExcerpt(geometry->subclass));
            else
                addMesh(*geometry, model);
        }
        // Version 6 has the viewport cameras of MotionBuilder as models with this prefix.
        if (model.subclass == "Camera" && !model.name.starts_with("Producer "))
            addCamera(model);
        for (const FbxObject* child : model.getSources("Model"))
            readModel(*child, isVisible, depth + 1);
    }

    void addMesh(const FbxObject& geometry, const FbxObject& model)
    {
        const auto materials = model.getSources("Material") | std::ranges::to<std::vector>();
        InstanceGroup*& meshGroup = m_meshGroups[{&geometry, materials}];
        if (!meshGroup) {
            meshGroup = &m_graph.addGroup();
            m_graph.buildMesh(*meshGroup,
                              readFbxGeometry(m_document, m_transforms, geometry, model,
                                              materials | std::views::transform(readFbxMaterial) |
                                                  std::ranges::to<std::vector>(),
                                              m_progress),
                              m_progress);
        }
        InstanceGroup& modelGroup = m_graph.addGroup(model.name);
        modelGroup.members.push_back({meshGroup});
        m_graph.root().members.push_back({&modelGroup, m_transforms.getGeometryTransform(model)});
    }

    void addCamera(const FbxObject& model)
    {
        auto attributes = model.getSources("NodeAttribute");
        const FbxProperties& properties = (attributes.empty() ? &model : attributes.front())->properties;
        glm::dmat4 cameraToWorld = m_transforms.getGeometryTransform(model);
        // An FBX camera looks along its +x axis, unless it has a target.
        cameraToWorld[2] = model.lookAtTarget
                               ? cameraToWorld[3] - m_transforms.getWorldTransform(*model.lookAtTarget)[3]
                               : -cameraToWorld[0];
        if (properties.getNumber("CameraProjectionType", 0) != 0)
            m_graph.importNotes.add(ImportNoteKind::IgnoredFeatures, 1,
                                    Text::tr("non-perspective projection"));
        m_graph.root().cameras.push_back({model.name, cameraToWorld, computeFbxFieldOfView(properties)});
    }

    Progress& m_progress;
    FbxDocument m_document;
    FbxScene m_scene;
    FbxTransforms m_transforms;
    InstanceGraph m_graph;
    /// Keyed by geometry and materials.
    std::map<std::pair<const FbxObject*, std::vector<const FbxObject*>>, InstanceGroup*> m_meshGroups;
};

} // namespace

Mesh readFbx(const MeshSource& source, Progress& progress)
{
    return FbxReader(source.bytes, progress).read();
}

} // namespace raygrove::inline io
