// The nodes that build an accelerator. Their parameters are generated from the builder
// registry and the table of build settings.

#include "core/accel/builder_registry.h"
#include "core/accel/two_level/two_level_builder.h"
#include "core/gpu/gpu.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/tree_name.h"
#include "core/scene/instances.h"

namespace raygrove::inline nodes {
namespace {

/// All settings are read as an optional double, which BuildSettingInfo::setValue() converts.
TypedParameter<std::optional<double>> makeSettingParameter(const BuildSettingInfo& info)
{
    auto parameter =
        Parameter::makeOptionalReal(info.key, info.label, info.help, info.min, info.max, info.step);
    if (info.isInteger())
        parameter.kind = Parameter::Kind::Integer;
    if (const std::optional<double> defaultValue = info.getValue({}))
        parameter.defaultValue = *defaultValue;
    parameter.isVisibleOnNode = &info == &getBuildSettingInfos().front();
    return parameter;
}

using SettingHandles =
    std::vector<std::pair<const BuildSettingInfo*, ParameterHandle<std::optional<double>>>>;

BuildSettings readBuildSettings(const SettingHandles& handles, const NodeContext& context)
{
    BuildSettings settings;
    for (const auto& [info, handle] : handles)
        if (const std::optional<double> value = context.get(handle))
            info->setValue(settings, *value);
    return settings;
}

/// The default builder is read as null, as in `BuildSettings`.
TypedParameter<const Builder*> makeLevelBuilderParameter(const QString& key, const Text& label,
                                                         const Text& help, bool (*isEligible)(const Builder&))
{
    std::vector<TypedChoice<const Builder*>> choices;
    for (const Builder& builder : getBuilders())
        if (isEligible(builder))
            choices.push_back({builder.name() == defaultLevelBuilderName ? nullptr : &builder,
                               QString::fromStdString(builder.name()), builder.label, builder.help});
    return Parameter::makeChoice(key, label, help, choices, QString::fromUtf8(defaultLevelBuilderName));
}

/// `key` is the node type, and also the `kind` of its builders.
NodeType makeAcceleratorNode(const QString& key, const QString& defaultRule, const Text& label,
                             const Text& help)
{
    NodeType type{.key = key,
                  .label = label,
                  .help = help,
                  .category = &categories::accelerator,
                  .family = "accelerator"};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    std::vector<TypedChoice<const Builder*>> choices;
    for (const Builder& builder : getBuilders())
        if (builder.kind == key.toStdString())
            choices.push_back({&builder, QString::fromUtf8(builder.rule), builder.label, builder.help});
    const auto rule = type.add(Parameter::makeChoice(
        "rule", Text::tr("Builder"), Text::tr("The algorithm that builds the tree."), choices, defaultRule));

    const auto addIfUsed =
        [&]<class Data>(const TypedParameter<Data>& parameter) -> std::optional<ParameterHandle<Data>> {
        const std::string settingKey = parameter.key.toStdString();
        if (std::ranges::none_of(choices,
                                 [&](const auto& choice) { return choice.value->usesSetting(settingKey); }))
            return std::nullopt;
        return type.add(parameter.enableIf(
            [=](const QJsonObject& values) { return rule.read(values)->usesSetting(settingKey); }));
    };
    SettingHandles settingHandles;
    for (const BuildSettingInfo& info : getBuildSettingInfos())
        if (const auto handle = addIfUsed(makeSettingParameter(info)))
            settingHandles.emplace_back(&info, *handle);
    const auto device = addIfUsed(makeDeviceParameter());

    const TreeName name(type);
    type.setCompute(sockets::makeOutput("tree", sockets::tree), [=](const NodeContext& context) {
        const Builder& builder = *context.get(rule);
        BuildSettings settings = readBuildSettings(settingHandles, context);
        if (device && builder.usesSetting("device") && context.get(*device) == Device::Gpu)
            settings.device = &gpuBuildDevice;
        return makeValue(
            name.applyTo(Tree::fromBuilder(context.get(mesh), builder, settings, context.progress), context));
    });
    return type;
}

/// `key` is the node type, and also the name of its only builder.
NodeType makeCellNode(const QString& key, const Text& label, const Text& help)
{
    NodeType type{.key = key,
                  .label = label,
                  .help = help,
                  .category = &categories::accelerator,
                  .family = "accelerator"};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    const Builder& builder = getBuilder(key.toStdString());
    SettingHandles settingHandles;
    for (const std::string_view settingKey : builder.settingKeys) {
        const BuildSettingInfo* info = findBuildSetting(settingKey);
        auto parameter = makeSettingParameter(*info);
        parameter.isVisibleOnNode = settingHandles.empty();
        settingHandles.emplace_back(info, type.add(parameter));
    }
    const TreeName name(type);
    type.setCompute(sockets::makeOutput("tree", sockets::tree), [=, &builder](const NodeContext& context) {
        return makeValue(
            name.applyTo(Tree::fromBuilder(context.get(mesh), builder,
                                           readBuildSettings(settingHandles, context), context.progress),
                         context));
    });
    return type;
}

} // namespace

NodeType declareBvhNode()
{
    return makeAcceleratorNode(
        "bvh", "binned", Text::tr("BVH"),
        Text::tr("A bounding volume hierarchy: partitions the primitives, so AABBs may overlap."));
}

NodeType declareKdTreeNode()
{
    return makeAcceleratorNode(
        "kd", "sah", Text::tr("KD-Tree"),
        Text::tr("Partitions space, so several cells may reference the same primitive."));
}

NodeType declareGridNode()
{
    return makeCellNode("grid", Text::tr("Uniform Grid"),
                        Text::tr("Equal cells, which a ray visits in order with a 3D-DDA."));
}

NodeType declareOctreeNode()
{
    return makeCellNode(
        "octree", Text::tr("Octree"),
        Text::tr("Halves each cell along all axes at once. For a 2D mesh, it is a quadtree."));
}

NodeType declareTwoLevelNode()
{
    NodeType type{
        .key = "tlas",
        .label = Text::tr("Two-Level BVH"),
        .help = Text::tr("A top-level BVH (TLAS) over instances, with a bottom-level BVH (BLAS) for each "
                         "mesh. Leaf size and the other BVH settings apply to the BLASes."),
        .category = &categories::accelerator,
        .family = "accelerator"};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    const auto tlasBuilder = type.add(makeLevelBuilderParameter(
        "top", Text::tr("TLAS builder"), Text::tr("The algorithm that builds the tree over the instances."),
        canBuildTlas));
    const auto blasBuilder = type.add(makeLevelBuilderParameter(
        "blas", Text::tr("BLAS builder"), Text::tr("The algorithm that builds the tree of each mesh."),
        canBuildBlas));
    const auto usesObjects =
        type.add(Parameter::makeChoice<bool>(
                     "instances", Text::tr("Instances"), Text::tr("What the leaves of the TLAS hold."),
                     {{false, "scene", Text::tr("From the scene"),
                       Text::tr("The scene's instances, or its objects if it has none.")},
                      {true, "objects", Text::tr("One per object"),
                       Text::tr("Each object gets a BLAS of its own, in world space.")}})
                     .hideOnNode());
    const Builder& builder = getBuilder(TwoLevelBvh::traits.key);
    SettingHandles settingHandles;
    for (const BuildSettingInfo& info : getBuildSettingInfos()) {
        if (!builder.usesSetting(info.key))
            continue;
        auto parameter = makeSettingParameter(info);
        const bool isOfBlas = std::ranges::any_of(getBuilders(), [&](const Builder& other) {
            return canBuildBlas(other) && other.usesSetting(info.key);
        });
        parameter.isVisibleOnNode = !isOfBlas;
        settingHandles.emplace_back(&info, type.add(parameter.enableIf([=, &info](const QJsonObject& values) {
            const Builder* selected = blasBuilder.read(values);
            return !isOfBlas || !selected || selected->usesSetting(info.key);
        })));
    }
    const TreeName name(type);
    type.setCompute(sockets::makeOutput("tree", sockets::tree), [=, &builder](const NodeContext& context) {
        BuildSettings settings = readBuildSettings(settingHandles, context);
        settings.tlasBuilder = context.get(tlasBuilder);
        settings.blasBuilder = context.get(blasBuilder);
        settings.usesObjectsAsInstances = context.get(usesObjects);
        return makeValue(
            name.applyTo(Tree::fromBuilder(context.get(mesh), builder, settings, context.progress), context));
    });
    return type;
}

NodeType declareExtractBlasNode()
{
    NodeType type{.key = "extract_blas",
                  .label = Text::tr("Extract BLAS"),
                  .help = Text::tr("One BLAS of a two-level BVH as a tree of its own, in object space."),
                  .category = &categories::accelerator};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto index = type.add(Parameter::makeInteger(
        "blas", Text::tr("BLAS"), Text::tr("Its index, as in the table of BLASes."), 0, 0, maxInstanceCount));
    type.setCompute(sockets::makeOutput("tree", sockets::tree), [=](const NodeContext& context) {
        return makeValue(extractBlas(*context.get(tree), context.get(index), context.progress));
    });
    return type;
}

NodeType declareBruteForceNode()
{
    NodeType type{.key = "brute",
                  .label = Text::tr("Brute Force"),
                  .help = Text::tr("No accelerator: every ray tests every triangle."),
                  .category = &categories::accelerator,
                  .family = "accelerator"};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    const TreeName name(type);
    type.setCompute(sockets::makeOutput("tree", sockets::tree), [=](const NodeContext& context) {
        return makeValue(name.applyTo(buildTree(context.get(mesh), "brute", {}, context.progress), context));
    });
    return type;
}

} // namespace raygrove::inline nodes
