#include "tests/benchmarks/cases.h"
#include "tests/support/embree_scene.h"

namespace raygrove {

Measurement benchmarkBuild(const BenchmarkInput& input, std::string_view builder)
{
    std::pair quality(RTC_BUILD_QUALITY_MEDIUM, "MEDIUM");
    if (builder == "bvh-morton")
        quality = {RTC_BUILD_QUALITY_LOW, "LOW"};
    if (builder == "bvh-spatial")
        quality = {RTC_BUILD_QUALITY_HIGH, "HIGH"};

    EmbreeScene embree(*input.mesh);
    std::optional<Tree> tree;
    const auto build = [&] {
        Progress progress;
        tree = buildTree(input.mesh, builder, {}, progress);
    };
    const auto makeBaseline = [&](RTCSceneFlags flags) {
        return BenchmarkVariant{quality.second, [&, flags] { embree.build(quality.first, flags); },
                                [&] { embree.clear(); }, flags == RTC_SCENE_FLAG_ROBUST};
    };
    std::vector baselines{makeBaseline(RTC_SCENE_FLAG_NONE)};
    // Embree does not support RTC_BUILD_QUALITY_HIGH together with RTC_SCENE_FLAG_ROBUST.
    if (quality.first != RTC_BUILD_QUALITY_HIGH)
        baselines.push_back(makeBaseline(RTC_SCENE_FLAG_ROBUST));
    return compareTimings({"", build, [&] { tree.reset(); }}, baselines, input.mesh->triangleCount());
}

} // namespace raygrove
