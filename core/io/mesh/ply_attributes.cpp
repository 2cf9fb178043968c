#include "core/io/mesh/ply_attributes.h"

#include "core/io/mesh/texture_loader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace raygrove::inline io {
namespace {

bool hasPlyRoles(const PlyHeader& header, std::string_view elementName, std::initializer_list<PlyRole> roles)
{
    const auto element = std::ranges::find(header.elements, elementName, &PlyElement::name);
    return element != header.elements.end() && std::ranges::all_of(roles, [&](PlyRole role) {
               return std::ranges::any_of(element->properties, [&](const PlyProperty& property) {
                   return getPropertyRole(*element, property) == role;
               });
           });
}

} // namespace

PlyRole getPropertyRole(const PlyElement& element, const PlyProperty& property)
{
    using enum PlyRole;
    if (property.countType) {
        const bool isIndexList = property.name == "vertex_indices" || property.name == "vertex_index";
        if (element.name == "tristrips" && isIndexList)
            return Strips;
        if (element.name == "face" && isIndexList)
            return Face;
        return element.name == "face" && property.name == "texcoord" ? CornerCoordinates : Unused;
    }
    static const std::map<std::string_view, PlyRole> rolesByName{{"x", X},
                                                                 {"y", Y},
                                                                 {"z", Z},
                                                                 {"nx", NormalX},
                                                                 {"ny", NormalY},
                                                                 {"nz", NormalZ},
                                                                 {"red", Red},
                                                                 {"green", Green},
                                                                 {"blue", Blue},
                                                                 {"r", Red},
                                                                 {"g", Green},
                                                                 {"b", Blue},
                                                                 {"diffuse_red", Red},
                                                                 {"diffuse_green", Green},
                                                                 {"diffuse_blue", Blue},
                                                                 {"u", U},
                                                                 {"v", V},
                                                                 {"s", U},
                                                                 {"t", V},
                                                                 {"texture_u", U},
                                                                 {"texture_v", V},
                                                                 {"texture_s", U},
                                                                 {"texture_t", V},
                                                                 {"texnumber", TextureIndex}};
    const auto role = rolesByName.find(property.name);
    return role == rolesByName.end() ? Unused : role->second;
}

PlyAttributeReader::PlyAttributeReader(const MeshSource& source, const PlyHeader& header,
                                       const Progress& progress)
    : m_materials(header.textureFiles.size())
{
    TextureLoader loader(source, m_notes);
    std::vector<size_t> imageIndices;
    for (const std::string& reference : header.textureFiles) {
        progress.throwIfCancelled();
        imageIndices.push_back(loader.addImageFile(QString::fromStdString(reference), {}, false));
    }
    loader.decodeImages(progress);
    bool hasTexture = false;
    for (size_t index = 0; index < m_materials.size();
         ++index) // The v axis points up from the bottom of the image.
        hasTexture |=
            loader.applyTexture(imageIndices[index], {.transform = {1, 0, 0, -1, 0, 1}}, m_materials[index]);
    if (!source.readsAppearance)
        return;

    using enum PlyRole;
    m_hasNormals = hasPlyRoles(header, "vertex", {NormalX, NormalY, NormalZ});
    m_hasVertexColors = hasPlyRoles(header, "vertex", {Red, Green, Blue});
    m_hasFaceColors = hasPlyRoles(header, "face", {Red, Green, Blue});
    m_hasCornerCoordinates = hasTexture && hasPlyRoles(header, "face", {CornerCoordinates});
    m_hasVertexCoordinates = hasTexture && !m_hasCornerCoordinates && hasPlyRoles(header, "vertex", {U, V});
}

void PlyAttributeReader::addVertex(const PlyRow& row)
{
    if (m_hasNormals)
        m_vertexAttributes.normals.push_back(packNormal(row.getVec3(PlyRole::NormalX)));
    if (m_hasVertexColors)
        m_vertexColors.emplace_back(row.getVec3(PlyRole::Red));
    if (m_hasVertexCoordinates)
        m_vertexAttributes.textureCoordinates.emplace_back(row[PlyRole::U], row[PlyRole::V]);
}

void PlyAttributeReader::addFace(const PlyRow& row, MeshBuilder& builder)
{
    if (m_materials.size() > 1) {
        const double value = row[PlyRole::TextureIndex];
        const size_t index =
            value >= 0 && value < m_materials.size() ? static_cast<size_t>(value) : m_materials.size();
        if (std::exchange(m_materialIndex, index) != index)
            builder.beginObject({}, index < m_materials.size() ? m_materials[index] : Material());
    }
    if (!m_hasFaceColors && !m_hasCornerCoordinates)
        return;
    m_cornerMap.addFace(builder.triangleCount(), row.vertexIndices);
    const bool hasCoordinates = row.cornerCoordinates.size() == 2 * row.vertexIndices.size();
    for (size_t corner = 0; corner < row.vertexIndices.size(); ++corner) {
        if (m_hasFaceColors)
            m_cornerColors.emplace_back(row.getVec3(PlyRole::Red));
        if (m_hasCornerCoordinates)
            m_cornerCoordinates.push_back(hasCoordinates ? Vec2(row.cornerCoordinates[2 * corner],
                                                                row.cornerCoordinates[2 * corner + 1])
                                                         : Vec2(NAN));
    }
}

void PlyAttributeReader::assignTo(Mesh& mesh, const Progress& progress) &&
{
    m_vertexAttributes.colors = packFileColors(m_vertexColors);
    CornerAttributes attributes = expandVertexAttributes(m_vertexAttributes, mesh, progress);
    const CornerAttributes faceAttributes{
        std::move(m_cornerCoordinates),
        packFileColors(attributes.colors.empty() ? m_cornerColors : std::span<Vec3>())};
    if (!faceAttributes.isEmpty()) {
        const std::vector<uint32_t> faceCorners = m_cornerMap.mapTriangleCorners(mesh, progress);
        attributes.resizeLike(faceAttributes, faceCorners.size());
        for (size_t corner = 0; corner < faceCorners.size(); ++corner)
            if (faceCorners[corner] != FaceCornerMap::noCorner)
                attributes.copyCorner(corner, faceAttributes, faceCorners[corner]);
    }
    if (mesh.objects.empty() && !m_materials.empty())
        mesh.objects.push_back({.material = m_materials.front()});
    assignAttributes(mesh, std::move(attributes));
    mesh.importNotes.merge(m_notes);
}

} // namespace raygrove::inline io
