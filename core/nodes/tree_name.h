// The parameter "name" of the nodes that build or import a tree.
#pragma once

#include "core/nodes/sockets.h"
#include "core/qt_support/translation.h"
#include "core/trace/tree.h"

namespace raygrove::inline nodes {

/// Declares the parameter, and labels a tree with its value.
class TreeName {
public:
    explicit TreeName(NodeType& type)
        : m_parameter(type.add(
              Parameter::makeString(
                  nameParameterKey, Text::tr("Name"),
                  Text::tr("The tree's name in tables, captions and menus. If empty, it is generated."))
                  .hideOnNode()))
    {
        type.renameOutput = [](const Value& output, const QString& name) -> Value {
            Tree tree = *output.as<Tree>();
            tree.rename(name.isEmpty() ? Text() : toText(name));
            Value value = makeValue(std::move(tree));
            value.hasWarning = output.hasWarning;
            value.summary = output.hasWarning ? output.summary : value.summary;
            return value;
        };
    }

    Tree applyTo(Tree tree, const NodeArguments& arguments) const
    {
        if (const QString name = arguments.get(m_parameter).trimmed(); !name.isEmpty())
            tree.rename(toText(name));
        return tree;
    }

private:
    ParameterHandle<QString> m_parameter;
};

} // namespace raygrove::inline nodes
