#include "core/graph/edits.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/document/object_actions.h"
#include "ui/outliner/outliner.h"

#include <QHeaderView>

namespace raygrove {

class OutlinerTest : public WindowTest {
    Q_OBJECT

    Outliner& outliner() const { return getEditor<Outliner>(); }
    QTableView& view() const { return *outliner().findChild<QTableView*>(); }
    const Mesh& displayedMesh() const { return *getViewport().scene()->request.tree->mesh; }

    void waitForOutliner() const
    {
        WAIT_VERIFY(!document().isBusy() && !outliner().isBusy());
        waitUntilIdle();
    }

    void openScene(const QByteArray& obj)
    {
        window->fileController().open(directory->writeFile("scene.obj", obj));
        switchWorkspace(4);
        waitForOutliner();
    }

    /// Opens three unit squares at x = 0, 2 and 4. The second is a fan of four triangles.
    void openSquares()
    {
        QByteArray obj;
        for (const auto& [name, x] : {std::pair{"rock 10", 0}, {"<b>Tree", 2}, {"rock 2", 4}}) {
            obj += QString("o %1\nv %2 0 0\nv %3 0 0\nv %3 1 0\nv %2 1 0\n")
                       .arg(name)
                       .arg(x)
                       .arg(x + 1)
                       .toUtf8();
            obj +=
                x == 2 ? "v 2.5 0.5 0\nf -1 -5 -4\nf -1 -4 -3\nf -1 -3 -2\nf -1 -2 -5\n" : "f -4 -3 -2 -1\n";
        }
        openScene(obj);
        document().clearHistory();
    }

    QString formatRows() const
    {
        waitForOutliner();
        QStringList rows;
        for (int row = 0; row < view().model()->rowCount(); ++row)
            rows += view().model()->index(row, 0).data().toString() + ": " +
                    view().model()->index(row, 1).data().toString();
        return rows.join(", ");
    }

    void clickCell(int row, int column, Qt::KeyboardModifiers modifiers = {}) const
    {
        clickMouse(*view().viewport(), view().visualRect(view().model()->index(row, column)).center(),
                   modifiers);
        waitForOutliner();
    }

    void pressKeysAndWait(const QString& keys) const
    {
        pressKeys(keys);
        waitForOutliner();
    }

    QPointF projectPoint(Vec3 point) const
    {
        const SceneRegion& scene = getViewport().frame().hitRegions.scenes.at(0);
        const Projection projection(scene.request.camera, *scene.mesh, scene.size);
        const Vec2 pixel = projection.toPixel(projection.toView(point));
        return {pixel.x, pixel.y};
    }

    QColor getPixelColor(Vec3 point) const
    {
        return getViewport().frame().image.pixelColor(projectPoint(point).toPoint());
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void headerClicksSortRows_data()
    {
        QTest::addColumn<int>("column");
        QTest::addColumn<int>("clickCount");
        QTest::addColumn<QString>("expected");
        QTest::newRow("name, numerically") << 0 << 1 << "<b>Tree: 4, rock 2: 2, rock 10: 2";
        QTest::newRow("triangles, descending") << 1 << 2 << "<b>Tree: 4, rock 10: 2, rock 2: 2";
        QTest::newRow("back to file order") << 0 << 3 << "rock 10: 2, <b>Tree: 4, rock 2: 2";
    }

    void headerClicksSortRows()
    {
        QFETCH(const int, column);
        QFETCH(const int, clickCount);
        QFETCH(const QString, expected);
        openSquares();
        clickCell(2, ObjectNameColumn);
        const QHeaderView& header = *view().horizontalHeader();
        for (int index = 0; index < clickCount; ++index)
            clickMouse(*header.viewport(), QPointF(header.sectionPosition(column) + 20, 5));
        QCOMPARE(formatRows(), expected);
        QCOMPARE(view().selectionModel()->selectedRows().at(0).data(), "rock 2");
    }

    void searchFiltersRowsAndSelectAllHidesMatches()
    {
        openSquares();
        hoverMouse(outliner(), emptyPosition);
        pressKeys("Ctrl+F");
        typeText("ROCK");
        QCOMPARE(formatRows(), "rock 10: 2, rock 2: 2");
        pressKeys("A");
        pressKeysAndWait("H");
        QCOMPARE(displayedMesh().fileIndices, (std::vector<uint32_t>{2, 3, 4, 5}));
        QCOMPARE(outliner().findChild<QLabel*>("notes")->text(), "Objects: 3  |  Matches: 2  |  Hidden: 2");
    }

    void visibilityClickAddsOneNodeAndUndoRemovesIt()
    {
        openSquares();
        const Camera camera = getViewport().camera().value_or(Camera());
        const std::vector<Link> initialLinks = graph().links;
        clickCell(0, VisibilityColumn);
        clickCell(1, VisibilityColumn);
        QCOMPARE(getParameter("hide", "objects"), (QJsonArray{"<b>Tree", "rock 10"}));
        QCOMPARE(document().findValue({"kd", "tree"})->as<Tree>()->mesh->fileIndices,
                 (std::vector<uint32_t>{6, 7}));
        QVERIFY(getViewport().camera() == camera);
        QVERIFY(document().selectedObjects()->empty());

        clickCell(2, VisibilityColumn);
        QCOMPARE(lastMessage, "At least one object must stay visible.");
        pressKeysAndWait("Ctrl+Z");
        QCOMPARE(displayedMesh().triangleCount(), 6U);
        clickCell(0, VisibilityColumn);
        QVERIFY(!graph().find("hide") && std::ranges::is_permutation(graph().links, initialLinks));
    }

    void isolationFramesObjectAndRestoresHiddenObjects()
    {
        openSquares();
        clickCell(0, VisibilityColumn);
        clickCell(2, ObjectNameColumn);
        pressKeysAndWait("/");
        QCOMPARE(displayedMesh().fileIndices, (std::vector<uint32_t>{6, 7}));
        QCOMPARE(getViewport().scene()->request.camera.target, DVec3(4.5, 0.5, 0));

        document().saveAs(directory->filePath("a.grove"), {{"window", QJsonObject{{"enter", "objects"}}}});
        window->fileController().open(directory->filePath("a.grove"));
        waitForOutliner();
        QCOMPARE(displayedMesh().triangleCount(), 2U);
        hoverMouse(outliner(), emptyPosition);
        pressKeysAndWait("/");
        QCOMPARE(displayedMesh().triangleCount(), 6U);
        pressKeysAndWait("Alt+H");
        QCOMPARE(displayedMesh().triangleCount(), 8U);
    }

    void openingAnotherMeshEndsIsolation()
    {
        openSquares();
        clickCell(1, VisibilityColumn, Qt::ControlModifier);
        QCOMPARE(displayedMesh().triangleCount(), 4U);
        window->fileController().open(
            directory->writeFile("other.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
        QCOMPARE(formatRows(), "Unnamed: 1");
        QCOMPARE(displayedMesh().triangleCount(), 1U);
        window->fileController().open(directory->writeFile("bad.obj", "f 1 2"));
        WAIT_VERIFY(outliner().findChild<QLabel*>("placeholder")->text().contains("bad.obj: line 1"));
    }

    void viewportNamesAndSelectsObjects_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::newRow("render") << "solid";
        QTest::newRow("heatmap") << "heatmap";
    }

    void viewportNamesAndSelectsObjects()
    {
        QFETCH(const QString, mode);
        openSquares();
        getViewport().restoreState({{"viewer", "bvh_view"}});
        findParentArea(&getViewport())->findChild<QToolButton*>(mode)->click();
        waitUntilIdle();
        const Vec3 treePoint(2.5, 0.3, 0);
        const QColor unselectedColor = getPixelColor(treePoint);
        hoverMouse(getViewport(), projectPoint({2.5, 1.1, 0}));
        QVERIFY(!getViewport().tooltipText().contains("Tree"));
        hoverMouse(getViewport(), projectPoint(treePoint));
        QCOMPARE(getViewport().tooltipText().section('\n', -1), "<b>Tree");

        clickMouse(getViewport(), projectPoint(treePoint));
        clickMouse(getViewport(), projectPoint({4.5, 0.5, 0}), Qt::ShiftModifier);
        waitUntilIdle();
        QCOMPARE(view().selectionModel()->selectedRows().size(), 2);
        QVERIFY(!view().selectionModel()->isRowSelected(0) && !document().inspection()->ray);
        QVERIFY(getPixelColor(treePoint) != unselectedColor);
        pressKeysAndWait("H");
        QCOMPARE(displayedMesh().fileIndices, (std::vector<uint32_t>{0, 1}));
    }

    void objectColorsDifferAndSurviveHiding()
    {
        openSquares();
        document().setParameter({"bvh_render", "shading"}, "by_object");
        waitUntilIdle();
        const QColor treeColor = getPixelColor({2.5, 0.3, 0});
        QCOMPARE(getPixelColor({2.5, 0.7, 0}), treeColor);
        QVERIFY(getPixelColor({0.5, 0.5, 0}) != treeColor && getPixelColor({4.5, 0.5, 0}) != treeColor);
        clickCell(0, VisibilityColumn);
        QCOMPARE(getPixelColor({2.5, 0.3, 0}), treeColor);
    }

    void importedTreeKeepsUnfilteredMesh()
    {
        Graph editedGraph = graph();
        changeNodeType(editedGraph, "bvh", *getRegistry().find("tree_file"));
        writeObjectFilter(editedGraph, {"scene", "mesh"}, {.hidden = {"Floor"}});
        QCOMPARE(editedGraph.findSources({"bvh", "mesh"}).at(0).node, "scene");
        QCOMPARE(editedGraph.findSources({"kd", "mesh"}).at(0).node, "hide");
        QCOMPARE(findObjectSources(editedGraph), (std::vector<Socket>{{"scene", "mesh"}}));
    }

    void isolatingOneOfManyObjectsStoresOneName()
    {
        constexpr int objectCount = 100'000;
        document().applyEdit([](Graph& editedGraph) { removeNodes(editedGraph, {"kd", "statistics"}); });
        QByteArray obj;
        for (int index = 0; index < objectCount; ++index)
            obj += QString("o part %1\nv %2 %3 0\nv %2.9 %3 0\nv %2 %3.9 0\nf -3 -2 -1\n")
                       .arg(index)
                       .arg(index % 400)
                       .arg(index / 400)
                       .toUtf8();
        openScene(obj);
        QCOMPARE(view().model()->rowCount(), objectCount);
        hoverMouse(outliner(), emptyPosition);
        pressKeys("Ctrl+F");
        typeText("98765");
        QCOMPARE(formatRows(), "part 98765: 1");
        clickCell(0, VisibilityColumn, Qt::ControlModifier);
        QCOMPARE(displayedMesh().fileIndices, std::vector<uint32_t>{98765});
        QCOMPARE(getParameter("hide", "isolated"), QJsonArray{"part 98765"});
        QCOMPARE(getParameter("hide", "objects"), QJsonArray());
    }
};

} // namespace raygrove

int outliner_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::OutlinerTest, QApplication>(argc, argv);
}

#include "outliner_test.moc"
