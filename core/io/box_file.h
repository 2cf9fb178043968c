// Writes the AABBs of a range of levels as lines, for other 3D tools.
#pragma once

#include "core/accel/tree_structure.h"
#include "core/base/progress.h"
#include "core/qt_support/output_file.h"

namespace raygrove::inline io {

inline constexpr size_t maxExportedBoxCount = 4'000'000;

struct BoxFileOptions {
    int firstLevel = 0, lastLevel = 0;
    /// Writes (x, z, -y), which an importer that expects Y up turns back into the mesh's coordinates.
    bool convertsZUp = false;
    std::vector<Vec3> levelColors; ///< Linear RGB, indexed by level modulo its size. Must not be empty.
};

QStringList getBoxFileExtensions();

/// Writes an object named "level_N" for each level, in the coordinates of the mesh's file. The extension of
/// `target.path` selects the format. Throws Error if the levels have no AABBs or more than
/// `maxExportedBoxCount`.
void writeBoxes(const TreeStructure& tree, const BoxFileOptions& options, const OutputTarget& target,
                Progress& progress);

} // namespace raygrove::inline io
