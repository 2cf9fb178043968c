#include "core/analysis/statistics.h"
#include "core/graph/edits.h"
#include "core/graph/group_edits.h"
#include "ui/controls/search.h"
#include "ui/node_editor/node_commands.h"
#include "ui/node_editor/node_gestures.h"

#include <QApplication>
#include <QFileDialog>
#include <QFileInfo>
#include <ranges>

namespace raygrove::inline ui {
namespace {

/// Links the new tree node `id` to the mesh of another tree in its group, or else to the last mesh there.
void linkToMesh(Graph& nested, const QString& id)
{
    std::vector<Socket> sources;
    for (const Node& node : nested.nodes) {
        const NodeType* type = findNodeType(node, getRegistry());
        if (!type || node.parent != nested.at(id).parent)
            continue;
        if (const std::vector<Socket> treeSources = nested.findSources({node.id, "mesh"});
            type->family == "accelerator" && !treeSources.empty()) {
            sources = treeSources;
            break;
        }
        if (const auto output = std::ranges::find(type->outputs, &sockets::mesh, &Output::type);
            output != type->outputs.end())
            sources = {{node.id, output->key}};
    }
    if (!sources.empty())
        nested.links.push_back({sources.front(), {id, "mesh"}});
}

std::function<void()> makeAddAction(NodeEditor& editor, const NodeType& type, const QJsonObject& parameters)
{
    return [&editor, &type, parameters] {
        addAndMoveNodes(editor, [&](Graph& nested) {
            const QString id =
                addNode(nested, type, parameters,
                        editor.scenePointerPosition().toPoint() - QPoint(type.key == "reroute" ? 0 : 70, 10));
            nested.at(id).parent = editor.groupId();
            if (type.family == "accelerator")
                linkToMesh(nested, id);
            return NodeIds{id};
        });
    };
}

/// Returns a command for each definition in the nested graph `source`, which adds a copy of that group.
Commands makeGroupCopyCommands(NodeEditor& editor, const std::function<const Graph&()>& getSource,
                               bool linksGroups)
{
    const std::vector<GroupDefinition>& definitions = getSource().hierarchy.definitions;
    const std::vector<Text> titles =
        makeLabelsUnique(definitions | std::views::transform(getGroupTitle) | std::ranges::to<std::vector>());
    Commands commands;
    for (const auto& [definition, title] : std::views::zip(definitions, titles)) {
        const auto addCopy = [&editor, getSource, linksGroups, id = definition.id](Graph& nested) {
            const auto group = std::ranges::find(getSource().nodes, id, &Node::definition);
            return group == getSource().nodes.end()
                       ? NodeIds()
                       : pasteAtPointer(
                             editor, nested,
                             extractSubgraph(getSource(), addDescendants(getSource(), {group->id})),
                             linksGroups);
        };
        commands.push_back({.label = title, .run = [&editor, addCopy] { addAndMoveNodes(editor, addCopy); }});
    }
    return commands;
}

void appendGroup(NodeEditor& editor)
try {
    const QString path = QFileDialog::getOpenFileName(&editor, localize(Text::tr("Append Group")),
                                                      QFileInfo(editor.document.path()).path(),
                                                      makeFileFilter(Text::tr("Graph"), {"grove"}));
    if (path.isEmpty())
        return;
    const auto source = std::make_shared<const Graph>(toNestedGraph(readGraph(path, getRegistry()).graph));
    const Commands choices =
        makeGroupCopyCommands(editor, [source]() -> const Graph& { return *source; }, false);
    if (choices.empty())
        throw Error(Text::tr("%1 contains no node group.").arg(toText(path)));
    if (choices.size() == 1)
        choices.front().run();
    else
        popUpSearch(&editor, editor.globalPointerPosition(), Text::tr("Append Group"), choices);
} catch (const Error& error) {
    editor.document.reportError(error.message());
}

Commands makeAddNodeCommands(NodeEditor& editor)
{
    const Text addMenu = Text::tr("Add");
    Commands commands;
    for (const NodeType& type : getRegistry().types)
        if (type.category != &categories::group)
            commands.push_back({.menuPath = {addMenu, type.category->label},
                                .label = type.label,
                                .run = makeAddAction(editor, type, {}),
                                .help = type.help});
    const std::vector groupMenu{addMenu, categories::group.label};
    for (Command& command :
         makeGroupCopyCommands(editor, [&editor]() -> const Graph& { return editor.nestedGraph(); }, true)) {
        command.menuPath = groupMenu;
        command.help = Text::tr("Adds a linked copy of this group.");
        commands.push_back(std::move(command));
    }
    commands.push_back({.menuPath = groupMenu,
                        .label = Text::tr("Append Group…"),

                        .run = [&editor] { appendGroup(editor); },
                        .help = Text::tr("Copies a group from another graph file.")});
    // Each builder has an entry of its own, since users search for "SBVH" and not for a parameter of "BVH".
    for (const NodeType& type : getRegistry().types)
        if (const Parameter* builders = type.findParameter("rule"))
            for (const Choice& builder : builders->choices)
                commands.push_back({.menuPath = {addMenu, Text::tr("%1 Builders").arg(type.label)},
                                    .label = builder.label,
                                    .run = makeAddAction(editor, type, {{"rule", builder.key}}),
                                    .help = builder.help});
    return commands;
}

void popUpAddSearch(NodeEditor& editor)
{
    Commands choices = makeAddNodeCommands(editor);
    for (Command& choice : choices)
        choice.menuPath.erase(choice.menuPath.begin());
    popUpSearch(&editor, editor.globalPointerPosition(), Text::tr("Add a node"), choices);
}

/// As in Blender, typing in the menu or in a submenu starts the search.
class AddMenu : public QMenu {
public:
    explicit AddMenu(NodeEditor& editor) : QMenu(&editor), m_editor(editor)
    {
        setAttribute(Qt::WA_DeleteOnClose);
        Commands commands = makeAddCommands(editor);
        commands.erase(commands.begin());
        populateMenu(*this, commands, 1);
        for (QMenu* menu : findChildren<QMenu*>() << this)
            menu->installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override
    {
        const QString text =
            event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->text().trimmed() : QString();
        if (text.isEmpty() || !text.front().isPrint())
            return false;
        for (QMenu* menu : findChildren<QMenu*>() << this)
            menu->close();
        popUpAddSearch(m_editor);
        if (const QWidget* search = QApplication::activePopupWidget(); search && search->focusWidget())
            QApplication::sendEvent(search->focusWidget(), event);
        return true;
    }

private:
    NodeEditor& m_editor;
};

} // namespace

void addAndMoveNodes(NodeEditor& editor, const std::function<NodeIds(Graph&)>& addNodes)
{
    NodeIds ids;
    if (!editor.applyEdit([&](Graph& nested) { ids = addNodes(nested); }) || ids.empty())
        return;
    editor.document.selectNodes(ids);
    editor.beginGesture(makeMoveGesture(editor, {.avoidsOverlap = true}));
}

NodeIds pasteAtPointer(NodeEditor& editor, Graph& nested, const Graph& source, bool linksGroups)
{
    NodeIds ids;
    const QHash<QString, QString> copyIds = pasteGraph(nested, source, {}, editor.groupId(), linksGroups);
    for (const Node& node : source.nodes)
        if (node.parent.isEmpty())
            ids += copyIds[node.id];
    validateNesting(nested);
    attachInterfaceTypes(nested, getRegistry());
    const QPoint offset =
        (editor.scenePointerPosition() - computeNodeBounds(nested, getRegistry(), ids).center()).toPoint();
    for (const QString& id : std::as_const(ids))
        nested.at(id).position += offset;
    return ids;
}

Commands makeAddCommands(NodeEditor& editor)
{
    const std::vector menu{Text::tr("Add")};
    Commands commands{{menu, Text::tr("Add Menu"), "Shift+A",
                       [&editor] { (new AddMenu(editor))->popup(editor.globalPointerPosition()); }},
                      {menu, Text::tr("Search…"), {}, [&editor] { popUpAddSearch(editor); }}};
    commands.append_range(makeAddNodeCommands(editor));
    commands[2].startsGroup = true;
    return commands;
}

} // namespace raygrove::inline ui
