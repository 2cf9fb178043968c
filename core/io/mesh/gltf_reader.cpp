// Reads the default scene of a glTF 2 or GLB file, without applying animations.
#include "core/io/mesh/gltf_primitive.h"
#include "core/qt_support/translation.h"
#include "core/scene/instanced_scene.h"
#include "core/scene/instances.h"
#include "core/scene/scene_camera.h"

#include <glm/gtc/quaternion.hpp>

#include <QSet>

#include <cmath>
#include <deque>
#include <format>

namespace raygrove::inline io {
namespace {

glm::dmat4 makeTransform(DVec3 translation, glm::dvec4 rotation, DVec3 scale)
{
    const glm::dquat quaternion = glm::normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z));
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(quaternion), scale);
}

glm::dmat4 parseNodeTransform(const QJsonValue& node)
{
    if (!node["matrix"].isUndefined())
        return makeGltfMatrix([&](int elementIndex) { return node["matrix"][elementIndex].toDouble(NAN); });
    return makeTransform(parseGltfVector(node["translation"], {}),
                         parseGltfVector(node["rotation"], {0, 0, 0, 1}),
                         parseGltfVector(node["scale"], glm::dvec4(1)));
}

/// Returns degrees along the shorter image axis. An orthographic camera becomes a perspective camera with the
/// same view extent at `sceneDistance`.
double parseGltfFieldOfView(const QJsonValue& camera, double sceneDistance)
{
    if (const QJsonValue orthographic = camera["orthographic"]; orthographic.isObject())
        return 2 * glm::degrees(std::atan2(std::min(std::abs(orthographic["xmag"].toDouble()),
                                                    std::abs(orthographic["ymag"].toDouble())),
                                           sceneDistance));
    return computeShorterFieldOfView(glm::degrees(camera["perspective"]["yfov"].toDouble()),
                                     camera["perspective"]["aspectRatio"].toDouble(1));
}

/// Returns `names` made unique. An empty name becomes the result of `makeFallback` for its index, and a
/// duplicate gets that as a qualifier.
std::vector<std::string> disambiguateNames(std::vector<std::string> names, const auto& makeFallback)
{
    std::map<std::string, int> counts;
    for (const std::string& name : names)
        ++counts[name];
    for (size_t index = 0; index < names.size(); ++index) {
        if (std::string& name = names[index]; name.empty())
            name = makeFallback(index);
        else if (counts[name] > 1)
            name += std::string(MeshObject::qualifierSeparator) + makeFallback(index);
    }
    return names;
}

class GltfReader {
public:
    GltfReader(const MeshSource& source, Progress& progress)
        : m_source(source), m_data(source), m_progress(progress)
    {
    }

    Mesh read()
    {
        for (const QJsonValue root : findRootNodes())
            visitNode(root, glm::dmat4(1), true, 1);
        checkDeclaredSize();
        noteIgnoredContent();
        m_materials = readGltfMaterials(m_data, m_source, m_materialIndices, m_notes, m_progress);

        const std::vector<std::string> names = makeNodeNames(m_meshNodes, "mesh", "meshes");
        for (size_t index = 0; index < m_meshNodes.size(); ++index) {
            parse_errors::runWithLocation(Text::tr("mesh %1").arg(m_meshNodes[index].json["mesh"].toInt()),
                                          [&] { addInstances(m_meshNodes[index], names[index]); });
            m_progress.advance(1.0 / m_meshNodes.size());
        }
        Mesh mesh = composeInstances(m_instances, m_progress, m_notes);
        mesh.hasDeclaredUpAxis = true;
        addViewpoints(mesh, readCameras(DVec3(mesh.bounds.center()) + mesh.offset));
        return mesh;
    }

private:
    struct SceneNode {
        int index;
        QJsonValue json;
        glm::dmat4 worldTransform;
    };

    struct MeshInfo {
        std::vector<QJsonValue> primitives; ///< Only those that have triangles.
        std::vector<std::string> primitiveNames;
        double declaredTriangleCount = 0;
        /// The mesh in its default pose, once read; null if it has no triangles.
        std::optional<const Mesh*> submesh;
    };

    void checkDeclaredSize()
    {
        double instanceCount = 0;
        double instancedTriangleCount = 0;
        double storedTriangleCount = 0;
        std::set<int> storedMeshIndices;
        for (const SceneNode& node : m_meshNodes) {
            const double triangleCount = getMeshInfo(node.json["mesh"]).declaredTriangleCount;
            instanceCount += getInstanceCount(node.json);
            instancedTriangleCount += triangleCount * getInstanceCount(node.json);
            if (hasOwnPose(node.json) || storedMeshIndices.insert(node.json["mesh"].toInt()).second)
                storedTriangleCount += triangleCount;
        }
        checkTriangleCount(storedTriangleCount);
        checkInstancedTriangleCount(instancedTriangleCount);
        checkInstanceCount(instanceCount);
    }

    static bool hasOwnPose(const QJsonValue& node)
    {
        return !node["skin"].isUndefined() || node["weights"].isArray();
    }

    QJsonArray findRootNodes() const
    {
        if (!m_data["scenes"].toArray().empty())
            return m_data.getEntry("scenes", m_data["scene"].toInt())["nodes"].toArray();
        QSet<int> children;
        for (const QJsonValue node : m_data["nodes"].toArray())
            for (const QJsonValue child : node["children"].toArray())
                children += child.toInt();
        QJsonArray rootNodes;
        for (int index = 0; index < m_data["nodes"].toArray().size(); ++index)
            if (!children.contains(index))
                rootNodes += index;
        return rootNodes;
    }

    /// Hidden nodes are visited too, since they can be joints or cameras.
    void visitNode(const QJsonValue& index, const glm::dmat4& parentTransform, bool isParentVisible,
                   int depth)
    {
        parse_errors::checkNestingDepth(depth);
        const QJsonValue json = m_data.getEntry("nodes", index);
        const SceneNode node{index.toInt(), json, parentTransform * parseNodeTransform(json)};
        const bool isVisible =
            isParentVisible && json["extensions"]["KHR_node_visibility"]["visible"].toBool(true);
        if (!m_worldTransforms.emplace(node.index, node.worldTransform).second)
            throw Error(Text::tr("node %1 has two parents, or is part of a cycle").arg(node.index));
        if (!json["mesh"].isUndefined()) {
            m_sceneMeshIndices.insert(json["mesh"].toInt());
            if (isVisible)
                m_meshNodes.push_back(node);
            else
                m_notes.add(ImportNoteKind::HiddenObjects, 1, toText(json["name"].toString().left(60)));
        }
        if (!json["camera"].isUndefined())
            m_cameraNodes.push_back(node);
        for (const QJsonValue child : json["children"].toArray())
            visitNode(child, node.worldTransform, isVisible, depth + 1);
    }

    /// A node with no name takes that of the entry that its field `key` indexes in `arrayName`.
    std::vector<std::string> makeNodeNames(std::span<const SceneNode> nodes, const char* key,
                                           const char* arrayName) const
    {
        std::vector<std::string> names;
        for (const SceneNode& node : nodes)
            names.push_back(node.json["name"]
                                .toString(m_data[arrayName][node.json[key].toInt(-1)]["name"].toString())
                                .toStdString());
        return disambiguateNames(std::move(names),
                                 [&](size_t index) { return std::format("node {}", nodes[index].index); });
    }

    void noteIgnoredContent()
    {
        const auto addNote = [&](qsizetype count, const Text& subject) {
            m_notes.add(ImportNoteKind::IgnoredFeatures, std::max<qsizetype>(count, 0), subject);
        };
        addNote(m_data["meshes"].toArray().size() - std::ssize(m_sceneMeshIndices),
                Text::tr("meshes outside the default scene"));
        addNote(m_data["scenes"].toArray().size() - 1, Text::tr("other scenes"));
        addNote(m_data["animations"].toArray().size(), Text::tr("animations"));
        addNote(m_data["skins"].toArray().size(), Text::tr("skin poses other than the default"));
        addNote(m_data["extensions"]["KHR_lights_punctual"]["lights"].toArray().size(), Text::tr("lights"));
        addNote(m_data["extensions"]["KHR_materials_variants"]["variants"].toArray().size(),
                Text::tr("material variants"));
        for (const QJsonValue extension : m_data["extensionsUsed"].toArray())
            addNote(!GltfData::isSupportedExtension(extension.toString()),
                    toText(extension.toString().left(60)));
    }

    static QJsonObject getInstancingAttributes(const QJsonValue& node)
    {
        return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"].toObject();
    }
    size_t getElementCount(const QJsonValue& accessor) const
    {
        return GltfData::parseSize(m_data.getEntry("accessors", accessor), "count");
    }

    size_t getInstanceCount(const QJsonValue& node) const
    {
        const QJsonObject instancing = getInstancingAttributes(node);
        return instancing.empty() ? 1 : getElementCount(*instancing.begin());
    }

    /// Returns the triangle count that `primitive` declares, or nullopt after noting why it is skipped.
    std::optional<double> inspectPrimitive(const QJsonValue& primitive)
    {
        const int mode = primitive["mode"].toInt(gltfTriangles);
        if (mode < gltfPoints || mode > gltfFan)
            throw Error(Text::tr("primitive \"mode\" is %1, expected 0 to 6").arg(mode));
        if (primitive["attributes"]["POSITION"].isUndefined()) {
            m_notes.add(ImportNoteKind::UnsupportedShapes, 1, Text::tr("primitives with no POSITION"));
            return std::nullopt;
        }
        const size_t count = getElementCount(
            primitive["indices"].isUndefined() ? primitive["attributes"]["POSITION"] : primitive["indices"]);
        if (mode < gltfTriangles) {
            // Indexed by mode: points, lines, a line loop and a line strip.
            const std::array itemCounts{count, count / 2, count, std::max<size_t>(count, 1) - 1};
            m_notes.add(mode == gltfPoints ? ImportNoteKind::Points : ImportNoteKind::Lines,
                        itemCounts[mode]);
            return std::nullopt;
        }
        m_notes.add(ImportNoteKind::IgnoredFeatures, !primitive["targets"].toArray().empty(),
                    Text::tr("morph weights other than the default"));
        return mode == gltfTriangles ? count / 3.0 : count;
    }

    /// Inspects the mesh at `index` on first use. Its primitives are named after their materials.
    MeshInfo& getMeshInfo(const QJsonValue& index)
    {
        const auto [entry, inserted] = m_meshInfos.try_emplace(index.toInt(-1));
        MeshInfo& info = entry->second;
        if (!inserted)
            return info;
        const QJsonArray primitives = m_data.getEntry("meshes", index)["primitives"].toArray();
        std::vector<std::string> materialNames;
        std::vector<qsizetype> primitiveIndices;
        for (qsizetype primitiveIndex = 0; primitiveIndex < primitives.size(); ++primitiveIndex) {
            const QJsonValue primitive = primitives[primitiveIndex];
            const auto triangleCount = inspectPrimitive(primitive);
            if (!triangleCount)
                continue;
            info.declaredTriangleCount += *triangleCount;
            info.primitives.push_back(primitive);
            primitiveIndices.push_back(primitiveIndex);
            materialNames.push_back(
                m_data["materials"][primitive["material"].toInt(-1)]["name"].toString().toStdString());
            if (!primitive["material"].isUndefined())
                m_materialIndices.insert(primitive["material"].toInt(-1));
        }
        info.primitiveNames = info.primitives.size() == 1
                                  ? std::vector<std::string>(1)
                                  : disambiguateNames(std::move(materialNames), [&](size_t slot) {
                                        return std::format("primitive {}", primitiveIndices[slot]);
                                    });
        return info;
    }

    void addInstances(const SceneNode& node, const std::string& name)
    {
        const Mesh* submesh = getSubmesh(node.json);
        const QJsonObject instancing = getInstancingAttributes(node.json);
        const size_t instanceCount = submesh ? getInstanceCount(node.json) : 0;
        const auto readInstanceAttribute = [&](const char* key, size_t componentCount) {
            return instancing.contains(key)
                       ? std::optional(requireElementCount(
                             m_data.readAccessor(instancing[key], componentCount), instanceCount))
                       : std::nullopt;
        };
        const auto translations = readInstanceAttribute("TRANSLATION", 3);
        const auto rotations = readInstanceAttribute("ROTATION", 4);
        const auto scales = readInstanceAttribute("SCALE", 3);
        // A skinned mesh ignores its node's transform; only the joint transforms apply.
        const glm::dmat4 nodeTransform =
            node.json["skin"].isUndefined() ? node.worldTransform : glm::dmat4(1);
        for (size_t instanceIndex = 0; instanceIndex < instanceCount; ++instanceIndex) {
            m_progress.throwIfCancelled();
            const glm::dmat4 instanceTransform =
                makeTransform(translations ? translations->getVec3(instanceIndex) : DVec3(0),
                              rotations ? glm::dvec4(rotations->getVec3(instanceIndex),
                                                     rotations->getComponent(instanceIndex, 3))
                                        : glm::dvec4(0, 0, 0, 1),
                              scales ? scales->getVec3(instanceIndex) : DVec3(1));
            m_instances.push_back({submesh, nodeTransform * instanceTransform, name});
        }
    }

    /// Returns null if the mesh of `node` has no triangles.
    const Mesh* getSubmesh(const QJsonValue& node)
    {
        MeshInfo& info = getMeshInfo(node["mesh"]);
        if (info.submesh && !hasOwnPose(node))
            return *info.submesh;
        GltfPose pose{node["weights"].toArray(m_data.getEntry("meshes", node["mesh"])["weights"].toArray())};
        if (!node["skin"].isUndefined())
            pose.jointMatrices = computeJointMatrices(node["skin"]);
        GltfMeshBuilder builder(m_data, std::move(pose), m_source.readsAppearance, m_notes, m_progress);
        for (size_t index = 0; index < info.primitives.size(); ++index)
            builder.addPrimitive(info.primitives[index], info.primitiveNames[index],
                                 m_materials[info.primitives[index]["material"].toInt(-1)]);
        std::optional<Mesh> mesh = std::move(builder).build();
        if (mesh) {
            m_notes.merge(mesh->importNotes);
            mesh->name = m_data.getEntry("meshes", node["mesh"])["name"].toString().toStdString();
        }
        const Mesh* submesh = mesh ? &m_submeshes.emplace_back(std::move(*mesh)) : nullptr;
        if (!hasOwnPose(node))
            info.submesh = submesh;
        return submesh;
    }

    std::vector<glm::dmat4> computeJointMatrices(const QJsonValue& index)
    {
        const QJsonValue skin = m_data.getEntry("skins", index);
        std::vector<glm::dmat4> joints;
        for (const QJsonValue joint : skin["joints"].toArray())
            joints.push_back(m_worldTransforms.try_emplace(joint.toInt(), 1.0).first->second);
        if (!skin["inverseBindMatrices"].isUndefined()) {
            const GltfArray inverseBindMatrices =
                requireElementCount(m_data.readAccessor(skin["inverseBindMatrices"], 16), joints.size());
            for (size_t joint = 0; joint < joints.size(); ++joint)
                joints[joint] *= makeGltfMatrix(
                    [&](int component) { return inverseBindMatrices.getComponent(joint, component); });
        }
        return joints;
    }

    std::vector<SceneCamera> readCameras(const DVec3& sceneCenter) const
    {
        const std::vector<std::string> names = makeNodeNames(m_cameraNodes, "camera", "cameras");
        std::vector<SceneCamera> cameras;
        cameras.reserve(m_cameraNodes.size());
        for (const SceneNode& node : m_cameraNodes)
            cameras.push_back(
                {names[cameras.size()], node.worldTransform,
                 parseGltfFieldOfView(m_data["cameras"][node.json["camera"].toInt(-1)],
                                      glm::distance(DVec3(node.worldTransform[3]), sceneCenter)),
                 m_data["cameras"][node.json["camera"].toInt(-1)]["perspective"]["aspectRatio"].toDouble(1)});
        return cameras;
    }

    const MeshSource& m_source;
    GltfData m_data;
    Progress& m_progress;
    ImportNotes m_notes;
    std::map<int, glm::dmat4> m_worldTransforms;
    std::vector<SceneNode> m_meshNodes, m_cameraNodes;
    std::set<int> m_sceneMeshIndices; ///< Includes the meshes of hidden nodes.
    std::map<int, MeshInfo> m_meshInfos;
    std::set<int> m_materialIndices;
    std::map<int, GltfMaterial> m_materials; ///< Index -1 is the default material.
    std::deque<Mesh> m_submeshes;
    std::vector<MeshInstance> m_instances;
};

} // namespace

Mesh readGltf(const MeshSource& source, Progress& progress)
{
    return GltfReader(source, progress).read();
}

} // namespace raygrove::inline io
