#include "tests/support/run_test.h"
#include "tests/ui/window/driver.h"
#include "ui/controls/offscreen_painting.h"
#include "ui/inspector/history_editor.h"
#include "ui/inspector/traversal_stepper.h"
#include "ui/tables/table_editor.h"
#include "ui/window/preferences.h"

#include <QApplication>
#include <QHeaderView>
#include <QPushButton>
#include <QSettings>
#include <sys/resource.h>
#include <unistd.h>

namespace raygrove {

class LayoutTest : public WindowTest {
    Q_OBJECT

    /// The client area of a maximized window on a screen of 1366 x 768.
    void resizeToSmallScreen() const
    {
        window->resize(1366, 700);
        WAIT_COMPARE(window->size(), QSize(1366, 700));
    }

    void openSmallWindow(const QString& themeKey, int scale)
    {
        QSettings().setValue("theme", themeKey);
        QSettings().setValue("scale", scale);
        applyPreferences();
        openWindow();
        resizeToSmallScreen();
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void headerControlsAreNeverSqueezed_data()
    {
        QTest::addColumn<QString>("language");
        QTest::addColumn<int>("scale");
        QTest::newRow("English") << "en" << 100;
        QTest::newRow("Chinese at scale 2") << "zh_CN" << 200;
    }

    void headerControlsAreNeverSqueezed()
    {
        QFETCH(const QString, language);
        QFETCH(const int, scale);
        QSettings().setValue("language", language);
        openSmallWindow("dark", scale);
        QStringList squeezedControls;
        for (int index = 0; index < window->findChild<QTabBar*>()->count(); ++index) {
            WAIT_VERIFY(!document().isBusy());
            flushEvents();
            for (const QWidget* header :
                 window->findChildren<QWidget*>("header") + window->findChildren<QWidget*>("topBar"))
                for (const QWidget* control : header->findChildren<QWidget*>())
                    if (control->isVisible() && control->parent() != header &&
                        !qobject_cast<QLineEdit*>(control->parent()) &&
                        (control->width() < (control->minimumWidth() > 0
                                                 ? control->minimumWidth()
                                                 : control->minimumSizeHint().width()) ||
                         (control->parent()->parent() != header &&
                          control->geometry().right() > control->parentWidget()->width())))
                        squeezedControls +=
                            QString("%1: %2 %3")
                                .arg(index)
                                .arg(control->metaObject()->className(), control->accessibleName());
            pressKeys("Ctrl+PgDown");
        }
        QVERIFY2(squeezedControls.empty(), qPrintable(squeezedControls.join(", ")));
    }

    void narrowHeaderScrollsToItsLastButton()
    {
        waitUntilIdle();
        Area& area = *findParentArea(&getViewport());
        window->areas().splitArea(area, Qt::Horizontal, 0.3);
        flushEvents();
        const auto* lastButton = area.findChild<QToolButton*>("modeMenu");
        QVERIFY(lastButton->visibleRegion().isEmpty());
        QVERIFY(area.findChild<QToolButton*>("scroll_right")->isVisible());
        scrollWheel(*area.findChild<QFrame*>("header"), {0, -2400});
        QCOMPARE(lastButton->visibleRegion().boundingRect(), lastButton->rect());
    }

    void viewportHeadersFitWithMoreTrees_data()
    {
        QTest::addColumn<QString>("themeKey");
        QTest::addColumn<int>("addedTreeCount");
        QTest::newRow("three trees") << "dark" << 1;
        QTest::newRow("four trees") << "dark" << 2;
        QTest::newRow("three trees, projector") << "projector" << 1;
    }

    void viewportHeadersFitWithMoreTrees()
    {
        QFETCH(const QString, themeKey);
        QFETCH(const int, addedTreeCount);
        openSmallWindow(themeKey, 100);
        for (int index = 0; index < addedTreeCount; ++index)
            pressKeys("Ctrl+T");
        WAIT_VERIFY(!document().isBusy());
        flushEvents();
        const Area& area = *findParentArea(&getViewport());
        QVERIFY(!area.findChild<QToolButton*>("scroll_right")->isVisible());
        QCOMPARE_GE(area.findChild<QSlider*>()->visibleRegion().boundingRect().width(), 60);
        auto* modeMenuButton = area.findChild<QToolButton*>("modeMenu");
        QCOMPARE(modeMenuButton->visibleRegion().boundingRect(), modeMenuButton->rect());
        QTest::mousePress(modeMenuButton, Qt::LeftButton);
        selectMenuItem("Heatmap");
        QCOMPARE(graph().at("bvh_render").type, "heatmap");
    }

    void tablesAndStepperFitSmallScreen_data()
    {
        QTest::addColumn<QString>("themeKey");
        QTest::addColumn<int>("scale");
        QTest::addColumn<int>("codeLineCount");
        QTest::newRow("projector") << "projector" << 100 << 7;
        QTest::newRow("scale 1.5") << "light" << 150 << 6;
    }

    void tablesAndStepperFitSmallScreen()
    {
        QFETCH(const QString, themeKey);
        QFETCH(const int, scale);
        openSmallWindow(themeKey, scale);
        waitUntilIdle();
        clickMouse(getViewport(), getViewport().rect().center());
        pressKeys("Ctrl+Shift+B");
        document().setParameter({"bvh", "leaf"}, 1);
        document().setParameter({"kd", "leaf"}, 8);
        waitUntilIdle();
        const auto* statistics = getEditor<TableEditor>().findChild<QTableView*>();
        WAIT_VERIFY(statistics->model()->index(0, 1).data().toString().contains("%)"));
        QCOMPARE_LE(statistics->horizontalHeader()->length(), statistics->viewport()->width());
        pressKeys("Ctrl+PgDown");
        waitUntilIdle();
        const auto* history = getEditor<HistoryEditor>().findChild<QTableView*>();
        QCOMPARE(history->model()->rowCount(), 2);
        QCOMPARE_LE(history->horizontalHeader()->length(), history->viewport()->width());

        const TraversalStepper& stepper = getEditor<TraversalStepper>();
        QFETCH(const int, codeLineCount);
        // The margins, the title, the description and the pseudocode, which has seven lines.
        QCOMPARE_GE(stepper.height() / stepper.contentScale(), 5 + 17 + 34 + codeLineCount * 13 + 3);
        const auto* visits = stepper.findChild<QTreeWidget*>();
        QCOMPARE_GE(visits->columnWidth(0) - visits->indentation(),
                    visits->fontMetrics().horizontalAdvance("Subtree 1000…"));
    }

    void menuButtonIsHighlightedOnlyWhileItsMenuIsOpen()
    {
        const QList<QToolButton*> buttons = window->findChildren<QToolButton*>();
        QToolButton* button = *std::ranges::find(buttons, "File", &QToolButton::text);
        const QImage idleImage = button->grab().toImage();
        hoverMouse(*button, button->rect().center());
        sendMouseEvent(*button, QEvent::MouseButtonPress, button->rect().center(), Qt::LeftButton);
        QVERIFY(button->grab().toImage() != idleImage);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
        QCOMPARE(button->grab().toImage(), idleImage);
    }

    void disabledPushButtonHasNoFill()
    {
        QPushButton button("Apply", window.get());
        button.resize(100, 30);
        QCOMPARE(button.grab().toImage().pixelColor(8, 15), theme().field);
        button.setEnabled(false);
        QCOMPARE_NE(button.grab().toImage().pixelColor(8, 15), theme().field);
    }

    void tabChangeKeepsPreviousAreasUntilAllEditorsExist()
    {
        waitUntilIdle();
        QTabBar& tabs = *window->findChild<QTabBar*>();
        const AreaContainer* compareAreas = &window->areas();
        tabs.setCurrentIndex(1);
        QCoreApplication::processEvents();
        QCOMPARE(&window->areas(), compareAreas);
        QVERIFY(compareAreas->isVisible());
        // Returning to the visible workspace discards the incomplete one.
        tabs.setCurrentIndex(0);
        QVERIFY(!window->workspaces().isSwitching());
        QCOMPARE(&window->areas(), compareAreas);

        tabs.setCurrentIndex(2);
        switchWorkspace(1);
        QCOMPARE(window->areas().allAreas().size(), 8);
        for (const Area* area : window->areas().allAreas())
            QVERIFY(area->editor().isVisible());
        QCOMPARE(window->workspaces().state().value("current"), 1);
    }

    void workersHaveLowerPriorityThanGuiThreadAndThreadPool()
    {
        const auto getNiceValue = [] { return getpriority(PRIO_PROCESS, gettid()); };
        std::optional<int> workerNiceValue;
        int poolNiceValue = 0;
        TaskRunner runner;
        runner.enqueueTask(
            [&](const Progress&) {
                runOnThreadPool([&] { poolNiceValue = getNiceValue(); });
                return getNiceValue();
            },
            [&](const TaskOutcome<int>& outcome) { workerNiceValue = *outcome; });
        WAIT_VERIFY(workerNiceValue);
        QCOMPARE(workerNiceValue.value_or(0), std::min(getNiceValue() + 10, 19));
        QCOMPARE(poolNiceValue, getNiceValue());
    }

    void borderMenuSwapsSplitsAndJoins()
    {
        const auto selectBorderItem = [&](const QString& label, double x = 150) {
            const Area* lowerArea = window->areas().allAreas().back();
            const auto* splitter = static_cast<QSplitter*>(lowerArea->parentWidget());
            clickMouse(*splitter->handle(1), {x, 1}, {}, Qt::RightButton);
            selectMenuItem(label);
        };
        const qsizetype areaCount = window->areas().allAreas().size();
        selectBorderItem("Swap Areas");
        QCOMPARE(window->areas().allAreas().back()->title(), Text::tr("Properties"));
        selectBorderItem("Split Upper Area Here");
        QCOMPARE(window->areas().allAreas().size(), areaCount + 1);
        QVERIFY(std::abs(getEditor<TableEditor>().width() - 150) < 5);
        selectBorderItem("Join Down", 60);
        QCOMPARE(window->areas().allAreas().size(), areaCount);
        QCOMPARE(findParentArea(&getEditor<TableEditor>())->height(), window->areas().height());
    }
};

} // namespace raygrove

int layout_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::LayoutTest, QApplication>(argc, argv);
}

#include "layout_test.moc"
