#include "core/io/mesh/fbx/transforms.h"

#include <glm/gtc/matrix_transform.hpp>

#include <array>

namespace raygrove::inline io {
namespace {

/// `order` is a value of the RotationOrder property; 0 rotates about x first, then y, then z.
glm::dmat3 makeEulerRotation(const DVec3& degrees, double order = 0)
{
    constexpr std::array<std::array<int, 3>, 6> axisOrders{
        {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
    glm::dmat4 rotation(1);
    for (const int axis : axisOrders[order > 0 && order < 6 ? static_cast<size_t>(order) : 0])
        rotation = glm::rotate(glm::dmat4(1), glm::radians(degrees[axis]), glm::dmat3(1)[axis]) * rotation;
    return {rotation};
}

glm::dmat3 makeScaling(const DVec3& scale)
{
    return {glm::scale(glm::dmat4(1), scale)};
}

glm::dmat4 makeAffineTransform(const glm::dmat3& linear, const DVec3& translation)
{
    return glm::translate(glm::dmat4(1), translation) * glm::dmat4(linear);
}

} // namespace

const FbxTransforms::Pose& FbxTransforms::getPose(const FbxObject& model, int depth)
{
    parse_errors::checkNestingDepth(depth);
    if (const auto cached = m_poses.find(&model); cached != m_poses.end())
        return cached->second;
    const Pose parent = model.parent ? getPose(*model.parent, depth + 1) : Pose();
    const FbxProperties& properties = model.properties;
    const auto getVector = [&](std::string_view name) { return properties.getVector(name, DVec3(0)); };

    const bool usesRotationSpace = properties.getNumber("RotationActive", 1) != 0 &&
                                   properties.getNumber("RotationSpaceForLimitOnly", 0) == 0;
    const glm::dmat3 rotation =
        usesRotationSpace
            ? makeEulerRotation(getVector("PreRotation")) *
                  makeEulerRotation(getVector("Lcl Rotation"), properties.getNumber("RotationOrder", 0)) *
                  glm::transpose(makeEulerRotation(getVector("PostRotation")))
            : makeEulerRotation(getVector("Lcl Rotation"));
    const glm::dmat3 scale = makeScaling(properties.getVector("Lcl Scaling", DVec3(1)));
    const DVec3 scalingShift =
        getVector("ScalingOffset") + getVector("ScalingPivot") - scale * getVector("ScalingPivot");
    const DVec3 translation = getVector("Lcl Translation") + getVector("RotationOffset") +
                              getVector("RotationPivot") +
                              rotation * (scalingShift - getVector("RotationPivot"));

    // InheritType 0 applies the parent's scale along the child's axes, 1 is the plain matrix product, and 2
    // omits the parent's own scale.
    const double inheritType = properties.getNumber("InheritType", 0);
    Pose pose{.rotation = parent.rotation * rotation,
              .inheritedScale = parent.inheritedScale * parent.scale,
              .scale = scale};
    if (inheritType == 1)
        pose.inheritedScale = glm::transpose(rotation) * pose.inheritedScale * rotation;
    else if (inheritType == 2)
        pose.inheritedScale = parent.inheritedScale;
    pose.world = makeAffineTransform(pose.rotation * pose.inheritedScale * scale,
                                     parent.world * glm::dvec4(translation, 1));
    return m_poses[&model] = pose;
}

glm::dmat4 FbxTransforms::getGeometryTransform(const FbxObject& model)
{
    const FbxProperties& properties = model.properties;
    return getWorldTransform(model) *
           makeAffineTransform(makeEulerRotation(properties.getVector("GeometricRotation", DVec3(0))) *
                                   makeScaling(properties.getVector("GeometricScaling", DVec3(1))),
                               properties.getVector("GeometricTranslation", DVec3(0)));
}

} // namespace raygrove::inline io
