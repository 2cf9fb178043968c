// Parameter declarations and node factories that several node types share.
#pragma once

#include "core/nodes/sockets.h"

namespace raygrove::inline nodes {

/// Adds the input and the output of a node that outputs the result of `applyFilter` on its input mesh.
void setMeshFilter(NodeType& type, std::function<Mesh(const Mesh&, const NodeContext&)> applyFilter);
/// Adds the parameter "path" of a node that calls `write`, only on user request.
void setFileWriter(NodeType& type, QStringList extensions, std::function<void(const WriteContext&)> write);

TypedParameter<int> makeSeedParameter();
TypedParameter<Device> makeDeviceParameter();
TypedParameter<bool> makeSmoothShadingParameter();
/// The parameter "period": the number of frames between rebuilds of an animated tree.
TypedParameter<int> makeRebuildPeriodParameter();
/// The parameters "node" and "position": the path of a tree node, and the coordinate of its split plane.
TypedParameter<QString> makeNodePathParameter(const QString& defaultValue);
TypedParameter<double> makePositionParameter();
/// Returns the nodes along `path`, the value of the parameter "node". Throws Error if `tree` has no such
/// path.
NodePath requireNodePath(const Tree& tree, const QString& path);
/// The choices "x", "y" and "z", after a choice "off" for the optional variant.
std::vector<TypedChoice<int>> makeAxisChoices();
std::vector<TypedChoice<std::optional<int>>> makeOptionalAxisChoices(Text offLabel);

/// Adds the traversal parameters to a node type, and reads them.
class TraversalParameters {
public:
    explicit TraversalParameters(NodeType& type);

    Query getQuery(const NodeArguments& arguments) const;
    TraversalOptions getOptions(const NodeArguments& arguments) const;

private:
    ParameterHandle<bool> m_anyHit;
    ParameterHandle<StackKind> m_stack;
    ParameterHandle<int> m_stackSize;
    ParameterHandle<bool> m_nearFirst, m_prune, m_earlyExit, m_mailbox;
};

} // namespace raygrove::inline nodes
