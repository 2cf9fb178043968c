#include "core/io/mesh/mesh_writer.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareSaveMeshNode()
{
    NodeType type{.key = "save_mesh",
                  .label = Text::tr("Save Mesh"),
                  .help = Text::tr("Writes a mesh as OBJ, PLY, STL or OFF, on request."),
                  .category = &categories::output};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    setFileWriter(type, getWritableMeshExtensions(), [=](const WriteContext& context) {
        writeMesh(*context.get(mesh), context.target, context.progress);
    });
    return type;
}

} // namespace raygrove::inline nodes
