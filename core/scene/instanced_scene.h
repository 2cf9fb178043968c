// Makes and filters scenes that keep their instances, and are flattened only if they fit the limits of a
// mesh.
#pragma once

#include "core/scene/compose.h"
#include "core/scene/instances.h"

#include <functional>

namespace raygrove::inline scene {

/// What becomes of the instances of a flattened mesh that is itself instanced.
enum class NestedInstances { Keep, Merge };

/// Like flattenInstances(), but sets `Mesh::instancing`, and does not flatten a scene that would exceed
/// `maxTriangleCount`. Throws Error up front if it would exceed `maxInstancedTriangleCount`.
Mesh composeInstances(std::span<const MeshInstance> instances, const Progress& progress,
                      const ImportNotes& importNotes = {}, NestedInstances nested = NestedInstances::Keep);

/// Returns the objects of `mesh` that overlap the triangle range of `instance`, which is in `instancing`.
std::span<const MeshObject> findInstanceObjects(const Mesh& mesh, const Instancing& instancing,
                                                const Instance& instance);

using ObjectPredicate = std::function<bool(std::string_view name)>;

/// Returns the instances of `mesh` whose objects are visible, or null if one is only partly visible.
std::shared_ptr<const Instancing> filterInstances(const Mesh& mesh, const ObjectPredicate& isVisible);

/// Returns the visible objects of the unflattened `mesh`, which are flattened if they fit. Throws Error if
/// there is none, or if only a part of an instance is visible.
Mesh filterUnflattenedScene(const Mesh& mesh, const ObjectPredicate& isVisible);

} // namespace raygrove::inline scene
