#include "core/graph/edits.h"
#include "tests/support/file_dialog.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/waiting.h"
#include "ui/export/animation_dialog.h"

#include <QApplication>
#include <QFileDialog>
#include <QImageReader>
#include <QLineEdit>

namespace raygrove {

class AnimationDialogTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Document> m_document;
    std::unique_ptr<QWidget> m_window;
    QDialog* m_dialog = nullptr;

    template <class Widget>
    Widget& getChild(const QString& name) const
    {
        return *m_dialog->findChild<Widget*>(name);
    }

    void selectSequence(const QString& key) const
    {
        auto& box = getChild<QComboBox>("sequence");
        box.setCurrentIndex(box.findData(key));
    }

    void startExport(const QString& path)
    {
        WAIT_VERIFY(getChild<QPushButton>("export").isEnabled());
        QTimer responder;
        connect(&responder, &QTimer::timeout, this, [&] {
            if (QDialog* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget()))
                acceptFileDialog(*dialog, path);
        });
        responder.start(10);
        getChild<QPushButton>("export").click();
    }

private Q_SLOTS:
    void init()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        m_document = std::make_unique<Document>();
        m_document->applyEdit([](Graph& graph) {
            for (const char* type : {"drawing", "bvh", "heatmap", "viewer"})
                addNode(graph, *getRegistry().find(type));
            graph.links = {{{"drawing", "mesh"}, {"bvh", "mesh"}},
                           {{"bvh", "tree"}, {"heatmap", "tree"}},
                           {{"heatmap", "view"}, {"viewer", "views"}}};
        });
        WAIT_VERIFY(m_document->findValue({"viewer", "view"}));
        m_window = std::make_unique<QWidget>();
        makeAnimationCommand(*m_document, {}, *m_window).run();
        m_dialog = m_window->findChild<QDialog*>();
        getChild<QLineEdit>("width").setText("160");
        getChild<QLineEdit>("height").setText("120");
    }

    void cleanup() { m_window.reset(); }

    void exportWritesPreviewedSequenceAndLeavesGraph_data()
    {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"turntable", "levels", "splits", "motion", "parameter"})
            QTest::newRow(kind) << kind;
    }

    void exportWritesPreviewedSequenceAndLeavesGraph()
    {
        QFETCH(const QString, kind);
        const Graph graph = m_document->graph();
        const TemporaryDirectory directory;
        selectSequence(kind);
        getChild<QLineEdit>("max_frames").setText("2");
        WAIT_VERIFY(!getChild<QLabel>("preview").pixmap().isNull());
        VERIFY_CONTAINS(getChild<QLabel>("position").text(), " / 2 ");
        startExport(directory.filePath("a.gif"));
        WAIT_VERIFY(getChild<QPushButton>("close").text() == "Close");
        VERIFY_CONTAINS(getChild<QLabel>("result").text(), "a.gif (frame count: 2; 160 × 120 pixels;");
        QCOMPARE(QImageReader(directory.filePath("a.gif")).imageCount(), 2);
        QCOMPARE(m_document->graph(), graph);
    }

    void invalidSettingsShowCauseAndDisableExport()
    {
        selectSequence("steps");
        WAIT_VERIFY(getChild<QLabel>("preview").text().contains("need a ray"));
        QVERIFY(!getChild<QPushButton>("export").isEnabled());
        getChild<QLineEdit>("fps").setText("500");
        WAIT_VERIFY(getChild<QLabel>("preview").text().contains("500"));
    }

    void cancelWritesNothing()
    {
        const TemporaryDirectory directory;
        getChild<QLineEdit>("frames").setText("9999");
        startExport(directory.filePath("a.gif"));
        WAIT_VERIFY(m_dialog->findChild<QProgressBar*>()->isVisible());
        getChild<QPushButton>("close").click();
        WAIT_COMPARE(getChild<QLabel>("result").text(), "No file was written. Cancelled.");
        QVERIFY(m_dialog->isVisible());
        QCOMPARE(QDir(directory.path()).entryList(QDir::Files | QDir::Hidden), QStringList());
    }
};

} // namespace raygrove

int animation_dialog_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::AnimationDialogTest, QApplication>(argc, argv);
}

#include "animation_dialog_test.moc"
