// Assembles a self-contained HTML page. Every string that it is given is escaped.
#pragma once

#include "core/table/table.h"

#include <QImage>
#include <QString>

namespace raygrove::inline nodes {

class ReportPage {
public:
    explicit ReportPage(const Text& title);

    /// `level` is 2 for a section, and 3 within it.
    void addHeading(int level, const Text& text);
    void addParagraph(const Text& text);
    void addNote(const Text& text);
    /// A box with a bold `title` above its `lines`. One with `isError` is red.
    void addCard(const Text& title, const std::vector<Text>& lines, bool isError);
    void addTable(const Table& table);
    void addImage(const QImage& image, const Text& caption);

    QByteArray serialize() const;
    /// Whether `header` is the start of a serialized page.
    static bool hasSignature(const QByteArray& header);

private:
    Text m_title;
    QString m_body;
};

} // namespace raygrove::inline nodes
