#include "core/io/mesh/obj_materials.h"

#include "core/io/mesh/texture_loader.h"
#include "core/io/scanner.h"
#include "core/qt_support/input_file.h"
#include "core/qt_support/translation.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <vector>

namespace raygrove::inline io {
namespace {

/// Parses up to `maxCount` leading numbers of `text`.
std::vector<float> parseLeadingNumbers(const QString& text, size_t maxCount)
{
    std::vector<float> numbers;
    for (const QString& token : text.simplified().split(' ')) {
        const auto number = parseNumber(token.toStdString());
        if (!number || numbers.size() == maxCount)
            break;
        numbers.push_back(*number);
    }
    return numbers;
}

/// Applies the options of a "map_Kd" statement to `texture`, and returns the path that follows them.
QString parseMapStatement(const QString& arguments, Texture& texture)
{
    static const QRegularExpression optionPattern(
        R"(-(?|(o|s|t|mm)((?:\s+[-+]?[.\d][-+.,\deE]*(?=\s)){1,3})|(blendu|blendv|bm|boost|cc|clamp|colorspace|imfchan|texres|type)\s+(\S+))\s+)");
    Vec2 offset(0);
    Vec2 scale(1);
    qsizetype position = 0;
    for (QRegularExpressionMatch option;
         (option = optionPattern.match(arguments, position, QRegularExpression::NormalMatch,
                                       QRegularExpression::AnchorAtOffsetMatchOption))
             .hasMatch();
         position = option.capturedEnd()) {
        const QString name = option.captured(1);
        if (name == "o" || name == "s")
            for (int axis = 0; const float value : parseLeadingNumbers(option.captured(2), 2))
                (name == "o" ? offset : scale)[axis++] = value;
        if (name == "clamp")
            texture.wrapModes.fill(option.captured(2) == "on" ? WrapMode::ClampToEdge : WrapMode::Repeat);
    }
    // The v axis points up from the bottom of the image.
    texture.transform = {scale.x, 0, 0, -scale.y, offset.x, 1 - offset.y};
    return arguments.mid(position).remove('"');
}

} // namespace

void ObjMaterialLibrary::parseStatement(std::string_view keyword, const QString& arguments,
                                        Definition& definition)
{
    const QByteArray name = QByteArray(keyword.data(), keyword.size()).toLower();
    const std::vector<float> numbers = parseLeadingNumbers(arguments.left(256), 3);
    if (name == "kd" && !numbers.empty()) {
        definition.diffuseColor =
            numbers.size() == 3 ? Vec3(numbers[0], numbers[1], numbers[2]) : Vec3(numbers[0]);
    } else if (name == "map_kd") {
        definition.imageReference = parseMapStatement(arguments, definition.texture = {});
    } else if (name == "map_d") {
        definition.hasAlphaMap = definition.isTransparent = true;
    } else if (name == "d" && !numbers.empty()) {
        definition.isTransparent |= numbers[0] < 1;
    } else if (name.startsWith("map_") || name == "bump" || name == "disp" || name == "norm") {
        ++definition.otherMapCount;
    }
}

std::optional<Text> ObjMaterialLibrary::readLibrary(const QString& reference)
try {
    constexpr size_t maxLibraryCount = 256;
    if (m_references.size() >= maxLibraryCount && !m_references.contains(reference))
        return Text::tr("the library count exceeds the limit of %1").arg(maxLibraryCount);
    if (!m_references.insert(reference).second)
        return std::nullopt;
    const QString path = m_source.locateDependency(reference, {});
    const QByteArray text = decodeText(m_source.readDependency(path));
    Progress unusedProgress;
    Scanner scanner(toStringView(text), unusedProgress);
    for (Definition* definition = nullptr; scanner.seekToken();) {
        const std::string_view keyword = scanner.readToken();
        const std::string_view arguments = scanner.readRestOfLine();
        if (equalsIgnoreCase(keyword, "newmtl"))
            definition = &(m_definitions[std::string(arguments)] = {.directory = QFileInfo(path).path()});
        else if (definition)
            parseStatement(keyword, QString::fromUtf8(arguments), *definition);
    }
    return std::nullopt;
} catch (const FileError& error) {
    return error.cause;
} catch (const Error& error) {
    return error.message();
}

void ObjMaterialLibrary::readLibraries(const QString& arguments)
{
    const auto noteFailure = [&](const QString& reference, const std::optional<Text>& cause) {
        m_hasMissingLibrary |= cause.has_value();
        if (cause)
            m_notes.add(ImportNoteKind::MissingFiles, 1,
                        parse_errors::prependLocation(toText(reference.right(120)), *cause));
    };
    const auto cause = readLibrary(QString(arguments).remove('"'));
    const QStringList references = arguments.simplified().split(' ');
    if (!cause || !references.front().endsWith(".mtl", Qt::CaseInsensitive) || references.size() == 1)
        return noteFailure(arguments, cause);
    for (const QString& reference : references)
        noteFailure(reference, readLibrary(reference));
}

std::map<std::string, Material> ObjMaterialLibrary::loadMaterials(const std::set<std::string>& names,
                                                                  const Progress& progress)
{
    std::map<std::string, Material> materials;
    std::map<std::string, size_t> imageIndices;
    TextureLoader loader(m_source, m_notes);
    for (const std::string& name : names) {
        progress.throwIfCancelled();
        if (!m_definitions.contains(name)) {
            m_notes.add(ImportNoteKind::IgnoredFeatures, !m_hasMissingLibrary,
                        Text::tr("undefined materials"));
            continue;
        }
        const Definition& definition = m_definitions[name];
        materials[name] =
            definition.diffuseColor ? makeDiffuseMaterial(*definition.diffuseColor) : Material();
        if (!definition.imageReference.isEmpty())
            imageIndices[name] =
                loader.addImageFile(definition.imageReference, definition.directory, definition.hasAlphaMap);
        m_notes.add(ImportNoteKind::IgnoredFeatures, definition.isTransparent, Text::tr("transparency"));
        m_notes.add(ImportNoteKind::IgnoredFeatures, definition.otherMapCount,
                    Text::tr("textures other than base color"));
    }
    loader.decodeImages(progress);
    for (const auto& [name, imageIndex] : imageIndices) {
        // Exporters write an arbitrary gray or black "Kd" beside a texture, so only its hue tints the image.
        Definition& definition = m_definitions[name];
        Material& material = materials[name];
        if (const float brightness = getMaxComponent(material.color);
            brightness > 0 && material.color != Material().color)
            definition.texture.factor = material.color / brightness;
        if (!loader.applyTexture(imageIndex, definition.texture, material) && material.color == Vec3(0))
            material = {};
    }
    return materials;
}

} // namespace raygrove::inline io
