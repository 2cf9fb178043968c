// The pages of the embedded manual, and full-text search over their sections.
#pragma once

#include <QList>
#include <QString>

namespace raygrove::inline ui {

struct ManualSection {
    QString page; ///< The file name, such as "guide.md".
    QString pageTitle, heading;
    int headingIndex = 0; ///< Among the headings of the page; 0 is its title.
    QString text;         ///< Without Markdown punctuation.
};

/// `page` is relative to the docs directory. Returns an empty string if it does not exist.
QString readManualPage(const QString& page);
/// Returns the sections of all pages in reading order.
QList<ManualSection> loadManualSections();
/// Returns the sections that contain every word of `query`: those that match by their heading first, and then
/// by the number of occurrences.
QList<ManualSection> searchManual(QList<ManualSection> sections, const QString& query);
/// Returns the fragment by which a Markdown link refers to `heading`.
QString makeHeadingAnchor(const QString& heading);

} // namespace raygrove::inline ui
