// Reads the .tri files of Jacco Bikker's "How to build a BVH": nine coordinates per line, and a last line of
// 999s.
#include "core/io/mesh/mesh_readers.h"
#include "core/io/scanner.h"
#include "core/qt_support/input_file.h"

#include <algorithm>
#include <array>

namespace raygrove::inline io {

Mesh readTri(const MeshSource& source, Progress& progress)
{
    const QByteArray text = decodeText(source.bytes);
    Scanner scanner(toStringView(text), progress);
    MeshBuilder builder;
    builder.importNotes.add(ImportNoteKind::TrailingNulBytes, scanner.checkPadding());
    while (scanner.seekToken()) {
        const std::array vertices{scanner.readPosition(), scanner.readPosition(), scanner.readPosition()};
        if (scanner.hasToken())
            scanner.throwError(
                Text::tr("the line has more than 9 values; expected the 9 coordinates of a triangle"));
        if (std::ranges::count(vertices, DVec3(999)) == 3) {
            if (scanner.seekToken())
                scanner.throwError(Text::tr("unexpected data after the terminating line of 999s"));
            break;
        }
        const auto firstVertex = static_cast<uint32_t>(builder.positions.size());
        for (const DVec3& vertex : vertices)
            builder.addVertex(vertex, [&] { return scanner.location(); });
        builder.addTriangle(firstVertex, firstVertex + 1, firstVertex + 2);
    }
    return std::move(builder).build(progress, FilePositions::Keep);
}

} // namespace raygrove::inline io
