#include "core/spreadsheet/sheet.h"

#include "core/accel/node_view.h"
#include "core/nodes/sockets.h"
#include "core/nodes/tables/tables.h"
#include "core/scene/instances.h"
#include "core/table/table_builder.h"

#include <format>

namespace raygrove::inline spreadsheet {
namespace {

/// `getValue(row)` returns a number, a Text, an optional of one, or a Cell.
void addColumn(Sheet& sheet, std::string key, Text label, auto getValue)
{
    sheet.columns.push_back({std::move(key), std::move(label)});
    sheet.cellGetters.emplace_back(
        [getValue = std::move(getValue)](size_t row) { return toCell(getValue(row)); });
}

void addVectorColumns(Sheet& sheet, const std::string& key, const Text& label,
                      const std::function<DVec3(size_t)>& getVector)
{
    for (int axis = 0; axis < 3; ++axis)
        addColumn(sheet, key + '_' + "xyz"[axis],
                  Text::tr("%1 %2").arg(label).arg(std::string(1, "XYZ"[axis])),
                  [getVector, axis](size_t row) { return getVector(row)[axis]; });
}

Sheet makeIndexedSheet(const Text& title, size_t rowCount)
{
    Sheet sheet{title, rowCount};
    addColumn(sheet, "index", Text::tr("Index"), [](size_t row) { return row; });
    return sheet;
}

Sheet makeTableSheet(const std::shared_ptr<const Table>& table)
{
    Sheet sheet{table->title.isEmpty() ? Text::tr("Table") : table->title, table->rows.size(),
                table->columns};
    for (size_t column = 0; column < table->columns.size(); ++column)
        sheet.cellGetters.emplace_back([table, column](size_t row) { return table->rows[row][column]; });
    if (!table->rowSubjects.empty())
        sheet.getSubject = [table](size_t row) { return table->rowSubjects[row]; };
    return sheet;
}

Sheet makeTriangleSheet(const std::shared_ptr<const Mesh>& mesh)
{
    Sheet sheet{Text::tr("Triangles"), mesh->triangleCount()};
    addColumn(sheet, "index", Text::tr("Index"), [mesh](size_t row) { return mesh->getFileIndex(row); });
    if (!mesh->objects.empty())
        addColumn(sheet, "object", Text::tr("Object"),
                  [mesh](size_t row) { return Text::fromLiteral(std::string(findObjectName(*mesh, row))); });
    for (int corner = 0; corner < 3; ++corner)
        addColumn(sheet, std::format("vertex_{}", corner), Text::tr("Vertex %1").arg(corner),
                  [mesh, corner](size_t row) { return mesh->triangles[row][corner]; });
    addColumn(sheet, "area", Text::tr("Area"), [mesh](size_t row) { return mesh->getTriangle(row).area(); });
    addVectorColumns(sheet, "centroid", Text::tr("Centroid"), [mesh](size_t row) {
        const auto& [a, b, c] = mesh->triangles[row];
        return (mesh->getFilePosition(a) + mesh->getFilePosition(b) + mesh->getFilePosition(c)) / 3.0;
    });
    return sheet;
}

Sheet makeInstanceSheet(const std::shared_ptr<const Instancing>& instancing, DVec3 offset)
{
    Sheet sheet = makeIndexedSheet(Text::tr("Instances"), instancing->instances.size());
    const auto getInstance = [instancing](size_t row) -> const Instance& {
        return instancing->instances[row];
    };
    addColumn(sheet, "name", Text::tr("Name"),
              [=](size_t row) { return Text::fromLiteral(getInstance(row).name); });
    addColumn(sheet, "prototype", Text::tr("Prototype"),
              [=](size_t row) { return getInstance(row).prototype; });
    addColumn(sheet, "triangles", Text::tr("Triangles"),
              [=](size_t row) { return instancing->getPrototype(getInstance(row)).triangleCount(); });
    addVectorColumns(sheet, "center", Text::tr("Center"), [=](size_t row) {
        return DVec3(getInstance(row).transformPoint(
                   instancing->getPrototype(getInstance(row)).bounds.center())) +
               offset;
    });
    return sheet;
}

/// A scene that is not flattened has no vertex or triangle arrays, and so no sheets for them.
std::vector<Sheet> makeMeshSheets(const std::shared_ptr<const Mesh>& mesh, const Progress& progress)
{
    std::vector<Sheet> sheets;
    if (mesh->isFlattened()) {
        sheets = {makeTriangleSheet(mesh), makeIndexedSheet(Text::tr("Vertices"), mesh->positions.size())};
        addVectorColumns(sheets.back(), "position", Text::tr("Position"),
                         [mesh](size_t row) { return mesh->getFilePosition(row); });
    }
    const auto objects =
        std::make_shared<const std::vector<ObjectSummary>>(summarizeObjects(*mesh, progress));
    Sheet& objectSheet = sheets.emplace_back(makeIndexedSheet(Text::tr("Objects"), objects->size()));
    addColumn(objectSheet, "name", Text::tr("Name"),
              [objects](size_t row) { return Text::fromLiteral((*objects)[row].name); });
    addColumn(objectSheet, "triangles", Text::tr("Triangles"),
              [objects](size_t row) { return (*objects)[row].triangleCount; });
    if (mesh->instancing)
        sheets.push_back(makeInstanceSheet(mesh->instancing, mesh->offset));
    return sheets;
}

/// Lists the nodes in preorder.
Sheet makeNodeSheet(const std::shared_ptr<const Tree>& tree, const NodeView& root, const Progress& progress)
{
    struct NodeRow {
        Aabb box;
        uint32_t index, parent, level, childCount, referenceCount;
    };
    const auto rows = std::make_shared<std::vector<NodeRow>>();
    rows->reserve(tree->accelerator.nodeCount());
    std::vector<uint32_t> ancestors;
    root.visitDepthFirst([&](const NodeView& node) {
        progress.throwIfCancelled();
        ancestors.resize(node.level);
        rows->push_back({node.box, node.index, ancestors.empty() ? node.index : ancestors.back(),
                         uint32_t(node.level), node.childCount(),
                         uint32_t(node.triangles().size() + node.entries().size())});
        ancestors.push_back(node.index);
        return true;
    });
    const auto getRow = [rows](size_t row) -> const NodeRow& { return (*rows)[row]; };
    const DVec3 offset = tree->mesh->offset;
    Sheet sheet{Text::tr("Nodes"), rows->size()};
    addColumn(sheet, "node", Text::tr("Node"),
              [=](size_t row) { return tree->getNodeNumber(getRow(row).index); });
    addColumn(sheet, "parent", Text::tr("Parent"), [=](size_t row) {
        return row == 0 ? std::nullopt : std::optional(tree->getNodeNumber(getRow(row).parent));
    });
    addColumn(sheet, "level", Text::tr("Level"), [=](size_t row) { return getRow(row).level; });
    addColumn(sheet, "children", Text::tr("Children"), [=](size_t row) { return getRow(row).childCount; });
    addColumn(sheet, "references", Text::tr("References"), [=](size_t row) {
        return getRow(row).childCount > 0 ? std::nullopt : std::optional(getRow(row).referenceCount);
    });
    addColumn(sheet, "area", tree->mesh->planar ? Text::tr("Perimeter") : Text::tr("Surface area"),
              [=](size_t row) {
                  return getRow(row).box.isEmpty()
                             ? 0
                             : 2.0 * computeHalfArea(getRow(row).box, tree->mesh->planar);
              });
    addVectorColumns(sheet, "min", Text::tr("Min"),
                     [=](size_t row) { return DVec3(getRow(row).box.min) + offset; });
    addVectorColumns(sheet, "max", Text::tr("Max"),
                     [=](size_t row) { return DVec3(getRow(row).box.max) + offset; });
    sheet.getSubject = [=](size_t row) { return RowSubject{.tree = tree, .node = getRow(row).index}; };
    return sheet;
}

std::vector<Sheet> makeTreeSheets(const std::shared_ptr<const Tree>& tree, const Progress& progress)
{
    std::vector<Sheet> sheets = makeMeshSheets(tree->mesh, progress);
    if (const std::optional<NodeView> root = NodeView::fromRoot(tree->accelerator))
        sheets.insert(sheets.begin(), makeNodeSheet(tree, *root, progress));
    return sheets;
}

Sheet makeRaySheet(const std::shared_ptr<const RaySet>& raySet)
{
    Sheet sheet = makeIndexedSheet(Text::tr("Rays"), raySet->rays.size());
    addVectorColumns(sheet, "origin", Text::tr("Origin"),
                     [raySet](size_t row) { return DVec3(raySet->rays[row].origin) + raySet->offset; });
    addVectorColumns(sheet, "direction", Text::tr("Direction"),
                     [raySet](size_t row) { return DVec3(raySet->rays[row].direction); });
    addColumn(sheet, "t_min", Text::fromLiteral("t min"),
              [raySet](size_t row) { return raySet->rays[row].tMin; });
    addColumn(sheet, "t_max", Text::fromLiteral("t max"),
              [raySet](size_t row) { return raySet->rays[row].tMax; });
    return sheet;
}

using Properties = std::vector<std::pair<Text, Cell>>;

void addVectorProperties(Properties& properties, const Text& label, DVec3 vector)
{
    for (int axis = 0; axis < 3; ++axis)
        properties.emplace_back(Text::tr("%1 %2").arg(label).arg(std::string(1, "XYZ"[axis])), vector[axis]);
}

Sheet makePropertySheet(const Text& title, const Properties& properties)
{
    const auto table =
        std::make_shared<Table>(Table{title, {{"name", Text::tr("Name")}, {"value", Text::tr("Value")}}});
    for (const auto& [name, value] : properties)
        table->rows.push_back({name, value});
    return makeTableSheet(table);
}

Sheet makeCameraSheet(const Camera& camera)
{
    const auto formatFlag = [](bool isOn) { return isOn ? Text::tr("On") : Text::tr("Off"); };
    Properties properties{{Text::tr("Automatic"), formatFlag(camera.automatic)},
                          {Text::tr("Orthographic"), formatFlag(camera.orthographic)}};
    if (!camera.automatic) {
        addVectorProperties(properties, Text::tr("Position"), camera.position);
        addVectorProperties(properties, Text::tr("Target"), camera.target);
        properties.emplace_back(Text::tr("Field of view"), camera.fieldOfView);
        properties.emplace_back(Text::tr("Frame aspect ratio"), camera.aspectRatio);
    }
    return makePropertySheet(Text::tr("Camera"), properties);
}

Sheet makeSelectionSheet(const Selection& selection)
{
    const Tree& tree = *selection.inspectedTree;
    Properties properties{{Text::tr("Tree"), tree.label()}};
    if (!selection.nodePath.empty()) {
        properties.emplace_back(Text::tr("Node"),
                                toCell(tree.getNodeNumber(selection.nodePath.back().index)));
        properties.emplace_back(Text::tr("Level"), toCell(selection.nodePath.back().level));
    }
    if (selection.ray) {
        addVectorProperties(properties, Text::tr("Origin"), DVec3(selection.ray->origin) + tree.mesh->offset);
        addVectorProperties(properties, Text::tr("Direction"), selection.ray->direction);
    }
    return makePropertySheet(Text::tr("Selection"), properties);
}

/// Lists the panels, followed by the table of each plot.
std::vector<Sheet> makeViewSheets(const View& view)
{
    std::vector<Sheet> sheets(1);
    Properties panels;
    for (const Panel& panel : view.panels) {
        const auto* plot = std::get_if<PlotPanel>(&panel);
        const auto* table = plot ? &plot->table : std::get_if<TablePanel>(&panel);
        Text content = Text::tr("Diagram");
        if (const auto* scene = std::get_if<ScenePanel>(&panel))
            content = scene->request.tree->label();
        else if (table)
            content = sheets.emplace_back(makeTableSheet(*table)).title;
        panels.emplace_back(Text::tr("Panel %1").arg(panels.size() + 1), content);
    }
    sheets.front() = makePropertySheet(Text::tr("Panels"), panels);
    return sheets;
}

} // namespace

std::optional<size_t> Sheet::findColumn(std::string_view key) const
{
    return Table{.columns = columns}.findColumn(key);
}

std::vector<Sheet> makeSheets(const Value& value, const Progress& progress)
{
    if (const auto mesh = value.as<Mesh>())
        return makeMeshSheets(mesh, progress);
    if (const auto tree = value.as<Tree>())
        return makeTreeSheets(tree, progress);
    if (const auto table = value.as<Table>())
        return {makeTableSheet(table)};
    if (const auto raySet = value.as<RaySet>())
        return {makeRaySheet(raySet)};
    if (const auto camera = value.as<Camera>())
        return {makeCameraSheet(*camera)};
    if (const auto view = value.as<View>())
        return makeViewSheets(*view);
    if (const auto selection = value.as<Selection>())
        return {makeSelectionSheet(*selection)};
    const auto number = value.as<double>();
    return {makePropertySheet(value.type->label,
                              {{value.type->label, number ? Cell(*number) : Cell(value.summary)}})};
}

} // namespace raygrove::inline spreadsheet
