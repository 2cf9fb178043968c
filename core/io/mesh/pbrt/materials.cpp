#include "core/io/mesh/pbrt/materials.h"

#include "core/io/mesh/mesh_readers.h"

#include <cmath>

namespace raygrove::inline io {
namespace {

/// Approximates a spectrum, given as pairs of a wavelength in nanometers and a value, by its samples nearest
/// to the primaries.
Vec3 approximateSpectrum(std::span<const double> samples)
{
    constexpr DVec3 primaryWavelengths{610, 550, 465};
    Vec3 color;
    for (int channel = 0; channel < 3; ++channel) {
        size_t nearest = 0;
        for (size_t index = 2; index + 1 < samples.size(); index += 2)
            if (std::abs(samples[index] - primaryWavelengths[channel]) <
                std::abs(samples[nearest] - primaryWavelengths[channel]))
                nearest = index;
        color[channel] = samples[nearest + 1];
    }
    return color;
}

/// Returns the reflectance at normal incidence of the metal that the name of a spectrum mentions. pbrt's
/// default is copper.
Vec3 getMetalColor(const PbrtDirective& directive)
{
    const char* parameterName = directive.findParameter("conductor.eta") ? "conductor.eta" : "eta";
    const std::string spectrumName = directive.getString(parameterName);
    if (spectrumName.contains("Au") || spectrumName.contains("CuZn"))
        return {1.0f, 0.78f, 0.34f};
    return spectrumName.contains("Cu") || !directive.findParameter(parameterName) ? Vec3(0.95f, 0.64f, 0.54f)
                                                                                  : Vec3(0.8f);
}

} // namespace

std::optional<Vec3> PbrtMaterials::findColor(const PbrtDirective& directive,
                                             std::initializer_list<std::string_view> parameterNames) const
{
    for (const std::string_view name : parameterNames) {
        const PbrtParameter* parameter = directive.findParameter(name);
        if (!parameter)
            continue;
        const std::vector<double>& numbers = parameter->numbers;
        if (const auto texture = m_textureColors.find(directive.getString(name));
            texture != m_textureColors.end())
            return texture->second;
        if (parameter->type == "spectrum" && numbers.size() >= 2)
            return approximateSpectrum(numbers);
        if (numbers.size() == 3)
            return Vec3(numbers[0], numbers[1], numbers[2]);
        if (numbers.size() == 1)
            return Vec3(static_cast<float>(numbers[0]));
    }
    return std::nullopt;
}

void PbrtMaterials::defineTexture(const PbrtDirective& directive)
{
    const std::string& type = directive.strings[2];
    const auto first = findColor(directive, {"value", "tex", "tex1"});
    const auto second = findColor(directive, {"scale", "tex2"});
    std::optional<Vec3> color;
    if (type == "constant")
        color = first;
    else if (type == "scale" && first && second)
        color = *first * *second;
    else if (type != "scale" && first && second)
        color = (*first + *second) / 2.0f;
    m_textureColors[directive.strings[0]] = color;
    if (type != "constant" && type != "scale")
        m_notes.add(ImportNoteKind::IgnoredFeatures, 1, Text::tr("textures"));
}

Material PbrtMaterials::convertMaterial(const PbrtDirective& directive, std::string_view type)
{
    if (type == "mix")
        return findOrInsertMaterial(
                   directive.getString(directive.findParameter("materials") ? "materials" : "namedmaterial1"))
            .material;
    if (type == "glass" || type.ends_with("dielectric"))
        return {Vec3(1), SurfaceType::Glass,
                clampRefractiveIndex(directive.getNumbers("eta").size() == 1
                                         ? directive.getNumber("eta", 1.5)
                                         : directive.getNumber("index", 1.5))};
    const bool isMetal = type == "metal" || type.ends_with("conductor");
    Material material = makeDiffuseMaterial(
        findColor(directive, {"reflectance", "Kd", "color", "Kr"})
            .value_or(isMetal ? getMetalColor(directive) : Vec3(type == "mirror" ? 0.9f : 0.5f)));
    material.surfaceType = type == "mirror" ? SurfaceType::Mirror : SurfaceType::Diffuse;
    return material;
}

PbrtMaterial& PbrtMaterials::findOrInsertMaterial(const std::string& name)
{
    PbrtMaterial*& material = m_namedMaterials[name];
    if (!material)
        material = &m_materials.emplace_back(PbrtMaterial{.name = name, .isDefined = false});
    return *material;
}

const PbrtMaterial& PbrtMaterials::defineMaterial(const PbrtDirective& directive)
{
    const bool isNamed = directive.name == "MakeNamedMaterial";
    const std::string name = isNamed ? directive.strings[0] : "";
    const std::string type = isNamed ? directive.getString("type") : directive.strings[0];
    PbrtMaterial definition{name, convertMaterial(directive, type), true,
                            !type.empty() && type != "none" && type != "interface"};
    if (!isNamed)
        return m_materials.emplace_back(std::move(definition));
    // A redefinition, which pbrt-v3 allows, does not affect earlier shapes.
    if (findOrInsertMaterial(name).isDefined)
        m_namedMaterials.erase(name);
    return findOrInsertMaterial(name) = std::move(definition);
}

} // namespace raygrove::inline io
