// Refits the AABBs of any BVH bottom-up. One thread starts at each leaf, and only the last thread to reach a
// parent processes it.

layout(std430, binding = 0) readonly buffer Positions { float positions[]; };
layout(std430, binding = 1) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 2) coherent buffer Nodes { BvhNode nodes[]; };
layout(std430, binding = 3) readonly buffer PrimIndices { uint primIndices[]; };
layout(std430, binding = 4) readonly buffer Parents { uint parents[]; };
layout(std430, binding = 5) coherent buffer VisitCounters {
    uint isRootFitted; // Remains 0 if the device terminated a loop early.
    uint visitCounters[];
};

void main()
{
    uint index = getThreadIndex();
    if (index >= arguments.x || nodes[index].count < leafFlag)
        return;
    for (;;) {
        uint itemIndex = nodes[index].first;
        uint end = itemIndex + nodes[index].count % leafFlag;
        bool isLeaf = nodes[index].count >= leafFlag;
        vec3 boundsMin = vec3(POSITIVE_INFINITY), boundsMax = -boundsMin;
        for (; itemIndex < end; ++itemIndex) {
            if (isLeaf) {
                uint triangle = primIndices[itemIndex];
                vec3 a = LOAD_VERTEX(triangle, 0u);
                vec3 b = LOAD_VERTEX(triangle, 1u);
                vec3 c = LOAD_VERTEX(triangle, 2u);
                boundsMin = min(min(boundsMin, a), min(b, c));
                boundsMax = max(max(boundsMax, a), max(b, c));
            } else {
                boundsMin = min(boundsMin, vec3(nodes[itemIndex].box[0], nodes[itemIndex].box[1],
                                                nodes[itemIndex].box[2]));
                boundsMax = max(boundsMax, vec3(nodes[itemIndex].box[3], nodes[itemIndex].box[4],
                                                nodes[itemIndex].box[5]));
            }
        }
        if (itemIndex != end)
            return;
        nodes[index].box =
            float[6](boundsMin.x, boundsMin.y, boundsMin.z, boundsMax.x, boundsMax.y, boundsMax.z);
        if (index == 0u) {
            isRootFitted = 1u;
            return;
        }
        memoryBarrierBuffer();
        index = parents[index];
        if (atomicAdd(visitCounters[index], 1u) + 1u < nodes[index].count)
            return;
        memoryBarrierBuffer();
    }
}
