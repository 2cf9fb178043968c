// Computes the transforms of Collada nodes, in the unit and up axis of the document.
#pragma once

#include "core/io/mesh/collada/document.h"
#include "core/scene/import_notes.h"

#include <unordered_map>

namespace raygrove::inline io {

/// Converts 16 numbers in row-major order.
glm::dmat4 makeRowMajorMatrix(std::span<const double> numbers);

class ColladaTransforms {
public:
    ColladaTransforms(const ColladaDocument& document, ImportNotes& notes, const Progress& progress)
        : m_document(document), m_notes(notes), m_progress(progress)
    {
    }

    glm::dmat4 getLocalTransform(const XmlElement& node) { return getTransforms(node).local; }
    /// Returns the product of the local transforms of `node` and its enclosing nodes.
    glm::dmat4 getWorldTransform(const XmlElement& node) { return getTransforms(node).world; }

private:
    struct NodeTransforms {
        glm::dmat4 local{1}, world{1};
    };
    const NodeTransforms& getTransforms(const XmlElement& node);
    glm::dmat4 readTransform(const XmlElement& element);
    glm::dmat4 readMatrix(const XmlElement& element);

    const ColladaDocument& m_document;
    ImportNotes& m_notes;
    const Progress& m_progress;
    std::unordered_map<const XmlElement*, NodeTransforms> m_cache;
};

} // namespace raygrove::inline io
