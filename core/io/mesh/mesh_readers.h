// Declares one reader per mesh format. Each returns the complete mesh, or throws Error with the location and
// the cause.
#pragma once

#include "core/base/error.h"

#include "core/base/number_parsing.h"
#include "core/base/translatable_string.h"
#include "core/scene/mesh_builder.h"

#include <QByteArray>
#include <QString>

#include <functional>

#include <cmath>
#include <span>
#include <string_view>
#include <vector>

namespace raygrove::inline io {

struct MeshSource {
    QByteArray bytes;
    /// Reads a referenced file, such as a buffer or a material library. Throws Error on failure.
    std::function<QByteArray(const QString& relativePath)> readDependency;
    /// Returns the argument for `readDependency` for an optional file, and records the dependency without
    /// reading it. See DependencyLocator::locateFile().
    std::function<QString(const QString& reference, const QString& directory)> locateDependency =
        [](const QString& reference, const QString&) { return reference; };
    /// If false, textures, vertex colors and stored normals are skipped. The triangles are the same.
    bool readsAppearance = true;
};

Mesh readObj(const MeshSource& source, Progress& progress);
Mesh readPly(const MeshSource& source, Progress& progress);
Mesh readStl(const MeshSource& source, Progress& progress);
Mesh readOff(const MeshSource& source, Progress& progress);
Mesh readGltf(const MeshSource& source, Progress& progress);
Mesh readFbx(const MeshSource& source, Progress& progress);
Mesh readCollada(const MeshSource& source, Progress& progress);
Mesh read3mf(const MeshSource& source, Progress& progress);
Mesh readPbrt(const MeshSource& source, Progress& progress);
Mesh readTri(const MeshSource& source, Progress& progress);
Mesh readTinyBvh(const MeshSource& source, Progress& progress);

/// Reads the mesh embedded in a tree file's "vertices" and "triangles" arrays.
Mesh readTreeMesh(const MeshSource& source, Progress& progress);

inline constexpr int maxNestingDepth = 1000;

/// Enforces the limit on the total decompressed size of one file.
class DecompressionBudget {
public:
    void consumeBytes(double byteCount)
    {
        constexpr int maxMebibytes = 4096;
        m_consumedBytes += byteCount;
        if (m_consumedBytes > maxMebibytes * 1048576.0)
            throw Error(Text::tr("the decompressed size exceeds the limit of %1 MiB")
                            .arg(Text::fromCount(maxMebibytes)));
    }

private:
    double m_consumedBytes = 0;
};

/// Clamps `color` to [0, 1]. Returns the default material if `color` is not finite.
inline Material makeDiffuseMaterial(Vec3 color)
{
    return std::isfinite(color.r + color.g + color.b) ? Material{glm::clamp(color, 0.0f, 1.0f)} : Material();
}

/// Maps NaN to 1.
inline float clampRefractiveIndex(double refractiveIndex)
{
    return static_cast<float>(std::fmin(std::fmax(refractiveIndex, 1), 4));
}

/// Converts x, y, z, x, y, z, ... to points.
inline std::vector<DVec3> groupCoordinates(std::span<const double> coordinates)
{
    std::vector<DVec3> points(coordinates.size() / 3);
    for (size_t index = 0; index < points.size(); ++index)
        points[index] = {coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]};
    return points;
}

/// Error messages and checks shared by all mesh formats.
namespace parse_errors {

inline Text formatIndexOutOfRange(int64_t index, size_t vertexCount)
{
    return Text::tr("vertex index %1 is out of range: the vertex count is %2")
        .arg(index)
        .arg(Text::fromCount(vertexCount));
}

inline size_t validateIndex(double index, size_t vertexCount)
{
    if (!(index >= 0 && index < vertexCount && index == std::trunc(index)))
        throw Error(formatIndexOutOfRange(std::abs(index) < 1e18 ? index : -1, vertexCount));
    return static_cast<size_t>(index);
}

inline void checkNestingDepth(int64_t depth)
{
    if (depth > maxNestingDepth)
        throw Error(Text::tr("the hierarchy has a cycle, or its nesting depth exceeds the limit of %1")
                        .arg(Text::fromCount(maxNestingDepth)));
}

inline Text formatDecompressionError(const char* method)
{
    return Text::tr("%1 decompression failed: the data is corrupt or has an unsupported version").arg(method);
}

inline Text prependLocation(const Text& location, const Text& cause)
{
    return Text::tr("%1: %2").arg(location).arg(cause);
}

/// Calls `function`, and prefixes `location` to the message of any Error that it throws.
auto runWithLocation(const Text& location, const auto& function)
try {
    return function();
} catch (const Error& error) {
    throw Error(prependLocation(location, error.message()));
}

inline Text formatIncompleteFace(int64_t vertexCount)
{
    return Text::tr("incomplete face: vertex count is only %1").arg(vertexCount);
}

inline Text formatCountExceedsFileSize(int64_t declaredCount, const Text& elementName)
{
    return Text::tr("the declared number of %2 (%1) is inconsistent with the file size")
        .arg(declaredCount)
        .arg(elementName);
}

inline Text formatUnexpectedEof(int64_t declaredCount, const Text& elementName, int64_t actualCount)
{
    return Text::tr("unexpected end of file; %2 declared: %1, complete: %3")
        .arg(declaredCount)
        .arg(elementName)
        .arg(actualCount);
}

inline Text formatUndefinedReference(std::string_view name)
{
    return Text::tr("\"%1\" is referenced but not defined in the file").arg(makeExcerpt(name));
}

inline Text formatValueCountMismatch(std::string_view name, size_t actualCount, size_t expectedCount)
{
    return Text::tr("the value count of %1 is %2; expected %3")
        .arg(makeExcerpt(name))
        .arg(actualCount)
        .arg(expectedCount);
}

inline Text formatValueCountNotMultiple(std::string_view name, size_t actualCount, size_t divisor)
{
    return Text::tr("the value count of %1 is %2; expected a multiple of %3")
        .arg(makeExcerpt(name))
        .arg(actualCount)
        .arg(divisor);
}

inline Text formatUnexpectedEndOfData(uint64_t expectedByteCount, uint64_t availableByteCount)
{
    return Text::tr("unexpected end of data; bytes expected: %1, available: %2")
        .arg(expectedByteCount)
        .arg(availableByteCount);
}

inline Text formatTrailingData()
{
    return Text::tr("unexpected trailing data after the declared elements");
}

} // namespace parse_errors

} // namespace raygrove::inline io
