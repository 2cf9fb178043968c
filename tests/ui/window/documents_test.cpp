#include "core/base/benchmark_lock.h"
#include "core/geometry/random.h"
#include "core/graph/edits.h"
#include "core/nodes/registry.h"
#include "tests/support/mesh_files.h"
#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include <QLabel>
#include <QTableView>

namespace raygrove {

class DocumentsTest : public WindowTest {
    Q_OBJECT

    void modifyLeafSize()
    {
        dragMouse(nodeEditor(), getFieldCenter("bvh", "leaf"),
                  getFieldCenter("bvh", "leaf") + QPointF(30, 0));
    }

    /// Simulates an external edit that sets "leaf" to `leafSize` in a.grove. Returns the new file contents.
    QByteArray writeLeafSizeToDisk(int leafSize) const
    {
        const QByteArray contents =
            QString(directory->readFile("a.grove"))
                .replace(QRegularExpression(R"("leaf":\d+)"), QString(R"("leaf":%1)").arg(leafSize))
                .toUtf8();
        directory->writeFile("a.grove", contents);
        return contents;
    }

    void applyRandomEdit(Random& random)
    {
        const auto pickRandom = [&](const auto& items) { return items[random.uniformInt(items.size())]; };
        const Node node = graph().nodes.empty() ? Node() : pickRandom(graph().nodes);
        const NodeType* type = getRegistry().find(node.type);
        const int action = type ? random.uniformInt(12) : 0;
        if (action == 0) {
            document().applyEdit([&](Graph& editedGraph) {
                addNode(editedGraph, pickRandom(getRegistry().types), {},
                        {random.uniformFloat(0, 900), random.uniformFloat(0, 300)});
            });
        } else if (const Node targetNode = pickRandom(graph().nodes);
                   action < 4 && !type->outputs.empty() &&
                   !getRegistry().find(targetNode.type)->inputs.empty()) {
            document().applyEdit([&](Graph& editedGraph) {
                raygrove::addLink(
                    editedGraph, getRegistry(),
                    {{node.id, pickRandom(type->outputs).key},
                     {targetNode.id, pickRandom(getRegistry().find(targetNode.type)->inputs).key}});
            });
        } else if (action < 8 && !type->parameters.empty()) {
            if (const Parameter parameter = pickRandom(type->parameters);
                !parameter.isNavigation && (parameter.isNumber() || !parameter.choices.empty()))
                document().setParameter({node.id, parameter.key}, parameter.isNumber()
                                                                      ? QJsonValue(int(random.uniformInt(3)))
                                                                      : pickRandom(parameter.choices).key);
        } else {
            document().selectNodes({node.id});
            hoverMouse(nodeEditor(), {random.uniformFloat(0, 900), random.uniformFloat(0, 250)});
            pressKeys(pickRandom(QStringList{"Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Esc", "F5", "M", "H",
                                             "Ctrl+X", "Shift+D", "G", "Return", "V"}));
            nodeEditor().cancelGesture();
        }
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void closePromptsForUnsavedChanges()
    {
        modifyLeafSize();
        queueDialogResponses({"Cancel"});
        pressKeys("Ctrl+Q");
        QVERIFY(window->isVisible());
        queueDialogResponses({"Save", directory->filePath("a.grove")});
        pressKeys("Ctrl+Q");
        QVERIFY(!window->isVisible());
        VERIFY_CONTAINS(directory->readFile("a.grove"), R"("leaf":7)");
    }

    void failedSaveKeepsDocumentOpen()
    {
        QDir(directory->path()).mkdir("gone");
        document().saveAs(directory->filePath("gone/a.grove"), {});
        QDir(directory->filePath("gone")).removeRecursively();
        modifyLeafSize();
        queueDialogResponses({"Save", "OK"});
        pressKeys("Ctrl+Q");
        VERIFY_CONTAINS(dialogTexts.back(), "a.grove cannot be written");
        QVERIFY(window->isVisible() && document().isModified());
    }

    void autosaveIsRestoredAfterCrash()
    {
        // A single edit, since an autosave during a drag would store an intermediate value.
        document().setParameter({"bvh", "leaf"}, 7);
        const QDir autosaveDirectory(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                                     "/autosave");
        WAIT_COMPARE(autosaveDirectory.entryList({"*.grove"}).size(), 1);
        QVERIFY(!window->fileController().offerRecovery());
        // Simulates a crash: an autosave file that no running process owns.
        QFile::copy(autosaveDirectory.filePath(autosaveDirectory.entryList({"*.grove"}).front()),
                    autosaveDirectory.filePath("left.grove"));
        openWindow();
        queueDialogResponses({"Restore"});
        QVERIFY(window->fileController().offerRecovery());
        QCOMPARE(getParameter("bvh", "leaf"), 7);
        QVERIFY(document().isModified());
    }

    void openRejectsMalformedFileAndPreservesDocument()
    {
        modifyLeafSize();
        queueDialogResponses({directory->writeFile("bad.grove", "{\"nodes\": ["), "OK"});
        pressKeys("Ctrl+O");
        VERIFY_CONTAINS(dialogTexts.back(), "bad.grove: line 1");
        QCOMPARE(getParameter("bvh", "leaf"), 7);
        QCOMPARE(directory->readFile("bad.grove"), "{\"nodes\": [");
    }

    void relinkedMeshReloadsOnFileChange()
    {
        window->fileController().open(directory->filePath("moved.obj"));
        waitUntilIdle();
        VERIFY_CONTAINS(document().states()["scene"].error.toEnglish().c_str(), "no such file");
        queueDialogResponses({directory->writeFile("found.obj", files::obj)});
        runCommand("Locate Missing");
        waitUntilIdle();
        scrollWheel(getViewport(), {0, 120});
        waitUntilIdle();
        const Camera camera = getViewport().scene()->request.camera;

        directory->writeFile("found.obj", files::obj + "f 1 2 3\n");
        WAIT_COMPARE(getViewport().scene()->request.tree->mesh->triangleCount(), 3U);
        directory->writeFile("found.obj", "f 1 2");
        WAIT_COMPARE(document().states()["scene"].status, NodeState::Status::Failed);
        waitUntilIdle();
        QCOMPARE(getViewport().scene()->request.tree->mesh->triangleCount(), 3U);
        QVERIFY(getViewport().scene()->request.camera == camera);
    }

    void exportRunsOnRequestAndConfirmsExternalPath()
    {
        const TemporaryDirectory externalDirectory;
        document().setParameter({"export", "path"}, externalDirectory.filePath("a.png"));
        document().setParameter({"export", "width"}, 200);
        document().saveAs(directory->filePath("a.grove"), {});
        window->fileController().open(directory->filePath("a.grove"));
        waitUntilIdle();
        waitForExports();
        QVERIFY(!QFile::exists(externalDirectory.filePath("a.png")));
        queueDialogResponses({"Cancel"});
        pressKeys("Ctrl+F12");
        WAIT_COMPARE(dialogTexts.size(), 1);
        VERIFY_CONTAINS(dialogTexts.back(), "outside the graph's directory");
        waitForExports();
        QVERIFY(!QFile::exists(externalDirectory.filePath("a.png")));
        queueDialogResponses({"Write File"});
        pressKeys("Ctrl+F12");
        WAIT_VERIFY(QFile::exists(externalDirectory.filePath("a.png")));
    }

    void exportConfirmsOverwrite()
    {
        document().setParameter({"export", "path"}, directory->writeFile("thesis.pdf", "%PDF-1.5"));
        document().setParameter({"export", "dpi"}, 30);
        document().saveAs(directory->filePath("a.grove"), {});
        waitUntilIdle();
        queueDialogResponses({"Cancel"});
        pressKeys("Ctrl+F12");
        WAIT_COMPARE(dialogTexts.size(), 1);
        waitForExports();
        QCOMPARE(directory->readFile("thesis.pdf"), "%PDF-1.5");
        queueDialogResponses({"Write File"});
        pressKeys("Ctrl+F12");
        WAIT_VERIFY(directory->readFile("thesis.pdf").contains("raygrove-graph"));
    }

    void escapeCancelsRunningJob()
    {
        waitUntilIdle();
        // The job blocks on `cpuLock` until it is cancelled, so it cannot complete first.
        const ExclusiveCpuLock cpuLock{Progress()};
        document().setParameter({"bvh", "leaf"}, 9);
        const std::shared_ptr<const Progress> progress = document().states()["bvh"].progress;
        QVERIFY(progress && !progress->isCancelled());
        pressKeys("Esc");
        QVERIFY(progress->isCancelled());
        QCOMPARE(document().states()["bvh"].error.toEnglish(), "Cancelled.");
        WAIT_VERIFY(!document().isBusy());
    }

    void unmodifiedGraphReloadsOnFileChange()
    {
        document().saveAs(directory->filePath("a.grove"), {});
        document().setNavigationParameters("camera", {{"orthographic", true}});
        for (const int leafSize : {5, 6}) {
            writeLeafSizeToDisk(leafSize);
            WAIT_COMPARE(getParameter("bvh", "leaf"), leafSize);
            QCOMPARE(getParameter("camera", "orthographic"), true);
            QVERIFY(!document().isModified());
        }
        // Saves before the file watcher reports the change.
        writeLeafSizeToDisk(9);
        pressKeys("Ctrl+S");
        QCOMPARE(getParameter("bvh", "leaf"), 9);
        VERIFY_CONTAINS(directory->readFile("a.grove"), R"("leaf":9)");
    }

    void savePreservesBothVersionsOnConflict()
    {
        document().saveAs(directory->filePath("a.grove"), {});
        modifyLeafSize();
        const QByteArray externalContents = writeLeafSizeToDisk(5);
        WAIT_VERIFY(lastMessage.contains("has changed on disk"));
        queueDialogResponses({"Cancel"});
        pressKeys("Ctrl+S");
        QCOMPARE(directory->readFile("a.grove"), externalContents);
        QVERIFY(document().isModified());

        queueDialogResponses({"Replace and Keep a Copy"});
        pressKeys("Ctrl+S");
        QCOMPARE(directory->readFile("a.conflict-1.grove"), externalContents);
        VERIFY_CONTAINS(directory->readFile("a.grove"), R"("leaf":7)");

        // An external version that fails to parse must also be preserved.
        directory->writeFile("a.grove", "{ half typed");
        queueDialogResponses({"Save As…", directory->filePath("b.grove")});
        pressKeys("Ctrl+S");
        QCOMPARE(directory->readFile("a.grove"), "{ half typed");
        VERIFY_CONTAINS(directory->readFile("b.grove"), R"("leaf":7)");
    }

    void pendingStatisticsShowStructuralValuesFirst()
    {
        window->fileController().open(directory->writeFile("a.obj", files::obj));
        waitUntilIdle();
        const auto getCell = [&](const QString& label) {
            const QAbstractItemModel* model = window->findChild<QTableView*>()->model();
            return model->match(model->index(0, 0), Qt::DisplayRole, label)
                .value(0)
                .siblingAtColumn(1)
                .data()
                .toString();
        };
        {
            const SharedCpuLock cpuLock{Progress()}; // Blocks the timings.
            document().setParameter({"bvh", "depth"}, 0);
            WAIT_COMPARE(getCell("Throughput"), "…");
            QCOMPARE(getCell("Nodes"), "1");
        }
        waitUntilIdle();
        QCOMPARE_GT(getCell("Throughput").toDouble(), 0);
    }

    void staleStatisticsShowBanner()
    {
        window->fileController().open(directory->writeFile("a.obj", files::obj));
        waitUntilIdle();
        const auto* banner = window->findChild<QLabel*>("staleBanner");
        QVERIFY(!banner->isVisible());
        {
            const ExclusiveCpuLock cpuLock{Progress()};
            document().setParameter({"bvh", "leaf"}, 1);
            QVERIFY(banner->isVisible() && !window->findChild<QTableView*>()->isEnabled());
        }
        waitUntilIdle();
        QVERIFY(!banner->isVisible());

        directory->writeFile("a.obj", "f 1 2");
        WAIT_VERIFY(banner->isVisible() && banner->text().contains("a.obj: line 1"));
        pressKeys("F12");
        VERIFY_CONTAINS(lastMessage, "Out of date");
    }

    void undoAfterRandomEditsRestoresOriginalFile()
    {
        document().saveAs(directory->filePath("first.grove"), {});
        Random random(4);
        for (int step = 0; step < 3000; ++step) {
            applyRandomEdit(random);
            if (step % 300 == 299) // Periodic undo ensures that the graph retains builder nodes.
                for (int undoIndex = 0; undoIndex < 60; ++undoIndex)
                    document().undo();
        }
        QVERIFY(document().isModified());
        while (document().canUndo())
            document().undo();
        document().saveAs(directory->filePath("last.grove"), {});
        QCOMPARE(directory->readFile("last.grove"), directory->readFile("first.grove"));
    }
};

} // namespace raygrove

int documents_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::DocumentsTest, QApplication>(argc, argv);
}

#include "documents_test.moc"
