#include "core/lessons/lesson.h"
#include "tests/support/mesh_files.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/window/manual.h"
#include "ui/window/splash.h"

#include <QCheckBox>
#include <QDir>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QStandardPaths>
#include <QTextBlock>

namespace raygrove {

class StartupTest : public WindowTest {
    Q_OBJECT

    QDialog* findDialog(const QString& name) const { return window->findChild<QDialog*>(name); }

    void clickSplashButton(const QString& text) const
    {
        QVERIFY(findDialog("splash"));
        const QList<QPushButton*> buttons = findDialog("splash")->findChildren<QPushButton*>();
        const auto button = std::ranges::find(buttons, text, &QPushButton::text);
        QVERIFY2(button != buttons.end(), qPrintable(text));
        QTest::mouseClick(*button, Qt::LeftButton);
        flushEvents();
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void splashOpensMeshAndThenListsIt()
    {
        window->start({});
        queueDialogResponses({directory->writeFile("part.obj", files::obj)});
        clickSplashButton("Open a Mesh…");
        WAIT_COMPARE(getParameter("scene", "path"), directory->filePath("part.obj"));
        QVERIFY(!findDialog("splash"));
        openWindow();
        window->start({});
        clickSplashButton("part.obj");
        QCOMPARE(getParameter("scene", "path"), directory->filePath("part.obj"));
    }

    void splashOpensLessonsAndTemplates()
    {
        window->start({});
        clickSplashButton("Learn");
        QCOMPARE(window->areas().allAreas().front()->title(), Text::tr("Lessons"));
        runCommand("Splash Screen");
        clickSplashButton("Glass Wipe Comparison");
        QVERIFY(graph() == readGraph(":/templates/glass.grove", getRegistry()).graph);
    }

    void checkMyTreePromptsForItsMesh()
    {
        const QString treePath =
            directory->writeFile("mine.json", R"({"format": "raygrove-tree", "version": 1, "kind": "bvh",
            "nodes": [{"min": [0, 0, 0], "max": [1, 1, 0], "triangles": [0, 1]}]})");
        window->start({});
        queueDialogResponses({treePath, directory->writeFile("part.obj", files::obj)});
        clickSplashButton("Check My Tree…");
        WAIT_VERIFY(
            std::ranges::contains(window->areas().allAreas(), Text::tr("Tree Inspector"), &Area::title));
        QCOMPARE(getParameter("scene", "path"), directory->filePath("part.obj"));
        QCOMPARE(getParameter("tree_file", "path"), treePath);
    }

    void splashIsDismissedAndCanBeDisabled()
    {
        window->start({});
        findDialog("splash")->findChild<QCheckBox*>()->click();
        clickMouse(nodeEditor(), getHeaderCenter("scene"));
        flushEvents();
        QVERIFY(!findDialog("splash"));
        QVERIFY(document().selection().empty());
        window->start({});
        QVERIFY(!findDialog("splash"));
    }

    void splashStaysCenteredInWindow()
    {
        window->start({});
        window->resize(1100, 700);
        WAIT_COMPARE(window->size(), QSize(1100, 700));
        QVERIFY(!findDialog("splash")->isWindow());
        QCOMPARE(findDialog("splash")->geometry().center(), window->rect().center());
        clickMouse(*findDialog("splash")->findChild<QLabel*>(), {2, 2});
        flushEvents();
        QVERIFY(findDialog("splash"));
        pressKeys("Esc");
        QVERIFY(!findDialog("splash"));
    }

    void keyboardOperatesSplash()
    {
        window->start({});
        for (const char* keys : {"Tab", "Tab", "Return"})
            pressKeys(keys);
        QCOMPARE(window->areas().allAreas().front()->title(), Text::tr("Lessons"));
    }

    void titleNamesTemplateLessonOrFile()
    {
        QCOMPARE(window->windowTitle(), "BVH vs. KD-Tree – Raygrove");
        window->start({});
        clickSplashButton("2D Sandbox");
        QCOMPARE(window->windowTitle(), "2D Sandbox – Raygrove");
        window->fileController().open(listBuiltinLessons().front());
        VERIFY_CONTAINS(window->windowTitle(), "ray and the triangle");
        document().saveAs(directory->filePath("study.grove"), {});
        QCOMPARE(window->windowTitle(), "study.grove – Raygrove");
        document().reset({}, {});
        QCOMPARE(window->windowTitle(), "Untitled – Raygrove");
    }

    void sampleOpensWithoutNotes()
    {
        waitUntilIdle();
        for (const NodeState& state : document().states())
            QCOMPARE(localize(state.error) + state.formatNotes(), "");
        QCOMPARE(getViewport().statusMessage(), "");
    }

    void viewportMarksPreviousSceneWhileMeshOpens()
    {
        waitUntilIdle();
        window->fileController().open(directory->writeFile("part.obj", files::obj));
        // The new frame needs a turn of the event loop, however fast the mesh loads.
        QVERIFY(getViewport().isFrameStale());
        VERIFY_CONTAINS(getViewport().statusMessage(), "Opening part.obj…");
        waitUntilIdle();
        QVERIFY(!getViewport().isFrameStale());
        QCOMPARE(getViewport().statusMessage(), "");

        window->fileController().open(directory->writeFile("invalid.obj", "f 1 2 3\n"));
        waitUntilIdle();
        QVERIFY(getViewport().isFrameStale());
        VERIFY_CONTAINS(getViewport().statusMessage(), "Mesh File: ");
        pressKeys("Ctrl+Z");
        waitUntilIdle();
        QVERIFY(!getViewport().isFrameStale());
    }

    void statusBarNamesTreeFileWhileItOpens()
    {
        queueDialogResponses({"OK"});
        window->fileController().open(directory->writeFile("invalid.json", "{"));
        QCOMPARE(lastMessage, "Opening invalid.json…");
        WAIT_COMPARE(dialogTexts.size(), 1);
        QVERIFY(window->findChild<QLabel*>("message")->isHidden());
    }

    void splashForwardsWindowShortcuts()
    {
        window->start({});
        QTest::keyClick(findDialog("splash"), Qt::Key_F1);
        flushEvents();
        QVERIFY(!findDialog("splash") && findDialog("keymap"));
    }

    void startReportsFileThatItDoesNotOpen_data()
    {
        QTest::addColumn<QString>("fileName");
        QTest::addColumn<QStringList>("responses");
        QTest::addColumn<QString>("expectedMessage");
        QTest::newRow("missing, restored")
            << "gone.obj" << QStringList{"OK", "Restore"} << "gone.obj: no such file";
        QTest::newRow("missing, postponed")
            << "gone.obj" << QStringList{"OK", "Ask Next Time"} << "gone.obj: no such file";
        QTest::newRow("present, restored")
            << "part.obj" << QStringList{"Restore"} << "part.obj was not opened";
    }

    void startReportsFileThatItDoesNotOpen()
    {
        QFETCH(const QString, fileName);
        QFETCH(const QStringList, responses);
        QFETCH(const QString, expectedMessage);
        directory->writeFile("part.obj", files::obj);
        const QDir dataDirectory(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation));
        document().saveAs(dataDirectory.filePath("autosave/orphan.grove"), {});
        openWindow();
        queueDialogResponses(responses);
        window->start({directory->filePath(fileName)});
        VERIFY_CONTAINS(dialogTexts.join('\n') + lastMessage, expectedMessage);
    }

    void saveDialogsProposeNames()
    {
        window->start({directory->writeFile("part.obj", files::obj)});
        QVERIFY(!findDialog("splash"));
        waitUntilIdle();
        queueDialogResponses(
            {directory->filePath("rays"), directory->filePath("study"), directory->filePath("a")});
        runCommand("Save Camera Rays");
        pressKeys("Ctrl+S");
        runCommand("Node Graph");
        waitForExports();
        QCOMPARE(proposedFileNames, QStringList({"part-rays.csv", "part.grove", "study-nodes.png"}));
    }

    void keymapFiltersByNameAndKey_data()
    {
        QTest::addColumn<QString>("expectedRow");
        QTest::addColumn<QString>("unexpectedRow");
        QTest::newRow("upright") << "Turn Upright" << "Undo";
        QTest::newRow("ctrl+y") << "Redo" << "Undo";
        QTest::newRow("n") << "Sidebar" << "Undo";
        QTest::newRow("stepper next") << "Next Step" << "Next Level";
    }

    void keymapFiltersByNameAndKey()
    {
        QFETCH(const QString, expectedRow);
        QFETCH(const QString, unexpectedRow);
        waitUntilIdle();
        pressKeys("F1");
        QTest::keyClicks(findDialog("keymap")->findChild<QLineEdit*>(), QTest::currentDataTag());
        QStringList rows;
        for (QTreeWidgetItemIterator item(findDialog("keymap")->findChild<QTreeWidget*>(),
                                          QTreeWidgetItemIterator::NotHidden);
             *item; ++item)
            rows += (*item)->text(0);
        QVERIFY2(rows.contains(expectedRow) && !rows.contains(unexpectedRow), qPrintable(rows.join(", ")));
    }

    void manualSearchesAndFollowsLinks()
    {
        pressKeys("Shift+F1");
        auto* browser = findDialog("manual")->findChild<QTextBrowser*>();
        QCOMPARE(browser->document()->firstBlock().text(), "User guide");
        Q_EMIT browser->anchorClicked(QUrl("algorithms.md#metrics"));
        QCOMPARE(browser->document()->firstBlock().text(), "Algorithms and metrics");
        QVERIFY(browser->verticalScrollBar()->value() > 0);
        QTest::keyClicks(findDialog("manual")->findChild<QLineEdit*>(), "saving recovery");
        WAIT_COMPARE(findDialog("manual")->findChild<QTreeWidget*>()->currentItem()->text(0),
                     "Saving and recovery · User guide");
        QCOMPARE(browser->extraSelections().value(0).cursor.block().text(), "Saving and recovery");
    }

    void manualLinksResolve()
    {
        QStringList targets;
        QStringList pages;
        for (const ManualSection& section : loadManualSections()) {
            targets += section.page + '#' + makeHeadingAnchor(section.heading);
            pages += section.page;
        }
        pages.removeDuplicates();
        QVERIFY(pages.size() > 10);
        QStringList brokenLinks;
        static const QRegularExpression linkPattern(R"(\]\(([\w/.-]*)(#[^)]*)?\))");
        for (const QString& page : std::as_const(pages)) {
            for (const QRegularExpressionMatch& link : linkPattern.globalMatch(readManualPage(page))) {
                const QString file = link.captured(1).isEmpty() ? page : link.captured(1);
                if (link.hasCaptured(2) ? !targets.contains(file + link.captured(2))
                                        : !QFile::exists(":/docs/" + file))
                    brokenLinks += page + link.captured();
            }
        }
        QVERIFY2(brokenLinks.empty(), qPrintable(brokenLinks.join(' ')));
    }

    void aboutShowsVersion()
    {
        queueDialogResponses({"Close"});
        runCommand("About Raygrove");
        QVERIFY(dialogTexts.value(0).contains(QRegularExpression(R"(^Raygrove \d+\.\d+\.\d+)")));
    }
};

} // namespace raygrove

int startup_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::StartupTest, QApplication>(argc, argv);
}

#include "startup_test.moc"
