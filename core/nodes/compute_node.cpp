#include "core/nodes/compute_node.h"

#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

std::vector<Value> computeNode(const NodeSpec& node, InputValues inputs, Progress& progress,
                               const std::function<void(const QString&)>& addFileDependency)
{
    const NodeType& type = *getRegistry().find(node.type);
    for (const Input& input : type.inputs)
        inputs.try_emplace(input.key);
    const NodeInputs nodeInputs{&type, type.applyDefaults(node.parameters), std::move(inputs)};
    return type.compute({NodeArguments(nodeInputs), progress, addFileDependency});
}

} // namespace raygrove::inline nodes
