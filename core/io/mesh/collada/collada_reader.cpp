// Reads the visual scene of a Collada 1.4 or 1.5 document, including the spheres of the "CGL" profile that
// the path tracers of Berkeley's CS184 and CMU's 15-462 use.
#include "core/base/number_parsing.h"
#include "core/io/mesh/collada/controllers.h"
#include "core/io/mesh/collada/geometry.h"
#include "core/io/mesh/instancing.h"
#include "core/scene/revolution.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

namespace raygrove::inline io {
namespace {

std::string getNodeName(const XmlElement& node)
{
    for (const std::string_view attribute : {"name", "id", "sid"})
        if (const std::string_view name = node.getAttribute(attribute); !name.empty())
            return std::string(name);
    return {};
}

/// The course renderers take only the direction from a file's camera, and aim it at the center of the scene.
void aimAtSceneCenter(Viewpoint& viewpoint, const Mesh& mesh)
{
    const DVec3 direction = glm::normalize(viewpoint.target - viewpoint.position);
    viewpoint.target = DVec3(mesh.bounds.center()) + mesh.offset;
    viewpoint.position = viewpoint.target - 1.5 * glm::length(DVec3(mesh.bounds.size())) * direction;
}

class ColladaReader {
public:
    ColladaReader(const QByteArray& bytes, Progress& progress)
        : m_progress(progress), m_document(bytes, progress),
          m_transforms(m_document, m_graph.importNotes, progress),
          m_controllers(m_document, m_transforms, m_graph.importNotes, progress),
          m_segmentCount(
              chooseSegmentCount(std::ranges::count(m_document.elements(), "sphere", &XmlElement::name)))
    {
    }

    Mesh read()
    {
        const XmlElement& root = m_document.root();
        const XmlElement* instance = root.findElement("scene/instance_visual_scene");
        if (const XmlElement* scene = instance ? &m_document.getReferenced(*instance, "url", "visual_scene")
                                               : root.findElement("library_visual_scenes/visual_scene"))
            for (const XmlElement* node : scene->getChildren("node"))
                m_graph.root().members.push_back(instantiateNode(*node, 1));
        if (root.findElement("library_animations/animation"))
            m_graph.importNotes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("animation"));

        Mesh mesh = m_graph.composeScene(m_progress);
        if (const XmlElement* upAxis = root.findElement("asset/up_axis")) {
            const QByteArray name = upAxis->text.trimmed();
            mesh.up = name == "Z_UP" ? UpAxis::Z : UpAxis::Y;
            mesh.hasDeclaredUpAxis = name == "Y_UP" || name == "Z_UP";
            if (!mesh.hasDeclaredUpAxis)
                mesh.importNotes.add(ImportNoteKind::IgnoredFeatures, 1,
                                     Text::tr("up axis other than +Y or +Z"));
        }
        if (mesh.area() > 0 && std::ranges::any_of(m_document.elements(), [](const XmlElement& element) {
                return element.getAttribute("profile") == "CGL";
            }))
            for (Viewpoint& viewpoint : mesh.viewpoints)
                aimAtSceneCenter(viewpoint, mesh);
        return mesh;
    }

private:
    InstanceGroup::Member instantiateNode(const XmlElement& node, int depth)
    {
        parse_errors::checkNestingDepth(depth);
        m_progress.throwIfCancelled();
        InstanceGroup*& group = m_nodeGroups[&node];
        if (!group) {
            group = &m_graph.addGroup(getNodeName(node));
            for (const XmlElement* child : node.children)
                readNodeChild(*child, *group, depth);
        }
        return {group, m_transforms.getLocalTransform(node)};
    }

    void readNodeChild(const XmlElement& child, InstanceGroup& group, int depth)
    {
        const std::string_view url = child.getAttribute("url");
        if (child.name == "node")
            group.members.push_back(instantiateNode(child, depth + 1));
        else if (child.name == "instance_camera")
            addCamera(child, group);
        else if (child.name != "instance_node" && child.name != "instance_geometry" &&
                 child.name != "instance_controller")
            return;
        else if (url.contains('#') && !url.starts_with('#'))
            m_graph.importNotes.add(ImportNoteKind::UnsupportedShapes, 1,
                                    Text::tr("reference to another document, %1").arg(makeExcerpt(url)));
        else if (child.name == "instance_node")
            group.members.push_back(
                instantiateNode(m_document.getReferenced(child, "url", "node"), depth + 1));
        else
            group.members.push_back({&instantiateGeometry(child)});
    }

    void addCamera(const XmlElement& instance, InstanceGroup& group)
    {
        const XmlElement* definition = m_document.findReferenced(instance.getAttribute("url"), "camera");
        SceneCamera& camera = group.cameras.emplace_back(group.name, m_document.getConversion(instance));
        const XmlElement* perspective =
            definition ? definition->findElement("optics/technique_common/perspective") : nullptr;
        if (!perspective)
            return m_graph.importNotes.add(ImportNoteKind::IgnoredFeatures, 1,
                                           Text::tr("non-perspective projection"));
        const auto horizontal = m_document.findNumber(*perspective, "xfov");
        const auto vertical = m_document.findNumber(*perspective, "yfov");
        const double aspectRatio = m_document.findNumber(*perspective, "aspect_ratio").value_or(4.0 / 3);
        camera.aspectRatio = aspectRatio;
        if (horizontal && vertical)
            camera.fieldOfView = std::min(*horizontal, *vertical);
        else if (horizontal)
            camera.fieldOfView = computeShorterFieldOfView(*horizontal, 1 / aspectRatio);
        else if (vertical)
            camera.fieldOfView = computeShorterFieldOfView(*vertical, aspectRatio);
    }

    Material getMaterial(std::string_view url)
    {
        const XmlElement* material = m_document.findReferenced(url, "material");
        const auto [entry, isNew] = m_materials.try_emplace(material);
        if (isNew && material)
            entry->second = readColladaMaterial(m_document, *material, m_graph.importNotes, m_progress);
        return entry->second;
    }

    const InstanceGroup& instantiateGeometry(const XmlElement& instance)
    {
        MaterialBindings bindings;
        if (const XmlElement* technique = instance.findElement("bind_material/technique_common"))
            for (const XmlElement* binding : technique->getChildren("instance_material"))
                bindings.emplace(binding->getAttribute("symbol"), binding->getAttribute("target"));
        const bool isController = instance.name == "instance_controller";
        const XmlElement& source =
            m_document.getReferenced(instance, "url", isController ? "controller" : "geometry");
        // Each instance of a controller has a pose of its own.
        InstanceGroup*& group = m_geometryGroups[{isController ? &instance : &source, bindings}];
        if (!group) {
            group = &m_graph.addGroup();
            m_graph.buildMesh(*group, readGeometry(source, instance, bindings), m_progress);
        }
        return *group;
    }

    MeshBuilder readGeometry(const XmlElement& source, const XmlElement& instance,
                             const MaterialBindings& bindings)
    {
        const auto getBoundMaterial = [&](std::string_view symbol) {
            auto binding = bindings.find(symbol);
            if (binding == bindings.end() && bindings.size() == 1)
                binding = bindings.begin();
            return getMaterial(binding == bindings.end() ? symbol : binding->second);
        };
        const XmlElement& geometry = m_controllers.getBaseGeometry(source);
        MeshBuilder builder;
        if (const XmlElement* mesh = geometry.findElement("mesh")) {
            builder.positions = m_controllers.computePositions(source, instance);
            readColladaFaces(*mesh, getBoundMaterial, builder, m_progress);
            if (builder.triangleCount() == 0 && builder.importNotes.entries().empty())
                builder.importNotes.add(ImportNoteKind::Points, builder.positions.size());
        } else if (const auto radius = m_document.findNumber(geometry, "extra/technique/sphere/radius")) {
            builder.beginObject({}, getBoundMaterial({}));
            tessellateSurface(makeSphere(*radius * glm::length(m_document.getConversion(geometry)[0])),
                              m_segmentCount, builder);
            builder.importNotes.add(ImportNoteKind::ApproximatedShapes, 1, Text::fromLiteral("sphere"));
        } else {
            const XmlElement& shape = geometry.children.empty() ? geometry : *geometry.children.front();
            builder.importNotes.add(ImportNoteKind::UnsupportedShapes, 1, makeExcerpt(shape.name));
        }
        return builder;
    }

    Progress& m_progress;
    ColladaDocument m_document;
    InstanceGraph m_graph;
    ColladaTransforms m_transforms;
    ColladaControllers m_controllers;
    int m_segmentCount;
    std::unordered_map<const XmlElement*, InstanceGroup*> m_nodeGroups;
    std::map<std::pair<const XmlElement*, MaterialBindings>, InstanceGroup*> m_geometryGroups;
    std::unordered_map<const XmlElement*, Material> m_materials;
};

} // namespace

Mesh readCollada(const MeshSource& source, Progress& progress)
{
    return ColladaReader(source.bytes, progress).read();
}

} // namespace raygrove::inline io
