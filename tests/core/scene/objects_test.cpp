#include "core/scene/objects.h"
#include "tests/support/meshes.h"
#include "tests/support/run_test.h"

namespace raygrove {

class ObjectsTest : public QObject {
    Q_OBJECT

    /// Triangle i spans [i, i + 1] on the x axis. "car" has two ranges, and triangle 0 precedes every object.
    static Mesh makeScene()
    {
        Mesh mesh = *makeUnitTriangles({{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}, {5, 0, 0}});
        mesh.objects = {{"car", 1}, {"wheel / rim", 3}, {"wheel / tire", 4}, {"car", 5}};
        return mesh;
    }

private Q_SLOTS:
    void summarizeObjectsMergesRangesByName()
    {
        QCOMPARE(summarizeObjects(makeScene(), Progress()),
                 (std::vector<ObjectSummary>{{"", 1}, {"car", 3}, {"wheel / rim", 1}, {"wheel / tire", 1}}));
        QCOMPARE(summarizeObjects(*makeRandomTriangles(7), Progress()),
                 (std::vector<ObjectSummary>{{"", 7}}));
    }

    void findObjectNameReturnsEnclosingRange()
    {
        const Mesh mesh = makeScene();
        std::string names;
        for (uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle)
            names += std::string(findObjectName(mesh, triangle)) + ',';
        QCOMPARE(names, ",car,car,wheel / rim,wheel / tire,car,");
    }

    void triangleRangeBoundsCoverEveryRange()
    {
        const Aabb bounds = TriangleRanges(makeScene(), {"car"}).computeBounds(makeScene());
        QCOMPARE(bounds.min, Vec3(1, 0, 0));
        QCOMPARE(bounds.max, Vec3(6, 1, 0));
    }

    void filterObjectsKeepsFileIndices_data()
    {
        using Indices = std::vector<uint32_t>;
        QTest::addColumn<ObjectFilter>("filter");
        QTest::addColumn<Indices>("expected");
        QTest::newRow("two ranges") << ObjectFilter{.hidden = {"car"}} << Indices{0, 3, 4};
        QTest::newRow("unnamed") << ObjectFilter{.hidden = {""}} << Indices{1, 2, 3, 4, 5};
        QTest::newRow("qualified name") << ObjectFilter{.hidden = {"wheel / rim"}} << Indices{0, 1, 2, 4, 5};
        QTest::newRow("base name") << ObjectFilter{.hidden = {"wheel"}} << Indices{0, 1, 2, 5};
        QTest::newRow("isolated") << ObjectFilter{.isolated = {"car"}} << Indices{1, 2, 5};
        QTest::newRow("both") << ObjectFilter{.hidden = {"wheel / rim"}, .isolated = {"wheel"}} << Indices{4};
    }

    void filterObjectsKeepsFileIndices()
    {
        QFETCH(const ObjectFilter, filter);
        QFETCH(const std::vector<uint32_t>, expected);
        QCOMPARE(filterObjects(makeScene(), filter).fileIndices, expected);
        QVERIFY(!filter.hidesAllObjects(makeScene()));
    }

    void showObjectsKeepsSiblingsHidden()
    {
        ObjectFilter filter{.hidden = {"wheel", "car"}};
        filter.showObjects({"wheel / rim"}, makeScene());
        QCOMPARE(filter.hidden, (ObjectNames{"car", "wheel / tire"}));
    }

    void hidesAllObjectsDetectsEmptyResult()
    {
        QVERIFY((ObjectFilter{.hidden = {"", "car", "wheel"}}.hidesAllObjects(makeScene())));
        QVERIFY(ObjectFilter{.isolated = {"boat"}}.hidesAllObjects(makeScene()));
    }
};

} // namespace raygrove

int objects_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::ObjectsTest>(argc, argv);
}

#include "objects_test.moc"
