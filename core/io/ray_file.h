// Reads and writes rays as CSV, accepting the dialects of common programs and spreadsheets.
#pragma once

#include "core/base/progress.h"

#include "core/geometry/ray.h"
#include "core/qt_support/output_file.h"

#include <QByteArray>

#include <vector>

#include <span>

namespace raygrove::inline io {

/// The columns are ox, oy, oz, dx, dy, dz and optionally tmin and tmax, in any order. `offset` is
/// `Mesh::offset`, and is subtracted from each origin. Throws Error with the line number and the cause.
/// If there are other columns, a message that names them is appended to `notes`, unless that is null.
std::vector<Ray> parseRays(const QByteArray& bytes, DVec3 offset, std::vector<Text>* notes = nullptr);

void writeRays(std::span<const Ray> rays, DVec3 offset, BufferedWriter& out, const Progress& progress);
void writeRays(std::span<const Ray> rays, DVec3 offset, const OutputTarget& target, const Progress& progress);

} // namespace raygrove::inline io
