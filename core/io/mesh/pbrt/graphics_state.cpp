#include "core/io/mesh/pbrt/graphics_state.h"

#include "core/io/mesh/mesh_readers.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>
#include <optional>

namespace raygrove::inline io {
namespace {

/// Returns `transform` as modified by `directive`, or nullopt if that is not an affine transformation
/// directive.
std::optional<glm::dmat4> computeModifiedTransform(const glm::dmat4& transform,
                                                   const PbrtDirective& directive)
{
    const std::string_view name = directive.name;
    const auto getVector = [&](size_t first) { return glm::make_vec3(&directive.numbers[first]); };
    if (name == "Identity")
        return glm::dmat4(1);
    if (name == "Translate")
        return glm::translate(transform, getVector(0));
    if (name == "Scale")
        return glm::scale(transform, getVector(0));
    if (name == "Rotate")
        return directive.numbers[0] == 0
                   ? transform
                   : glm::rotate(transform, glm::radians(directive.numbers[0]), getVector(1));
    if (name == "LookAt")
        return transform * glm::lookAtLH(getVector(0), getVector(3), getVector(6));
    if (name == "Transform")
        return glm::make_mat4(directive.numbers.data());
    if (name == "ConcatTransform")
        return transform * glm::make_mat4(directive.numbers.data());
    return std::nullopt;
}

} // namespace

bool PbrtGraphicsState::applyTransformDirective(const PbrtDirective& directive)
{
    if (const auto modifiedTransform = computeModifiedTransform(transform, directive)) {
        if (!std::isfinite(glm::determinant(*modifiedTransform)))
            throw Error(
                Text::tr("%1 results in a matrix that is not finite").arg(std::string(directive.name)));
        if (m_isStartTimeActive)
            transform = *modifiedTransform;
    } else if (directive.name == "ActiveTransform") {
        m_isStartTimeActive = directive.strings[0] != "EndTime";
    } else if (directive.name == "WorldBegin") {
        m_isStartTimeActive = true;
        saveCoordinateSystem("world", transform = glm::dmat4(1));
    } else if (directive.name == "WorldEnd") {
        m_stack.clear(); // pbrt-v3 only warns of blocks that are still open.
    } else if (directive.name == "CoordinateSystem") {
        saveCoordinateSystem(directive.strings[0], transform);
    } else if (directive.name == "CoordSysTransform") {
        if (!m_coordinateSystems.contains(directive.strings[0]))
            throw Error(parse_errors::formatUndefinedReference(directive.strings[0]));
        transform = m_coordinateSystems[directive.strings[0]];
    } else {
        return false;
    }
    return true;
}

void PbrtGraphicsState::beginBlock(std::string_view blockName)
{
    m_stack.push_back({std::string(blockName), transform, material, m_isStartTimeActive});
    parse_errors::checkNestingDepth(m_stack.size());
}

void PbrtGraphicsState::endBlock(std::string_view blockName)
{
    if (m_stack.empty() || m_stack.back().blockName != blockName)
        throw Error(Text::tr("%1End has no matching %1Begin").arg(std::string(blockName)));
    transform = m_stack.back().transform;
    m_isStartTimeActive = m_stack.back().isStartTimeActive;
    if (blockName != "Transform")
        material = m_stack.back().material;
    m_stack.pop_back();
}

void PbrtGraphicsState::checkBlocksAreClosed() const
{
    if (!m_stack.empty())
        throw Error(Text::tr("unexpected end of file; expected %1End").arg(m_stack.back().blockName));
}

} // namespace raygrove::inline io
