#include "core/io/mesh/fbx/scene.h"

#include <algorithm>
#include <unordered_set>

namespace raygrove::inline io {

FbxProperties::FbxProperties(const FbxDocument& document, const FbxRecord& record,
                             const FbxProperties* defaults)
    : m_defaults(defaults)
{
    for (const FbxRecord& table : record.children) {
        if (!table.name.starts_with("Properties"))
            continue;
        // A property has a name, two or three strings that describe its type, and then its values.
        for (const FbxRecord& property : table.children) {
            const std::vector<FbxValue> values = document.readValues(property);
            const auto first = std::ranges::find(values, false, &FbxValue::isString);
            if (first == values.begin() || first == values.end())
                continue;
            m_values[values.front().text] = values.end() - first >= 3
                                                ? DVec3(first[0].number, first[1].number, first[2].number)
                                                : DVec3(first->number);
        }
    }
}

DVec3 FbxProperties::getVector(std::string_view name, const DVec3& fallback) const
{
    if (const auto value = m_values.find(name); value != m_values.end())
        return value->second;
    return m_defaults ? m_defaults->getVector(name, fallback) : fallback;
}

FbxScene::FbxScene(const FbxDocument& document)
{
    readTemplates(document);
    for (const FbxRecord& record : document.root().findChild("Objects")->children)
        readObject(document, record);
    readConnections(document);
    for (const FbxRecord* parent : {&document.root(), document.root().findChild("Objects")})
        if (const FbxRecord* settings = parent->findChild("GlobalSettings"))
            m_globalSettings = {document, *settings, nullptr};
}

void FbxScene::readTemplates(const FbxDocument& document)
{
    if (const FbxRecord* definitions = document.root().findChild("Definitions"))
        for (const FbxRecord& type : definitions->getChildren("ObjectType"))
            if (const std::vector<FbxValue> values = document.readValues(type); !values.empty())
                if (const FbxRecord* propertyTemplate = type.findChild("PropertyTemplate"))
                    m_templates.try_emplace(values.front().text, document, *propertyTemplate, nullptr);
}

void FbxScene::readObject(const FbxDocument& document, const FbxRecord& record)
{
    constexpr std::array<std::string_view, 5> usedClasses{"Model", "Geometry", "NodeAttribute", "Material",
                                                          "Deformer"};
    const bool isUsed = std::ranges::contains(usedClasses, record.name);
    if (!isUsed && !record.name.ends_with("Texture"))
        return;
    // The values are an id, a name and a subclass. In version 6, the name serves as the id.
    const std::vector<FbxValue> values = document.readValues(record);
    const size_t nameIndex = !values.empty() && values.front().isString ? 0 : 1;
    if (values.size() <= nameIndex)
        document.throwError(record, parse_errors::formatValueCountMismatch(record.name, values.size(), 3));
    const std::string& name = values[nameIndex].text;
    const auto defaults = m_templates.find(record.name);
    m_objects.push_back(
        {&record, name.contains("::") ? name.substr(name.find("::") + 2) : name,
         values.size() > nameIndex + 1 ? values[nameIndex + 1].text : "",
         isUsed ? FbxProperties(document, record, defaults == m_templates.end() ? nullptr : &defaults->second)
                : FbxProperties()});
    m_objectsById.try_emplace(values.front().text, &m_objects.back());
}

void FbxScene::readConnections(const FbxDocument& document)
{
    const FbxRecord* connections = document.root().findChild("Connections");
    if (!connections)
        throw Error(Text::tr("unexpected end of file; expected a Connections record"));
    const auto findObject = [&](const FbxValue& id) {
        const auto object = m_objectsById.find(id.text);
        return object == m_objectsById.end() ? nullptr : object->second;
    };
    std::unordered_set<const FbxObject*> attachedModels;
    for (const FbxRecord& connection : connections->children) {
        const std::vector<FbxValue> values = document.readValues(connection);
        FbxObject* source = values.size() >= 3 ? findObject(values[1]) : nullptr;
        if (!source)
            continue;
        FbxObject* destination = findObject(values[2]);
        const bool isModel = source->record->name == "Model";
        if (values[0].text != "OO") {
            if (destination && isModel && values.back().text == "LookAtProperty")
                destination->lookAtTarget = source;
        } else if (!destination) {
            if (isModel && (values[2].text == "0" || values[2].text == "Model::Scene") &&
                attachedModels.insert(source).second)
                m_topLevelModels.push_back(source);
        } else if (!isModel || destination->record->name != "Model") {
            destination->sources.push_back(source);
        } else if (attachedModels.insert(source).second) {
            source->parent = destination;
            destination->sources.push_back(source);
        }
    }
    // Version 6 lists the authoring program's viewport cameras as unconnected models.
    for (const FbxObject& object : m_objects)
        if (object.record->name == "Model" && !attachedModels.contains(&object) &&
            !object.subclass.starts_with("Camera"))
            m_topLevelModels.push_back(&object);
}

} // namespace raygrove::inline io
