// An accelerator with its mesh and its validation state.
#pragma once

#include "core/accel/accelerator.h"
#include "core/accel/validation/validation_report.h"
#include "core/scene/mesh.h"

#include <memory>

namespace raygrove::inline accel {

struct TreeStructure {
    std::shared_ptr<const Mesh> mesh;
    Accelerator accelerator;
    /// The user-visible number of each node, such as its index in a tree file. Empty if it equals the index.
    std::vector<uint32_t> nodeNumbers;
    /// For each triangle, the distance by which it extends outside its leaves due to rounding in a tree file.
    /// Traversal expands those leaves and their ancestors by this distance. Empty if all are 0.
    std::vector<float> trianglePadding;
    ValidationReport validation;

    float getPadding(uint32_t triangle) const
    {
        return trianglePadding.empty() ? 0 : trianglePadding[triangle];
    }
    uint32_t getNodeNumber(uint32_t index) const { return nodeNumbers.empty() ? index : nodeNumbers[index]; }
};

} // namespace raygrove::inline accel
