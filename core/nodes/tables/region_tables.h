// The tables of an image region's excess cost, whose rows can be selected.
#pragma once

#include "core/analysis/region_costs.h"
#include "core/table/table.h"

namespace raygrove::inline nodes {

/// Compares the region's means with the image's.
Text describeRegionCosts(const RegionCosts& costs);
Table makeSubtreeExcessTable(const std::shared_ptr<const Tree>& tree, const RegionCosts& costs);
Table makeObjectExcessTable(const std::shared_ptr<const Tree>& tree, const RegionCosts& costs);

/// Returns `name`, or "Unnamed" if it is empty.
Text makeObjectLabel(const std::string& name);

} // namespace raygrove::inline nodes
