#include "core/io/mesh/gltf_materials.h"

#include "core/io/mesh/texture_loader.h"

#include <QUrl>

#include <algorithm>
#include <cmath>

namespace raygrove::inline io {
namespace {

/// The JSON values that define a material's color; either may be undefined.
struct GltfColorInput {
    QJsonValue factor, textureInfo;
};

GltfColorInput selectColorInput(const QJsonValue& material)
{
    const QJsonValue metallicRoughness = material["pbrMetallicRoughness"];
    const QJsonValue specularGlossiness = material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    GltfColorInput input =
        specularGlossiness.isObject()
            ? GltfColorInput{specularGlossiness["diffuseFactor"], specularGlossiness["diffuseTexture"]}
            : GltfColorInput{metallicRoughness["baseColorFactor"], metallicRoughness["baseColorTexture"]};
    // A scene with baked lighting has a black base color, and its images in the emissive slot.
    if (DVec3(parseGltfVector(input.factor, glm::dvec4(1))) == DVec3(0) &&
        material["emissiveTexture"].isObject())
        return {material["emissiveFactor"], material["emissiveTexture"]};
    return input;
}

bool isTransparent(const QJsonValue& material)
{
    return material["alphaMode"].toString("OPAQUE") != "OPAQUE";
}

void noteIgnoredProperties(const QJsonValue& material, const GltfColorInput& colorInput, ImportNotes& notes)
{
    if (isTransparent(material) || material["extensions"]["KHR_materials_transmission"].isObject())
        notes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("transparency"));
    const std::array textureInfos{material["normalTexture"], material["occlusionTexture"],
                                  material["emissiveTexture"],
                                  material["pbrMetallicRoughness"]["metallicRoughnessTexture"]};
    notes.add(ImportNoteKind::IgnoredFeatures,
              std::ranges::count_if(
                  textureInfos,
                  [&](const QJsonValue& info) { return info.isObject() && info != colorInput.textureInfo; }),
              Text::tr("textures other than base color"));
}

/// KHR_texture_transform: scale, then rotation, then offset.
glm::mat3x2 parseTextureTransform(const QJsonValue& extension)
{
    const Vec2 scale = parseGltfVector(extension["scale"], glm::dvec4(1));
    const double angle = extension["rotation"].toDouble();
    return {scale.x * Vec2(std::cos(angle), -std::sin(angle)),
            scale.y * Vec2(std::sin(angle), std::cos(angle)),
            Vec2(parseGltfVector(extension["offset"], glm::dvec4(0)))};
}

WrapMode parseWrapMode(const QJsonValue& mode)
{
    constexpr int clampToEdge = 33071;
    constexpr int mirroredRepeat = 33648;
    if (mode == clampToEdge)
        return WrapMode::ClampToEdge;
    return mode == mirroredRepeat ? WrapMode::MirroredRepeat : WrapMode::Repeat;
}

class GltfMaterialReader {
public:
    GltfMaterialReader(GltfData& data, const MeshSource& source, ImportNotes& notes)
        : m_data(data), m_notes(notes), m_loader(source, notes)
    {
    }

    std::map<int, GltfMaterial> read(const std::set<int>& indices, const Progress& progress)
    {
        std::map<int, GltfMaterial> materials;
        for (const int index : indices)
            materials[index] = readMaterial(index);
        m_loader.decodeImages(progress);
        for (const auto& [materialIndex, imageIndex, texture] : m_pendingTextures) {
            GltfMaterial& material = materials[materialIndex];
            material.hasBaseColor |= m_loader.applyTexture(imageIndex, texture, material.material);
        }
        return materials;
    }

private:
    struct PendingTexture {
        int materialIndex;
        size_t imageIndex;
        Texture texture;
    };

    GltfMaterial readMaterial(int index)
    {
        const QJsonValue json = m_data.getEntry("materials", index);
        const GltfColorInput input = selectColorInput(json);
        noteIgnoredProperties(json, input, m_notes);
        GltfMaterial result{.hasBaseColor = input.factor.isArray()};
        if (result.hasBaseColor)
            result.material = makeDiffuseMaterial(parseGltfVector(input.factor, {}));
        if (!input.textureInfo.isObject())
            return result;
        try {
            const QJsonValue transform = input.textureInfo["extensions"]["KHR_texture_transform"];
            const QJsonValue texture = m_data.getEntry("textures", input.textureInfo["index"]);
            const QJsonValue sampler = texture["sampler"].isUndefined()
                                           ? QJsonValue()
                                           : m_data.getEntry("samplers", texture["sampler"]);
            constexpr int nearestFilter = 9728;
            result.coordinateSet = transform["texCoord"].toInt(input.textureInfo["texCoord"].toInt());
            m_pendingTextures.push_back(
                {index,
                 addImage(selectImage(texture), isTransparent(json)),
                 {.factor = result.hasBaseColor ? result.material.color : Vec3(1),
                  .transform = parseTextureTransform(transform),
                  .wrapModes = {parseWrapMode(sampler["wrapS"]), parseWrapMode(sampler["wrapT"])},
                  .isBilinear = sampler["magFilter"] != nearestFilter}});
        } catch (const Error& error) {
            m_notes.add(ImportNoteKind::MissingFiles, 1,
                        parse_errors::prependLocation(Text::tr("material %1").arg(index), error.message()));
        }
        return result;
    }

    /// An extension supplies the image if it is in a format that the core specification lacks.
    static QJsonValue selectImage(const QJsonValue& texture)
    {
        QJsonValue image = texture["source"];
        if (image.isUndefined())
            image = texture["extensions"]["EXT_texture_webp"]["source"];
        for (const QJsonValue extension : texture["extensions"].toObject())
            if (image.isUndefined())
                image = extension["source"];
        return image;
    }

    size_t addImage(const QJsonValue& index, bool hasTransparency)
    {
        const std::pair key(index.toInt(-1), hasTransparency);
        if (m_imageIndices.contains(key))
            return m_imageIndices[key];
        const QJsonValue image = m_data.getEntry("images", index);
        const QString uri = image["uri"].toString();
        if (!uri.isEmpty() && !GltfData::isDataUri(uri))
            return m_imageIndices[key] =
                       m_loader.addImageFile(QUrl::fromPercentEncoding(uri.toUtf8()), {}, hasTransparency);
        const auto readBytes = [this, image] {
            return image["uri"].isString() ? GltfData::decodeDataUri(image["uri"].toString())
                                           : m_data.readBufferViewBytes(image["bufferView"]);
        };
        return m_imageIndices[key] =
                   m_loader.addImage(Text::tr("image %1").arg(key.first), readBytes, hasTransparency);
    }

    GltfData& m_data;
    ImportNotes& m_notes;
    TextureLoader m_loader;
    std::map<std::pair<int, bool>, size_t> m_imageIndices; ///< Keyed by glTF image and `hasTransparency`.
    std::vector<PendingTexture> m_pendingTextures;
};

} // namespace

std::map<int, GltfMaterial> readGltfMaterials(GltfData& data, const MeshSource& source,
                                              const std::set<int>& indices, ImportNotes& notes,
                                              const Progress& progress)
{
    return GltfMaterialReader(data, source, notes).read(indices, progress);
}

} // namespace raygrove::inline io
