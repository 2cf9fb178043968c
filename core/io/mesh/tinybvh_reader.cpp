// Reads tinybvh's .bin meshes: a 32-bit triangle count, then three vertices per triangle. A vertex is three
// floats and a 32-bit word that may hold a color.
#include "core/io/mesh/mesh_readers.h"
#include "core/scene/corner_attributes.h"
#include "core/scene/texture.h"

#include <QtEndian>
#include <algorithm>

namespace raygrove::inline io {

namespace {

/// tinybvh's sample meshes have 0x00RRGGBB in the fourth word. Other writers leave zero or a float there.
void applyVertexColors(Mesh& mesh, std::vector<uint32_t> words)
{
    if (const uint32_t maxWord = std::ranges::max(words); maxWord == 0 || maxWord > 0xffffff)
        return;
    if (std::ranges::count(words, words.front()) == std::ssize(words)) {
        mesh.objects = {{.material = {unpackSrgb(words.front())}}};
    } else {
        mesh.objects = {{.material = {.color = Vec3(1), .usesVertexColors = true}}};
        mesh.attributes = shareAttributes({.colors = std::move(words)});
    }
}

} // namespace

Mesh readTinyBvh(const MeshSource& source, Progress& progress)
{
    constexpr size_t headerBytes = 4;
    constexpr size_t vertexBytes = 16;
    const char* bytes = source.bytes.constData();
    const size_t fileSize = source.bytes.size();
    if (fileSize < headerBytes)
        throw Error(Text::tr("unexpected end of file in the header"));
    const auto triangleCount = qFromLittleEndian<uint32_t>(bytes);
    // The format has no signature, so only the size tells it apart from other .bin files, such as glTF
    // buffers.
    if (const size_t expectedSize = headerBytes + 3 * vertexBytes * triangleCount; fileSize != expectedSize)
        throw Error(Text::tr("not a complete tinybvh mesh: the declared triangle count of %1 requires %2 "
                             "bytes, but the file has %3")
                        .arg(Text::fromCount(triangleCount))
                        .arg(Text::fromCount(expectedSize))
                        .arg(Text::fromCount(fileSize)));
    checkTriangleCount(triangleCount);

    MeshBuilder builder;
    reserveWithHugePages(builder.positions, size_t{3} * triangleCount);
    builder.reserveTriangles(triangleCount);
    std::vector<uint32_t> colorWords;
    colorWords.reserve(size_t{3} * triangleCount);
    for (uint32_t triangle = 0; triangle < triangleCount; ++triangle) {
        for (size_t corner = 0; corner < 3; ++corner) {
            const size_t offset = headerBytes + vertexBytes * builder.positions.size();
            Vec3 position;
            qFromLittleEndian<float>(bytes + offset, 3, &position);
            colorWords.push_back(qFromLittleEndian<uint32_t>(bytes + offset + sizeof(position)));
            builder.addVertex(position, [&] { return FileLocation{FileLocation::Unit::Byte, offset}; });
        }
        builder.addTriangle(3 * triangle, 3 * triangle + 1, 3 * triangle + 2);
        if (triangle % 65536 == 65535)
            progress.advance(65536.0 / triangleCount);
    }
    Mesh mesh = std::move(builder).build(progress, FilePositions::Keep);
    applyVertexColors(mesh, std::move(colorWords));
    return mesh;
}

} // namespace raygrove::inline io
