#include "core/nodes/memory_parameters.h"

namespace raygrove::inline nodes {

std::function<MemoryModel(const NodeArguments&)>
addMemoryModelParameters(NodeType& type, const Parameter::Condition& isEnabled)
{
    const auto addParameter = [&](const auto& parameter) {
        return type.add(parameter.enableIf(isEnabled).hideOnNode());
    };
    auto nodeSizeParameter = Parameter::makeOptionalReal(
        "node_size", Text::tr("Node size (bytes)"),
        Text::tr("Automatic is the tree's own: 32 for a BVH, less if it is quantized, and 12 for a KD-tree."),
        1, 1024, 1);
    nodeSizeParameter.kind = Parameter::Kind::Integer;
    const auto nodeSize = addParameter(nodeSizeParameter);
    const auto makeOrderChoice = [](NodeOrder order, const char* key, Text help) {
        return TypedChoice<NodeOrder>{order, key, getLabel(order), std::move(help)};
    };
    const auto nodeOrder = addParameter(Parameter::makeChoice<NodeOrder>(
        "node_order", Text::tr("Node order"), Text::tr("The order of the nodes in memory."),
        {makeOrderChoice(NodeOrder::AsBuilt, "built",
                         Text::tr("The tree's own order, in which siblings are adjacent.")),
         makeOrderChoice(NodeOrder::DepthFirst, "depth_first",
                         Text::tr("The first child follows its parent, as in pbrt.")),
         makeOrderChoice(NodeOrder::BreadthFirst, "breadth_first",
                         Text::tr("Level by level, with siblings adjacent.")),
         makeOrderChoice(NodeOrder::Shuffled, "shuffled",
                         Text::tr("A random order, as of nodes in a fragmented heap."))}));
    const auto lineSize = addParameter(Parameter::makeInteger(
        "line_size", Text::tr("Cache line size (bytes)"), Text::tr("64 on most CPUs, and 128 on most GPUs."),
        MemoryModel().lineSize, 16, 512));
    const auto cacheSize = addParameter(Parameter::makeInteger(
        "cache_size", Text::tr("Cache size (KiB)"),
        Text::tr("The capacity of the cache, which is 8-way set-associative with LRU replacement."),
        MemoryModel().cacheSize, 4, 4096));
    return [=](const NodeArguments& arguments) {
        return MemoryModel{
            arguments.get(nodeSize).transform([](double size) { return static_cast<int>(size); }),
            arguments.get(nodeOrder), arguments.get(lineSize), arguments.get(cacheSize)};
    };
}

} // namespace raygrove::inline nodes
