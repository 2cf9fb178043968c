// Provides a glTF file's JSON and decodes its accessors, including sparse and compressed ones.
#pragma once

#include "core/io/mesh/mesh_readers.h"

#include <QJsonArray>
#include <QJsonObject>

#include <QJsonValue>
#include <QMap>
#include <QStringList>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace raygrove::inline io {

struct GltfSparseValues;

/// A strided array of scalar, vector or matrix elements. Every element with an index below `count` is within
/// the bounds of `bytes`.
struct GltfArray {
    QByteArray bytes; ///< Empty for a zero-initialized array.
    size_t offset = 0, stride = 0, count = 0;
    int componentType = 5126;
    bool isNormalized = false;
    std::shared_ptr<const GltfSparseValues> sparse; ///< Null unless the accessor is sparse.

    double getComponent(size_t element, size_t component = 0) const;
    DVec3 getVec3(size_t element) const
    {
        return {getComponent(element, 0), getComponent(element, 1), getComponent(element, 2)};
    }
};

struct GltfSparseValues {
    /// Pairs of an overridden element and its index in `values`, sorted.
    std::vector<std::pair<uint32_t, uint32_t>> overrides;
    GltfArray values;
};

/// Throws Error if `array` has fewer than `minCount` elements.
GltfArray requireElementCount(GltfArray array, size_t minCount);

/// A missing component becomes NaN, which propagates to the result and fails its validation.
glm::dvec4 parseGltfVector(const QJsonValue& array, glm::dvec4 defaultValue);

/// `getElement` takes a column-major index.
glm::dmat4 makeGltfMatrix(const auto& getElement)
{
    glm::dmat4 matrix;
    for (int index = 0; index < 16; ++index)
        matrix[index / 4][index % 4] = getElement(index);
    return matrix;
}

/// All member functions throw Error on invalid input.
class GltfData {
public:
    explicit GltfData(const MeshSource& source);

    QJsonValue operator[](const char* key) const { return m_root[key]; }

    /// Returns the object at `index` in the top-level array `arrayName`.
    QJsonValue getEntry(const char* arrayName, const QJsonValue& index) const;

    /// Parses `object[key]` as a non-negative integer; an absent field defaults to 0.
    static size_t parseSize(const QJsonValue& object, const char* key);

    /// Whether the extension `name` is implemented, or cannot affect the geometry.
    static bool isSupportedExtension(const QString& name);

    static bool isDataUri(const QString& uri) { return uri.startsWith("data:", Qt::CaseInsensitive); }
    static QByteArray decodeDataUri(const QString& uri);

    GltfArray readAccessor(const QJsonValue& accessor, size_t componentCount);
    /// The result references memory that this object owns.
    QByteArray readBufferViewBytes(const QJsonValue& index);

    /// Returns the indices of a Draco-compressed `primitive` under the key "indices", and those of the
    /// attributes `names` that are compressed.
    QMap<QString, GltfArray> decompressDraco(const QJsonValue& primitive, const QStringList& names);

private:
    const QByteArray& loadBuffer(const QJsonValue& index);
    GltfArray readBufferView(const QJsonValue& index, size_t& end);
    GltfArray readStridedArray(const QJsonValue& viewReference, int componentType, size_t count,
                               size_t componentCount);
    std::shared_ptr<const GltfSparseValues> readSparseValues(const QJsonValue& accessorJson,
                                                             size_t componentCount);
    QByteArray decodeMeshoptView(const QJsonValue& extension);
    /// Returns null if the view is not compressed, or if it is corrupt but has an uncompressed fallback.
    const QByteArray* findDecodedView(const QJsonValue& index);

    const MeshSource& m_source;
    QJsonObject m_root;
    QByteArray m_binaryChunk;
    std::map<int, QByteArray> m_buffers;
    std::map<int, std::optional<QByteArray>> m_decodedViews;
    std::map<int, std::shared_ptr<const GltfSparseValues>> m_sparseValues; ///< Keyed by accessor index.
    DecompressionBudget m_budget;
};

} // namespace raygrove::inline io
