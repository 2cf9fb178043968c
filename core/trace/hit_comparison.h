// Compares a hit from tree traversal with the brute-force reference hit.
#pragma once

#include "core/trace/trace.h"

namespace raygrove::inline trace {

/// Returns `std::nullopt` if `actual` matches `expected`; otherwise a message with `ray` and both hits, in
/// the coordinates and triangle indices of the mesh file.
std::optional<Text> describeMismatch(const Mesh& mesh, Query query, const Ray& ray, const Hit& actual,
                                     const Hit& expected);

} // namespace raygrove::inline trace
