#include "app/table_output.h"
#include "core/nodes/sockets.h"

#include "core/scene/instances.h"
#include "core/table/table_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <format>

namespace raygrove::inline app {

namespace {

QJsonArray convertNotesToJson(const ImportNotes& notes)
{
    QJsonArray array;
    for (const ImportNote& note : notes.entries())
        array += QJsonObject{{"kind", note.key()},
                             {"count", static_cast<qint64>(note.count)},
                             {"message", QString::fromStdString(note.message().toEnglish())}};
    return array;
}

/// Counts the vertices of every instance.
qint64 countVertices(const Mesh& mesh)
{
    if (mesh.isFlattened())
        return std::ssize(mesh.positions);
    qint64 count = 0;
    for (const Instance& instance : mesh.instancing->instances)
        count += std::ssize(mesh.instancing->getPrototype(instance).positions);
    return count;
}

} // namespace

int runInfoCommand(const Options& options)
{
    Pipeline pipeline(options);
    pipeline.loadsTextures = true; // For the notes on unreadable images.
    const Value value = pipeline.evaluateOutput(pipeline.addMesh());
    const auto mesh = value.as<Mesh>();
    const DVec3 boundsMin = DVec3(mesh->bounds.min) + mesh->offset;
    const DVec3 boundsMax = DVec3(mesh->bounds.max) + mesh->offset;
    const qint64 instanceCount = mesh->instancing ? std::ssize(mesh->instancing->instances) : 1;
    QStringList objectNames;
    std::ranges::transform(value.options, std::back_inserter(objectNames), &Choice::key);

    if (options.format == "json") {
        writeStdout(QJsonDocument({{"triangles", qint64{mesh->triangleCount()}},
                                   {"instances", instanceCount},
                                   {"vertices", countVertices(*mesh)},
                                   {"area", mesh->area()},
                                   {"min", toJson(boundsMin)},
                                   {"max", toJson(boundsMax)},
                                   {"objects", QJsonArray::fromStringList(objectNames)},
                                   {"notes", convertNotesToJson(mesh->importNotes)}})
                        .toJson());
        return 0;
    }
    const auto formatPoint = [](DVec3 point) {
        return Text::fromLiteral(std::format("{:.9g}, {:.9g}, {:.9g}", point.x, point.y, point.z));
    };
    Table table{{},
                {{"", Text::tr("Mesh")},
                 {"", Text::tr("Triangles")},
                 {"", Text::tr("Instances")},
                 {"", Text::tr("Vertices")},
                 {"", Text::tr("Objects")},
                 {"", Text::tr("Area")},
                 {"", Text::tr("Bounds min")},
                 {"", Text::tr("Bounds max")}},
                {{Text::fromLiteral(mesh->name), int64_t{mesh->triangleCount()}, int64_t{instanceCount},
                  int64_t{countVertices(*mesh)}, static_cast<int64_t>(objectNames.size()), mesh->area(),
                  formatPoint(boundsMin), formatPoint(boundsMax)}},
                true};
    table.notes = mesh->importNotes.messages();
    printTable(table, options);
    return 0;
}

} // namespace raygrove::inline app
