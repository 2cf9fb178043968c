#include "core/graph/edits.h"
#include "core/graph/hierarchy.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/document/graph_actions.h"
#include "ui/document/import_actions.h"
#include "ui/viewport/navigation.h"

#include <QDirIterator>
#include <QPainterPathStroker>

namespace raygrove {
namespace {

QStringList findLinksUnderNodes(const GraphLayout& layout)
{
    QStringList faults;
    for (const LinkShape& link : layout.links) {
        const QPainterPath stroke = QPainterPathStroker().createStroke(link.path);
        for (const NodeShape& shape : layout.nodes)
            if (!shape.isReroute() && stroke.intersects(shape.body.adjusted(2, 0, -2, 0)))
                faults += link.link.from.node + " passes under " + shape.node.id + " to " + link.link.to.node;
    }
    return faults;
}

/// Lists the nodes that touch and the links that run backward or under a node, in every group of `flat`.
QStringList findLayoutFaults(const Graph& flat)
{
    NodeIds groupIds{QString()};
    for (const Node& node : flat.hierarchy.nodes)
        groupIds += node.parent;
    QStringList faults;
    for (const QString& groupId : groupIds) {
        const GraphLayout layout(flat, groupId);
        for (const NodeShape& shape : layout.nodes)
            for (const NodeShape& other : layout.nodes)
                if (&other < &shape && other.body.intersects(shape.body.adjusted(-4, -4, 4, 4)))
                    faults += shape.node.id + " touches " + other.node.id;
        for (const LinkShape& shape : layout.links)
            if (shape.path.pointAtPercent(0).x() >= shape.path.currentPosition().x())
                faults += shape.link.from.node + " runs back to " + shape.link.to.node;
        faults += findLinksUnderNodes(layout);
    }
    return faults;
}

} // namespace

class NodeLayoutTest : public WindowTest {
    Q_OBJECT

    QString describeFaults() const
    {
        QStringList faults = findLayoutFaults(graph());
        for (const NodeShape& shape : nodeEditor().graphLayout().nodes)
            if (!QRectF(nodeEditor().rect())
                     .contains(nodeEditor().sceneToWidgetTransform().mapRect(shape.body)))
                faults += shape.node.id + " is out of view";
        return faults.join("; ");
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void cameraMoveRepaintsOnlyChangedNodes()
    {
        struct PaintRecorder : QObject {
            QRegion region;
            bool eventFilter(QObject*, QEvent* event) override
            {
                if (event->type() == QEvent::Paint)
                    region += static_cast<QPaintEvent*>(event)->region();
                return false;
            }
        } recorder;
        waitUntilIdle();
        nodeEditor().installEventFilter(&recorder);
        stepCamera(getViewport(), {6, 1}, {});
        waitUntilIdle();
        QVERIFY(recorder.region.contains(getHeaderCenter("camera").toPoint()));
        QVERIFY(!recorder.region.contains(getHeaderCenter("scene").toPoint()));

        document().applyEdit([](Graph& edited) { edited.at("scene").position += QPointF(0, 5); });
        flushEvents();
        QCOMPARE(recorder.region, QRegion(nodeEditor().rect()));
    }

    void partialPaintMatchesFullPaint()
    {
        waitUntilIdle();
        const QImage expected = nodeEditor().grab().toImage();
        for (int left = 0; left + 97 < expected.width(); left += 97) {
            const QRect rect(left, left / 8, 97, 83);
            const QImage actual = nodeEditor().grab(rect).toImage();
            for (int y = 0; y < rect.height(); ++y)
                for (int x = 0; x < rect.width(); ++x)
                    QVERIFY(std::abs(qGray(actual.pixel(x, y)) -
                                     qGray(expected.pixel(rect.topLeft() + QPoint(x, y)))) <= 8);
        }
    }

    void shippedGraphsHaveNoFaults()
    {
        QStringList faults;
        int graphCount = 0;
        for (QDirIterator files(":/", {"*.grove"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext(); ++graphCount)
            for (const QString& fault : findLayoutFaults(readGraph(files.next(), getRegistry()).graph))
                faults += files.fileName() + ": " + fault;
        QCOMPARE_GT(graphCount, 20);
        QVERIFY2(faults.empty(), qPrintable(faults.join('\n')));
    }

    void addedNodesAreVisibleAndCoverNothing()
    {
        hoverMouse(nodeEditor(), getHeaderCenter("kd"));
        runCommand("SBVH");
        pressKeys("Return");
        QCOMPARE(graph().findSources({"bvh_2", "mesh"}).at(0).node, "scene");
        QCOMPARE(describeFaults(), "");
        const QPointF midpoint = getInputLinkMidpoint("kd");
        runCommand("Material");
        hoverMouse(nodeEditor(), midpoint);
        clickMouse(nodeEditor(), midpoint);
        QCOMPARE(describeFaults(), "");
        openHitFile(document(), directory->filePath("rays.csv"), directory->filePath("hits.csv"));
        QCOMPARE(describeFaults(), "");
        document().applyEdit([](Graph& flat) { insertTreeEdit(flat, "bvh", "repair_tree", {}); });
        QCOMPARE(describeFaults(), "");
        addWipeViewer(document(), "bvh_view", "kd_view");
        QCOMPARE(describeFaults(), "");
    }

    void relinkedPreviewMovesAloneToTheRightOfItsSource()
    {
        previewNode(document(), "scene");
        const QPointF expected = findAnyNode(graph(), "analysis")->position;
        previewNode(document(), "layout");
        QCOMPARE(describeFaults(), "");
        QCOMPARE(findAnyNode(graph(), "analysis")->position, expected);
    }

    void groupingAndAddingTreesLeaveNoFaults()
    {
        document().selectNodes({"kd", "kd_views"});
        for (const char* keys : {"Ctrl+G", "Ctrl+Tab", "Ctrl+T", "Ctrl+T"}) {
            pressKeys(keys);
            QCOMPARE(describeFaults(), "");
        }
        // Each new tree is in a group of its own, like the tree that it follows.
        QCOMPARE(graph().at("bvh_3").parent, "group_3");
        QCOMPARE(graph().findSources({"bvh_3_render", "tree"}).at(0).node, "bvh_3");
        QCOMPARE(graph().findSources({"statistics", "trees"}).size(), 4U);
        document().selectNodes({"group", "group_2", "bvh_views"});
        pressKeys("Ctrl+Alt+G");
        QCOMPARE(describeFaults(), "");
    }

    void treeReportNodeExtendsGraphSideways()
    {
        const QRectF bounds = nodeEditor().graphLayout().computeBounds();
        queueDialogResponses({directory->filePath("report.html")});
        runCommand("Export Tree Report");
        QCOMPARE(graph().nodes.back().type, "report");
        const QRectF body = nodeEditor().graphLayout().findNodeShape(graph().nodes.back().id)->body;
        QCOMPARE_GE(body.top(), bounds.top());
        QCOMPARE_LE(body.bottom(), bounds.bottom());
        QCOMPARE(describeFaults(), "");
    }

    void twoLevelNodeLabelsItsBuildersAndMovesItsNeighbor()
    {
        document().applyEdit([](Graph& flat) { changeNodeType(flat, "bvh", *getRegistry().find("tlas")); });
        QCOMPARE(describeFaults(), "");
        for (const int index : {0, 1}) {
            const Field& field = nodeEditor().graphLayout().findNodeShape("bvh")->fields.at(index);
            QCOMPARE_GT(getFieldValueRect(field).left() - field.rect.left(), 70);
        }
    }

    void draggedNodeStaysAndItsBackwardLinkGoesAround()
    {
        const QPointF position = findAnyNode(graph(), "report")->position;
        const double zoom = nodeEditor().sceneToWidgetTransform().m11();
        dragMouse(nodeEditor(), getHeaderCenter("report"),
                  getHeaderCenter("report") + QPointF(-800, 140) * zoom);
        QCOMPARE(findAnyNode(graph(), "report")->position, position + QPointF(-800, 140));
        QCOMPARE(findLinksUnderNodes(nodeEditor().graphLayout()).join("; "), "");
        pressKeys("Shift+L");
        QCOMPARE(describeFaults(), "");
    }

    void arrangeOrdersNodesAfterCycleThroughGroup()
    {
        document().selectNodes({"scene", "kd_views"});
        for (const char* keys : {"Ctrl+G", "Ctrl+Tab", "Shift+L"})
            pressKeys(keys);
        QCOMPARE(findLayoutFaults(graph()).filter("runs back").size(), 1);
    }
};

} // namespace raygrove

int node_layout_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::NodeLayoutTest, QApplication>(argc, argv);
}

#include "node_layout_test.moc"
