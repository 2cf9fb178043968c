#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareHitMismatchNode()
{
    NodeType type{.key = "disagreement",
                  .label = Text::tr("Hit Mismatch"),
                  .help =
                      Text::tr("Marks in red each pixel whose closest hit differs between the tree and the "
                               "reference, which is brute force or any tree that Raygrove built."),
                  .category = &categories::view,
                  .isInstant = true};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto reference =
        type.add(sockets::makeOptionalInput("reference", sockets::tree, Text::tr("Reference")));
    const auto camera = type.add(sockets::makeOptionalCameraInput());
    type.setCompute(sockets::makeOutput("view", sockets::view), [=](const NodeContext& context) {
        RenderRequest request =
            makeRenderRequest(context.get(tree), context.get(camera), RenderSettings{Shading::Mismatch});
        request.baselineTree = context.get(reference);
        if (!request.baselineTree)
            request.baselineTree = std::make_shared<const Tree>(buildTree(
                request.tree->mesh, request.tree->accelerator.hasInstances() ? "tlas" : "bvh-binned", {},
                context.progress));
        return makeValue(View{{ScenePanel{request}}});
    });
    type.requiresWorkerThread = [=](const NodeArguments& arguments) { return !arguments.get(reference); };
    return type;
}

} // namespace raygrove::inline nodes
