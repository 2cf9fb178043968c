// Reads generated mesh files, and describes the result as text for data-driven tests.
#pragma once

#include "core/io/mesh/mesh_file.h"
#include "tests/support/files.h"

#include <cmath>

namespace raygrove {

inline QByteArray replaceAll(QByteArray text, const QByteArray& pattern, const QByteArray& replacement)
{

    return text.replace(pattern, replacement);
}

/// Formats `point` as "x y z", rounded to three decimals.
inline QString formatPoint(const DVec3& point)
{
    const DVec3 rounded = glm::round(point * 1e3) / 1e3 + 0.0;
    return QString("%1 %2 %3").arg(rounded.x).arg(rounded.y).arg(rounded.z);
}

class MeshReadingFixture {
public:
    TemporaryDirectory directory;

    Mesh readBytes(const QString& extension, const QByteArray& bytes) const
    {
        Progress progress;
        return readMesh(directory.writeFile("scene." + extension, bytes), progress);
    }

    /// Returns "2 triangles, area 2, 0 0 0 to 2 1 0" followed by "; " and each import note, or the error
    /// message without the directory.
    QString describeFile(const QString& extension, const QByteArray& bytes) const
    try {
        const Mesh mesh = readBytes(extension, bytes);
        QString description = QString("%1 triangles, area %2, %3 to %4")
                                  .arg(mesh.triangleCount())
                                  .arg(mesh.area(), 0, 'g', 3)
                                  .arg(formatPoint(DVec3(mesh.bounds.min) + mesh.offset),
                                       formatPoint(DVec3(mesh.bounds.max) + mesh.offset));
        for (const Text& note : mesh.importNotes.messages())
            description += "; " + QString::fromStdString(note.toEnglish());
        return description;
    } catch (const Error& error) {
        return QString(error.what()).remove(directory.filePath("scene." + extension) + ": ");
    }
};

/// Adds the columns "bytes" and "expected", and a row for each (name, bytes, expected).
inline void addFileRows(std::initializer_list<std::tuple<const char*, QByteArray, QString>> rows)
{
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("expected");
    for (const auto& [name, bytes, expected] : rows)
        QTest::newRow(name) << bytes << expected;
}

} // namespace raygrove
