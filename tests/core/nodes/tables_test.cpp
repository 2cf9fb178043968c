#include "core/nodes/tables/diagnostic_tables.h"
#include "core/nodes/tables/tables.h"
#include "core/table/table_text.h"
#include "tests/support/run_test.h"
#include "tests/support/trees.h"

namespace raygrove {

class TablesTest : public QObject {
    Q_OBJECT

    Progress m_progress;

private Q_SLOTS:
    void statisticsTablesDescribeColumnsAndListWarnings()
    {
        const std::array trees{buildTestTree(makeRandomTriangles(64), "bvh-median", {.maxDepth = 3})};
        const StatisticsTables tables = makeStatisticsTables(summarizeTrees(trees, {}, m_progress), {});
        QCOMPARE(tables.summary.notes.at(0).toEnglish(),
                 "BVH, object median, max depth 3: 8 leaves were terminated at the max depth.");
        QCOMPARE(tables.byLevel.rows.size(), 4U);
        QCOMPARE(std::get<int64_t>(tables.byLeafSize.rows.at(0)[1]), 8);
        for (const Column& column : tables.summary.columns)
            QVERIFY2(column.help.toEnglish().ends_with('.'), column.key.c_str());
    }

    void sweepTableMarksBestRowOfEachTree()
    {
        // Larger leaves mean fewer nodes, so the largest leaf size minimizes memory.
        const auto tree = buildTestTree(makeRandomTriangles(64), "bvh-median");
        const SweepOptions options{{{"leaf", {}, {}, {1, 16, 4}}}, {false, 1}, SweepObjective::Memory};
        const Table table =
            makeSweepTable(runSweep(std::array{tree, tree}, options, m_progress), options, {});
        QCOMPARE(table.bestRows, (std::vector<size_t>{1, 4}));
        QCOMPARE(std::get<Text>(table.rows[1].back()).toEnglish(), "★");
    }

    void sortTableRowsOrdersByValueWithEmptyCellsLast()
    {
        const auto makeRow = [](const char* name, Cell number) {
            return std::vector<Cell>{Text::fromLiteral(name), std::move(number)};
        };
        const Table table{
            .rows = {makeRow("wheel_10", 2.5), makeRow("wheel_9", {}), makeRow("Axle", int64_t{10})}};
        QCOMPARE(sortTableRows(table, 0, false), (std::vector<uint32_t>{2, 1, 0}));
        QCOMPARE(sortTableRows(table, 1, false), (std::vector<uint32_t>{0, 2, 1}));
        QCOMPARE(sortTableRows(table, 1, true), (std::vector<uint32_t>{2, 0, 1}));
    }

    void diagnosticRowsIdentifyTreesWithEqualLabels()
    {
        const auto firstTree = buildTestTree(makeRandomTriangles(10), "bvh-median");
        const auto secondTree = buildTestTree(makeRandomTriangles(20), "bvh-median");
        const Diagnostic diagnostic{.kind = DiagnosticKind::SiblingOverlap, .node = 1};
        const Table table = makeDiagnosticsTable(
            std::array{TreeDiagnosis{firstTree, {{diagnostic}}}, TreeDiagnosis{secondTree, {{diagnostic}}}});
        const auto subject = std::any_cast<RowSubject>(table.rowSubjects.at(1));
        QCOMPARE(subject.tree.lock(), secondTree);
        QCOMPARE(subject.node, 1U);
    }
};

} // namespace raygrove

int tables_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::TablesTest>(argc, argv);
}

#include "tables_test.moc"
