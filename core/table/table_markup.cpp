#include "core/table/table_markup.h"

#include "core/table/display_table.h"
#include "core/table/table_text.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <ranges>

namespace raygrove::inline table {
namespace {

QString escapeMarkdown(const QString& text)
{
    static const QRegularExpression specialCharacters(R"(([\\`*_\[\]<>|~&$!#@:]))");
    return text.simplified().replace(specialCharacters, R"(\\1)");
}

QString formatMarkdownRow(const QStringList& cells)
{
    return "| " + cells.join(" | ") + " |\n";
}

QString formatHtmlCell(const QString& tag, const DisplayColumn& column, const DisplayCell& cell)
{
    const QString text = cell.text.toHtmlEscaped();
    return '<' + tag + (column.isText ? ">" : " class=\"number\">") +
           (cell.isBold ? "<b>" + text + "</b>" : text) + "</" + tag + '>';
}

} // namespace

QString toMarkdown(const Table& table)
{
    const DisplayTable display(table);
    QStringList headers;
    QStringList alignments;
    for (const DisplayColumn& column : display.columns) {
        headers +=
            escapeMarkdown(column.group.isEmpty() ? column.header : column.group + ": " + column.header);
        alignments += column.isText ? "---" : "---:";
    }
    QString text = formatMarkdownRow(headers) + formatMarkdownRow(alignments);
    for (const auto& row : display.rows) {
        QStringList cells;
        for (const DisplayCell& cell : row)
            cells += cell.isBold ? "**" + escapeMarkdown(cell.text) + "**" : escapeMarkdown(cell.text);
        text += formatMarkdownRow(cells);
    }
    for (const QString& note : display.notes)
        text += '\n' + escapeMarkdown(note) + '\n';
    return text;
}

QString toHtml(const Table& table)
{
    const DisplayTable display(table);
    QString html = "<table>\n<thead>";
    if (display.hasGroups()) {
        html += "<tr>";
        for (const ColumnGroup& group : display.findGroups())
            html += "<th colspan=\"" + QString::number(group.columnCount) + "\">" +
                    group.heading.toHtmlEscaped() + "</th>";
        html += "</tr>";
    }
    html += "<tr>";
    for (const DisplayColumn& column : display.columns)
        html += formatHtmlCell("th", column, {column.header});
    html += "</tr></thead>\n";
    for (const auto& row : display.rows) {
        html += "<tr>";
        for (const auto& [column, cell] : std::views::zip(display.columns, row))
            html += formatHtmlCell("td", column, cell);
        html += "</tr>\n";
    }
    html += "</table>\n";
    for (const QString& note : display.notes)
        html += "<p class=\"note\">" + note.toHtmlEscaped() + "</p>\n";
    return html;
}

QStringList getTableExtensions()
{
    return {"csv", "json", "md", "tex"};
}

QByteArray serializeTable(const Table& table, const QString& extension)
{
    if (extension == "csv" || extension == "json")
        return extension == "csv" ? toCsv(table) : QJsonDocument(toJson(table)).toJson();
    return (extension == "md" ? toMarkdown(table) : toLatex(table)).toUtf8();
}

} // namespace raygrove::inline table
