#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/theme/theme.h"

namespace raygrove {

class ShellTest : public WindowTest {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void areasSplitJoinResizeAndMaximize()
    {
        const int width = nodeEditor().width();
        auto* header = findParentArea(&nodeEditor())->findChild<QFrame*>("header");
        dragMouse(*header, {3, 10}, {300, 12});
        QCOMPARE(window->areas().allAreas().size(), 8);
        QVERIFY(std::abs(nodeEditor().width() - 300) < 5);

        QWidget* handle = static_cast<QSplitter*>(findParentArea(&nodeEditor())->parentWidget())->handle(1);
        sendMouseEvent(*handle, QEvent::MouseButtonPress, {1, 50}, Qt::LeftButton);
        sendMouseEvent(*handle, QEvent::MouseMove, {101, 50}, Qt::LeftButton);
        sendMouseEvent(*handle, QEvent::MouseButtonRelease, {1, 50}, Qt::LeftButton);
        QVERIFY(std::abs(nodeEditor().width() - 400) < 5);
        dragMouse(*header, {header->width() - 3.0, 10}, {header->width() + 100.0, 60});
        WAIT_COMPARE(nodeEditor().width(), width);

        hoverMouse(nodeEditor(), emptyPosition);
        pressKeys("Ctrl+Space");
        WAIT_VERIFY(nodeEditor().height() > window->height() - 100);
        pressKeys("Ctrl+Space");
        WAIT_VERIFY(getViewport().isVisible());
    }

    void keyEventsRouteToHoveredArea()
    {
        waitUntilIdle();
        hoverMouse(getViewport(1), {50, 50});
        pressKeys("A");
        QVERIFY(document().selection().empty());
        pressKeys("]");
        QCOMPARE(getParameter("kd_boxes", "level"), 5);
        pressKeys("Shift+F3");
        WAIT_COMPARE(window->areas().allAreas()[1]->state()["editor"], "nodes");
    }

    void savePersistsWorkspaces()
    {
        runCommand("Add Workspace");
        runCommand("Rename Workspace");
        typeText("Mine");
        hoverMouse(nodeEditor(), emptyPosition);
        runCommand("Join into Neighbor");
        queueDialogResponses({directory->filePath("a")});
        pressKeys("Ctrl+S");
        openWindow();
        runCommand("Open Recent a.grove");
        const QTabBar* tabs = window->findChild<QTabBar*>();
        QCOMPARE(tabs->tabText(tabs->currentIndex()), "Mine");
        QCOMPARE(window->areas().allAreas().size(), 6);
        pressKeys("Ctrl+PgDown");
        QCOMPARE(window->areas().allAreas().size(), 7);
    }

    void templateOpensAndEvaluates_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("New Difference") << "analysis";
        QTest::newRow("New Glass") << "glass";
        QTest::newRow("New 2D Sandbox") << "sandbox";
        QTest::newRow("New BVH vs") << "compare";
    }

    void templateOpensAndEvaluates()
    {
        QFETCH(const QString, name);
        const Graph expected = readGraph(":/templates/" + name + ".grove", getRegistry()).graph;
        QVERIFY(graph() != expected);
        runCommand(QTest::currentDataTag());
        WAIT_VERIFY(graph() == expected && !document().isBusy());
        QStringList unfinishedIds;
        for (const Node& node : expected.nodes)
            if (document().states()[node.id].status != NodeState::Status::Done)
                unfinishedIds += node.id;
        QCOMPARE(unfinishedIds, QStringList());
    }

    void themeScaleAndLanguageApplyImmediately()
    {
        runCommand("Theme Light");
        runCommand("Scale 125");
        QCOMPARE(theme().key, "light");
        QCOMPARE(window->findChild<QFrame*>("header")->height(), 35);
        const Commands commands = window->commands();
        std::ranges::find(commands, Text::fromLiteral("简体中文"), &Command::label)->run();
        WAIT_COMPARE(window->findChild<QTabBar*>()->tabText(0), "对比");
        QCOMPARE(localize(Text::tr("line %1: %2").arg(3).arg(Text::tr("there are no faces"))),
                 "第 3 行：没有任何面");
    }

    void editorShortcutsAreValidAndUnique_data()
    {
        QTest::addColumn<QString>("editor");
        for (const char* editor : {"nodes", "viewport", "properties", "outliner", "inspector", "splits",
                                   "findings", "stepper", "lessons", "table", "spreadsheet"})
            QTest::newRow(editor) << editor;
    }

    void editorShortcutsAreValidAndUnique()
    {
        QFETCH(const QString, editor);
        Area* area = window->areas().allAreas().front();
        area->setEditor({{"editor", editor}});
        waitUntilIdle();
        QStringList keys;
        for (const Commands& commands : {window->commands(), area->commands(), area->editorCommands()})
            for (const Command& command : commands)
                for (const QKeySequence& sequence : command.parseShortcuts())
                    keys += sequence.toString();
        QVERIFY(!keys.contains(""));
        QCOMPARE(keys.removeDuplicates(), 0);
    }

    void typingInLineEditTriggersNoShortcut()
    {
        clickMouse(nodeEditor(), getHeaderCenter("kd"));
        pressKeys("F2");
        pressKeys("F3");
        typeText("mx");
        QCOMPARE(getParameter("kd", "name"), "mx");
        QVERIFY(!graph().at("kd").isMuted);
    }
};

} // namespace raygrove

int shell_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ShellTest, QApplication>(argc, argv);
}

#include "shell_test.moc"
