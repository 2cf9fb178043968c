// Tracks pbrt's current transformation matrix (CTM) and material through the directives of a scene.
#pragma once

#include "core/io/mesh/pbrt/materials.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace raygrove::inline io {

class PbrtGraphicsState {
public:
    glm::dmat4 transform{1}; ///< At the start time.
    const PbrtMaterial* material = nullptr;

    /// Returns false if `directive` does not modify the transform.
    bool applyTransformDirective(const PbrtDirective& directive);
    void saveCoordinateSystem(const std::string& name, const glm::dmat4& matrix)
    {
        m_coordinateSystems[name] = matrix;
    }

    /// `blockName` is "Attribute", "Transform" or "Object".
    void beginBlock(std::string_view blockName);
    /// Throws Error unless the innermost open block is named `blockName`.
    void endBlock(std::string_view blockName);
    /// Throws Error if a block is open.
    void checkBlocksAreClosed() const;

private:
    struct SavedState {
        std::string blockName;
        glm::dmat4 transform;
        const PbrtMaterial* material;
        bool isStartTimeActive;
    };

    bool m_isStartTimeActive = true;
    std::vector<SavedState> m_stack;
    std::map<std::string, glm::dmat4> m_coordinateSystems;
};

} // namespace raygrove::inline io
