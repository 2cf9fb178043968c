// The Transform, Join, Scatter and Hide Objects nodes.
#include "core/scene/compose.h"

#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/scene/instanced_scene.h"
#include "core/scene/objects.h"

#include <algorithm>

namespace raygrove::inline nodes {

NodeType declareTransformNode()
{
    NodeType type{.key = "transform",
                  .label = Text::tr("Transform"),
                  .help = Text::tr("Scales, rotates and translates a mesh. Triangle indices are preserved."),
                  .category = &categories::mesh};
    const auto translation = type.add(
        Parameter::makeVector("translation", Text::tr("Translation"),
                              Text::tr("In the coordinate system of the mesh file."), {0, 0, 0}, 0.1));
    const auto rotation = type.add(
        Parameter::makeVector("rotation", Text::tr("Rotation"),
                              Text::tr("Euler angles in degrees, applied in x, y, z order."), {0, 0, 0}, 1));
    const auto scale =
        type.add(Parameter::makeVector("scale", Text::tr("Scale"),
                                       Text::tr("A negative factor mirrors the mesh."), {1, 1, 1}, 0.01)
                     .hideOnNode());
    setMeshFilter(type, [=](const Mesh& mesh, const NodeContext& context) {
        return transformMesh(mesh, context.get(scale), context.get(rotation), context.get(translation),
                             context.progress);
    });
    return type;
}

NodeType declareJoinNode()
{
    NodeType type{.key = "join",
                  .label = Text::tr("Join"),
                  .help = Text::tr("Merges several meshes into one. Triangles are indexed in link order."),
                  .category = &categories::mesh};
    const auto meshes = type.add(sockets::makeMultiInput("meshes", sockets::mesh, Text::tr("Meshes")));
    type.setCompute(sockets::makeOutput("mesh", sockets::mesh), [=](const NodeContext& context) {
        const auto hasNamedObject = [](const Mesh& mesh) {
            return std::ranges::any_of(mesh.objects,
                                       [](const MeshObject& object) { return !object.name.empty(); });
        };
        std::vector<MeshInstance> instances;
        for (const auto& mesh : context.get(meshes))
            instances.push_back({mesh.get(), glm::dmat4(1), hasNamedObject(*mesh) ? "" : mesh->name});
        return makeValue(composeInstances(instances, context.progress));
    });
    return type;
}

NodeType declareScatterNode()
{
    const ScatterSettings defaults;
    NodeType type{.key = "scatter",
                  .label = Text::tr("Scatter"),
                  .help = Text::tr("Distributes instances of a mesh over the ground plane."),
                  .category = &categories::mesh};
    const auto instanceCount = type.add(Parameter::makeInteger(
        "count", Text::tr("Instances"), Text::tr("The total count."), defaults.instanceCount, 1, 1'000'000));
    const auto spacing = type.add(
        Parameter::makeReal("spacing", Text::tr("Spacing"),
                            Text::tr("The distance between grid points, as a multiple of the mesh width."),
                            defaults.spacing, 0, 1000, 0.1));
    const auto jitter = type.add(
        Parameter::makeReal("disorder", Text::tr("Jitter"),
                            Text::tr("The random variation of each instance's position, rotation and scale."),
                            defaults.jitter, 0, 1, 0.01));
    const auto seed = type.add(makeSeedParameter());
    setMeshFilter(type, [=](const Mesh& mesh, const NodeContext& context) {
        return scatterInstances(mesh,
                                {context.get(instanceCount), context.get(spacing), context.get(jitter),
                                 uint64_t(context.get(seed)), resolveUpAxis(mesh)},
                                context.progress);
    });
    return type;
}

NodeType declareHideObjectsNode()
{
    NodeType type{.key = "hide",
                  .label = Text::tr("Hide Objects"),
                  .help =
                      Text::tr("Excludes objects from a mesh. The remaining triangles keep their indices."),
                  .category = &categories::mesh};
    const auto objects = type.add(
        Parameter::makeOptionList("objects", Text::tr("Hidden"), Text::tr("The objects to exclude.")));
    const auto isolatedObjects = type.add(
        Parameter::makeOptionList("isolated", Text::tr("Isolated"),
                                  Text::tr("If any is selected, all other objects are excluded too.")));
    setMeshFilter(type, [=](const Mesh& mesh, const NodeContext& context) {
        Mesh result = filterObjects(
            mesh, {toObjectNames(context.get(objects)), toObjectNames(context.get(isolatedObjects))});
        // Hiding an object must not move the automatic camera to another part of an interior.
        if (const SceneLayout layout = getSceneLayout(mesh); mesh.viewpoints.empty())
            result.viewpoints = layout.getViewpoints(layout.up).interior;
        return result;
    });
    return type;
}

} // namespace raygrove::inline nodes
