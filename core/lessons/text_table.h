// Lays out the table of a lesson step, for the window and for a PDF alike.
#pragma once

#include "core/lessons/text_block.h"

#include <memory>

namespace raygrove::inline lessons {

/// The origin is the top left corner of the table.
struct TextTable {
    struct Cell {
        QRectF rect;
        std::shared_ptr<const TextBlock> text;
    };

    std::vector<Cell> cells;
    std::vector<QRectF> rules; ///< One below each row.
    double height = 0;
};

/// The first of `rows` is the header. Columns share `width` by the length of their text, which wraps.
TextTable layOutTextTable(const QList<QStringList>& rows, const TextStyle& style, double width);

} // namespace raygrove::inline lessons
