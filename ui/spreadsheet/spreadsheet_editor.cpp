#include "ui/spreadsheet/spreadsheet_editor.h"

#include "core/graph/hierarchy.h"
#include "core/table/table_text.h"
#include "ui/controls/page_layout.h"
#include "ui/controls/table_view.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"

#include <QAbstractTableModel>
#include <QClipboard>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QScrollBar>
#include <QSignalBlocker>
#include <QStyle>
#include <ranges>

namespace raygrove::inline ui {
namespace {

/// QTableView needs time and memory for each row. Sorting and filtering apply to all rows.
constexpr size_t maxListedRowCount = 100'000;
constexpr int maxFilterLength = 500;

} // namespace

class SpreadsheetEditor::Model : public QAbstractTableModel {
public:
    Model(Sheet sourceSheet, std::span<const uint32_t> rowIndices, QObject* parent)
        : QAbstractTableModel(parent), sheet(std::move(sourceSheet)),
          rows(std::from_range, rowIndices | std::views::take(maxListedRowCount))
    {
    }

    int rowCount(const QModelIndex&) const override { return rows.size(); }
    int columnCount(const QModelIndex&) const override { return sheet.columns.size(); }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role != Qt::DisplayRole && role != Qt::TextAlignmentRole && role != Qt::ToolTipRole)
            return {};
        const Cell cell = sheet.getCell(rows[index.row()], index.column());
        if (role == Qt::TextAlignmentRole)
            return getAlignment(cell);
        return role == Qt::DisplayRole ? formatSheetCell(cell) : makePlainToolTip(formatSheetCell(cell));
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal)
            return {};
        const Column& column = sheet.columns[section];
        if (role == Qt::TextAlignmentRole)
            return getAlignment(sheet.rowCount == 0 ? Cell() : sheet.getCell(0, section));
        if (role == Qt::ToolTipRole)
            return makePlainToolTip(
                (localize(Text::tr("Name in a filter: %1").arg(column.key)) + '\n' + localize(column.help))
                    .trimmed());
        return role == Qt::DisplayRole ? formatColumnHeader(column) : QVariant();
    }

    const Sheet sheet;
    const std::vector<uint32_t> rows;

private:
    static int getAlignment(const Cell& cell)
    {
        return Qt::AlignVCenter | (std::holds_alternative<Text>(cell) ? Qt::AlignLeft : Qt::AlignRight);
    }
};

SpreadsheetEditor::SpreadsheetEditor(Document& targetDocument) : Editor(targetDocument)
{
    layOutPage(*this, m_tabs, *m_view, *m_footer);
    configurePageTabs(*m_tabs, {});
    configureTableView(*m_view);
    m_view->horizontalHeader()->setSectionsClickable(true);
    m_view->horizontalHeader()->setMaximumSectionSize(theme().px(360));
    for (const auto signal : {&Document::graphChanged, &Document::resultsChanged})
        connect(&document, signal, this, &SpreadsheetEditor::updateSource);
    // Queued, since it changes the graph, which the editor that changed the selection may be reading.
    connect(
        &document, &Document::selectionChanged, this,
        [this] {
            if (isVisible() && findRequestedSource() != m_pinnedSource)
                inspectRequestedSource();
        },
        Qt::QueuedConnection);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        if (m_sheets)
            m_sheetTitle = QString::fromStdString(m_sheets->at(index).title.toEnglish());
        updateRows();
    });
    connect(m_view->horizontalHeader(), &QHeaderView::sectionClicked, this,
            &SpreadsheetEditor::cycleSortOrder);
    connect(m_view, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (m_model->sheet.getSubject)
            inspectRow(document, {.rowSubjects = {m_model->sheet.getSubject(m_model->rows[index.row()])}}, 0);
    });
    connect(m_view, &QTableView::doubleClicked, this, [this] {
        if (m_model->sheet.getSubject)
            frameSelection(document);
    });
}

QJsonObject SpreadsheetEditor::state() const
{
    return {{"node", m_pinnedSource.node},
            {"socket", m_pinnedSource.key},
            {"sheet", m_sheetTitle},
            {"filter", m_query.filter},
            {"sort", QString::fromStdString(m_query.sortKey)},
            {"descending", m_query.isDescending}};
}

void SpreadsheetEditor::restoreState(const QJsonObject& state)
{
    m_pinnedSource = {state["node"].toString(), state["socket"].toString()};
    m_sheetTitle = state["sheet"].toString();
    m_query = {state["filter"].toString().left(maxFilterLength), state["sort"].toString().toStdString(),
               state["descending"].toBool()};
    if (m_filterField)
        m_filterField->setText(m_query.filter);
    m_valueSerial.reset();
    updateSource();
}

QWidget* SpreadsheetEditor::makeHeader()
{
    m_sourceSelector = makeMenuButton({}, [this] { return makeSourceCommands(); });
    m_filterField = new QLineEdit(m_query.filter);
    configureSearchField(*m_filterField, Text::tr("Filter, such as level < 3"));
    m_filterField->setFocusPolicy(Qt::ClickFocus);
    m_filterField->setMaxLength(maxFilterLength);
    m_filterField->setMinimumWidth(theme().px(110));
    connect(m_filterField, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_query.filter = text;
        updateRows();
    });
    connect(m_filterField, &QLineEdit::returnPressed, this, qOverload<>(&QWidget::setFocus));
    auto* header = new QWidget;
    header->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins({});
    row->addWidget(m_sourceSelector);
    row->addWidget(m_filterField, 1);
    return header;
}

Commands SpreadsheetEditor::commands()
{
    const std::vector menu{Text::tr("Table")};
    return {{menu, Text::tr("Filter Rows"), "Ctrl+F",
             [this] {
                 m_filterField->setFocus();
                 m_filterField->selectAll();
             }},
            Command{menu, Text::tr("Copy as CSV"), "Ctrl+C", [this] { copyAsCsv(); }}.withEnabled(
                m_model && m_view->isEnabled())};
}

std::vector<StatusHint> SpreadsheetEditor::idleHints() const
{
    return {{"left", {}, Text::tr("Click a column header to sort")}, {{}, "Ctrl+F", Text::tr("Filter Rows")}};
}

std::vector<std::pair<Socket, Text>> SpreadsheetEditor::collectSources() const
{
    std::vector<std::pair<Socket, Text>> sources;
    for (const Node& node : document.graph().nodes) {
        const NodeType* type = getRegistry().find(node.type);
        if (!type)
            continue;
        const Text title = type->findOutput("tree") ? getTreeTitle(document.graph(), node)
                                                    : getNodeTitle(node, getRegistry());
        for (const Output& output : type->outputs)
            sources.emplace_back(
                Socket{node.id, output.key},
                type->outputs.size() == 1 ? title : Text::tr("%1 · %2").arg(title).arg(output.label));
    }
    return sources;
}

Commands SpreadsheetEditor::makeSourceCommands()
{
    const auto sources = collectSources();
    const auto makeCommand = [this](const Text& label, const Socket& socket) {
        return Command{.label = label,
                       .run =
                           [this, socket] {
                               m_pinnedSource = socket;
                               inspectRequestedSource();
                           },
                       .isChecked = socket == m_pinnedSource};
    };
    Commands commands{makeCommand(Text::tr("Follow the Active Node"), {})};
    QHash<QString, int> nameCounts;
    for (const auto& [socket, name] : sources)
        ++nameCounts[localize(name)];
    for (const auto& [socket, name] : sources) {
        commands.push_back(makeCommand(
            nameCounts[localize(name)] > 1 ? Text::tr("%1 (%2)").arg(name).arg(toText(socket.node)) : name,
            socket));
        commands.back().startsGroup = commands.size() == 2;
    }
    return commands;
}

void SpreadsheetEditor::showEvent(QShowEvent*)
{
    // Passing through the workspace must not discard a node that was selected in another tree.
    if (!m_pinnedSource.node.isEmpty() || !document.inspection() || document.inspection()->nodePath.empty())
        QTimer::singleShot(0, this, &SpreadsheetEditor::inspectRequestedSource);
    updateSource();
}

Socket SpreadsheetEditor::findRequestedSource() const
{
    const auto sources = collectSources();
    // An active group stands for its members, and its outputs are preferred. Deselecting keeps the source.
    const Graph& graph = document.graph();
    const NodeIds activeIds = addDescendants(graph, {document.activeNodeId()});
    QSet<Socket> groupOutputs;
    for (const Link& link : graph.hierarchy.links)
        if (const Node* target =
                activeIds.contains(link.to.node) ? findAnyNode(graph, link.to.node) : nullptr;
            target && target->isGroupOutput())
            groupOutputs += link.from;
    const auto source = std::ranges::max_element(sources, {}, [&](const std::pair<Socket, Text>& candidate) {
        const Socket& socket = candidate.first;
        return std::tuple(socket == m_pinnedSource, activeIds.contains(socket.node),
                          groupOutputs.contains(socket), socket == m_source,
                          socket.key == "tree" || socket.key == "mesh");
    });
    return source == sources.end() ? Socket() : source->first;
}

void SpreadsheetEditor::inspectRequestedSource()
{
    const QString id = findFirstNodeByType(document.graph(), "selection");
    const std::vector<Socket> trees = document.graph().findSources({id, "trees"});
    const int index = std::ranges::find(trees, findRequestedSource()) - trees.begin();
    if (index < std::ssize(trees) && document.getParameter({id, "tree"}) != index)
        document.setNavigationParameters(id, {{"tree", index}, {"node", ""}, {"axis", "off"}, {"step", {}}});
    updateSource();
}

void SpreadsheetEditor::updateSource()
{
    if (!isVisible())
        return;
    m_source = findRequestedSource();
    // Among the trees that can be inspected, an unpinned Spreadsheet shows the inspected one.
    const QString selectionId = findFirstNodeByType(document.graph(), "selection");
    const std::vector<Socket> trees = document.graph().findSources({selectionId, "trees"});
    const auto sources = collectSources();
    const auto findSource = [&](const Socket& socket) {
        return std::ranges::find(sources, socket, &std::pair<Socket, Text>::first);
    };
    if (const size_t index = document.getParameter({selectionId, "tree"}).toInt();
        m_source != m_pinnedSource && std::ranges::contains(trees, m_source) && index < trees.size() &&
        findSource(trees[index]) != sources.end())
        m_source = trees[index];
    const auto source = findSource(m_source);
    if (m_sourceSelector)
        setDropDownText(*m_sourceSelector,
                        localize(source == sources.end() ? Text::tr("No value") : source->second));
    const Value* value = document.findValue(m_source);
    const NodeState nodeState = document.states().value(m_source.node, {NodeState::Status::Blocked});
    if (!value || nodeState.staleReason) {
        m_valueSerial.reset();
        m_sheets.reset();
        showSheets();
        if (nodeState.status == NodeState::Status::Failed)
            showFooter(nodeState.error, true);
        else if (!document.isBusy())
            showFooter(nodeState.staleReason.value_or(Text::tr("Select a node that has a value.")));
    } else if (std::exchange(m_valueSerial, value->serial) != value->serial) {
        m_sheets.compute([value = *value](const Progress& progress) { return makeSheets(value, progress); });
        updateRows();
    }
}

void SpreadsheetEditor::showSheets()
{
    {
        const QSignalBlocker blocker(m_tabs);
        while (m_tabs->count() > 0)
            m_tabs->removeTab(0);
        for (const Sheet& sheet : m_sheets ? *m_sheets.get() : std::vector<Sheet>()) {
            const int index = m_tabs->addTab(localize(sheet.title).replace('&', "&&") + "  " +
                                             localize(Text::fromCount(sheet.rowCount)));
            if (sheet.title.toEnglish() == m_sheetTitle.toStdString())
                m_tabs->setCurrentIndex(index);
        }
    }
    if (!m_sheets) {
        m_view->setModel(nullptr);
        delete std::exchange(m_model, nullptr);
    }
    updateRows();
}

void SpreadsheetEditor::updateRows()
{
    m_rows.reset();
    if (m_sheets)
        m_rows.compute([sheet = m_sheets->at(m_tabs->currentIndex()), query = m_query](
                           const Progress& progress) { return queryRows(sheet, query, progress); });
    showFooter(m_sheets.getPlaceholder(), m_sheets.hasFailed());
}

void SpreadsheetEditor::showRows()
{
    m_view->setEnabled(bool(m_rows));
    if (!m_rows)
        return showFooter(m_rows.getPlaceholder(), true);
    const Sheet& sheet = m_sheets->at(m_tabs->currentIndex());
    const std::unique_ptr<Model> previousModel(std::exchange(m_model, new Model(sheet, *m_rows.get(), this)));
    const std::unique_ptr<QItemSelectionModel> previousSelection(m_view->selectionModel());
    const int scrollPosition = m_view->horizontalScrollBar()->value();
    m_view->setModel(m_model);
    m_view->setSelectionMode(sheet.getSubject ? QAbstractItemView::SingleSelection
                                              : QAbstractItemView::NoSelection);
    const std::optional<size_t> sortColumn = sheet.findColumn(m_query.sortKey);
    m_view->horizontalHeader()->setSortIndicatorShown(true);
    m_view->horizontalHeader()->setSortIndicator(
        sortColumn ? int(*sortColumn) : -1, m_query.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
    m_view->resizeColumnsToContents();
    m_view->horizontalScrollBar()->setValue(scrollPosition);
    Text summary = m_rows->size() == sheet.rowCount
                       ? Text::tr("Rows: %1").arg(Text::fromCount(sheet.rowCount))
                       : Text::tr("Rows: %1 of %2")
                             .arg(Text::fromCount(m_rows->size()))
                             .arg(Text::fromCount(sheet.rowCount));
    if (m_rows->size() > maxListedRowCount)
        summary = Text::tr("%1. The first %2 are listed; sort or filter to see others.")
                      .arg(summary)
                      .arg(Text::fromCount(maxListedRowCount));
    showFooter(summary);
}

void SpreadsheetEditor::showFooter(const Text& text, bool isError)
{
    m_footer->setText(localize(text));
    m_footer->setObjectName(isError ? "staleBanner" : "notes");
    style()->unpolish(m_footer);
    style()->polish(m_footer);
}

void SpreadsheetEditor::cycleSortOrder(int column)
{
    const std::string& key = m_model->sheet.columns[column].key;
    const bool isSameColumn = m_query.sortKey == key;
    m_query.sortKey = isSameColumn && m_query.isDescending ? "" : key;
    m_query.isDescending = isSameColumn && !m_query.isDescending;
    updateRows();
}

std::optional<TableSnapshot> SpreadsheetEditor::snapshotTable() const
{
    if (!m_model || !m_rows || !m_view->isEnabled())
        return std::nullopt;
    return TableSnapshot{m_model->sheet.title, [sheet = m_model->sheet, rows = m_model->rows,
                                                rowCount = m_rows->size()](const Progress& progress) {
                             Table table{sheet.title, sheet.columns};
                             if (rows.size() < rowCount)
                                 table.notes.push_back(Text::tr("The first %1 of %2 rows.")
                                                           .arg(Text::fromCount(rows.size()))
                                                           .arg(Text::fromCount(rowCount)));
                             for (const uint32_t row : rows) {
                                 progress.throwIfCancelled();
                                 std::vector<Cell>& cells = table.rows.emplace_back();
                                 for (const auto& getCell : sheet.cellGetters)
                                     cells.push_back(getCell(row));
                             }
                             return table;
                         }};
}

void SpreadsheetEditor::copyAsCsv()
{
    const std::optional<TableSnapshot> snapshot = snapshotTable();
    if (!snapshot)
        return;
    m_csvRunner.replaceTasks([makeTable = snapshot->makeTable](
                                 const Progress& progress) { return QString(toCsv(makeTable(progress))); },
                             [this](const TaskOutcome<QString>& csv) {
                                 if (csv)
                                     QGuiApplication::clipboard()->setText(*csv);
                                 else
                                     document.reportError(csv.error());
                             });
}

} // namespace raygrove::inline ui
