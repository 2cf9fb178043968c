// The X-ray cutaway: axis-aligned cuts on the sides of a scene that face the camera.
#pragma once

#include "core/render/integrator.h"
#include "core/scene/camera.h"

namespace raygrove::inline render {

/// `camera` must be resolved.
bool isCutawayEnabled(const Camera& camera, const Mesh& mesh);

/// Returns the region in which geometry is kept, which is unbounded on each side that is not cut, or nullopt
/// if no side is cut. `eye` is in mesh coordinates.
std::optional<Aabb> computeCutawayRegion(const Camera& camera, Vec3 eye, const Mesh& mesh);

/// A faint image of the geometry that was clipped from the primary rays of a tile.
class ClippedLayer {
public:
    ClippedLayer(const Mesh& mesh, const RayBatch& primaryBatch, const TraceBatch& traceBatch);

    /// The RGB of `colors` is premultiplied by alpha.
    void blendOver(std::span<glm::vec4, raysPerTile> colors) const;

private:
    std::array<float, raysPerTile> m_radiances{}; ///< 0 where nothing was clipped.
};

} // namespace raygrove::inline render
