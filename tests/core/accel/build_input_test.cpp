#include "core/accel/builder_registry.h"
#include "core/accel/node_view.h"
#include "core/accel/tree_origin.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

#include <QObject>
#include <ranges>

namespace raygrove {

class BuildInputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void builderIndexesBoxesWithSparseIds_data() { addBuilderRows(getHierarchyBuilderNames()); }

    void builderIndexesBoxesWithSparseIds()
    {
        QFETCH(const std::string, builder);
        Random random(1);
        std::vector<PrimRef> primRefs;
        BuildInput input{Buffer<PrimRef>(300)};
        for (uint32_t index = 0; index < input.primRefs.size(); ++index) {
            const Vec3 corner = random.samplePoint({Vec3(0), Vec3(10)});
            const Aabb box{corner, corner + random.samplePoint({Vec3(0.1f), Vec3(3)})};
            input.primRefs[index] = primRefs.emplace_back(PrimRef::fromBounds(1000 + 7 * index, box));
            input.bounds.extend(box);
        }
        Progress progress;
        const Accelerator accelerator = getBuilder(builder).build(std::move(input), {}, progress);
        const auto optionalRoot = NodeView::fromRoot(accelerator);
        if (!optionalRoot)
            QFAIL("expected a hierarchy");
        const NodeView root = *optionalRoot;
        QVERIFY(!root.isLeaf());
        QCOMPARE(root.collectTriangles(),
                 primRefs | std::views::transform(&PrimRef::id) | std::ranges::to<std::vector>());

        // A point query inside a primitive must reach a leaf that references it.
        const auto isFound = [&](const PrimRef& primRef) {
            const Vec3 point = random.samplePoint(primRef.box());
            bool isReferenced = false;
            root.visitDepthFirst([&](const NodeView& node) {
                const bool isInside = !computeIntersection(node.box, {point, point}).isEmpty();
                isReferenced |= isInside && std::ranges::contains(node.triangles(), primRef.id);
                return isInside;
            });
            return isReferenced;
        };
        QCOMPARE(std::ranges::count_if(primRefs, isFound), 300);
    }

    void originFormatsLabelAndSpec_data()
    {
        QTest::addColumn<std::shared_ptr<TreeOrigin>>("origin");
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("spec");
        const auto addRow = [](const char* name, const TreeOrigin& origin, const char* label,
                               const char* spec) {
            QTest::newRow(name) << std::make_shared<TreeOrigin>(origin) << label << spec;
        };
        const TreeOrigin built(
            TreeBuild{&getBuilder("kd-sah"), {.maxDepth = 9, .binCount = 8, .emptyBonus = 0.1f}});
        const TreeOrigin imported(TreeImport{"dump.json"});
        addRow("unused setting is omitted", built, "KD-tree, exact SAH, max depth 9, empty-space bonus 0.1",
               "kd-sah:depth=9,bonus=0.1");
        addRow("large integer", TreeOrigin(TreeBuild{&getBuilder("bvh-ploc"), {.leafSize = 1'000'000}}),
               "BVH, PLOC, leaf size 1000000", "bvh-ploc:leaf=1000000");
        addRow("imported", imported, "dump.json", "file:dump.json");
        addRow("edited subtree",
               imported.derive(tree_operations::EditSplit()).derive(tree_operations::ExtractSubtree{7}),
               "dump.json, edited, node 7", "");
        addRow("renamed", built.derive(tree_operations::Rename{Text::fromLiteral("Ours")}), "Ours",
               "kd-sah:depth=9,bonus=0.1");
    }

    void originFormatsLabelAndSpec()
    {
        QFETCH(const std::shared_ptr<TreeOrigin>, origin);
        QTEST(QString::fromStdString(origin->label().toEnglish()), "label");
        QTEST(QString::fromStdString(origin->spec()), "spec");
    }

    void builderNamesOnlyDeclaredSettings_data() { addBuilderRows(getHierarchyBuilderNames()); }

    void builderNamesOnlyDeclaredSettings()
    {
        QFETCH(const std::string, builder);
        std::vector keys = getBuilder(builder).settingKeys;
        std::erase_if(keys, [](std::string_view key) { return key == "device" || findBuildSetting(key); });
        QCOMPARE(keys.size(), 0U);
    }
};

} // namespace raygrove

int build_input_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::BuildInputTest>(argc, argv);
}

#include "build_input_test.moc"
