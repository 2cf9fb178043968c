#include "core/table/comparison.h"

#include "core/base/error.h"
#include "core/qt_support/translation.h"
#include "core/table/table_text.h"

#include <QStringList>
#include <cmath>
#include <ranges>

namespace raygrove::inline table {
namespace {

/// Returns the index of the text of `cell` in `names`, to which it is appended if it is new.
size_t findOrAddName(std::vector<Text>& names, const Cell& cell)
{
    const Text name = std::holds_alternative<Text>(cell) ? std::get<Text>(cell) : toText(formatCell(cell));
    const size_t index = std::ranges::find(names, name) - names.begin();
    if (index == names.size())
        names.push_back(name);
    return index;
}

} // namespace

Comparison::Comparison(Table& table) : m_table(table)
{
    const std::optional<size_t> sceneColumn = table.findColumn(sceneColumnKey);
    const std::optional<size_t> treeColumn = table.findColumn(treeColumnKey);
    if (!sceneColumn || !treeColumn)
        throw Error(
            Text::tr("A baseline, geometric means and a pivot require the columns \"mesh\" and \"label\", "
                     "which the table \"%1\" does not have.")
                .arg(table.title));
    m_sceneColumn = *sceneColumn;
    m_treeColumn = *treeColumn;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        const size_t scene = findOrAddName(m_scenes, table.rows[row][m_sceneColumn]);
        const size_t tree = findOrAddName(m_trees, table.rows[row][m_treeColumn]);
        if (!m_rowIndices.emplace(std::pair(scene, tree), row).second)
            throw Error(
                Text::tr("A baseline, geometric means and a pivot require one row for each scene and tree; "
                         "\"%1\" has several for \"%2\".")
                    .arg(m_scenes[scene])
                    .arg(m_trees[tree]));
    }
}

bool Comparison::isResultColumn(size_t column) const
{
    return column >= m_table.keyColumnCount && m_table.columns[column].key != triangleCountColumnKey &&
           m_table.columns[column].key != specColumnKey &&
           std::ranges::none_of(m_table.rows,
                                [&](const auto& row) { return std::holds_alternative<Text>(row[column]); });
}

Cell Comparison::getCell(size_t scene, size_t tree, size_t column) const
{
    const auto row = m_rowIndices.find({scene, tree});
    return row == m_rowIndices.end() ? Cell() : m_table.rows[row->second][column];
}

size_t Comparison::findTree(const QString& name) const
{
    if (const auto tree = std::ranges::find(m_trees, toText(name)); tree != m_trees.end())
        return tree - m_trees.begin();
    if (const std::optional<size_t> specColumn = m_table.findColumn(specColumnKey))
        for (const auto& [indices, row] : m_rowIndices)
            if (formatCell(m_table.rows[row][*specColumn]) == name)
                return indices.second;
    if (const size_t number = name.toUInt(); number >= 1 && number <= m_trees.size())
        return number - 1;
    QStringList names;
    for (const Text& tree : m_trees)
        names += QString::number(names.size() + 1) + " \"" + localize(tree) + '"';
    throw Error(Text::tr("The baseline \"%1\" is not the name, SPEC or number of a tree. The trees are: %2.")
                    .arg(toText(name))
                    .arg(toText(names.join(", "))));
}

void Comparison::addRatios(const QString& baseline)
{
    const size_t baselineTree = findTree(baseline);
    m_baseline = baselineTree;
    const Text note = Text::tr("Ratios are to %1 on the same scene.").arg(m_trees[baselineTree]);
    for (const size_t column : std::views::iota(size_t{0}, m_table.columns.size())) {
        if (!isResultColumn(column))
            continue;
        const Column source = m_table.columns[column];
        m_table.columns.push_back({.key = source.key + ratioKeySuffix,
                                   .label = Text::tr("%1 ratio").arg(source.label),
                                   .help = note,
                                   .ranking = source.ranking,
                                   .notes = source.notes});
        m_table.columns.back().notes.push_back(note);
        for (const auto& [indices, row] : m_rowIndices) {
            const std::optional<double> value = toNumber(m_table.rows[row][column]);
            const double divisor = toNumber(getCell(indices.first, baselineTree, column)).value_or(0);
            m_table.rows[row].push_back(value && divisor != 0 ? Cell(*value / divisor) : Cell());
        }
    }
}

void Comparison::addGeometricMeans()
{
    const size_t sceneCount = m_scenes.size();
    const auto computeMean = [&](size_t tree, size_t column) {
        double logarithmSum = 0;
        for (size_t scene = 0; scene < sceneCount; ++scene) {
            const double value = toNumber(getCell(scene, tree, column)).value_or(-1);
            if (value < 0)
                return Cell();
            logarithmSum += std::log(value);
        }
        return Cell(std::exp(logarithmSum / sceneCount));
    };
    m_scenes.push_back(Text::tr("Geometric mean"));
    for (size_t tree = 0; tree < m_trees.size(); ++tree) {
        std::vector<Cell> row(m_table.columns.size(), Text());
        for (size_t column = 0; column < row.size(); ++column)
            if (isResultColumn(column))
                row[column] = computeMean(tree, column);
        row[m_sceneColumn] = m_scenes.back();
        row[m_treeColumn] = m_trees[tree];
        m_rowIndices[{sceneCount, tree}] = m_table.rows.size();
        m_table.rows.push_back(std::move(row));
    }
    m_table.footerRowCount = m_trees.size();
    m_table.rowSubjects.clear();
}

Table Comparison::makePivotTable(Pivot pivot, const std::vector<size_t>& columns) const
{
    const bool hasTreeColumns = pivot == Pivot::Trees;
    const std::vector<Text>& rowNames = hasTreeColumns ? m_scenes : m_trees;
    const std::vector<Text>& columnNames = hasTreeColumns ? m_trees : m_scenes;
    Table result{.title = m_table.title,
                 .columns = {m_table.columns[hasTreeColumns ? m_sceneColumn : m_treeColumn]},
                 .notes = m_table.notes,
                 .footerRowCount = hasTreeColumns && m_table.footerRowCount > 0 ? 1U : 0U};
    for (const Text& name : rowNames)
        result.rows.push_back({name});
    const auto addColumn = [&](Column column, size_t sourceColumn, size_t nameIndex) {
        for (size_t row = 0; row < rowNames.size(); ++row) {
            const std::pair indices = hasTreeColumns ? std::pair(row, nameIndex) : std::pair(nameIndex, row);
            result.rows[row].push_back(getCell(indices.first, indices.second, sourceColumn));
            if (const auto sourceRow = m_rowIndices.find(indices);
                sourceRow != m_rowIndices.end() &&
                m_table.boldCells.contains({sourceRow->second, sourceColumn}))
                result.boldCells.emplace(row, result.columns.size());
        }
        result.columns.push_back(std::move(column));
    };
    for (const size_t sourceColumn : columns) {
        const Column& source = m_table.columns[sourceColumn];
        if (sourceColumn == m_sceneColumn || sourceColumn == m_treeColumn)
            continue;
        if (hasTreeColumns && source.key == triangleCountColumnKey) {
            addColumn(source, sourceColumn, 0);
            continue;
        }
        for (size_t nameIndex = 0; nameIndex < columnNames.size(); ++nameIndex) {
            if (hasTreeColumns && nameIndex == m_baseline && source.key.ends_with(ratioKeySuffix))
                continue; // Every value would be 1.
            Column column = source;
            column.key += ':' + columnNames[nameIndex].toEnglish();
            column.group = makeLabelWithUnit(source);
            column.label = columnNames[nameIndex];
            column.unit = {};
            addColumn(std::move(column), sourceColumn, nameIndex);
        }
    }
    return result;
}

void markBestValues(Table& table, size_t column)
{
    const Column& declaration = table.columns[column];
    if (declaration.ranking == Ranking::None)
        return;
    const std::optional<size_t> sceneColumn = table.findColumn(sceneColumnKey);
    std::map<QString, std::vector<size_t>> rowsByScene;
    for (size_t row = 0; row < table.rows.size(); ++row)
        if (toNumber(table.rows[row][column]))
            rowsByScene[sceneColumn ? formatCell(table.rows[row][*sceneColumn]) : QString()].push_back(row);
    const auto formatValue = [&](size_t row) {
        return formatCell(table.rows[row][column], declaration.decimalCount);
    };
    for (auto& [scene, rows] : rowsByScene) {
        const QString bestValue = formatValue(std::ranges::min(rows, {}, [&](size_t row) {
            return toNumber(table.rows[row][column]).value_or(0) *
                   (declaration.ranking == Ranking::LowerIsBetter ? 1 : -1);
        }));
        if (std::erase_if(rows, [&](size_t row) { return formatValue(row) != bestValue; }) > 0)
            for (const size_t row : rows)
                table.boldCells.emplace(row, column);
    }
}

Table joinSceneTables(std::span<const Table> tables, std::span<const Text> sceneNames)
{
    Table result{.title = tables.front().title,
                 .columns = {makeSceneColumn()},
                 .keyColumnCount = tables.front().keyColumnCount + 1};
    result.columns.append_range(tables.front().columns);
    for (const auto& [table, sceneName] : std::views::zip(tables, sceneNames)) {
        for (const auto& row : table.rows)
            result.rows.emplace_back(1, sceneName).append_range(row);
        for (const Text& note : table.notes) {
            const bool isShared = std::ranges::all_of(
                tables, [&](const Table& other) { return std::ranges::contains(other.notes, note); });
            if (!isShared || &table == tables.data())
                result.notes.push_back(isShared ? note : Text::tr("%1: %2").arg(sceneName).arg(note));
        }
    }
    return result;
}

Column makeSceneColumn()
{
    return {sceneColumnKey, Text::tr("Scene"), Text::tr("The mesh on which the tree is built.")};
}

} // namespace raygrove::inline table
