#include "core/io/mesh/ply_header.h"

#include <QByteArray>

#include <array>

namespace raygrove::inline io {
namespace {

struct PlyTypeInfo {
    std::string_view name, legacyName;
    size_t byteCount;
};

constexpr std::array<PlyTypeInfo, 10> plyTypes{{{"int8", "char", 1},
                                                {"uint8", "uchar", 1},
                                                {"int16", "short", 2},
                                                {"uint16", "ushort", 2},
                                                {"int32", "int", 4},
                                                {"uint32", "uint", 4},
                                                {"int64", "int64", 8},
                                                {"uint64", "uint64", 8},
                                                {"float32", "float", 4},
                                                {"float64", "double", 8}}};

std::string readLowercaseToken(Scanner& scanner)
{
    const std::string_view token = scanner.readToken();
    return QByteArray(token.data(), token.size()).toLower().toStdString();
}

PlyType parsePlyType(const std::string& name, const Scanner& scanner)
{
    for (size_t index = 0; index < plyTypes.size(); ++index)
        if (name == plyTypes[index].name || name == plyTypes[index].legacyName)
            return static_cast<PlyType>(index);
    scanner.throwError(Text::tr("\"%1\" is not a PLY type").arg(makeExcerpt(name)));
}

PlyProperty readProperty(Scanner& scanner)
{
    PlyProperty property{};
    std::string type = readLowercaseToken(scanner);
    if (type == "list") {
        property.countType = parsePlyType(readLowercaseToken(scanner), scanner);
        type = readLowercaseToken(scanner);
    }
    property.type = parsePlyType(type, scanner);
    property.name = readLowercaseToken(scanner);
    return property;
}

PlyFormat readFormat(Scanner& scanner)
{
    const std::string name = readLowercaseToken(scanner);
    if (name == "ascii")
        return PlyFormat::Ascii;
    if (name == "binary_little_endian")
        return PlyFormat::LittleEndian;
    if (name != "binary_big_endian")
        scanner.throwError(Text::tr("\"%1\" is not a PLY format").arg(makeExcerpt(name)));
    return PlyFormat::BigEndian;
}

} // namespace

size_t getPlyTypeSize(PlyType type)
{
    return plyTypes[static_cast<size_t>(type)].byteCount;
}

PlyHeader readPlyHeader(Scanner& scanner, std::string_view text)
{
    if (!scanner.seekToken() || readLowercaseToken(scanner) != "ply")
        scanner.throwError(Text::tr("missing PLY magic number; expected \"ply\""));
    PlyHeader header;
    scanner.readRestOfLine();
    header.usesCarriageReturn = text.substr(scanner.offset()).starts_with("\r\n");
    while (scanner.seekToken()) {
        const std::string keyword = readLowercaseToken(scanner);
        if (keyword == "format")
            header.format = readFormat(scanner);
        else if (keyword == "element")
            header.elements.push_back({readLowercaseToken(scanner), scanner.readInteger()});
        else if (keyword == "property" && !header.elements.empty())
            header.elements.back().properties.push_back(readProperty(scanner));
        else if (keyword == "comment" && equalsIgnoreCase(scanner.readToken(), "texturefile"))
            header.textureFiles.emplace_back(scanner.readRestOfLine());
        scanner.readRestOfLine();
        if (keyword == "end_header")
            return header;
    }
    scanner.throwError(Text::tr("unexpected end of file in the header"));
}

} // namespace raygrove::inline io
