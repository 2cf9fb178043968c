// The socket types and node categories of the node graph, and helpers to wrap and read socket values.
#pragma once

#include "core/analysis/ray_costs.h"
#include "core/base/error.h"
#include "core/figure/view.h"
#include "core/graph/node_type.h"
#include "core/qt_support/translation.h"
#include "core/scene/motion.h"

#include <ranges>

namespace raygrove::inline nodes {

namespace sockets {
inline const TypedSocket<Mesh> mesh{Text::tr("Mesh"), 0x00d6a3};
inline const TypedSocket<Tree> tree{Text::tr("Tree"), 0xed9e5c};
inline const TypedSocket<Camera> camera{Text::tr("Camera"), 0x8c8cf2};
inline const TypedSocket<View> view{Text::tr("View"), 0xd9d04a};
inline const TypedSocket<Table> table{Text::tr("Table"), 0x70b2ff};
inline const TypedSocket<RaySet> rays{Text::tr("Rays"), 0xf06ee6};
inline const TypedSocket<Motion> motion{Text::tr("Motion"), 0x5ee0e8};
inline const TypedSocket<Selection> selection{Text::tr("Selection"), 0xf2f2f2};

/// An empty `label` selects the label of `type`, here and below.
template <class Data>
TypedInput<std::shared_ptr<const Data>> makeInput(const QString& key, const TypedSocket<Data>& type,
                                                  const Text& label = {})
{
    return {{key, label.isEmpty() ? type.label : label, {&type}}, [](const std::vector<Value>& values) {
                return values.empty() ? nullptr : values.front().as<Data>();
            }};
}

/// The input is read as null while it is not connected.
template <class Data>
TypedInput<std::shared_ptr<const Data>> makeOptionalInput(const QString& key, const TypedSocket<Data>& type,
                                                          const Text& label = {})
{
    auto input = makeInput(key, type, label);
    input.isOptional = true;
    return input;
}

template <class Data>
TypedInput<std::vector<std::shared_ptr<const Data>>>
makeMultiInput(const QString& key, const TypedSocket<Data>& type, const Text& label)
{
    return {{.key = key, .label = label, .types = {&type}, .isMultiple = true},
            [](const std::vector<Value>& values) {
                return values | std::views::transform(&Value::as<Data>) | std::ranges::to<std::vector>();
            }};
}

/// An input whose values are read unconverted, because they differ in type or may be failures.
inline TypedInput<std::vector<Value>> makeValuesInput(Input input)
{
    return {std::move(input), [](const std::vector<Value>& values) { return values; }};
}

template <class Data>
TypedOutput<Data> makeOutput(const QString& key, const TypedSocket<Data>& type, const Text& label = {})
{
    return {{key, label.isEmpty() ? type.label : label, &type}};
}

inline auto makeTreesInput()
{
    return makeMultiInput("trees", tree, Text::tr("Trees"));
}

inline auto makeOptionalCameraInput()
{
    return makeOptionalInput("camera", camera);
}

/// A multi-input that accepts views and every type that combineViews() converts to a panel.
inline auto makeViewsInput()
{
    return makeValuesInput({.key = "views",
                            .label = Text::tr("Views"),
                            .types = {&view, &table, &tree, &mesh, &camera, &numberType()},
                            .isMultiple = true});
}
} // namespace sockets

namespace categories {
inline const NodeCategory input{Text::tr("Input"), 0x83314a};
inline const NodeCategory mesh{Text::tr("Mesh"), 0x1d725e};
inline const NodeCategory accelerator{Text::tr("Accelerator"), 0x8a5426};
inline const NodeCategory view{Text::tr("View"), 0x6c6a24};
inline const NodeCategory analysis{Text::tr("Analysis"), 0x246283};
inline const NodeCategory teaching{Text::tr("Teaching"), 0x7a3b6e};
inline const NodeCategory output{Text::tr("Output"), 0x4d3a66};
inline const NodeCategory group{Text::tr("Group"), 0x3b660a};
} // namespace categories

inline ObjectNames toObjectNames(const QStringList& strings)
{
    ObjectNames names;
    for (const QString& string : strings)
        names.insert(names.end(), string.toStdString());
    return names;
}

inline QJsonArray toJson(const ObjectNames& names)
{
    QJsonArray array;
    for (const std::string& name : names)
        array.append(QString::fromStdString(name));
    return array;
}

inline QJsonArray toJson(DVec3 vector)
{
    return {vector.x, vector.y, vector.z};
}

TypedValue<Mesh> makeValue(Mesh mesh);
TypedValue<Mesh> makeValue(const std::shared_ptr<const Mesh>& mesh);
TypedValue<Tree> makeValue(Tree tree);
TypedValue<Camera> makeValue(const Camera& camera);
TypedValue<View> makeValue(View view);
TypedValue<Table> makeValue(Table table);
TypedValue<double> makeValue(double number);

/// A null `camera` selects the automatic camera.
RenderRequest makeRenderRequest(std::shared_ptr<const Tree> tree, const std::shared_ptr<const Camera>& camera,
                                std::variant<RenderSettings, HeatmapSettings> settings);
/// Concatenates the panels of the values of a makeViewsInput().
View combineViews(const std::vector<Value>& values, Progress& progress);
/// Whether combineViews() would have to build a tree.
bool containsMesh(const std::vector<Value>& values);
/// Whether `trees` are too large for a linear-time pass on the GUI thread.
bool hasLargeTrees(Trees trees);

/// Returns `path`, the value of the parameter "path". Throws Error if it is empty.
QString requirePath(QString path);

} // namespace raygrove::inline nodes
