#include "core/io/mesh/gltf_data.h"

#include "core/base/number_parsing.h"
#include "core/io/mesh/gltf_meshopt.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"

#include <draco/compression/decode.h>

#include <QRegularExpression>
#include <QUrl>
#include <QtEndian>
#include <algorithm>
#include <utility>

namespace raygrove::inline io {
namespace {

size_t getComponentSize(int type)
{
    if (type < 5120 || type > 5126 || type == 5124)
        throw Error(Text::tr("%1 is not a glTF component type").arg(type));
    return size_t{1} << std::min((type - 5120) / 2, 2);
}

void checkBounds(double end, size_t bufferSize)
{
    if (end > bufferSize)
        throw Error(parse_errors::formatCountExceedsFileSize(std::min(end, 1e18), Text::tr("bytes")));
}

/// Returns the divisor that normalizes the values of `attribute`. The accessor, not the Draco stream,
/// declares whether integers are normalized; the stream's flag applies only if the accessor expects floats.
float getDracoDivisor(const draco::PointAttribute& attribute, const QJsonValue& accessorJson)
{
    static const std::map<int, float> rangesByComponentType{
        {5120, 127}, {5121, 255}, {5122, 32767}, {5123, 65535}};
    static const std::map<draco::DataType, float> rangesByDataType{
        {draco::DT_INT8, 127}, {draco::DT_UINT8, 255}, {draco::DT_INT16, 32767}, {draco::DT_UINT16, 65535}};
    if (!draco::IsDataTypeIntegral(attribute.data_type()))
        return 1;
    if (const auto range = rangesByComponentType.find(accessorJson["componentType"].toInt());
        range != rangesByComponentType.end())
        return accessorJson["normalized"].toBool() ? range->second : 1;
    const auto range = rangesByDataType.find(attribute.data_type());
    return attribute.normalized() && range != rangesByDataType.end() ? range->second : 1;
}

} // namespace

GltfArray requireElementCount(GltfArray array, size_t minCount)
{
    if (array.count < minCount)
        throw Error(parse_errors::formatUnexpectedEof(minCount, Text::tr("elements"), array.count));
    return array;
}

glm::dvec4 parseGltfVector(const QJsonValue& array, glm::dvec4 defaultValue)
{
    return array.isUndefined() ? defaultValue
                               : glm::dvec4(array[0].toDouble(NAN), array[1].toDouble(NAN),
                                            array[2].toDouble(NAN), array[3].toDouble(NAN));
}

double GltfArray::getComponent(size_t element, size_t component) const
{
    if (sparse) {
        const auto entry =
            std::ranges::lower_bound(sparse->overrides, std::pair<uint32_t, uint32_t>(element, 0));
        if (entry != sparse->overrides.end() && entry->first == element)
            return sparse->values.getComponent(entry->second, component);
    }
    if (bytes.isEmpty())
        return 0;
    const auto readComponent = [&]<class Number>(Number) -> double {
        const double value = qFromLittleEndian<Number>(bytes.constData() + offset + element * stride +
                                                       component * sizeof(Number));
        return isNormalized && sizeof(Number) < 4 ? std::max(value / std::numeric_limits<Number>::max(), -1.0)
                                                  : value;
    };
    switch (componentType) {
    case 5120:
        return readComponent(qint8());
    case 5121:
        return readComponent(quint8());
    case 5122:
        return readComponent(qint16());
    case 5123:
        return readComponent(quint16());
    case 5125:
        return readComponent(quint32());
    default:
        return readComponent(float());
    }
}

GltfData::GltfData(const MeshSource& source) : m_source(source)
{
    const QByteArray& bytes = source.bytes;
    QByteArray text = bytes;
    if (bytes.startsWith("glTF")) {
        const auto readUint32 = [&](size_t offset) -> size_t {
            checkBounds(offset + 4, bytes.size());
            return qFromLittleEndian<uint32_t>(bytes.constData() + offset);
        };
        const auto readChunk = [&](size_t offset) {
            checkBounds(offset + 8 + readUint32(offset), bytes.size());
            return QByteArray::fromRawData(bytes.constData() + offset + 8, readUint32(offset));
        };
        if (std::cmp_greater(readUint32(8), bytes.size()))
            throw Error(parse_errors::formatUnexpectedEof(readUint32(8), Text::tr("bytes"), bytes.size()));
        text = readChunk(12);
        if (20 + readUint32(12) < readUint32(8))
            m_binaryChunk = readChunk(20 + readUint32(12));
        text.truncate(text.indexOf('\0') < 0 ? text.size() : text.indexOf('\0')); // Strip NUL padding.
    } else {
        for (text = decodeText(text); text.endsWith('\0');)
            text.chop(1);
    }
    m_root = parseJson(text);
    if (!(*this)["asset"]["version"].toString().startsWith("2."))
        throw Error(Text::tr("\"asset.version\" is \"%1\", expected glTF version 2.x")
                        .arg(makeExcerpt((*this)["asset"]["version"].toString().toStdString())));

    for (const QJsonValue extension : (*this)["extensionsRequired"].toArray())
        if (!isSupportedExtension(extension.toString()))
            throw Error(
                Text::tr("the required extension %1 is not supported").arg(toText(extension.toString())));
}

bool GltfData::isSupportedExtension(const QString& name)
{
    static const QRegularExpression pattern("^(KHR_draco_mesh_compression|KHR_mesh_quantization|EXT_mesh_gpu_"
                                            "instancing|(EXT|KHR)_meshopt_compression|"
                                            "KHR_node_(visibility|hoverability|selectability)|KHR_animation_"
                                            "pointer|KHR_xmp.*|KHR_techniques_webgl|"
                                            "[A-Z]+_(materials|texture|lights)_.*)$");
    return pattern.match(name).hasMatch();
}

QByteArray GltfData::decodeDataUri(const QString& uri)
{
    return QByteArray::fromBase64(QStringView(uri).mid(uri.indexOf(',') + 1).toLatin1());
}

QJsonValue GltfData::getEntry(const char* arrayName, const QJsonValue& index) const
{
    const QJsonValue entry = m_root[arrayName][index.toInt(-1)];
    if (!entry.isObject())
        throw Error(Text::tr("index %1 is out of range: the length of \"%2\" is %3")
                        .arg(index.toInt(-1))
                        .arg(arrayName)
                        .arg(m_root[arrayName].toArray().size()));
    return entry;
}

size_t GltfData::parseSize(const QJsonValue& object, const char* key)
{
    const qint64 number = object[key].isUndefined() ? 0 : object[key].toInteger(-1);
    if (number < 0 || number > maxFileBytes)
        throw Error(Text::tr("\"%1\" is not a valid size: expected an integer from 0 to %2")
                        .arg(key)
                        .arg(maxFileBytes));
    return number;
}

const QByteArray& GltfData::loadBuffer(const QJsonValue& index)
{
    const QJsonValue bufferJson = getEntry("buffers", index);
    if (const auto cachedBuffer = m_buffers.find(index.toInt()); cachedBuffer != m_buffers.end())
        return cachedBuffer->second;
    const QString uri = bufferJson["uri"].toString();
    QByteArray bytes = index.toInt() == 0 ? m_binaryChunk : QByteArray();
    if (isDataUri(uri)) {
        bytes = decodeDataUri(uri);
    } else if (!uri.isEmpty()) {
        bytes = m_source.readDependency(QUrl::fromPercentEncoding(uri.toUtf8()));
        m_budget.consumeBytes(bytes.size());
    }
    if (std::cmp_less(bytes.size(), parseSize(bufferJson, "byteLength")))
        throw Error(parse_errors::prependLocation(
            Text::tr("buffer %1").arg(index.toInt()),
            parse_errors::formatUnexpectedEof(parseSize(bufferJson, "byteLength"), Text::tr("bytes"),
                                              bytes.size())));
    return m_buffers[index.toInt()] = bytes;
}

QByteArray GltfData::decodeMeshoptView(const QJsonValue& extension)
{
    const QByteArray& source = loadBuffer(extension["buffer"]);
    const MeshoptLayout layout{parseSize(extension, "count"), parseSize(extension, "byteStride"),
                               extension["mode"].toString(), extension["filter"].toString("NONE")};
    const size_t offset = parseSize(extension, "byteOffset");
    const size_t length = parseSize(extension, "byteLength");
    checkBounds(offset + length, source.size());
    checkBounds(double(layout.count) * layout.stride / maxMeshoptCompressionRatio, length);
    m_budget.consumeBytes(double(layout.count) * layout.stride);
    return decodeMeshopt({reinterpret_cast<const uint8_t*>(source.constData()) + offset, length}, layout);
}

const QByteArray* GltfData::findDecodedView(const QJsonValue& index)
{
    const QJsonValue viewJson = getEntry("bufferViews", index);
    const QJsonValue extensions = viewJson["extensions"];
    const QJsonObject extension =
        extensions["EXT_meshopt_compression"].toObject(extensions["KHR_meshopt_compression"].toObject());
    if (extension.empty())
        return nullptr;
    if (!m_decodedViews.contains(index.toInt())) {
        try {
            m_decodedViews.emplace(index.toInt(), decodeMeshoptView(extension));
        } catch (const Error&) {
            const bool hasFallback = viewJson["buffer"] != extension["buffer"] &&
                                     getEntry("buffers", viewJson["buffer"])["uri"].isString();
            if (!hasFallback)
                throw;
        }
    }
    const std::optional<QByteArray>& decoded = m_decodedViews[index.toInt()];
    return decoded ? &*decoded : nullptr;
}

GltfArray GltfData::readBufferView(const QJsonValue& index, size_t& end)
{
    const QJsonValue viewJson = getEntry("bufferViews", index);
    const QByteArray* decoded = findDecodedView(index);
    GltfArray array{.bytes = decoded ? *decoded : loadBuffer(viewJson["buffer"]),
                    .offset = decoded ? 0 : parseSize(viewJson, "byteOffset"),
                    .stride = parseSize(viewJson, "byteStride")};
    end = array.offset + parseSize(viewJson, "byteLength");
    checkBounds(end, array.bytes.size());
    return array;
}

QByteArray GltfData::readBufferViewBytes(const QJsonValue& index)
{
    size_t end = 0;
    const GltfArray view = readBufferView(index, end);
    return QByteArray::fromRawData(view.bytes.constData() + view.offset, end - view.offset);
}

GltfArray GltfData::readStridedArray(const QJsonValue& viewReference, int componentType, size_t count,
                                     size_t componentCount)
{
    size_t end = 0;
    GltfArray array = readBufferView(viewReference["bufferView"], end);
    const size_t elementBytes = componentCount * getComponentSize(componentType);
    array.offset += parseSize(viewReference, "byteOffset");
    array.stride = std::max(array.stride, elementBytes);
    array.componentType = componentType;
    array.count = count;
    if (count > 0 && array.offset + (count - 1.0) * array.stride + elementBytes > end)
        throw Error(parse_errors::formatCountExceedsFileSize(count, Text::tr("elements")));
    return array;
}

std::shared_ptr<const GltfSparseValues> GltfData::readSparseValues(const QJsonValue& accessorJson,
                                                                   size_t componentCount)
{
    const QJsonValue sparseJson = accessorJson["sparse"];
    const size_t elementCount = std::min<size_t>(parseSize(accessorJson, "count"), UINT32_MAX);
    const GltfArray indices =
        readStridedArray(sparseJson["indices"], sparseJson["indices"]["componentType"].toInt(),
                         parseSize(sparseJson, "count"), 1);
    GltfSparseValues sparse{.values =
                                readStridedArray(sparseJson["values"], accessorJson["componentType"].toInt(),
                                                 indices.count, componentCount)};
    sparse.values.isNormalized = accessorJson["normalized"].toBool();
    m_budget.consumeBytes(double(indices.count) * sizeof(sparse.overrides[0]));
    for (size_t valueIndex = 0; valueIndex < indices.count; ++valueIndex)
        sparse.overrides.emplace_back(
            parse_errors::validateIndex(indices.getComponent(valueIndex), elementCount), valueIndex);
    std::ranges::sort(sparse.overrides);
    return std::make_shared<const GltfSparseValues>(std::move(sparse));
}

GltfArray GltfData::readAccessor(const QJsonValue& accessor, size_t componentCount)
{
    const QJsonValue accessorJson = getEntry("accessors", accessor);
    return parse_errors::runWithLocation(Text::tr("accessor %1").arg(accessor.toInt()), [&] {
        if (accessorJson["type"] !=
            QMap<size_t, QString>{{1, "SCALAR"}, {2, "VEC2"}, {3, "VEC3"}, {4, "VEC4"}, {16, "MAT4"}}.value(
                componentCount))
            throw Error(Text::tr("\"type\" is \"%1\", expected a type with a component count of %2")
                            .arg(makeExcerpt(accessorJson["type"].toString().toStdString()))
                            .arg(componentCount));
        const int type = accessorJson["componentType"].toInt();
        const size_t count = parseSize(accessorJson, "count");

        GltfArray array = accessorJson["bufferView"].isUndefined()
                              ? GltfArray{.count = count}
                              : readStridedArray(accessorJson, type, count, componentCount);
        array.isNormalized = accessorJson["normalized"].toBool();
        if (accessorJson["sparse"].isObject()) {
            auto& cachedValues = m_sparseValues[accessor.toInt()];
            array.sparse = cachedValues =
                cachedValues ? cachedValues : readSparseValues(accessorJson, componentCount);
        }
        return array;
    });
}

QMap<QString, GltfArray> GltfData::decompressDraco(const QJsonValue& primitive, const QStringList& names)
{
    const QJsonValue extension = primitive["extensions"]["KHR_draco_mesh_compression"];
    const QByteArray source = readBufferViewBytes(extension["bufferView"]);
    draco::DecoderBuffer stream;
    stream.Init(source.constData(), source.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&stream);
    if (!decoded.ok())
        throw Error(parse_errors::formatDecompressionError("Draco"));
    draco::Mesh& mesh = *decoded.value();

    const auto allocateArray = [&](size_t count, size_t stride, int type) {
        m_budget.consumeBytes(double(count) * stride);
        return GltfArray{QByteArray(count * stride, Qt::Uninitialized), 0, stride, count, type};
    };
    QMap<QString, GltfArray> arrays;
    char* indexData = (arrays["indices"] = allocateArray(size_t{3} * mesh.num_faces(), 4, 5125)).bytes.data();
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        qToLittleEndian<uint32_t>(mesh.face(face).data(), 3, indexData + size_t{12} * face.value());
    for (const QString& name : names) {
        if (extension["attributes"][name].isUndefined())
            continue;
        const int attributeId = mesh.GetAttributeIdByUniqueId(extension["attributes"][name].toInt());
        if (attributeId < 0)
            throw Error(parse_errors::formatDecompressionError("Draco"));
        draco::PointAttribute& attribute = *mesh.attribute(attributeId);
        const float divisor =
            getDracoDivisor(attribute, getEntry("accessors", primitive["attributes"][name]));
        attribute.set_normalized(false);
        char* attributeData = (arrays[name] = allocateArray(mesh.num_points(), 16, 5126)).bytes.data();
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            std::array<float, 4> components{};
            attribute.ConvertValue<float>(attribute.mapped_index(point), 4, components.data());
            for (float& component : components)
                component = divisor > 1 ? std::max(component / divisor, -1.0f) : component;
            qToLittleEndian<float>(components.data(), 4, attributeData + size_t{16} * point.value());
        }
    }
    return arrays;
}

} // namespace raygrove::inline io
