#include "ui/outliner/outliner.h"

#include "core/table/table_builder.h"
#include "ui/controls/object_commands.h"
#include "ui/controls/table_view.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QVBoxLayout>

namespace raygrove::inline ui {

Outliner::Outliner(Document& targetDocument) : Editor(targetDocument)
{
    setObjectName("outliner");
    setAttribute(Qt::WA_StyledBackground);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_sourceSelector);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_placeholder, 1);
    layout->addWidget(m_summary);
    configurePlaceholder(*m_placeholder);
    m_summary->setObjectName("notes");
    m_summary->setFont(makeFigureFont(theme().px(10)));
    configureView();

    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (m_isSyncingSelection)
            return;
        const QScopedValueRollback guard(m_isSyncingSelection, true);
        document.selectObjects(m_model->collectNames(m_view->selectionModel()->selection()));
    });
    connect(m_view->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this,
            [this](int column, Qt::SortOrder order) {
                m_query.sortColumn = column;
                m_query.sortOrder = order;
                updateRows();
            });
    connect(m_view, &QTableView::doubleClicked, this, [this] {
        frameObjects(document, findMesh(document, m_source), *document.selectedObjects(), m_frameRunner);
    });
    connect(m_view, &QWidget::customContextMenuRequested, this, [this](QPoint position) {
        popUpMenu(this, m_view->viewport()->mapToGlobal(position), commands(), 1);
    });
    for (const auto signal : {&Document::graphChanged, &Document::resultsChanged})
        connect(&document, signal, this, &Outliner::updateSource);
    connect(&document, &Document::objectSelectionChanged, this, &Outliner::updateSelection);
}

Outliner::~Outliner()
{
    m_view->viewport()->removeEventFilter(this);
    disconnect(&document, nullptr, this, nullptr);
    document.setObjectListVisible(this, false);
}

void Outliner::configureView()
{
    m_view->setModel(m_model);
    setItemViewFont(*m_view, *m_view->horizontalHeader(), makeFigureFont(theme().px(11)));
    m_view->setIconSize(QSize(1, 1) * theme().px(16));
    m_view->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->setFocusPolicy(Qt::NoFocus);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setTextElideMode(Qt::ElideMiddle);
    m_view->setAlternatingRowColors(true);
    m_view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_view->viewport()->installEventFilter(this);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setMinimumSectionSize(0);
    m_view->verticalHeader()->setDefaultSectionSize(theme().px(20));
    QHeaderView* header = m_view->horizontalHeader();

    header->setHighlightSections(false);
    header->setMinimumSectionSize(0);
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setSectionResizeMode(ObjectNameColumn, QHeaderView::Stretch);
    header->resizeSection(TriangleCountColumn, theme().px(92));
    header->resizeSection(VisibilityColumn, theme().px(26));
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    // The model's sort() does nothing; the rows are sorted on a worker thread.
    m_view->setSortingEnabled(true);
}

QJsonObject Outliner::state() const
{
    return {{"node", m_preferredSource.node},
            {"socket", m_preferredSource.key},
            {"sort_column", m_query.sortColumn},
            {"sort_descending", m_query.sortOrder == Qt::DescendingOrder}};
}

void Outliner::restoreState(const QJsonObject& state)
{
    m_preferredSource = {state["node"].toString(), state["socket"].toString()};
    m_view->horizontalHeader()->setSortIndicator(
        std::clamp<int>(state["sort_column"].toInt(-1), -1, VisibilityColumn),
        state["sort_descending"].toBool() ? Qt::DescendingOrder : Qt::AscendingOrder);
    updateSource();
}

std::optional<TableSnapshot> Outliner::snapshotTable() const
{
    if (!m_view->isVisible())
        return std::nullopt;
    // Every shortcut takes a snapshot, so the rows are listed again rather than copied.
    return TableSnapshot{
        Text::tr("Objects"),
        [mesh = m_mesh, filter = m_model->filter(), query = m_query](const Progress& progress) {
            const ObjectListing listing =
                mesh ? listObjects(*mesh, *filter, query, progress) : ObjectListing();
            TableBuilder<ObjectSummary> builder(Text::tr("Objects"), listing.rows);
            builder.addColumn({"object", Text::tr("Object")},
                              [](const ObjectSummary& row) { return formatObjectName(row.name); });
            builder.addColumn({"triangles", Text::tr("Triangles")}, &ObjectSummary::triangleCount);
            builder.addColumn({"visible", Text::tr("Visible")},
                              [&](const ObjectSummary& row) { return filter->isVisible(row.name); });
            return builder.table;
        }};
}

QWidget* Outliner::makeHeader()
{
    m_searchField = new QLineEdit;
    configureSearchField(*m_searchField, Text::tr("Search"));
    m_searchField->setFocusPolicy(Qt::ClickFocus);
    m_searchField->installEventFilter(this);
    connect(m_searchField, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_query.searchText = text;
        updateRows();
    });
    return m_searchField;
}

Commands Outliner::commands()
{
    const std::vector menu{Text::tr("Object")};
    Commands result = makeObjectCommands(document, m_source, m_frameRunner, menu, true);
    result.insert(result.end(),
                  {Command{menu, Text::tr("Frame in Viewport"), ".",
                           [this] {
                               frameObjects(document, findMesh(document, m_source),
                                            *document.selectedObjects(), m_frameRunner);
                           }}
                       .withEnabled(!document.selectedObjects()->empty()),
                   Command{menu, Text::tr("Select All Listed"), "A | Ctrl+A", [this] { m_view->selectAll(); }}
                       .withSeparator(),
                   {menu, Text::tr("Deselect"), "Alt+A", [this] { document.selectObjects({}); }},
                   {menu, Text::tr("Select Next"), "Down", [this] { selectAdjacentRow(1); }},
                   {menu, Text::tr("Select Previous"), "Up", [this] { selectAdjacentRow(-1); }},
                   {menu, Text::tr("Search objects"), "Ctrl+F", [this] {
                        m_searchField->setFocus();
                        m_searchField->selectAll();
                    }}});
    return result;
}

std::vector<StatusHint> Outliner::idleHints() const
{
    return {{"left", {}, Text::tr("Select; double-click to frame")},
            {{}, "H", Text::tr("Hide")},
            {{}, "Alt+H", Text::tr("Show All Objects")},
            {{}, "/", Text::tr("Isolate")},
            {{}, "Ctrl+F", Text::tr("Search objects")}};
}

Commands Outliner::makeSourceChoices()
{
    Commands choices;
    for (const Socket& source : findObjectSources(document.graph()))
        choices.push_back({.label = Text::tr("%1 (%2)")
                                        .arg(getNodeTitle(document.graph().at(source.node), getRegistry()))
                                        .arg(toText(source.node)),
                           .run =
                               [this, source] {
                                   m_preferredSource = source;
                                   updateSource();
                               },
                           .isChecked = source == m_source});
    return choices;
}

void Outliner::updateSource()
{
    const std::vector<Socket> sources = findObjectSources(document.graph());
    m_source = sources.empty() ? Socket() : sources.front();
    if (std::ranges::contains(sources, m_preferredSource))
        m_source = m_preferredSource;
    m_sourceSelector->setVisible(sources.size() > 1);
    for (const Command& choice : makeSourceChoices())
        if (choice.isChecked == true)
            setDropDownText(*m_sourceSelector, localize(choice.label));

    const Node* hideNode = findHideNode(document.graph(), m_source);
    const QJsonObject filterParameters =
        hideNode && !hideNode->isMuted ? hideNode->parameters : QJsonObject();
    const bool hasFilterChanged = std::exchange(m_filterParameters, filterParameters) != filterParameters;
    if (hasFilterChanged)
        m_model->setFilter(readObjectFilter(document.graph(), m_source));
    const auto mesh = findMesh(document, m_source);
    if (std::exchange(m_mesh, mesh) != mesh || hasFilterChanged || !mesh)
        updateRows();
}

void Outliner::updateRows()
{
    if (m_mesh)
        return m_listRunner.replaceTasks(
            [mesh = m_mesh, filter = m_model->filter(), query = m_query](const Progress& progress) {
                return listObjects(*mesh, *filter, query, progress);
            },
            [this](TaskOutcome<ObjectListing> listing) { showListing(std::move(listing)); });
    m_listRunner.discardTasks();
    m_model->setRows({});
    m_summary->clear();
    if (m_source.node.isEmpty())
        return showPlaceholder(Text::tr("Link a mesh to a BVH or KD-Tree node to list its objects."));
    for (const QString& id : document.graph().findUpstreamNodes({m_source.node}))
        if (const NodeState state = document.states().value(id); state.status == NodeState::Status::Failed)
            return showPlaceholder(state.error);
    showPlaceholder(Text::tr("Computing…"));
}

void Outliner::showListing(TaskOutcome<ObjectListing> listing)
{
    if (!listing)
        return showPlaceholder(listing.error());
    QStringList counts{localize(Text::tr("Objects: %1").arg(Text::fromCount(listing->objectCount)))};
    if (listing->rows.size() < listing->objectCount)
        counts += localize(Text::tr("Matches: %1").arg(Text::fromCount(listing->rows.size())));
    if (listing->hiddenObjectCount > 0)
        counts += localize((m_model->filter()->isolated.empty() ? Text::tr("Hidden: %1")
                                                                : Text::tr("Hidden: %1 (isolating)"))
                               .arg(Text::fromCount(listing->hiddenObjectCount)));
    m_summary->setText(counts.join("  |  "));
    showPlaceholder(listing->rows.empty()
                        ? Text::tr("No object matches \"%1\".").arg(toText(m_query.searchText))
                        : Text());
    if (m_model->setRows(std::move(listing->rows)))
        updateSelection();
}

void Outliner::showPlaceholder(const Text& message)
{
    m_placeholder->setText(localize(message));
    m_placeholder->setVisible(!message.isEmpty());
    m_view->setVisible(message.isEmpty());
}

void Outliner::updateSelection()
{
    if (m_isSyncingSelection)
        return;
    const QScopedValueRollback guard(m_isSyncingSelection, true);
    const QItemSelection selection = m_model->makeSelection(*document.selectedObjects());
    // Clears separately, since Qt compares every old range with every new one.
    m_view->selectionModel()->clear();
    m_view->selectionModel()->select(selection, QItemSelectionModel::Select);
    if (!selection.empty())
        m_view->selectionModel()->setCurrentIndex(selection.front().topLeft(), QItemSelectionModel::NoUpdate);
}

void Outliner::selectAdjacentRow(int rowDelta)
{
    if (m_model->rowCount() > 0)
        document.selectObjects({m_model->getObjectName(
            std::clamp(m_view->currentIndex().row() + rowDelta, 0, m_model->rowCount() - 1))});
}

bool Outliner::handleViewPress(const QMouseEvent& event)
{
    const QModelIndex index = m_view->indexAt(event.position().toPoint());
    if (event.button() != Qt::LeftButton || index.column() != VisibilityColumn)
        return false;
    const ObjectNames names{m_model->getObjectName(index.row())};
    if (event.modifiers() & Qt::ControlModifier)
        isolateObjects(document, m_source, m_model->filter()->isolated == names ? ObjectNames() : names);
    else
        setObjectsVisible(document, m_source, names, !m_model->filter()->isVisible(*names.begin()));
    return true;
}

bool Outliner::handleSearchKey(const QKeyEvent& event)
{
    if (event.key() == Qt::Key_Escape)
        m_searchField->clear();
    else if (event.key() != Qt::Key_Return && event.key() != Qt::Key_Enter && event.key() != Qt::Key_Down)
        return false;
    setFocus(); // Shortcuts are disabled while the search field has the focus.
    return true;
}

bool Outliner::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_searchField)
        return event->type() == QEvent::KeyPress && handleSearchKey(*static_cast<QKeyEvent*>(event));
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick)
        return m_isVisibilityPress = handleViewPress(*static_cast<QMouseEvent*>(event));
    // The view would otherwise extend the selection if the pointer moves during that click.
    if (event->type() == QEvent::MouseButtonRelease)
        return std::exchange(m_isVisibilityPress, false);
    return event->type() == QEvent::MouseMove && m_isVisibilityPress;
}

bool Outliner::event(QEvent* event)
{
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide)
        document.setObjectListVisible(this, event->type() == QEvent::Show);
    return Editor::event(event);
}

} // namespace raygrove::inline ui
