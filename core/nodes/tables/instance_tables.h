// The tables of the instances and the BLASes of a two-level BVH.
#pragma once

#include "core/analysis/two_level/instance_metrics.h"
#include "core/nodes/tables/tables.h"

namespace raygrove::inline nodes {

/// Rows are in descending order of SAH cost, and each has a RowSubject.
Table makeInstanceTable(const std::shared_ptr<const Tree>& tree, const TwoLevelMetrics& metrics);
Table makeBlasTable(const std::shared_ptr<const Tree>& tree, const TwoLevelMetrics& metrics);

} // namespace raygrove::inline nodes
