#include "core/analysis/verification.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/tables/tables.h"

namespace raygrove::inline nodes {

NodeType declareVerifyNode()
{
    NodeType type{.key = "verify",
                  .label = Text::tr("Verify"),
                  .help =
                      Text::tr("Validates each tree's structure, and compares its hits with brute force."),
                  .category = &categories::analysis};
    Input treesInput = sockets::makeTreesInput();
    treesInput.acceptsFailures = true;
    const auto trees = type.add(sockets::makeValuesInput(treesInput));
    const auto rayCount = type.add(Parameter::makeInteger(
        "rays", Text::tr("Rays"), Text::tr("Random rays, and rays aimed at vertices, edges and faces."), 4000,
        1, 10'000'000));
    const auto seed = type.add(makeSeedParameter());
    const auto maxSah = type.add(
        Parameter::makeOptionalReal("max_sah", Text::tr("Max SAH cost"),
                                    Text::tr("A tree with a higher SAH cost fails verification."), 0, 1e12, 1)
            .hideOnNode());
    const auto device = type.add(makeDeviceParameter());
    type.setCompute(sockets::makeOutput("table", sockets::table), [=](const NodeContext& context) {
        const VerificationOptions options{static_cast<size_t>(context.get(rayCount)),
                                          static_cast<uint64_t>(context.get(seed)), context.get(maxSah),
                                          context.get(device)};
        const std::vector<Value> inputs = context.get(trees);
        std::vector<TreeVerification> verifications;
        for (const Value& input : inputs) {
            Progress treeProgress(context.progress, 1.0 / inputs.size());
            if (input.error)
                verifications.push_back({input.summary, std::unexpected(*input.error)});
            else
                verifications.push_back(
                    {input.as<Tree>()->label(), verifyTree(*input.as<Tree>(), options, treeProgress)});
        }
        const Table table = makeVerificationTable(verifications, options.device);
        auto value = makeValue(table);
        value.hasWarning = table.checkStatus != CheckStatus::Pass;
        value.summary = value.hasWarning ? table.notes.front() : Text::tr("Every check passed");
        return value;
    });
    return type;
}

} // namespace raygrove::inline nodes
