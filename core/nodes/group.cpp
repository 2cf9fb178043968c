#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareGroupNode()
{
    // Each group node extends this type with sockets of its own, and only its members are evaluated.
    return {.key = "group",
            .label = Text::tr("Group"),
            .help = Text::tr(
                "Contains other nodes, and has the sockets and parameters that they expose. Tab enters it."),
            .category = &categories::group,
            .isInstant = true};
}

} // namespace raygrove::inline nodes
