#include "core/figure/diagrams/planar_triangles.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareDrawingNode()
{
    NodeType type{.key = "drawing",
                  .label = Text::tr("Drawing"),
                  .help = Text::tr("A small 2D mesh, whose triangles you drag, add and remove in a 2D View."),
                  .category = &categories::input,
                  .isInstant = true,
                  .family = "scene"};
    const auto triangles =
        type.add(Parameter::makeString(
                     "triangles", Text::tr("Triangles"),
                     Text::tr("The x and y of three vertices per triangle. Semicolons separate triangles."),
                     "0.4 3.6 1.3 3.8 0.7 4.6; 1.5 4.1 2.3 3.5 2.4 4.5; 0.9 2.4 1.9 2.6 1.2 3.2; 0.5 0.4 1.4 "
                     "0.7 0.6 1.3; 1.8 0.5 2.7 0.4 2.2 1.4; 2.7 2.9 5.2 1.5 3.6 3.2; "
                     "4.3 3.8 5.2 3.6 4.9 4.6; 5.9 3.9 6.8 4.1 6.1 4.7; 6.8 3.1 7.7 3.4 7.3 4.1; 5.8 1.9 6.7 "
                     "2.1 6.1 2.8; 5.6 0.4 6.5 0.6 5.9 1.3; 6.9 0.7 7.7 0.5 7.4 1.5")
                     .hideOnNode());
    type.setCompute(sockets::makeOutput("mesh", sockets::mesh), [=](const NodeContext& context) {
        return makeValue(parseDrawing(context.get(triangles)));
    });
    return type;
}

} // namespace raygrove::inline nodes
