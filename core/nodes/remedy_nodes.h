// Converts the remedies of diagnostics to the parameters of the nodes that apply them.
#pragma once

#include "core/analysis/diagnosis/diagnostic.h"

#include <QJsonObject>

namespace raygrove::inline nodes {

/// For a Repair Tree node whose input is `tree`.
QJsonObject serializeRepair(const TreeRepair& repair, const Tree& tree);
/// For a Repair Mesh node.
QJsonObject serializeRepair(const MeshRepair& repair);
/// For the node whose type is `build.builder->kind`. Has every setting that the builder uses.
QJsonObject serializeBuild(const TreeBuild& build);

} // namespace raygrove::inline nodes
