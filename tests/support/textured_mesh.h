// A textured test mesh.
#pragma once

#include "core/scene/corner_attributes.h"
#include "core/scene/texture.h"

namespace raygrove {

/// Returns a 2 x 2 texture: red and green at the top, blue and white at the bottom.
inline Texture makeQuadrantTexture()
{
    return {std::make_shared<const TextureImage>(
        TextureImage{{2, 2}, {0xff0000, 0x00ff00, 0x0000ff, 0xffffff}, Vec3(0.5f)})};
}

/// Returns the rectangle from (0, 0, 0) to (2, 1, 0) with the unfiltered quadrant texture, and stored normals
/// that lean toward +x.
inline Mesh makeTexturedRectangle()
{
    Texture texture = makeQuadrantTexture();
    texture.isBilinear = false;
    Mesh mesh{.positions = {{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
    mesh.objects = {{"rectangle", 0, {.texture = std::make_shared<const Texture>(texture)}}};
    mesh.attributes = shareAttributes({.textureCoordinates = {{0, 1}, {1, 1}, {1, 0}, {0, 1}, {1, 0}, {0, 0}},
                                       .normals = std::vector(6, packNormal({0.6, 0, 0.8}))});
    mesh.updateBounds();
    return mesh;
}

} // namespace raygrove
