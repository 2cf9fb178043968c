// The parameters that the Statistics, Sweep and Results Table nodes share: the workload and the cost
// constants.
#pragma once

#include "core/nodes/sockets.h"
#include "core/nodes/tables/tables.h"

namespace raygrove::inline nodes {

enum class WorkloadKind { Random, Primary, Shadow, Secondary, File };

class MeasurementParameters {
public:
    /// If `allowsRayFile`, the workload can be WorkloadKind::File, whose rays the node must supply.
    explicit MeasurementParameters(NodeType& type, bool allowsRayFile = false);

    /// A null `camera` selects the automatic camera.
    MeasurementOptions getOptions(const NodeArguments& arguments, int repeatCount,
                                  const std::shared_ptr<const Camera>& camera = {}) const;
    /// `buildCount` and `repeatCount` are the numbers of timed builds and traversals of each tree.
    MeasurementNotes getNotes(const NodeArguments& arguments, int buildCount, int repeatCount) const;

    const ParameterHandle<WorkloadKind>& workload() const { return m_workload; }

private:
    ParameterHandle<bool> m_withEpo;
    ParameterHandle<WorkloadKind> m_workload;
    ParameterHandle<int> m_width, m_height;
    ParameterHandle<double> m_traversalCost, m_intersectionCost;
};

TypedParameter<int> makeRepeatCountParameter();

} // namespace raygrove::inline nodes
