#include "core/analysis/tree_statistics.h"
#include "core/editing/subtree_editing.h"
#include "core/io/mesh/mesh_writer.h"
#include "core/io/tree_file.h"
#include "core/scene/samples/samples.h"
#include "core/table/table_text.h"
#include "tests/support/faulty_builder.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"
#include "tests/ui/window/driver.h"
#include "ui/document/graph_actions.h"
#include "ui/inspector/diagnostics_editor.h"
#include "ui/inspector/history_editor.h"
#include "ui/inspector/split_explorer.h"
#include "ui/inspector/traversal_stepper.h"
#include "ui/inspector/tree_inspector.h"

#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>
#include <QTableView>
#include <QTreeWidget>

namespace raygrove {

class InspectTest : public WindowTest {
    Q_OBJECT

    /// Waits for the Selection node, which records a ray on a worker thread.
    const Selection& selection() const
    {
        if (!QTest::qWaitFor([&] { return !document().isBusy(); }, waitTimeoutMs))
            qFatal("selection timed out after %d ms", waitTimeoutMs);
        return *document().inspection();
    }
    QString getSelectedPath() const { return QString::fromStdString(formatNodePath(selection().nodePath)); }
    double computeSahCost() const
    {
        return computeTreeStatistics(*selection().inspectedTree, Progress()).total.sahCost;
    }

    static QTableView* findVisibleTableView(const QWidget& parent)
    {
        const QList<QTableView*> views = parent.findChildren<QTableView*>();
        const auto view = std::ranges::find_if(views, &QWidget::isVisible);
        return view == views.end() ? nullptr : *view;
    }

    void openInspectWorkspace()
    {
        pressKeys("Ctrl+PgDown");
        waitUntilIdle();
    }

    /// Returns the pixel with the maximum value in the heatmap or the hit mismatch image.
    QPointF findMaxHeatPixel() const
    {
        const Frame& frame = getViewport(1).frame();
        std::pair<int, QPoint> maxHeatPixel;
        for (int y = 60; y < frame.image.height() - 50; ++y)
            for (int x = 0; x < frame.image.width() - 80; ++x)
                if (const int heat = frame.tooltipProvider({x + 0.5, y + 0.5}).section(": ", 1).toInt() +
                                     (frame.image.pixel(x, y) == frame.image.pixel(x + 3, y) &&
                                      frame.image.pixel(x, y) == frame.image.pixel(x, y + 3) &&
                                      qRed(frame.image.pixel(x, y)) > 3 * qGreen(frame.image.pixel(x, y)));
                    heat > maxHeatPixel.first)
                    maxHeatPixel = {heat, {x, y}};
        return maxHeatPixel.second + QPointF(0.5, 0.5);
    }

    void openTree(const Tree& tree)
    {
        writeTree(tree, {directory->filePath("mine.json")}, Progress());
        queueDialogResponses({directory->filePath("mine.json")});
        pressKeys("Ctrl+O");
        WAIT_COMPARE(window->findChild<QTabBar*>()->currentIndex(), 1);
        waitUntilIdle();
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void injectedSplitIsLocatedFromHeatmapAndFixed()
    {
        // An imported tree whose root partitions the triangles by index parity instead of by position.
        waitUntilIdle();
        const auto mesh = selection().inspectedTree->mesh;
        const double baselineCost = computeSahCost();
        Bvh interleavedBvh{{BvhNode{mesh->bounds, 1, 2, LeafReason::Interior}}};
        const Bvh& baselineBvh = (*selection().inspectedTree->accelerator.getIf<Bvh>());
        interleavedBvh.nodes.resize(3);
        for (uint32_t parity = 0; parity < 2; ++parity) {
            const uint32_t nodeOffset = interleavedBvh.nodes.size() - 1;
            for (BvhNode node : baselineBvh.nodes) {
                const uint32_t first = std::exchange(
                    node.first, node.isLeaf() ? interleavedBvh.primIndices.size() : node.first + nodeOffset);
                if (node.isLeaf()) {
                    std::copy_if(&baselineBvh.primIndices[first],
                                 &baselineBvh.primIndices[first] + node.count,
                                 std::back_inserter(interleavedBvh.primIndices),
                                 [&](uint32_t triangleIndex) { return triangleIndex % 2 == parity; });
                    node.count = interleavedBvh.primIndices.size() - node.first;
                }
                (interleavedBvh.nodes[1 + parity].count == 0 ? interleavedBvh.nodes[1 + parity]
                                                             : interleavedBvh.nodes.emplace_back()) = node;
            }
        }
        openTree(importTestTree(mesh, interleavedBvh));

        const QPointF hotPixel = findMaxHeatPixel();
        const QString heatTooltip = getViewport(1).frame().tooltipProvider(hotPixel);
        clickMouse(getViewport(1), hotPixel);
        QCOMPARE(heatTooltip,
                 QString("Nodes visited: %1").arg(selection().traversals[0].back().stats.visitedNodeCount));
        QVERIFY(selection().nodePath.size() > 1);

        hoverMouse(getEditor<TraversalStepper>(), emptyPosition);
        for (const char* key : {"Home", "Right", "Right", "Right", "Right", "Left"})
            pressKeys(key);
        QCOMPARE(selection().getTraversalSteps(*selection().inspectedTree).back().stackEntries.size(), 2U);

        dragMouse(getViewport(1), hotPixel - QPointF(20, 20), hotPixel + QPointF(20, 20));
        auto& diagnosticsEditor = getEditor<DiagnosticsEditor>();
        WAIT_VERIFY(diagnosticsEditor.table() && diagnosticsEditor.table()->findColumn("excess"));
        QCOMPARE(document().regionRays()->rays.size(), 41U * 41);
        WAIT_VERIFY(getViewport(1).frame().viewRequest.view.regionCorners);
        clickMouse(*findVisibleTableView(diagnosticsEditor)->viewport(), {10, 8});
        QVERIFY(selection().nodePath.size() > 1);
        QCOMPARE(selection().nodePath.back().index,
                 std::any_cast<RowSubject>(diagnosticsEditor.table()->rowSubjects[0]).node);
        selectNode(document(), *selection().inspectedTree, getNodePath(*selection().inspectedTree, 0));
        pressKeys("Backspace");
        WAIT_VERIFY(diagnosticsEditor.table() &&
                    diagnosticsEditor.table()->title.toEnglish() == "Diagnostics");

        auto& explorer = getEditor<SplitExplorer>();
        WAIT_VERIFY(explorer.analysis());
        const Split bestSplit = explorer.analysis()->bestSplit.value_or(Split());
        dragMouse(explorer, explorer.mapToPlot({bestSplit.axis, -infinity}, 0),
                  explorer.mapToPlot(bestSplit, 0));
        WAIT_VERIFY(selection().splitCost);
        VERIFY_CONTAINS(explorer.formatCostFormula(),
                        QRegularExpression(R"(^1 \+ 1 × \(0\.\d+ × [\d,]+ \+ )"));
        QVERIFY(computeSahCost() > 1.4 * baselineCost);
        pressKeys("Return");
        waitUntilIdle();
        QCOMPARE(getParameter("edit_split", "node"), "/");
        QVERIFY(computeSahCost() < 1.05 * baselineCost);
    }

    void splitEditWarnsWhenInputChanges()
    {
        openInspectWorkspace();
        hoverMouse(getEditor<TreeInspector>(), getEditor<TreeInspector>().icicleArea().center());
        pressKeys("Down");
        pressKeys("Down");
        waitUntilIdle();
        WAIT_VERIFY(getEditor<SplitExplorer>().analysis());
        hoverMouse(getEditor<SplitExplorer>(), emptyPosition);
        pressKeys("N");
        waitUntilIdle();
        const QPointF handleCenter =
            getViewport().frame().hitRegions.handles.at(0).shape.boundingRect().center();
        const auto initialPlane = selection().splitPlane;
        dragMouse(getViewport(), handleCenter, handleCenter - QPointF(6, 6));
        QVERIFY(selection().splitPlane != initialPlane);
        hoverMouse(getEditor<SplitExplorer>(), emptyPosition);
        pressKeys("Return");
        document().setParameter({"bvh", "rule"}, "median");
        waitUntilIdle();
        const Value* editedTree = document().findValue({"edit_split", "tree"});
        QVERIFY(editedTree);
        VERIFY_CONTAINS(editedTree->summary.toEnglish().c_str(), "input tree has changed");
    }

    void inspectorNavigatesIsolatesFramesAndSavesSubtree()
    {
        openInspectWorkspace();
        auto& inspector = getEditor<TreeInspector>();
        WAIT_VERIFY(inspector.findChild<QTreeView*>()->model()->rowCount() > 0);
        inspector.repaint();
        clickMouse(inspector, inspector.icicleArea().topLeft() + QPointF(30, 8));
        QCOMPARE(getSelectedPath(), "/");
        for (const char* key : {"Down", "Right", "Down", "Down", "Up"})
            pressKeys(key);
        QCOMPARE(getSelectedPath(), "/1/0");
        QCOMPARE(inspector.findChild<QTreeView*>()->currentIndex().internalId(),
                 selection().nodePath.back().index);
        WAIT_VERIFY(inspector.formatNodeDetails().at(4).second.endsWith('%'));

        pressKeys(".");
        pressKeys("/");
        waitUntilIdle();
        QCOMPARE(Vec3(getViewport().scene()->request.camera.target),
                 selection().nodePath.back().box.center());
        QVERIFY(getViewport().frame().viewRequest.view.selection->isolatesNode);
        queueDialogResponses({directory->filePath("part.obj")});
        runCommand("Save Subtree");
        WAIT_COMPARE(size_t(directory->readFile("part.obj").count("\nf ")),
                     selection().nodePath.back().collectTriangles().size());
    }

    void tryItAppliesMeasuredRemedyWithUndo_data()
    {
        QTest::addColumn<FaultyBuilder>("builder");
        QTest::addColumn<QString>("nodeType");
        QTest::newRow("loose boxes") << FaultyBuilder{.mapBounds = [](const Aabb& box) {
            return Aabb{box.min - 0.1f, box.max + 0.1f};
        }} << "repair_tree";
        QTest::newRow("unused axis") << FaultyBuilder{.axisCount = 2} << "bvh";
    }

    void tryItAppliesMeasuredRemedyWithUndo()
    {
        QFETCH(const FaultyBuilder, builder);
        waitUntilIdle();
        const SharedMesh mesh = selection().inspectedTree->mesh;
        openTree(importTestTree(mesh, builder.build(*mesh)));
        auto& editor = getEditor<DiagnosticsEditor>();
        WAIT_VERIFY(editor.table() && selection().inspectedTree->origin().isImported());
        const double gain =
            toNumber(editor.table()->rows.at(0)[editor.table()->findColumn("gain").value_or(0)]).value_or(0);
        const double cost = computeSahCost();
        editor.findChild<QScrollArea*>()->widget()->findChild<QPushButton*>()->click();
        waitUntilIdle();
        QTEST(graph().at(findProducerNode(document(), *selection().inspectedTree)).type, "nodeType");
        QVERIFY(gain > 30 && std::abs(100 * (1 - computeSahCost() / cost) - gain) < 0.01);
        pressKeys("Ctrl+Z");
        waitUntilIdle();
        QCOMPARE(computeSahCost(), cost);
    }

    void unflattenedSceneOpensOnTwoLevelTreesAndListsItsInstances()
    {
        // 60 million triangles. Each of the nine spheres of a copy is an instance, and copy 7 is the largest.
        QByteArray scene =
            "WorldBegin ObjectBegin \"a\"" + QByteArray(" Shape \"sphere\"").repeated(9) + " ObjectEnd";
        for (int index = 0; index < 3000; ++index)
            scene +=
                QString(" AttributeBegin Translate %1 0 %2 Scale %3 %3 %3 ObjectInstance \"a\" AttributeEnd")
                    .arg(index % 60 * 5)
                    .arg(index / 60 * 5)
                    .arg(index == 7 ? 2 : 1)
                    .toUtf8();
        openInspectWorkspace();
        replaceScene(document(), directory->writeFile("large.pbrt", scene));
        WAIT_VERIFY(document().inspection() &&
                    document().inspection()->inspectedTree->accelerator.hasInstances());
        auto& editor = getEditor<DiagnosticsEditor>();
        editor.findChild<QTabBar*>()->setCurrentIndex(2);
        WAIT_VERIFY(editor.table() && editor.table()->rows.size() == 27'000);
        clickMouse(*findVisibleTableView(editor)->viewport(), {10, 8});
        QCOMPARE(selection().nodePath.back().entries().front() / 9, 7U);
    }

    void objectCostRowSelectsObjectAfterSorting()
    {
        openInspectWorkspace();
        auto& editor = getEditor<DiagnosticsEditor>();
        editor.findChild<QTabBar*>()->setCurrentIndex(1);
        WAIT_VERIFY(editor.table() && toNumber(editor.table()->rows.at(0).at(2)));
        const QTableView& view = *findVisibleTableView(editor);
        const auto getFirstName = [&] { return view.model()->index(0, 0).data().toString(); };
        const QString costliestName = getFirstName();
        Q_EMIT view.horizontalHeader()->sectionClicked(0);
        WAIT_VERIFY(getFirstName() != costliestName);
        const std::string firstName = getFirstName().toStdString();
        clickMouse(*view.viewport(), {10, 8});
        QCOMPARE(*document().selectedObjects(), ObjectNames{firstName});
    }

    void invalidTreeShowsMismatchesAndClickRecordsTraversal()
    {
        waitUntilIdle();
        Bvh invalidBvh = (*selection().inspectedTree->accelerator.getIf<Bvh>());
        for (const int nodeIndex : {1, 2})
            invalidBvh.nodes[nodeIndex].box.max.y = invalidBvh.nodes[nodeIndex].box.min.y + 0.2f;
        const auto validTree = selection().inspectedTree;
        openTree(importTestTree(validTree->mesh, invalidBvh));
        QVERIFY(getViewport(1).scene()->request.baselineTree);
        clickMouse(getViewport(1), findMaxHeatPixel());
        WAIT_VERIFY(document().inspection() && selection().ray && selection().traversals.size() == 2);
        QVERIFY(selection().traversals[0].back().closestHit != selection().traversals[1].back().closestHit);
        for (size_t index = 0; index < selection().trees.size(); ++index)
            QCOMPARE(getEditor<TraversalStepper>().describeVerdict(index).toEnglish().substr(0, 5),
                     selection().trees[index]->origin().isImported() ? "Wrong" : "Right");
    }

    void hottestPixelListsItsVisitsUntilTheMeshChanges()
    {
        openInspectWorkspace();
        const QString maxHeatTooltip = getViewport(1).frame().tooltipProvider(findMaxHeatPixel());
        hoverMouse(getViewport(1), emptyPosition);
        pressKeys("M");
        WAIT_VERIFY(selection().ray);
        QCOMPARE_GE(selection().traversals[0].back().stats.visitedNodeCount,
                    maxHeatTooltip.section(": ", 1).toUInt());
        auto& list = *getEditor<TraversalStepper>().findChild<QTreeWidget*>();
        WAIT_VERIFY(list.topLevelItemCount() > 1);
        QTreeWidgetItem& group = *list.topLevelItem(0);
        QVERIFY(group.text(0).startsWith(QString("Subtree %1").arg(selection().nodePath.back().index)));
        group.setExpanded(true);
        QCOMPARE(group.childCount(), group.text(1).toInt() + group.text(2).toInt());
        const uint32_t subtreeRoot = selection().nodePath.back().index;
        flushEvents();
        clickMouse(*list.viewport(), {60.0, double(list.visualItemRect(group.child(0)).center().y())});
        QCOMPARE(selection().getTraversalSteps(*selection().inspectedTree).back().node, subtreeRoot);

        dragMouse(getViewport(1), {100, 100}, {140, 140});
        QVERIFY(document().region());
        document().setParameter({"scene", "scene"}, "knot");
        waitUntilIdle();
        QVERIFY(!selection().ray && selection().nodePath.empty() && !document().region());
    }

    void historyFollowsTreeFileAndStatisticsShowChangeFromBaseline()
    {
        // One leaf costs 4. Median splits give nodes of area 10, 2 and 8 and four leaves of area 1, so 2.4.
        const SharedMesh mesh = makeUnitTriangles({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {9, 0, 0}});
        Progress progress;
        writeMesh(*mesh, {directory->filePath("four.obj")}, progress);
        window->fileController().open(directory->filePath("four.obj"));
        waitUntilIdle();
        openTree(importTestTree(mesh, FaultyBuilder{.leafSize = 4}.build(*mesh)));
        pressKeys("Ctrl+Shift+B");
        writeTree(importTestTree(mesh, FaultyBuilder{.leafSize = 1}.build(*mesh)),
                  {directory->filePath("mine.json")}, Progress());
        auto& history = getEditor<HistoryEditor>();
        WAIT_VERIFY(history.table() && formatCell(history.table()->rows.at(0)[1]) == "2.4");
        QCOMPARE(formatCell(history.table()->rows[0][2]), "−40%");
        QCOMPARE(formatCell(history.table()->rows[1][2]), "Baseline");
        waitUntilIdle();
        QCOMPARE(getViewport(1).scene()->pinnedTree->accelerator.nodeCount(), 1U);

        history.findChild<QTabBar*>()->setCurrentIndex(1);
        WAIT_VERIFY(history.table() && history.table()->findColumn("difference"));
        clickMouse(*findVisibleTableView(history)->viewport(), {10, 8});
        QCOMPARE(getSelectedPath(), "/");

        pressKeys("Ctrl+PgUp");
        waitUntilIdle();
        const auto getSahCells = [&] {
            QStringList cells;
            const QAbstractItemModel& model = *findVisibleTableView(*window)->model();
            for (int column = 1; column < model.columnCount(); ++column)
                cells += model.index(0, column).data().toString();
            return cells;
        };
        QCOMPARE(getSahCells().filter("("), QStringList{"2.4 (−40%)"});
        runCommand("Unpin Baseline");
        QCOMPARE(getSahCells().filter("("), QStringList());
    }

    void addTreeDiffShowsRowsThatSelectNodes()
    {
        waitUntilIdle();
        runCommand("From KD-tree");
        waitUntilIdle();
        QCOMPARE(graph().findSources({"tree_diff", "baseline"}), (std::vector<Socket>{{"kd", "tree"}}));
        clickMouse(*findVisibleTableView(*window)->viewport(), {10, 8});
        QCOMPARE(getSelectedPath(), "/");
    }

    void inspectWorkspaceEditsTheInspectedBuilder()
    {
        openInspectWorkspace();
        auto& properties = getEditor<PropertiesEditor>();
        QVERIFY(!properties.getFieldRect({"bvh", "leaf"}).isEmpty());
        inspectTree(document(), *selection().trees[1]);
        QVERIFY(properties.getFieldRect({"bvh", "leaf"}).isEmpty());
        QVERIFY(!properties.getFieldRect({"kd", "rule"}).isEmpty());
    }

    void outlineShowsWholeNumbersAtAnyDepth()
    {
        openInspectWorkspace();
        auto& outline = *getEditor<TreeInspector>().findChild<QTreeView*>();
        WAIT_VERIFY(outline.model()->rowCount() > 0);
        const auto tree = selection().trees[1];
        NodePath deepestPath;
        getNodePath(*tree, 0).front().visitDepthFirst([&](const NodeView& node) {
            deepestPath = node.level == tree->depth() ? getNodePath(*tree, node.index) : deepestPath;
            return true;
        });
        selectNode(document(), *tree, deepestPath);
        WAIT_COMPARE(outline.currentIndex().internalId(), deepestPath.back().index);
        const QRect cell = outline.visualRect(outline.currentIndex());
        QVERIFY(outline.viewport()->rect().contains(cell));
        QCOMPARE_GT(cell.width(),
                    outline.fontMetrics().horizontalAdvance(outline.currentIndex().data().toString()));
    }

    void rayIsSetByTextDragOrFile()
    {
        openInspectWorkspace();
        hoverMouse(getEditor<TraversalStepper>(), emptyPosition);
        pressKeys("T");
        typeText("2.5, 1, 1.8, 0, -1, 0");
        QCOMPARE(selection().traversals[1].back().closestHit.t, 1.0f);
        waitUntilIdle();
        const QPointF rayEndpoint =
            getViewport().frame().hitRegions.handles.back().shape.boundingRect().center();
        dragMouse(getViewport(), rayEndpoint, rayEndpoint - QPointF(20, 0));
        QVERIFY(selection().ray.value_or(Ray()).direction.x < 0);

        window->fileController().open(
            directory->writeFile("rays.csv", "ox;oy;oz;dx;dy;dz\n0;9;0;0;1;0\n0,7;5;0,5;0;-1;0\n"));
        WAIT_VERIFY(findVisibleTableView(*window) && findVisibleTableView(*window)->model() &&
                    findVisibleTableView(*window)->model()->rowCount() == 2);
        const auto* table = findVisibleTableView(*window);
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {10, 8});
        QCOMPARE(selection().ray.value_or(Ray()).origin, Vec3(0.7f, 5, 0.5f));
    }
};

} // namespace raygrove

int inspect_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::InspectTest, QApplication>(argc, argv);
}

#include "inspect_test.moc"
