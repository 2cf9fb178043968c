#include "core/io/tree_file.h"

#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "core/nodes/tree_name.h"
#include "core/qt_support/input_file.h"

#include <QFileInfo>

namespace raygrove::inline nodes {

NodeType declareTreeFileNode()
{
    NodeType type{
        .key = "tree_file",
        .label = Text::tr("Tree File"),
        .help = Text::tr(
            "Imports and validates a tree written by another program, and reloads it when the file changes."),
        .category = &categories::accelerator,
        .family = "accelerator"};
    const auto mesh = type.add(sockets::makeOptionalInput("mesh", sockets::mesh));
    const auto file = type.add(Parameter::makeFile(Parameter::Kind::InputFile,
                                                   Text::tr("A BVH or KD-tree, as JSON or binary."),
                                                   getTreeFileExtensions()));
    const auto tolerance = type.add(
        Parameter::makeOptionalReal(
            "tolerance", Text::tr("Tolerance"),
            Text::tr("The max distance by which a child or triangle may extend outside its AABB, in "
                     "mesh units. Automatic covers the rounding error of the file's decimal precision."),
            0, 1e12, 0.0001)
            .hideOnNode());
    const TreeName name(type);
    type.setCompute(sockets::makeOutput("tree", sockets::tree), [=](const NodeContext& context) {
        const QString path = requirePath(context.get(file));
        context.addFileDependency(path);
        Tree tree = runWithFileContext(path, [&] {
            return parseTree(readFile(path, maxTreeFileBytes), QFileInfo(path).fileName().toStdString(),
                             context.get(mesh), context.progress, context.get(tolerance));
        });
        auto value = makeValue(name.applyTo(std::move(tree), context));
        const ValidationReport& report = value.as<Tree>()->validation;
        value.hasWarning = !report.isValid();
        value.summary = report.isValid() ? value.summary : report.errors.front().message;
        return value;
    });
    return type;
}

} // namespace raygrove::inline nodes
