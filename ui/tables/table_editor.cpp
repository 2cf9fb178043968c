#include "ui/tables/table_editor.h"

#include "core/table/table_text.h"
#include "ui/document/inspection.h"
#include "ui/tables/baseline_changes.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QVBoxLayout>

namespace raygrove::inline ui {

TableEditor::TableEditor(Document& targetDocument)
    : Editor(targetDocument),
      m_tableView(new TableView([this](const Table& table, size_t row) { inspectRow(document, table, row); }))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_tableView, 1);
    layout->addWidget(m_staleBanner);
    layout->addWidget(m_footnoteLabel);
    m_footnoteLabel->setObjectName("notes");
    m_staleBanner->setObjectName("staleBanner");
    for (QLabel* label : {m_footnoteLabel, m_staleBanner}) {
        label->setFont(makeFigureFont(theme().px(10)));
        label->setTextFormat(Qt::PlainText);
        label->setWordWrap(true);
    }
    for (const auto signal : {&Document::graphChanged, &Document::resultsChanged})
        connect(&document, signal, this, &TableEditor::refresh);
    connect(&document, &Document::treeVersionsChanged, this, [this] {
        m_areChangesStale = true;
        refresh();
    });
}

void TableEditor::copyAsCsv()
{
    m_csvRunner.replaceTasks([table = m_table](const Progress&) { return QString(toCsv(*table)); },
                             [this](const TaskOutcome<QString>& csv) {
                                 if (csv)
                                     QGuiApplication::clipboard()->setText(*csv);
                                 else
                                     document.reportError(csv.error());
                             });
}

Commands TableEditor::commands()
{
    return {
        Command{{Text::tr("Table")}, Text::tr("Copy as CSV"), "Ctrl+C", [this] { copyAsCsv(); }}.withEnabled(
            m_table && m_tableView->isEnabled())};
}

QWidget* TableEditor::makeHeader()
{
    m_sourceSelector = makeMenuButton({}, [this] {
        Commands choices;
        for (const auto& [socket, name] : collectTableSources())
            choices.push_back({.label = name,
                               .run =
                                   [this, selectedSocket = socket] {
                                       restoreState(
                                           {{"node", selectedSocket.node}, {"socket", selectedSocket.key}});
                                   },
                               .isChecked = socket == m_source});
        return choices;
    });
    refresh();
    return m_sourceSelector;
}

void TableEditor::restoreState(const QJsonObject& state)
{
    m_source = {state["node"].toString(), state["socket"].toString()};
    m_table.reset();
    m_displayedTable.reset();
    refresh();
}

std::vector<std::pair<Socket, Text>> TableEditor::collectTableSources() const
{
    std::vector<std::pair<Socket, Text>> tableSources;
    for (const Node& node : document.graph().nodes) {
        const NodeType* type = getRegistry().find(node.type);
        if (!type)
            continue;
        for (const Output& output : type->outputs)
            if (const Text title = getNodeTitle(node, getRegistry()); output.type == &sockets::table)
                tableSources.emplace_back(Socket{node.id, output.key},
                                          &output == type->outputs.data()
                                              ? title
                                              : Text::tr("%1 · %2").arg(title).arg(output.label));
    }
    return tableSources;
}

void TableEditor::refresh()
{
    const auto tableSources = collectTableSources();
    auto source = std::ranges::find(tableSources, m_source, &std::pair<Socket, Text>::first);
    source = source == tableSources.end() ? tableSources.begin() : source;
    const Socket displayedSocket = tableSources.empty() ? Socket() : source->first;
    m_displayedNodeId = displayedSocket.node;
    if (m_sourceSelector)
        setDropDownText(*m_sourceSelector,
                        localize(tableSources.empty() ? Text::tr("No table") : source->second));

    // Until the new table or a preview of it is ready, the stale one stays visible but disabled.
    const NodeState state = document.states().value(displayedSocket.node, {NodeState::Status::Blocked});
    const bool isPending =
        state.status == NodeState::Status::Running || state.status == NodeState::Status::Waiting;
    const Value* value = document.findValue(displayedSocket);
    m_preview.setSource(document, isPending ? displayedSocket : Socket());
    const std::shared_ptr<const Table>& preview = m_preview.table();
    m_tableView->setEnabled((value || preview) && !state.staleReason);
    if (preview) {
        m_table.reset();
        m_areChangesStale = true; // Replaces the preview even if the node fails.
        if (std::exchange(m_displayedTable, preview) != preview)
            m_tableView->setTable(preview);
    } else if (const auto table = value ? value->as<Table>() : nullptr;
               (table || !isPending) && (std::exchange(m_table, table) != table || m_areChangesStale)) {
        m_areChangesStale = false;
        if (const auto displayedTable = addBaselineChanges(document, displayedSocket, table);
            std::exchange(m_displayedTable, displayedTable) != displayedTable)
            m_tableView->setTable(displayedTable);
    }

    const Text staleReason = state.staleReason.value_or(Text::tr("Computing…"));
    m_staleBanner->setText(localize(Text::tr("Out of date: %1").arg(staleReason)));
    m_staleBanner->setVisible(m_displayedTable && !m_tableView->isEnabled());

    QStringList footnotes;
    if (m_displayedTable)
        std::ranges::transform(m_displayedTable->notes, std::back_inserter(footnotes), localize);
    else if (tableSources.empty())
        footnotes += localize(Text::tr("Add a Statistics or Verify node to see its table here."));
    else
        footnotes += localize(isPending ? Text::tr("Computing…") : state.error);
    if (!m_staleBanner->isHidden())
        footnotes.removeAll(localize(Text::tr("Computing…"))); // The note of an outdated preview.
    m_footnoteLabel->setText(footnotes.join('\n'));
    m_footnoteLabel->setVisible(!m_footnoteLabel->text().isEmpty());
}

} // namespace raygrove::inline ui
