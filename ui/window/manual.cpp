#include "ui/window/manual.h"

#include "ui/controls/editor.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QDir>
#include <QGridLayout>
#include <QImage>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextTable>
#include <QTimer>

namespace raygrove::inline ui {

/// Displays one page of the manual in the theme's style.
class Manual::Browser : public QTextBrowser {
public:
    const QString& page() const { return m_page; }

    void showPage(const QString& name)
    {
        if (std::exchange(m_page, name) == name)
            return;
        setExtraSelections({});
        const QString text = readManualPage(name);
        // An example's source is shown as one code block.
        setMarkdown(name.endsWith(".md") ? text : "# " + name + "\n\n````\n" + text + "\n````");
        document()->setDocumentMargin(theme().px(18));
        QTextCursor edit(document());
        edit.beginEditBlock();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
            styleBlock(block);
        for (QTextFrame* frame : document()->rootFrame()->childFrames())
            if (auto* table = qobject_cast<QTextTable*>(frame))
                styleTable(*table);
        edit.endEditBlock();
    }

    /// Scrolls to the heading, and marks the words of `query`. If the first of them after the heading is
    /// out of view, scrolls on to it.
    void scrollToHeading(int headingIndex, const QString& query)
    {
        QTextBlock heading = document()->begin();
        for (int index = 0; heading.isValid(); heading = heading.next())
            if (heading.blockFormat().headingLevel() > 0 && index++ == headingIndex)
                break;
        QTextCharFormat matchFormat;
        matchFormat.setBackground(theme().selected);
        matchFormat.setForeground(Qt::black);
        QList<ExtraSelection> matches;
        constexpr int maxMatchCount = 300;
        for (const QString& word : query.split(' ', Qt::SkipEmptyParts))
            for (QTextCursor match = document()->find(word, heading.position());
                 !match.isNull() && matches.size() < maxMatchCount; match = document()->find(word, match))
                matches += {match, matchFormat};
        setExtraSelections(matches);
        const auto getTop = [&](const QTextBlock& block) {
            return qRound(document()->documentLayout()->blockBoundingRect(block).top());
        };
        document()->documentLayout()->documentSize(); // Completes the lazy layout, and so the scroll range.
        const int headingTop = headingIndex == 0 ? 0 : getTop(heading) - theme().px(10);
        const int matchTop = matches.empty() ? 0 : getTop(matches.front().cursor.block());
        verticalScrollBar()->setValue(std::max(headingTop, matchTop - viewport()->height() * 2 / 3));
    }

    /// Scales each image to the page's width, which QTextDocument would do without filtering.
    QVariant loadResource(int, const QUrl& name) override
    {
        const QImage image(":/docs/" + name.path());
        const int maxWidth = (viewport()->width() - theme().px(56)) * devicePixelRatioF();
        QImage scaled =
            image.width() > maxWidth ? image.scaledToWidth(maxWidth, Qt::SmoothTransformation) : image;
        scaled.setDevicePixelRatio(devicePixelRatioF());
        return scaled;
    }

private:
    static void styleBlock(const QTextBlock& block)
    {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const bool isCode = format.hasProperty(QTextFormat::BlockCodeLanguage);
        if (isCode) {
            format.setBackground(theme().menu);
            format.setNonBreakableLines(false);
        } else if (!cursor.currentTable()) {
            format.setTopMargin(theme().px(format.headingLevel() > 1 ? 20 : 6));
            format.setBottomMargin(theme().px(6));
        }
        cursor.setBlockFormat(format);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextCharFormat style;
            if (range.format.isAnchor())
                style.setForeground(theme().accent.lighter(theme().panel.lightness() < 128 ? 150 : 80));
            if (isCode || range.format.fontFixedPitch()) {
                style.setFontFamilies({"DejaVu Sans Mono", "monospace"});
                style.setProperty(QTextFormat::FontPixelSize, theme().px(12));
            }
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(style);
        }
    }

    static void styleTable(QTextTable& table)
    {
        QTextTableFormat format = table.format();
        format.setBorder(1);
        format.setBorderBrush(theme().outline);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBorderCollapse(true);
        format.setCellSpacing(0);
        format.setCellPadding(theme().px(4));
        table.setFormat(format);
    }

    QString m_page;
};

Manual::Manual(QWidget& parent) : QDialog(&parent), m_browser(new Browser)
{
    setObjectName("manual");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(localize(Text::tr("Manual")));
    resize((QSize(1040, 720) * theme().scale).boundedTo(parent.size() * 0.92));
    configureSearchField(*m_searchField, Text::tr("Search the manual"));
    m_searchField->setFixedWidth(theme().px(230));
    m_list->setFixedWidth(theme().px(230));
    m_list->setHeaderHidden(true);
    m_list->setIndentation(theme().px(12));
    m_list->setAccessibleName(localize(Text::tr("Contents")));
    m_browser->setOpenLinks(false);
    m_browser->setFont(makeFigureFont(theme().px(13)));
    auto* layout = new QGridLayout(this);
    layout->addWidget(m_searchField, 0, 0);
    layout->addWidget(m_list, 1, 0);
    layout->addWidget(m_browser, 0, 1, 2, 1);

    // Laying out a page for each keystroke would delay typing.
    auto* searchTimer = new QTimer(this);
    searchTimer->setSingleShot(true);
    searchTimer->setInterval(200);
    connect(m_searchField, &QLineEdit::textChanged, searchTimer, qOverload<>(&QTimer::start));
    connect(searchTimer, &QTimer::timeout, this, &Manual::updateList);
    connect(m_searchField, &QLineEdit::returnPressed, m_list, qOverload<>(&QWidget::setFocus));
    connect(m_browser, &QTextBrowser::anchorClicked, this, &Manual::followLink);
    const auto showItem = [this](const QTreeWidgetItem* item) {
        if (item && item->data(0, Qt::UserRole).isValid())
            showSection(m_listedSections[item->data(0, Qt::UserRole).toInt()]);
    };
    connect(m_list, &QTreeWidget::currentItemChanged, this, showItem);
    connect(m_list, &QTreeWidget::itemClicked, this, showItem);
    new QShortcut(QKeySequence::Find, this, [this] {
        m_searchField->setFocus();
        m_searchField->selectAll();
    });
    // The images of the first page are scaled to the browser's width, which is known once it is shown.
    show();
    updateList();
    m_searchField->setFocus();
}

void Manual::updateList()
{
    const QString query = m_searchField->text().simplified();
    m_list->setCurrentItem(nullptr);
    m_list->clear();
    m_listedSections = query.isEmpty() ? m_sections : searchManual(m_sections, query);
    m_list->setRootIsDecorated(query.isEmpty());
    for (int index = 0; const ManualSection& section : std::as_const(m_listedSections)) {
        const bool isChild = query.isEmpty() && section.headingIndex > 0;
        auto* item = new QTreeWidgetItem(
            isChild ? m_list->topLevelItem(m_list->topLevelItemCount() - 1) : m_list->invisibleRootItem(),
            {isChild || section.headingIndex == 0 ? section.heading
                                                  : section.heading + " · " + section.pageTitle});
        item->setData(0, Qt::UserRole, index++);
        item->setToolTip(0, makePlainToolTip(item->text(0)));
    }
    if (m_listedSections.empty())
        (new QTreeWidgetItem(m_list, {localize(Text::tr("No matches"))}))->setDisabled(true);
    else
        m_list->setCurrentItem(m_list->topLevelItem(0));
}

void Manual::showSection(const ManualSection& section)
{
    m_browser->showPage(section.page);
    m_browser->scrollToHeading(section.headingIndex, m_searchField->text());
}

void Manual::followLink(const QUrl& url)
{
    if (!url.isRelative()) {
        QDesktopServices::openUrl(url);
        return;
    }
    const QString page = url.path().isEmpty() ? m_browser->page() : QDir::cleanPath(url.path());
    const auto section = std::ranges::find_if(m_sections, [&](const ManualSection& candidate) {
        return candidate.page == page && makeHeadingAnchor(candidate.heading) == url.fragment();
    });
    if (!readManualPage(page).isEmpty())
        showSection(section == m_sections.end() ? ManualSection{page} : *section);
}

} // namespace raygrove::inline ui
