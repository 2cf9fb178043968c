#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareRenderNode()
{
    const RenderSettings defaults;
    NodeType type{.key = "render",
                  .label = Text::tr("Render"),
                  .help = Text::tr("An image of the mesh, ray traced with the tree."),
                  .category = &categories::view,
                  .isInstant = true,
                  .family = "picture"};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto camera = type.add(sockets::makeOptionalCameraInput());
    const auto shading = type.add(Parameter::makeChoice<Shading>(
        "shading", Text::tr("Shading"), Text::tr("The shading mode."),
        {{Shading::Rendered, "rendered", Text::tr("Rendered"),
          Text::tr("Path traced, with soft shadows and indirect lighting.")},
         {Shading::Occlusion, "occlusion", Text::tr("Ambient occlusion"),
          Text::tr("The unoccluded fraction of the hemisphere at each point.")},
         {Shading::Normals, "normals", Text::tr("Normals"),
          Text::tr("The surface normal, encoded as a color.")},
         {Shading::Solid, "solid", Text::tr("Solid"), Text::tr("Plain shading, with no shadows.")},
         {Shading::Wireframe, "wireframe", Text::tr("Wireframe"), Text::tr("The edges of the triangles.")},
         {Shading::Leaves, "by_leaf", Text::tr("By leaf"), Text::tr("One color per leaf of the tree.")},
         {Shading::Ancestors, "by_ancestor", Text::tr("By ancestor"),
          Text::tr("One color per node at a given level.")},
         {Shading::Duplication, "duplication", Text::tr("By duplication"),
          Text::tr("The number of leaves that reference each triangle.")},
         {Shading::Objects, "by_object", Text::tr("By object"),
          Text::tr("One color per object of the scene.")}}));
    const auto ancestorLevel =
        type.add(Parameter::makeInteger("ancestor_level", Text::tr("Level"),
                                        Text::tr("The level whose nodes determine the colors."),
                                        defaults.ancestorLevel, 0, maxTreeDepth)
                     .markAsNavigation()
                     .enableIfEqual(shading, Shading::Ancestors));
    const auto isClay = type.add(
        Parameter::makeBoolean(
            "clay", Text::tr("Clay"),
            Text::tr("Replaces all materials, textures and vertex colors with a uniform gray."),
            defaults.clay)
            .enableIf([shading](const QJsonObject& values) {
                return shading.read(values) == Shading::Rendered || shading.read(values) == Shading::Solid;
            })
            .hideOnNode());
    const auto sampleCount = type.add(Parameter::makeInteger("samples", Text::tr("Samples"),
                                                             Text::tr("The max number of samples per pixel."),
                                                             defaults.sampleCount, 1, 65536)
                                          .hideOnNode());
    const auto isPathTraced = [shading](const QJsonObject& values) {
        return shading.read(values) == Shading::Rendered || shading.read(values) == Shading::Occlusion;
    };
    const auto denoise =
        type.add(Parameter::makeBoolean(
                     "denoise", Text::tr("Denoise"),
                     Text::tr("Filters the noise of the lighting, and preserves edges and textures. Never "
                              "applies to an invalid tree or one with deliberate bugs."),
                     defaults.denoise)
                     .enableIf(isPathTraced)
                     .hideOnNode());
    const auto adaptiveSampling =
        type.add(Parameter::makeBoolean("adaptive", Text::tr("Adaptive sampling"),
                                        Text::tr("Stops sampling a tile once it has converged."),
                                        defaults.adaptiveSampling)
                     .enableIf(isPathTraced)
                     .hideOnNode());
    const auto maxBounceCount =
        type.add(Parameter::makeInteger("bounces", Text::tr("Bounces"),
                                        Text::tr("The max number of diffuse bounces per path."),
                                        defaults.maxBounceCount, 0, 16)
                     .hideOnNode()
                     .enableIfEqual(shading, Shading::Rendered));
    const auto checksHits = type.add(
        Parameter::makeBoolean(
            "self_check", Text::tr("Self-check"),
            Text::tr("Compares a sample of the rays with brute force, and stops on a hit mismatch."), false)
            .hideOnNode());
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        const RenderSettings settings{context.get(shading),        context.get(sampleCount),
                                      context.get(maxBounceCount), context.get(checksHits),
                                      context.get(ancestorLevel),  context.get(isClay),
                                      context.get(denoise),        context.get(adaptiveSampling)};
        return makeValue(
            View{{ScenePanel{makeRenderRequest(context.get(tree), context.get(camera), settings)}}});
    });
    return type;
}

} // namespace raygrove::inline nodes
