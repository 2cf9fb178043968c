// The JSON of a tree file, with checked accessors for its fields.
#pragma once

#include "core/base/error.h"
#include "core/io/tree_source.h"

#include <QByteArray>
#include <simdjson.h>

#include <algorithm>
#include <cmath>

namespace raygrove::inline io {

namespace dom = simdjson::dom;

/// A parsed tree file whose "format" and "version" fields have been validated.
class TreeDocument final : public TreeSource {
public:
    explicit TreeDocument(const QByteArray& bytes);

    using Field = simdjson::simdjson_result<dom::element>;

    static std::string_view getString(const Field& field)
    {
        return field.is_string() ? field.get_string().value_unsafe() : "";
    }

    [[noreturn]] static void throwInvalidField(const char* name)
    {
        throw Error(Text::tr("field \"%1\" is missing or has an invalid type or value").arg(name));
    }

    static double getNumber(const Field& field, const char* name)
    {
        if (!field.is_number())
            throwInvalidField(name);
        return field.get_double().value_unsafe();
    }

    static int64_t getInteger(dom::element element, const char* name)
    {
        // NOLINTNEXTLINE(performance-move-const-arg): simdjson requires an rvalue
        const double number = getNumber(std::move(element), name);
        if (number != std::trunc(number))
            throwInvalidField(name);
        return static_cast<int64_t>(std::clamp(number, -1e18, 1e18));
    }

    static dom::array getArray(const Field& field, const char* name)
    {
        if (!field.is_array())
            throwInvalidField(name);
        return field.get_array().value_unsafe();
    }

    static DVec3 getVec3(const Field& field, const char* name)
    {
        const dom::array array = getArray(field, name);
        if (array.size() != 3)
            throwInvalidField(name);
        for (const dom::element coordinate : array)
            if (coordinate.is_null())
                throw Error(Text::tr("\"%1\" contains NaN or null, expected a number").arg(name));
        return {getNumber(array.at(0), name), getNumber(array.at(1), name), getNumber(array.at(2), name)};
    }

    size_t nodeCount() const override { return m_nodes.size(); }
    void readNode(size_t index, TreeFileNode& node) const override;
    std::vector<int64_t> listTriangles(size_t index) const override;
    Mesh readEmbeddedMesh(const Progress& progress) const override;

    TreeFileInstancing readInstancing() const override;

    dom::element root;

private:
    /// A BLAS of another document, which owns `blas`.
    explicit TreeDocument(dom::element blas);

    void listNodes();
    const char* getLeafKey() const { return header.kind == "tlas" ? "entries" : "triangles"; }

    dom::parser m_parser;
    std::vector<dom::element> m_nodes;
};

} // namespace raygrove::inline io
