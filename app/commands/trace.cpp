#include "app/pipeline.h"

#include "core/base/parallel.h"
#include "core/gpu/gpu.h"
#include "core/io/ray_file.h"
#include "core/qt_support/input_file.h"

#include <fmt/format.h>

namespace raygrove::inline app {

int runTraceCommand(const Options& options)
{
    Pipeline pipeline(options);
    pipeline.usesGpu = options.useGpu;
    const Socket socket = pipeline.addSingleTree();
    const QString path = QString::fromStdString(options.raysPath);
    const QByteArray text = runWithFileContext(path, [&] { return readFile(path); });
    const auto tree = pipeline.evaluateOutput(socket).as<Tree>();
    std::vector<Text> notes;
    const std::vector<Ray> rays =
        runWithFileContext(path, [&] { return parseRays(text, tree->mesh->offset, &notes); });
    for (const Text& note : notes)
        fmt::print(stderr, "{}: {}\n", options.raysPath, note.toEnglish());

    const Query query = options.anyHit ? Query::AnyHit : Query::ClosestHit;
    const Progress progress;
    std::vector<Hit> hits(rays.size());
    std::vector<TraversalStats> stats(options.printTraversalStats ? rays.size() : 0);
    if (options.useGpu) {
        traceOnGpu(*tree, query, {}, rays, hits, stats, progress);
        fmt::print(stderr, "{}\n", Text::tr("Traced on %1.").arg(getGpuName()).toEnglish());
    } else if (options.printTraversalStats) {
        traceWithStatsOnDevice(Device::Cpu, *tree, query, {}, rays, hits, stats, progress);
    } else {
        parallelForChunks(rays.size(), 1024, progress, [&](size_t begin, size_t end) {
            intersectRays(*tree, query, std::span(rays).subspan(begin, end - begin),
                          std::span(hits).subspan(begin), progress);
        });
    }

    const auto formatRows = [&](size_t begin, size_t end) {
        std::string rows;
        for (size_t index = begin; index < end; ++index) {
            rows += hits[index] ? fmt::format("{},{}", tree->mesh->getFileIndex(hits[index].triangle),
                                              hits[index].t + 0.0f)
                                : "-1,inf";
            rows += options.printTraversalStats ? fmt::format(",{},{}\n", stats[index].visitedNodeCount,
                                                              stats[index].triangleTestCount)
                                                : "\n";
        }
        return rows;
    };
    writeStdout(options.printTraversalStats ? "triangle,t,nodes,triangles\n" : "triangle,t\n");
    for (const std::string& rows : parallelMapChunks(rays.size(), 1024, progress, formatRows))
        writeStdout(QByteArray::fromStdString(rows));
    return 0;
}

} // namespace raygrove::inline app
