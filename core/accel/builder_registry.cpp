#include "core/accel/builder_registry.h"

#include "core/accel/bvh/builders.h"
#include "core/accel/bvh/presplitting.h"
#include "core/accel/bvh/quantization.h"
#include "core/accel/grid/grid_builder.h"
#include "core/accel/kdtree/builders.h"
#include "core/accel/octree/octree_builder.h"
#include "core/accel/two_level/two_level_builder.h"
#include "core/base/error.h"
#include "core/base/strings.h"

#include <format>

namespace raygrove::inline accel {
namespace {

using BvhBuildFunction = Bvh (*)(BuildInput&, const BuildSettings&, Progress&);

/// Runs `build` with the stages that every BVH builder can have before and after it.
Bvh runBvhStages(BvhBuildFunction build, BuildInput input, BuildSettings settings, Progress& progress)
{
    if (!settings.allowsLeaf(settings.leafSize))
        settings.leafSize = settings.maxLeafSize;
    if (settings.presplitBudget > 0) {
        if (settings.device)
            throw Error(Text::tr("\"presplit\" is %1, but a build with \"device\" gpu requires 0.")
                            .arg(settings.presplitBudget));
        presplitTriangles(input, settings.presplitBudget, progress);
    }
    const double buildWeight = 1.0 / (1 + settings.reinsertionPassCount);
    Progress buildProgress(progress, buildWeight);
    Bvh bvh = build(input, settings, buildProgress);
    input.primRefs = {};
    if (settings.presplitBudget > 0)
        removeLeafDuplicates(bvh);
    if (settings.reinsertionPassCount > 0) {
        Progress reinsertionProgress(progress, 1 - buildWeight);
        bvh = reinsertSubtrees(bvh, input.isPlanar, settings, reinsertionProgress);
    }
    if (settings.branchingFactor > 2)
        bvh = collapseToWideBvh(std::move(bvh), settings.branchingFactor, input.isPlanar, progress);
    if (settings.quantizationBitCount > 0)
        quantizeBvh(bvh, settings.quantizationBitCount);
    return bvh;
}

template <BvhBuildFunction Build>
Accelerator runBvhBuilder(BuildInput input, const BuildSettings& settings, Progress& progress)
{
    return runBvhStages(Build, std::move(input), settings, progress);
}

std::vector<std::string_view> makeBvhPresetKeys()
{
    return {"depth", "width", "quantize"};
}

/// Passes on only the settings of makeBvhPresetKeys().
template <BvhBuildFunction Build>
Accelerator runBvhPreset(BuildInput input, const BuildSettings& settings, Progress& progress)
{
    return runBvhStages(Build, std::move(input),
                        {.maxDepth = settings.maxDepth,
                         .branchingFactor = settings.branchingFactor,
                         .quantizationBitCount = settings.quantizationBitCount},
                        progress);
}

template <KdTree (*Build)(BuildInput&, const BuildSettings&, Progress&)>
Accelerator runKdBuilder(BuildInput input, const BuildSettings& settings, Progress& progress)
{
    return Build(input, settings, progress);
}

/// Reads only the mesh of `input`.
Accelerator runTwoLevelBuilder(BuildInput input, const BuildSettings& settings, Progress& progress)
{
    return buildTwoLevelBvh(*input.clipper.mesh(), settings, progress);
}

std::vector<std::string_view> makeBvhKeys(std::vector<std::string_view> extraKeys)
{
    extraKeys.insert(extraKeys.end(),
                     {"leaf", "max_leaf", "depth", "presplit", "reinsert", "width", "quantize"});
    return extraKeys;
}

std::vector<std::string_view> makeKdKeys(std::vector<std::string_view> extraKeys)
{
    extraKeys.insert(extraKeys.end(), {"leaf", "depth"});
    return extraKeys;
}

} // namespace

std::span<const Builder> getBuilders()
{
    using enum CandidateSet;
    static const std::vector<Builder> builders{
        {"brute",
         "",
         Text::tr("Brute force"),
         Text::tr("Brute force"),
         Text(),
         {},
         SelectedSplit,
         [](BuildInput, const BuildSettings&, Progress&) { return Accelerator(); }},
        {"bvh", "midpoint", Text::tr("Spatial median"), Text::tr("BVH, spatial median"),
         Text::tr("Splits at the midpoint of the longest axis of the centroid bounds."), makeBvhKeys({}),
         SpatialMedian, runBvhBuilder<buildMidpointBvh>},
        {"bvh", "median", Text::tr("Object median"), Text::tr("BVH, object median"),
         Text::tr("Splits at the median centroid on the longest axis, into equal triangle counts."),
         makeBvhKeys({}), SelectedSplit, runBvhBuilder<buildMedianBvh>},
        {"bvh", "sweep", Text::tr("Sweep SAH"), Text::tr("BVH, sweep SAH"),
         Text::tr("Evaluates the SAH for every split candidate on all three axes."),
         makeBvhKeys({"ct", "ci"}), AllEvents, runBvhBuilder<buildSweepBvh>},
        {"bvh", "binned", Text::tr("Binned SAH"), Text::tr("BVH, binned SAH"),
         Text::tr("Evaluates the SAH at the boundaries of uniform bins."), makeBvhKeys({"ct", "ci", "bins"}),
         BinBoundaries, runBvhBuilder<buildBinnedBvh>},
        {"bvh", "morton", Text::tr("LBVH (Morton)"), Text::tr("BVH, LBVH"),
         Text::tr("Sorts by Morton code and splits at the highest differing bit."), makeBvhKeys({"device"}),
         SelectedSplit, runBvhBuilder<buildLbvh>},
        {"bvh", "ploc", Text::tr("PLOC"), Text::tr("BVH, PLOC"),
         Text::tr("Merges mutual nearest-neighbor clusters bottom-up."), makeBvhKeys({"ct", "ci", "radius"}),
         SelectedSplit, runBvhBuilder<buildPlocBvh>},
        {"bvh", "spatial", Text::tr("SBVH"), Text::tr("BVH, SBVH"),
         Text::tr("Binned SAH with spatial splits, which clip straddling triangles."),
         makeBvhKeys({"ct", "ci", "bins"}), BinBoundaries, runBvhBuilder<buildSbvh>},
        {"bvh", "pbrt", Text::tr("pbrt-v4 preset"), Text::tr("BVH, pbrt-v4 preset"),
         Text::tr(
             "The SAH over 12 buckets on the longest axis, with Ct 0.5 and leaves of at most 4 triangles."),
         makeBvhPresetKeys(), SelectedSplit, runBvhPreset<buildPbrtBvh>, pbrtBvhSahModel},
        {"bvh", "bikker", Text::tr("Bikker preset"), Text::tr("BVH, Bikker preset"),
         Text::tr("How to Build a BVH, part 3: the SAH over 8 bins on each axis, with no traversal cost."),
         makeBvhPresetKeys(), SelectedSplit, runBvhPreset<buildBikkerBvh>, bikkerSahModel},
        {"bvh", "shirley", Text::tr("Shirley preset"), Text::tr("BVH, Shirley preset"),
         Text::tr("Ray Tracing: The Next Week: the median of the AABB minima on the node's longest axis, "
                  "with leaves of 2."),
         makeBvhPresetKeys(), SelectedSplit, runBvhPreset<buildShirleyBvh>},
        {"kd", "cycle", Text::tr("Round-robin axes"), Text::tr("KD-tree, round-robin axes"),
         Text::tr("Splits each cell at its midpoint, cycling through x, y and z."), makeKdKeys({}),
         SelectedSplit, runKdBuilder<buildCycleKdTree>},
        {"kd", "midpoint", Text::tr("Spatial median"), Text::tr("KD-tree, spatial median"),
         Text::tr("Splits each cell at the midpoint of its longest axis."), makeKdKeys({}), SpatialMedian,
         runKdBuilder<buildMidpointKdTree>},
        {"kd", "binned", Text::tr("Binned SAH"), Text::tr("KD-tree, binned SAH"),
         Text::tr("Evaluates the SAH at the boundaries of uniform bins."),
         makeKdKeys({"ct", "ci", "bins", "bonus", "lookahead"}), BinBoundaries,
         runKdBuilder<buildBinnedKdTree>},
        {"kd", "sah", Text::tr("Exact SAH"), Text::tr("KD-tree, exact SAH"),
         Text::tr("Evaluates the SAH at the bounds of every clipped triangle (perfect splits)."),
         makeKdKeys({"ct", "ci", "bonus", "lookahead"}), AllEvents, runKdBuilder<buildSahKdTree>},
        {"kd",
         "pbrt",
         Text::tr("pbrt-v4 preset"),
         Text::tr("KD-tree, pbrt-v4 preset"),
         Text::tr("The SAH at the unclipped triangle bounds on the longest axis, with Ci 5, a bonus of 0.5 "
                  "and two bad splits allowed."),
         {"depth"},
         SelectedSplit,
         runKdBuilder<buildPbrtKdTree>,
         pbrtKdSahModel},
        {"grid",
         "",
         Text::tr("Uniform grid"),
         Text::tr("Uniform grid"),
         Text(),
         {"density"},
         SelectedSplit,
         [](BuildInput input, const BuildSettings& settings, Progress& progress) {
             return Accelerator(buildGrid(input, settings, progress));
         }},
        {"octree",
         "",
         Text::tr("Octree"),
         Text::tr("Octree"),
         Text(),
         {"leaf", "depth"},
         SelectedSplit,
         [](BuildInput input, const BuildSettings& settings, Progress& progress) {
             return Accelerator(buildOctree(input, settings, progress));
         }},
        {"tlas", "", Text::tr("Two-level BVH"), Text::tr("Two-level BVH"), Text(),
         makeBvhKeys({"ct", "ci", "bins", "radius", "rebraid"}), SelectedSplit, runTwoLevelBuilder},
    };
    return builders;
}

Accelerator Builder::buildForMesh(const Mesh& mesh, const BuildSettings& settings, Progress& progress) const
{
    return build(kind == TwoLevelBvh::traits.key ? BuildInput{.clipper = PrimitiveClipper(mesh)}
                                                 : BuildInput::fromMesh(mesh, progress),
                 settings, progress);
}

std::string Builder::name() const
{
    return rule.empty() ? std::string(kind) : std::format("{}-{}", kind, rule);
}

bool Builder::usesSetting(std::string_view key) const
{
    return std::ranges::contains(settingKeys, key);
}

SahModel Builder::getSahModel(const BuildSettings& settings) const
{
    return {usesSetting("ct") ? settings.traversalCost : fixedSahModel.traversalCost,
            usesSetting("ci") ? settings.intersectionCost : fixedSahModel.intersectionCost,
            usesSetting("bonus") ? settings.emptyBonus : fixedSahModel.emptyBonus};
}

std::vector<std::string> getBuilderNames()
{
    return getBuilders() | std::views::transform(&Builder::name) | std::ranges::to<std::vector>();
}

const Builder& getBuilder(std::string_view name)
{
    const std::span builders = getBuilders();
    const auto builder = std::ranges::find(builders, name, &Builder::name);
    if (builder == builders.end())
        throw Error(Text::tr("Unknown builder \"%1\"; expected one of: %2.")
                        .arg(std::string(name))
                        .arg(joinStrings(getBuilderNames(), ", ")));
    return *builder;
}

const Builder& getDefaultBuilder(const Mesh& mesh)
{
    return getBuilder(mesh.isFlattened() ? "bvh-binned" : TwoLevelBvh::traits.key);
}

const Builder& getDefaultBuilder(const Accelerator& accelerator)
{
    return getBuilder(accelerator.hasSplitPlanes() ? "kd-sah" : "bvh-binned");
}

} // namespace raygrove::inline accel
