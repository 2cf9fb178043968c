// Converts the results of analyses to tables, for display, plots and export.
#pragma once

#include "core/analysis/ray_costs.h"
#include "core/analysis/sweep.h"
#include "core/analysis/update_costs.h"
#include "core/analysis/verification.h"
#include "core/table/table_builder.h"

#include <expected>

namespace raygrove::inline nodes {

/// The type of `Table::rowSubjects`: a node of a tree, or a ray to trace through it.
struct RowSubject {
    std::weak_ptr<const Tree> tree;
    std::optional<uint32_t> node;
    std::optional<Ray> ray;
    std::vector<std::string> objects; ///< The names of the scene objects to select.
};

/// The conditions of a measurement. Each becomes a note of the columns that depend on it.
struct MeasurementNotes {
    Text costConstants, workload, timings;
    bool isDefault = true; ///< If false, the window shows the first two as well.
};

struct StatisticsTables {
    Table summary;    ///< One row per tree.
    Table byLevel;    ///< One row per tree and level.
    Table byLeafSize; ///< One row per tree and leaf size.
    Table byReason;   ///< One row per tree and termination criterion.
};

/// The summary of makeStatisticsTables(). For several scenes, it starts with the column "mesh" instead of
/// ending with it.
Table makeResultsTable(std::span<const TreeSummary> summaries, const MeasurementNotes& notes);
StatisticsTables makeStatisticsTables(std::span<const TreeSummary> summaries, const MeasurementNotes& notes);
Table makeSweepTable(std::span<const SweepResult> results, const SweepOptions& options,
                     const MeasurementNotes& notes);
/// The keys of the summary's columns that a results table has unless the user chooses others.
std::vector<std::string> getDefaultResultColumns();
Table makeUpdateCostTable(std::span<const UpdateCost> costs);

Table makeRayCostTable(const std::shared_ptr<const Tree>& tree, const RaySet& raySet,
                       std::span<const RayCost> costs);

struct TreeVerification {
    Text label;
    std::expected<VerificationResult, Text> result; ///< Or the reason why the tree could not be read.
};

/// Has a note for each failure.
Table makeVerificationTable(std::span<const TreeVerification> verifications, Device device);

/// Columns that several tables share.
Column makeSahColumn();
Column makeBytesPerRayColumn();
Column makeCacheMissesColumn();
Column makeTestsPerRayColumn(std::string key = "tests_per_ray");
/// Adds a note that names the GPU, if `device` is one.
void addDeviceNote(Table& table, Device device);

} // namespace raygrove::inline nodes
