// Parses the record tree of a binary or ASCII FBX file. Values are decoded on demand, so unused arrays cost
// little.
#pragma once

#include "core/io/mesh/mesh_readers.h"

#include <QByteArray>

#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace raygrove::inline io {

struct FbxRecord {
    std::string_view name;
    std::string_view data; ///< The undecoded values.
    std::vector<FbxRecord> children;

    /// Returns null if there is none.
    const FbxRecord* findChild(std::string_view childName) const;
    auto getChildren(std::string_view childName) const
    {
        return children |
               std::views::filter([childName](const FbxRecord& child) { return child.name == childName; });
    }
};

struct FbxValue {
    std::string
        text; ///< A string, or an integer in decimal. An object name has the ASCII form "Model::cube".
    double number = 0;
    bool isString = false;
};

class FbxDocument {
public:
    /// Throws Error if the file is malformed or older than version 6.
    FbxDocument(const QByteArray& bytes, Progress& progress);
    FbxDocument(const FbxDocument&) = delete;
    FbxDocument& operator=(const FbxDocument&) = delete;

    const FbxRecord& root() const { return m_root; }
    /// Returns the first values of `record`, up to a limit that no property exceeds.
    std::vector<FbxValue> readValues(const FbxRecord& record) const;
    /// Returns the first value of the child of `parent`, or an empty string.
    std::string readText(const FbxRecord& parent, std::string_view childName) const;
    /// Returns the array in the child of `parent`, or an empty vector if there is no such child.
    std::vector<double> readArray(const FbxRecord& parent, std::string_view childName);

    /// Throws Error with the line number or byte offset of `record`.
    [[noreturn]] void throwError(const FbxRecord& record, const Text& cause) const;

private:
    static void checkVersion(int64_t version);

    QByteArray m_bytes;
    Progress& m_progress;
    bool m_isBinary;
    FbxRecord m_root;
    DecompressionBudget m_budget;
};

} // namespace raygrove::inline io
