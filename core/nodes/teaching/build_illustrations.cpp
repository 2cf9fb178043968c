// The nodes that illustrate a build: SAH Terms, Centroid Bins, Morton Codes and Node Array.
#include "core/figure/diagrams/build_diagrams.h"
#include "core/nodes/teaching/illustrations.h"
#include "core/nodes/teaching/planar_parameters.h"
#include "core/table/table_builder.h"

namespace raygrove::inline nodes {
namespace {

Table makeSahTermTable(const SplitCostAnalysis& analysis, const Split& split)
{
    struct Row {
        Text label;
        double cost;
        std::optional<double> perimeter;
        std::optional<size_t> triangleCount;
    };
    const SplitCost cost = analysis.evaluateSplit(split);
    std::vector<Row> rows{{Text::tr("Cost as a leaf"), analysis.leafCost(),
                           2 * computeHalfArea(analysis.box, true), analysis.primRefs().size()}};
    for (int side = 0; side < 2; ++side)
        rows.push_back({Text::fromLiteral({"AB"[side]}),
                        cost.hitProbabilities[side] * cost.model.computeLeafCost(cost.triangleCounts[side]),
                        cost.triangleCounts[side] > 0 ? 2 * computeHalfArea(cost.boxes[side], true) : 0,
                        cost.triangleCounts[side]});
    rows.push_back({Text::tr("Candidate plane"), cost.cost()});
    rows.push_back(
        {Text::tr("Minimum cost"), analysis.evaluateSplit(analysis.bestSplit.value_or(split)).cost()});
    TableBuilder<Row> builder(Text::tr("SAH Terms"), rows);
    builder.addColumn({"label", Text::tr("Name")}, &Row::label);
    builder.addColumn({"perimeter", Text::tr("Perimeter")}, &Row::perimeter);
    builder.addColumn({"triangles", Text::tr("Triangles")}, &Row::triangleCount);
    builder.addColumn({"cost", Text::tr("SAH cost")}, &Row::cost);
    return builder.table;
}

} // namespace

NodeType declareSahTermsNode()
{
    NodeType type{
        .key = "sah_terms",
        .label = Text::tr("SAH Terms"),
        .help = Text::tr("Shows the SAH cost of the selected candidate plane in a 2D mesh, term by term."),
        .category = &categories::teaching};
    const auto input = type.add(sockets::makeInput("selection", sockets::selection));
    const auto showsResult = type.add(makeResultParameter());
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        const Selection& selection = *context.get(input);
        const Tree& tree = *selection.inspectedTree;
        requireSmallPlanarMesh(*tree.mesh);
        const NodePath path = selection.nodePath.empty() ? findNodePath(tree, "/") : selection.nodePath;
        if (path.empty())
            throw Error(Text::tr("Brute force has no nodes."));
        const auto analysis = std::make_shared<const SplitCostAnalysis>(tree, path.back(), context.progress);
        const Split split = selection.splitPlane && selection.splitPlane->axis < 2 ? *selection.splitPlane
                                                                                   : analysis->midpoint;
        return std::tuple{
            makeValue(View{{makeSahDiagram(tree.mesh, analysis, split, context.get(showsResult))}}),
            makeValue(makeSahTermTable(*analysis, split))};
    });
    return type;
}

NodeType declareCentroidBinsNode()
{
    NodeType type{.key = "centroid_bins",
                  .label = Text::tr("Centroid Bins"),
                  .help = Text::tr(
                      "Bins a 2D mesh along x, with each bin's count and AABB and each boundary's SAH cost."),
                  .category = &categories::teaching};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    const auto binCount = type.add(
        Parameter::makeInteger("bins", Text::tr("Bins"), Text::tr("The number of bins per axis."), 4, 2, 16));
    const auto triangleCount =
        type.add(Parameter::makeInteger("triangles", Text::tr("Triangles"),
                                        Text::tr("The number of triangles binned so far."),
                                        maxIllustratedTriangleCount, 0, maxIllustratedTriangleCount)
                     .markAsNavigation());
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        const std::vector bins =
            fillCentroidBins(*context.get(mesh), context.get(binCount), context.get(triangleCount));
        TableBuilder<CentroidBin> builder(Text::tr("Centroid Bins"), bins);
        builder.addColumn({"position", Text::tr("Position")}, &CentroidBin::end);
        builder.addColumn({"triangles", Text::tr("Triangles")},
                          [](const CentroidBin& bin) { return bin.triangles.size(); });
        builder.addColumn({"cost", Text::tr("SAH cost")}, &CentroidBin::cost);
        builder.addBestColumn({"best", Text::tr("Best")}, &CentroidBin::isBest);
        return std::tuple{makeValue(View{{makeBinDiagram(context.get(mesh), bins)}}),
                          makeValue(builder.table)};
    });
    return type;
}

NodeType declareMortonCodesNode()
{
    NodeType type{
        .key = "morton_codes",
        .label = Text::tr("Morton Codes"),
        .help = Text::tr(
            "Shows the leading bits of each centroid's Morton code in a 2D mesh, and the Z-order curve."),
        .category = &categories::teaching};
    const auto mesh = type.add(sockets::makeInput("mesh", sockets::mesh));
    const auto bitCount = type.add(
        Parameter::makeInteger("bits", Text::tr("Bits"), Text::tr("The number of bits per axis."), 2, 1, 4)
            .markAsNavigation());
    const auto showsResult = type.add(makeResultParameter());
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        const MortonCodes codes = computeMortonCodes(*context.get(mesh), context.get(bitCount));
        TableBuilder<MortonCell> builder(Text::tr("Morton Codes"), codes.cells);
        builder.addColumn({"triangle", Text::tr("Triangle")}, &MortonCell::triangle);
        builder.addColumn({"x", Text::fromLiteral("x")}, [](const MortonCell& row) { return row.cell.x; });
        builder.addColumn({"y", Text::fromLiteral("y")}, [](const MortonCell& row) { return row.cell.y; });
        builder.addColumn({"code", Text::tr("Morton code")}, &MortonCell::code);
        return std::tuple{
            makeValue(View{{makeMortonDiagram(context.get(mesh), codes, context.get(showsResult))}}),
            makeValue(builder.table)};
    });
    return type;
}

NodeType declareNodeArrayNode()
{
    NodeType type{.key = "node_array",
                  .label = Text::tr("Node Array"),
                  .help = Text::tr("Lays out a small tree as a flat array in depth-first order."),
                  .category = &categories::teaching};
    const auto tree = type.add(sockets::makeInput("tree", sockets::tree));
    const auto showsEscapeLinks = type.add(Parameter::makeBoolean(
        "escape", Text::tr("Escape link"),
        Text::tr("Shows the index that follows each subtree, instead of the second child's."), false));
    type.setCompute(makeViewAndTableOutputs(), [=](const NodeContext& context) {
        const std::vector nodes = flattenDepthFirst(*context.get(tree));
        TableBuilder<FlatNode> builder(Text::tr("Node Array"), nodes);
        builder.addColumn({"level", Text::tr("Level")}, &FlatNode::level);
        builder.addColumn({"second_child", Text::tr("Second child")}, [](const FlatNode& row) {
            return row.children.size() > 1 ? std::optional(row.children[1]) : std::nullopt;
        });
        builder.addColumn({"escape", Text::tr("Escape link")}, &FlatNode::escape);
        return std::tuple{
            makeValue(View{{makeNodeArrayDiagram(context.get(tree), nodes, context.get(showsEscapeLinks))}}),
            makeValue(builder.table)};
    });
    return type;
}

} // namespace raygrove::inline nodes
