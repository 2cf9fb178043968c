#include "core/figure/render_scheduler.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

namespace raygrove {

class RenderSchedulerTest : public QObject {
    Q_OBJECT

    std::unique_ptr<RenderScheduler> m_scheduler;
    std::mutex m_mutex;
    std::map<quintptr, Frame> m_frames; ///< Guarded by `m_mutex`.

    Frame getFrame(quintptr viewportId)
    {
        const std::scoped_lock lock(m_mutex);
        return m_frames[viewportId];
    }

    static ViewRequest makeRequest(const char* builder, QSize size, uint32_t triangleCount = 100)
    {
        const ScenePanel panel{{buildTestTree(makeRandomTriangles(triangleCount), builder),
                                {},
                                HeatmapSettings{Counter::Triangles}}};
        return {{{panel}}, size, FigureStyle::makeDark()};
    }

    static bool waitUntil(const std::function<bool()>& condition)
    {
        return QTest::qWaitFor(condition, 120'000);
    }

    bool waitForFinalFrame(quintptr viewportId, const ViewRequest& request)
    {
        return waitUntil([&] {
            const Frame frame = getFrame(viewportId);
            return frame.viewRequest == request && frame.progressFraction == 1;
        });
    }

private Q_SLOTS:
    void init()
    {
        m_frames.clear();
        m_scheduler = std::make_unique<RenderScheduler>();
        // ThreadSanitizer cannot see the synchronization inside Qt's queued connections.
        connect(
            m_scheduler.get(), &RenderScheduler::frameReady, m_scheduler.get(),
            [this](quintptr viewportId, const Frame& frame) {
                const std::scoped_lock lock(m_mutex);
                m_frames[viewportId] = frame;
            },
            Qt::DirectConnection);
    }

    void cleanup() { m_scheduler.reset(); }

    void showViewReplacesASlowRequest()
    {
        // Hours of brute force.
        m_scheduler->showView(1, makeRequest("brute", {3000, 3000}, 1'000'000));
        const ViewRequest request = makeRequest("bvh-binned", {160, 120});
        m_scheduler->showView(1, request);
        QVERIFY(waitForFinalFrame(1, request));
        QCOMPARE(getFrame(1).image.size(), QSize(160, 120));
    }

    void heatmapScaleIsSharedUntilAViewIsHidden()
    {
        const ViewRequest request = makeRequest("bvh-binned", {160, 120});
        m_scheduler->showView(1, request);
        QVERIFY(waitForFinalFrame(1, request));
        const QImage ownScale = getFrame(1).image;

        m_scheduler->showView(2, makeRequest("brute", {160, 120}));
        QVERIFY(waitUntil([&] { return getFrame(1).image != ownScale; }));
        m_scheduler->hideView(2);
        QVERIFY(waitUntil([&] { return getFrame(1).image == ownScale; }));
    }
};

} // namespace raygrove

int render_scheduler_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::RenderSchedulerTest, QGuiApplication>(argc, argv);
}

#include "render_scheduler_test.moc"
