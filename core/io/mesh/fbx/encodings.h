// The two encodings of an FBX record tree. `file` is the whole file, and throwErrorAt() gives the location of
// `part`, a substring of it.
#pragma once

#include "core/io/mesh/fbx/document.h"

namespace raygrove::inline io {

inline constexpr size_t maxFbxValueCount = 16;

namespace fbx_binary {
inline constexpr std::string_view signature = "Kaydara FBX Binary";

uint32_t readVersion(std::string_view file);
FbxRecord parseRecords(std::string_view file, const Progress& progress);
std::vector<FbxValue> readValues(std::string_view file, const FbxRecord& record);
std::vector<double> readArray(std::string_view file, const FbxRecord& record, DecompressionBudget& budget,
                              const Progress& progress);
[[noreturn]] void throwErrorAt(std::string_view file, std::string_view part, const Text& cause);
} // namespace fbx_binary

namespace fbx_ascii {
FbxRecord parseRecords(std::string_view file, const Progress& progress);
std::vector<FbxValue> readValues(const FbxRecord& record);
std::vector<double> readArray(std::string_view file, const FbxRecord& record, const Progress& progress);
[[noreturn]] void throwErrorAt(std::string_view file, std::string_view part, const Text& cause);
} // namespace fbx_ascii

} // namespace raygrove::inline io
