#include "core/io/ray_file.h"

#include "core/base/error.h"
#include "core/io/csv_table.h"
#include "core/qt_support/input_file.h"
#include "core/scene/mesh_builder.h"

#include <cmath>

namespace raygrove::inline io {
namespace {

/// Finds the columns, which may also be named as in Embree, OptiX, pbrt or Mitsuba.
CsvTable openRayTable(std::string_view text)
{
    constexpr size_t requiredColumnCount = 6;
    const std::vector<CsvColumnNames> columns{
        {"ox", "orgx", "originx", "origx"}, {"oy", "orgy", "originy", "origy"},
        {"oz", "orgz", "originz", "origz"}, {"dx", "dirx", "directionx"},
        {"dy", "diry", "directiony"},       {"dz", "dirz", "directionz"},
        {"tmin", "tnear", "mint", "near"},  {"tmax", "tfar", "maxt", "far"}};
    CsvTable table(text, columns, requiredColumnCount);
    if (table.matchedKeyCount() < requiredColumnCount / 2)
        throw Error(Text::tr("missing header row; expected the columns ox, oy, oz, dx, dy and dz"));
    for (size_t column = 0; column < requiredColumnCount; ++column) {
        if (table.hasColumn(column))
            continue;
        const Text cause = Text::tr("the header has no column %1").arg(std::string(columns[column].front()));
        const std::string unknownColumns = table.listUnknownColumns();
        table.throwError(unknownColumns.empty()
                             ? cause
                             : Text::tr("%1; unknown columns: %2").arg(cause).arg(unknownColumns));
    }
    return table;
}

Ray parseRayRow(CsvTable& table, DVec3 offset)
{
    const DVec3 origin = DVec3{table.parseField(0), table.parseField(1), table.parseField(2)} - offset;
    const DVec3 direction{table.parseField(3), table.parseField(4), table.parseField(5)};
    const double tMin = table.getField(6).empty() ? 0 : table.parseField(6);
    const double tMax = table.getField(7).empty() ? infinity : table.parseField(7);
    const double length = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    if (!(glm::length(origin) <= maxExtent))
        table.throwError(Text::tr("the ray origin is %1 units from the mesh, expected at most %2")
                             .arg(glm::length(origin))
                             .arg(maxExtent));
    if (!(length <= 1e18) || (length > 0 && length < 1e-18))
        table.throwError(
            Text::tr("the ray direction has length %1 (L1 norm), expected 1e-18 to 1e18").arg(length));
    if (tMin < 0)
        table.throwError(Text::tr("tmin is %1, expected a non-negative value").arg(tMin));
    const auto clampToFloatRange = [](double t) {
        return std::abs(t) > 3e38 ? std::copysign(infinity, t) : t;
    };
    return {origin, static_cast<float>(clampToFloatRange(tMin)), direction,
            static_cast<float>(clampToFloatRange(tMax))};
}

} // namespace

void writeRays(std::span<const Ray> rays, DVec3 offset, BufferedWriter& out, const Progress& progress)
{
    out.write("ox,oy,oz,dx,dy,dz,tmin,tmax\n");
    for (const auto& [localOrigin, tMin, direction, tMax] : rays) {
        progress.throwIfCancelled();
        const DVec3 origin = DVec3(localOrigin) + offset;
        out.print("{},{},{},{},{},{},{},{}\n", origin.x, origin.y, origin.z, direction.x, direction.y,
                  direction.z, tMin, tMax);
    }
}

void writeRays(std::span<const Ray> rays, DVec3 offset, const OutputTarget& target, const Progress& progress)
{
    writeOutput(target, {{"csv"}}, [&](BufferedWriter& out) { writeRays(rays, offset, out, progress); });
}

std::vector<Ray> parseRays(const QByteArray& bytes, DVec3 offset, std::vector<Text>* notes)
{
    const QByteArray text = decodeText(bytes);
    CsvTable table = openRayTable(toStringView(text));
    if (const std::string unknownColumns = table.listUnknownColumns(); notes && !unknownColumns.empty())
        notes->push_back(Text::tr("Unknown ray columns ignored: %1").arg(unknownColumns));
    std::vector<Ray> rays;
    while (table.readRow())
        rays.push_back(parseRayRow(table, offset));
    return rays;
}

} // namespace raygrove::inline io
