#include "core/figure/style.h"
#include "core/io/box_file.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"

#include <glm/gtc/color_space.hpp>

namespace raygrove::inline nodes {

NodeType declareSaveBoxesNode()
{
    NodeType type{.key = "save_boxes",
                  .label = Text::tr("Save Boxes"),
                  .help = Text::tr("Writes the AABBs of a range of levels as OBJ or glTF lines, on request."),
                  .category = &categories::output};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto firstLevel = type.add(Parameter::makeInteger(
        "from", Text::tr("From level"), Text::tr("The first level of the range."), 0, 0, maxTreeDepth));
    const auto lastLevel = type.add(Parameter::makeInteger("level", Text::tr("To level"),
                                                           Text::tr("The last level of the range."),
                                                           BoxSettings().lastLevel, 0, maxTreeDepth));
    const auto convertsZUp = type.add(
        Parameter::makeBoolean(
            "z_up", Text::tr("Convert from Z up"),
            Text::tr("Turns the Z axis into Y, so that Blender shows the boxes on a PLY or STL mesh."), false)
            .hideOnNode());
    setFileWriter(type, getBoxFileExtensions(), [=](const WriteContext& context) {
        BoxFileOptions options{context.get(firstLevel), context.get(lastLevel), context.get(convertsZUp)};
        for (int level = 0; level <= options.lastLevel; ++level) {
            const QColor color = getLevelColor(level);
            options.levelColors.push_back(
                glm::convertSRGBToLinear(Vec3(color.redF(), color.greenF(), color.blueF())));
        }
        writeBoxes(*context.get(tree), options, context.target, context.progress);
    });
    return type;
}

} // namespace raygrove::inline nodes
