#include "core/nodes/report_page.h"

#include "core/qt_support/translation.h"
#include "core/table/table_markup.h"

#include <QBuffer>

namespace raygrove::inline nodes {
namespace {

constexpr const char* reportGeneratorTag = R"(<meta name="generator" content="Raygrove tree report">)";

constexpr const char* reportHead = R"(
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 1040px;
       margin: 2em auto; padding: 0 1em; overflow-wrap: break-word; }
h1 { font-size: 1.7em; margin-bottom: 0.3em; }
h2 { font-size: 1.3em; margin-top: 1.8em; border-bottom: 1px solid #d6d8db; }
h3 { font-size: 1.05em; margin-bottom: 0.4em; }
figure { margin: 1em 0; }
img { max-width: 100%; }
figcaption, .note { color: #55585c; font-size: 0.87em; margin: 0.3em 0; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2em 0.8em; text-align: left; }
th { border-bottom: 1px solid #55585c; vertical-align: bottom; }
tbody tr:nth-child(even) { background: #f4f5f6; }
.number { text-align: right; }
.card { margin: 0.6em 0; padding: 0.4em 0.9em; border-left: 4px solid #0072b2; background: #f4f7fa; }
.card.error { border-color: #c62828; background: #fdf3f3; }
.card p { margin: 0.2em 0; }
</style>
)";

QString escapeHtml(const Text& text)
{
    return localize(text).toHtmlEscaped();
}

QString makeElement(const QString& tag, const Text& text, const QString& attributes = {})
{
    return '<' + tag + attributes + '>' + escapeHtml(text) + "</" + tag + ">\n";
}

} // namespace

ReportPage::ReportPage(const Text& title) : m_title(title), m_body(makeElement("h1", title)) {}

void ReportPage::addHeading(int level, const Text& text)
{
    m_body += makeElement('h' + QString::number(level), text);
}

void ReportPage::addParagraph(const Text& text)
{
    m_body += makeElement("p", text);
}

void ReportPage::addNote(const Text& text)
{
    m_body += makeElement("p", text, " class=\"note\"");
}

void ReportPage::addCard(const Text& title, const std::vector<Text>& lines, bool isError)
{
    m_body += (isError ? "<div class=\"card error\">" : "<div class=\"card\">") + makeElement("b", title);
    for (const Text& line : lines)
        addParagraph(line);
    m_body += "</div>\n";
}

void ReportPage::addTable(const Table& table)
{
    m_body += "<div class=\"table\">" + toHtml(table) + "</div>\n";
}

void ReportPage::addImage(const QImage& image, const Text& caption)
{
    QBuffer png;
    if (!image.save(&png, "png"))
        throw std::bad_alloc();
    m_body += "<figure><img alt=\"" + escapeHtml(caption) + "\" src=\"data:image/png;base64," +
              QString::fromLatin1(png.data().toBase64()) + "\">" + makeElement("figcaption", caption) +
              "</figure>\n";
}

QByteArray ReportPage::serialize() const
{
    const QString language = escapeHtml(Text::tr("en", "the code of this language")).replace('_', '-');
    return ("<!DOCTYPE html>\n<html lang=\"" + language + "\">\n<head>\n<meta charset=\"utf-8\">\n" +
            reportGeneratorTag + reportHead + makeElement("title", m_title) + "</head>\n<body>\n" + m_body +
            "</body>\n</html>\n")
        .toUtf8();
}

bool ReportPage::hasSignature(const QByteArray& header)
{
    return header.contains(reportGeneratorTag);
}

} // namespace raygrove::inline nodes
