#include "core/trace/two_level/two_level_data.h"

#include "core/base/parallel.h"
#include "core/geometry/watertight.h"

#include <algorithm>
#include <ranges>

namespace raygrove::inline trace {
namespace {

std::shared_ptr<const std::vector<BlasData>> buildBlasData(const std::vector<TreeStructure>& blases,
                                                           const Progress& progress)
{
    auto blasData = std::make_shared<std::vector<BlasData>>(blases.size());
    parallelFor(blases.size(), 1, progress, [&](size_t index) {
        (*blasData)[index].margins = computeBlasMargins(blases[index]);
        (*blasData)[index].depth = blases[index].accelerator.computeDepth();
    });
    return blasData;
}

void computeEntryMargins(const TwoLevelBvh& tree, TwoLevelData& data, const Progress& progress)
{
    data.entryMargins.resize(tree.entries.size());
    parallelFor(tree.entries.size(), 1024, progress, [&](size_t index) {
        const TlasEntry& entry = tree.entries[index];
        const Instance& instance = tree.getInstance(entry);
        const float objectMargin = (*data.blasData)[instance.prototype].margins[entry.blasNode];
        const glm::mat3 linear(instance.objectToWorld);
        const float maxStretch =
            getMaxComponent(glm::abs(linear[0]) + glm::abs(linear[1]) + glm::abs(linear[2]));
        data.entryMargins[index] = maxStretch * objectMargin +
                                   2 * instance.computeTransformError(tree.getObjectBounds(entry)) +
                                   tree.entryPadding;
    });
}

void buildWideBlases(const TwoLevelBvh& tree, TwoLevelData& data, const TwoLevelData* previous,
                     const Progress& progress)
{
    for (const TlasEntry& entry : tree.entries)
        data.wideBlases.try_emplace({tree.getInstance(entry).prototype, entry.blasNode});
    const auto slots = data.wideBlases | std::views::transform([](auto& slot) { return &slot; }) |
                       std::ranges::to<std::vector>();
    parallelFor(slots.size(), 1, progress, [&](size_t index) {
        auto& [key, wideTree] = *slots[index];
        wideTree = previous && previous->wideBlases.contains(key)
                       ? previous->wideBlases.at(key)
                       : std::make_shared<const WideTree>(
                             buildWideSubtree((*tree.blases)[key.first], key.second, progress));
    });
    for (const auto& wideTree : data.wideBlases | std::views::values)
        data.maxWideBlasDepth = std::max(data.maxWideBlasDepth, wideTree->depth);
}

} // namespace

const TwoLevelBvh& requireTwoLevel(const Tree& tree)
{
    if (const auto* twoLevel = tree.accelerator.getIf<TwoLevelBvh>())
        return *twoLevel;
    throw Error(Text::tr("\"%1\" has no instances and no BLAS; expected a two-level BVH.").arg(tree.label()));
}

size_t TwoLevelData::byteCount() const
{
    size_t total =
        wideTlas.byteCount() + std::span(wideEntries).size_bytes() + std::span(worldToObject).size_bytes();
    for (const auto& wideTree : wideBlases | std::views::values)
        total += wideTree->byteCount();
    return total;
}

std::unique_ptr<const TwoLevelData> buildTwoLevelData(const TwoLevelBvh& tree, bool withWideTrees,
                                                      const TwoLevelData* previous, const Progress& progress)
{
    if (previous && previous->blases != tree.blases)
        previous = nullptr;
    auto data = std::make_unique<TwoLevelData>();
    data->blases = tree.blases;
    data->firstBlasLevel = tree.computeFirstBlasLevel();
    data->blasData = previous ? previous->blasData : buildBlasData(*tree.blases, progress);
    for (const Instance& instance : tree.instancing->instances) {
        data->worldToObject.push_back(instance.computeWorldToObject());
        data->relativeMargin = std::max(data->relativeMargin,
                                        2 * distanceRelativeError * float(instance.computeConditionNumber()));
    }
    computeEntryMargins(tree, *data, progress);
    if (!withWideTrees)
        return data;

    buildWideBlases(tree, *data, previous, progress);
    data->wideEntries.resize(tree.tlas.primIndices.size());
    data->wideTlas = buildWideTlas(tree.tlas, progress, [&](size_t leaf, uint32_t entryIndex) {
        const TlasEntry& entry = tree.entries[entryIndex];
        const Instance& instance = tree.getInstance(entry);
        data->wideEntries[leaf] = {data->worldToObject[entry.instance], instance.firstTriangle,
                                   data->wideBlases.at({instance.prototype, entry.blasNode}).get()};
        return data->entryMargins[entryIndex];
    });
    return data;
}

} // namespace raygrove::inline trace
