#include "core/accel/validation/validation.h"
#include "core/analysis/diagnosis/scene_costs.h"
#include "core/analysis/diagnosis/split_regret.h"
#include "core/analysis/diagnosis/triangle_costs.h"
#include "core/analysis/diagnostics.h"
#include "core/analysis/tree_statistics.h"
#include "core/editing/subtree_editing.h"
#include "tests/support/faulty_builder.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

namespace raygrove {

class DiagnosisTest : public QObject {
    Q_OBJECT

    Progress m_progress;

    /// Returns small triangles in the cube from (-3, -3, 1) to (-1, -1, 3), then `extraTriangles` as the
    /// object "extra".
    static SharedMesh makeScene(const std::vector<Triangle>& extraTriangles = {})
    {
        constexpr uint32_t smallCount = 1500;
        Mesh mesh =
            *makeTriangleSoup(smallCount + extraTriangles.size(), [&](uint32_t index, Random& random) {
                const Vec3 center = random.samplePoint({{-3, -3, 1}, {-1, -1, 3}});
                const auto sampleVertex = [&] { return center + 0.06f * random.sampleUnitSphere(); };
                return index < smallCount ? Triangle{sampleVertex(), sampleVertex(), sampleVertex()}
                                          : extraTriangles[index - smallCount];
            });
        mesh.objects = {{"cloud", 0}, {"extra", smallCount}};
        return std::make_shared<const Mesh>(std::move(mesh));
    }

    static std::vector<Triangle> makeCables()
    {
        std::vector<Triangle> cables;
        for (int index = 0; index < 40; ++index) {
            const Vec3 start(-3, -3 + 0.02f * index, 1);
            cables.push_back({start, start + Vec3(0, 0.005f, 0), start + Vec3(2, 1, 2)});
        }
        return cables;
    }

    double computeSahCost(const Tree& tree) { return computeTreeStatistics(tree, m_progress).total.sahCost; }

    Tree applyRemedy(const Tree& tree, const Remedy& remedy)
    {
        if (const auto* repair = std::get_if<TreeRepair>(&remedy.action))
            return repairTree(tree, *repair, m_progress);
        const auto& [build, meshRepair] = std::get<Rebuild>(remedy.action);
        return Tree::fromBuilder(
            meshRepair ? std::make_shared<const Mesh>(repairMesh(*tree.mesh, *meshRepair, m_progress))
                       : tree.mesh,
            *build.builder, build.settings, m_progress);
    }

    /// Checks the first diagnostic against the columns "kind" and "phrase", and every remedy against its
    /// claim.
    void verifyDiagnosis(const Tree& tree)
    {
        QFETCH(const QByteArray, kind);
        QFETCH(const QByteArray, phrase);
        const Diagnosis diagnosis = diagnoseTree(tree, m_progress);
        QCOMPARE(diagnosis.diagnostics.empty() ? "" : getKey(diagnosis.diagnostics[0].kind), kind);
        if (!kind.isEmpty())
            VERIFY_CONTAINS(QString::fromStdString(diagnosis.diagnostics[0].message.toEnglish()),
                            phrase.constData());
        for (const Diagnostic& diagnostic : diagnosis.diagnostics) {
            const Remedy remedy = diagnostic.remedy.value_or(Remedy());
            const Tree result = applyRemedy(tree, remedy);
            QVERIFY(validateTree(result, m_progress).isValid());
            QVERIFY(std::abs(computeSahCost(result) / remedy.costAfter - 1) < 1e-4);
            QVERIFY(remedy.costAfter < 0.985 * diagnosis.cost);
        }
    }

    static void addExpectationColumns()
    {
        QTest::addColumn<QByteArray>("kind");
        QTest::addColumn<QByteArray>("phrase");
    }
    static QTestData& addExpectation(const char* name, const char* kind, const char* phrase = "")
    {
        return QTest::newRow(name) << QByteArray(kind) << QByteArray(phrase);
    }

private Q_SLOTS:
    void diagnoseTreeNamesBuilderBug_data()
    {
        addExpectationColumns();
        QTest::addColumn<FaultyBuilder>("builder");
        const auto mapBounds = [](Aabb (*function)(const Aabb&)) {
            return FaultyBuilder{.mapBounds = function};
        };
        addExpectation("correct", "") << FaultyBuilder();
        addExpectation("leaves of 1", "") << FaultyBuilder{.leafSize = 1};
        addExpectation("leaves of 16", "build_setting", "leaf size") << FaultyBuilder{.leafSize = 16};
        addExpectation("epsilon", "")
            << mapBounds([](const Aabb& box) { return Aabb{box.min - 1e-4f, box.max + 1e-4f}; });
        addExpectation("max from FLT_MIN", "loose_boxes", "FLT_MIN")
            << mapBounds([](const Aabb& box) { return Aabb{box.min, glm::max(box.max, 1e-38f)}; });
        addExpectation("min from 0", "loose_boxes", "no min is above 0")
            << mapBounds([](const Aabb& box) { return Aabb{glm::min(box.min, 0.0f), box.max}; });
        addExpectation("both from 0", "loose_boxes", "extend to the origin")
            << mapBounds([](const Aabb& box) { return computeUnion(box, {Vec3(0), Vec3(0)}); });
        addExpectation("padding", "loose_boxes", "padded by 0.05 on")
            << mapBounds([](const Aabb& box) { return Aabb{box.min - 0.05f, box.max + 0.05f}; });
        addExpectation("scaling", "loose_boxes", "padded by 25%") << mapBounds(
            [](const Aabb& box) { return Aabb{box.min - box.size() / 4.0f, box.max + box.size() / 4.0f}; });
        addExpectation("one axis", "loose_boxes", "only on the Y axis")
            << mapBounds([](const Aabb& box) { return Aabb{{box.min.x, -4, box.min.z}, box.max}; });
        addExpectation("no Z", "unused_axis", "never split along Z") << FaultyBuilder{.axisCount = 2};
        addExpectation("only X", "unused_axis", "only along X") << FaultyBuilder{.axisCount = 1};
        addExpectation("unsorted", "poor_splits", "not sorted") << FaultyBuilder{.sortsTriangles = false};
        addExpectation("unbalanced", "poor_splits", "on one side") << FaultyBuilder{.leftFraction = 0.1};
        addExpectation("max depth", "oversized_leaves", "at level 4") << FaultyBuilder{.maxDepth = 4};
        addExpectation("straddlers", "duplicate_references") << FaultyBuilder{.duplicatesStraddlers = true};
        addExpectation("single children", "needless_depth") << FaultyBuilder{.wrapsChildren = true};
    }

    void diagnoseTreeNamesBuilderBug()
    {
        QFETCH(const FaultyBuilder, builder);
        const SharedMesh mesh = makeScene();
        verifyDiagnosis(importTestTree(mesh, builder.build(*mesh)));
    }

    void diagnoseTreeDoesNotAccuseImportedCorrectTree_data()
    {
        addBuilderRows({"bvh-sweep", "bvh-midpoint", "bvh-median", "bvh-morton", "bvh-ploc", "bvh-spatial",
                        "kd-sah", "kd-binned"});
    }

    void diagnoseTreeDoesNotAccuseImportedCorrectTree()
    {
        QFETCH(const std::string, builder);
        const SharedMesh mesh = makeRandomTriangles(1000);
        for (const Diagnostic& diagnostic :
             diagnoseTree(importTestTree(mesh, buildTestTree(mesh, builder)->accelerator), m_progress)
                 .diagnostics)
            QVERIFY2(diagnostic.kind >= DiagnosticKind::SuboptimalSplit,
                     diagnostic.message.toEnglish().c_str());
    }

    void diagnoseTreeNamesKdTreeBug_data()
    {
        addExpectationColumns();
        QTest::addColumn<BuildSettings>("settings");
        addExpectation("max depth", "oversized_leaves", "at level 4") << BuildSettings{.maxDepth = 4};
        addExpectation("correct", "") << BuildSettings();
    }

    void diagnoseTreeNamesKdTreeBug()
    {
        QFETCH(const BuildSettings, settings);
        const SharedMesh mesh = makeScene();
        verifyDiagnosis(importTestTree(mesh, buildTestTree(mesh, "kd-midpoint", settings)->accelerator));
    }

    void remediesYieldValidTreesOnPathologicalMeshes_data()
    {
        QTest::addColumn<SharedMesh>("mesh");
        QTest::addColumn<QByteArray>("builder");
        for (const auto& [name, mesh] : makePathologicalMeshes(150))
            for (const char* builder : {"bvh-median", "kd-cycle"})
                QTest::addRow("%s, %s", name, builder) << mesh << QByteArray(builder);
    }

    void remediesYieldValidTreesOnPathologicalMeshes()
    {
        QFETCH(const SharedMesh, mesh);
        QFETCH(const QByteArray, builder);
        const Tree tree = importTestTree(
            mesh, buildTestTree(mesh, builder.constData(), {.leafSize = 1, .maxDepth = 6})->accelerator);
        for (const Diagnostic& diagnostic : diagnoseTree(tree, m_progress).diagnostics) {
            const Remedy remedy = diagnostic.remedy.value_or(Remedy());
            QVERIFY(remedy.gain() > 0);
            QVERIFY(validateTree(applyRemedy(tree, remedy), m_progress).isValid());
        }
    }

    void diagnoseTreeFindsBugDespiteHugeGround()
    {
        const SharedMesh mesh = makeScene({{{-1e4f, -4, -1e4f}, {1e4f, -4, -1e4f}, {0, -4, 1e4f}}});
        const Diagnosis diagnosis =
            diagnoseTree(importTestTree(mesh, FaultyBuilder{.maxDepth = 3}.build(*mesh)), m_progress);
        QCOMPARE(diagnosis.outlierCount, 1U);
        QCOMPARE(diagnosis.diagnostics.at(0).kind, DiagnosticKind::OversizedLeaves);
    }

    void diagnoseTreeNamesSettingOrSceneCause_data()
    {
        addExpectationColumns();
        QTest::addColumn<SharedMesh>("mesh");
        QTest::addColumn<QByteArray>("builder");
        QTest::addColumn<int>("leafSize");
        const QByteArray binned = "bvh-binned";
        addExpectation("default", "") << makeScene() << binned << 4;
        addExpectation("leaf size", "oversized_leaves", "Leaf size = 64") << makeScene() << binned << 64;
        addExpectation("cables", "slivers", "“extra” (40 triangles)")
            << makeScene(makeCables()) << binned << 4;
        addExpectation("stack", "duplicate_triangles", "“extra” (99 triangles)")
            << makeScene({100, {{-3, -3, 1}, {-2, -3, 2}, {-3, -2, 2}}}) << QByteArray("kd-sah") << 4;
        addExpectation("stray triangle", "outliers", "“extra” (1 triangle)")
            << makeScene({{{1e5f, 1e5f, 1e5f}, {1e5f, 1e5f, 2e5f}, {2e5f, 1e5f, 1e5f}}})
            << QByteArray("kd-sah") << 4;
    }

    void diagnoseTreeNamesSettingOrSceneCause()
    {
        QFETCH(const SharedMesh, mesh);
        QFETCH(const QByteArray, builder);
        QFETCH(const int, leafSize);
        verifyDiagnosis(*buildTestTree(mesh, builder.constData(), {.leafSize = leafSize}));
    }

    void diagnoseTreeOffersRefitForUndersizedBox()
    {
        const SharedMesh mesh = makeScene();
        Bvh bvh = FaultyBuilder().build(*mesh);
        bvh.nodes[1].box.max -= 0.5f;
        const Tree tree = importTestTree(mesh, bvh);
        const Diagnostic diagnostic = diagnoseTree(tree, m_progress).diagnostics.at(0);
        QCOMPARE(diagnostic.kind, DiagnosticKind::ValidationError);
        QVERIFY(diagnostic.remedy);
        QCOMPARE(computeSahCost(applyRemedy(tree, diagnostic.remedy.value_or(Remedy()))),
                 computeSahCost(importTestTree(mesh, FaultyBuilder().build(*mesh))));
    }

    void diagnoseTreeLocatesMissingTriangle()
    {
        const SharedMesh mesh = makeScene();
        Bvh bvh = FaultyBuilder().build(*mesh);
        BvhNode& leaf = bvh.nodes.back();
        --leaf.count;
        const uint32_t triangle = bvh.primIndices[leaf.first + leaf.count];
        const Tree tree = importTestTree(mesh, bvh);
        const Diagnostic diagnostic = diagnoseTree(tree, m_progress).diagnostics.at(0);
        QCOMPARE(diagnostic.triangles, std::vector{triangle});
        QCOMPARE(diagnostic.objects, std::vector<std::string>{"cloud"});
        QVERIFY(diagnostic.node > 0U && !diagnostic.remedy);
    }

    void splitRegretLocatesEditedSplit()
    {
        const auto original = buildTestTree(makeScene(), "bvh-binned");
        const NodeView node = findNodePath(*original, "/0").back();
        const Tree edited =
            resplitNode(*original, node, {1, glm::mix(node.box.min.y, node.box.max.y, 0.05f)}, m_progress);
        const SplitRegret regret =
            computeSplitRegret(*edited.mesh, edited.accelerator, SahDomain(*edited.mesh), 64, m_progress);
        const double excessCost = computeSahCost(edited) - computeSahCost(*original);
        QVERIFY(excessCost > 0.1);
        QCOMPARE(std::ssize(regret.levels), edited.depth() + 1);
        QCOMPARE(regret.levels[1].maxRegretNode, findNodePath(edited, "/0").back().index);
        for (const LevelRegret& level : regret.levels)
            QVERIFY(std::abs(level.regret - (level.level == 1 ? excessCost : 0)) < 1e-3);
    }

    void sceneCostsChargeLargeTriangleForItsLeaf()
    {
        // One leaf, with triangles whose bounds have areas 1 and 9.
        Mesh mesh = *makeTriangleSoup(2, [](uint32_t index, Random&) {
            return Triangle{{0, 0, 0}, {1 + 2 * index, 0, 0}, {0, 1 + 2 * index, 0}};
        });
        mesh.objects = {{"small", 0}, {"large", 1}};
        const TriangleTestCounts testCounts{{0, 3}, {1, 1}};
        const SceneCosts costs = computeSceneCosts(
            *buildTestTree(std::make_shared<const Mesh>(mesh), "bvh-binned"), {}, testCounts, m_progress);
        QCOMPARE(costs.objects.at(0).object, "large");
        QCOMPARE(float(costs.objects[0].sahFraction), 0.9f);
        QCOMPARE(costs.objects[0].testCount, 1U);
        QCOMPARE(costs.testCount, 4U);
        QCOMPARE(costs.triangles.at(0).triangle, 1U);
    }

    void splitEdgesPreservesAreaAndOtherObjects()
    {
        const SharedMesh mesh = makeScene(makeCables());
        const MeshRepair repair{MeshRepair::Kind::SplitEdges, {"extra"}, 0.5};
        const Mesh result = repairMesh(*mesh, repair, m_progress);
        QVERIFY(std::abs(result.area() / mesh->area() - 1) < 1e-4);
        QCOMPARE(result.objects.at(1).firstTriangle, 1500U);
        QVERIFY(result.triangleCount() <= mesh->triangleCount() + estimateAddedTriangleCount(*mesh, repair));
        for (uint32_t index = 0; index < result.triangleCount(); ++index)
            QVERIFY(getMaxComponent(result.getTriangle(index).bounds().size()) <= 0.5f);
        VERIFY_CONTAINS(captureErrorMessage(
                            [&] { repairMesh(*mesh, {MeshRepair::Kind::SplitEdges, {}, 1e-9}, m_progress); }),
                        "more than the limit");
    }
};

} // namespace raygrove

int diagnosis_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::DiagnosisTest>(argc, argv);
}

#include "diagnosis_test.moc"
