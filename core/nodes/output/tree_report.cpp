// The Tree Report node. It renders and diagnoses its trees only when it writes, so it costs nothing until
// then.
#include "core/base/rounding.h"
#include "core/base/strings.h"
#include "core/figure/export.h"
#include "core/nodes/common_parameters.h"
#include "core/nodes/compute_node.h"
#include "core/nodes/registry.h"
#include "core/nodes/report_page.h"
#include "core/nodes/tables/diagnostic_tables.h"
#include "core/table/table_format.h"

#include <QCoreApplication>
#include <numeric>

namespace raygrove::inline nodes {
namespace {

constexpr size_t maxReportedRowCount = 10;
constexpr QSize reportPanelSize{520, 340};

Text formatFilePoint(const Mesh& mesh, Vec3 point)
{
    const DVec3 position = DVec3(point) + mesh.offset;
    return Text::tr("(%1, %2, %3)").arg(position.x).arg(position.y).arg(position.z);
}

void addSceneSummary(ReportPage& page, const Mesh& mesh)
{
    page.addParagraph((mesh.triangleCount() == 1 ? Text::tr("%1 has 1 triangle, between %3 and %4.")
                                                 : Text::tr("%1 has %2 triangles, between %3 and %4."))
                          .arg(mesh.name)
                          .arg(Text::fromCount(mesh.triangleCount()))
                          .arg(formatFilePoint(mesh, mesh.bounds.min))
                          .arg(formatFilePoint(mesh, mesh.bounds.max)));
}

void addTreeSummary(ReportPage& page, const Tree& tree, const Text& label, const Diagnosis& diagnosis)
{
    const int64_t errorCount = std::ranges::fold_left(tree.validation.errorCounts, int64_t{0}, std::plus());
    const Text validity = tree.validation.isValid()
                              ? Text::tr("Valid.")
                              : Text::tr("Invalid; validation errors: %1.").arg(Text::fromCount(errorCount));
    page.addCard(label,
                 {Text::tr("%1 %2 Diagnostics: %3.")
                      .arg(validity)
                      .arg(describeCost(diagnosis))
                      .arg(diagnosis.diagnostics.size())},
                 !tree.validation.isValid());
}

void addDiagnostic(ReportPage& page, const Tree& tree, const Diagnostic& diagnostic)
{
    std::vector lines{Text::tr("Remedy: %1").arg(describeRemedy(diagnostic))};
    if (diagnostic.remedy && diagnostic.costFraction)
        lines.push_back(Text::tr("Measured gain: %1%, from an SAH cost of %2 to %3.")
                            .arg(roundToDigits(100 * diagnostic.remedy->gain(), 3))
                            .arg(roundToDigits(diagnostic.remedy->costBefore, 4))
                            .arg(roundToDigits(diagnostic.remedy->costAfter, 4)));
    if (std::string names = joinStrings(diagnostic.objects | std::views::take(maxReportedRowCount), ", ");
        !names.empty())
        lines.push_back(Text::tr("Objects: %1").arg(std::move(names)));
    if (diagnostic.node)
        lines.push_back(Text::tr("Node: %1").arg(tree.getNodeNumber(*diagnostic.node)));
    page.addCard(diagnostic.message, lines, diagnostic.kind == DiagnosticKind::ValidationError);
}

/// Adds the first rows of `table`, without the columns that repeat the tree or were not measured.
void addCostliestRows(ReportPage& page, const Table& table)
{
    std::vector<uint32_t> rows(std::min(table.rows.size(), maxReportedRowCount));
    std::ranges::iota(rows, 0);
    TableFormat format;
    for (const Column& column : table.columns)
        if (column.key != treeColumnKey && column.key != "epo_percent")
            format.columnKeys += QString::fromStdString(column.key);
    page.addHeading(3, table.title);
    page.addTable(formatTable(selectRows(table, rows), format));
    if (rows.size() < table.rows.size())
        page.addNote(
            Text::tr("The first %1 of %2 rows.").arg(rows.size()).arg(Text::fromCount(table.rows.size())));
}

void addCostTables(ReportPage& page, const Value& treeValue, Progress& progress)
{
    const auto tree = treeValue.as<Tree>();
    if (!tree->accelerator.hasHierarchy())
        return;
    const std::vector<Value> tables =
        tree->accelerator.hasInstances()
            ? computeNode({"instance_costs"}, {{"tree", {treeValue}}}, progress)
            : computeNode({"object_costs", {{"epo", false}}}, {{"trees", {treeValue}}}, progress);
    for (const Value& table : tables)
        addCostliestRows(page, *table.as<Table>());
}

/// Renders a panel for each of `trees` into one image, so that heatmaps share their color scale.
QImage renderTreePanels(const std::vector<Value>& trees, const std::vector<Value>& camera,
                        const NodeSpec& viewNode, const std::optional<NodeSpec>& overlayNode,
                        Progress& progress)
{
    std::vector<Value> views;
    for (const Value& tree : trees) {
        views.push_back(computeNode(viewNode, {{"tree", {tree}}, {"camera", camera}}, progress).front());
        if (overlayNode)
            views.back() = computeNode(*overlayNode, {{"view", {views.back()}}}, progress).front();
    }
    View view = combineViews(views, progress);
    view.columnCount = std::min<int>(views.size(), 2);
    const QSize size(reportPanelSize.width() * 2,
                     reportPanelSize.height() * (views.size() == 1 ? 2 : (views.size() + 1) / 2));
    return renderViewToImage(view, size, FigureStyle::makeLight(), progress);
}

struct ReportContents {
    std::vector<Value> trees, camera;
    std::shared_ptr<const Table> statistics;
    QString title;
    int lastLevel = 0, sampleCount = 0;
};

void addImages(ReportPage& page, const ReportContents& contents, Progress& progress)
{
    Progress renderProgress(progress, 0.4);
    page.addImage(renderTreePanels(contents.trees, contents.camera,
                                   {"render", {{"samples", contents.sampleCount}}},
                                   NodeSpec{"boxes", {{"level", contents.lastLevel}}}, renderProgress),
                  Text::tr("The AABBs of levels 0 to %1.").arg(contents.lastLevel));
    Progress heatmapProgress(progress, 0.1);
    page.addImage(renderTreePanels(contents.trees, contents.camera, {"heatmap", {{"counter", "cost"}}}, {},
                                   heatmapProgress),
                  Text::tr("The traversal cost of each pixel's primary ray, on one scale."));
}

ReportPage makeTreeReport(const ReportContents& contents, Progress& progress)
{
    std::vector<std::shared_ptr<const Tree>> trees;
    std::vector<Text> labels;
    labels.reserve(contents.trees.size());
    for (const Value& value : contents.trees)
        labels.push_back(trees.emplace_back(value.as<Tree>())->label());
    labels = makeLabelsUnique(labels);

    ReportPage page(contents.title.isEmpty() ? Text::tr("Tree report: %1").arg(trees.front()->mesh->name)
                                             : toText(contents.title));
    std::vector<Diagnosis> diagnoses;
    for (size_t index = 0; index < trees.size(); ++index) {
        if (index == 0 || trees[index]->mesh != trees[index - 1]->mesh)
            addSceneSummary(page, *trees[index]->mesh);
        Progress treeProgress(progress, 0.4 / trees.size());
        addTreeSummary(page, *trees[index], labels[index],
                       diagnoses.emplace_back(diagnoseTree(*trees[index], treeProgress)));
    }
    page.addHeading(2, Text::tr("Images"));
    addImages(page, contents, progress);
    page.addHeading(2, contents.statistics->title);
    page.addTable(formatTable(*contents.statistics, {.marksBestValues = true}));
    for (size_t index = 0; index < trees.size(); ++index) {
        page.addHeading(2, labels[index]);
        page.addHeading(3, Text::tr("Diagnostics"));
        page.addParagraph(describeCost(diagnoses[index]));
        for (const Diagnostic& diagnostic : diagnoses[index].diagnostics)
            addDiagnostic(page, *trees[index], diagnostic);
        Progress treeProgress(progress, 0.1 / trees.size());
        addCostTables(page, contents.trees[index], treeProgress);
    }
    page.addNote(Text::tr("Written by Raygrove %1.").arg(toText(QCoreApplication::applicationVersion())));
    return page;
}

} // namespace

NodeType declareTreeReportNode()
{
    NodeType type{
        .key = "report",
        .label = Text::tr("Tree Report"),
        .help = Text::tr("Writes a self-contained HTML page with the images, statistics, diagnostics and "
                         "costliest objects of trees, on request."),
        .category = &categories::output};
    const auto trees = type.add(sockets::makeValuesInput(sockets::makeTreesInput()));
    const auto statistics =
        type.add(sockets::makeInput("statistics", sockets::table, Text::tr("Statistics")));
    const auto camera = type.add(sockets::makeValuesInput(sockets::makeOptionalCameraInput()));
    const auto title =
        type.add(Parameter::makeString("title", Text::tr("Title"),
                                       Text::tr("The page's title. The default names the scene."))
                     .hideOnNode());
    const auto lastLevel =
        type.add(Parameter::makeInteger("level", Text::tr("Level"),
                                        Text::tr("The deepest level that is drawn; the root is level 0."),
                                        BoxSettings().lastLevel, 0, maxTreeDepth)
                     .hideOnNode());
    const auto sampleCount =
        type.add(Parameter::makeInteger("samples", Text::tr("Samples"),
                                        Text::tr("The samples per pixel of the renders."), 16, 1, 1024)
                     .hideOnNode());
    setFileWriter(type, {"html"}, [=](const WriteContext& context) {
        OutputTransaction transaction(context.target, {{"html"}, ReportPage::hasSignature});
        transaction.checkPaths({context.target.path});
        const ReportPage page =
            makeTreeReport({context.get(trees), context.get(camera), context.get(statistics),
                            context.get(title), context.get(lastLevel), context.get(sampleCount)},
                           context.progress);
        transaction.stageFile(context.target.path, [&](BufferedWriter& out) { out.write(page.serialize()); });
        transaction.commit();
    });
    return type;
}

} // namespace raygrove::inline nodes
