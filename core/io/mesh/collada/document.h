// The elements of a Collada document, with their references, data sources and coordinate systems.
#pragma once

#include "core/geometry/vector.h"
#include "core/io/mesh/xml.h"

#include <map>
#include <optional>
#include <span>
#include <unordered_map>

namespace raygrove::inline io {

/// Returns the attribute `name` of `element` as a non-negative integer. Throws Error if it is present and not
/// one.
size_t readCountAttribute(const XmlElement& element, std::string_view name, size_t defaultValue);

/// Returns the <input> child of `parent` that has `semantic`. Throws Error if there is none.
const XmlElement& getInputElement(const XmlElement& parent, std::string_view semantic);

/// Returns the number of indices per vertex in the index lists of `parent`.
size_t computeIndexStride(const XmlElement& parent);

class ColladaDocument {
public:
    ColladaDocument(const QByteArray& bytes, Progress& progress);

    const XmlElement& root() const { return m_elements.front(); }
    const std::deque<XmlElement>& elements() const { return m_elements; }

    /// Returns the element named `elementName` that `url` refers to, or null.
    const XmlElement* findReferenced(std::string_view url, std::string_view elementName) const;
    /// Resolves the URL in an attribute of `referrer`. Throws Error if the element does not exist.
    const XmlElement& getReferenced(const XmlElement& referrer, std::string_view attributeName,
                                    std::string_view elementName) const;

    /// Returns `componentCount` values for each item of the <source> that `input` refers to.
    std::vector<double> readSource(const XmlElement& input, size_t componentCount) const;
    /// Returns the names or ids in the <source> that `input` refers to.
    std::vector<std::string> readNames(const XmlElement& input) const;
    /// Parses the text of `element`. Throws Error unless it has `expectedCount` numbers.
    std::vector<double> readNumbers(const XmlElement& element, size_t expectedCount) const;
    /// Parses the first number of the descendant of `element` at `path`, if there is one.
    std::optional<double> findNumber(const XmlElement& element, std::string_view path) const;

    /// Returns the matrix from the unit and up axis that apply to `element` to those of the document.
    glm::dmat4 getConversion(const XmlElement& element) const;

private:
    struct CoordinateSystem {
        double metersPerUnit = 1;
        glm::dmat3 basis{1}; ///< The columns are the right, up and backward directions.
    };
    CoordinateSystem getCoordinateSystem(const XmlElement& element) const;

    Progress& m_progress;
    std::deque<XmlElement> m_elements;
    /// Keyed by id and element name, because exporters reuse an id for elements of different kinds.
    std::map<std::pair<std::string_view, std::string_view>, const XmlElement*> m_elementsById;
    mutable std::unordered_map<const XmlElement*, CoordinateSystem> m_coordinateSystems;
};

} // namespace raygrove::inline io
