#include "core/nodes/write_node.h"

#include "core/nodes/provenance.h"
#include "core/nodes/registry.h"
#include "core/qt_support/translation.h"

namespace raygrove::inline nodes {

QStringList listInputFiles(const Graph& graph, const NodeStates& states)
{
    QStringList paths;
    for (const Node& node : graph.nodes) {
        if (hasInputFile(node))
            paths += node.parameters["path"].toString();
        paths += states[node.id].files;
    }
    return paths;
}

Text writeNode(const NodeInputs& inputs, const Graph& graph, const QString& id, const NodeStates& states,
               OutputTarget target, Progress& progress)
{
    target.path = requirePath(inputs.parameters["path"].toString());
    target.inputs += listInputFiles(graph, states);
    Text summary = Text::tr("Wrote %1").arg(toText(target.path));
    inputs.type->write({NodeArguments(inputs),
                        progress,
                        target,
                        [&] { return serializeProvenance(graph, id, states, target.path, progress); },
                        {graph, states, id},
                        summary});
    return summary;
}

} // namespace raygrove::inline nodes
