#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/controls/table_view.h"
#include "ui/tables/table_editor.h"

#include <QClipboard>

namespace raygrove {

class ResultsTest : public WindowTest {
    Q_OBJECT

    TableView& getTableView() const
    {
        return *static_cast<TableView*>(getEditor<TableEditor>().findChild<QTableView*>());
    }

    /// Writes `name`.obj with a triangle, and `name`.tree.json with its only leaf.
    QString writeScene(const QString& name) const
    {
        directory->writeFile(name + ".tree.json", R"({"format": "raygrove-tree", "version": 1, "kind": "bvh",
            "name": "Ours", "nodes": [{"min": [0, 0, 0], "max": [1, 1, 0], "triangles": [0]}]})");
        return directory->writeFile(name + ".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    }

    void runCommandWithPath(const QString& command, const QString& path)
    {
        queueDialogResponses({path});
        runCommand(command);
        flushEvents();
    }

    QByteArray exportFile(const QString& command, const QString& name)
    {
        runCommandWithPath(command, directory->filePath(name));
        [&] { WAIT_VERIFY(!directory->readFile(name).isEmpty()); }();
        return directory->readFile(name);
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void resultsCommandsBuildTableThatExportsInDisplayedOrder()
    {
        waitUntilIdle();
        runCommandWithPath("Add Scenes", writeScene("first"));
        runCommandWithPath("Add Scenes", writeScene("second"));
        runCommandWithPath("Add Tree Files", directory->filePath("second.tree.json"));
        QCOMPARE(getParameter("results", "trees"), "bvh-binned | kd-sah | file:{dir}/{stem}.tree.json");
        document().setParameter({"format_table", "columns"}, QJsonArray{"mesh", "label", "sah"});
        waitUntilIdle();
        WAIT_COMPARE(getTableView().model()->rowCount(), 6);

        for (int click = 0; click < 2; ++click)
            Q_EMIT getTableView().horizontalHeader()->sectionClicked(0);
        WAIT_COMPARE(getTableView().model()->index(0, 0).data().toString(), "second.obj");
        const QByteArray markdown = exportFile("Export Table Results", "results.md");
        VERIFY_CONTAINS(markdown, "| second.obj | Ours | 1.00 |\n| first.obj | BVH, binned SAH | 1.00 |");
        VERIFY_CONTAINS(markdown, "Ct = 1");
    }

    void tableContextMenuCopiesLatex()
    {
        waitUntilIdle();
        QContextMenuEvent event(QContextMenuEvent::Mouse, {5, 5}, getTableView().mapToGlobal(QPoint(5, 5)));
        QCoreApplication::sendEvent(getTableView().viewport(), &event);
        selectMenuItem("Copy as LaTeX");
        WAIT_VERIFY(QGuiApplication::clipboard()->text().contains("\\toprule"));
    }

    void exportCommandsWriteDrawnLevelsAndReport()
    {
        window->fileController().open(writeScene("first"));
        waitUntilIdle();
        VERIFY_CONTAINS(exportFile("Export Tree Report", "report.html"), "<h2>KD");

        window->fileController().open("sample:room:detail=1");
        document().setParameter({"bvh_boxes", "from"}, 2);
        document().setParameter({"bvh_boxes", "level"}, 2);
        waitUntilIdle();
        const QByteArray boxes = exportFile("Export Boxes BVH", "boxes.obj");
        QCOMPARE(boxes.count("\no "), 1);
        VERIFY_CONTAINS(boxes, "\no level_2\n");
    }
};

} // namespace raygrove

int results_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ResultsTest, QApplication>(argc, argv);
}

#include "results_test.moc"
