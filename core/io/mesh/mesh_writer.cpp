// Writes OBJ, PLY, STL and OFF. OpenMesh's writers are unsuitable: they require a manifold mesh and round to
// single precision.
#include "core/io/mesh/mesh_writer.h"

#include "core/base/parallel.h"

#include <QFileInfo>
#include <QtEndian>
#include <charconv>

namespace raygrove::inline io {
namespace {

/// Whether `coordinate` equals its nearest float, or the value of that float's shortest decimal
/// representation.
bool isRepresentableAsFloat(double coordinate)
{
    const auto rounded = static_cast<float>(coordinate);
    if (rounded == coordinate)
        return true;
    std::array<char, 32> text{};
    double parsed = 0;
    std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), rounded).ptr, parsed);
    return parsed == coordinate;
}

bool needsDoublePrecision(const Mesh& mesh, const Progress& progress)
{
    const auto hasPrecisionLoss = [&](size_t begin, size_t end) {
        for (size_t vertex = begin; vertex < end; ++vertex)
            if (const DVec3 position = mesh.getFilePosition(vertex); !isRepresentableAsFloat(position.x) ||
                                                                     !isRepresentableAsFloat(position.y) ||
                                                                     !isRepresentableAsFloat(position.z))
                return 1;
        return 0;
    };
    return mesh.offset != DVec3(0) ||
           std::ranges::contains(
               parallelMapChunks(mesh.filePositions.size(), 1 << 14, progress, hasPrecisionLoss), 1);
}

struct MeshWriter {
    const Mesh& mesh;
    BufferedWriter& out;
    Progress& progress;
    bool useDoublePrecision = needsDoublePrecision(mesh, progress);

    void writeElements(size_t count, const auto& writeElement) const
    {
        for (size_t index = 0; index < count; ++index) {
            writeElement(index);
            if (index % 16384 == 16383)
                progress.advance(16384.0 / (mesh.positions.size() + mesh.triangleCount()));
        }
    }

    template <class... Numbers>
    void writeLittleEndian(Numbers... numbers) const
    {
        (out.write(
             {reinterpret_cast<const char*>(std::array{qToLittleEndian(numbers)}.data()), sizeof(Numbers)}),
         ...);
    }

    /// Prints each float as the exactly equal double, since its shortest decimal representation would parse
    /// to a different value in a double-precision reader.
    void writeVertex(std::string_view keyword, size_t vertex) const
    {
        const DVec3 position = mesh.getFilePosition(vertex);
        out.print("{}{} {} {}\n", keyword, position.x, position.y, position.z);
    }

    void writeObj() const
    {
        writeElements(mesh.positions.size(), [&](size_t index) { writeVertex("v ", index); });
        auto object = mesh.objects.begin();
        writeElements(mesh.triangleCount(), [&](size_t index) {
            if (object != mesh.objects.end() && object->firstTriangle == index)
                out.print("o {}\n", QByteArray::fromStdString(object++->name).simplified().toStdString());
            const auto& [a, b, c] = mesh.triangles[index];
            out.print("f {} {} {}\n", a + 1, b + 1, c + 1);
        });
    }

    void writeOff() const
    {
        out.print("OFF\n{} {} 0\n", mesh.positions.size(), mesh.triangleCount());
        writeElements(mesh.positions.size(), [&](size_t index) { writeVertex("", index); });
        writeElements(mesh.triangleCount(),
                      [&](size_t index) { out.print("3 {}\n", fmt::join(mesh.triangles[index], " ")); });
    }

    void writePly() const
    {
        out.print("ply\nformat binary_little_endian 1.0\nelement vertex {0}\nproperty {1} x\nproperty {1} "
                  "y\nproperty {1} z\n"
                  "element face {2}\nproperty list uchar int vertex_indices\nend_header\n",
                  mesh.positions.size(), useDoublePrecision ? "double" : "float", mesh.triangleCount());
        writeElements(mesh.positions.size(), [&](size_t index) {
            const Vec3 floatPosition = mesh.positions[index];
            const DVec3 doublePosition = mesh.getFilePosition(index);
            useDoublePrecision ? writeLittleEndian(doublePosition.x, doublePosition.y, doublePosition.z)
                               : writeLittleEndian(floatPosition.x, floatPosition.y, floatPosition.z);
        });
        writeElements(mesh.triangleCount(), [&](size_t index) {
            const auto& [a, b, c] = mesh.triangles[index];
            writeLittleEndian(uint8_t{3}, a, b, c);
        });
    }

    void writeBinaryStl() const
    {
        out.print("{:80}", "Raygrove");
        writeLittleEndian(mesh.triangleCount());
        writeElements(mesh.triangleCount(), [&](size_t index) {
            const Triangle triangle = mesh.getTriangle(index);
            for (const Vec3 vector : {triangle.normal(), triangle.a, triangle.b, triangle.c})
                writeLittleEndian(vector.x, vector.y, vector.z);
            writeLittleEndian(uint16_t{0});
        });
    }

    void writeAsciiStl() const
    {
        out.print("solid\n");
        writeElements(mesh.triangleCount(), [&](size_t index) {
            const Triangle triangle = mesh.getTriangle(index);
            const Vec3 normal = triangle.normal();
            out.print("facet normal {} {} {}\nouter loop\n", normal.x, normal.y, normal.z);
            for (const uint32_t vertex : mesh.triangles[index])
                writeVertex("vertex ", vertex);
            out.print("endloop\nendfacet\n");
        });
        out.print("endsolid\n");
    }

    void writeStl() const { useDoublePrecision ? writeAsciiStl() : writeBinaryStl(); }
};

} // namespace

QStringList getWritableMeshExtensions()
{
    return {"obj", "ply", "stl", "off"};
}

void writeMesh(const Mesh& mesh, const OutputTarget& target, Progress& progress)
{
    mesh.requireFlattened();
    const QString extension = QFileInfo(target.path).suffix().toLower();
    writeOutput(target, {getWritableMeshExtensions()}, [&](BufferedWriter& out) {
        const MeshWriter writer{mesh, out, progress};
        if (extension == "obj")
            writer.writeObj();
        else if (extension == "ply")
            writer.writePly();
        else if (extension == "stl")
            writer.writeStl();
        else
            writer.writeOff();
    });
}

} // namespace raygrove::inline io
