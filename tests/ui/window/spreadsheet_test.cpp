#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/document/inspection.h"
#include "ui/spreadsheet/spreadsheet_editor.h"

#include <QClipboard>
#include <QHeaderView>

namespace raygrove {

class SpreadsheetTest : public WindowTest {
    Q_OBJECT

    QTableView* view() const { return getEditor<SpreadsheetEditor>().findChild<QTableView*>(); }

    void openSpreadsheet(const QString& id)
    {
        pressKeys("Shift+F10");
        document().selectNodes({id}, id);
        hoverMouse(getEditor<SpreadsheetEditor>(), {2, 2});
    }

    int findColumn(const QString& label) const
    {
        for (int column = 0; view()->model() && column < view()->model()->columnCount(); ++column)
            if (view()->model()->headerData(column, Qt::Horizontal) == label)
                return column;
        return -1;
    }

    /// Joins the first cells with spaces.
    QString readColumn(const QString& label) const
    {
        QStringList cells;
        for (int row = 0; findColumn(label) >= 0 && row < std::min(view()->model()->rowCount(), 10); ++row)
            cells += view()->model()->index(row, findColumn(label)).data().toString();
        return cells.join(' ');
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void followsActiveNodeThenSortsFiltersAndCopies()
    {
        window->fileController().open(directory->writeFile(
            "three.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 6 0\nv 0 4 0\nf 1 2 3\nf 1 2 4\nf 1 2 5\n"));
        openSpreadsheet("scene");
        WAIT_COMPARE(readColumn("Area"), "1 3 2");
        const QHeaderView* header = view()->horizontalHeader();
        for (const char* expected : {"1 2 3", "3 2 1"}) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                              {header->sectionViewportPosition(findColumn("Area")) + 10, 5});
            WAIT_COMPARE(readColumn("Area"), expected);
        }
        pressKeys("Ctrl+F");
        typeText("area >= 2");
        WAIT_COMPARE(readColumn("Index"), "1 2");
        pressKeys("Ctrl+C");
        WAIT_COMPARE(QGuiApplication::clipboard()->text().count('\n'), 3);
        pressKeys("Ctrl+F");
        typeText("size > 1");
        WAIT_VERIFY(
            getEditor<SpreadsheetEditor>().findChild<QLabel*>()->text().contains("no column \"size\""));
    }

    void dataWorkspaceShowsOneTree()
    {
        waitUntilIdle();
        pressKeys("Ctrl+PgUp");
        const auto showsTree = [&](const QString& id) {
            const auto tree = document().findValue({id, "tree"})->as<Tree>();
            return view()->model() && view()->model()->rowCount() == int(tree->accelerator.nodeCount()) &&
                   getViewport().scene() && getViewport().scene()->request.tree == tree;
        };
        clickMouse(nodeEditor(), getHeaderCenter("kd"));
        WAIT_VERIFY(showsTree("kd"));
        inspectTree(document(), *document().findValue({"bvh", "tree"})->as<Tree>());
        WAIT_VERIFY(showsTree("bvh"));
        QVERIFY(!document().isModified());
    }

    void clickOnRowSelectsTreeNode()
    {
        openSpreadsheet("kd");
        pressKeys("Ctrl+F");
        typeText("level = 1");
        WAIT_COMPARE(readColumn("Level"), "1 1");
        QTest::mouseClick(view()->viewport(), Qt::LeftButton, {},
                          view()->visualRect(view()->model()->index(1, 0)).center());
        WAIT_VERIFY(document().inspection() && document().inspection()->nodePath.size() == 2);
        QCOMPARE(QString::number(document().inspection()->nodePath.back().index),
                 readColumn("Node").section(' ', 1));
        QVERIFY(document().inspection()->inspectedTree->accelerator.hasSplitPlanes());
    }
};

} // namespace raygrove

int spreadsheet_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::SpreadsheetTest, QApplication>(argc, argv);
}

#include "spreadsheet_test.moc"
