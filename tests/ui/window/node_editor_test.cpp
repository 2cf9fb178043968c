#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/node_editor/node_painting.h"

#include <QApplication>
#include <QHelpEvent>
#include <QToolTip>

namespace raygrove {

class NodeEditorTest : public WindowTest {
    Q_OBJECT

    QString getSourceNodeId(const QString& id, const QString& key) const
    {
        const std::vector<Socket> sources = graph().findSources({id, key});
        return sources.empty() ? QString() : sources.back().node;
    }

    void addNodeBySearch(const QString& name, QPointF position)
    {
        pressKeys("Shift+A");
        typeText(name);
        hoverMouse(nodeEditor(), position);
        clickMouse(nodeEditor(), position);
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void viewPansZoomsAndFrames()
    {
        const QPointF initialPosition = getHeaderCenter("bvh");
        dragMouse(nodeEditor(), emptyPosition, emptyPosition + QPointF(40, 20), {}, Qt::MiddleButton);
        scrollWheel(nodeEditor(), {5, 7}, Qt::ScrollUpdate);
        QCOMPARE(getHeaderCenter("bvh"), initialPosition + QPointF(45, 27));
        const double zoom = nodeEditor().sceneToWidgetTransform().m11();
        scrollWheel(nodeEditor(), {0, 120});
        QCOMPARE(nodeEditor().sceneToWidgetTransform().m11(), zoom * 1.15);
        pressKeys("Home");
        QCOMPARE(getHeaderCenter("bvh"), initialPosition);
        clickMouse(nodeEditor(), getHeaderCenter("camera"));
        pressKeys(".");
        QCOMPARE(getHeaderCenter("camera"), QRectF(nodeEditor().rect()).center());
    }

    void clickRubberBandAndKeysSelectNodes()
    {
        dragMouse(nodeEditor(), emptyPosition, getHeaderCenter("scene"));
        clickMouse(nodeEditor(), getHeaderCenter("kd"), Qt::ShiftModifier);
        QCOMPARE(document().selection(), (NodeIds{"scene", "kd"}));
        pressKeys("A");
        QCOMPARE(size_t(document().selection().size()), nodeEditor().graphLayout().nodes.size());
        pressKeys("Alt+A");
        QVERIFY(document().selection().empty());
        pressKeys("Ctrl+F");
        typeText("stat");
        QCOMPARE(document().activeNodeId(), "statistics");
    }

    void dragOrGrabMovesNodeAndEscapeCancels()
    {
        const QPointF initialPosition = graph().at("kd").position;
        dragMouse(nodeEditor(), getHeaderCenter("kd"),
                  getHeaderCenter("kd") + QPointF(0, 30) * nodeEditor().sceneToWidgetTransform().m11());
        QCOMPARE(graph().at("kd").position, initialPosition + QPointF(0, 30));
        pressKeys("G");
        hoverMouse(nodeEditor(), emptyPosition);
        QVERIFY(graph().at("kd").position.x() < 0);
        pressKeys("Esc");
        QCOMPARE(graph().at("kd").position, initialPosition + QPointF(0, 30));
        pressKeys("Ctrl+Z");
        QVERIFY(!document().isModified());
        pressKeys("Ctrl+Shift+Z");
        QVERIFY(document().isModified());
    }

    void deleteOptionallyReconnectsLinks()
    {
        nodeEditor().showGroup("bvh_views");
        clickMouse(nodeEditor(), getHeaderCenter("bvh_boxes"));
        pressKeys("X");
        QCOMPARE(getSourceNodeId("bvh_view", "views"), "");
        nodeEditor().showGroup("kd_views");
        clickMouse(nodeEditor(), getHeaderCenter("kd_boxes"));
        pressKeys("Ctrl+X");
        QVERIFY(!graph().find("kd_boxes"));
        QCOMPARE(getSourceNodeId("kd_view", "views"), "kd_render");
    }

    void duplicatePreservesInputLinksAndIsOneUndoStep()
    {
        clickMouse(nodeEditor(), getHeaderCenter("kd"));
        pressKeys("Shift+D");
        hoverMouse(nodeEditor(), getHeaderCenter("report"));
        pressKeys("Return");
        QCOMPARE(getSourceNodeId("kd_2", "mesh"), "scene");
        pressKeys("Ctrl+Z");
        QVERIFY(!graph().find("kd_2") && !document().canUndo());
    }

    void pasteCopiesNodesBetweenWindows()
    {
        clickMouse(nodeEditor(), getHeaderCenter("scene"));
        clickMouse(nodeEditor(), getHeaderCenter("kd"), Qt::ShiftModifier);
        pressKeys("Ctrl+C");
        openWindow();
        pressKeys("Ctrl+V");
        QCOMPARE(getSourceNodeId("kd_2", "mesh"), "scene_2");
    }

    void dropOnLinkInsertsNodeAndAltDragDetaches()
    {
        addNodeBySearch("material", getInputLinkMidpoint("kd"));
        QCOMPARE(getSourceNodeId("kd", "mesh"), "material");
        dragMouse(nodeEditor(), getHeaderCenter("material"), emptyPosition, Qt::AltModifier);
        QCOMPARE(getSourceNodeId("kd", "mesh"), "scene");
        QCOMPARE(getSourceNodeId("material", "mesh"), "");
    }

    void linkDragConnectsDisconnectsAndReportsErrors()
    {
        dragMouse(nodeEditor(), getSocketCenter("kd", "tree", true),
                  getSocketCenter("bvh_views", "tree", false));
        QCOMPARE(getSourceNodeId("bvh_render", "tree"), "kd");
        dragMouse(nodeEditor(), getSocketCenter("bvh_views", "tree", false), emptyPosition);
        QCOMPARE(getSourceNodeId("bvh_render", "tree"), "");
        dragMouse(nodeEditor(), getSocketCenter("scene", "mesh", true),
                  getSocketCenter("bvh_views", "tree", false));
        VERIFY_CONTAINS(lastMessage, "expects type Tree, got Mesh");
        nodeEditor().showGroup("kd_views");
        dragMouse(nodeEditor(), getSocketCenter("kd_view", "view", true),
                  getSocketCenter("kd_boxes", "view", false));
        VERIFY_CONTAINS(lastMessage, "cycle");
    }

    void linkDropOnCanvasSearchesCompatibleNodes()
    {
        dragMouse(nodeEditor(), getSocketCenter("kd", "tree", true), emptyPosition);
        typeText("ver");
        QCOMPARE(getSourceNodeId("verify", "trees"), "kd");
    }

    void ctrlShiftClickConnectsNodeToViewer()
    {
        clickMouse(nodeEditor(), getHeaderCenter("scene"), Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(getSourceNodeId(getViewport().viewerId(), "views"), "scene");
    }

    void strokeCutsOrReroutesLinks()
    {
        constexpr QPointF strokeOffset(0, 8);
        dragMouse(nodeEditor(), getInputLinkMidpoint("kd") - strokeOffset,
                  getInputLinkMidpoint("kd") + strokeOffset, Qt::ShiftModifier, Qt::RightButton);
        QCOMPARE(getSourceNodeId("kd", "mesh"), "reroute");
        dragMouse(nodeEditor(), getInputLinkMidpoint("bvh") - strokeOffset,
                  getInputLinkMidpoint("bvh") + strokeOffset, Qt::ControlModifier, Qt::RightButton);
        QCOMPARE(getSourceNodeId("bvh", "mesh"), "");
        waitUntilIdle();
        QCOMPARE(document().states()["bvh"].error.toEnglish(), "Input \"Mesh\" is not connected.");
        QVERIFY(document().findValue({"kd_view", "view"}));
    }

    void keysMuteCollapseRenameAndFrame()
    {
        nodeEditor().showGroup("kd_views");
        clickMouse(nodeEditor(), getHeaderCenter("kd_boxes"));
        pressKeys("M");
        pressKeys("H");
        pressKeys("F2");
        typeText("Cells");
        pressKeys("Ctrl+J");
        typeText("Overlay");
        const Node node = graph().at("kd_boxes");
        QVERIFY(node.isMuted && node.isCollapsed);
        QCOMPARE(node.label, "Cells");
        QCOMPARE(graph().frames, (std::vector<NodeFrame>{{node.frame, "Overlay"}}));
        waitUntilIdle();
        QVERIFY(!getViewport(1).scene()->boxes);
    }

    void addMenuHasCategorySubmenus()
    {
        pressKeys("Shift+A");
        selectMenuItem("Mesh");
        selectMenuItem("Subdivide");
        pressKeys("Return");
        QCOMPARE(graph().nodes.back().type, "subdivide");
    }

    void unlinkedNodeShowsHintUntilItIsLinked()
    {
        addNodeBySearch("heatmap", emptyPosition);
        const auto getMessage = [&] {
            return getNodeMessage(*nodeEditor().graphLayout().findNodeShape("heatmap"),
                                  nodeEditor().graphLayout(), document());
        };
        QCOMPARE(getMessage().text, "Link an input to begin.");
        QVERIFY(!getMessage().isError);
        dragMouse(nodeEditor(), getSocketCenter("camera", "camera", true),
                  getSocketCenter("heatmap", "camera", false));
        QVERIFY(getMessage().isError);
    }

    void keyLinksSelectedNodes()
    {
        addNodeBySearch("verify", getHeaderCenter("report") + QPointF(0, 100));
        for (const char* id : {"kd", "bvh"})
            clickMouse(nodeEditor(), getHeaderCenter(id), Qt::ShiftModifier);
        pressKeys("F");
        QCOMPARE(graph().findSources({"verify", "trees"}),
                 (std::vector<Socket>{{"bvh", "tree"}, {"kd", "tree"}}));
        pressKeys("F");
        VERIFY_CONTAINS(lastMessage, "No selected node has a free input");
    }

    void strokeMutesAndUnmutesLink()
    {
        for (const char* expectedSourceId : {"", "scene"}) {
            const QPointF midpoint = getInputLinkMidpoint("kd");
            dragMouse(nodeEditor(), midpoint - QPointF(0, 8), midpoint + QPointF(0, 8),
                      Qt::ControlModifier | Qt::AltModifier, Qt::RightButton);
            document().saveAs(directory->filePath("a.grove"), {});
            document().open(directory->filePath("a.grove"));
            waitUntilIdle();
            QCOMPARE(getSourceNodeId("kd", "mesh"), expectedSourceId);
            QCOMPARE(nodeEditor().nestedGraph().findSources({"kd", "mesh"}).size(), 1U);
        }
    }

    void borderDragResizesNode()
    {
        const auto getBody = [&] { return nodeEditor().graphLayout().findNodeShape("scene")->body; };
        const QRectF body = getBody();
        const QTransform transform = nodeEditor().sceneToWidgetTransform();
        const QPointF border = body.topLeft() + QPointF(0, 10);
        dragMouse(nodeEditor(), transform.map(border), transform.map(border - QPointF(50, 0)));
        QCOMPARE(getBody(), body.adjusted(-50, 0, 0, 0));
        dragMouse(nodeEditor(), transform.map(body.topRight() + QPointF(0, 10)), transform.map(border));
        QCOMPARE(getBody().width(), 100);
        QCOMPARE(parseGraph(serializeGraph({graph()}, getRegistry(), {}), getRegistry(), {})
                     .graph.at("scene")
                     .width,
                 100);
    }

    void dragAlongMultiInputReordersLinks()
    {
        const auto getSlotCenter = [&](int index) {
            return nodeEditor().sceneToWidgetTransform().map(
                nodeEditor().graphLayout().findSocketShape({"report", "views"}, false)->getSlotCenter(index));
        };
        dragMouse(nodeEditor(), getSlotCenter(2), getSlotCenter(0));
        dragMouse(nodeEditor(), getSlotCenter(2), emptyPosition);
        QCOMPARE(
            graph().findSources({"layout", "views"}),
            (std::vector<Socket>{{"bvh_heat_view", "view"}, {"bvh_view", "view"}, {"kd_heat_view", "view"}}));
    }

    void numberFieldScrubsSnapsAndAcceptsText()
    {
        const QPointF fieldCenter = getFieldCenter("bvh", "leaf");
        const auto scrubField = [&](Qt::KeyboardModifiers modifiers) {
            dragMouse(nodeEditor(), fieldCenter, fieldCenter + QPointF(120, 0), modifiers);
            const QJsonValue value = getParameter("bvh", "leaf");
            pressKeys("Ctrl+Z");
            return value;
        };
        QCOMPARE(scrubField({}), 16);
        QCOMPARE(scrubField(Qt::ControlModifier), 20);
        QCOMPARE(scrubField(Qt::ShiftModifier), 5);
        sendMouseEvent(nodeEditor(), QEvent::MouseButtonPress, fieldCenter, Qt::LeftButton);
        sendMouseEvent(nodeEditor(), QEvent::MouseMove, fieldCenter + QPointF(50, 0), Qt::LeftButton);
        QCOMPARE(getParameter("bvh", "leaf"), 9);
        pressKeys("Esc");
        QVERIFY(!document().isModified() && !document().canUndo());

        clickMouse(nodeEditor(), fieldCenter);
        typeText("0");
        VERIFY_CONTAINS(lastMessage, "leaf must be an integer from 1");
        clickMouse(nodeEditor(), fieldCenter);
        typeText("12");
        QCOMPARE(getParameter("bvh", "leaf"), 12);
    }

    void builderSelectionHidesUnusedParameters()
    {
        document().selectNodes({"bvh"});
        QVERIFY(!getEditor<PropertiesEditor>().getFieldRect({"bvh", "bins"}).isEmpty());
        clickMouse(nodeEditor(), getFieldCenter("bvh", "rule"));
        selectMenuItem("Object median");
        QVERIFY(getEditor<PropertiesEditor>().getFieldRect({"bvh", "bins"}).isEmpty());
    }

    void valueNodeDrivesMultipleParameters()
    {
        addNodeBySearch("value", getHeaderCenter("scene") + QPointF(0, 130));
        for (const char* treeNodeId : {"bvh", "kd"})
            dragMouse(nodeEditor(), getSocketCenter("value", "number", true),
                      getSocketCenter(treeNodeId, "leaf", false));
        clickMouse(nodeEditor(), getFieldCenter("value", "value"));
        typeText("9");
        waitUntilIdle();
        QCOMPARE(getViewport(0).scene()->request.tree->origin().spec(), "bvh-binned:leaf=9");
        QCOMPARE(getViewport(1).scene()->request.tree->origin().spec(), "kd-sah:leaf=9");

        const QPoint socketCenter = getSocketCenter("value", "number", true).toPoint();
        QHelpEvent tooltipEvent(QEvent::ToolTip, socketCenter, nodeEditor().mapToGlobal(socketCenter));
        QApplication::sendEvent(&nodeEditor(), &tooltipEvent);
        VERIFY_CONTAINS(QToolTip::text(), "Number: 9");
    }

    void searchFindsStandardTerms_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("builder");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("term");
        for (const auto& [term, type, builder] :
             {std::tuple{"SBVH", "bvh", "spatial"}, {"LBVH", "bvh", "morton"}, {"AABB", "boxes", ""}})
            for (const char* keys : {"Shift+A", "F3"})
                QTest::addRow("%s %s", keys, term) << type << builder << keys << term;
    }

    void searchFindsStandardTerms()
    {
        QFETCH(const QString, type);
        QFETCH(const QString, builder);
        QFETCH(const QString, keys);
        QFETCH(const QString, term);
        const size_t nodeCount = graph().nodes.size();
        pressKeys(keys);
        typeText(term);
        pressKeys("Return");
        QCOMPARE(graph().nodes.size(), nodeCount + 1);
        QCOMPARE(graph().nodes.back().type, type);
        QCOMPARE(graph().nodes.back().parameters["rule"].toString(), builder);
    }
};

} // namespace raygrove

int node_editor_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::NodeEditorTest, QApplication>(argc, argv);
}

#include "node_editor_test.moc"
