// Maps the triangle indices of a mesh's file to those of the mesh, which may have hidden objects.
#pragma once

#include "core/scene/instances.h"

#include <algorithm>
#include <utility>

namespace raygrove::inline scene {

/// The inverse of `Mesh::getFileIndex()`. Returns nullopt if `fileIndex` is out of range or hidden.
inline std::optional<uint32_t> findTriangleIndex(const Mesh& mesh, int64_t fileIndex)
{
    if (!mesh.isFlattened()) {
        const std::vector<Instance>& instances = mesh.instancing->instances;
        const auto next = std::ranges::upper_bound(instances, fileIndex, {}, [](const Instance& instance) {
            return int64_t{instance.firstFileIndex};
        });
        if (next == instances.begin() ||
            fileIndex - next[-1].firstFileIndex >= mesh.instancing->getPrototype(next[-1]).triangleCount())
            return std::nullopt;
        return next[-1].firstTriangle + (fileIndex - next[-1].firstFileIndex);
    }
    if (mesh.fileIndices.empty())
        return fileIndex >= 0 && std::cmp_less(fileIndex, mesh.triangleCount())
                   ? std::optional<uint32_t>(fileIndex)
                   : std::nullopt;
    const auto match = std::ranges::lower_bound(mesh.fileIndices, fileIndex, {},
                                                [](uint32_t candidate) { return int64_t{candidate}; });
    return match != mesh.fileIndices.end() && std::cmp_equal(*match, fileIndex)
               ? std::optional<uint32_t>(match - mesh.fileIndices.begin())
               : std::nullopt;
}

} // namespace raygrove::inline scene
