// GUI latency benchmark.
#include "core/accel/bvh/refit.h"
#include "core/graph/edits.h"
#include "core/nodes/registry.h"
#include "core/qt_support/thread_priority.h"
#include "tests/benchmarks/cases.h"
#include "ui/document/graph_actions.h"
#include "ui/document/inspection.h"
#include "ui/inspector/tree_inspector.h"
#include "ui/node_editor/node_editor.h"
#include "ui/viewport/navigation.h"
#include "ui/window/main_window.h"
#include "ui/window/preferences.h"

#include <future>

#include <QApplication>
#include <QCoreApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTimer>
#include <cmath>
#include <format>
#include <fstream>
#include <print>
#include <ranges>

namespace raygrove {
namespace {

using namespace std::chrono_literals;

double measureMilliseconds(const std::function<void()>& function)
{
    const Clock::time_point start = Clock::now();
    function();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void waitUntil(const std::function<bool()>& isDone)
{
    QTimer wakeTimer;
    wakeTimer.start(1);
    while (!isDone())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void runEventLoop(std::chrono::milliseconds duration)
{
    QEventLoop loop;
    QTimer::singleShot(duration, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Measures the GUI thread's stalls as the intervals of a 1 ms timer.
class StallMonitor {
public:
    StallMonitor()
    {
        QObject::connect(&m_heartbeat, &QTimer::timeout,
                         [this] { m_intervals.push_back(m_timer.restart()); });
        m_timer.start();
        m_heartbeat.start(1);
    }

    /// In milliseconds.
    const std::vector<double>& intervals() const { return m_intervals; }

private:
    std::vector<double> m_intervals;
    QElapsedTimer m_timer;
    QTimer m_heartbeat;
};

/// Returns when the process has used less than a tenth of a core for `idleInterval`.
void waitUntilCpuIdle(std::chrono::milliseconds idleInterval)
{
    for (bool isIdle = false; !isIdle;) {
        const std::clock_t startClock = std::clock();
        runEventLoop(idleInterval);
        isIdle = 1000ms * (std::clock() - startClock) / CLOCKS_PER_SEC < idleInterval / 10;
    }
}

void printTimings(const char* label, std::vector<double> times)
{
    std::ranges::sort(times);
    std::print("{:44}{:8.1f} ms median{:8.1f} ms max\n", label, times[times.size() / 2], times.back());
}

std::vector<double> collectSamples(int sampleCount, const std::function<double(int)>& measure)
{
    std::vector<double> times(sampleCount);
    std::ranges::transform(std::views::iota(0, sampleCount), times.begin(), measure);
    return times;
}

template <class EditorType>
EditorType& findFirstEditor(const MainWindow& window)
{
    const QList<Area*> areas = window.areas().allAreas();
    return dynamic_cast<EditorType&>((*std::ranges::find_if(areas, [](const Area* area) {
                                         return dynamic_cast<EditorType*>(&area->editor());
                                     }))->editor());
}

void measureCancellation(const std::shared_ptr<const Mesh>& mesh)
{
    const std::vector<std::string> builders = getBuilderNames();
    printTimings("Cancel a build, each builder, three delays",
                 collectSamples(3 * builders.size(), [&](int iteration) {
                     Progress progress;
                     const auto job = std::async(
                         std::launch::async, [&] { buildTree(mesh, builders[iteration / 3], {}, progress); });
                     job.wait_for(std::array{10ms, 80ms, 500ms}[iteration % 3]);
                     progress.cancel();
                     return measureMilliseconds([&] { job.wait(); });
                 }));
}

void measureRefit(const Tree& tree)
{
    Bvh bvh = (*tree.accelerator.getIf<Bvh>());
    const std::vector<uint32_t> nodes = findDirtyNodes(bvh, std::vector(tree.mesh->triangleCount(), true));
    printTimings("Refit every node", collectSamples(5, [&](int) {
                     return measureMilliseconds([&] { refitBvh(bvh, *tree.mesh, nodes, Progress()); });
                 }));
}

void measureInspection(MainWindow& window, const Tree& tree)
{
    window.findChild<QTabBar*>()->setCurrentIndex(1);
    Document& document = window.document();
    printTimings("Select a node, and paint the inspector", collectSamples(20, [&](int iteration) {
                     const NodePath nodePath =
                         getNodePath(tree, tree.accelerator.nodeCount() * iteration / 20);
                     runEventLoop(300ms);
                     return measureMilliseconds([&] {
                         selectNode(document, tree, nodePath);
                         waitUntil([&] {
                             const auto& inspection = document.inspection();
                             return inspection && !inspection->nodePath.empty() &&
                                    inspection->nodePath.back().index == nodePath.back().index;
                         });
                         findFirstEditor<TreeInspector>(window).repaint();
                     });
                 }));
}

void measureWorkspaces(MainWindow& window)
{
    constexpr auto idleInterval = 200ms;
    QTabBar& tabs = *window.findChild<QTabBar*>();
    waitUntilCpuIdle(idleInterval);
    for (int step = 1; step <= tabs.count(); ++step) {
        const StallMonitor stalls;
        const double elapsedMs = measureMilliseconds([&] {
            tabs.setCurrentIndex(step % tabs.count());
            waitUntilCpuIdle(idleInterval);
        });
        std::print("{:44}{:8.0f} ms total {:8.1f} ms max stall\n",
                   "Open the workspace " + tabs.tabText(tabs.currentIndex()).toStdString(),
                   elapsedMs - idleInterval.count(), std::ranges::max(stalls.intervals()));
    }
}

void measureSampling(MainWindow& window)
{
    auto& viewport = findFirstEditor<Viewport>(window);
    window.areas().toggleMaximized(*findParentArea(&viewport));
    const double elapsedMs = measureMilliseconds([&] {
        stepCamera(viewport, {6, 1}, {});
        waitUntil([&] { return viewport.frame().progressFraction < 1; });
        waitUntil([&] { return viewport.frame().progressFraction == 1; });
    });
    printTimings("Render the room in one viewport", {elapsedMs});
    window.areas().toggleMaximized(*findParentArea(&viewport));
}

/// Simulates one hour of editing at one edit per three seconds. Every edit is a cache miss and rebuilds both
/// trees.
void measureEditing(Document& document)
{
    constexpr int editCount = 1200;
    std::print("{:44}", "Memory after each quarter of 1,200 edits");
    for (int editIndex = 1; editIndex <= editCount; ++editIndex) {
        for (const char* id : {"bvh", "kd"})
            document.setParameter({id, "ct"}, 1 + editIndex * 1e-3);
        // The Statistics node is the slowest, so most edits cancel it, as during a slider drag.
        runEventLoop(20ms);
        waitUntil([&] {
            return editIndex % 20 == 0
                       ? !document.isBusy()
                       : document.findValue({"bvh", "tree"}) && document.findValue({"kd", "tree"});
        });
        if (size_t pageCount = 0;
            editIndex % (editCount / 4) == 0 && std::ifstream("/proc/self/statm") >> pageCount >> pageCount)
            std::print("{:8.2f} GB", 4096e-9 * pageCount);
    }
    std::print("\n");
}

void measurePanning(MainWindow& window)
{
    window.document().applyEdit([](Graph& graph) {
        const Graph original = graph;
        for (int copyIndex = 1; graph.nodes.size() < 200; ++copyIndex)
            pasteGraph(graph, original, QPointF(copyIndex % 4 * 1300, std::floor(copyIndex / 4.0) * 340));
    });
    auto& editor = findFirstEditor<NodeEditor>(window);
    window.areas().toggleMaximized(*findParentArea(&editor));
    waitUntil([&] { return !window.document().isBusy(); });
    for (const double zoom : {0.28, 0.5, 1.0})
        printTimings(std::format("Pan 200 nodes, at a zoom of {}", zoom).c_str(),
                     collectSamples(30, [&](int step) {
                         editor.restoreState({{"x", 2500 + 9 * step}, {"y", 600}, {"zoom", zoom}});
                         return measureMilliseconds([&] { editor.repaint(); });
                     }));
}

} // namespace

void benchmarkWindow(char** argv, const QString& meshPath, bool includeEdits)
{
    const QTemporaryDir homeDirectory;
    qputenv("XDG_DATA_HOME", homeDirectory.path().toUtf8());
    qputenv("XDG_CONFIG_HOME", homeDirectory.path().toUtf8());
    int argc = 1;
    std::unique_ptr<QApplication> application;
    std::unique_ptr<MainWindow> window;
    printTimings("Startup to first frame", {measureMilliseconds([&] {
                     application = std::make_unique<QApplication>(argc, argv);
                     enableLowWorkerPriority();
                     applyPreferences();
                     window = std::make_unique<MainWindow>();
                     window->show();
                     waitUntil([&] {
                         return !findFirstEditor<Viewport>(*window).frame().viewRequest.view.panels.empty();
                     });
                 })});
    Document& document = window->document();
    auto& viewport = findFirstEditor<Viewport>(*window);
    const auto isViewDisplayed = [&] {
        return viewport.frame().viewRequest.view == viewport.makeFullViewRequest().view;
    };
    const auto measureDisplayLatency = [&](const std::function<void()>& applyChange) {
        runEventLoop(150ms);
        return measureMilliseconds([&] {
            applyChange();
            waitUntil([&] { return document.findValue({viewport.viewerId(), "view"}) && isViewDisplayed(); });
            QCoreApplication::processEvents();
        });
    };

    runEventLoop(1s);
    auto stalls = std::make_unique<StallMonitor>();
    replaceScene(document, meshPath);
    waitUntil([&] { return !document.isBusy(); });
    const auto tree = viewport.scene()->request.tree;
    const auto mesh = tree->mesh;
    std::print("{} triangles, four viewports\n", mesh->triangleCount());
    printTimings("Camera move to frame", collectSamples(30, [&](int) {
                     return measureDisplayLatency([&] { stepCamera(viewport, {6, 1}, {}); });
                 }));
    printTimings("Level change to frame, levels 0 to 29", collectSamples(30, [&](int level) {
                     return measureDisplayLatency([&] { viewport.setLevel(level); });
                 }));
    printTimings("GUI thread stalls during the above", stalls->intervals());
    stalls.reset();
    measureWorkspaces(*window);
    measureInspection(*window, *tree);
    window->findChild<QTabBar*>()->setCurrentIndex(0);

    window->fileController().loadTemplate("compare");
    waitUntil([&] {
        return !document.isBusy() && findFirstEditor<Viewport>(*window).frame().progressFraction == 1 &&
               findFirstEditor<Viewport>(*window).scene();
    });
    runEventLoop(5s);
    const std::clock_t startClock = std::clock();
    runEventLoop(2s);
    std::print("{:44}{:8.2f} % of one core\n", "Idle", 50.0 * (std::clock() - startClock) / CLOCKS_PER_SEC);
    measureSampling(*window);
    measureRefit(*tree);
    measureCancellation(mesh);
    if (includeEdits)
        measureEditing(document);
    measurePanning(*window);
}

} // namespace raygrove
