#include "core/io/hit_file.h"

#include "core/figure/diagrams/hit_map.h"
#include "core/nodes/registry.h"
#include "core/nodes/tables/hit_check_tables.h"
#include "core/qt_support/input_file.h"

namespace raygrove::inline nodes {
namespace {

HitCheck checkHits(const Tree& tree, const HitTableComparison& comparison, Progress& progress)
{
    HitCheck check{tree.label(), comparison.rays.size(), comparison.mismatchIndices.size()};
    for (const HitOutcome outcome : comparison.outcomes)
        ++check.outcomeCounts[std::to_underlying(outcome)];
    check.bugs = findReproducingBugs(tree, comparison, progress);
    return check;
}

} // namespace

NodeType declareHitFileNode()
{
    NodeType type{.key = "hit_file",
                  .label = Text::tr("Hit File"),
                  .help =
                      Text::tr("Compares the hits of your own traversal with the exact ones, shows the wrong "
                               "pixels, and names the known bug that reproduces them."),
                  .category = &categories::analysis};
    const auto trees = type.add(sockets::makeTreesInput());
    const auto rays = type.add(sockets::makeInput("rays", sockets::rays));
    const auto file = type.add(Parameter::makeFile(
        Parameter::Kind::InputFile,
        Text::tr("A table with the columns triangle and t, and a row for each ray."), {"csv", "tsv", "txt"}));
    const auto anyHit = type.add(Parameter::makeBoolean(
        "any_hit", Text::tr("Any hit"), Text::tr("Compares only hit or miss, as for shadow rays."), false));
    const std::tuple outputs{sockets::makeOutput("table", sockets::table),
                             sockets::makeOutput("mismatches", sockets::table, Text::tr("Mismatches")),
                             sockets::makeOutput("view", sockets::view)};
    type.setCompute(outputs, [=](const NodeContext& context) {
        constexpr size_t maxMismatchRowCount = 10'000;
        const QString path = requirePath(context.get(file));
        context.addFileDependency(path);
        const auto raySet = context.get(rays);
        const HitTable hits =
            runWithFileContext(path, [&] { return parseHitTable(readFile(path), raySet->rays.size()); });

        const auto inputTrees = context.get(trees);
        std::vector<HitCheck> checks;
        Table mismatches;
        View view;
        for (const auto& tree : inputTrees) {
            // The simulations build several trees, whose progress does not add up to that of the check.
            Progress progress(context.progress, 0);
            // A tree file may embed a mesh with another offset.
            std::vector<Ray> localRays = raySet->rays;
            for (Ray& ray : localRays)
                ray.origin = DVec3(ray.origin) + (raySet->offset - tree->mesh->offset);
            const HitTableComparison comparison(tree->mesh, localRays,
                                                context.get(anyHit) ? Query::AnyHit : Query::ClosestHit, hits,
                                                progress);
            checks.push_back(checkHits(*tree, comparison, progress));
            context.progress.advance(1.0 / inputTrees.size());
            if (checks.size() == 1) {
                mismatches = makeHitMismatchTable(tree, comparison, maxMismatchRowCount);
                view.panels.emplace_back(makeHitMap(tree, comparison, describeHitCheck(checks.front())));
            }
        }
        Table table = makeHitCheckTable(checks);
        table.notes.append_range(raySet->notes);
        table.notes.append_range(hits.notes);
        auto summary = makeValue(table);
        summary.hasWarning = table.checkStatus != CheckStatus::Pass;
        summary.summary = table.notes.front();
        return std::tuple{summary, makeValue(std::move(mismatches)), makeValue(std::move(view))};
    });
    return type;
}

} // namespace raygrove::inline nodes
