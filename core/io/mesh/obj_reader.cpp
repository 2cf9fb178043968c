// Reads Wavefront OBJ, with its material libraries.
#include "core/base/error.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/io/mesh/obj_attributes.h"
#include "core/io/mesh/obj_materials.h"
#include "core/io/scanner.h"
#include "core/qt_support/input_file.h"

#include <map>
#include <set>

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

namespace raygrove::inline io {
namespace {

class ObjReader {
public:
    ObjReader(const MeshSource& source, Progress& progress)
        : m_source(source), m_text(decodeText(source.bytes)), m_scanner(toStringView(m_text), progress),
          m_progress(progress), m_library(source, m_notes)
    {
    }

    Mesh read()
    {
        m_notes.add(ImportNoteKind::TrailingNulBytes, m_scanner.checkPadding());
        while (m_scanner.seekToken()) {
            const std::string_view keyword = m_scanner.readToken();
            if (equalsIgnoreCase(keyword, "v"))
                readVertex();
            else if (equalsIgnoreCase(keyword, "f") || equalsIgnoreCase(keyword, "fo"))
                readFace();
            else
                readStatement(keyword);
        }
        // Faces may forward-reference vertices, so the maximum index is validated last.
        if (std::cmp_greater(m_maxIndex, m_builder.positions.size()))
            m_scanner.throwErrorAtOffset(m_maxIndexOffset, parse_errors::formatIndexOutOfRange(
                                                               m_maxIndex, m_builder.positions.size()));
        Mesh mesh = std::move(m_builder).build(m_progress, FilePositions::Keep);
        addAppearance(mesh);
        mesh.importNotes.merge(m_notes);
        return mesh;
    }

private:
    void readVertex()
    {
        m_builder.addVertex(m_scanner.readPosition(), [&] { return m_scanner.location(); });
        checkVertexCount(m_builder.positions.size());
        // One more value is a weight; three are a color.
        Vec3 color(0);
        int valueCount = 0;
        for (; m_scanner.hasToken(); ++valueCount)
            if (const double value = m_scanner.readNumber(); valueCount < 3)
                color[valueCount] = value;
        if (valueCount >= 3 && m_source.readsAppearance)
            m_attributes.setVertexColor(m_builder.positions.size() - 1, color);
    }

    void readFace()
    {
        const auto vertexCount = static_cast<int64_t>(m_builder.positions.size());
        m_faceIndices.clear();
        while (m_scanner.hasToken()) {
            const size_t tokenOffset = m_scanner.offset();
            const int64_t index = m_scanner.readInteger('/');
            if (m_source.readsAppearance)
                m_attributes.addCorner(
                    toStringView(m_text).substr(tokenOffset, m_scanner.offset() - tokenOffset));
            if (index == 0 || index < -vertexCount)
                m_scanner.throwError(parse_errors::formatIndexOutOfRange(index, vertexCount));
            if (index > m_maxIndex) {
                m_maxIndex = index;
                m_maxIndexOffset = m_scanner.offset();
            }
            m_faceIndices.push_back(index < 0 ? vertexCount + index : index - 1);
        }
        m_scanner.checkFaceIsComplete(m_faceIndices.size());
        if (m_source.readsAppearance)
            m_attributes.endFace(m_builder.triangleCount(), m_faceIndices);
        m_builder.addFace(m_faceIndices);
    }

    void readStatement(std::string_view keyword)
    {
        const auto isKeyword = [&](std::string_view name) { return equalsIgnoreCase(keyword, name); };
        if (isKeyword("vt")) {
            if (m_source.readsAppearance)
                m_attributes.readTextureCoordinates(m_scanner);
        } else if (isKeyword("vn")) {
            if (m_source.readsAppearance)
                m_attributes.readNormal(m_scanner);
        } else if (isKeyword("o") || isKeyword("g")) {
            // Group names serve as object names until the first "o" statement.
            m_hasObjects |= isKeyword("o");
            if (const std::string_view name = m_scanner.readRestOfLine(); isKeyword("o") || !m_hasObjects)
                m_objectName = name;
            m_builder.beginObject(m_objectName);
        } else if (isKeyword("usemtl")) {
            m_materialNames[m_builder.triangleCount()] = m_scanner.readRestOfLine();
            m_builder.beginObject(m_objectName);
        } else if (isKeyword("mtllib")) {
            m_library.readLibraries(QString::fromUtf8(m_scanner.readRestOfLine()));
        } else if (isKeyword("l") || isKeyword("p")) {
            m_builder.importNotes.add(isKeyword("l") ? ImportNoteKind::Lines : ImportNoteKind::Points);
        } else if (isKeyword("curv") || isKeyword("call")) {
            m_builder.importNotes.add(ImportNoteKind::UnsupportedShapes, 1, makeExcerpt(keyword));
        } else if (isKeyword("surf")) {
            m_scanner.throwError(Text::tr("free-form surfaces are not supported; export them as polygons"));
        } else if (!isKeyword("curv2") && !std::ranges::all_of(keyword, [](char character) {
                       return character >= 'A' && character <= 'z';
                   })) {
            m_scanner.throwError(Text::tr("\"%1\" is not an OBJ statement").arg(makeExcerpt(keyword)));
        }
        while (m_scanner.hasToken())
            m_scanner.readToken();
    }

    /// Materials are resolved last, so that only the images in use are loaded.
    void addAppearance(Mesh& mesh)
    {
        m_materialNames.erase(mesh.triangleCount());
        const auto materials = m_library.loadMaterials(
            m_materialNames | std::views::values | std::ranges::to<std::set>(), m_progress);
        const bool hasTextures =
            std::ranges::any_of(materials, [](const auto& entry) { return entry.second.texture != nullptr; });
        for (MeshObject& object : mesh.objects)
            if (const auto next = m_materialNames.upper_bound(object.firstTriangle);
                next != m_materialNames.begin())
                if (const auto material = materials.find(std::prev(next)->second);
                    material != materials.end())
                    object.material = material->second;
        assignAttributes(mesh, std::move(m_attributes).build(mesh, hasTextures, m_notes, m_progress));
    }

    const MeshSource& m_source;
    QByteArray m_text;
    Scanner m_scanner;
    Progress& m_progress;
    ImportNotes m_notes;
    ObjMaterialLibrary m_library;
    ObjAttributeReader m_attributes;
    MeshBuilder m_builder;
    std::vector<uint32_t> m_faceIndices;
    int64_t m_maxIndex = 0;
    size_t m_maxIndexOffset = 0;
    std::map<size_t, std::string> m_materialNames; ///< Keyed by the first triangle that uses the material.
    std::string m_objectName;
    bool m_hasObjects = false;
};

} // namespace

Mesh readObj(const MeshSource& source, Progress& progress)
{
    return ObjReader(source, progress).read();
}

} // namespace raygrove::inline io
