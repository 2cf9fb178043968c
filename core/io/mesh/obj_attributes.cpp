#include "core/io/mesh/obj_attributes.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace raygrove::inline io {
namespace {

double readOptionalNumber(Scanner& scanner, double defaultValue)
{
    return scanner.hasToken() ? parseNumber(scanner.readToken()).value_or(NAN) : defaultValue;
}

} // namespace

void ObjAttributeReader::readTextureCoordinates(Scanner& scanner)
{
    const double u = readOptionalNumber(scanner, NAN);
    m_coordinates.emplace_back(u, readOptionalNumber(scanner, 0));
}

void ObjAttributeReader::readNormal(Scanner& scanner)
{
    m_normals.push_back(packNormal({readOptionalNumber(scanner, NAN), readOptionalNumber(scanner, NAN),
                                    readOptionalNumber(scanner, NAN)}));
}

void ObjAttributeReader::setVertexColor(size_t vertex, Vec3 color)
{
    m_colors.resize(vertex, Vec3(NAN));
    m_colors.push_back(color);
}

void ObjAttributeReader::addCorner(std::string_view token)
{
    // Parses the field after the next slash. A negative index counts back from the `count` values read so
    // far.
    const auto parseNextIndex = [&](size_t count) -> uint32_t {
        const size_t slash = token.find('/');
        token = slash == std::string_view::npos ? std::string_view() : token.substr(slash + 1);
        const int index =
            token.empty() ? 0 : parseFullToken<int>(token.substr(0, token.find('/'))).value_or(0);
        m_faceHasAttributes |= index != 0;
        if (index >= 0)
            return index == 0 ? noIndex : index - 1;
        return std::cmp_less(count, -int64_t{index}) ? noIndex - 1 : count + index;
    };
    m_corners.push_back({parseNextIndex(m_coordinates.size()), parseNextIndex(m_normals.size())});
}

void ObjAttributeReader::endFace(size_t firstTriangle, std::span<const uint32_t> vertexIndices)
{
    if (std::exchange(m_faceHasAttributes, false))
        m_cornerMap.addFace(firstTriangle, vertexIndices);
    else
        m_corners.resize(m_corners.size() - vertexIndices.size());
}

CornerAttributes ObjAttributeReader::build(const Mesh& mesh, bool hasTextures, ImportNotes& notes,
                                           const Progress& progress) &&
{
    if (!m_colors.empty())
        m_colors.resize(mesh.positions.size(), Vec3(NAN));
    CornerAttributes attributes =
        expandVertexAttributes({.colors = packFileColors(m_colors)}, mesh, progress);
    notes.add(ImportNoteKind::IgnoredFeatures,
              std::ranges::count_if(m_corners,
                                    [&](const Corner& corner) {
                                        return (corner.coordinatesIndex != noIndex &&
                                                corner.coordinatesIndex >= m_coordinates.size()) ||
                                               (corner.normalIndex != noIndex &&
                                                corner.normalIndex >= m_normals.size());
                                    }),
              Text::tr("\"vt\" or \"vn\" indices that are out of range"));
    if (!hasTextures)
        m_coordinates.clear();
    if (m_corners.empty() || (m_coordinates.empty() && m_normals.empty()))
        return attributes;

    const std::vector<uint32_t> faceCorners = m_cornerMap.mapTriangleCorners(mesh, progress);
    attributes.textureCoordinates.resize(m_coordinates.empty() ? 0 : faceCorners.size(), Vec2(NAN));
    attributes.normals.resize(m_normals.empty() ? 0 : faceCorners.size());
    parallelFor(faceCorners.size(), 1 << 15, progress, [&](size_t index) {
        const Corner corner =
            faceCorners[index] == FaceCornerMap::noCorner ? Corner() : m_corners[faceCorners[index]];
        if (corner.coordinatesIndex < m_coordinates.size())
            attributes.textureCoordinates[index] = m_coordinates[corner.coordinatesIndex];
        if (corner.normalIndex < m_normals.size())
            attributes.normals[index] = m_normals[corner.normalIndex];
    });
    return attributes;
}

} // namespace raygrove::inline io
