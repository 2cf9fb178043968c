// Makes a table from a list of structs, with a getter per column.
#pragma once

#include "core/table/table.h"

#include <concepts>
#include <functional>
#include <span>

namespace raygrove::inline table {

template <class Data>
Cell toCell(Data value)
{
    if constexpr (std::integral<Data>)
        return static_cast<int64_t>(value);
    else if constexpr (std::floating_point<Data>)
        return static_cast<double>(value);
    else
        return value;
}

template <class Data>
Cell toCell(std::optional<Data> value)
{
    return value ? toCell(*value) : Cell();
}

template <class Row>
class TableBuilder {
public:
    /// `rows` must outlive the builder.
    TableBuilder(Text title, std::span<const Row> rows) : table{std::move(title)}, m_rows(rows)
    {
        table.rows.resize(rows.size());
    }

    /// `getValue` is a member pointer or a function of a row, and yields a number, a Text or an optional of
    /// one.
    void addColumn(Column column, const auto& getValue)
    {
        table.columns.push_back(std::move(column));
        for (size_t index = 0; index < m_rows.size(); ++index)
            table.rows[index].push_back(toCell(std::invoke(getValue, m_rows[index])));
    }

    /// Sets `table.bestRows`, and adds a column that marks those rows with a star.
    void addBestColumn(Column column, bool Row::* isBest)
    {
        addColumn(std::move(column),
                  [&](const Row& row) { return Text::fromLiteral(row.*isBest ? "★" : ""); });
        for (size_t index = 0; index < m_rows.size(); ++index)
            if (m_rows[index].*isBest)
                table.bestRows.push_back(index);
    }

    Table table;

private:
    std::span<const Row> m_rows;
};

} // namespace raygrove::inline table
