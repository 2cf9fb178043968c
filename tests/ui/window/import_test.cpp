// Opens the files that a user's renderer writes: trees and hit tables.
#include "core/io/ray_file.h"
#include "core/io/tree_file.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"
#include "tests/ui/window/driver.h"

#include <format>

namespace raygrove {

class ImportTest : public WindowTest {
    Q_OBJECT

    SharedMesh getSceneMesh() const { return document().findValue({"scene", "mesh"})->as<Mesh>(); }

    void openTree(const char* builder, const QString& fileName)
    {
        waitUntilIdle();
        writeTree(*buildTestTree(getSceneMesh(), builder), {directory->filePath(fileName)}, Progress());
        window->fileController().open(directory->filePath(fileName));
        WAIT_VERIFY(graph().find("tree_file") &&
                    getParameter("tree_file", "path").toString().endsWith(fileName));
        waitUntilIdle();
    }

    QStringList getSourceIds(const Socket& input) const
    {
        QStringList ids;
        for (const Socket& source : graph().findSources(input))
            ids += source.node;
        return ids;
    }

    QStringList getHeatmapTreeIds() const
    {
        return getSourceIds({"bvh_heatmap", "tree"}) + getSourceIds({"kd_heatmap", "tree"});
    }

private Q_SLOTS:
    void initTestCase() { qputenv("RAYGROVE_NO_OPENGL", "1"); }

    void treeFileIsShownBesideBuiltTreeOfItsKind()
    {
        openTree("bvh-median", "mine.rgtree");
        QCOMPARE(getHeatmapTreeIds(), QStringList({"bvh", "tree_file"}));
        QCOMPARE(getSourceIds({"statistics", "trees"}), QStringList({"bvh", "kd", "tree_file"}));
        QCOMPARE(document().inspection()->inspectedTree->label().toEnglish(), "mine.rgtree");

        openTree("kd-midpoint", "mine.json");
        QCOMPARE(getHeatmapTreeIds(), QStringList({"tree_file", "kd"}));
        QCOMPARE(getSourceIds({"selection", "trees"}), QStringList({"tree_file", "kd"}));
        document().undo();
        document().undo();
        QCOMPARE(getHeatmapTreeIds(), QStringList({"bvh", "kd"}));
    }

    void hitTableOfSavedRaysShowsWrongPixelsAndReloads()
    {
        waitUntilIdle();
        queueDialogResponses({directory->filePath("rays.csv")});
        runCommand("Save Camera Rays");
        WAIT_VERIFY(!directory->readFile("rays.csv").isEmpty());
        const std::vector<Ray> rays = parseRays(directory->readFile("rays.csv"), {});
        QCOMPARE(rays.size(), 320U * 200);
        const std::vector<Hit> hits = traceRays(*buildTestTree(getSceneMesh(), "kd-sah"), rays);
        const auto writeHits = [&](int firstIndex) {
            QByteArray text = "triangle,t\n";
            for (const Hit& hit : hits)
                text += hit ? std::format("{},{}\n", hit.triangle + firstIndex, hit.t).c_str() : "-1,inf\n";
            return directory->writeFile("hits.csv", text);
        };
        const auto getVerdict = [&] {
            const Value* table = document().findValue({"hit_file", "table"});
            return table ? QString::fromStdString(table->summary.toEnglish()) : QString();
        };

        queueDialogResponses({writeHits(1)});
        runCommand("Check Hit Table");
        WAIT_VERIFY(getVerdict().contains("numbered from 1"));
        waitUntilIdle();
        QCOMPARE(getSourceIds({getViewport().viewerId(), "views"}), QStringList{"hit_file"});
        const QRectF image = getViewport().frame().hitRegions.handles.at(0).shape.boundingRect();
        clickMouse(getViewport(), image.center());
        WAIT_VERIFY(document().inspection() && document().inspection()->ray);
        QVERIFY(glm::dot(glm::normalize(document().inspection()->ray.value_or(Ray()).direction),
                         glm::normalize(rays[100 * 320 + 160].direction)) > 0.9999f);

        const size_t nodeCount = graph().nodes.size();
        window->fileController().open(writeHits(0));
        WAIT_COMPARE(getVerdict(), "All 64,000 hits match.");
        QCOMPARE(graph().nodes.size(), nodeCount);
    }
};

} // namespace raygrove

int import_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ImportTest, QApplication>(argc, argv);
}

#include "import_test.moc"
