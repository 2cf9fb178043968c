// Reads Geomview's ASCII OFF. Colors, normals and texture coordinates after a vertex or face are skipped.
#include "core/io/mesh/mesh_readers.h"
#include "core/io/scanner.h"
#include "core/qt_support/input_file.h"

#include <QRegularExpression>

#include <utility>

namespace raygrove::inline io {
namespace {

/// The OFF keyword is optional, and some datasets omit the whitespace between it and the vertex count.
int64_t readVertexCount(Scanner& scanner)
{
    scanner.seekToken();
    std::string_view token = scanner.readToken();
    static const QRegularExpression keywordPattern("^(ST)?C?N?OFF",
                                                   QRegularExpression::CaseInsensitiveOption);
    token.remove_prefix(keywordPattern.match(QString::fromLatin1(token)).capturedLength());
    if (token.empty() && scanner.seekToken())
        token = scanner.readToken();
    if (!parseNumber(token))
        scanner.throwError(
            Text::tr("unexpected token \"%1\"; expected a 3D ASCII OFF header").arg(makeExcerpt(token)));
    return scanner.parseInteger(token);
}

} // namespace

Mesh readOff(const MeshSource& source, Progress& progress)
{
    const QByteArray text = decodeText(source.bytes);
    Scanner scanner(toStringView(text), progress);
    const int64_t vertexCount = readVertexCount(scanner);
    const int64_t faceCount = scanner.readInteger();
    scanner.readRestOfLine();
    size_t elementsWithAttributes = 0;
    const auto readElements = [&](int64_t elementCount, const Text& elementName, const auto& readElement) {
        if (elementCount < 0 || std::cmp_greater(elementCount, scanner.remainingBytes()))
            scanner.throwError(parse_errors::formatCountExceedsFileSize(elementCount, elementName));
        for (int64_t index = 0; index < elementCount; ++index) {
            if (!scanner.seekToken())
                scanner.throwError(parse_errors::formatUnexpectedEof(elementCount, elementName, index));
            readElement();
            elementsWithAttributes += scanner.hasToken();
            // More than 9 extra values imply a second vertex or face, which must not be silently skipped.
            for (int extraValueCount = 0; scanner.hasToken(); ++extraValueCount)
                if (scanner.readNumber(); extraValueCount == 9)
                    scanner.throwError(parse_errors::formatTrailingData());
        }
    };

    MeshBuilder builder;
    readElements(vertexCount, Text::tr("vertices"),
                 [&] { builder.addVertex(scanner.readPosition(), [&] { return scanner.location(); }); });
    std::vector<uint32_t> vertexIndices;
    readElements(faceCount, Text::tr("faces"), [&] {
        const int64_t faceVertexCount = scanner.readInteger();
        vertexIndices.clear();
        while (std::ssize(vertexIndices) < faceVertexCount && scanner.hasToken()) {
            const int64_t index = scanner.readInteger();
            if (index < 0 || index >= vertexCount)
                scanner.throwError(parse_errors::formatIndexOutOfRange(index, vertexCount));
            vertexIndices.push_back(index);
        }
        if (std::ssize(vertexIndices) < std::max<int64_t>(faceVertexCount, 1))
            scanner.throwError(parse_errors::formatIncompleteFace(vertexIndices.size()));
        builder.addFace(vertexIndices);
    });
    if (scanner.seekToken())
        scanner.throwError(parse_errors::formatTrailingData());
    builder.importNotes.add(ImportNoteKind::IgnoredFeatures, elementsWithAttributes,
                            Text::tr("vertex and face attributes"));
    return std::move(builder).build(progress, FilePositions::Keep);
}

} // namespace raygrove::inline io
