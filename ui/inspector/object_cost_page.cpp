#include "ui/inspector/object_cost_page.h"

#include "core/nodes/tables/diagnostic_tables.h"
#include "ui/controls/editor.h"
#include "ui/controls/page_layout.h"
#include "ui/document/inspection.h"
#include "ui/document/object_actions.h"

namespace raygrove::inline ui {
namespace {

std::shared_ptr<const Camera> findCamera(const Document& document)
{
    const Value* value = document.findValue({findFirstNodeByType(document.graph(), "camera"), "camera"});
    return value ? value->as<Camera>() : nullptr;
}

} // namespace

ObjectCostPage::ObjectCostPage(Document& document)
    : m_document(document),
      m_view(new TableView([this](const Table& table, size_t row) { inspectRow(m_document, table, row); }))
{
    layOutPage(*this, nullptr, *m_view, *m_notes);
    connect(m_view, &QTableView::doubleClicked, this, [this] {
        frameObjects(m_document, m_tree->mesh, *m_document.selectedObjects(), m_framingRunner);
    });
    connect(&document, &Document::objectSelectionChanged, this, &ObjectCostPage::highlightSelectedObjects);
    for (const auto signal : {&Document::resultsChanged, &Document::inspectionChanged})
        connect(&document, signal, this, [this] {
            const std::shared_ptr<const void> region = m_document.regionRays();
            if (m_raySource != (region ? region : findCamera(m_document)))
                refresh();
        });
}

void ObjectCostPage::setTree(const std::shared_ptr<const Tree>& tree)
{
    if (std::exchange(m_tree, tree) == tree)
        return;
    m_epo.reset();
    m_table.reset();
    m_view->setTable(nullptr);
    m_epoRunner.discardTasks();
    refresh();
    if (tree && !tree->accelerator.hasInstances())
        m_epoRunner.enqueueTask(
            [tree](Progress& progress) {
                return std::make_shared<const Epo>(computeEpo(*tree, progress, true));
            },
            [this](const TaskOutcome<std::shared_ptr<const Epo>>& epo) {
                if (!epo)
                    return m_notes->setText(localize(epo.error()));
                m_epo = *epo;
                refresh();
            });
}

void ObjectCostPage::refresh()
{
    const std::shared_ptr<const RaySet> region = m_document.regionRays();
    const std::shared_ptr<const Camera> camera = findCamera(m_document);
    m_raySource = region ? std::shared_ptr<const void>(region) : camera;
    m_notes->setText(localize(Text::tr("Computing…")));
    m_runner.discardTasks();
    if (!m_tree)
        return;
    m_runner.enqueueTask(
        [tree = m_tree, epo = m_epo, region, camera](Progress& progress) {
            const RaySet cameraRays =
                region ? RaySet()
                       : generateImageRays(tree, camera, RayKind::Primary, objectCostImageSize, progress);
            const TreeSceneCosts costs =
                measureSceneCosts(tree, epo.get(), region ? *region : cameraRays, progress);
            Table table = makeObjectCostTable({&costs, 1});
            table.notes.push_back(region ? Text::tr("Tests are those of the selected region's rays.")
                                         : Text::tr("Tests are those of the camera's primary rays."));
            // The editor's header names the tree.
            table.columns.erase(table.columns.begin());
            for (std::vector<Cell>& row : table.rows)
                row.erase(row.begin());
            return std::make_shared<const Table>(std::move(table));
        },
        [this](const TaskOutcome<std::shared_ptr<const Table>>& table) {
            m_table = table.value_or(nullptr);
            m_view->setTable(m_table);
            QStringList notes;
            for (const Text& note : m_table ? m_table->notes : std::vector{table.error()})
                notes += localize(note);
            m_notes->setText(notes.join(' '));
            highlightSelectedObjects();
        });
}

void ObjectCostPage::highlightSelectedObjects()
{
    m_view->highlightRows([&](size_t row) {
        return m_document.selectedObjects()->contains(
            std::any_cast<const RowSubject&>(m_table->rowSubjects[row]).objects.front());
    });
}

} // namespace raygrove::inline ui
