#include "core/graph/edits.h"
#include "core/graph/group_edits.h"
#include "core/graph/hierarchy.h"
#include "core/io/tree_file.h"
#include "core/table/table_text.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/document/graph_actions.h"
#include "ui/document/remedy_actions.h"
#include "ui/tables/table_editor.h"

#include <QScrollBar>
#include <QTableView>

namespace raygrove {

class ComparedTreesTest : public WindowTest {
    Q_OBJECT

    QString listViewports() const
    {
        flushEvents();
        QStringList ids;
        for (const Area* area : window->areas().allAreas())
            if (const auto* viewport = dynamic_cast<const Viewport*>(&area->editor()))
                ids += viewport->viewerId();
        return ids.join(' ');
    }

    QStringList listStatisticsLabels() const
    {
        const auto table = document().findValue({"statistics", "summary"})->as<Table>();
        QStringList labels;
        for (const auto& row : table->rows)
            labels += formatCell(row.at(table->findColumn("label").value_or(0)));
        return labels;
    }

    std::shared_ptr<const Tree> getTree(const QString& id) const
    {
        return document().findValue({id, "tree"})->as<Tree>();
    }
    size_t countVersions(const QString& id) const
    {
        waitUntilIdle();
        return document().treeVersions().getHistory(*getTree(id)).size();
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void addTreeBringsViewportsColumnAndPanels()
    {
        runCommand("Add Tree");
        QCOMPARE(listViewports(), "bvh_view kd_view bvh_2_view bvh_heat_view kd_heat_view bvh_2_heat_view");
        waitUntilIdle();
        QCOMPARE(listStatisticsLabels(), (QStringList{"BVH, binned SAH", "KD-tree, exact SAH", "BVH, LBVH"}));
        const auto figure = document().findValue({"layout", "view"})->as<View>();
        QCOMPARE(figure->panels.size(), 6U);
        QCOMPARE(figure->columnCount, 3);
        QCOMPARE(std::get<ScenePanel>(figure->panels[5]).request.tree, getTree("bvh_2"));
        QCOMPARE(getViewerTitle(graph(), "bvh_2_heat_view").toEnglish(), "BVH, LBVH · Heatmap");
        QCOMPARE(nodeEditor().graphLayout().nodes.size(), 10U);
        QCOMPARE(graph().at("bvh_2").position, graph().at("kd").position + QPointF(0, 104));

        pressKeys("Ctrl+Z");
        QCOMPARE(listViewports(), "bvh_view kd_view bvh_heat_view kd_heat_view");
        QVERIFY(!document().isModified());
    }

    void removeTreeRemovesSelectedOneAndUndoRestoresIt()
    {
        clickMouse(nodeEditor(), getHeaderCenter("bvh"));
        pressKeys("Ctrl+Shift+T");
        QCOMPARE(listViewports(), "kd_view kd_heat_view");
        waitUntilIdle();
        QCOMPARE(listStatisticsLabels(), QStringList{"KD-tree, exact SAH"});
        QVERIFY(!nodeEditor().graphLayout().findNodeShape("bvh_views"));
        pressKeys("Ctrl+Shift+T");
        QVERIFY(graph().find("kd"));
        pressKeys("Ctrl+Z");
        QCOMPARE(listViewports(), "bvh_view kd_view bvh_heat_view kd_heat_view");
    }

    void treeCountGoesUpToFiveAndDownToOne()
    {
        for (const int treeCount : {3, 4, 5, 4, 3, 2, 1}) {
            pressKeys(treeCount > listViewports().split(' ').size() / 2 ? "Ctrl+T" : "Ctrl+Shift+T");
            QCOMPARE(listViewports().split(' ').size(), 2 * treeCount);
            QCOMPARE(int(graph().findSources({"statistics", "trees"}).size()), treeCount);
            QCOMPARE(int(graph().findSources({"layout", "views"}).size()), 2 * treeCount);
        }
    }

    void statisticsShowsFourTreesWithoutScrolling()
    {
        window->resize(1600, 900);
        waitUntilIdle();
        pressKeys("Ctrl+T");
        pressKeys("Ctrl+T");
        waitUntilIdle();
        const auto* table = getEditor<TableEditor>().findChild<QTableView*>();
        WAIT_COMPARE(table->model()->columnCount(), 5);
        flushEvents();
        QCOMPARE(table->horizontalScrollBar()->maximum(), 0);
    }

    void statisticsNumbersTreesWithEqualNames()
    {
        for (const char* id : {"bvh", "kd"})
            document().setParameter({id, "name"}, "Mine");
        waitUntilIdle();
        QCOMPARE(listStatisticsLabels(), (QStringList{"Mine (1)", "Mine (2)"}));
    }

    void addTreeRenamesCopiedGroup()
    {
        document().applyNestedEdit([](Graph& nested) {
            const QString groupId = groupNodes(nested, getRegistry(), {"kd"});
            getGroupDefinition(nested, groupId).name = "My KD-tree";
        });
        pressKeys("Ctrl+T");
        QCOMPARE(getGroupDefinition(graph(), graph().at("bvh_2").parent).name, "Tree 3");
        QCOMPARE(getGroupDefinition(graph(), graph().at("kd").parent).name, "My KD-tree");
    }

    void addTreeLeavesEveryNodeEvaluated_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("viewportCount");
        QTest::newRow("one tree") << "glass" << 3;
        QTest::newRow("no groups") << "sandbox" << 4;
        QTest::newRow("only shared views") << "analysis" << 3;
    }

    void addTreeLeavesEveryNodeEvaluated()
    {
        QFETCH(const QString, name);
        GraphDocument source = readGraph(":/templates/" + name + ".grove", getRegistry());
        source.graph.at("scene").parameters["detail"] = 1;
        document().reset(source, {});
        pressKeys("Ctrl+T");
        pressKeys("Ctrl+T");
        QTEST(int(listViewports().split(' ').size()), "viewportCount");
        WAIT_VERIFY(!document().isBusy());
        for (const NodeState& state : document().states())
            QCOMPARE(state.error.toEnglish(), "");
        QCOMPARE(listStatisticsLabels().size(), name == "glass" ? 3 : 4);
    }

    void treeNameReachesTableCaptionAndMenu()
    {
        waitUntilIdle();
        const auto original = getTree("bvh");
        clickMouse(nodeEditor(), getHeaderCenter("bvh"));
        pressKeys("F2");
        typeText("Ours");
        waitUntilIdle();
        QCOMPARE(getTree("bvh")->traversalData(), original->traversalData());
        QCOMPARE(listStatisticsLabels().front(), "Ours");
        QCOMPARE(std::get<ScenePanel>(document().findValue({"layout", "view"})->as<View>()->panels[0])
                     .request.tree->label()
                     .toEnglish(),
                 "Ours");
        QCOMPARE(getViewerTitle(graph(), "bvh_view").toEnglish(), "Ours · Render");
        QCOMPARE(getTree("bvh")->origin().spec(), "bvh-binned");
    }

    void statusBarCountsTrianglesOfHoveredViewport()
    {
        const QString path =
            directory->writeFile("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nf 1 2 3\nf 2 3 4\n");
        document().applyEdit([&](Graph& flat) {
            const QString id = addNode(flat, *getRegistry().find("mesh_file"), {{"path", path}});
            addLink(flat, getRegistry(), {{id, "mesh"}, {"kd", "mesh"}});
        });
        waitUntilIdle();
        const auto* label = window->findChild<QLabel*>("figures");
        hoverMouse(getViewport(1), {5, 5});
        WAIT_VERIFY(label->text().split("  |  ").contains("2 triangles"));
        hoverMouse(getViewport(0), {5, 5});
        WAIT_VERIFY(label->text().contains(localize(Text::fromCount(getTree("bvh")->mesh->triangleCount()))));
    }

    void menuNumbersEqualLabels()
    {
        QMenu menu(window.get());
        populateMenu(menu, Commands(3, {.label = Text::fromLiteral("BVH"), .run = [] {}}));
        QCOMPARE(menu.actions().front()->text(), "BVH");
        QCOMPARE(menu.actions().back()->text(), "BVH (3)");
    }

    void meshRemedyKeepsCamera()
    {
        waitUntilIdle();
        replaceScene(document(), directory->writeFile("far.obj", [] {
            QByteArray text = "v 0 0 0\nv 1 0 0\nv 900 900 900\nf 1 2 3\n";
            for (int index = 0; index < 400; ++index)
                text += QString("v %1 %2 0\nv %1.9 %2 0\nv %1 %2.9 1\nf -3 -2 -1\n")
                            .arg(index % 20)
                            .arg(index / 20)
                            .toUtf8();
            return text;
        }()));
        waitUntilIdle();
        const auto tree = getTree("bvh");
        const Camera expected = getViewport().camera().value_or(Camera());
        applyRemedy(
            document(), *tree,
            {.action = Rebuild{*tree->origin().findBuild(), MeshRepair{MeshRepair::Kind::RemoveOutliers}}});
        waitUntilIdle();
        QCOMPARE(getTree("bvh")->mesh->triangleCount(), 400U);
        QCOMPARE(getParameter("camera", "automatic"), false);
        QCOMPARE_LT(glm::distance(getViewport().camera().value_or(Camera()).position, expected.position),
                    1e-3);
    }

    void historyIgnoresUndoAndRestartsForAnotherFile()
    {
        QCOMPARE(countVersions("kd"), 1U);
        document().setParameter({"kd", "leaf"}, 9);
        QCOMPARE(countVersions("kd"), 2U);
        pressKeys("Ctrl+Z");
        QCOMPARE(countVersions("kd"), 2U);

        for (const char* id : {"bvh", "kd"}) {
            const QString path = directory->filePath(id + QString(".json"));
            writeTree(*getTree(id), {path}, Progress());
            document().applyEdit([&](Graph& flat) {
                if (!flat.find("tree_file"))
                    addLink(flat, getRegistry(),
                            {{"scene", "mesh"}, {addAdjacentNode(flat, "tree_file", "scene"), "mesh"}});
                flat.at("tree_file").parameters["path"] = path;
            });
            QCOMPARE(countVersions("tree_file"), 1U);
        }
    }
};

} // namespace raygrove

int compared_trees_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ComparedTreesTest, QApplication>(argc, argv);
}

#include "compared_trees_test.moc"
