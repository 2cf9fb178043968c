#include "ui/controls/search.h"

#include "core/qt_support/translation.h"
#include "ui/controls/editor.h"
#include "ui/theme/theme.h"

#include <QFocusEvent>
#include <QFrame>
#include <QLineEdit>
#include <QMetaObject>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>
#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace raygrove::inline ui {
namespace {

class SearchPopup : public QFrame {
public:
    SearchPopup(QWidget* parent, const Text& prompt, Commands commands)
        : QFrame(parent, Qt::Popup), m_commands(std::move(commands))
    {
        setObjectName("search");
        setAttribute(Qt::WA_DeleteOnClose);
        resize(theme().px(420), theme().px(320));
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(2, 2, 2, 2);
        layout->addWidget(m_input);
        layout->addWidget(m_list);
        m_input->setPlaceholderText(localize(prompt));
        m_input->setMinimumHeight(theme().px(24));
        m_input->setFocus();
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setUniformRowHeights(true);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setColumnWidth(0, theme().px(210));
        connect(m_input, &QLineEdit::textChanged, this, &SearchPopup::applyFilter);
        connect(m_list, &QTreeWidget::itemClicked, this, &SearchPopup::activateItem);
        applyFilter({});
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        const int rowDelta = int(event->key() == Qt::Key_Down) - int(event->key() == Qt::Key_Up);
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            activateItem(m_list->currentItem());
        else if (QTreeWidgetItem* nextItem = m_list->topLevelItem(m_list->currentIndex().row() + rowDelta);
                 nextItem && rowDelta != 0)
            m_list->setCurrentItem(nextItem);
        else
            QFrame::keyPressEvent(event);
    }

private:
    /// Ranks label prefix matches first, then labels that contain every token of `query`, then matches that
    /// require the menu path, and last those that require the help, ordered by the offset of the match.
    void applyFilter(const QString& query)
    {
        std::multimap<std::pair<int, qsizetype>, size_t> rankedIndices;
        for (size_t index = 0; index < m_commands.size(); ++index) {
            const Command& command = m_commands[index];
            const QStringList names{localize(command.label),
                                    QString::fromStdString(command.label.toEnglish())};
            const bool isPrefixMatch = std::ranges::any_of(names, [&](const QString& name) {
                return name.startsWith(query.trimmed(), Qt::CaseInsensitive);
            });
            const QString path = names.join(' ') + ' ' + command.formatMenuPath();
            const QString help = localize(command.help);
            if (!command.isEnabled || !containsAllTokens(path + ' ' + help, query))
                continue;
            const bool isPathMatch = containsAllTokens(path, query);
            const qsizetype helpOffset =
                isPathMatch ? 0 : help.indexOf(query.split(' ').first(), 0, Qt::CaseInsensitive);
            rankedIndices.emplace(
                std::pair{3 - isPrefixMatch - containsAllTokens(names.join(' '), query) - isPathMatch,
                          helpOffset},
                index);
        }
        m_list->clear();
        constexpr int maxRowCount = 500;
        for (const auto& [rank, index] : rankedIndices | std::views::take(maxRowCount)) {
            const Command& command = m_commands[index];
            auto* item = new QTreeWidgetItem(
                m_list, {localize(command.label),
                         (command.formatMenuPath() + "   " + command.formatShortcut()).trimmed()});
            if (command.menuPath.empty() && command.isChecked == true)
                item->setText(1, "✓");
            item->setData(0, Qt::UserRole, static_cast<int>(index));
            item->setToolTip(0, makePlainToolTip(localize(command.help)));
            item->setForeground(1, theme().secondaryText);
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
        m_list->setCurrentItem(m_list->topLevelItem(0));
    }

    void activateItem(QTreeWidgetItem* item)
    {
        if (!item)
            return;
        QMetaObject::invokeMethod(parentWidget(), m_commands[item->data(0, Qt::UserRole).toInt()].run,
                                  Qt::QueuedConnection);
        close();
    }

    Commands m_commands;
    QLineEdit* m_input = new QLineEdit;
    QTreeWidget* m_list = new QTreeWidget;
};

class InlineLineEdit : public QLineEdit {
public:
    InlineLineEdit(QWidget* parent, std::function<void(const QString&)> onAccepted,
                   std::function<void(int)> onTab)
        : QLineEdit(parent), m_onAccepted(std::move(onAccepted)), m_onTab(std::move(onTab))
    {
    }

protected:
    bool focusNextPrevChild(bool isForward) override
    {
        if (!isVisible()) // Qt also calls this function when a focused widget is hidden.
            return QLineEdit::focusNextPrevChild(isForward);
        finishEditing(true);
        if (m_onTab)
            m_onTab(isForward ? 1 : -1);
        return true;
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            finishEditing(event->key() != Qt::Key_Escape);
        else
            QLineEdit::keyPressEvent(event);
    }

    void focusOutEvent(QFocusEvent* event) override
    {
        QLineEdit::focusOutEvent(event);
        if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
            finishEditing(true);
    }

private:
    void finishEditing(bool isAccepted)
    {
        const auto onAccepted = std::exchange(m_onAccepted, {});
        if (hasFocus()) // Hiding would otherwise move the focus along the tab order.
            parentWidget()->setFocus();
        hide();
        deleteLater();
        // Unmodified text may be a rounded representation and must not overwrite the value.
        if (onAccepted && isAccepted && isModified())
            onAccepted(text());
    }

    std::function<void(const QString&)> m_onAccepted;
    std::function<void(int)> m_onTab;
};

} // namespace

bool containsAllTokens(const QString& text, const QString& query)
{
    return std::ranges::all_of(
        query.split(' '), [&](const QString& token) { return text.contains(token, Qt::CaseInsensitive); });
}

void popUpSearch(QWidget* parent, QPoint globalPosition, const Text& prompt, Commands commands)
{
    auto* popup = new SearchPopup(parent, prompt, std::move(commands));
    const QRect windowRect = parent->window()->geometry();
    const QPoint topLeft = globalPosition - QPoint(theme().px(60), theme().px(16));
    popup->move(std::max(std::min(topLeft.x(), windowRect.right() - popup->width()), windowRect.left()),
                std::max(std::min(topLeft.y(), windowRect.bottom() - popup->height()), windowRect.top()));
    popup->show();
}

void openInlineEditor(QWidget* parent, const QRect& rect, const QString& text,
                      std::function<void(const QString&)> onAccepted, std::function<void(int)> onTab)
{
    auto* input = new InlineLineEdit(parent, std::move(onAccepted), std::move(onTab));
    input->setGeometry({rect.topLeft(), rect.size().expandedTo({theme().px(70), theme().px(20)})});
    if (auto* editor = dynamic_cast<Editor*>(parent))
        for (const PaintedControl& control : editor->listControls())
            if (control.rect.toRect() == rect)
                input->setAccessibleName(control.name);
    input->setText(text);
    input->selectAll();
    input->show();
    input->setFocus();
}

} // namespace raygrove::inline ui
