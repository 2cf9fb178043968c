#include "core/qt_support/async_value.h"
#include "tests/support/run_test.h"
#include "tests/support/waiting.h"

#include <latch>
#include <numeric>
#include <sys/resource.h>
#include <unistd.h>

namespace raygrove {

class TaskRunnerTest : public QObject {
    Q_OBJECT

    QStringList m_outcomes;

    auto makeRecorder()
    {
        return [this](const TaskOutcome<int>& outcome) {
            m_outcomes +=
                outcome ? QString::number(*outcome) : QString::fromStdString(outcome.error().toEnglish());
        };
    }

    /// Returns a task that counts down `started`, then runs until it is canceled.
    static auto makeEndlessTask(std::latch& started)
    {
        return [&started](const Progress& progress) -> int {
            for (started.count_down();; std::this_thread::yield())
                progress.throwIfCancelled();
        };
    }

private Q_SLOTS:
    void init() { m_outcomes.clear(); }

    void enqueueTaskKeepsPriorityUnlessLowWorkerPriorityIsEnabled()
    {
        const auto getNiceValue = [] { return getpriority(PRIO_PROCESS, gettid()); };
        TaskRunner runner;
        runner.enqueueTask([&](const Progress&) { return getNiceValue(); }, makeRecorder());
        WAIT_COMPARE(m_outcomes, QStringList{QString::number(getNiceValue())});
    }

    void enqueueTaskRunsOnWorkerAndDeliversInOrderOnOwner()
    {
        TaskRunner runner;
        const std::thread::id ownerId = std::this_thread::get_id();
        std::vector<int> delivered;
        for (int index = 0; index < 200; ++index)
            runner.enqueueTask(
                [=](const Progress&) { return std::this_thread::get_id() != ownerId ? index : -1; },
                [&](const TaskOutcome<int>& outcome) {
                    delivered.push_back(std::this_thread::get_id() == ownerId ? outcome.value() : -2);
                });
        WAIT_VERIFY(!runner.isBusy());
        std::vector<int> expected(200);
        std::ranges::iota(expected, 0);
        QCOMPARE(delivered, expected);
    }

    void enqueueTaskDeliversExceptionAndContinues_data()
    {
        QTest::addColumn<std::exception_ptr>("exception");
        QTest::newRow("leaf is 0") << std::make_exception_ptr(Error(Text::fromLiteral("leaf is 0")));
        QTest::newRow("There is not enough memory.") << std::make_exception_ptr(std::bad_alloc());
        QTest::newRow("index 7") << std::make_exception_ptr(std::out_of_range("index 7"));
    }

    void enqueueTaskDeliversExceptionAndContinues()
    {
        QFETCH(const std::exception_ptr, exception);
        TaskRunner runner;
        runner.enqueueTask([=](const Progress&) -> int { std::rethrow_exception(exception); },
                           makeRecorder());
        runner.enqueueTask([](const Progress&) { return 7; }, makeRecorder());
        WAIT_VERIFY(!runner.isBusy());
        QCOMPARE(m_outcomes, (QStringList{QTest::currentDataTag(), "7"}));
    }

    void cancelTasksFailsRunningAndQueuedTasks()
    {
        std::latch started(1);
        TaskRunner runner;
        runner.enqueueTask(makeEndlessTask(started), makeRecorder());
        runner.enqueueTask([](const Progress&) { return 7; }, makeRecorder());
        started.wait();
        runner.cancelTasks();
        WAIT_VERIFY(!runner.isBusy());
        QCOMPARE(m_outcomes, (QStringList{"Cancelled.", "Cancelled."}));
    }

    void replaceTasksDropsFinishedAndRunningTasks()
    {
        std::latch started(1);
        TaskRunner runner;
        runner.enqueueTask([](const Progress&) { return 1; }, makeRecorder());
        runner.enqueueTask(makeEndlessTask(started), makeRecorder());
        started.wait();
        runner.replaceTasks([](const Progress&) { return 3; }, makeRecorder());
        WAIT_VERIFY(!runner.isBusy());
        QCOMPARE(m_outcomes, QStringList{"3"});
    }

    void progressFractionFollowsOldestTask()
    {
        TaskRunner runner;
        runner.enqueueTask(
            [](Progress& progress) {
                progress.advance(0.25);
                return 0;
            },
            makeRecorder());
        runner.waitForWorker();
        QCOMPARE(runner.progressFraction(), 0.25);
        WAIT_VERIFY(!runner.progressFraction());
    }

    void callbackMayDestroyRunnerWithRunningTask()
    {
        std::latch started(1);
        auto runner = std::make_unique<TaskRunner>();
        runner->enqueueTask([](const Progress&) { return 1; }, [&](const auto&) { runner.reset(); });
        runner->enqueueTask(makeEndlessTask(started), makeRecorder());
        started.wait();
        WAIT_VERIFY(!runner);
        QCoreApplication::processEvents();
        QCOMPARE(m_outcomes, QStringList());
    }

    void asyncValueShowsErrorUntilNextComputation()
    {
        int finishCount = 0;
        AsyncValue<int> value([&] { ++finishCount; });
        value.compute([](const Progress&) -> int { throw std::bad_alloc(); });
        QCOMPARE(value.getPlaceholder().toEnglish(), "Computing…");
        WAIT_COMPARE(finishCount, 1);
        QVERIFY(value.hasFailed() && !value);
        QCOMPARE(value.getPlaceholder().toEnglish(), "There is not enough memory.");

        value.compute([](const Progress&) { return 7; });
        QVERIFY(!value.hasFailed());
        WAIT_COMPARE(finishCount, 2);
        QCOMPARE(*value.get(), 7);
    }
};

} // namespace raygrove

int task_runner_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TaskRunnerTest>(argc, argv);
}

#include "task_runner_test.moc"
