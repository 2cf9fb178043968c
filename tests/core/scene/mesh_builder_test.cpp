#include "core/scene/mesh_builder.h"
#include "tests/support/run_test.h"

#include <QObject>

#include <cmath>

namespace raygrove {

class MeshBuilderTest : public QObject {
    Q_OBJECT

    Progress m_progress;

    static QString joinNotes(const ImportNotes& notes)
    {
        QStringList messages;
        for (const Text& message : notes.messages())
            messages += QString::fromStdString(message.toEnglish());
        return messages.join('\n');
    }

private Q_SLOTS:
    void importNotesSumCountsAndLimitSubjects()
    {
        ImportNotes notes;
        notes.add(ImportNoteKind::Points, 0);
        for (int index = 0; index < 16; ++index)
            notes.add(ImportNoteKind::MissingFiles, 1, Text::fromCount(index / 2));
        notes.add(ImportNoteKind::Lines, 1000);
        notes.merge(ImportNotes(notes));
        QCOMPARE(joinNotes(notes),
                 "Lines skipped: 2,000\nMissing or unreadable files: 32 (0, 1, 2, 3, 4, 5, …)");
    }

    void buildNotesLinesPointsAndUnusedNanVertices()
    {
        MeshBuilder builder;
        builder.positions = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {NAN, 0, 0}, {1e300, 0, 0}};
        builder.addFace(std::array{0U, 1U});
        builder.addFace(std::array{2U});
        builder.addTriangle(0, 1, 2);
        const Mesh mesh = std::move(builder).build(m_progress);
        QCOMPARE(mesh.area(), 3.0);
        QCOMPARE(mesh.positions[3], Vec3(0));
        QCOMPARE(joinNotes(mesh.importNotes),
                 "Lines skipped: 1\nPoints skipped: 1\nUnused NaN or infinite vertices ignored: 2");
    }

    void buildRecentersMapCoordinatesDespiteVertexAtOrigin()
    {
        MeshBuilder builder;
        builder.positions = {
            {5e5 + 0.1, 54e5 + 0.1, 4}, {5e5 + 0.3, 54e5 + 0.1, 4}, {5e5 + 0.1, 54e5 + 0.24, 4}, {0, 0, 0}};
        builder.addTriangle(0, 1, 2);
        builder.addTriangle(0, 1, 3);
        const Mesh mesh = std::move(builder).build(m_progress);
        QVERIFY(std::abs(mesh.getTriangle(0).area() - 0.014) < 1e-7);
        QCOMPARE(DVec3(mesh.positions[3]) + mesh.offset, DVec3(0));
    }

    void buildKeepsOriginOfSmallObjectInLargeScene()
    {
        MeshBuilder builder;
        builder.positions = {{200.1, 0, 0}, {200.3, 0, 0}, {200.1, 0.2, 0}, {-500, 0, 0}};
        builder.addTriangle(0, 1, 2);
        builder.addTriangle(0, 2, 3);
        QCOMPARE(std::move(builder).build(m_progress).offset, DVec3(0));
    }
};

} // namespace raygrove

int mesh_builder_test(int argc, char** argv)
{
    return raygrove::runTest<raygrove::MeshBuilderTest>(argc, argv);
}

#include "mesh_builder_test.moc"
