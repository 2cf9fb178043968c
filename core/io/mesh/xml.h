// Parses XML documents, as a stream of elements or into a tree.
#pragma once

#include "core/base/file_location.h"
#include "core/base/progress.h"

#include <QByteArray>
#include <QString>
#include <QXmlStreamReader>

#include <deque>
#include <functional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace raygrove::inline io {

/// Calls `visitor` at each start tag, end tag and text token of the root element. Prefixes are not resolved.
/// Adds the line number to any Error.
void visitXmlTokens(const QByteArray& bytes, Progress& progress,
                    const std::function<void(const QXmlStreamReader&)>& visitor);

struct XmlElement {
    std::string name; ///< Without the namespace prefix.
    std::vector<std::pair<std::string, std::string>> attributes;
    QByteArray text;
    const XmlElement* parent = nullptr;
    std::vector<const XmlElement*> children;
    uint64_t lineNumber = 0;

    /// Returns an empty string if the attribute is absent.
    std::string_view getAttribute(std::string_view attributeName) const;
    auto getChildren(std::string_view childName) const
    {
        return children |
               std::views::filter([childName](const XmlElement* child) { return child->name == childName; });
    }
    /// Returns the first descendant at `path`, a list of element names separated by slashes, or null. "*"
    /// matches any name.
    const XmlElement* findElement(std::string_view path) const;
    /// Like findElement(), but throws Error if there is none.
    const XmlElement& getElement(std::string_view path) const;
    /// Parses `text` as numbers separated by whitespace.
    std::vector<double> parseNumbers(const Progress& progress) const;

    [[noreturn]] void throwError(const Text& cause) const
    {
        FileLocation{FileLocation::Unit::Line, lineNumber}.throwError(cause);
    }
};

/// Returns the elements in document order, so the first is the root.
std::deque<XmlElement> parseXmlTree(const QByteArray& bytes, Progress& progress);

} // namespace raygrove::inline io
