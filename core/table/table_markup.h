// Serializes tables as Markdown, HTML and LaTeX, escaping each cell so that it is not interpreted as markup.
#pragma once

#include "core/table/table.h"

#include <QString>

namespace raygrove::inline table {

QString toMarkdown(const Table& table);
/// Returns a <table> element, followed by a <p class="note"> for each note.
QString toHtml(const Table& table);
/// Returns booktabs tabulars that fit \linewidth, to be placed in a float or in the running text.
QString toLatex(const Table& table);

} // namespace raygrove::inline table
