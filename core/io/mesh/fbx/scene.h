// The objects of an FBX file, with their properties and connections.
#pragma once

#include "core/geometry/vector.h"
#include "core/io/mesh/fbx/document.h"

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace raygrove::inline io {

class FbxProperties {
public:
    FbxProperties() = default;
    /// Reads the numeric properties of `record`. `defaults` may be null, and must otherwise outlive this
    /// object.
    FbxProperties(const FbxDocument& document, const FbxRecord& record, const FbxProperties* defaults);

    DVec3 getVector(std::string_view name, const DVec3& fallback) const;
    double getNumber(std::string_view name, double fallback) const
    {
        return getVector(name, DVec3(fallback)).x;
    }

private:
    std::map<std::string, DVec3, std::less<>> m_values;
    const FbxProperties* m_defaults = nullptr;
};

struct FbxObject {
    const FbxRecord* record; ///< Its name is the object's class, such as "Model" or "Geometry".
    std::string name;
    std::string subclass; ///< Such as "Mesh", "Camera" or "Skin".
    FbxProperties properties;
    std::vector<const FbxObject*> sources; ///< The objects connected to this one, in file order.
    const FbxObject* parent = nullptr;     ///< A model's parent model; null at the top level.
    const FbxObject* lookAtTarget = nullptr;

    auto getSources(std::string_view className) const
    {
        return sources | std::views::filter([className](const FbxObject* source) {
                   return source->record->name == className;
               });
    }
};

class FbxScene {
public:
    explicit FbxScene(const FbxDocument& document);
    FbxScene(const FbxScene&) = delete;
    FbxScene& operator=(const FbxScene&) = delete;

    const std::deque<FbxObject>& objects() const { return m_objects; }
    /// The models without a parent, in connection order, followed by those with no connection at all.
    const std::vector<const FbxObject*>& topLevelModels() const { return m_topLevelModels; }
    const FbxProperties& globalSettings() const { return m_globalSettings; }

private:
    void readTemplates(const FbxDocument& document);
    void readObject(const FbxDocument& document, const FbxRecord& record);
    void readConnections(const FbxDocument& document);

    std::map<std::string, FbxProperties, std::less<>> m_templates; ///< Default properties by class.
    std::deque<FbxObject> m_objects;
    std::map<std::string, FbxObject*> m_objectsById;
    std::vector<const FbxObject*> m_topLevelModels;
    FbxProperties m_globalSettings;
};

} // namespace raygrove::inline io
