// Generates the ray through the center of each pixel of a list of tiles, with the same arithmetic as
// `Projection::generateRay()`. `arguments.y` is the index of the batch's first ray.

// Matches `GpuCamera`.
layout(std430, binding = 0) readonly restrict buffer Camera {
    vec3 eye; float pixelSize;
    vec3 right; float principalX;
    vec3 up; float principalY;
    vec3 forward; uint isOrthographic;
    vec3 clipMin; uint isClipped;
    vec3 clipMax;
};
layout(std430, binding = 1) readonly restrict buffer Tiles { int tiles[]; }; // x, y and stride of each tile.
layout(std430, binding = 2) writeonly restrict buffer Rays { Ray rays[]; };

const uint raysPerTile = 64u;

int compactBits(uint bits)
{
    return int((bits & 1u) | (bits >> 1 & 2u) | (bits >> 2 & 4u));
}

void clipRay(inout Ray ray)
{
    precise vec3 lowerOffsets = clipMin - ray.origin;
    precise vec3 upperOffsets = clipMax - ray.origin;
    for (int axis = 0; axis < 3; ++axis) {
        float slope = ray.direction[axis], lower = lowerOffsets[axis], upper = upperOffsets[axis];
        float entryOffset = slope > 0.0 ? lower : upper, exitOffset = slope > 0.0 ? upper : lower;
        if (slope == 0.0) {
            ray.tMax = lower > 0.0 || upper < 0.0 ? -1.0 : ray.tMax;
            continue;
        }
        // Dividing an infinite offset gives NaN on a device that emulates double-precision division.
        if (!isinf(entryOffset))
            ray.tMin = max(ray.tMin, computeQuotient(entryOffset, slope));
        if (!isinf(exitOffset))
            ray.tMax = min(ray.tMax, computeQuotient(exitOffset, slope));
    }
}

void main()
{
    uint index = getThreadIndex();
    if (index >= arguments.x)
        return;
    uint tile = 3u * ((arguments.y + index) / raysPerTile), indexInTile = (arguments.y + index) % raysPerTile;
    int stride = tiles[tile + 2u];
    ivec2 pixel = ivec2(tiles[tile], tiles[tile + 1u]) +
                  stride * ivec2(compactBits(indexInTile), compactBits(indexInTile >> 1));
    precise vec2 offset = (vec2(pixel) + 0.5 * float(stride) - vec2(principalX, principalY)) * pixelSize;
    precise vec3 lateralOffset = offset.x * right - offset.y * up;
    precise vec3 origin = isOrthographic != 0u ? eye + lateralOffset : eye;
    precise vec3 direction = isOrthographic != 0u ? forward : forward + lateralOffset;
    Ray ray = Ray(origin, 0.0, direction, POSITIVE_INFINITY);
    if (isClipped != 0u)
        clipRay(ray);
    rays[index] = ray;
}
