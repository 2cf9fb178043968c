#include "core/io/mesh/pbrt/shapes.h"

#include "core/io/mesh/mesh_readers.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace raygrove::inline io {
namespace {

/// A patch has the corners (0, 0), (1, 0), (0, 1) and (1, 1), in that order.
void addBilinearPatch(MeshBuilder& builder, const std::array<uint32_t, 4>& corners)
{
    builder.addFace(std::array{corners[0], corners[1], corners[3], corners[2]});
    const auto getEdge = [&](size_t corner) {
        return glm::normalize(builder.positions[corners[corner]] - builder.positions[corners[0]]);
    };
    if (std::abs(glm::dot(glm::cross(getEdge(1), getEdge(2)), getEdge(3))) > 1e-5)
        builder.importNotes.add(ImportNoteKind::ApproximatedShapes, 1, Text::tr("non-planar bilinear patch"));
}

} // namespace

MeshBuilder readPbrtPolygons(const PbrtDirective& shape)
{
    const size_t cornerCount = shape.strings[0] == "bilinearmesh" ? 4 : 3;
    const auto getRequiredNumbers = [&](const char* name, size_t groupSize) {
        if (!shape.findParameter(name))
            throw Error(Text::tr("the shape %1 has no parameter \"%2\"").arg(shape.strings[0]).arg(name));
        const std::span<const double> numbers = shape.getNumbers(name);
        if (numbers.size() % groupSize != 0)
            throw Error(parse_errors::formatValueCountNotMultiple(name, numbers.size(), groupSize));
        return numbers;
    };
    MeshBuilder builder;
    builder.positions = groupCoordinates(getRequiredNumbers("P", 3));
    constexpr std::array<double, 4> singleFace{0, 1, 2, 3};
    const bool isSingleFace = builder.positions.size() == cornerCount && !shape.findParameter("indices");
    const std::span<const double> indices =
        isSingleFace ? std::span(singleFace).first(cornerCount) : getRequiredNumbers("indices", cornerCount);
    for (size_t first = 0; first < indices.size(); first += cornerCount) {
        std::array<uint32_t, 4> corners{};
        for (size_t corner = 0; corner < cornerCount; ++corner)
            corners[corner] = parse_errors::validateIndex(indices[first + corner], builder.positions.size());
        if (cornerCount == 4)
            addBilinearPatch(builder, corners);
        else
            builder.addTriangle(corners[0], corners[1], corners[2]);
    }
    return builder;
}

std::optional<SurfaceOfRevolution> readPbrtQuadric(const PbrtDirective& shape)
{
    using enum SurfaceOfRevolution::Profile;
    const std::string& type = shape.strings[0];
    const auto getFiniteNumber = [&](const char* name, double fallback) {
        const double value = shape.getNumber(name, fallback);
        if (!std::isfinite(value))
            throw Error(Text::tr("parameter \"%1\" is %2; expected a finite number").arg(name).arg(value));
        return value;
    };
    const double radius = getFiniteNumber("radius", 1);
    SurfaceOfRevolution surface{};
    if (type == "sphere") {
        surface = makeSphere(radius, getFiniteNumber("zmin", -radius), getFiniteNumber("zmax", radius));
    } else if (type == "disk") {
        const double height = getFiniteNumber("height", 0);
        surface = {Line, {radius, height}, {getFiniteNumber("innerradius", 0), height}};
    } else if (type == "cylinder") {
        surface = {Line, {radius, getFiniteNumber("zmin", -1)}, {radius, getFiniteNumber("zmax", 1)}};
    } else if (type == "cone") {
        surface = {Line, {radius, 0}, {0, getFiniteNumber("height", 1)}};
    } else if (type == "paraboloid") {
        const double zMin = getFiniteNumber("zmin", 0);
        const double zMax = getFiniteNumber("zmax", 1);
        surface = {Parabola, {radius * std::sqrt(std::fmax(zMin / zMax, 0)), zMin}, {radius, zMax}};
    } else {
        return std::nullopt;
    }
    surface.sweepAngle = glm::radians(getFiniteNumber("phimax", 360));
    return surface;
}

} // namespace raygrove::inline io
