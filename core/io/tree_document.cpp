#include "core/io/tree_document.h"

#include "core/base/number_parsing.h"
#include "core/io/mesh/mesh_readers.h"
#include "core/qt_support/input_file.h"

#include <cctype>

namespace raygrove::inline io {
namespace {

/// JSON has no infinity or NaN literals, but Python, printf and iostreams emit them. Outside strings,
/// replaces infinity with 1e308 and NaN with null.
QByteArray replaceNonFiniteNumbers(std::string_view text)
{
    const auto isLetter = [](unsigned char character) { return std::isalpha(character) != 0; };
    QByteArray result;
    result.reserve(text.size());
    for (bool isInString = false; !text.empty();) {
        size_t length = isInString && text[0] == '\\' ? 2 : 1;
        if (!isInString && isLetter(text[0]))
            length = std::ranges::find_if_not(text, isLetter) - text.begin();
        std::string_view token = text.substr(0, length);
        text.remove_prefix(token.size());
        isInString ^= token == "\"";
        if (token == "inf" || token == "Infinity") {
            token = "1e308";
        } else if (token == "nan" || token == "NaN") {
            token = "null";
            result.chop(result.endsWith('-'));
        }
        result.append(token.data(), token.size());
    }
    return result;
}

} // namespace

TreeDocument::TreeDocument(const QByteArray& bytes)
{
    QByteArray text = decodeText(bytes);
    const auto parseText = [&] { return m_parser.parse(text.constData(), text.size()).get(root); };
    simdjson::error_code error = parseText();
    if (error) {
        text = replaceNonFiniteNumbers(toStringView(text));
        error = parseText();
    }
    if (error == simdjson::MEMALLOC)
        throw std::bad_alloc();
    if (error) {
        parseJson(text); // Unlike simdjson, Qt's parser reports the error location.
        throw Error(Text::tr("JSON parse error (%1)").arg(simdjson::error_message(error)));
    }
    if (getString(root["format"]) != "raygrove-tree")
        throw Error(Text::tr("not a Raygrove tree file: \"format\" is \"%1\", expected \"raygrove-tree\"")
                        .arg(makeExcerpt(getString(root["format"]))));
    if (const double version = getNumber(root["version"], "version");
        version != 1 && (version != 2 || getString(root["kind"]) != "tlas"))
        throw Error(
            Text::tr("unsupported tree file version %1; expected version 1, or 2 for the kind \"tlas\"")
                .arg(version));

    // Version 1 ignores unknown fields, so an optional field of another type is not an error.
    header = {.kind = std::string(getString(root["kind"])),
              .name = std::string(getString(root["name"])),
              .buildSeconds =
                  root["build_seconds"].is_number() ? getNumber(root["build_seconds"], "build_seconds") : 0,
              .hasMesh = !root["vertices"].error()};
    listNodes();
}

TreeDocument::TreeDocument(dom::element blas) : root(blas)
{
    header.kind = "bvh";
    listNodes();
}

TreeFileInstancing TreeDocument::readInstancing() const
{
    TreeFileInstancing instancing{.usesObjects = getString(root["instancing"]) == "objects"};
    for (const dom::element blas : getArray(root["blases"], "blases"))
        instancing.blases.push_back(std::make_unique<const TreeDocument>(TreeDocument(blas)));
    for (const dom::element json : getArray(root["instances"], "instances")) {
        if (json["blas"].error())
            throwInvalidField("blas");
        TreeFileInstancing::Instance& instance =
            instancing.instances.emplace_back(getInteger(json["blas"].value_unsafe(), "blas"));
        if (json["transform"].error())
            continue;
        const dom::array elements = getArray(json["transform"], "transform");
        if (elements.size() != 12)
            throwInvalidField("transform");
        glm::dmat4& transform = instance.objectToWorld.emplace(1);
        for (int index = 0; index < 12; ++index)
            transform[index % 4][index / 4] = getNumber(elements.at(index), "transform");
    }
    if (root["entries"].error())
        return instancing;
    for (dom::element json : getArray(root["entries"], "entries")) {
        const dom::array pair = getArray(dom::element(json), "entries");
        if (pair.size() != 2)
            throwInvalidField("entries");
        instancing.entries.emplace_back(getInteger(pair.at(0).value_unsafe(), "entries"),
                                        getInteger(pair.at(1).value_unsafe(), "entries"));
    }
    return instancing;
}

void TreeDocument::listNodes()
{
    for (const dom::element node : getArray(root["nodes"], "nodes"))
        m_nodes.push_back(node);
    if (m_nodes.empty())
        throwInvalidField("nodes");
}

void TreeDocument::readNode(size_t index, TreeFileNode& node) const
{
    const dom::element json = m_nodes[index];
    const auto readIndices = [&](const char* key, std::vector<int64_t>& indices) {
        indices.clear();
        if (const Field field = json[key]; !field.error() && !field.is_null())
            for (const dom::element element : getArray(field, key))
                indices.push_back(getInteger(element, key));
    };
    readIndices("children", node.children);
    readIndices(getLeafKey(), node.triangles);
    if (!node.children.empty() && !node.triangles.empty())
        throw Error(
            Text::tr("\"children\" and \"triangles\" are both non-empty, expected at most one of them"));

    const bool isKd = header.kind == "kd";
    // JavaScript, among others, writes null for the infinite bounds of an empty leaf.
    node.hasBounds =
        isKd ? index == 0 : !node.children.empty() || !node.triangles.empty() || !json["min"].at(0).is_null();
    if (node.hasBounds) {
        node.min = getVec3(json["min"], "min");
        node.max = getVec3(json["max"], "max");
    }
    if (isKd && !node.children.empty()) {
        const double axis = getNumber(json["axis"], "axis");
        if (axis != 0 && axis != 1 && axis != 2)
            throwInvalidField("axis");
        if (node.children.size() != 2)
            throwInvalidField("children");
        node.axis = static_cast<int>(axis);
        node.split = getNumber(json["split"], "split");
    }
}

std::vector<int64_t> TreeDocument::listTriangles(size_t index) const
{
    std::vector<int64_t> indices;
    if (dom::array triangles; !m_nodes[index][getLeafKey()].get(triangles))
        for (const dom::element triangle : triangles)
            if (triangle.is_int64())
                indices.push_back(triangle.get_int64().value_unsafe());
    return indices;
}

Mesh TreeDocument::readEmbeddedMesh(const Progress& progress) const
{
    MeshBuilder builder;
    for (dom::element vertex : getArray(root["vertices"], "vertices"))
        builder.positions.push_back(getVec3(dom::element(vertex), "vertices"));
    for (dom::element triangle : getArray(root["triangles"], "triangles")) {
        parse_errors::runWithLocation(Text::tr("triangle %1").arg(builder.triangleCount()), [&] {
            const DVec3 vertexIndices = getVec3(dom::element(triangle), "triangles");
            const auto getVertexIndex = [&](int cornerIndex) {
                return parse_errors::validateIndex(vertexIndices[cornerIndex], builder.positions.size());
            };
            builder.addTriangle(getVertexIndex(0), getVertexIndex(1), getVertexIndex(2));
        });
    }
    return std::move(builder).build(progress, FilePositions::Keep);
}

} // namespace raygrove::inline io
