#include "ui/window/keymap.h"

#include "ui/controls/search.h"

#include <QDialog>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>

namespace raygrove::inline ui {
namespace {

constexpr int searchTextRole = Qt::UserRole;

void addKeymapGroup(QTreeWidget& list, const Text& title, const Commands& commands,
                    const std::vector<StatusHint>& hints)
{
    auto group = std::make_unique<QTreeWidgetItem>(QStringList{localize(title)});
    group->setFont(0, makeFigureFont(theme().px(12), true));
    const auto addRow = [&](const Text& action, const QString& keys, const QString& details) {
        auto* item = new QTreeWidgetItem(group.get(), {localize(action), keys});
        item->setData(0, searchTextRole,
                      QStringList{localize(title), localize(action),
                                  QString::fromStdString(action.toEnglish()), details}
                          .join(' '));
        return item;
    };
    for (const Command& command : commands) {
        QStringList keys;
        for (const QKeySequence& sequence : command.parseShortcuts())
            keys += sequence.toString(QKeySequence::NativeText);
        if (keys.empty())
            continue;
        const Text label = command.menuPath.size() > 1
                               ? Text::tr("%1: %2").arg(command.menuPath.back()).arg(command.label)
                               : command.label;
        addRow(label, keys.join("   "), {})->setToolTip(0, makePlainToolTip(localize(command.help)));
    }
    for (const StatusHint& hint : hints)
        if (!hint.button.isEmpty())
            addRow(hint.action, hint.keys, hint.button)->setIcon(1, loadIcon(hint.button));
    if (group->childCount() > 0)
        list.addTopLevelItem(group.release());
}

/// A single character matches only a key, since nearly every name contains it.
bool matchesKeymapQuery(const QTreeWidgetItem& item, const QString& query)
{
    if (query.size() == 1 && query[0].unicode() < 0x80)
        return std::ranges::any_of(item.text(1).split(' '), [&](const QString& keys) {
            return keys.compare(query, Qt::CaseInsensitive) == 0 ||
                   keys.endsWith('+' + query, Qt::CaseInsensitive);
        });
    return containsAllTokens(item.data(0, searchTextRole).toString() + ' ' + item.text(1), query);
}

void filterKeymap(const QTreeWidget& list, const QString& query)
{
    for (int groupIndex = 0; groupIndex < list.topLevelItemCount(); ++groupIndex) {
        QTreeWidgetItem* group = list.topLevelItem(groupIndex);
        bool hasMatch = false;
        for (int row = 0; row < group->childCount(); ++row) {
            const bool isMatch = matchesKeymapQuery(*group->child(row), query.trimmed());
            group->child(row)->setHidden(!isMatch);
            hasMatch = hasMatch || isMatch;
        }
        group->setHidden(!hasMatch);
    }
}

} // namespace

void showKeymap(QWidget* parent, const Commands& windowCommands, AreaContainer& areas)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("keymap");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(localize(Text::tr("Keymap")));
    dialog->resize((QSize(560, 580) * theme().scale).boundedTo(parent->size() * 0.92));
    auto* searchField = new QLineEdit;
    configureSearchField(*searchField, Text::tr("Search by name or key"));
    auto* list = new QTreeWidget;
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(searchField);
    layout->addWidget(list);
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setColumnWidth(0, dialog->width() * 3 / 5);
    QObject::connect(searchField, &QLineEdit::textChanged, list,
                     [list](const QString& query) { filterKeymap(*list, query); });

    const QList<Area*> areaList = areas.allAreas();
    addKeymapGroup(*list, Text::tr("Window"), windowCommands, {});
    addKeymapGroup(*list, Text::tr("Area", "of the window"), areaList.front()->commands(),
                   {{"right", {}, Text::tr("On a border: split, join or swap")}});
    addKeymapGroup(*list, Text::tr("Fields"),
                   {{.label = Text::tr("Next field or control"), .shortcuts = "Tab"},
                    {.label = Text::tr("Previous field or control"), .shortcuts = "Shift+Tab"},
                    {.label = Text::tr("Edit or press the focused control"), .shortcuts = "Return | Space"},
                    {.label = Text::tr("Step the focused number"), .shortcuts = "Left | Right"}},
                   {});
    for (const EditorKind& kind : getEditorKinds()) {
        const auto openArea = std::ranges::find(areaList, kind.label, &Area::title);
        // An editor that is not open is created only to list its commands.
        std::optional<Area> hiddenArea;
        if (openArea == areaList.end())
            hiddenArea.emplace(areas).setEditor({{"editor", kind.key}});
        Area& area = hiddenArea ? *hiddenArea : **openArea;
        addKeymapGroup(*list, kind.label, area.editorCommands(), area.editor().hints());
    }
    list->expandAll();
    dialog->show();
    searchField->setFocus();
}

} // namespace raygrove::inline ui
