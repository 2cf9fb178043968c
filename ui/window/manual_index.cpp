#include "ui/window/manual_index.h"

#include "ui/controls/search.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <algorithm>
#include <map>
#include <ranges>

namespace raygrove::inline ui {

QString readManualPage(const QString& page)
{
    QFile file(":/docs/" + page);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QList<ManualSection> loadManualSections()
{
    // The guide is first and the references are last; the other pages are in alphabetical order.
    const QStringList lastPages{"nodes.md", "files.md", "algorithms.md", "performance.md", "architecture.md"};
    QStringList pages = QDir(":/docs").entryList({"*.md"});
    std::ranges::stable_sort(
        pages, {}, [&](const QString& page) { return page == "guide.md" ? -2 : lastPages.indexOf(page); });
    static const QRegularExpression headingPattern("^#{1,6} ");
    static const QRegularExpression markupPattern(R"(\]\([^)]*\)|!?\[|\*\*|[`|]|---+)");
    QList<ManualSection> sections;
    for (const QString& page : std::as_const(pages)) {
        bool isCode = false;
        int headingCount = 0;
        for (const QString& line : readManualPage(page).split('\n')) {
            isCode = isCode != line.trimmed().startsWith("```");
            const QString text = QString(line).remove(markupPattern);
            if (!isCode && headingPattern.match(line).hasMatch()) {
                const QString heading = text.section(' ', 1);
                sections +=
                    {page, headingCount == 0 ? heading : sections.back().pageTitle, heading, headingCount};
                ++headingCount;
            } else if (headingCount > 0) {
                sections.back().text += text + ' ';
            }
        }
    }
    return sections;
}

QList<ManualSection> searchManual(QList<ManualSection> sections, const QString& query)
{
    std::multimap<std::pair<bool, qsizetype>, ManualSection, std::greater<>> rankedSections;
    for (ManualSection& section : sections) {
        if (!containsAllTokens(section.heading + ' ' + section.text, query))
            continue;
        const std::pair rank(containsAllTokens(section.heading, query),
                             section.text.count(query, Qt::CaseInsensitive));
        rankedSections.emplace(rank, std::move(section));
    }
    sections.clear();
    std::ranges::move(rankedSections | std::views::values, std::back_inserter(sections));
    return sections;
}

QString makeHeadingAnchor(const QString& heading)
{
    static const QRegularExpression punctuationPattern(R"([^\w -])",
                                                       QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(punctuationPattern).replace(' ', '-');
}

} // namespace raygrove::inline ui
