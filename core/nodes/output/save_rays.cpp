#include "core/analysis/ray_costs.h"
#include "core/io/ray_file.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareSaveRaysNode()
{
    NodeType type{.key = "save_rays",
                  .label = Text::tr("Save Rays"),
                  .help = Text::tr("Writes rays as CSV, on request."),
                  .category = &categories::output};
    const auto rays = type.add(sockets::makeInput("rays", sockets::rays));
    setFileWriter(type, {"csv"}, [=](const WriteContext& context) {
        const auto raySet = context.get(rays);
        writeRays(raySet->rays, raySet->offset, context.target, context.progress);
    });
    return type;
}

} // namespace raygrove::inline nodes
