#version 430
// Shared declarations, prepended to every compute shader.

const uint groupSize = 256u;
layout(local_size_x = 256) in;

uniform uvec4 arguments; // `arguments.x` is the element count.
uniform uvec4 floatArguments;

uint getGroupIndex()
{
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint getThreadIndex()
{
    return getGroupIndex() * groupSize + gl_LocalInvocationIndex;
}

// Matches `BvhNode`. The top four bits of `count` are nonzero in a leaf.
struct BvhNode {
    float box[6];
    uint first, count;
};

const uint leafFlag = 1u << 28;

struct Ray { vec3 origin; float tMin; vec3 direction; float tMax; };
struct Hit { float t; uint triangle; };

// Matches `GpuRayState`. Once the ray terminates, `cursor` is the length of the path from the root to its hit.
struct RayState {
    uvec4 counts; // Visited nodes, box tests, triangle tests and visited leaves.
    uint maxStackDepth, stackSize;
    uint node, cursor; // The next node to test, and the next triangle of the current leaf.
};

const uint invalidIndex = 0xffffffffu;
#define POSITIVE_INFINITY uintBitsToFloat(0x7f800000u)

// Divides in double precision, since single-precision GPU division can have an error of several ULPs.
float computeQuotient(float numerator, float denominator)
{
    precise double exact = double(numerator) / double(denominator);
    return float(exact);
}

// Vertex fetch macros. The shader must declare the buffer arrays `positions` and `indices`.
#define LOAD_POSITION(vertex) \
    vec3(positions[3u * (vertex)], positions[3u * (vertex) + 1u], positions[3u * (vertex) + 2u])
#define LOAD_VERTEX(triangle, vertexIndex) LOAD_POSITION(indices[3u * (triangle) + vertexIndex])

shared uint partialSums[groupSize];

// Returns the exclusive prefix sum of `value` over the work group. All threads in the group must call it.
uint computeExclusivePrefixSum(uint value)
{
    uint localIndex = gl_LocalInvocationIndex;
    uint sum = value;
    for (uint stride = 1u; stride < groupSize; stride *= 2u) {
        partialSums[localIndex] = sum;
        barrier();
        sum += localIndex >= stride ? partialSums[localIndex - stride] : 0u;
        barrier();
    }
    return sum - value;
}
