#include "core/nodes/tables/region_tables.h"

#include "core/nodes/tables/tables.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"
#include "core/trace/node_path.h"

namespace raygrove::inline nodes {
namespace {

template <class Row>
void addExcessColumns(TableBuilder<Row>& builder)
{
    builder.addColumn(
        {"excess", Text::tr("Excess"),
         Text::tr("Node visits and triangle tests per ray here: the region's minus the image's.")},
        &Row::excess);
    builder.addColumn({"region", Text::tr("Region"),
                       Text::tr("Node visits and triangle tests here, per ray of the region.")},
                      &Row::region);
    builder.addColumn({"image", Text::tr("Image"),
                       Text::tr("Node visits and triangle tests here, per ray of the whole image.")},
                      &Row::image);
}

} // namespace

Text makeObjectLabel(const std::string& name)
{
    return name.empty() ? Text::tr("Unnamed") : Text::fromLiteral(name);
}

Text describeRegionCosts(const RegionCosts& costs)
{
    if (costs.rayCount == 0 || costs.total().image <= 0)
        return Text::tr("No ray of the region enters the tree.");
    const auto formatMean = [](double mean) { return toText(formatNumber(mean)); };
    return (costs.rayCount == 1 ? Text::tr("Region of 1 ray: cost %2 from the image's mean.\nNodes visited: "
                                           "%3 (image %4)\nTriangles tested: %5 (image %6)")
                                : Text::tr("Region of %1 rays: cost %2 from the image's mean.\nNodes "
                                           "visited: %3 (image %4)\nTriangles tested: %5 (image %6)"))
        .arg(Text::fromCount(costs.rayCount))
        .arg(toText(formatChange(costs.total().image, costs.total().region)))
        .arg(formatMean(costs.nodeVisits.region))
        .arg(formatMean(costs.nodeVisits.image))
        .arg(formatMean(costs.triangleTests.region))
        .arg(formatMean(costs.triangleTests.image));
}

Table makeSubtreeExcessTable(const std::shared_ptr<const Tree>& tree, const RegionCosts& costs)
{
    TableBuilder<SubtreeExcess> builder(Text::tr("Excess by subtree"), costs.subtrees);
    builder.addColumn({"node", Text::tr("Subtree"), Text::tr("The subtree's root and its level.")},
                      [&](const SubtreeExcess& row) {
                          return Text::tr("%1, level %2")
                              .arg(tree->getNodeNumber(row.node))
                              .arg(getNodePath(*tree, row.node).back().level);
                      });
    addExcessColumns(builder);
    builder.addColumn({"object", Text::tr("Main object"),
                       Text::tr("The object in the subtree that costs the region most.")},
                      [](const SubtreeExcess& row) { return Text::fromLiteral(row.object); });
    for (const SubtreeExcess& row : costs.subtrees)
        builder.table.rowSubjects.emplace_back(RowSubject{tree, row.node});
    return builder.table;
}

Table makeObjectExcessTable(const std::shared_ptr<const Tree>& tree, const RegionCosts& costs)
{
    TableBuilder<ObjectExcess> builder(Text::tr("Excess by object"), costs.objects);
    builder.addColumn({"object", Text::tr("Object")},
                      [](const ObjectExcess& row) { return makeObjectLabel(row.object); });
    addExcessColumns(builder);
    for (const ObjectExcess& row : costs.objects)
        builder.table.rowSubjects.emplace_back(RowSubject{.tree = tree, .objects = {row.object}});
    return builder.table;
}

} // namespace raygrove::inline nodes
