#include "core/trace/hit_comparison.h"

#include <format>

namespace raygrove::inline trace {

std::optional<Text> describeMismatch(const Mesh& mesh, Query query, const Ray& ray, const Hit& actual,
                                     const Hit& expected)
{
    if (query == Query::AnyHit ? bool(actual) == bool(expected) : actual == expected)
        return std::nullopt;
    const auto formatVector = [](DVec3 vector) {
        return std::format("({}, {}, {})", vector.x, vector.y, vector.z);
    };
    const auto describeHit = [&](const Hit& hit) {
        return hit ? Text::tr("triangle %1 at t = %2")
                         .arg(mesh.getFileIndex(hit.triangle))
                         .arg(std::format("{}", hit.t))
                   : Text::tr("no hit");
    };
    return Text::tr("Hit mismatch for the ray with origin %1 and direction %2: traversal returned %3, "
                    "expected %4 (brute force).")
        .arg(formatVector(DVec3(ray.origin) + mesh.offset))
        .arg(formatVector(ray.direction))
        .arg(describeHit(actual))
        .arg(describeHit(expected));
}

} // namespace raygrove::inline trace
