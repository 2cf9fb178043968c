// Bounds the rounding error of coordinates parsed from a text file.
#pragma once

#include "core/geometry/aabb.h"

#include <optional>

namespace raygrove::inline accel {

/// Infers one precision from all coordinates in a file, since a single value does not determine it: "%g"
/// prints 0.500000 as "0.5".
class CoordinateTolerance {
public:
    /// `offset` is `Mesh::offset`. If set, `fixedTolerance` overrides the inferred tolerance.
    explicit CoordinateTolerance(DVec3 offset, std::optional<double> fixedTolerance = {})
        : m_offset(offset), m_fixedTolerance(fixedTolerance)
    {
    }

    /// `coordinate` is in file space, which includes the mesh offset.
    void observeCoordinate(double coordinate);
    /// For a binary file, whose coordinates have no decimal rounding error.
    void assumeFullPrecision() { m_significantDigitCount = m_decimalCount = 60; }

    /// Returns the per-axis tolerance at `point`, which is in mesh space.
    Vec3 computeTolerance(Vec3 point) const;
    /// Returns the per-axis ULP at `point` in the floating-point format that the file's exporter used.
    Vec3 computeUlp(Vec3 point) const;

    Aabb expand(const Aabb& box) const
    {
        return {box.min - computeTolerance(box.min), box.max + computeTolerance(box.max)};
    }

private:
    DVec3 m_offset;
    std::optional<double> m_fixedTolerance;
    /// The default precision of "%g". Values with fewer digits are more likely entered manually than rounded.
    int m_significantDigitCount = 6;
    int m_decimalCount = 0;
    bool m_areAllFloats = true;
};

} // namespace raygrove::inline accel
