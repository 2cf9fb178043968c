// Tests docs/examples/raygrove_tree.h, and the binary tree file that it shares with the reader.
#include "docs/examples/raygrove_tree.h"

#include "core/analysis/probe_rays.h"
#include "core/io/tree_file.h"
#include "tests/core/io/course_builders.h"
#include "tests/support/files.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <ranges>
#include <sstream>

namespace raygrove {

class TreeWriterHeaderTest : public QObject {
    Q_OBJECT

    Progress m_progress;
    TemporaryDirectory m_directory;
    SharedMesh m_mesh = makeRandomTriangles(100);

    /// Builds `m_mesh` in `layout` and writes it. Returns the builder's node count.
    size_t writeLayout(const QString& layout, const raygrove_tree::Output& output) const
    {
        using namespace course_builders;
        std::vector<Primitive> primitives = makePrimitives(*m_mesh);
        const auto pointers = primitives | std::views::transform([](Primitive& item) { return &item; }) |
                              std::ranges::to<std::vector>();
        std::vector sortedPointers = pointers;
        if (layout == "GAMES101") {
            std::deque<Games101Node> pool;
            writeGames101Bvh(output, buildGames101(sortedPointers, pool), primitives);
            return pool.size();
        }
        if (layout == "CS184") {
            std::deque<Cs184Node> pool;
            writeCs184Bvh(output, buildCs184(sortedPointers, pool), pointers);
            return pool.size();
        }
        if (layout == "The Next Week") {
            std::vector<std::shared_ptr<Hittable>> objects;
            for (const Primitive& primitive : primitives)
                objects.emplace_back(std::make_shared<Hittable>())->box = primitive.box;
            std::vector sortedObjects = objects;
            writeNextWeekBvh(output, NextWeekNode(sortedObjects), objects);
            return 127; // Six halvings of 100 objects leave 1 or 2 in each leaf.
        }
        if (layout == "Bikker" || layout == "tinybvh") {
            const TinyBvh bvh(*m_mesh);
            layout == "Bikker" ? writeBikkerBvh(output, bvh.bvhNode.data(), bvh.primIdx.data())
                               : writeTinyBvh(output, bvh);
            return bvh.bvhNode.size() - 1;
        }
        if (layout == "pbrt BVH") {
            std::vector<LinearBvhNode> nodes;
            std::vector<TaggedPointer> orderedPrimitives;
            buildLinearBvh(sortedPointers, nodes, orderedPrimitives);
            writePbrtBvh(output, nodes.data(), orderedPrimitives, pointers);
            return nodes.size();
        }
        PbrtKdTree tree;
        tree.buildNode(*m_mesh, m_mesh->bounds, std::views::iota(0, 100) | std::ranges::to<std::vector>(), 0);
        writePbrtKdTree(output, tree.nodes.data(), tree.primitiveIndices,
                        Bounds{m_mesh->bounds.min, m_mesh->bounds.max});
        return tree.nodes.size();
    }

    std::string getPath(const QString& name) const { return m_directory.filePath(name).toStdString(); }

    Tree readTree(const QString& name, const SharedMesh& mesh)
    {
        return parseTree(m_directory.readFile(name), name.toStdString(), mesh, m_progress);
    }

    /// A 48-byte header, 3 nodes of 32 bytes, 4 indices at byte 144, 4 vertices, and 2 triangles at byte 208.
    static QByteArray writeQuadTree(raygrove_tree::Format format)
    {
        const std::vector<Vec3> vertices{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
        std::ostringstream stream;
        raygrove_tree::Writer writer(stream, raygrove_tree::Kind::Bvh, format);
        writer.inner(vertices[0], vertices[3], std::array{1, 2});
        writer.leaf(vertices[0], vertices[3], std::array{0});
        writer.leaf(vertices[0], vertices[3], std::array{1});
        writer.finish(vertices, std::vector<glm::ivec3>{{0, 1, 2}, {1, 3, 2}});
        return QByteArray::fromStdString(stream.str());
    }

private Q_SLOTS:
    void layoutIsReadWithItsNodesAndHits_data()
    {
        QTest::addColumn<QString>("layout");
        QTest::addColumn<QString>("fileName");
        for (const char* layout :
             {"GAMES101", "CS184", "The Next Week", "Bikker", "tinybvh", "pbrt BVH", "pbrt KD"})
            for (const char* fileName : {"tree.json", "tree.rgtree"})
                QTest::addRow("%s, %s", layout, fileName) << layout << fileName;
    }

    void layoutIsReadWithItsNodesAndHits()
    {
        QFETCH(const QString, layout);
        QFETCH(const QString, fileName);
        const size_t nodeCount = writeLayout(layout, {getPath(fileName), "My \"SAH\"\\\n树", 0.25});
        QCOMPARE(m_directory.readFile(fileName).startsWith("RGTREE"), fileName.endsWith("rgtree"));
        const Tree tree = readTree(fileName, m_mesh);
        QVERIFY(tree.validation.isValid());
        QCOMPARE(tree.accelerator.nodeCount(), nodeCount);
        QCOMPARE(tree.label().toEnglish(), "My \"SAH\"\\ 树");
        QCOMPARE(tree.origin().spec(), "file:" + fileName.toStdString());
        QCOMPARE(tree.origin().buildSeconds(), 0.25);
        const std::vector<Ray> rays = generateRandomRays(*m_mesh, 500, 1);
        QVERIFY(traceRays(tree, rays) == traceRays(*buildTestTree(m_mesh, "brute"), rays));
    }

    void pointerCycleAndForeignPrimitiveAreReported()
    {
        using namespace course_builders;
        const SharedMesh mesh = makeUnitTriangles({{0, 0, 0}});
        Primitive foreignPrimitive;
        Games101Node leaf{{Vec3(0), Vec3(1)}, nullptr, nullptr, &foreignPrimitive};
        Games101Node root{leaf.bounds, &leaf, &root};
        raygrove_tree::writeGames101Bvh(getPath("tree.rgtree"), &root, makePrimitives(*mesh));
        const Tree tree = readTree("tree.rgtree", mesh);
        QCOMPARE(tree.label().toEnglish(), "tree.rgtree");
        QVERIFY(!tree.origin().buildSeconds());
        VERIFY_CONTAINS(tree.validation.errors.at(0).message.toEnglish().c_str(), "forms a cycle");
        VERIFY_CONTAINS(tree.validation.errors.at(1).message.toEnglish().c_str(), "triangle -1");
    }

    void unwritablePathThrows()
    {
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, writeLayout("Bikker", getPath("missing/tree.json")));
    }

    void embeddedMeshIsEqualInBothFormats()
    {
        const Tree json = parseTree(writeQuadTree(raygrove_tree::Format::Json), "a", nullptr, m_progress);
        const Tree binary = parseTree(writeQuadTree(raygrove_tree::Format::Binary), "b", nullptr, m_progress);
        QCOMPARE(binary.mesh->area(), 1.0);
        QVERIFY(binary.mesh->positions == json.mesh->positions && binary.accelerator == json.accelerator);
    }

    void binaryExportEqualsJsonExport_data() { addBuilderRows({"brute", "bvh-spatial", "kd-sah"}); }

    void binaryExportEqualsJsonExport()
    {
        QFETCH(const std::string, builder);
        auto distantMesh = std::make_shared<Mesh>(*m_mesh);
        distantMesh->offset = {4096, -8192, 0};
        for (const SharedMesh& mesh : {m_mesh, SharedMesh(distantMesh)}) {
            for (const char* name : {"export.json", "export.rgtree"})
                writeTree(*buildTestTree(mesh, builder), {m_directory.filePath(name)}, m_progress);
            const Tree tree = readTree("export.rgtree", mesh);
            QVERIFY(tree.validation.isValid());
            // JSON has the shortest decimal of each double, so it is exact too.
            QVERIFY(tree.accelerator == readTree("export.json", mesh).accelerator);
        }
    }

    void malformedBinaryFileNamesItsCause_data()
    {
        QTest::addColumn<int>("offset");
        QTest::addColumn<uint32_t>("word");
        QTest::addColumn<QString>("expected");
        QTest::newRow("text mode") << 4 << 0x0d0d4545U << "in binary mode";
        QTest::newRow("version") << 8 << 9U << "version 9";
        QTest::newRow("kind") << 12 << 7U << "\"kind\" is 7";
        QTest::newRow("real size") << 16 << 2U << "\"real_size\" is 2, expected 4 or 8";
        QTest::newRow("name size") << 20 << 8U << "has 232 bytes, but its header requires 240";
        QTest::newRow("no nodes") << 24 << 0U << "\"node_count\" is 0";
        QTest::newRow("max node count") << 24 << UINT32_MAX << "requires 137,438,953,576";
        QTest::newRow("NaN") << 80 << 0x7fc00000U << "node 1: \"min\" contains NaN";
        QTest::newRow("type") << 104 << 2U << "node 1: \"type\" is 2, expected 0 to 1";
        QTest::newRow("count") << 108 << UINT32_MAX << "children and triangles is 4294967298";
        QTest::newRow("vertex index") << 220 << 4U << "triangle 1: ";
    }

    void malformedBinaryFileNamesItsCause()
    {
        QFETCH(const int, offset);
        QFETCH(const uint32_t, word);
        QFETCH(const QString, expected);
        const QByteArray bytes =
            writeQuadTree(raygrove_tree::Format::Binary).replace(offset, 4, toBytes(std::vector{word}));
        VERIFY_CONTAINS(captureErrorMessage([&] { parseTree(bytes, "a", nullptr, m_progress); }), expected);
    }

    void truncatedBinaryFileIsRejected()
    {
        const QByteArray bytes = writeQuadTree(raygrove_tree::Format::Binary);
        for (qsizetype size = 6; size < bytes.size(); ++size)
            VERIFY_CONTAINS(
                captureErrorMessage([&] { parseTree(bytes.left(size), "a", nullptr, m_progress); }),
                QString("has %1 bytes").arg(size));
    }
};

} // namespace raygrove

int tree_writer_header_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TreeWriterHeaderTest>(argc, argv);
}

#include "tree_writer_header_test.moc"
