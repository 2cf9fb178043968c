#include "core/analysis/diagnostics.h"
#include "core/analysis/probe_rays.h"
#include "core/analysis/statistics.h"
#include "core/analysis/verification.h"
#include "core/io/ray_file.h"
#include "core/io/tree_file.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"
#include "tests/support/verification.h"
#include <ranges>

namespace raygrove {

class TreeFileTest : public QObject {
    Q_OBJECT

    Progress m_progress;
    TemporaryDirectory m_directory;
    SharedMesh m_twoTriangleMesh = makeUnitTriangles({{0, 0, 0}, {2, 0, 0}});

    /// `nodes` is JSON with single quotes, which are converted to double quotes before parsing.
    Tree parseNodes(const QByteArray& nodes, const SharedMesh& mesh, const QByteArray& kind = "bvh")
    {
        return parseTree(QByteArray("{'format': 'raygrove-tree', 'version': 1, 'kind': '" + kind +
                                    "', 'nodes': [" + nodes + "]}")
                             .replace('\'', '"'),
                         "tree.json", mesh, m_progress);
    }

    QString validateWithReplacement(const char* pattern, const char* replacement)
    {
        QByteArray nodes = "{'min': [0,0,0], 'max': [3,1,0], 'children': [2,1]}, {'min': [0,0,0], 'max': "
                           "[1,1,0], 'triangles': [0]},"
                           "{'min': [2,0,0], 'max': [3,1,0], 'triangles': [1], 'note': 'x'}";
        QStringList messages;
        for (const ValidationError& error :
             parseNodes(nodes.replace(pattern, replacement), m_twoTriangleMesh).validation.errors)
            messages += error.message.toEnglish().c_str();
        return messages.join(' ');
    }

    QByteArray exportTree(const Tree& tree)
    {
        writeTree(tree, {m_directory.filePath("tree.json")}, m_progress);
        return m_directory.readFile("tree.json");
    }

    /// Reformats every floating-point literal in `text` with the printf format string `format`.
    static QByteArray reformatNumbers(const QString& text, const char* format)
    {
        QString result;
        qsizetype position = 0;
        for (const QRegularExpressionMatch& match :
             QRegularExpression(R"(-?\d+\.\d+(e[-+]\d+)?)").globalMatch(text)) {
            result += text.mid(position, match.capturedStart() - position) +
                      QString::asprintf(format, match.captured().toDouble());
            position = match.capturedEnd();
        }
        return (result + text.mid(position)).toUtf8();
    }

    /// Returns random triangles of extent `scale` offset by `center`, plus a ground triangle 20,000 units
    /// wide.
    static SharedMesh makeModelOnGround(float scale, Vec3 center = Vec3(0))
    {
        const SharedMesh model = makeRandomTriangles(300, 1, scale);
        return makeTriangleSoup(301, [&](uint32_t index, Random&) {
            if (index == 300)
                return Triangle{{-1e4f, -1, -1e4f}, {1e4f, -1, -1e4f}, {0, -1, 1e4f}};
            const auto [a, b, c] = model->getTriangle(index);
            return Triangle{a + center, b + center, c + center};
        });
    }

    static int64_t countErrors(const Tree& tree, ValidationErrorKind kind)
    {
        return tree.validation.errorCounts[std::to_underlying(kind)];
    }

private Q_SLOTS:
    void exportRoundTripPreservesTraversalStats_data()
    {
        QTest::addColumn<QString>("builder");
        for (const std::string& builder : getSingleLevelBuilderNames())
            QTest::newRow(builder.c_str()) << QString::fromStdString(builder);
    }

    void exportRoundTripPreservesTraversalStats()
    {
        QFETCH(const QString, builder);
        Mesh offsetMesh = *makeRandomTriangles(300);
        offsetMesh.offset = {5e5, 400, 5.4e6};
        const std::vector<Ray> rays = generateTargetedRays(*makeRandomTriangles(300), 300, 1);
        for (const SharedMesh& mesh : {makeModelOnGround(1), std::make_shared<const Mesh>(offsetMesh)}) {
            const auto tree = buildTestTree(mesh, builder.toStdString(), {.branchingFactor = 4});
            const Tree importedTree = parseTree(exportTree(*tree), "tree.json", mesh, m_progress);
            QVERIFY(!importedTree.needsGenericTraversal());
            QCOMPARE(importedTree.depth(), tree->depth());
            QVERIFY(traceRays(importedTree, rays) == traceRays(*tree, rays));
            // Brute force is exported as a single leaf, whose AABB test changes the traversal statistics, and
            // a grid as a KD-tree, which has no DDA.
            for (const Ray& ray :
                 rays | std::views::take(builder == "brute" || builder == "grid" ? 0 : rays.size()))
                QVERIFY(computeTraversalStats(importedTree, ray) == computeTraversalStats(*tree, ray));
        }
    }

    void roundedDumpIsValidAndFindsEveryHit_data() { exportRoundTripPreservesTraversalStats_data(); }

    void roundedDumpIsValidAndFindsEveryHit()
    {
        QFETCH(const QString, builder);
        for (const SharedMesh& mesh : {makeRandomTriangles(300), makeModelOnGround(1, {1000, 0, 0})}) {
            const QByteArray exactJson =
                exportTree(*buildTestTree(mesh, builder.toStdString(), {.maxDepth = 24}));
            for (const char* format : {"%g", "%f", "%.3f", "%.9g"}) {
                const auto importedTree = std::make_shared<const Tree>(
                    parseTree(reformatNumbers(exactJson, format), "tree.json", mesh, m_progress));
                const VerificationResult result = verifyTestTree(importedTree, 400);
                QCOMPARE(result.failures.empty() ? "" : format + result.failures.front().toEnglish(), "");
            }
        }
    }

    void collapsedBoxesInLargeSceneAreInvalid()
    {
        const SharedMesh mesh = makeModelOnGround(0.03f);
        Bvh bvh = *buildTestTree(mesh, "bvh-sweep", {.leafSize = 1})->accelerator.getIf<Bvh>();
        float maxExtent = 0;
        for (BvhNode& node : bvh.nodes) {
            if (node.isLeaf() && node.box.size().x < 1) {
                maxExtent = std::max(maxExtent, getMaxComponent(node.box.size()));
                node.box.max = node.box.min;
            }
        }
        const QByteArray text = exportTree(importTestTree(mesh, bvh));
        const Tree tree = parseTree(text, "tree.json", mesh, m_progress);
        QCOMPARE(countErrors(tree, ValidationErrorKind::UncoveredTriangle), 300);
        QCOMPARE(tree.validation.maxShortfall, maxExtent);
        const VerificationResult result = verifyTestTree(
            std::make_shared<const Tree>(parseTree(text, "tree.json", mesh, m_progress, 0.1)), 400);
        QCOMPARE(result.failures.empty() ? "" : result.failures.front().toEnglish(), "");
    }

    void errorCountsIncludeUnstoredErrors()
    {
        const Tree tree =
            parseNodes("{'min': [0,0,0], 'max': [1,1,1], 'triangles': [-1]}", makeRandomTriangles(2500));
        QCOMPARE(countErrors(tree, ValidationErrorKind::MissingTriangle), 2500);
        QCOMPARE(countErrors(tree, ValidationErrorKind::UnknownTriangle), 1);
        QCOMPARE(tree.validation.errors.size(), 1000U);
    }

    void parseTreeAcceptsEmptyOrUnreachableNodes_data()
    {
        QTest::addColumn<QByteArray>("children");
        QTest::addColumn<QByteArray>("node");
        const auto addRow = [](const char* name, const char* children, const char* node) {
            QTest::newRow(name) << QByteArray(children) << QByteArray(node);
        };
        addRow("unreachable leaf", "2", "{'min': [0,0,0], 'max': [0,0,0], 'triangles': []}");
        addRow("unreachable garbage", "2", "{'min': [-nan,NaN,0], 'max': [0,0,0], 'children': [0,1]}");
        addRow("Python", "1,2",
               "{'min': [Infinity,Infinity,Infinity], 'max': [-Infinity,-Infinity,-Infinity], 'note': 'inf "
               "\\'nan'}");
        addRow("printf", "1,2", "{'min': [inf,inf,inf], 'max': [-inf,-inf,-inf], 'triangles': []}");
        addRow("JavaScript", "1,2", "{'min': [null,null,null], 'max': [null,null,null], 'triangles': []}");
        addRow("FLT_MAX", "1,2",
               "{'min': [3.40282e+38,3.40282e+38,3.40282e+38], 'max': [-1e30,-1e30,-1e30]}");
    }

    void parseTreeAcceptsEmptyOrUnreachableNodes()
    {
        QFETCH(const QByteArray, children);
        QFETCH(const QByteArray, node);
        const Tree tree = parseNodes("{'min': [0,0,0], 'max': [3,1,0], 'children': [" + children + "]}, " +
                                         node + ", {'min': [0,0,0], 'max': [3,1,0], 'triangles': [0,1]}",
                                     m_twoTriangleMesh);
        QVERIFY(!tree.needsGenericTraversal());
        QCOMPARE(computeTreeStatistics(tree, m_progress).total.sahCost, 3);
        const Ray ray{{2.2f, 0.2f, 1}, 0, {0, 0, -1}};
        QCOMPARE(traceRays(tree, std::array{ray})[0], (Hit{1, 1}));
        QCOMPARE(computeTraversalStats(tree, ray).visitedNodeCount, 2U);
    }

    void parseTreeComparesEmbeddedMeshWithInput_data()
    {
        QTest::addColumn<QByteArray>("mesh");
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* name, const QByteArray& vertex, const QByteArray& triangles,
                               const char* expected) {
            QTest::newRow(name) << "'vertices': [[1,1,0],[0,0,0],[0,1,0]," + vertex + "], 'triangles': [" +
                                       triangles
                                << QString(expected);
        };
        addRow("other diagonal, rounded", "[1,0,0]", "[3,0,2],[2,1,3]", "");
        addRow("moved vertex", "[0.99,0,0]", "[3,0,2],[2,1,3]", "it has no vertex at (1, 0, 0)");
        addRow("larger", "[3,0,0]", "[3,0,2],[2,1,3]", "it extends 1.99");
        addRow("dropped face", "[1,0,0]", "[3,0,2]", "its triangle count is 1, expected 2");
        addRow("extra face", "[1,0,0]", "[3,0,2],[2,1,3],[0,1,2]", "its area is 1.5, expected 1");
    }

    void parseTreeComparesEmbeddedMeshWithInput()
    {
        QFETCH(const QByteArray, mesh);
        QFETCH(const QString, expected);
        Mesh squareMesh{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1.000003f, 0}},
                        .triangles = {{0, 1, 2}, {0, 2, 3}}};
        squareMesh.updateBounds();
        const Tree tree = parseNodes("{'min': [0,0,0], 'max': [3,1,0], 'triangles': [0,1]}], " + mesh,
                                     std::make_shared<const Mesh>(squareMesh));
        QCOMPARE(countErrors(tree, ValidationErrorKind::MeshMismatch), int(!expected.isEmpty()));
        if (!expected.isEmpty())
            VERIFY_CONTAINS(tree.validation.errors.front().message.toEnglish().c_str(), expected);
    }

    void validationReportsEveryInjectedError()
    {
        QCOMPARE(validateWithReplacement("'x'", "'y'"), "");
        QCOMPARE(validateWithReplacement("[3,1,0], 'children'", "[2.5,1,0], 'children'"),
                 "Node 2 extends 0.5 outside its parent, node 0.");
        QCOMPARE(validateWithReplacement("[2,0,0]", "[2.25,0,0]"),
                 "Triangle 1 extends 0.25 outside its leaf, node 2.");
        QCOMPARE(validateWithReplacement("[1],", "[],"), "Triangle 1 is in no leaf.");
        QCOMPARE(validateWithReplacement("[1],", "[1,7],"),
                 "Node 2 references triangle 7, which is out of range for the mesh.");
        QCOMPARE(validateWithReplacement("[2,1]", "[2,1,9]"),
                 "Node 0 has a child 9 that is not in the file.");
        QCOMPARE(validateWithReplacement("[2,1]", "[2,1,1]"),
                 "Node 0 has a child 1 that already has a parent.");
        QCOMPARE(validateWithReplacement("'triangles': [1]", "'children': [0]"),
                 "Node 2 references its ancestor, node 0, which forms a cycle. Triangle 1 is in no leaf.");
        QCOMPARE(validateWithReplacement("[2,1]", "[2]"),
                 "Node 1 cannot be reached from the root. Triangle 0 is in no leaf.");
        QCOMPARE(parseNodes("{'min': [0,0,0], 'max': [3,1,0], 'axis': 0, 'split': 2.5, 'children': [1,2]}, "
                            "{'triangles': [0]}, {'triangles': [1]}",
                            m_twoTriangleMesh, "kd")
                     .validation.errors.at(0)
                     .message.toEnglish(),
                 "Triangle 1 extends 0.5 outside its leaf, node 2.");
    }

    void invalidTreeIsTracedUnmodified()
    {
        const Tree tree =
            parseNodes("{'min': [0,0,0], 'max': [1,1,0], 'children': [1]}, {'min': [0,0,0], 'max': "
                       "[3,1,0], 'triangles': [0,1]}",
                       m_twoTriangleMesh);
        QCOMPARE(traceRays(tree, std::array{Ray{{2.2f, 0.2f, 1}, 0, {0, 0, -1}}})[0], Hit{});
    }

    void parseTreeReportsErrorLocation()
    {
        QCOMPARE(captureErrorMessage([&] { validateWithReplacement("[1,1,0]", "[1,1]"); }),
                 "node 1: field \"max\" is missing or has an invalid type or value");
        QCOMPARE(captureErrorMessage([&] { validateWithReplacement("[1,1,0]", "[1,-nan,0]"); }),
                 "node 1: \"max\" contains NaN or null, expected a number");
        VERIFY_CONTAINS(captureErrorMessage([&] { parseNodes("\n\n{'min': [0,,0]}", m_twoTriangleMesh); }),
                        "line 3: JSON parse error");
        VERIFY_CONTAINS(captureErrorMessage([&] { parseNodes(QByteArray(100'000, '['), m_twoTriangleMesh); }),
                        "JSON parse error");
    }

    void deepTreeDoesNotOverflowStack()
    {
        QByteArray nodes;
        for (int nodeIndex = 1; nodeIndex <= 100'000; ++nodeIndex)
            nodes += "{'min': [0,0,0], 'max': [3,1,0], 'children': [" + QByteArray::number(nodeIndex) + "]},";
        const std::array trees{std::make_shared<const Tree>(
            parseNodes(nodes + "{'min': [0,0,0], 'max': [3,1,0], 'triangles': [0,1]}", m_twoTriangleMesh))};
        QCOMPARE(trees[0]->depth(), 100'000);
        QVERIFY(verifyTestTree(trees[0], 8).hasPassed());
        QCOMPARE(summarizeTrees(trees, {}, m_progress)[0].metrics.statistics.total.sahCost, 100'002.0);
        QCOMPARE(diagnoseTree(*trees[0], m_progress).diagnostics.at(0).kind, DiagnosticKind::NeedlessDepth);
    }

    void writeRaysRoundTripsExactly()
    {
        const std::vector<Ray> rays = generateTargetedRays(*makeRandomTriangles(10), 50, 1);
        writeRays(rays, {0, 0, 0}, {m_directory.filePath("rays.csv")}, m_progress);
        QCOMPARE(toBytes(parseRays(m_directory.readFile("rays.csv"), {0, 0, 0})), toBytes(rays));
    }
};

} // namespace raygrove

int tree_file_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TreeFileTest>(argc, argv);
}

#include "tree_file_test.moc"
