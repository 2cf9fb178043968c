#include "core/io/mesh/collada/controllers.h"

#include "core/io/mesh/collada/geometry.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/qt_support/input_file.h"
#include "core/scene/skinning.h"

#include <cmath>

namespace raygrove::inline io {
namespace {

const XmlElement& getDeformer(const XmlElement& controller)
{
    const XmlElement* morph = controller.findElement("morph");
    return morph ? *morph : controller.getElement("skin");
}

size_t validateListIndex(const XmlElement& list, double index, size_t count)
{
    if (!(index >= 0 && index < count))
        list.throwError(Text::tr("index %1 is out of range: the item count is %2").arg(index).arg(count));
    return static_cast<size_t>(index);
}

} // namespace

ColladaControllers::ColladaControllers(const ColladaDocument& document, ColladaTransforms& transforms,
                                       ImportNotes& notes, const Progress& progress)
    : m_document(document), m_transforms(transforms), m_notes(notes), m_progress(progress)
{
    for (const XmlElement& element : document.elements())
        if (const std::string_view sid = element.getAttribute("sid"); element.name == "node" && !sid.empty())
            m_nodesBySid.emplace(sid, &element);
}

const XmlElement& ColladaControllers::getControlledElement(const XmlElement& controller) const
{
    const XmlElement& deformer = getDeformer(controller);
    const XmlElement* geometry = m_document.findReferenced(deformer.getAttribute("source"), "geometry");
    return geometry ? *geometry : m_document.getReferenced(deformer, "source", "controller");
}

const XmlElement& ColladaControllers::getBaseGeometry(const XmlElement& source) const
{
    const XmlElement* element = &source;
    for (int depth = 1; element->name != "geometry"; ++depth) {
        parse_errors::checkNestingDepth(depth);
        element = &getControlledElement(*element);
    }
    return *element;
}

std::vector<DVec3> ColladaControllers::computePositions(const XmlElement& source, const XmlElement& instance)
{
    if (source.name == "geometry")
        return readColladaPositions(m_document, source.getElement("mesh"));
    std::vector<DVec3> positions = computePositions(getControlledElement(source), instance);
    if (const XmlElement& deformer = getDeformer(source); deformer.name == "morph")
        applyMorph(deformer, positions);
    else
        applySkin(deformer, instance, positions);
    return positions;
}

void ColladaControllers::applyMorph(const XmlElement& morph, std::vector<DVec3>& positions) const
{
    const XmlElement& targets = morph.getElement("targets");
    const std::vector<DVec3> basePositions = positions;
    const bool isRelative = morph.getAttribute("method") == "RELATIVE";
    for (const auto& [id, weight] :
         std::views::zip(m_document.readNames(getInputElement(targets, "MORPH_TARGET")),
                         m_document.readSource(getInputElement(targets, "MORPH_WEIGHT"), 1))) {
        if (weight == 0)
            continue;
        const XmlElement* target = m_document.findReferenced(id, "geometry");
        if (!target)
            targets.throwError(parse_errors::formatUndefinedReference(id));
        const std::vector<DVec3> targetPositions =
            readColladaPositions(m_document, target->getElement("mesh"));
        if (targetPositions.size() != positions.size())
            target->throwError(
                parse_errors::formatValueCountMismatch(id, 3 * targetPositions.size(), 3 * positions.size()));
        for (size_t index = 0; index < positions.size(); ++index)
            positions[index] +=
                weight * (targetPositions[index] - (isRelative ? DVec3(0) : basePositions[index]));
    }
}

const XmlElement* ColladaControllers::findJoint(std::string_view name, const XmlElement& instance) const
{
    // A scoped id is unique only within a skeleton.
    const auto [first, last] = m_nodesBySid.equal_range(name);
    if (first == last)
        return m_document.findReferenced(name, "node");
    for (const XmlElement* skeleton : instance.getChildren("skeleton")) {
        m_progress.throwIfCancelled();
        const XmlElement* skeletonRoot =
            m_document.findReferenced(toStringView(skeleton->text.trimmed()), "node");
        for (const XmlElement* node : std::ranges::subrange(first, last) | std::views::values)
            for (const XmlElement* ancestor = node; ancestor; ancestor = ancestor->parent)
                if (ancestor == skeletonRoot)
                    return node;
    }
    return first->second;
}

std::vector<glm::dmat4> ColladaControllers::computeJointTransforms(const XmlElement& skin,
                                                                   const XmlElement& instance)
{
    const XmlElement& joints = skin.getElement("joints");
    const std::vector<std::string> names = m_document.readNames(getInputElement(joints, "JOINT"));
    const std::vector<double> inverseBindMatrices =
        m_document.readSource(getInputElement(joints, "INV_BIND_MATRIX"), 16);
    // The joints position the vertices in world space, whatever the transform of the instancing node.
    const glm::dmat4 nodeToWorld = m_transforms.getWorldTransform(*instance.parent);
    if (inverseBindMatrices.size() != 16 * names.size() || glm::determinant(nodeToWorld) == 0)
        return {};
    const glm::dmat4 conversion = m_document.getConversion(skin);
    std::vector<glm::dmat4> transforms;
    for (const std::string& name : names) {
        const XmlElement* joint = findJoint(name, instance);
        if (!joint)
            return {};
        const glm::dmat4 inverseBind =
            makeRowMajorMatrix(std::span(inverseBindMatrices).subspan(16 * transforms.size()));
        transforms.push_back(glm::inverse(nodeToWorld) * m_transforms.getWorldTransform(*joint) * conversion *
                             inverseBind * glm::inverse(conversion));
    }
    return transforms;
}

void ColladaControllers::applySkin(const XmlElement& skin, const XmlElement& instance,
                                   std::vector<DVec3>& positions)
{
    if (const XmlElement* matrix = skin.findElement("bind_shape_matrix")) {
        const glm::dmat4 conversion = m_document.getConversion(skin);
        const glm::dmat4 bindShape =
            conversion * makeRowMajorMatrix(m_document.readNumbers(*matrix, 16)) * glm::inverse(conversion);
        for (DVec3& position : positions)
            position = bindShape * glm::dvec4(position, 1);
    }
    const XmlElement* vertexWeights = skin.findElement("vertex_weights");
    const XmlElement* list = vertexWeights ? vertexWeights->findElement("v") : nullptr;
    const std::vector<glm::dmat4> joints =
        list ? computeJointTransforms(skin, instance) : std::vector<glm::dmat4>();
    if (!list || joints.empty())
        return m_notes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("skin with missing joints"));

    const XmlElement& weightInput = getInputElement(*vertexWeights, "WEIGHT");
    const std::vector<double> weights = m_document.readSource(weightInput, 1);
    const size_t jointOffset = readCountAttribute(getInputElement(*vertexWeights, "JOINT"), "offset", 0);
    const size_t weightOffset = readCountAttribute(weightInput, "offset", 0);
    const size_t stride = computeIndexStride(*vertexWeights);
    const std::vector<double> indices = list->parseNumbers(m_progress);
    const std::vector<double> influenceCounts = vertexWeights->getElement("vcount").parseNumbers(m_progress);
    SkinAccumulator accumulator(positions);
    size_t first = 0;
    for (size_t vertex = 0; vertex < std::min(positions.size(), influenceCounts.size()); ++vertex) {
        for (int64_t influence = 0; influence < influenceCounts[vertex]; ++influence, first += stride) {
            if (first + stride > indices.size())
                list->throwError(
                    parse_errors::formatValueCountMismatch(list->name, indices.size(), first + stride));
            const double joint = indices[first + jointOffset]; // -1 refers to the bind shape.
            accumulator.addInfluence(
                vertex, joint == -1 ? glm::dmat4(1) : joints[validateListIndex(*list, joint, joints.size())],
                weights[validateListIndex(*list, indices[first + weightOffset], weights.size())]);
        }
    }
    accumulator.applyInfluences();
}

} // namespace raygrove::inline io
