#include "core/nodes/sockets.h"

#include "core/figure/page/panel_lists.h"
#include "core/scene/triangle_count.h"
#include "core/table/table_text.h"
#include "core/trace/node_path.h"

#include <QCoreApplication>
#include <set>

namespace raygrove::inline nodes {
namespace {

template <class Data>
TypedValue<Data> wrapValue(const TypedSocket<Data>& type, Data data, Text summary, size_t byteCount = 0)
{
    return {type, std::make_shared<const Data>(std::move(data)), std::move(summary), byteCount};
}

} // namespace

TypedValue<Mesh> makeValue(Mesh mesh)
{
    return makeValue(std::make_shared<const Mesh>(std::move(mesh)));
}

TypedValue<Mesh> makeValue(const std::shared_ptr<const Mesh>& mesh)
{
    QList<Choice> objects;
    std::set<std::string> seenNames;
    for (const MeshObject& object : mesh->objects)
        if (seenNames.insert(object.name).second)
            objects.push_back({QString::fromStdString(object.name),
                               object.name.empty() ? Text::tr("Unnamed") : Text::fromLiteral(object.name)});
    TypedValue value(sockets::mesh, mesh, describeTriangleCount(mesh->triangleCount()), mesh->byteCount());
    value.options = std::move(objects);
    return value;
}

TypedValue<Tree> makeValue(Tree tree)
{
    // Viewports read the layout on the GUI thread, so its cache is filled here. A command may never need it.
    if (const QCoreApplication* application = QCoreApplication::instance();
        application && application->inherits("QApplication"))
        getSceneLayout(*tree.mesh);
    const auto depth = tree.depth();
    const Text summary = (depth == 1 ? Text::tr("%1, 1 level deep") : Text::tr("%1, %2 levels deep"))
                             .arg(tree.label())
                             .arg(depth);
    const size_t byteCount = tree.byteCount();
    return wrapValue(sockets::tree, std::move(tree), summary, byteCount);
}

TypedValue<Camera> makeValue(const Camera& camera)
{
    const Text positionText =
        Text::tr("At %1, %2, %3").arg(camera.position.x).arg(camera.position.y).arg(camera.position.z);
    return wrapValue(sockets::camera, camera, camera.automatic ? Text::tr("Frames the mesh") : positionText);
}

TypedValue<View> makeValue(View view)
{
    const Text summary = Text::tr("Panels: %1").arg(view.panels.size());
    // A view shares ownership of its trees and meshes, so they count toward its size.
    size_t byteCount = 0;
    for (const Panel& panel : view.panels)
        if (const auto* scene = std::get_if<ScenePanel>(&panel))
            byteCount += scene->request.tree->byteCount() + scene->request.tree->mesh->byteCount();
    return wrapValue(sockets::view, std::move(view), summary, byteCount);
}

TypedValue<Table> makeValue(Table table)
{
    QList<Choice> columns;
    columns.reserve(table.columns.size());
    for (const Column& column : table.columns)
        columns.push_back({QString::fromStdString(column.key), column.label, column.help});
    const Text summary = (table.rows.size() == 1 ? Text::tr("%1: 1 row") : Text::tr("%1: %2 rows"))
                             .arg(table.title)
                             .arg(table.rows.size());
    const size_t byteCount = table.rows.size() * columns.size() * sizeof(Cell);
    auto value = wrapValue(sockets::table, std::move(table), summary, byteCount);
    value.options = std::move(columns);
    return value;
}

TypedValue<double> makeValue(double number)
{
    return wrapValue(numberType(), number, toText(formatNumber(number)));
}

RenderRequest makeRenderRequest(std::shared_ptr<const Tree> tree, const std::shared_ptr<const Camera>& camera,
                                std::variant<RenderSettings, HeatmapSettings> settings)
{
    return {std::move(tree), camera ? *camera : Camera(), settings};
}

View combineViews(const std::vector<Value>& values, Progress& progress)
{
    View view;
    for (const Value& value : values) {
        if (value.type == &sockets::view) {
            appendPanels(view, *value.as<View>());
            if (values.size() == 1)
                view = *value.as<View>();
        } else if (value.type == &sockets::table) {
            view.panels.emplace_back(value.as<Table>());
        } else if (value.type == &sockets::tree) {
            view.panels.emplace_back(
                ScenePanel{{value.as<Tree>(), {}, RenderSettings{Shading::Solid}}, {}, BoxSettings{}});
        } else if (value.type == &sockets::mesh) {
            Tree tree =
                Tree::fromBuilder(value.as<Mesh>(), getDefaultBuilder(*value.as<Mesh>()), {}, progress);
            tree.rename(value.summary);
            getSceneLayout(*tree.mesh);
            view.panels.emplace_back(ScenePanel{
                {std::make_shared<const Tree>(std::move(tree)), {}, RenderSettings{Shading::Solid}}});
        } else {
            view.panels.emplace_back(std::make_shared<const Table>(
                Table{value.type->label, {{"value", value.type->label}}, {{value.summary}}}));
        }
        if (view.panels.size() > maxPanelCount)
            throw Error(Text::tr("Input \"views\" has at least %1 panels; expected at most %2.")
                            .arg(view.panels.size())
                            .arg(maxPanelCount));
    }
    return view;
}

bool containsMesh(const std::vector<Value>& values)
{
    return std::ranges::contains(values, &sockets::mesh, &Value::type);
}

bool hasLargeTrees(Trees trees)
{
    constexpr size_t maxInstantElementCount = 20'000;
    size_t elementCount = 0;
    for (const auto& tree : trees)
        elementCount += size_t{tree->mesh->triangleCount()} + tree->accelerator.nodeCount();
    return elementCount > maxInstantElementCount;
}

QString requirePath(QString path)
{
    if (path.isEmpty())
        throw Error(Text::tr("Parameter \"path\" is empty; expected a file path."));
    return path;
}

} // namespace raygrove::inline nodes
