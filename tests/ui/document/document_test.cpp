#include "core/base/benchmark_lock.h"
#include "core/graph/edits.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/waiting.h"
#include "ui/document/autosave.h"
#include "ui/document/export_queue.h"
#include "ui/document/inspection.h"

namespace raygrove {

class DocumentTest : public QObject {
    Q_OBJECT

    using Action = std::function<void(Document&)>;

    std::unique_ptr<TemporaryDirectory> m_directory;
    std::unique_ptr<Document> m_document;
    QStringList m_signalNames, m_messages;

    QJsonValue getLeafSize() const { return m_document->graph().at("bvh").parameters["leaf"]; }
    void setLeafSize(int leafSize, bool isPreview = false)
    {
        m_document->setParameter({"bvh", "leaf"}, leafSize, isPreview);
    }
    void waitUntilIdle() const { WAIT_VERIFY(!m_document->isBusy()); }
    QStringList listAutosaves() const
    {
        return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave")
            .entryList({"*.grove"});
    }

    void enqueueSaveTree(ExportQueue& queue, const QString& path)
    {
        m_document->setParameter({"save_tree", "path"}, path);
        queue.enqueueWrite(m_document->states()["save_tree"].inputs.value_or(NodeInputs()),
                           m_document->graph(), "save_tree", {});
    }

private Q_SLOTS:
    void init()
    {
        m_directory = std::make_unique<TemporaryDirectory>();
        qputenv("XDG_DATA_HOME", m_directory->filePath("data").toUtf8());
        Graph graph;
        for (const char* type : {"drawing", "bvh", "selection", "camera", "save_tree"})
            addNode(graph, *getRegistry().find(type));
        graph.links = {{{"drawing", "mesh"}, {"bvh", "mesh"}},
                       {{"bvh", "tree"}, {"selection", "trees"}},
                       {{"bvh", "tree"}, {"save_tree", "tree"}}};
        m_document = std::make_unique<Document>();
        m_document->reset({graph}, {});
        waitUntilIdle();
        m_signalNames = m_messages = {};
        for (const auto& [signal, name] : {std::pair{&Document::graphChanged, "graph"},
                                           {&Document::selectionChanged, "selection"},
                                           {&Document::resultsChanged, "results"},
                                           {&Document::inspectionChanged, "inspection"}})
            connect(m_document.get(), signal, this,
                    [this, signalName = name] { m_signalNames += signalName; });
        connect(m_document.get(), &Document::statusMessage, this,
                [this](const QString& message, bool isError) {
                    m_messages += (isError ? "error: " : "") + message;
                });
    }

    void cleanup() { m_document.reset(); }

    void actionEmitsOnlyAffectedSignals_data()
    {
        QTest::addColumn<Action>("action");
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* name, const char* expected, const Action& action) {
            QTest::newRow(name) << action << expected;
        };
        addRow("select a node", "selection", [](Document& document) { document.selectNodes({"bvh"}); });
        addRow("select the same nodes", "", [](Document& document) { document.selectNodes({}); });
        addRow("set the same value", "",
               [](Document& document) { document.setParameter({"bvh", "leaf"}, 4); });
        addRow("move a node", "graph", [](Document& document) {
            document.applyEdit([](Graph& graph) { graph.at("bvh").position = {5, 5}; });
        });
        addRow("move the camera", "graph results", [](Document& document) {
            document.setNavigationParameters("camera", {{"orthographic", true}});
        });
        addRow("select a tree node", "graph results inspection",
               [](Document& document) { document.setNavigationParameters("selection", {{"node", "/0"}}); });
        addRow("select a region", "inspection",
               [](Document& document) { document.setRegion(std::make_shared<const ImageRegion>()); });
        addRow("delete a selected node", "selection graph selection results", [](Document& document) {
            document.selectNodes({"camera"});
            document.applyEdit([](Graph& graph) { removeNodes(graph, {"camera"}); });
        });
    }

    void actionEmitsOnlyAffectedSignals()
    {
        QFETCH(const Action, action);
        QFETCH(const QString, expected);
        action(*m_document);
        QCOMPARE(m_signalNames.join(' '), expected);
    }

    void finishedJobEmitsResultsButNotGraph()
    {
        {
            const ExclusiveCpuLock cpuLock{Progress()};
            setLeafSize(1);
            m_signalNames.clear();
        }
        waitUntilIdle();
        QCOMPARE(m_signalNames.join(' '), "results inspection");
    }

    void undoRestoresEditsAndKeepsNavigation()
    {
        setLeafSize(2);
        m_document->setParameter({"camera", "orthographic"}, true);
        QVERIFY(m_document->isModified());
        m_document->undo();
        QCOMPARE(getLeafSize(), 4);
        QCOMPARE(m_document->getParameter({"camera", "orthographic"}), true);
        QVERIFY(!m_document->isModified() && !m_document->canUndo());
        m_document->redo();
        QCOMPARE(getLeafSize(), 2);
        m_document->undo();
        setLeafSize(3);
        QVERIFY(!m_document->canRedo());
    }

    void previewsCommitAsOneUndoStepOrCancel()
    {
        setLeafSize(5, true);
        setLeafSize(6, true);
        m_document->commitPreview();
        setLeafSize(7, true);
        QCOMPARE(getLeafSize(), 7);
        m_document->cancelPreview();
        QCOMPARE(getLeafSize(), 6);
        m_document->undo();
        QCOMPARE(getLeafSize(), 4);
        QVERIFY(!m_document->canUndo());
    }

    void failedEditIsDiscardedAndReported()
    {
        QVERIFY(!m_document->applyEdit([](Graph& graph) {
            graph.at("bvh").parameters["leaf"] = 9;
            throw Error(Text::fromLiteral("leaf is 9"));
        }));
        QCOMPARE(getLeafSize(), 4);
        QCOMPARE(m_messages, QStringList{"error: leaf is 9"});
        QVERIFY(m_signalNames.empty() && !m_document->canUndo());
    }

    void diagramEventSetsNodeParameters_data()
    {
        QTest::addColumn<DiagramEvent>("event");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QJsonObject>("expected");
        const auto addRow = [](const char* type, const DiagramEvent& event, const QJsonObject& expected) {
            QTest::addRow("%s %s", type, qPrintable(expected.keys().join(' '))) << event << type << expected;
        };
        const QJsonArray a{1, 2, 0};
        const QJsonArray b{3, 4, 0};
        addRow("selection", events::RayMoved{.direction = {3, 4, 0}},
               {{"origin", QJsonArray{0, 0, 0}}, {"direction", b}});
        addRow("selection", events::SplitPlaneMoved{2.5}, {{"position", 2.5}});
        addRow("slab_test", events::RayMoved{events::RayOwner::SlabTest, DVec3(1, 2, 0), {3, 4, 0}},
               {{"origin", a}, {"direction", b}});
        addRow("slab_test", events::SlabBoxMoved{{DVec3(1, 2, 0), DVec3(3, 4, 0)}},
               {{"corner", a}, {"opposite", b}});
        addRow("range_query", events::QueryCenterMoved{{1, 2, 0}}, {{"centre", a}});
        addRow("lidar", events::SensorMoved{{1, 2, 0}}, {{"centred", false}, {"position", a}});
        addRow("inset", events::InsetMoved{{0.25, 0.75}}, {{"x", 0.25}, {"y", 0.75}});
        addRow("drawing", events::DrawingEdited{{{0, 0, 0}, {1, 0, 0}, {0, 1.5, 0}}},
               {{"triangles", "0 0 1 0 0 1.5"}});
    }

    void diagramEventSetsNodeParameters()
    {
        QFETCH(const DiagramEvent, event);
        QFETCH(const QString, type);
        QFETCH(const QJsonObject, expected);
        m_document->applyEdit([&](Graph& graph) {
            if (!graph.find(type))
                addNode(graph, *getRegistry().find(type));
        });
        previewDiagramEvent(*m_document, event, type);
        QJsonObject actual;
        for (const QString& key : expected.keys())
            actual[key] = m_document->graph().at(type).parameters.value(key);
        QCOMPARE(actual, expected);
    }

    void rayThroughLargeTreeIsRecordedOnWorkerAndKeepsInspection()
    {
        m_document->applyEdit([](Graph& graph) {
            changeNodeType(graph, "drawing", *getRegistry().find("sample_scene"));
            graph.at("drawing").parameters["detail"] = 4;
        });
        waitUntilIdle();
        const auto inspection = m_document->inspection();
        QCOMPARE_GT(inspection->inspectedTree->mesh->triangleCount(), 20'000U);
        {
            const ExclusiveCpuLock cpuLock{Progress()};
            previewDiagramEvent(*m_document,
                                events::RayCast{inspection->inspectedTree, {0, 1, 0}, {0, -1, 0}});
            QVERIFY(m_document->isBusy());
            QCOMPARE(m_document->inspection(), inspection);
        }
        waitUntilIdle();
        QCOMPARE(m_document->inspection()->ray.value_or(Ray()).direction, Vec3(0, -1, 0));
    }

    void autosaveExistsOnlyWhileModified()
    {
        {
            const Autosave autosave(*m_document, [] { return QJsonObject(); });
            setLeafSize(2);
            WAIT_COMPARE(listAutosaves().size(), 1);
            QCOMPARE(Autosave::findOrphanedFiles(), QStringList());
            m_document->undo();
            WAIT_COMPARE(listAutosaves().size(), 0);
            setLeafSize(3);
            WAIT_COMPARE(listAutosaves().size(), 1);
        }
        QCOMPARE(listAutosaves(), QStringList());
    }

    void autosaveReportsWriteFailure()
    {
        const Autosave autosave(*m_document, [] { return QJsonObject(); });
        QVERIFY(QDir(m_directory->filePath("data")).removeRecursively());
        setLeafSize(2);
        WAIT_VERIFY(!m_messages.empty());
        VERIFY_CONTAINS(m_messages.front(), "error: Autosave failed.");
    }

    void exportQueueReportsEachJobInOrder()
    {
        ExportQueue queue(*m_document);
        queue.enqueueJob([](const Progress&) -> Text { throw std::bad_alloc(); });
        Q_EMIT m_document->jobRequested([](const Progress&) { return Text::fromLiteral("second"); });
        QVERIFY(queue.progressFraction());
        WAIT_VERIFY(!queue.progressFraction());
        QCOMPARE(m_messages, (QStringList{"error: There is not enough memory.", "second"}));
    }

    void exportQueueCancelWritesNothing()
    {
        m_document->saveAs(m_directory->filePath("a.grove"), {});
        ExportQueue queue(*m_document);
        const ExclusiveCpuLock cpuLock{Progress()};
        enqueueSaveTree(queue, m_directory->filePath("tree.json"));
        queue.cancel();
        WAIT_COMPARE(m_messages, QStringList{"error: Cancelled."});
        QVERIFY(!QFile::exists(m_directory->filePath("tree.json")));
    }

    void exportQueueReplacesForeignFileOnlyOnRetry()
    {
        m_document->saveAs(m_directory->filePath("a.grove"), {});
        ExportQueue queue(*m_document);
        std::function<void()> retryWrite;
        connect(&queue, &ExportQueue::confirmationRequested, this,
                [&](const Text&, const std::function<void()>& retry) { retryWrite = retry; });
        enqueueSaveTree(queue, m_directory->writeFile("package.json", "{}"));
        WAIT_VERIFY(retryWrite);
        VERIFY_CONTAINS(m_messages.back(), "was not written");
        QCOMPARE(m_directory->readFile("package.json"), "{}");
        retryWrite();
        WAIT_VERIFY(m_messages.back().startsWith("Wrote"));
        VERIFY_CONTAINS(m_directory->readFile("package.json"), "raygrove-tree");
    }
};

} // namespace raygrove

int document_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::DocumentTest>(argc, argv);
}

#include "document_test.moc"
