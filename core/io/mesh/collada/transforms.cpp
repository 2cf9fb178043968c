#include "core/io/mesh/collada/transforms.h"

#include "core/io/mesh/mesh_readers.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace raygrove::inline io {
namespace {

/// The skew of the RenderMan specification: a shear along `translationAxis` that rotates `rotationAxis` by
/// `angle`.
glm::dmat4 makeSkewMatrix(double angle, const DVec3& rotationAxis, const DVec3& translationAxis)
{
    const DVec3 along = glm::normalize(translationAxis);
    const DVec3 across = glm::normalize(rotationAxis - glm::dot(rotationAxis, along) * along);
    const double initialAngle = std::atan2(glm::dot(rotationAxis, along), glm::dot(rotationAxis, across));
    return {glm::dmat3(1) +
            (std::tan(initialAngle + angle) - std::tan(initialAngle)) * glm::outerProduct(along, across)};
}

} // namespace

glm::dmat4 makeRowMajorMatrix(std::span<const double> numbers)
{
    return glm::transpose(glm::make_mat4(numbers.data()));
}

glm::dmat4 ColladaTransforms::readMatrix(const XmlElement& element)
{
    std::vector<double> numbers = element.parseNumbers(m_progress);
    if (numbers.size() == 16)
        return makeRowMajorMatrix(numbers);
    // Some course scenes have a camera whose matrix lacks a value. That cannot misplace any geometry.
    const bool affectsGeometry = std::ranges::any_of(element.parent->children, [](const XmlElement* sibling) {
        return sibling->name.ends_with("node") || sibling->name == "instance_geometry" ||
               sibling->name == "instance_controller";
    });
    if (affectsGeometry || numbers.size() < 12 || numbers.size() > 16)
        element.throwError(parse_errors::formatValueCountMismatch(element.name, numbers.size(), 16));
    m_notes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("missing values in a matrix"));
    numbers.resize(12);
    numbers.insert(numbers.end(), {0, 0, 0, 1});
    return makeRowMajorMatrix(numbers);
}

glm::dmat4 ColladaTransforms::readTransform(const XmlElement& element)
{
    const glm::dmat4 identity(1);
    if (element.name == "matrix")
        return readMatrix(element);
    if (element.name == "translate" || element.name == "scale") {
        const DVec3 vector = glm::make_vec3(m_document.readNumbers(element, 3).data());
        return element.name == "scale" ? glm::scale(identity, vector) : glm::translate(identity, vector);
    }
    if (element.name == "rotate") {
        const std::vector<double> numbers = m_document.readNumbers(element, 4);
        const DVec3 axis = glm::make_vec3(numbers.data());
        return axis == DVec3(0) ? identity : glm::rotate(identity, glm::radians(numbers[3]), axis);
    }
    if (element.name == "lookat") {
        const std::vector<double> numbers = m_document.readNumbers(element, 9);
        return glm::inverse(glm::lookAtRH(glm::make_vec3(numbers.data()), glm::make_vec3(&numbers[3]),
                                          glm::make_vec3(&numbers[6])));
    }
    if (element.name == "skew") {
        const std::vector<double> numbers = m_document.readNumbers(element, 7);
        return numbers[0] == 0 ? identity
                               : makeSkewMatrix(glm::radians(numbers[0]), glm::make_vec3(&numbers[1]),
                                                glm::make_vec3(&numbers[4]));
    }
    return identity;
}

const ColladaTransforms::NodeTransforms& ColladaTransforms::getTransforms(const XmlElement& node)
{
    if (const auto cached = m_cache.find(&node); cached != m_cache.end())
        return cached->second;
    glm::dmat4 local(1);
    for (const XmlElement* child : node.children)
        local *= readTransform(*child);
    const glm::dmat4 conversion = m_document.getConversion(node);
    local = conversion * local * glm::inverse(conversion);
    const glm::dmat4 world = node.parent->name == "node" ? getWorldTransform(*node.parent) * local : local;
    return m_cache[&node] = {local, world};
}

} // namespace raygrove::inline io
