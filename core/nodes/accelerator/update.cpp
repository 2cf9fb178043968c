#include "core/editing/tree_update.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/scene/motion.h"

namespace raygrove::inline nodes {

NodeType declareUpdateNode()
{
    const auto makeStrategyChoice = [](const char* key, UpdateStrategy strategy) {
        return TypedChoice<UpdateStrategy>{strategy, key, getLabel(strategy, 0)};
    };
    NodeType type{.key = "update",
                  .label = Text::tr("Update"),
                  .help = Text::tr("Updates a tree built for the rest pose to one frame of the animation."),
                  .category = &categories::accelerator};
    const auto restTree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto animation = type.add(sockets::makeInput("motion", sockets::motion));
    const auto frame = type.add(Parameter::makeInteger("frame", Text::tr("Frame", "of a motion"),
                                                       Text::tr("Frame 0 is the rest pose."), 0, 0, 1000)
                                    .markAsNavigation());
    const auto strategy = type.add(Parameter::makeChoice<UpdateStrategy>(
        "upkeep", Text::tr("Update strategy"), Text::tr("How the tree is updated in each frame."),
        {makeStrategyChoice("nothing", UpdateStrategy::NoUpdate),
         makeStrategyChoice("refit", UpdateStrategy::RefitAll),
         makeStrategyChoice("paths", UpdateStrategy::RefitPaths),
         makeStrategyChoice("rebuild", UpdateStrategy::Rebuild),
         {UpdateStrategy::PeriodicRebuild, "sometimes", Text::tr("Periodic rebuild")}},
        "refit"));
    const auto period =
        type.add(makeRebuildPeriodParameter().enableIfEqual(strategy, UpdateStrategy::PeriodicRebuild));
    type.setCompute(
        std::tuple{sockets::makeOutput("tree", sockets::tree), sockets::makeOutput("mesh", sockets::mesh)},
        [=](const NodeContext& context) {
            Motion motion = *context.get(animation);
            motion.frame = std::min(context.get(frame), motion.lastFrame);
            Tree tree = updateTree(*context.get(restTree), motion, context.get(strategy), context.get(period),
                                   context.progress);
            const auto mesh = makeValue(tree.mesh);
            return std::tuple{makeValue(std::move(tree)), mesh};
        });
    return type;
}

} // namespace raygrove::inline nodes
