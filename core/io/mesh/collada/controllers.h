// Applies Collada's morph and skin controllers, in the default pose of the scene.
#pragma once

#include "core/io/mesh/collada/transforms.h"

#include <map>
#include <string_view>
#include <vector>

namespace raygrove::inline io {

class ColladaControllers {
public:
    ColladaControllers(const ColladaDocument& document, ColladaTransforms& transforms, ImportNotes& notes,
                       const Progress& progress);

    /// Returns the <geometry> that `source`, a <geometry> or a <controller>, is based on.
    const XmlElement& getBaseGeometry(const XmlElement& source) const;
    /// Returns the deformed vertices of `source` in the space of the node that contains `instance`.
    std::vector<DVec3> computePositions(const XmlElement& source, const XmlElement& instance);

private:
    const XmlElement& getControlledElement(const XmlElement& controller) const;
    const XmlElement* findJoint(std::string_view name, const XmlElement& instance) const;
    void applyMorph(const XmlElement& morph, std::vector<DVec3>& positions) const;
    void applySkin(const XmlElement& skin, const XmlElement& instance, std::vector<DVec3>& positions);
    /// Returns an empty vector if a joint is not in the scene.
    std::vector<glm::dmat4> computeJointTransforms(const XmlElement& skin, const XmlElement& instance);

    const ColladaDocument& m_document;
    ColladaTransforms& m_transforms;
    ImportNotes& m_notes;
    const Progress& m_progress;
    std::multimap<std::string_view, const XmlElement*> m_nodesBySid;
};

} // namespace raygrove::inline io
