#include "core/accel/tree_origin.h"

#include "core/base/overloaded.h"

#include <fmt/format.h>

namespace raygrove::inline accel {
namespace {

namespace operations = tree_operations;

/// Calls `visitor(info, formattedValue)` for each setting that affects `build` and is not at its default.
void forEachChangedSetting(const TreeBuild& build, const auto& visitor)
{
    for (const BuildSettingInfo& info : getBuildSettingInfos())
        if (const auto value = info.getValue(build.settings);
            value && value != info.getValue({}) && build.builder->usesSetting(info.key))
            visitor(info, fmt::format("{}", *value));
}

Text formatBuildLabel(const TreeBuild& build)
{
    Text label = build.builder->title;
    if (build.settings.tlasBuilder)
        label = Text::tr("%1, TLAS: %2").arg(label).arg(build.settings.tlasBuilder->label);
    if (build.settings.blasBuilder)
        label = Text::tr("%1, BLAS: %2").arg(label).arg(build.settings.blasBuilder->label);
    if (build.settings.usesObjectsAsInstances)
        label = Text::tr("%1, objects as instances").arg(label);
    forEachChangedSetting(build, [&](const BuildSettingInfo& info, const std::string& value) {
        label = info.titlePattern.arg(label).arg(value);
    });
    const BuildDevice* device = build.settings.device;
    return device ? Text::tr("%1, on %2").arg(label).arg(device->getName()) : label;
}

std::string formatBuildSpec(const TreeBuild& build)
{
    std::string spec = build.builder->name();
    char separator = ':';
    const auto appendSetting = [&](const char* key, const std::string& value) {
        spec += fmt::format("{}{}={}", std::exchange(separator, ','), key, value);
    };
    if (build.settings.tlasBuilder)
        appendSetting("top", build.settings.tlasBuilder->name());
    if (build.settings.blasBuilder)
        appendSetting("blas", build.settings.blasBuilder->name());
    if (build.settings.usesObjectsAsInstances)
        appendSetting("instances", "objects");
    forEachChangedSetting(build, [&](const BuildSettingInfo& info, const std::string& value) {
        appendSetting(info.key, value);
    });
    if (build.settings.device)
        appendSetting("device", "gpu");
    return spec;
}

Text formatDerivedLabel(const Text& parent, const TreeOperation& operation)
{
    return std::visit(
        Overloaded{[&](const operations::Truncate&) { return parent; },
                   [&](const operations::ExtractSubtree& subtree) {
                       return Text::tr("%1, node %2").arg(parent).arg(subtree.nodeNumber);
                   },
                   [&](const operations::ExtractBlas& blas) {
                       return Text::tr("%1, BLAS %2").arg(parent).arg(blas.index);
                   },
                   [&](const operations::EditSplit&) { return Text::tr("%1, edited").arg(parent); },
                   [&](const operations::Update& update) {
                       return Text::tr("%1: %2").arg(parent).arg(update.strategy);
                   },
                   [&](const operations::InjectFaults&) { return Text::tr("%1, with bugs").arg(parent); },
                   [](const operations::Rename& rename) { return rename.label; }},
        operation);
}

bool preservesSpec(const TreeOperation& operation)
{
    const auto* update = std::get_if<operations::Update>(&operation);
    return update ? update->isRebuild : std::holds_alternative<operations::Rename>(operation);
}

} // namespace

TreeOrigin TreeOrigin::derive(TreeOperation operation) const
{
    // A name replaces the previous one, and an empty name restores the generated label.
    const auto* rename = std::get_if<operations::Rename>(&operation);
    const auto* derivation = std::get_if<Derivation>(&m_source);
    const TreeOrigin& parent =
        rename && derivation && std::holds_alternative<operations::Rename>(derivation->operation)
            ? *derivation->parent
            : *this;
    if (rename && rename->label.isEmpty())
        return parent;
    return TreeOrigin(Derivation{std::make_shared<const TreeOrigin>(parent), std::move(operation)});
}

Text TreeOrigin::label() const
{
    return std::visit(Overloaded{[](const TreeBuild& build) { return formatBuildLabel(build); },
                                 [](const TreeImport& file) {
                                     return Text::fromLiteral(file.name.empty() ? file.fileName : file.name);
                                 },
                                 [](const Derivation& derivation) {
                                     return formatDerivedLabel(derivation.parent->label(),
                                                               derivation.operation);
                                 }},
                      m_source);
}

std::string TreeOrigin::spec() const
{
    return std::visit(Overloaded{[](const TreeBuild& build) { return formatBuildSpec(build); },
                                 [](const TreeImport& file) { return "file:" + file.fileName; },
                                 [](const Derivation& derivation) {
                                     return preservesSpec(derivation.operation) ? derivation.parent->spec()
                                                                                : std::string();
                                 }},
                      m_source);
}

const TreeBuild* TreeOrigin::findBuild() const
{
    const auto* derivation = std::get_if<Derivation>(&m_source);
    return derivation ? derivation->parent->findBuild() : std::get_if<TreeBuild>(&m_source);
}

SahModel TreeOrigin::sahModel() const
{
    const TreeBuild* build = findBuild();
    return build ? build->builder->getSahModel(build->settings) : reportedSahModel;
}

const TreeOrigin& TreeOrigin::getStructuralOrigin() const
{
    const auto* derivation = std::get_if<Derivation>(&m_source);
    return derivation && (std::holds_alternative<operations::InjectFaults>(derivation->operation) ||
                          std::holds_alternative<operations::Rename>(derivation->operation))
               ? derivation->parent->getStructuralOrigin()
               : *this;
}

std::optional<double> TreeOrigin::buildSeconds() const
{
    const double seconds = std::visit(Overloaded{[](const TreeBuild& build) { return build.seconds; },
                                                 [](const TreeImport& file) { return file.buildSeconds; },
                                                 [](const Derivation&) { return 0.0; }},
                                      getStructuralOrigin().m_source);
    return seconds > 0 ? std::optional(seconds) : std::nullopt;
}

std::optional<uint32_t> TreeOrigin::lastSplitNode() const
{
    const auto* derivation = std::get_if<Derivation>(&getStructuralOrigin().m_source);
    const auto* truncation = derivation ? std::get_if<operations::Truncate>(&derivation->operation) : nullptr;
    return truncation ? truncation->lastSplitNode : std::nullopt;
}

} // namespace raygrove::inline accel
