#include "core/io/mesh/gltf_primitive.h"

#include "core/base/parallel.h"
#include "core/io/mesh/corner_mapping.h"
#include "core/qt_support/translation.h"
#include "core/scene/texture.h"

#include <numeric>
#include <ranges>

namespace raygrove::inline io {
namespace {

/// A position or normal attribute with the displacements of its active morph targets.
struct MorphedAttribute {
    GltfArray base;
    std::vector<std::pair<double, GltfArray>> targets;

    DVec3 getVec3(size_t vertex) const
    {
        DVec3 value = base.getVec3(vertex);
        for (const auto& [weight, offsets] : targets)
            value += weight * offsets.getVec3(vertex);
        return value;
    }
};

/// Provides the posed attributes of one primitive, from its accessors or its Draco stream.
class GltfPrimitive {
public:
    /// `shadingAttributes` names the optional attributes that will be read.
    GltfPrimitive(GltfData& data, const QJsonValue& json, const GltfPose& pose,
                  const QStringList& shadingAttributes)
        : m_data(data), m_json(json), m_pose(pose)
    {
        QStringList skinAttributes;
        for (int set = 0; !pose.jointMatrices.empty() && hasAttribute(QString("JOINTS_%1").arg(set)); ++set)
            skinAttributes << QString("JOINTS_%1").arg(set) << QString("WEIGHTS_%1").arg(set);
        if (json["extensions"]["KHR_draco_mesh_compression"].isObject())
            m_dracoArrays =
                data.decompressDraco(json, QStringList("POSITION") + skinAttributes + shadingAttributes);
        m_vertexCount = requireData(readAttribute("POSITION", 3), "POSITION").count;
        for (qsizetype index = 0; index < skinAttributes.size(); index += 2)
            m_influences.emplace_back(readAttribute(skinAttributes[index], 4),
                                      readAttribute(skinAttributes[index + 1], 4));
    }

    size_t vertexCount() const { return m_vertexCount; }
    /// Draco decodes strips to triangles.
    int mode() const { return m_dracoArrays.empty() ? m_json["mode"].toInt(gltfTriangles) : gltfTriangles; }
    bool hasAttribute(const QString& name) const { return !m_json["attributes"][name].isUndefined(); }

    GltfArray readAttribute(const QString& name, size_t componentCount) const
    {
        return requireElementCount(m_dracoArrays.contains(name)
                                       ? m_dracoArrays[name]
                                       : m_data.readAccessor(m_json["attributes"][name], componentCount),
                                   m_vertexCount);
    }

    GltfArray readColors() const
    {
        const bool hasAlpha = m_data.getEntry("accessors", m_json["attributes"]["COLOR_0"])["type"] == "VEC4";
        GltfArray colors = readAttribute("COLOR_0", hasAlpha ? 4 : 3);
        colors.isNormalized = true; // Required for integer colors, but some exporters omit the flag.
        return colors;
    }

    MorphedAttribute readMorphedAttribute(const QString& name) const
    {
        MorphedAttribute attribute{readAttribute(name, 3)};
        for (int target = 0; target < std::min<int>(m_pose.morphWeights.size(), maxNestingDepth); ++target) {
            const double weight = m_pose.morphWeights[target].toDouble();
            if (const QJsonValue offsets = m_json["targets"][target][name];
                weight != 0 && !offsets.isUndefined())
                attribute.targets.emplace_back(
                    weight, requireElementCount(m_data.readAccessor(offsets, 3), m_vertexCount));
        }
        return attribute;
    }

    std::vector<uint32_t> readIndices(const Progress& progress) const
    {
        if (m_dracoArrays.empty() && m_json["indices"].isUndefined())
            return std::views::iota(uint32_t{0}, static_cast<uint32_t>(m_vertexCount)) |
                   std::ranges::to<std::vector>();
        const GltfArray array = requireData(m_dracoArrays.empty() ? m_data.readAccessor(m_json["indices"], 1)
                                                                  : m_dracoArrays["indices"],
                                            "indices");
        std::vector<uint32_t> indices(array.count);
        for (size_t corner = 0; corner < indices.size(); ++corner) {
            progress.throwIfCancelled();
            indices[corner] = parse_errors::validateIndex(array.getComponent(corner), m_vertexCount);
        }
        return indices;
    }

    /// Returns the weighted mean of the joint matrices of `vertex`, or nullopt if it has no weights.
    std::optional<glm::dmat4> computeSkinMatrix(size_t vertex) const
    {
        if (m_influences.empty())
            return std::nullopt;
        glm::dmat4 sum(0);
        for (const auto& [joints, weights] : m_influences)
            for (size_t component = 0; component < 4; ++component)
                if (const double weight = weights.getComponent(vertex, component); weight != 0)
                    sum += weight * m_pose.jointMatrices[parse_errors::validateIndex(
                                        joints.getComponent(vertex, component), m_pose.jointMatrices.size())];
        return sum[3][3] == 0 ? std::nullopt : std::optional(sum / sum[3][3]);
    }

private:
    /// An accessor with no data is a placeholder for a compression extension that is not supported.
    static GltfArray requireData(GltfArray array, const char* name)
    {
        if (array.bytes.isEmpty() && !array.sparse && array.count > 0)
            throw Error(Text::tr("the \"%1\" accessor has no buffer data").arg(name));
        checkVertexCount(array.count);
        return array;
    }

    GltfData& m_data;
    QJsonValue m_json;
    const GltfPose& m_pose;
    QMap<QString, GltfArray> m_dracoArrays;
    size_t m_vertexCount = 0;
    std::vector<std::pair<GltfArray, GltfArray>> m_influences; ///< Pairs of joint indices and weights.
};

void addGltfFaces(int mode, std::span<const uint32_t> vertexIndices, MeshBuilder& builder)
{
    if (mode == gltfTriangles ? vertexIndices.size() % 3 != 0 : vertexIndices.size() < 3)
        throw Error(parse_errors::formatIncompleteFace(vertexIndices.size() % 3));
    if (mode == gltfStrip)
        return builder.addStrip(vertexIndices);
    for (size_t last = 2; last < vertexIndices.size(); last += mode == gltfFan ? 1 : 3)
        builder.addTriangle(vertexIndices[mode == gltfFan ? 0 : last - 2], vertexIndices[last - 1],
                            vertexIndices[last]);
}

/// Returns the vertices to copy, and rewrites `indices` to index that list. Many primitives may share one
/// large vertex buffer; each then copies only the vertices that it references.
std::vector<uint32_t> selectVertices(std::vector<uint32_t>& indices, size_t vertexCount)
{
    std::vector<uint32_t> vertices(std::min(vertexCount, indices.size()));
    std::ranges::iota(vertices, 0);
    if (vertexCount > indices.size())
        std::swap(vertices, indices);
    return vertices;
}

} // namespace

void GltfMeshBuilder::addPrimitive(const QJsonValue& json, std::string name, const GltfMaterial& gltfMaterial)
{
    Material material = gltfMaterial.material;
    const QString coordinatesName = QString("TEXCOORD_%1").arg(gltfMaterial.coordinateSet);
    QStringList shadingAttributes = m_readsAppearance ? QStringList{"NORMAL", "COLOR_0"} : QStringList();
    if (material.texture)
        shadingAttributes += coordinatesName;
    const GltfPrimitive primitive(m_data, json, m_pose, shadingAttributes);
    std::vector<uint32_t> indices = primitive.readIndices(m_progress);
    const std::vector<uint32_t> vertices = selectVertices(indices, primitive.vertexCount());
    const size_t baseVertex = m_builder.positions.size();
    checkVertexCount(baseVertex + vertices.size());

    const auto appendValues = [&](auto& output, const auto& computeValue) {
        output.resize(baseVertex + vertices.size());
        parallelFor(vertices.size(), 1 << 13, m_progress,
                    [&](size_t index) { output[baseVertex + index] = computeValue(vertices[index]); });
    };
    appendValues(m_builder.positions,
                 [&, positions = primitive.readMorphedAttribute("POSITION")](size_t vertex) {
                     const auto skinMatrix = primitive.computeSkinMatrix(vertex);
                     return skinMatrix ? DVec3(*skinMatrix * glm::dvec4(positions.getVec3(vertex), 1))
                                       : positions.getVec3(vertex);
                 });

    // Returns whether the attribute was read.
    const auto tryReadAttribute = [&](const QString& attributeName, const auto& read) {
        if (!shadingAttributes.contains(attributeName) || !primitive.hasAttribute(attributeName))
            return false;
        try {
            read();
            return true;
        } catch (const Error& error) {
            m_notes.add(ImportNoteKind::IgnoredFeatures, 1,
                        parse_errors::prependLocation(toText(attributeName), error.message()));
            return false;
        }
    };
    tryReadAttribute("NORMAL", [&] {
        appendValues(m_vertexAttributes.normals, [&, normals = primitive.readMorphedAttribute("NORMAL")](
                                                     size_t vertex) {
            const auto skinMatrix = primitive.computeSkinMatrix(vertex);
            return packNormal(skinMatrix ? computeNormalMatrix(*skinMatrix) * normals.getVec3(vertex)
                                         : normals.getVec3(vertex));
        });
    });
    material.usesVertexColors = tryReadAttribute("COLOR_0", [&] {
        appendValues(m_vertexAttributes.colors, [colors = primitive.readColors()](size_t vertex) {
            return packSrgb(convertLinearToSrgb(colors.getVec3(vertex)));
        });
    });
    if (material.usesVertexColors && !gltfMaterial.hasBaseColor)
        material.color = Vec3(1);
    if (!tryReadAttribute(coordinatesName, [&] {
            appendValues(m_vertexAttributes.textureCoordinates,
                         [coordinates = primitive.readAttribute(coordinatesName, 2)](size_t vertex) {
                             return Vec2(coordinates.getComponent(vertex, 0),
                                         coordinates.getComponent(vertex, 1));
                         });
        }))
        material.texture = nullptr;

    for (uint32_t& index : indices)
        index += baseVertex;
    m_builder.beginObject(std::move(name), material);
    addGltfFaces(primitive.mode(), indices, m_builder);
}

std::optional<Mesh> GltfMeshBuilder::build() &&
{
    if (m_builder.triangleCount() == 0)
        return std::nullopt;
    m_vertexAttributes.resizeLike({}, m_builder.positions.size());
    Mesh mesh = std::move(m_builder).build(m_progress);
    mesh.attributes = shareAttributes(expandVertexAttributes(m_vertexAttributes, mesh, m_progress));
    return mesh;
}

} // namespace raygrove::inline io
