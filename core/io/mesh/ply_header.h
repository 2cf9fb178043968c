// Parses the header of a PLY file.
#pragma once

#include "core/io/scanner.h"

namespace raygrove::inline io {

enum class PlyType { Int8, Uint8, Int16, Uint16, Int32, Uint32, Int64, Uint64, Float32, Float64 };
enum class PlyFormat { Ascii, LittleEndian, BigEndian };

size_t getPlyTypeSize(PlyType type);

struct PlyProperty {
    std::string name; ///< Lowercase, as is `PlyElement::name`.
    PlyType type;
    std::optional<PlyType> countType; ///< Set only for a list property.
};

struct PlyElement {
    std::string name;
    int64_t count;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    PlyFormat format = PlyFormat::Ascii;
    std::vector<PlyElement> elements;
    bool usesCarriageReturn = false;
    std::vector<std::string> textureFiles; ///< From the lines "comment TextureFile PATH".
};

/// Leaves `scanner` at the end of the header's last line.
PlyHeader readPlyHeader(Scanner& scanner, std::string_view text);

} // namespace raygrove::inline io
