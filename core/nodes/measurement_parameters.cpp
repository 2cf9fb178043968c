#include "core/nodes/measurement_parameters.h"

#include "core/nodes/registry.h"
#include "core/qt_support/cpu_info.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace raygrove::inline nodes {
namespace {

TypedParameter<WorkloadKind> makeWorkloadParameter(bool allowsRayFile)
{
    std::vector<TypedChoice<WorkloadKind>> choices{
        {WorkloadKind::Random, "random", Text::tr("Random rays")},
        {WorkloadKind::Primary, "camera", Text::tr("Primary rays")},
        {WorkloadKind::Shadow, "shadow", Text::tr("Shadow rays")},
        {WorkloadKind::Secondary, "bounce", Text::tr("Secondary rays")}};
    if (allowsRayFile)
        choices.push_back({WorkloadKind::File, "file", Text::tr("Ray file")});
    return Parameter::makeChoice("workload", Text::tr("Workload"),
                                 Text::tr("The rays of the per-ray values and the throughput."), choices)
        .hideOnNode();
}

TypedParameter<int> makeWorkloadSizeParameter(const char* key, Text label, int defaultValue,
                                              const ParameterHandle<WorkloadKind>& workload)
{
    return Parameter::makeInteger(key, std::move(label),
                                  Text::tr("The size in pixels of the workload's image."), defaultValue, 1,
                                  4096)
        .enableIfNotEqual(workload, WorkloadKind::Random)
        .enableIfNotEqual(workload, WorkloadKind::File)
        .hideOnNode();
}

TypedParameter<double> makeReportedCostParameter(const char* key, Text label)
{
    return Parameter::makeReal(
               key, std::move(label),
               Text::tr("A constant of the reported SAH cost and EPO. It does not affect any build."), 1, 0,
               1e6, 0.1)
        .hideOnNode();
}

Workload generateImageWorkload(const Tree& tree, const std::shared_ptr<const Camera>& camera,
                               WorkloadKind kind, glm::ivec2 size, Progress& progress)
{
    // Shadow and secondary rays start at hits, which must be correct and quick to find.
    const std::shared_ptr<const Tree> tracedTree =
        tree.needsGenericTraversal() || !tree.accelerator.hasHierarchy()
            ? std::make_shared<const Tree>(
                  Tree::fromBuilder(tree.mesh, getDefaultBuilder(*tree.mesh), {}, progress))
            : std::shared_ptr<const Tree>(tree.mesh, &tree);
    const RayKind indirectKind = kind == WorkloadKind::Shadow ? RayKind::Shadow : RayKind::Secondary;
    RaySet raySet = generateImageRays(
        tracedTree, camera, kind == WorkloadKind::Primary ? RayKind::Primary : indirectKind, size, progress);
    if (raySet.rays.empty())
        throw Error(Text::tr(
            "The workload is empty, because the camera shows no surface from which such rays start."));
    return {std::move(raySet.rays), raySet.query};
}

Text describeWorkload(WorkloadKind kind, int width, int height)
{
    switch (kind) {
    case WorkloadKind::Primary:
        return Text::tr("Workload: the primary rays of a %1 × %2 image.").arg(width).arg(height);
    case WorkloadKind::Shadow:
        return Text::tr("Workload: the shadow rays of a %1 × %2 image.").arg(width).arg(height);
    case WorkloadKind::Secondary:
        return Text::tr("Workload: the secondary rays of a %1 × %2 image.").arg(width).arg(height);
    default:
        return Text::tr("Workload: %1 random rays.").arg(Text::fromCount(probeRayCount));
    }
}

Text describeHardware()
{
    return Text::tr("%1; build threads: %2, traversal threads: 1")
        .arg(describeCpu())
        // --threads is an upper bound, and may exceed the hardware concurrency.
        .arg(std::min<size_t>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
                              tbb::this_task_arena::max_concurrency()));
}

} // namespace

MeasurementParameters::MeasurementParameters(NodeType& type, bool allowsRayFile)
    : m_withEpo(type.add(
          Parameter::makeBoolean(
              "epo", Text::tr("Measure EPO"),
              Text::tr("End-point overlap takes longer to compute than all other metrics combined."), true)
              .hideOnNode())),
      m_workload(type.add(makeWorkloadParameter(allowsRayFile))),
      m_width(
          type.add(makeWorkloadSizeParameter("width", Text::tr("Width", "of a picture"), 320, m_workload))),
      m_height(type.add(makeWorkloadSizeParameter("height", Text::tr("Height"), 200, m_workload))),
      m_traversalCost(type.add(makeReportedCostParameter("sah_ct", Text::tr("Reported Ct")))),
      m_intersectionCost(type.add(makeReportedCostParameter("sah_ci", Text::tr("Reported Ci"))))
{
}

MeasurementOptions MeasurementParameters::getOptions(const NodeArguments& arguments, int repeatCount,
                                                     const std::shared_ptr<const Camera>& camera) const
{
    MeasurementOptions options{arguments.get(m_withEpo),
                               repeatCount,
                               {static_cast<float>(arguments.get(m_traversalCost)),
                                static_cast<float>(arguments.get(m_intersectionCost))}};
    if (const WorkloadKind kind = arguments.get(m_workload);
        kind != WorkloadKind::Random && kind != WorkloadKind::File)
        options.makeWorkload = [=, size = glm::ivec2(arguments.get(m_width), arguments.get(m_height))](
                                   const Tree& tree, Progress& progress) {
            return generateImageWorkload(tree, camera, kind, size, progress);
        };
    return options;
}

MeasurementNotes MeasurementParameters::getNotes(const NodeArguments& arguments, int buildCount,
                                                 int repeatCount) const
{
    const double traversalCost = arguments.get(m_traversalCost);
    const double intersectionCost = arguments.get(m_intersectionCost);
    Text timings = (repeatCount == 1 ? Text::tr("Timings are of one run on %2.")
                                     : Text::tr("Timings are medians of %1 runs on %2."))
                       .arg(repeatCount);
    if (buildCount == 1 && repeatCount > 1)
        timings =
            Text::tr("Timings are of one build and the median of %1 traversals on %2.").arg(repeatCount);
    else if (buildCount > 1 && repeatCount == 1)
        timings = Text::tr("Timings are of one traversal and the median of %1 builds on %2.").arg(buildCount);
    else if (buildCount != repeatCount)
        timings = Text::tr("Timings are medians of %1 builds and %2 traversals on %3.")
                      .arg(buildCount)
                      .arg(repeatCount);
    return {Text::tr("Costs use Ct = %1 and Ci = %2.").arg(traversalCost).arg(intersectionCost),
            describeWorkload(arguments.get(m_workload), arguments.get(m_width), arguments.get(m_height)),
            timings.arg(describeHardware()),
            traversalCost == 1 && intersectionCost == 1 && arguments.get(m_workload) == WorkloadKind::Random};
}

TypedParameter<int> makeRepeatCountParameter()
{
    return Parameter::makeInteger("repeats", Text::tr("Repeats"),
                                  Text::tr("The number of repetitions of each timing measurement."),
                                  defaultRepeatCount, 1, 100)
        .hideOnNode();
}

} // namespace raygrove::inline nodes
