#include "core/analysis/sweep.h"

#include "core/base/error.h"
#include "core/nodes/measurement_parameters.h"
#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/nodes/sweep_values.h"
#include "core/nodes/tables/tables.h"
#include "core/qt_support/translation.h"

namespace raygrove::inline nodes {
namespace {

SweepAxis parseSweepAxis(const QString& text, Trees trees)
{
    const QString key = text.section('=', 0, 0).trimmed().toLower();
    const Parameter triangleCountParameter = Parameter::makeInteger(
        "triangles", Text::tr("Triangles"),
        Text::tr("The mesh is decimated or subdivided to approximately this triangle count."), 1, 1,
        maxTriangleCount);
    const Parameter* parameter = key == "triangles" ? &triangleCountParameter : nullptr;
    for (const auto& tree : trees) {
        const TreeBuild* build = tree->origin().findBuild();
        if (!build)
            continue;
        if (tree->origin().spec().empty())
            throw Error(Text::tr("\"%1\" was modified after it was built, and a sweep would discard that. "
                                 "Link the Sweep to the node that built it.")
                            .arg(tree->label()));
        if (findBuildSetting(key.toStdString()) && build->builder->usesSetting(key.toStdString()))
            parameter = getRegistry().find(QString::fromUtf8(build->builder->kind))->findParameter(key);
    }
    if (!parameter || !text.contains('='))
        throw Error(
            Text::tr("\"%1\" does not specify values for a numeric parameter of these trees. Expected a form "
                     "such as leaf=4..16, bins=2..64*2, ct=0.5,1,2 or triangles=1000..64000.")
                .arg(toText(text)));
    return {key.toStdString(), parameter->label, parameter->help, parseSweepValues(*parameter, text)};
}

} // namespace

NodeType declareSweepNode()
{
    const Text syntaxHelp = Text::tr("A parameter and its values: leaf=4..16, depth=8..32:4, bins=2..64*2, "
                                     "ct=0.5,1,2 or triangles=1000..64000.");
    NodeType type{
        .key = "sweep",
        .label = Text::tr("Sweep"),
        .help = Text::tr("Builds and benchmarks trees over a range of parameter values. Other computation is "
                         "suspended meanwhile."),
        .category = &categories::analysis,
        .isTimed = true};
    const auto input = type.add(sockets::makeTreesInput());
    const auto firstAxis =
        type.add(Parameter::makeString("vary", Text::tr("Parameter"), syntaxHelp, "leaf=4..16"));
    const auto secondAxis =
        type.add(Parameter::makeString("vary_too", Text::tr("Second parameter"), syntaxHelp).hideOnNode());
    const auto objective =
        type.add(Parameter::makeChoice<SweepObjective>(
                     "goal", Text::tr("Objective"),
                     Text::tr("The metric that determines the optimal parameter values of each tree."),
                     {{SweepObjective::WeightedCost, "weighted_cost", Text::tr("Weighted cost")},
                      {SweepObjective::Throughput, "mrays_per_s", Text::tr("Throughput")},
                      {SweepObjective::WideThroughput, "wide_mrays_per_s", Text::tr("Wide BVH throughput")},
                      {SweepObjective::BuildTime, "build_ms", Text::tr("Build time")},
                      {SweepObjective::Memory, "memory_mib", Text::tr("Memory")},
                      {SweepObjective::SahCost, "sah", Text::tr("SAH cost")},
                      {SweepObjective::Epo, "epo", Text::tr("EPO")},
                      {SweepObjective::TestsPerRay, "tests_per_ray", Text::tr("Tests per ray")}})
                     .hideOnNode());
    const auto repeatCount = type.add(makeRepeatCountParameter());
    const MeasurementParameters measurement(type);
    type.setCompute(sockets::makeOutput("table", sockets::table), [=](const NodeContext& context) {
        const auto trees = context.get(input);
        SweepOptions sweep{{parseSweepAxis(context.get(firstAxis), trees)},
                           measurement.getOptions(context, context.get(repeatCount)),
                           context.get(objective)};
        if (!context.get(secondAxis).trimmed().isEmpty())
            sweep.axes.push_back(parseSweepAxis(context.get(secondAxis), trees));
        if (sweep.axes.size() == 2 && sweep.axes[0].key == sweep.axes[1].key)
            throw Error(
                Text::tr("\"vary\" and \"vary_too\" both sweep \"%1\"; expected two different parameters.")
                    .arg(sweep.axes[0].key));
        sweep.measurement.withEpo |= sweep.objective == SweepObjective::Epo;
        return makeValue(makeSweepTable(
            runSweep(trees, sweep, context.progress), sweep,
            measurement.getNotes(context, context.get(repeatCount), context.get(repeatCount))));
    });
    return type;
}

} // namespace raygrove::inline nodes
