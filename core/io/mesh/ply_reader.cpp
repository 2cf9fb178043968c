// Reads Stanford PLY: ASCII or binary in either byte order, with faces or triangle strips.
#include "core/base/error.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/io/mesh/ply_attributes.h"
#include "core/io/mesh/ply_header.h"
#include "core/qt_support/input_file.h"

#include <QtEndian>

#include <algorithm>
#include <utility>

namespace raygrove::inline io {
namespace {

struct EndOfData : std::exception {};

struct AsciiValueReader {
    Scanner& scanner;

    double readValue(PlyType)
    {
        if (!scanner.seekToken())
            throw EndOfData();
        return scanner.readNumber();
    }
    size_t remainingBytes() const { return scanner.remainingBytes(); }
    bool hasTrailingData() const { return scanner.seekToken(); }
    FileLocation location() const { return scanner.location(); }
    [[noreturn]] void throwError(const Text& cause) const { scanner.throwError(cause); }
};

template <bool BigEndian>
struct BinaryValueReader {
    std::string_view bytes;
    size_t offset;

    template <class Number>
    double readScalar()
    {
        if (remainingBytes() < sizeof(Number))
            throw EndOfData();
        const char* start = &bytes[std::exchange(offset, offset + sizeof(Number))];
        return static_cast<double>(BigEndian ? qFromBigEndian<Number>(start)
                                             : qFromLittleEndian<Number>(start));
    }

    Q_ALWAYS_INLINE double readValue(PlyType type)
    {
        switch (type) {
        case PlyType::Int8:
            return readScalar<qint8>();
        case PlyType::Uint8:
            return readScalar<quint8>();
        case PlyType::Int16:
            return readScalar<qint16>();
        case PlyType::Uint16:
            return readScalar<quint16>();
        case PlyType::Int32:
            return readScalar<qint32>();
        case PlyType::Uint32:
            return readScalar<quint32>();
        case PlyType::Int64:
            return readScalar<qint64>();
        case PlyType::Uint64:
            return readScalar<quint64>();
        case PlyType::Float32:
            return readScalar<float>();
        case PlyType::Float64:
            break;
        }
        return readScalar<double>();
    }
    size_t remainingBytes() const { return bytes.size() - offset; }
    bool hasTrailingData() const
    {
        return bytes.find_first_not_of(std::string_view("\0\n\r ", 4), offset) != std::string_view::npos;
    }
    FileLocation location() const { return {FileLocation::Unit::Byte, offset}; }
    [[noreturn]] void throwError(const Text& cause) const { location().throwError(cause); }
};

template <class ValueReader>
class PlyBodyReader {
public:
    PlyBodyReader(ValueReader reader, PlyAttributeReader& attributes, Progress& progress)
        : m_reader(reader), m_attributes(attributes), m_progress(progress)
    {
    }

    Mesh read(const PlyHeader& header)
    {
        const double totalBytes = m_reader.remainingBytes();
        for (const PlyElement& element : header.elements) {
            if (element.count < 0 || (!element.properties.empty() && element.count > totalBytes))
                m_reader.throwError(
                    parse_errors::formatCountExceedsFileSize(element.count, getElementLabel(element)));
            m_vertexCount += element.name == "vertex" ? element.count : 0;
            checkVertexCount(m_vertexCount);
        }
        for (const PlyElement& element : header.elements)
            readElement(element, totalBytes);
        if (m_reader.hasTrailingData())
            m_reader.throwError(parse_errors::formatTrailingData());
        Mesh mesh = std::move(m_builder).build(m_progress, FilePositions::Keep);
        std::move(m_attributes).assignTo(mesh, m_progress);
        return mesh;
    }

private:
    static Text getElementLabel(const PlyElement& element)
    {
        if (element.name == "vertex")
            return Text::tr("vertices");
        return element.name == "face" ? Text::tr("faces")
                                      : Text::tr("\"%1\" elements").arg(makeExcerpt(element.name));
    }

    std::vector<PlyRole> getPropertyRoles(const PlyElement& element) const
    {
        std::vector<PlyRole> roles;
        roles.reserve(element.properties.size());
        for (const PlyProperty& property : element.properties)
            roles.push_back(getPropertyRole(element, property));
        const auto hasRole = [&](PlyRole role) { return std::ranges::count(roles, role) == 1; };
        if (element.count > 0 && element.name == "vertex" &&
            !(hasRole(PlyRole::X) && hasRole(PlyRole::Y) && hasRole(PlyRole::Z)))
            m_reader.throwError(
                Text::tr("element \"vertex\" must have exactly one each of the properties x, y and z"));
        if (element.count > 0 && (element.name == "face" || element.name == "tristrips") &&
            !hasRole(PlyRole::Face) && !hasRole(PlyRole::Strips))
            m_reader.throwError(
                Text::tr("element \"%1\" must have exactly one list property named vertex_indices")
                    .arg(element.name));
        return roles;
    }

    void readElement(const PlyElement& element, double totalBytes)
    {
        const std::vector<PlyRole> roles = getPropertyRoles(element);
        const bool isVertex = element.name == "vertex";
        if (isVertex)
            reserveWithHugePages(m_builder.positions, std::min<size_t>(m_vertexCount, totalBytes / 3));
        if (element.name == "face") {
            checkTriangleCount(element.count);
            m_builder.reserveTriangles(std::min<size_t>(element.count, totalBytes / 4));
        }
        if (element.name == "edge")
            m_builder.importNotes.add(ImportNoteKind::Lines, element.count);
        const bool isFace = element.name == "face";
        m_row = {};
        size_t lastRemainingBytes = m_reader.remainingBytes();
        for (int64_t index = 0; index < element.count && !roles.empty(); ++index) {
            try {
                readRow(element, roles);
                if (isVertex)
                    addVertex();
                else if (isFace)
                    addFace();
            } catch (const EndOfData&) {
                m_reader.throwError(
                    parse_errors::formatUnexpectedEof(element.count, getElementLabel(element), index));
            }
            if (!std::is_same_v<ValueReader, AsciiValueReader> && index % 65536 == 65535)
                m_progress.advance((std::exchange(lastRemainingBytes, m_reader.remainingBytes()) -
                                    m_reader.remainingBytes()) /
                                   totalBytes);
        }
    }

    void readRow(const PlyElement& element, const std::vector<PlyRole>& roles)
    {

        for (size_t column = 0; column < roles.size(); ++column) {
            const PlyProperty& property = element.properties[column];
            if (property.countType)
                readList(m_reader.readValue(*property.countType), property.type, roles[column]);
            else
                m_row[roles[column]] = m_reader.readValue(property.type);
        }
    }

    void addVertex()
    {
        m_builder.addVertex(m_row.getVec3(PlyRole::X), [&] { return m_reader.location(); });
        m_attributes.addVertex(m_row);
    }

    void addFace()
    {
        m_attributes.addFace(m_row, m_builder);
        m_builder.addFace(m_row.vertexIndices);
    }

    int64_t toInteger(double value) const
    {
        if (!(std::abs(value) < 1e15) || value != static_cast<double>(static_cast<int64_t>(value)))
            m_reader.throwError(Text::tr("\"%1\" is not an integer").arg(value));
        return static_cast<int64_t>(value);
    }

    void readList(double length, PlyType type, PlyRole role)
    {
        const int64_t count = toInteger(length);
        if (count < (role == PlyRole::Face ? 1 : 0))
            m_reader.throwError(parse_errors::formatIncompleteFace(count));
        if (role == PlyRole::Face || role == PlyRole::Strips)
            return readIndices(count, type, role == PlyRole::Strips);
        if (role == PlyRole::CornerCoordinates)
            m_row.cornerCoordinates.clear();
        for (int64_t itemIndex = 0; itemIndex < count; ++itemIndex)
            if (const double value = m_reader.readValue(type); role == PlyRole::CornerCoordinates)
                m_row.cornerCoordinates.push_back(value);
    }

    void readIndices(int64_t count, PlyType type, bool isStripList)
    {
        std::vector<uint32_t>& indices = m_row.vertexIndices;
        indices.clear();
        for (int64_t itemIndex = 0; itemIndex < count; ++itemIndex) {
            const int64_t index = toInteger(m_reader.readValue(type));
            if (index == -1 && isStripList) {
                m_builder.addStrip(indices);
                indices.clear();
            } else if (index < 0 || index >= m_vertexCount) {
                m_reader.throwError(parse_errors::formatIndexOutOfRange(index, m_vertexCount));
            } else {
                indices.push_back(index);
            }
        }
        if (isStripList)
            m_builder.addStrip(indices);
    }

    ValueReader m_reader;
    PlyAttributeReader& m_attributes;
    Progress& m_progress;
    MeshBuilder m_builder;
    int64_t m_vertexCount = 0;
    PlyRow m_row;
};

} // namespace

Mesh readPly(const MeshSource& source, Progress& progress)
{
    // Text decoding would corrupt a binary body. Only a UTF-8 BOM can precede one, so strip it directly.
    const QByteArray text =
        source.bytes.startsWith("\xef\xbb\xbf") ? source.bytes.mid(3) : decodeText(source.bytes);
    const std::string_view bytes = toStringView(text);
    Scanner scanner(bytes, progress);
    const PlyHeader header = readPlyHeader(scanner, bytes);
    // The body's first byte may itself be LF, so infer the terminator from the header's line endings.
    const bool endsWithCrLf = bytes.substr(scanner.offset()).starts_with("\r\n") &&
                              (header.usesCarriageReturn || bytes.find('\n') < scanner.offset());
    const size_t bodyOffset = std::min(bytes.size(), scanner.offset() + 1 + endsWithCrLf);
    PlyAttributeReader attributes(source, header, progress);
    if (header.format == PlyFormat::Ascii)
        return PlyBodyReader(AsciiValueReader{scanner}, attributes, progress).read(header);
    if (header.format == PlyFormat::BigEndian)
        return PlyBodyReader(BinaryValueReader<true>{bytes, bodyOffset}, attributes, progress).read(header);
    return PlyBodyReader(BinaryValueReader<false>{bytes, bodyOffset}, attributes, progress).read(header);
}

} // namespace raygrove::inline io
