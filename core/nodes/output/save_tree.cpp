#include "core/io/tree_file.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareSaveTreeNode()
{
    NodeType type{.key = "save_tree",
                  .label = Text::tr("Save Tree"),
                  .help = Text::tr("Writes a tree's nodes as JSON or binary, on request."),
                  .category = &categories::output};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    setFileWriter(type, getTreeFileExtensions(), [=](const WriteContext& context) {
        writeTree(*context.get(tree), context.target, context.progress);
    });
    return type;
}

} // namespace raygrove::inline nodes
