#include "core/io/tree_file.h"
#include "tests/support/files.h"
#include "tests/support/instanced_scenes.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"
#include "tests/support/verification.h"

#include "core/analysis/tree_statistics.h"

namespace raygrove {

class TwoLevelFileTest : public QObject {
    Q_OBJECT

    Progress m_progress;
    TemporaryDirectory m_directory;

private Q_SLOTS:
    void exportedTreeReadsBack_data()
    {
        QTest::addColumn<int>("rebraidFactor");
        QTest::addColumn<bool>("usesObjects");
        QTest::addColumn<double>("offset");
        QTest::addColumn<QString>("fileName");
        for (const char* name : {"tree.json", "tree.rgtree"}) {
            QTest::addRow("instances, %s", name) << 1 << false << 0.0 << name;
            QTest::addRow("rebraided, %s", name) << 4 << false << 0.0 << name;
            QTest::addRow("objects, %s", name) << 2 << true << 0.0 << name;
            QTest::addRow("far from the origin, %s", name) << 2 << false << 1e7 << name;
        }
    }

    void exportedTreeReadsBack()
    {
        QFETCH(const int, rebraidFactor);
        QFETCH(const bool, usesObjects);
        QFETCH(const double, offset);
        QFETCH(const QString, fileName);
        const auto mesh = std::make_shared<const Mesh>(
            transformMesh(*makeRandomScene({makeRandomTriangles(80), makeRandomTriangles(30, 2)}, 12, 1),
                          DVec3(1), DVec3(0), DVec3(offset), m_progress));
        const auto tree = buildTestTree(
            mesh, "tlas", {.rebraidFactor = rebraidFactor, .usesObjectsAsInstances = usesObjects});
        writeTree(*tree, {m_directory.filePath(fileName)}, m_progress);
        const auto imported =
            std::make_shared<const Tree>(parseTree(m_directory.readFile(fileName), "tree", mesh, m_progress));
        QCOMPARE(verifyTestTree(imported, 200).failures.size(), 0U);
        QCOMPARE(float(computeTreeStatistics(*imported, m_progress).total.sahCost),
                 float(computeTreeStatistics(*tree, m_progress).total.sahCost));
    }

    void binaryFileOfWrongSizeIsRejected_data()
    {
        QTest::addColumn<int>("size");
        QTest::addColumn<QString>("expected");
        // The TLAS and the BLAS each have 48 + 32 + 4 bytes. Between them are 16 of counts, 100 of an
        // instance and 8 of an entry.
        QTest::newRow("complete") << 292 << "(no error)";
        QTest::newRow("no counts") << 84 << "has 84 bytes, but its header requires 100";
        QTest::newRow("partial instance") << 150 << "has 150 bytes, but its header requires 200";
        QTest::newRow("partial BLAS") << 291 << "BLAS 0: the file has 83 bytes, but its header requires 84";
        QTest::newRow("trailing byte") << 293 << "has 293 bytes, but its header requires 292";
    }

    void binaryFileOfWrongSizeIsRejected()
    {
        QFETCH(const int, size);
        QFETCH(const QString, expected);
        const SharedMesh mesh = makeUnitTriangles({{0, 0, 0}});
        writeTree(*buildTestTree(mesh, "tlas"), {m_directory.filePath("single.rgtree")}, m_progress);
        const QByteArray bytes = m_directory.readFile("single.rgtree").leftJustified(size, 0, true);
        VERIFY_CONTAINS(captureErrorMessage([&] { parseTree(bytes, "tree", mesh, m_progress); }), expected);
    }

    void faultIsNamed_data()
    {
        QTest::addColumn<QString>("pattern");
        QTest::addColumn<QString>("replacement");
        QTest::addColumn<QString>("expected");
        QTest::newRow("valid") << "tlas" << "tlas" << "(no error)";
        QTest::newRow("small TLAS box")
            << "[3,1,0]" << "[2.5,1,0]" << "Instance 1 extends 0.5 outside TLAS node 0.";
        QTest::newRow("small BLAS box")
            << "[1,1,0]" << "[1,0.5,0]" << "BLAS 0: Triangle 0 extends 0.5 outside its leaf";
        QTest::newRow("missing instance")
            << "[0,1]" << "[0]" << "Instance 1, or a part of its BLAS, is in no leaf";
        QTest::newRow("wrong transform")
            << "0,0,2," << "0,0,3," << "The transform of instance 1 (instance 1) differs";
        QTest::newRow("unknown entry") << "[0,1]" << "[0,2]" << "entry 2 is not in the file";
        QTest::newRow("unknown BLAS")
            << "{'blas': 0}" << "{'blas': 1}" << "instance 0 has a BLAS 1 that is not in the file";
        QTest::newRow("too few instances")
            << "{'blas': 0}," << "" << "instance count is 1, but the scene's is 2";
        QTest::newRow("unknown BLAS node")
            << "'blases'" << "'entries': [[0,0],[1,5]], 'blases'" << "entry 1 has an instance or a BLAS node";
    }

    void faultIsNamed()
    {
        QFETCH(const QString, pattern);
        QFETCH(const QString, replacement);
        QFETCH(const QString, expected);
        QString json = "{'format': 'raygrove-tree', 'version': 2, 'kind': 'tlas',"
                       "'nodes': [{'min': [0,0,0], 'max': [3,1,0], 'entries': [0,1]}],"
                       "'instances': [{'blas': 0}, {'blas': 0, 'transform': [1,0,0,2, 0,1,0,0, 0,0,1,0]}],"
                       "'blases': [{'nodes': [{'min': [0,0,0], 'max': [1,1,0], 'triangles': [0]}]}]}";
        const SharedMesh mesh = makeInstancedScene({makeUnitTriangles({{0, 0, 0}})}, 2, [](size_t index) {
            return glm::translate(glm::dmat4(1), {2.0 * index, 0, 0});
        });
        const QByteArray bytes = json.replace(pattern, replacement).replace('\'', '"').toUtf8();
        VERIFY_CONTAINS(captureErrorMessage([&] {
                            if (const Tree tree = parseTree(bytes, "tree.json", mesh, m_progress);
                                !tree.validation.isValid())
                                throw Error(tree.validation.errors.front().message);
                        }),
                        expected);
    }
};

} // namespace raygrove

int two_level_file_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TwoLevelFileTest>(argc, argv);
}

#include "two_level_file_test.moc"
