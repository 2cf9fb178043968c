// The result of validating a tree's structure.
#pragma once

#include "core/base/translatable_string.h"

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

namespace raygrove::inline accel {

enum class ValidationErrorKind {
    ChildOutsideParent,
    UncoveredTriangle,
    MissingTriangle,
    UnknownTriangle,
    /// A child index that is out of range, creates a cycle, or references a node that already has a parent.
    InvalidLink,
    /// A node that is unreachable from the root and references a triangle that no reachable leaf references.
    UnreachableNode,
    MeshMismatch,
};
inline constexpr size_t validationErrorKindCount = std::to_underlying(ValidationErrorKind::MeshMismatch) + 1;

struct ValidationError {
    std::optional<uint32_t> node;
    Text message;
    std::optional<uint32_t> triangle; ///< Set for a triangle that is in no leaf.
};

struct ValidationReport {
    static constexpr size_t maxStoredErrorCount = 1000;

    std::vector<ValidationError> errors; ///< The first `maxStoredErrorCount` errors.
    std::array<int64_t, validationErrorKindCount> errorCounts{};
    /// The maximum per-axis distance by which a child or a triangle extends outside its enclosing AABB,
    /// including distances within the tolerance.
    double maxShortfall = 0;

    bool isValid() const { return errors.empty(); }
    bool isFull() const { return errors.size() >= maxStoredErrorCount; }

    /// Calls `formatMessage` only if the error is stored.
    void addError(ValidationErrorKind kind, std::optional<uint32_t> node, const auto& formatMessage,
                  std::optional<uint32_t> triangle = {})
    {
        ++errorCounts[std::to_underlying(kind)];
        if (!isFull())
            errors.push_back({node, formatMessage(), triangle});
    }

    void append(const ValidationReport& other)
    {
        for (const ValidationError& error : other.errors)
            if (!isFull())
                errors.push_back(error);
        for (size_t kind = 0; kind < errorCounts.size(); ++kind)
            errorCounts[kind] += other.errorCounts[kind];
        maxShortfall = std::max(maxShortfall, other.maxShortfall);
    }
};

} // namespace raygrove::inline accel
