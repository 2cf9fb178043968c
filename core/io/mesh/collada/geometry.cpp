#include "core/io/mesh/collada/geometry.h"

#include "core/io/mesh/mesh_readers.h"
#include "core/scene/polygon_holes.h"

#include <algorithm>
#include <numeric>

namespace raygrove::inline io {
namespace {

/// Reads one primitive element, such as <triangles> or <polylist>.
class ColladaPrimitiveReader {
public:
    ColladaPrimitiveReader(const XmlElement& primitive, MeshBuilder& builder, const Progress& progress)
        : m_primitive(primitive), m_builder(builder), m_progress(progress),
          m_stride(computeIndexStride(primitive)),
          m_offset(readCountAttribute(getInputElement(primitive, "VERTEX"), "offset", 0))
    {
    }

    void read()
    {
        for (const XmlElement* child : m_primitive.children) {
            if (child->name == "p")
                addFaces(*child, readVertexIndices(*child));
            else if (child->name == "ph")
                addPolygonWithHoles(*child);
        }
    }

private:
    Contour readVertexIndices(const XmlElement& list) const
    {
        const std::vector<double> numbers = list.parseNumbers(m_progress);
        checkMultiple(list, numbers.size(), m_stride);
        Contour indices(numbers.size() / m_stride);
        try {
            for (size_t corner = 0; corner < indices.size(); ++corner)
                indices[corner] = parse_errors::validateIndex(numbers[corner * m_stride + m_offset],
                                                              m_builder.positions.size());
        } catch (const Error& error) {
            list.throwError(error.message());
        }
        return indices;
    }

    static void checkMultiple(const XmlElement& list, size_t indexCount, size_t divisor)
    {
        if (indexCount % divisor != 0)
            list.throwError(parse_errors::formatValueCountNotMultiple(list.name, indexCount, divisor));
    }

    void addFaces(const XmlElement& list, std::span<const uint32_t> indices)
    {
        const std::string& kind = m_primitive.name;
        if (kind == "triangles") {
            checkMultiple(list, indices.size() * m_stride, 3 * m_stride);
            for (size_t first = 0; first < indices.size(); first += 3)
                m_builder.addFace(indices.subspan(first, 3));
        } else if (kind == "polylist") {
            addPolygonList(list, indices);
        } else if (kind == "tristrips") {
            m_builder.addStrip(indices);
        } else if (kind == "trifans") {
            for (size_t last = 2; last < indices.size(); ++last)
                m_builder.addTriangle(indices[0], indices[last - 1], indices[last]);
        } else if (kind == "polygons") {
            m_builder.addFace(indices);
        } else {
            m_builder.importNotes.add(ImportNoteKind::Lines, kind == "lines" ? indices.size() / 2 : 1);
        }
    }

    void addPolygonList(const XmlElement& list, std::span<const uint32_t> indices)
    {
        const XmlElement* countList = &m_primitive.getElement("vcount");
        const std::vector<double> vertexCounts = countList->parseNumbers(m_progress);
        for (const double vertexCount : vertexCounts)
            if (!(vertexCount >= 0) || vertexCount != std::trunc(vertexCount))
                countList->throwError(Text::tr("\"%1\" is not an integer").arg(vertexCount));
        if (const double total = std::reduce(vertexCounts.begin(), vertexCounts.end());
            total != indices.size())
            list.throwError(parse_errors::formatValueCountMismatch(list.name, indices.size() * m_stride,
                                                                   std::min(total * m_stride, 1e18)));
        for (const double vertexCount : vertexCounts) {
            m_builder.addFace(indices.first(vertexCount));
            indices = indices.subspan(vertexCount);
        }
    }

    void addPolygonWithHoles(const XmlElement& polygon)
    {
        const XmlElement* outline = &polygon.getElement("p");
        std::vector<Contour> holes;
        for (const XmlElement* hole : polygon.getChildren("h"))
            holes.push_back(readVertexIndices(*hole));
        m_builder.addFace(
            bridgeHoles(readVertexIndices(*outline), std::move(holes), m_builder.positions, m_progress));
    }

    const XmlElement& m_primitive;
    MeshBuilder& m_builder;
    const Progress& m_progress;
    size_t m_stride, m_offset;
};

} // namespace

std::vector<DVec3> readColladaPositions(const ColladaDocument& document, const XmlElement& mesh)
{
    const XmlElement* vertices = &mesh.getElement("vertices");
    std::vector<DVec3> positions =
        groupCoordinates(document.readSource(getInputElement(*vertices, "POSITION"), 3));
    if (const glm::dmat3 conversion(document.getConversion(mesh)); conversion != glm::dmat3(1))
        for (DVec3& position : positions)
            position = conversion * position;
    return positions;
}

void readColladaFaces(const XmlElement& mesh,
                      const std::function<Material(std::string_view symbol)>& getMaterial,
                      MeshBuilder& builder, const Progress& progress)
{
    constexpr std::array<std::string_view, 7> primitiveNames{"triangles", "polylist", "polygons",  "trifans",
                                                             "tristrips", "lines",    "linestrips"};
    for (const XmlElement* primitive : mesh.children) {
        if (!std::ranges::contains(primitiveNames, primitive->name))
            continue;
        if (!primitive->findElement("p") && !primitive->findElement("ph")) {
            if (const size_t count = readCountAttribute(*primitive, "count", 0); count > 0)
                primitive->throwError(parse_errors::formatValueCountMismatch(primitive->name, 0, count));
            continue;
        }
        builder.beginObject({}, getMaterial(primitive->getAttribute("material")));
        ColladaPrimitiveReader(*primitive, builder, progress).read();
    }
}

Material readColladaMaterial(const ColladaDocument& document, const XmlElement& material, ImportNotes& notes,
                             const Progress& progress)
{
    const XmlElement* instance = material.findElement("instance_effect");
    const XmlElement* effect =
        instance ? document.findReferenced(instance->getAttribute("url"), "effect") : nullptr;
    Material result;
    if (!effect)
        return result;
    if (const XmlElement* color = effect->findElement("profile_COMMON/technique/*/diffuse/color")) {
        if (const std::vector<double> channels = color->parseNumbers(progress); channels.size() >= 3)
            result = makeDiffuseMaterial(DVec3(channels[0], channels[1], channels[2]));
    } else if (effect->findElement("profile_COMMON/technique/*/diffuse/texture")) {
        notes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("textures"));
    }
    if (effect->findElement("extra/technique/mirror"))
        result.surfaceType = SurfaceType::Mirror;
    if (effect->findElement("extra/technique/glass") || effect->findElement("extra/technique/refraction")) {
        result.surfaceType = SurfaceType::Glass;
        result.refractiveIndex =
            clampRefractiveIndex(document.findNumber(*effect, "extra/technique/*/ior").value_or(1.5));
    }
    return result;
}

} // namespace raygrove::inline io
