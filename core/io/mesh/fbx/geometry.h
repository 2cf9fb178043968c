// Reads the vertices and polygons of an FBX mesh, with its blend shapes and skin in the default pose.
#pragma once

#include "core/io/mesh/fbx/transforms.h"

#include <span>

namespace raygrove::inline io {

/// `geometry` is a Geometry object, or in version 6, a model that contains its vertices. The positions are in
/// the space that FbxTransforms::getGeometryTransform() of `model` applies to.
MeshBuilder readFbxGeometry(FbxDocument& document, FbxTransforms& transforms, const FbxObject& geometry,
                            const FbxObject& model, std::span<const Material> materials,
                            const Progress& progress);

} // namespace raygrove::inline io
