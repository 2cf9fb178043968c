#include "core/io/mesh/collada/document.h"

#include "core/base/number_parsing.h"
#include "core/io/mesh/mesh_readers.h"

#include <algorithm>
#include <cmath>

namespace raygrove::inline io {
namespace {

/// Returns the offsets of the first `componentCount` values within an item. An unnamed <param> is a value to
/// skip.
std::vector<size_t> findComponentOffsets(const XmlElement& accessor, size_t componentCount)
{
    std::vector<size_t> offsets;
    for (size_t offset = 0; const XmlElement* parameter : accessor.getChildren("param")) {
        if (!parameter->getAttribute("name").empty() && offsets.size() < componentCount)
            offsets.push_back(offset);
        ++offset;
    }
    return offsets.size() == componentCount
               ? offsets
               : std::views::iota(size_t{0}, componentCount) | std::ranges::to<std::vector>();
}

} // namespace

size_t readCountAttribute(const XmlElement& element, std::string_view name, size_t defaultValue)
{
    const std::string_view text = element.getAttribute(name);
    const auto value = parseFullToken<uint32_t>(text);
    if (!value && !text.empty())
        element.throwError(Text::tr("attribute %1 is \"%2\"; expected a non-negative 32-bit integer")
                               .arg(std::string(name))
                               .arg(makeExcerpt(text)));
    return value ? *value : defaultValue;
}

const XmlElement& getInputElement(const XmlElement& parent, std::string_view semantic)
{
    for (const XmlElement* input : parent.getChildren("input"))
        if (input->getAttribute("semantic") == semantic)
            return *input;
    parent.throwError(
        Text::tr("<%1> has no input with the semantic %2").arg(parent.name).arg(std::string(semantic)));
}

size_t computeIndexStride(const XmlElement& parent)
{
    size_t stride = 1;
    for (const XmlElement* input : parent.getChildren("input"))
        stride = std::max(stride, readCountAttribute(*input, "offset", 0) + 1);
    return stride;
}

ColladaDocument::ColladaDocument(const QByteArray& bytes, Progress& progress) : m_progress(progress)
{
    Progress parseProgress(progress, 0.7);
    m_elements = parseXmlTree(bytes, parseProgress);
    if (root().name != "COLLADA")
        root().throwError(
            Text::tr("the root element is <%1>; expected <COLLADA>").arg(makeExcerpt(root().name)));
    for (const XmlElement& element : m_elements)
        if (const std::string_view id = element.getAttribute("id"); !id.empty())
            m_elementsById.try_emplace({id, element.name}, &element);
}

const XmlElement* ColladaDocument::findReferenced(std::string_view url, std::string_view elementName) const
{
    url.remove_prefix(url.starts_with('#'));
    auto match = m_elementsById.find({url, elementName});
    if (match == m_elementsById.end())
        match = m_elementsById.find(
            {QByteArray::fromPercentEncoding(QByteArray(url.data(), url.size())).toStdString(), elementName});
    return match == m_elementsById.end() ? nullptr : match->second;
}

const XmlElement& ColladaDocument::getReferenced(const XmlElement& referrer, std::string_view attributeName,
                                                 std::string_view elementName) const
{
    const XmlElement* element = findReferenced(referrer.getAttribute(attributeName), elementName);
    if (!element)
        referrer.throwError(parse_errors::formatUndefinedReference(referrer.getAttribute(attributeName)));
    return *element;
}

std::vector<double> ColladaDocument::readSource(const XmlElement& input, size_t componentCount) const
{
    const XmlElement& source = getReferenced(input, "source", "source");
    const XmlElement* accessor = &source.getElement("technique_common/accessor");
    const XmlElement* array = source.findElement("float_array");
    array = array ? array : source.findElement("int_array");
    array = array ? array : &getReferenced(*accessor, "source", "float_array");
    const std::vector<double> values = array->parseNumbers(m_progress);
    if (const size_t declaredCount = readCountAttribute(*array, "count", 0); declaredCount > values.size())
        array->throwError(parse_errors::formatValueCountMismatch(array->name, values.size(), declaredCount));

    const size_t itemCount = readCountAttribute(*accessor, "count", 0);
    const size_t firstValue = readCountAttribute(*accessor, "offset", 0);
    const size_t stride = readCountAttribute(*accessor, "stride", componentCount);
    const std::vector<size_t> offsets = findComponentOffsets(*accessor, componentCount);
    if (itemCount > 0 && stride <= offsets.back())
        accessor->throwError(
            Text::tr("the accessor has stride %1; expected at least %2").arg(stride).arg(offsets.back() + 1));
    if (const size_t requiredCount = firstValue + (itemCount - 1) * stride + offsets.back() + 1;
        itemCount > 0 && requiredCount > values.size())
        accessor->throwError(
            parse_errors::formatValueCountMismatch(array->name, values.size(), requiredCount));
    std::vector<double> components;
    components.reserve(itemCount * componentCount);
    for (size_t item = 0; item < itemCount; ++item)
        for (const size_t offset : offsets)
            components.push_back(values[firstValue + item * stride + offset]);
    return components;
}

std::vector<std::string> ColladaDocument::readNames(const XmlElement& input) const
{
    std::vector<std::string> names;
    for (const XmlElement* array : getReferenced(input, "source", "source").children)
        if (array->name.ends_with("_array") && !array->text.isEmpty())
            for (const QByteArray& name : array->text.simplified().split(' '))
                names.push_back(name.toStdString());
    return names;
}

std::vector<double> ColladaDocument::readNumbers(const XmlElement& element, size_t expectedCount) const
{
    std::vector<double> numbers = element.parseNumbers(m_progress);
    if (numbers.size() != expectedCount)
        element.throwError(
            parse_errors::formatValueCountMismatch(element.name, numbers.size(), expectedCount));
    return numbers;
}

std::optional<double> ColladaDocument::findNumber(const XmlElement& element, std::string_view path) const
{
    const XmlElement* descendant = element.findElement(path);
    const std::vector<double> numbers =
        descendant ? descendant->parseNumbers(m_progress) : std::vector<double>();
    return numbers.empty() ? std::nullopt : std::optional(numbers.front());
}

ColladaDocument::CoordinateSystem ColladaDocument::getCoordinateSystem(const XmlElement& element) const
{
    if (const auto cached = m_coordinateSystems.find(&element); cached != m_coordinateSystems.end())
        return cached->second;
    CoordinateSystem system = element.parent ? getCoordinateSystem(*element.parent) : CoordinateSystem();
    if (const XmlElement* unit = element.findElement("asset/unit"))
        if (const double meters = parseNumber(unit->getAttribute("meter")).value_or(1);
            meters > 0 && std::isfinite(meters))
            system.metersPerUnit = meters;
    if (const XmlElement* upAxis = element.findElement("asset/up_axis")) {
        const QByteArray name = upAxis->text.trimmed();
        const glm::dmat3 yOrZUpBasis =
            name == "Z_UP" ? glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0) : glm::dmat3(1);
        system.basis = name == "X_UP" ? glm::dmat3(0, -1, 0, 1, 0, 0, 0, 0, 1) : yOrZUpBasis;
    }
    return m_coordinateSystems[&element] = system;
}

glm::dmat4 ColladaDocument::getConversion(const XmlElement& element) const
{
    const CoordinateSystem source = getCoordinateSystem(element);
    const CoordinateSystem target = getCoordinateSystem(root());
    return {source.metersPerUnit / target.metersPerUnit * target.basis * glm::transpose(source.basis)};
}

} // namespace raygrove::inline io
