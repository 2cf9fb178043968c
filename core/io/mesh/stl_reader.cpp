// Reads binary and ASCII STL.
#include "core/base/error.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/io/scanner.h"
#include "core/qt_support/input_file.h"

#include <QtEndian>

#include <numeric>

#include <algorithm>

namespace raygrove::inline io {
namespace {

constexpr size_t stlHeaderBytes = 84;
constexpr size_t stlFacetBytes = 50;

MeshBuilder readBinaryStl(std::string_view bytes, Progress& progress)
{
    if (bytes.size() < stlHeaderBytes)
        throw Error(Text::tr("unexpected end of file in the header"));
    const auto declaredCount = qFromLittleEndian<uint32_t>(&bytes[80]);
    const size_t availableCount = (bytes.size() - stlHeaderBytes) / stlFacetBytes;
    if (declaredCount > availableCount)
        throw Error(
            declaredCount > maxTriangleCount
                ? parse_errors::formatCountExceedsFileSize(declaredCount, Text::tr("triangles"))
                : parse_errors::formatUnexpectedEof(declaredCount, Text::tr("triangles"), availableCount));
    // Some exporters append padding or a signature: accept one repeated byte, or less than a facet of data.
    const size_t end = stlHeaderBytes + declaredCount * stlFacetBytes;
    if (availableCount > declaredCount && bytes.find_first_not_of(bytes[end], end) != std::string_view::npos)
        throw Error(Text::tr("byte %1: %2").arg(end).arg(parse_errors::formatTrailingData()));
    checkTriangleCount(declaredCount);

    MeshBuilder builder;
    reserveWithHugePages(builder.positions, 3 * declaredCount);
    builder.reserveTriangles(declaredCount);
    for (uint32_t facet = 0; facet < declaredCount; ++facet) {
        const size_t start = stlHeaderBytes + facet * stlFacetBytes + 12;
        for (size_t offset = start; offset < start + 36; offset += 12) {
            const DVec3 position{qFromLittleEndian<float>(&bytes[offset]),
                                 qFromLittleEndian<float>(&bytes[offset + 4]),
                                 qFromLittleEndian<float>(&bytes[offset + 8])};
            builder.addVertex(position, [&] { return FileLocation{FileLocation::Unit::Byte, offset}; });
        }
        builder.addTriangle(3 * facet, 3 * facet + 1, 3 * facet + 2);
        if (facet % 65536 == 65535)
            progress.advance(65536.0 / declaredCount);
    }
    return builder;
}

void readFacet(Scanner& scanner, MeshBuilder& builder, std::vector<uint32_t>& vertexIndices)
{
    vertexIndices.clear();
    bool inNormal = true; // The normal is unused, and may be absent or written as "1.#QNAN".
    while (scanner.seekToken()) {
        const std::string_view token = scanner.readToken();
        if (equalsIgnoreCase(token, "vertex")) {
            vertexIndices.push_back(builder.positions.size());
            builder.addVertex(scanner.readPosition(), [&] { return scanner.location(); });
            inNormal = false;
        } else if (equalsIgnoreCase(token, "endfacet")) {
            scanner.checkFaceIsComplete(vertexIndices.size());
            return builder.addFace(vertexIndices);
        } else if (!inNormal && !equalsIgnoreCase(token, "endloop")) {
            scanner.throwError(Text::tr("unexpected token \"%1\"").arg(makeExcerpt(token)));
        }
    }
}

MeshBuilder readAsciiStl(std::string_view text, Progress& progress)
{
    Scanner scanner(text, progress);
    MeshBuilder builder;
    std::vector<uint32_t> vertexIndices;
    bool inSolid = false;
    while (scanner.seekToken()) {
        const std::string_view token = scanner.readToken();
        if (equalsIgnoreCase(token, "facet")) {
            inSolid = true;
            readFacet(scanner, builder, vertexIndices);
        } else if (equalsIgnoreCase(token, "solid")) {
            inSolid = true;
            builder.beginObject(std::string(scanner.readRestOfLine()));
        } else if (equalsIgnoreCase(token, "endsolid") || equalsIgnoreCase(token, "end")) {
            inSolid = false;
            scanner.readRestOfLine();
        } else if (equalsIgnoreCase(token, "color")) {
            scanner.readRestOfLine();
        } else {
            scanner.throwError(Text::tr("unexpected token \"%1\"").arg(makeExcerpt(token)));
        }
    }
    if (inSolid)
        scanner.throwError(Text::tr("unexpected end of file; expected \"endsolid\""));
    return builder;
}

} // namespace

Mesh readStl(const MeshSource& source, Progress& progress)
{
    // A binary header may also start with "solid", but its facet count then contains a control character.
    const QByteArray text = decodeText(source.bytes);
    const bool isAscii =
        text.left(1024).trimmed().toLower().startsWith("solid") &&
        std::ranges::none_of(text.left(1024), [](unsigned char byte) { return byte < '\t'; });
    MeshBuilder builder = isAscii ? readAsciiStl(toStringView(text), progress)
                                  : readBinaryStl(toStringView(source.bytes), progress);
    builder.up = UpAxis::Z;
    return std::move(builder).build(progress, FilePositions::Keep);
}

} // namespace raygrove::inline io
