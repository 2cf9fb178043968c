#include "core/figure/scene/scene_panel_renderer.h"
#include "core/graph/edits.h"
#include "core/graph/evaluator.h"
#include "core/graph/input_collection.h"
#include "core/nodes/registry.h"
#include "core/nodes/sockets.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"

namespace raygrove {

using namespace std::chrono_literals;

class EvaluatorTest : public QObject {
    Q_OBJECT

    using Status = NodeState::Status;

    std::atomic<int> m_callCount = 0;
    std::atomic<int> m_cancellationCount = 0;

    /// A node type that outputs "in" + 1. It throws for "in" = 13, and blocks until cancelled for "in" = 99.
    NodeType declareAdderNode()
    {
        NodeType type{.key = "add"};
        const auto parameter = type.add(Parameter::makeReal("in", {}, {}, 0, 0, 1000, 1));
        type.setCompute(sockets::makeOutput("out", numberType()),
                        [this, parameter](const NodeContext& context) {
                            ++m_callCount;
                            const double input = context.get(parameter);
                            if (input == 13)
                                throw Error(Text::fromLiteral("in is 13"));
                            while (input == 99 && !context.progress.isCancelled())
                                std::this_thread::sleep_for(1ms);
                            m_cancellationCount += input == 99;
                            auto value = makeValue(input + 1);
                            value.byteCount = 1 << 20;
                            return value;
                        });
        return type;
    }

    std::atomic<bool> m_isBuildReleased = true;

    /// Like a tree node: it outputs the length of its name, once `m_isBuildReleased` is set.
    NodeType declareNamedNode()
    {
        NodeType type{.key = "named"};
        const auto name = type.add(Parameter::makeString("name", {}, {}));
        type.setCompute(sockets::makeOutput("out", numberType()), [this, name](const NodeContext& context) {
            ++m_callCount;
            while (!m_isBuildReleased) {
                context.progress.throwIfCancelled();
                std::this_thread::sleep_for(1ms);
            }
            return makeValue(double(context.get(name).size()));
        });
        type.renameOutput = [](const Value&, const QString& text) -> Value {
            return makeValue(double(text.size()));
        };
        return type;
    }

    Registry m_namedRegistry{{declareNamedNode()}};

    static Graph makeNamedGraph(const QString& name) { return {{{"a", "named", {{"name", name}}}}}; }

    Registry m_adderRegistry{{declareAdderNode()}};

    /// The output of "add" is linked to "add_2"; "add_3" is unconnected.
    Graph makeAdderGraph(double chainInput, double isolatedInput)
    {
        Graph graph;
        for (const double input : {chainInput, 0.0, isolatedInput})
            addNode(graph, m_adderRegistry.types[0], {{"in", input}});
        graph.links.push_back({{"add", "out"}, {"add_2", "in"}});
        return graph;
    }

    static NodeStates evaluateGraph(Evaluator& evaluator, const Graph& graph)
    {
        evaluator.setGraph(graph);
        evaluator.waitUntilIdle(60s);
        return evaluator.states();
    }

private Q_SLOTS:
    void init() { m_callCount = m_cancellationCount = 0; }

    void editRecomputesOnlyAffectedNodes()
    {
        Evaluator evaluator(m_adderRegistry);
        QCOMPARE(*evaluateGraph(evaluator, makeAdderGraph(1, 50))["add_2"].outputs.at(0).as<double>(), 3);
        evaluateGraph(evaluator, makeAdderGraph(1, 60));
        QCOMPARE(m_callCount, 4);
        evaluateGraph(evaluator, makeAdderGraph(1, 50));
        QCOMPARE(m_callCount, 4);
    }

    void renameNeitherRepeatsNorCancelsComputation()
    {
        Evaluator evaluator(m_namedRegistry, {}, 0);
        m_isBuildReleased = false;
        evaluator.setGraph(makeNamedGraph("a"));
        evaluator.setGraph(makeNamedGraph("ab"));
        m_isBuildReleased = true;
        for (const QString name : {"ab", "abc", ""})
            QCOMPARE(*evaluateGraph(evaluator, makeNamedGraph(name))["a"].outputs.at(0).as<double>(),
                     name.size());
        QCOMPARE(m_callCount, 1);
    }

    void cancelStopsRenamedNode()
    {
        Evaluator evaluator(m_namedRegistry);
        m_isBuildReleased = false;
        evaluator.setGraph(makeNamedGraph("a"));
        evaluator.setGraph(makeNamedGraph("b"));
        evaluator.cancel();
        QCOMPARE(evaluator.states()["a"].error.toEnglish(), "Cancelled.");
        m_isBuildReleased = true;
        evaluator.retryFailed();
        QCOMPARE(evaluateGraph(evaluator, makeNamedGraph("b"))["a"].status, Status::Done);
    }

    void renamedTreeKeepsItsBuildAndItsRender()
    {
        Graph graph;
        addNode(graph, *getRegistry().find("sample_scene"), {{"detail", 1}});
        addNode(graph, *getRegistry().find("bvh"));
        graph.links.push_back({{"sample_scene", "mesh"}, {"bvh", "mesh"}});
        Evaluator evaluator(getRegistry());
        ScenePanelRenderer renderer;
        const auto showTree = [&](const char* key, const QJsonValue& value) {
            graph.at("bvh").parameters[key] = value;
            auto tree = evaluateGraph(evaluator, graph)["bvh"].outputs.at(0).as<Tree>();
            renderer.setPanel({{tree, {}, HeatmapSettings()}}, {0, 0, 16, 16}, {}, nullptr);
            return tree;
        };
        const auto original = showTree("name", "First");
        while (!renderer.passes().isDone())
            renderer.refine(Clock::now() + 1s, Progress());
        QCOMPARE(showTree("name", "Second")->origin().buildSeconds(), original->origin().buildSeconds());
        QCOMPARE(renderer.title().toEnglish(), "Second");
        QCOMPARE(showTree("name", "")->traversalData(), original->traversalData());
        QCOMPARE(renderer.title().toEnglish(), "BVH, binned SAH");
        QVERIFY(renderer.passes().isDone());
        showTree("leaf", 9);
        QVERIFY(!renderer.passes().isDone());
    }

    void cacheEvictsResultsOverBudget()
    {
        Evaluator evaluator(m_adderRegistry, {}, 2 << 20);
        for (const double input : {50, 51, 52, 53, 51})
            evaluateGraph(evaluator, makeAdderGraph(1, input));
        QCOMPARE(m_callCount, 6);
        evaluateGraph(evaluator, makeAdderGraph(1, 50));
        QCOMPARE(m_callCount, 7);
    }

    void nodeErrorBlocksOnlyDownstreamNodes()
    {
        Evaluator evaluator(m_adderRegistry);
        const NodeStates states = evaluateGraph(evaluator, makeAdderGraph(13, 50));
        QCOMPARE(states["add"].error.toEnglish(), "in is 13");
        QCOMPARE(states["add_2"].status, Status::Blocked);
        QCOMPARE(states["add_3"].status, Status::Done);
    }

    void editCancelsOnlyStaleJobs()
    {
        Evaluator evaluator(m_adderRegistry);
        evaluator.setGraph(makeAdderGraph(99, 50));
        const auto runningProgress = evaluator.states()["add"].progress;
        evaluator.setGraph(makeAdderGraph(99, 60));
        QVERIFY(!runningProgress->isCancelled());
        evaluateGraph(evaluator, makeAdderGraph(1, 60));
        QVERIFY(runningProgress->isCancelled());

        evaluator.setGraph(makeAdderGraph(99, 60));
        evaluator.cancel();
        QCOMPARE(evaluator.states()["add"].error.toEnglish(), "Cancelled.");
        QTRY_COMPARE(m_cancellationCount, 2);
    }

    void refreshFilesReloadsMeshAndRetainsLastValidResult()
    {
        const TemporaryDirectory directory;
        const QByteArray singleTriangleObj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
        Graph graph;
        addNode(graph, *getRegistry().find("mesh_file"),
                {{"path", directory.writeFile("a.obj", singleTriangleObj)}});
        Evaluator evaluator(getRegistry());
        for (const auto& [bytes, expectedTriangleCount, expectedStatus] :
             {std::tuple{singleTriangleObj, 1U, Status::Done},
              {singleTriangleObj + "f 3 2 1\n", 2U, Status::Done},
              {singleTriangleObj + "f 1 2", 2U, Status::Failed}}) {
            directory.writeFile("a.obj", bytes);
            evaluator.refreshFiles();
            const NodeState state = evaluateGraph(evaluator, graph)["mesh_file"];
            QCOMPARE(state.status, expectedStatus);
            QCOMPARE(state.outputs.at(0).as<Mesh>()->triangleCount(), expectedTriangleCount);
        }
    }

    void longChainAndWideFanEvaluateEachNodeAFewTimes()
    {
        // `isEnabled` is consulted each time that a node with all of its inputs is visited.
        std::atomic<int> visitCount = 0;
        Registry registry = m_adderRegistry;
        registry.types[0].parameters[0].maximum = 1e6;
        registry.types[0].parameters[0] =
            std::move(registry.types[0].parameters[0]).enableIf([&](const QJsonObject&) {
                return ++visitCount > 0;
            });
        constexpr int nodeCount = 500;
        for (const bool isChain : {true, false}) {
            Graph graph;
            for (int index = 0; index < nodeCount; ++index) {
                graph.nodes.push_back({QString::number(index), "add", {{"in", 100 + index}}});
                if (isChain && index > 0)
                    graph.links.push_back(
                        {{QString::number(index - 1), "out"}, {QString::number(index), "in"}});
            }
            visitCount = 0;
            Evaluator evaluator(registry);
            QCOMPARE(*evaluateGraph(evaluator, graph)["499"].outputs.at(0).as<double>(), 600);
            QCOMPARE_GE(visitCount.load(), nodeCount);
            QCOMPARE_LE(visitCount.load(), 4 * nodeCount);
        }
    }
};

} // namespace raygrove

int evaluator_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::EvaluatorTest>(argc, argv);
}

#include "evaluator_test.moc"
