// Compares the trees of a table that has a row for each scene and tree: ratios, means, best values and
// pivots.
#pragma once

#include "core/table/table.h"

#include <QString>
#include <map>
#include <span>

namespace raygrove::inline table {

/// What a pivoted table has a column for.
enum class Pivot { Trees, Scenes };

/// Appended to a column's key to form that of its ratio.
inline constexpr const char* ratioKeySuffix = "_ratio";

class Comparison {
public:
    /// Modifies `table`, which must outlive this object. Throws Error unless it has the columns "mesh" and
    /// "label", and at most one row for each pair of their values.
    explicit Comparison(Table& table);

    /// Appends a column for each result, divided by that of the tree `baseline` in the same scene.
    /// `baseline` is a tree's name, SPEC or 1-based index. Throws Error if it is none of these.
    void addRatios(const QString& baseline);
    /// Appends a footer row for each tree. A cell is empty if a scene has no value.
    void addGeometricMeans();
    /// Returns a group of columns for each of the `columns` that holds results.
    Table makePivotTable(Pivot pivot, const std::vector<size_t>& columns) const;

private:
    bool isResultColumn(size_t column) const;
    size_t findTree(const QString& name) const;
    Cell getCell(size_t scene, size_t tree, size_t column) const;

    Table& m_table;
    size_t m_sceneColumn = 0, m_treeColumn = 0;
    std::vector<Text> m_scenes, m_trees;
    std::map<std::pair<size_t, size_t>, size_t> m_rowIndices; ///< By scene and tree index.
    std::optional<size_t> m_baseline;
};

/// Adds the best values of `column` in each scene to `table.boldCells`, as they are displayed. A scene whose
/// values are all equal has none.
void markBestValues(Table& table, size_t column);

/// Returns the rows of `tables`, which have the same columns, after a column "mesh" with their `sceneNames`.
Table joinSceneTables(std::span<const Table> tables, std::span<const Text> sceneNames);

Column makeSceneColumn();

} // namespace raygrove::inline table
