// Interposes the driver's glDispatchCompute to record dispatches, and to drop them to simulate context loss.
#include "core/analysis/probe_rays.h"
#include "core/gpu/gpu.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <dlfcn.h>

namespace {

struct DispatchLog {
    std::vector<unsigned> groupCounts;
    size_t maxExecutedCount = SIZE_MAX;
};

DispatchLog& getDispatchLog()
{
    static DispatchLog log;
    return log;
}

} // namespace

extern "C" void glDispatchCompute(unsigned x, unsigned y, unsigned z)
{
    getDispatchLog().groupCounts.push_back(x * y * z);
    if (getDispatchLog().groupCounts.size() <= getDispatchLog().maxExecutedCount)
        reinterpret_cast<decltype(&glDispatchCompute)>(dlsym(RTLD_NEXT, "glDispatchCompute"))(x, y, z);
}

namespace raygrove {

class ContextTest : public QObject {
    Q_OBJECT

    static void traceRandomRays(const Tree& tree, size_t rayCount)
    {
        std::vector<Hit> hits(rayCount);
        traceOnGpu(tree, Query::ClosestHit, {}, generateRandomRays(*tree.mesh, rayCount, 1), hits, {},
                   Progress());
    }

private Q_SLOTS:
    void init() { getDispatchLog() = {}; }

    void traceOnGpuReportsDroppedDispatches()
    {
        // `executedCount` = 0: no batch runs. `executedCount` = 1: the second batch would read stale results.
        for (const size_t executedCount : {0, 1}) {
            getDispatchLog() = {.maxExecutedCount = executedCount};
            VERIFY_CONTAINS(captureErrorMessage([] {
                                traceRandomRays(*buildTestTree(makeRandomTriangles(10), "bvh-median"),
                                                32'768);
                            }),
                            "was lost");
        }
    }

    void traceOnGpuResetsBatchSizePerTree()
    {
        const auto firstTree = buildTestTree(makeRandomTriangles(2), "bvh-median");
        traceRandomRays(*firstTree, 500'000);
        getDispatchLog() = {};
        traceRandomRays(*buildTestTree(makeRandomTriangles(10), "bvh-median"), 100'000);
        QCOMPARE(getDispatchLog().groupCounts.front(), 16'384 / 256U);
    }
};

} // namespace raygrove

int context_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ContextTest>(argc, argv);
}

#include "context_test.moc"
