// Writes a table as LaTeX that fits the page. Headers are wrapped, the columns of a very wide table are
// divided among stacked tabulars, and the rows of a long one among boxes between which a page can break. TeX
// then reduces the font size of a box that is still wider than the line, and scales it as the last resort.
#include "core/table/display_table.h"
#include "core/table/table_format.h"
#include "core/table/table_markup.h"

#include <QHash>
#include <QStringLiteral>
#include <numeric>
#include <ranges>

namespace raygrove::inline table {
namespace {

/// Widths are in characters. A tabular of `maxTabularWidth` fills a two-column page in \footnotesize.
constexpr qsizetype maxTabularWidth = 120, maxCellWidth = 44, minHeaderWidth = 9, cellPadding = 2;
/// The number of lines of a box, which must fit on a page.
constexpr qsizetype maxBoxLineCount = 40;

QString escapeLatex(const QString& text)
{
    static const QHash<QChar, QString> commands{{'\\', "\\textbackslash{}"},
                                                {'~', "\\textasciitilde{}"},
                                                {'^', "\\textasciicircum{}"},
                                                {'<', "\\textless{}"},
                                                {'>', "\\textgreater{}"},
                                                {'|', "\\textbar{}"},
                                                {'[', "{[}"},
                                                {'*', "{*}"},
                                                {'-', "{-}"},
                                                {'`', "{}`{}"},
                                                {'"', "\\texttt{\"}"},
                                                {u'−', "$-$"},
                                                {u'★', "$\\star$"},
                                                {u'×', "$\\times$"}};
    QString escaped;
    for (const QChar character : text.simplified())
        if (character.category() != QChar::Other_Control)
            escaped += commands.value(character, (QStringLiteral("#$%&_{}").contains(character) ? "\\" : "") +
                                                     QString(character));
    return escaped;
}

/// Breaks `text` at spaces into lines of at most `width` characters, or of one longer word.
QStringList wrapWords(const QString& text, qsizetype width)
{
    QStringList lines;
    for (const QString& word : text.simplified().split(' '))
        if (!lines.empty() && lines.back().size() + 1 + word.size() <= width)
            lines.back() += ' ' + word;
        else
            lines += word;
    return lines;
}

/// `position` is the line that is aligned with the other cells of the row: 't' or 'b'.
QString stackLines(QStringList lines, char position, char alignment)
{
    std::ranges::transform(lines, lines.begin(), escapeLatex);
    return lines.size() == 1 ? lines.front()
                             : QString("\\begin{tabular}[") + position + "]{@{}" + alignment + "@{}}" +
                                   lines.join("\\\\") + "\\end{tabular}";
}

qsizetype getMaxLength(const QStringList& lines)
{
    return std::ranges::max(lines, {}, &QString::size).size();
}

class LatexWriter {
public:
    explicit LatexWriter(const Table& table) : m_table(table)
    {
        for (size_t column = 0; column < m_table.columns.size(); ++column) {
            qsizetype width = 0;
            for (const auto& row : m_table.rows)
                width = std::max(width, getMaxLength(wrapWords(row[column].text, maxCellWidth)));
            const QStringList header =
                wrapWords(m_table.columns[column].header, std::max(width, minHeaderWidth));
            m_widths.push_back(std::max(width, getMaxLength(header)));
        }
        divideColumns();
    }

    QString write() const
    {
        QString text = "% Needs \\usepackage{booktabs,graphicx}\n";
        size_t firstRow = 0;
        do {
            const size_t endRow = findEndOfBox(firstRow);
            text += writeBox(firstRow, endRow);
            firstRow = endRow;
        } while (firstRow < m_table.rows.size());
        return text;
    }

private:
    using ColumnIndices = std::vector<size_t>;

    qsizetype sumWidths(const std::ranges::input_range auto& columns) const
    {
        return std::ranges::fold_left(columns, qsizetype{0}, [&](qsizetype sum, size_t column) {
            return sum + m_widths[column] + cellPadding;
        });
    }

    /// Every tabular repeats the key columns. A group is divided only if it is too wide by itself.
    void divideColumns()
    {
        ColumnIndices keyColumns(std::min(m_table.keyColumnCount, m_table.columns.size()));
        std::ranges::iota(keyColumns, 0);
        m_tabulars = {keyColumns};
        for (const ColumnGroup& group : m_table.findGroups()) {
            const size_t endColumn = group.firstColumn + group.columnCount;
            for (size_t column = std::max(group.firstColumn, keyColumns.size()); column < endColumn;
                 ++column) {
                const bool startsGroup = column == group.firstColumn && !group.heading.isEmpty();
                const qsizetype width =
                    sumWidths(std::views::iota(column, startsGroup ? endColumn : column + 1));
                if (m_tabulars.back() != keyColumns && sumWidths(m_tabulars.back()) + width > maxTabularWidth)
                    m_tabulars.push_back(keyColumns);
                m_tabulars.back().push_back(column);
            }
        }
    }

    size_t findEndOfBox(size_t firstRow) const
    {
        constexpr qsizetype headerLineCount = 3;
        qsizetype lineCount = headerLineCount * m_tabulars.size();
        for (size_t row = firstRow; row < m_table.rows.size(); ++row) {
            for (const ColumnIndices& columns : m_tabulars)
                lineCount += std::ranges::max(
                    columns | std::views::transform([&](size_t column) {
                        return wrapWords(m_table.rows[row][column].text, maxCellWidth).size();
                    }));
            if (lineCount > maxBoxLineCount && row > firstRow)
                return row;
        }
        return m_table.rows.size();
    }

    char getAlignment(size_t column) const { return m_table.columns[column].isText ? 'l' : 'r'; }

    QString writeGroupHeadings(const ColumnIndices& columns) const
    {
        const auto hasSameGroup = [&](size_t a, size_t b) {
            return m_table.columns[a].group == m_table.columns[b].group;
        };
        QStringList headings;
        QString rules;
        for (qsizetype position = 1; const auto group : columns | std::views::chunk_by(hasSameGroup)) {
            const QString& heading = m_table.columns[group.front()].group;
            headings += QString("\\multicolumn{%1}{c}{").arg(group.size()) +
                        stackLines(wrapWords(heading, sumWidths(group)), 'b', 'c') + '}';
            if (!heading.isEmpty())
                rules += QString("\\cmidrule(lr){%1-%2}").arg(position).arg(position + group.size() - 1);
            position += group.size();
        }
        return rules.isEmpty() ? QString() : headings.join(" & ") + " \\\\\n" + rules + '\n';
    }

    QString writeCell(size_t row, size_t column) const
    {
        DisplayCell cell = m_table.rows[row][column];
        if (!m_table.columns[column].isText && cell.text.startsWith('-'))
            cell.text[0] = u'−';
        const QString text = stackLines(wrapWords(cell.text, maxCellWidth), 't', 'l');
        return cell.isBold ? "\\textbf{" + text + '}' : text;
    }

    QString writeTabular(const ColumnIndices& columns, size_t firstRow, size_t endRow) const
    {
        QString alignments;
        QStringList headers;
        for (const size_t column : columns) {
            alignments += getAlignment(column);
            headers += stackLines(wrapWords(m_table.columns[column].header, m_widths[column]), 'b',
                                  getAlignment(column));
        }
        QString text = "\\begin{tabular}{" + alignments + "}\n\\toprule\n" + writeGroupHeadings(columns) +
                       headers.join(" & ") + " \\\\\n\\midrule\n";
        for (size_t row = firstRow; row < endRow; ++row) {
            QStringList cells;
            for (const size_t column : columns)
                cells += writeCell(row, column);
            if (row > firstRow && m_table.isFirstFooterRow(row))
                text += "\\midrule\n";
            else if (row > firstRow && m_table.repeatsFirstKey(row))
                cells.front().clear();
            else if (row > firstRow && m_table.repeatsFirstKey(row - 1))
                text += "\\addlinespace\n";
            text += cells.join(" & ") + " \\\\\n";
        }
        return text + "\\bottomrule\n\\end{tabular}";
    }

    QString writeBox(size_t firstRow, size_t endRow) const
    {
        QStringList tabulars;
        for (const ColumnIndices& columns : m_tabulars)
            tabulars += writeTabular(columns, firstRow, endRow);
        const QString body = tabulars.size() == 1
                                 ? tabulars.front()
                                 : "\\begin{tabular}{@{}l@{}}\n" +
                                       tabulars.join(" \\\\\n\\addlinespace[2ex]\n") + "\n\\end{tabular}";
        QString text = "\\begingroup\n\\def\\raygrovetable{%\n" + body + R"(}%
\sbox0{\raygrovetable}%
\ifdim\wd0>\linewidth \footnotesize\setlength{\tabcolsep}{3pt}\sbox0{\raygrovetable}\fi
\ifdim\wd0>\linewidth \sbox0{\resizebox{\linewidth}{!}{\raygrovetable}}\fi
\dimen2=\wd0 \ifdim\dimen2<.6\linewidth \dimen2=.6\linewidth \fi
\par\smallskip\noindent\makebox[\linewidth]{\usebox0}\par\smallskip
)";
        if (endRow == m_table.rows.size() && !m_table.notes.empty()) {
            // A paragraph, rather than a box, so that a page can break within many notes.
            text += "\\footnotesize\\leftskip=\\dimexpr(\\linewidth-\\dimen2)/2\\relax\n"
                    "\\rightskip=\\leftskip \\advance\\rightskip 0pt plus 4em \\parfillskip=0pt plus "
                    "1fil\n\\noindent\n";
            for (const QString& note : m_table.notes)
                text += escapeLatex(note) + '\n';
            text += "\\par\n";
        }
        return text + "\\endgroup\n";
    }

    DisplayTable m_table;
    std::vector<qsizetype> m_widths;
    std::vector<ColumnIndices> m_tabulars;
};

} // namespace

QString toLatex(const Table& table)
{
    // In print, the numbers of a column must align at the decimal point.
    const bool hasDecimalCounts = std::ranges::any_of(
        table.columns, [](const Column& column) { return column.decimalCount.has_value(); });
    return LatexWriter(hasDecimalCounts || table.isTransposed
                           ? table
                           : formatTable(table, {.exportsNotes = table.exportsNotes}))
        .write();
}

} // namespace raygrove::inline table
