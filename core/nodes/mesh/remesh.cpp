// The Subdivide and Decimate nodes.
#include "core/scene/remesh.h"

#include "core/nodes/common_parameters.h"
#include "core/nodes/registry.h"

namespace raygrove::inline nodes {

NodeType declareSubdivideNode()
{
    NodeType type{.key = "subdivide",
                  .label = Text::tr("Subdivide"),
                  .help = Text::tr("Smooths a mesh by Loop subdivision."),
                  .category = &categories::mesh};
    const auto levelCount = type.add(Parameter::makeInteger(
        "levels", Text::tr("Levels"), Text::tr("Each level splits every triangle into four."), 1, 0, 12));
    setMeshFilter(type, [=](const Mesh& mesh, const NodeContext& context) {
        return subdivideMesh(mesh, context.get(levelCount), context.progress);
    });
    return type;
}

NodeType declareDecimateNode()
{
    NodeType type{.key = "decimate",
                  .label = Text::tr("Decimate"),
                  .help = Text::tr("Simplifies a mesh, minimizing the geometric error."),
                  .category = &categories::mesh};
    const auto ratio = type.add(Parameter::makeReal(
        "ratio", Text::tr("Ratio"), Text::tr("The fraction of the triangles to keep."), 0.5, 0, 1, 0.01));
    setMeshFilter(type, [=](const Mesh& mesh, const NodeContext& context) {
        return decimateMesh(mesh, context.get(ratio), context.progress);
    });
    return type;
}

} // namespace raygrove::inline nodes
