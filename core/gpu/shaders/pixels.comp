// Reduces each traced ray and its counts to the values that a heatmap shows.

// Matches `GpuPixel`.
struct Pixel { float t; uint triangle; float value; uint flags; };

// Matches `PixelParameters`.
layout(std430, binding = 0) readonly restrict buffer Parameters {
    vec4 countWeights;
    vec3 boundsMin; float maxStackDepthWeight;
    vec3 boundsMax; float offPathWeight;
};
layout(std430, binding = 1) readonly restrict buffer Rays { Ray rays[]; };
layout(std430, binding = 2) readonly restrict buffer Hits { Hit hits[]; };
layout(std430, binding = 3) readonly restrict buffer States { RayState states[]; };
layout(std430, binding = 4) writeonly restrict buffer Pixels { Pixel pixels[]; };

// The same arithmetic as `intersectsBounds()`.
bool intersectsBounds(Ray ray)
{
    float tNear = ray.tMin, tFar = ray.tMax;
    for (int axis = 0; axis < 3; ++axis) {
        float slope = ray.direction[axis];
        float inverseSlope = abs(slope) < 1e-31 ? (floatBitsToInt(slope) < 0 ? -1e30 : 1e30)
                                                : clamp(computeQuotient(1.0, slope), -1e30, 1e30);
        precise vec2 t = (vec2(boundsMin[axis], boundsMax[axis]) - ray.origin[axis]) * inverseSlope;
        tNear = max(tNear, min(t.x, t.y));
        tFar = min(tFar, max(t.x, t.y));
    }
    return tNear <= tFar;
}

void main()
{
    uint index = getThreadIndex();
    if (index >= arguments.x)
        return;
    RayState state = states[index];
    precise vec4 terms = countWeights * vec4(state.counts);
    precise float value = terms.x + terms.y + terms.z + terms.w +
                          maxStackDepthWeight * float(state.maxStackDepth) +
                          offPathWeight * float(state.counts.x - state.cursor);
    uint flags = uint(state.counts.x > 0u) | uint(intersectsBounds(rays[index])) << 1;
    pixels[index] = Pixel(hits[index].t, hits[index].triangle, value, flags);
}
