#include "core/graph/group_edits.h"
#include "core/lessons/lesson.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/node_editor/node_painting.h"

#include <QJsonDocument>

namespace raygrove {

class GroupGesturesTest : public WindowTest {
    Q_OBJECT

    QStringList getBreadcrumbTitles() const
    {
        QStringList titles;
        for (const Breadcrumb& breadcrumb : nodeEditor().breadcrumbs())
            titles += breadcrumb.title;
        return titles;
    }

    void groupNodesByKey(const QStringList& ids)
    {
        pressKeys("Alt+A");
        for (const QString& id : ids)
            clickMouse(nodeEditor(), getHeaderCenter(id), Qt::ShiftModifier);
        pressKeys("Ctrl+G");
    }

    void enterGroupByKey(const QString& id)
    {
        clickMouse(nodeEditor(), getHeaderCenter(id));
        pressKeys("Tab");
    }

    QString findInterfaceId(bool isOutput) const
    {
        return findInterfaceNode(nodeEditor().nestedGraph(), nodeEditor().groupId(), isOutput);
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void keysGroupNestEnterAndUngroupWithoutReevaluating()
    {
        waitUntilIdle();
        const auto tree = document().findValue({"bvh", "tree"})->data;
        groupNodesByKey({"bvh", "kd"});
        QCOMPARE(nodeEditor().graphLayout().nodes.size(), 4U);
        groupNodesByKey({"bvh"});
        QCOMPARE(getBreadcrumbTitles(), (QStringList{"Graph", "Group", "Group"}));
        pressKeys("Tab");
        pressKeys("F2");
        typeText("Mine");
        pressKeys("Tab");
        QCOMPARE(getBreadcrumbTitles(), (QStringList{"Graph", "Group", "Mine"}));
        clickMouse(nodeEditor(), nodeEditor().breadcrumbs().front().rect.center());
        QCOMPARE(nodeEditor().groupId(), "");
        clickMouse(nodeEditor(), getHeaderCenter("group"));
        pressKeys("Ctrl+Alt+G");
        QCOMPARE(document().selection(), (NodeIds{"kd", "group_2"}));
        QVERIFY(!document().isBusy());
        QCOMPARE(document().findValue({"bvh", "tree"})->data, tree);
    }

    void doubleClickEntersGroupAndUndoLeavesRemovedOne()
    {
        sendMouseEvent(nodeEditor(), QEvent::MouseButtonDblClick, getHeaderCenter("report"), Qt::LeftButton);
        groupNodesByKey({"export"});
        pressKeys("Ctrl+Z");
        QCOMPARE(getBreadcrumbTitles(), (QStringList{"Graph", "Report"}));
        pressKeys("A");
        pressKeys("X");
        QCOMPARE(nodeEditor().graphLayout().nodes.size(), 2U);
    }

    void blankSocketAddsGroupSocketAndMenuEditsIt()
    {
        enterGroupByKey("kd_views");
        dragMouse(nodeEditor(), getSocketCenter("kd_render", "view", true),
                  getSocketCenter(findInterfaceId(true), "+", false));
        dragMouse(nodeEditor(), getSocketCenter(findInterfaceId(false), "+", true),
                  getSocketCenter("kd_boxes", "level", false));
        pressKeys("Tab");
        dragMouse(nodeEditor(), getSocketCenter("kd_views", "view_2", true),
                  getSocketCenter("report", "views", false));
        QCOMPARE(graph().findSources({"layout", "views"}).back().node, "kd_render");
        dragMouse(nodeEditor(), getSocketCenter("scene", "mesh", true),
                  getSocketCenter("kd_views", "level", false));
        VERIFY_CONTAINS(lastMessage, "expects type Number, got Mesh");

        clickMouse(nodeEditor(), getSocketCenter("kd_views", "view_2", true), {}, Qt::RightButton);
        selectMenuItem("Rename Socket");
        typeText("Plain");
        QCOMPARE(nodeEditor().graphLayout().findSocketShape({"kd_views", "view_2"}, true)->label.toEnglish(),
                 "Plain");
        clickMouse(nodeEditor(), getSocketCenter("kd_views", "view_2", true), {}, Qt::RightButton);
        selectMenuItem("Remove Socket");
        QCOMPARE(graph().findSources({"layout", "views"}).size(), 4U);
    }

    void duplicateIsLinkedAndHasItsOwnExposedValue()
    {
        groupNodesByKey({"bvh"});
        clickMouse(nodeEditor(), getHeaderCenter("bvh"));
        runCommand("Expose Parameter Leaf Size");
        pressKeys("Ctrl+Tab");
        pressKeys("Shift+D");
        pressKeys("Return");
        const Field& field = nodeEditor().graphLayout().findNodeShape("group_2")->fields.at(0);
        clickMouse(nodeEditor(), nodeEditor().sceneToWidgetTransform().map(field.rect.center()));
        typeText("9");
        document().setParameter({"bvh", "bins"}, 8);
        waitUntilIdle();
        const auto getSpec = [&](const char* id) {
            return document().findValue({id, "tree"})->as<Tree>()->origin().spec();
        };
        QCOMPARE(getSpec("bvh"), "bvh-binned:bins=8");
        QCOMPARE(getSpec("bvh_2"), "bvh-binned:leaf=9,bins=8");
        QVERIFY(!getEditor<PropertiesEditor>().getFieldRect({"bvh_2", "leaf"}).isEmpty());

        runCommand("Make Single User");
        document().setParameter({"bvh", "bins"}, 6);
        QCOMPARE(getParameter("bvh_2", "bins"), 8);
    }

    void propertiesAndSidebarShowExposedParametersFirst()
    {
        clickMouse(nodeEditor(), getHeaderCenter("kd_views"));
        pressKeys("N");
        for (auto* editor : {&getEditor<PropertiesEditor>(),
                             dynamic_cast<PropertiesEditor*>(findParentArea(&nodeEditor())->sidebar())}) {
            const std::vector<PaintedControl> controls = editor->listControls();
            QCOMPARE(controls.at(0).name, "Views");
            QCOMPARE(controls.at(1).name, "Level");
            QVERIFY(editor->getFieldRect({"kd_render", "shading"}).isEmpty());
            clickMouse(*editor,
                       std::ranges::find(controls, "section:kd_render", &PaintedControl::id)->rect.topLeft() +
                           QPointF(30, 5));
            QVERIFY(!editor->getFieldRect({"kd_render", "shading"}).isEmpty());
        }
        clickMouse(getEditor<PropertiesEditor>(),
                   getEditor<PropertiesEditor>().getFieldRect({"kd_boxes", "level"}).center());
        typeText("2*3");
        QCOMPARE(getParameter("kd_boxes", "level"), 6);
    }

    void numberInputHasFieldUntilItIsLinked()
    {
        groupNodesByKey({"bvh"});
        dragMouse(nodeEditor(), getSocketCenter(findInterfaceId(false), "+", true),
                  getSocketCenter("bvh", "leaf", false));
        pressKeys("Ctrl+Tab");
        const auto getField = [&] { return nodeEditor().graphLayout().findNodeShape("group")->fields.at(0); };
        const QPointF center = nodeEditor().sceneToWidgetTransform().map(getField().rect.center());
        QCOMPARE(getSocketCenter("group", "leaf", false).y(), center.y());
        clickMouse(nodeEditor(), center);
        typeText("7");
        QCOMPARE(getParameter("bvh", "leaf"), 7);
        dragMouse(nodeEditor(), getSocketCenter("group", "leaf", false), emptyPosition);
        typeText("Value");
        QCOMPARE(graph().findSources({"bvh", "leaf"}).at(0).node, "value");
        QVERIFY(getField().isDriven);
    }

    void exitingGroupRestoresPanAndZoom()
    {
        dragMouse(nodeEditor(), emptyPosition, emptyPosition + QPointF(40, 20), {}, Qt::MiddleButton);
        const QTransform expected = nodeEditor().sceneToWidgetTransform();
        enterGroupByKey("kd_views");
        pressKeys("Tab");
        QCOMPARE(nodeEditor().sceneToWidgetTransform(), expected);
    }

    void groupEditsUndoRedoAndReopen()
    {
        const auto serialize = [&] { return serializeGraph({graph()}, getRegistry(), {}); };
        QByteArrayList history{serialize()};
        const auto recordKeys = [&](const QStringList& sequence) {
            for (const QString& keys : sequence)
                pressKeys(keys);
            history += serialize();
        };
        document().selectNodes({"bvh", "bvh_views"});
        recordKeys({"Ctrl+G"});
        clickMouse(nodeEditor(), getHeaderCenter("bvh"));
        runCommand("Expose Parameter Leaf Size");
        recordKeys({"Ctrl+Tab"});
        recordKeys({"Shift+D", "Return"});
        recordKeys({"Ctrl+C", "Ctrl+V"});
        QCOMPARE(nodeEditor().graphLayout().findNodeShape("group_2")->copyCount, 2);
        QCOMPARE(nodeEditor().graphLayout().findNodeShape("group_3")->copyCount, 1);
        recordKeys({"Ctrl+Alt+G"});
        for (qsizetype index = history.size() - 2; index >= 0; --index) {
            pressKeys("Ctrl+Z");
            QCOMPARE(serialize(), history[index]);
        }
        for (const QByteArray& expected : history.mid(1)) {
            pressKeys("Ctrl+Shift+Z");
            QCOMPARE(serialize(), expected);
        }
        document().saveAs(directory->filePath("a.grove"), {});
        document().open(directory->filePath("a.grove"));
        QCOMPARE(serialize(), history.back());
    }

    void addMenuRefusesGroupInsideItself()
    {
        enterGroupByKey("report");
        pressKeys("Shift+A");
        typeText("Group Report");
        VERIFY_CONTAINS(lastMessage, "Group \"Report\" would contain itself.");
        QVERIFY(!document().canUndo());
    }

    void appendCopiesGroupFromAnotherFile()
    {
        queueDialogResponses(
            {directory->writeFile("other.grove", readGraphBytes(":/templates/analysis.grove"))});
        runCommand("Append Group");
        typeText("Plots");
        pressKeys("Return");
        QCOMPARE(graph().at("sizes").parent, "plots");
        dragMouse(nodeEditor(), getSocketCenter("kd", "tree", true),
                  getSocketCenter("plots", "trees", false));
        waitUntilIdle();
        QVERIFY(document().findValue({"sizes_view", "view"}));

        queueDialogResponses(
            {directory->writeFile("empty.grove", readGraphBytes(":/templates/empty.grove"))});
        runCommand("Append Group");
        VERIFY_CONTAINS(lastMessage, "contains no node group");
    }

    void groupShowsErrorOfMember()
    {
        document().applyEdit([](Graph& flat) { flat.at("kd_render").parameters["samples"] = -1; });
        waitUntilIdle();
        const NodeMessage message = getNodeMessage(*nodeEditor().graphLayout().findNodeShape("kd_views"),
                                                   nodeEditor().graphLayout(), document());
        QVERIFY(message.isError);
        VERIFY_CONTAINS(message.text, "Render: samples must be");
    }

    void lessonSetsParameterInsideGroup()
    {
        const Lesson lesson =
            parseLesson(QJsonDocument::fromJson(
                            R"({"lesson": {"steps": [{"text": "a", "set": {"kd_boxes.level": 2}}]}})")
                            .object())
                .value_or(Lesson());
        document().applyLessonEdit([&](Graph& flat) { lesson.applyStep(flat, 0); });
        QCOMPARE(getViewport(1).level(), 2);
    }
};

} // namespace raygrove

int node_groups_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::GroupGesturesTest, QApplication>(argc, argv);
}

#include "node_groups_test.moc"
