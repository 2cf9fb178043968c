#include "core/io/hit_file.h"

#include "core/accel/validation/coordinate_tolerance.h"
#include "core/base/error.h"
#include "core/io/csv_table.h"
#include "core/io/scanner.h"
#include "core/qt_support/input_file.h"

#include <cmath>
#include <functional>

namespace raygrove::inline io {
namespace {

/// Renderers start a ray's t at 1e30 or more, and may leave its triangle at 0.
constexpr double minMissDistance = 9e29;

enum HitColumn : size_t {
    TriangleColumn,
    DistanceColumn,
    IdColumn, ///< The triangle index, unless there is a `TriangleColumn`.
    RayIndexColumn,
    HitFlagColumn,
    NodeCountColumn,
    TriangleCountColumn,
    DirectionColumn, ///< Distinguishes a ray table.
};

CsvTable openHitTable(std::string_view text)
{
    return {
        text,
        {{"triangle", "tri", "triangleid", "triangleindex", "triid", "triidx", "triindex", "prim", "primid",
          "primidx", "primitive", "primitiveid", "primitiveindex", "face", "faceid", "faceindex"},
         {"t", "thit", "hitt", "distance", "dist", "hitdistance"},
         {"id"},
         {"ray", "rayid", "rayidx", "rayindex"},
         {"hit", "happened", "ishit"},
         {"nodes"},
         {"triangles"},
         {"dx", "dirx", "directionx"}},
        2};
}

/// Returns the delimiter of a file without a header, whose first row is an integer and a number.
std::optional<char> findHeaderlessDelimiter(std::string_view text)
{
    // Semicolons and tabs precede the comma, since it may be a decimal comma.
    for (const char delimiter : {';', '\t', '|', ',', ' '}) {
        CsvReader reader(text, delimiter);
        while (reader.readRow() && (reader.fields[0].empty() || reader.fields[0].starts_with('#'))) {
        }
        if (reader.fields.size() == 2 && parseFullToken<int64_t>(reader.fields[0]) &&
            parseNumber(reader.fields[1]))
            return delimiter;
    }
    return std::nullopt;
}

bool isMissWord(std::string_view field)
{
    constexpr std::array<std::string_view, 9> words{"",   "-",   "miss", "none",  "null",
                                                    "na", "n/a", "nan",  "1.#inf"};
    return std::ranges::any_of(words, std::bind_front(equalsIgnoreCase, field));
}

class HitTableReader {
public:
    HitTableReader(CsvTable table, size_t rayCount)
        : m_table(std::move(table)), m_rayCount(rayCount),
          m_triangleColumn(m_table.hasColumn(TriangleColumn) ? TriangleColumn : IdColumn)
    {
    }

    HitTable readTable()
    {
        if (m_table.matchedKeyCount() == 0)
            throw Error(Text::tr("missing header row; expected the columns triangle and t"));
        HitTable result;
        if (const std::string unknownColumns = m_table.listUnknownColumns(); !unknownColumns.empty())
            result.notes.push_back(Text::tr("Unknown hit columns ignored: %1").arg(unknownColumns));
        std::vector<Row> rows = readRows();
        if (m_table.hasColumn(RayIndexColumn))
            rows = orderByRay(rows, result.notes);
        else if (rows.size() != m_rayCount) // Then rows of empty fields are padding, not misses.
            std::erase_if(rows, [](const Row& row) { return row.isEmpty; });
        if (rows.size() != m_rayCount)
            throw Error(Text::tr("the table's row count is %1, expected %2: one row for each ray")
                            .arg(Text::fromCount(rows.size()))
                            .arg(Text::fromCount(m_rayCount)));
        for (Row& row : rows) {
            if (row.hit.t)
                row.hit.tTolerance = m_precision.computeTolerance(Vec3(static_cast<float>(*row.hit.t))).x;
            result.hits.push_back(row.hit);
            if (m_table.hasColumn(NodeCountColumn))
                result.visitedNodeCounts.push_back(row.nodeCount);
            if (m_table.hasColumn(TriangleCountColumn))
                result.triangleTestCounts.push_back(row.triangleCount);
        }
        return result;
    }

private:
    struct Row {
        ReportedHit hit;
        uint32_t ray = 0, nodeCount = 0, triangleCount = 0;
        bool isEmpty = true;
    };

    std::vector<Row> readRows()
    {
        std::vector<Row> rows;
        for (bool hasRow = true; hasRow;) {
            hasRow = m_table.readRow();
            rows.resize(rows.size() + std::min(m_table.skippedRowCount(), m_rayCount + 1));
            if (hasRow)
                rows.push_back({parseHit(), parseCount(RayIndexColumn), parseCount(NodeCountColumn),
                                parseCount(TriangleCountColumn), false});
        }
        return rows;
    }

    /// A ray without a row is a miss. A complete table may number its rays from 1.
    std::vector<Row> orderByRay(std::vector<Row>& rows, std::vector<Text>& notes) const
    {
        std::erase_if(rows, [](const Row& row) { return row.isEmpty; });
        const uint32_t firstRay = rows.size() == m_rayCount && !std::ranges::contains(rows, 0U, &Row::ray);
        std::vector<Row> orderedRows(m_rayCount);
        for (const Row& row : rows) {
            if (row.ray - firstRay >= m_rayCount)
                throw Error(
                    Text::tr("ray %1 is out of range: the ray count is %2").arg(row.ray).arg(m_rayCount));
            if (!std::exchange(orderedRows[row.ray - firstRay], row).isEmpty)
                throw Error(Text::tr("ray %1 has more than one row").arg(row.ray));
        }
        if (const size_t missingCount = m_rayCount - rows.size(); missingCount > 0)
            notes.push_back((missingCount == 1 ? Text::tr("1 ray has no row, and counts as a miss.")
                                               : Text::tr("%1 rays have no row, and count as misses."))
                                .arg(Text::fromCount(missingCount)));
        return orderedRows;
    }

    double parseInteger(size_t column)
    {
        const double number = m_table.parseField(column);
        const std::string_view field = m_table.getField(column);
        const size_t separator = field.find_first_of(".,");
        const bool hasThousandsSeparator =
            separator != std::string_view::npos && separator + 4 == field.size();
        if (number != std::trunc(number) || hasThousandsSeparator)
            m_table.throwError(
                Text::tr("\"%1\" is not an integer without thousands separators").arg(makeExcerpt(field)));
        return number;
    }

    uint32_t parseCount(size_t column)
    {
        const double count = m_table.hasColumn(column) ? parseInteger(column) : 0;
        if (count < 0 || count > UINT32_MAX)
            m_table.throwError(Text::tr("\"%1\" is out of range, expected 0 to %2")
                                   .arg(makeExcerpt(m_table.getField(column)))
                                   .arg(UINT32_MAX));
        return static_cast<uint32_t>(count);
    }

    ReportedHit parseHit()
    {
        if (const std::string_view flag = m_table.getField(HitFlagColumn);
            flag == "0" || equalsIgnoreCase(flag, "false"))
            return {};
        ReportedHit hit;
        if (m_table.hasColumn(m_triangleColumn)) {
            const std::string_view field = m_table.getField(m_triangleColumn);
            const double triangle = isMissWord(field) ? -1 : parseInteger(m_triangleColumn);
            if (triangle < 0 || triangle >= INT32_MAX) { // -1, also when printed as unsigned.
                const double t = parseNumber(m_table.getField(DistanceColumn)).value_or(0);
                if ((isMissWord(field) || std::isinf(triangle)) && t > 0 && t < minMissDistance)
                    m_table.throwError(Text::tr("the triangle is \"%1\", which means a miss, but t is %2")
                                           .arg(makeExcerpt(field))
                                           .arg(t));
                return {};
            }
            hit.triangle = static_cast<int64_t>(triangle);
        }
        if (m_table.hasColumn(DistanceColumn)) {
            const std::string_view field = m_table.getField(DistanceColumn);
            if (!hit.triangle && isMissWord(field))
                return {};
            const double t = field.starts_with("1.#INF") ? infinity : m_table.parseField(DistanceColumn);
            if (std::abs(t) >= minMissDistance || (!hit.triangle && t == -1))
                return {};
            hit.t = t;
            m_precision.observeCoordinate(t);
        }
        return hit;
    }

    CsvTable m_table;
    size_t m_rayCount;
    size_t m_triangleColumn;
    CoordinateTolerance m_precision{DVec3(0)};
};

} // namespace

HitTable parseHitTable(const QByteArray& bytes, size_t rayCount)
{
    const QByteArray text = decodeText(bytes);
    CsvTable csvTable = openHitTable(toStringView(text));
    const std::optional<char> delimiter =
        csvTable.matchedKeyCount() == 0 ? findHeaderlessDelimiter(toStringView(text)) : std::nullopt;
    if (delimiter)
        csvTable.assumeKeyColumns({toStringView(text), *delimiter});
    HitTable table = HitTableReader(std::move(csvTable), rayCount).readTable();
    if (delimiter)
        table.notes.push_back(
            Text::tr("The hit table has no header; its columns are read as triangle and t."));
    return table;
}

bool hasHitTableHeader(const QByteArray& prefix)
{
    const QByteArray text = decodeText(prefix);
    const CsvTable table = openHitTable(toStringView(text));
    return (table.matchedKeyCount() > 0 && !table.hasColumn(DirectionColumn)) ||
           findHeaderlessDelimiter(toStringView(text));
}

} // namespace raygrove::inline io
