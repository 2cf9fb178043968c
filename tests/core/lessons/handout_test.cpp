#include "core/base/benchmark_lock.h"
#include "core/base/lock_suspension.h"
#include "core/graph/graph_document.h"
#include "core/lessons/handout.h"
#include "core/nodes/registry.h"
#include "tests/support/lessons.h"
#include "tests/support/run_test.h"

#include <QGuiApplication>

#include <atomic>
#include <chrono>
#include <thread>

namespace raygrove {

class HandoutTest : public QObject {
    Q_OBJECT

    static Handout renderFixture(const QByteArray& file, Progress& progress)
    {
        const GraphDocument document = parseGraph(file, getRegistry(), {});
        return renderHandout(document.graph, parseLesson(document.extraFields).value_or(Lesson()),
                             {.includesAnswers = true, .includesSliders = true, .imageSize = {160, 100}},
                             progress);
    }

private Q_SLOTS:
    /// The export queue holds this lock, and Statistics needs the exclusive one.
    void timedNodeRunsWhileCallerHoldsSharedLock()
    {
        Progress progress;
        const SharedCpuLock cpuLock(progress);
        const Handout handout = renderFixture(
            makeLessonFile(
                R"("steps": [{"text": "{statistics.nodes[0]}", "stepper": "flat.level"}, {"text": "B"}])"),
            progress);
        QCOMPARE(toPlainText(handout.steps.at(0).frames.at(0).text), "7");
        QCOMPARE(qRound(1000 * progress.fraction()), 1000);
    }

    void unquotedTimedNodeIsNotEvaluated()
    {
        // Another thread's job blocks every timing, so evaluating Statistics would never finish.
        std::atomic<bool> isLocked = false;
        const std::jthread job([&](const std::stop_token& stopToken) {
            const SharedCpuLock cpuLock{Progress()};
            isLocked = true;
            while (!stopToken.stop_requested())
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
        });
        while (!isLocked)
            std::this_thread::yield();
        Progress progress;
        const Handout handout =
            renderFixture(makeLessonFile(R"("steps": [{"text": "{bvh.leaf}"}])"), progress);
        QCOMPARE(toPlainText(handout.steps.at(0).frames.at(0).text), "1");

        // A quoted one blocks the first step, which still reports its progress and can be canceled.
        Progress blockedProgress;
        const std::jthread user([&] {
            while (blockedProgress.fraction() == 0)
                std::this_thread::yield();
            blockedProgress.cancel();
        });
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, renderFixture(makeLessonFile(R"("steps": [{"text": "{statistics.nodes[0]}"}])"),
                                     blockedProgress));
    }

    void yieldingJobLetsTimingRun()
    {
        std::atomic<bool> hasRun = false;
        const Progress progress;
        const SharedCpuLock cpuLock(progress);
        const std::jthread timing([&] {
            const ExclusiveCpuLock timingLock(progress);
            hasRun = true;
        });
        while (!hasRun)
            yieldToPendingTiming(progress);
        // The job holds its lock again.
        Progress cancelledProgress;
        cancelledProgress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, ExclusiveCpuLock{cancelledProgress});
    }
};

} // namespace raygrove

int handout_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::HandoutTest, QGuiApplication>(argc, argv);
}

#include "handout_test.moc"
