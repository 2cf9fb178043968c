// BVH traversal with an ordered stack or with escape links, and the same arithmetic as traversal_state-inl.h
// and watertight.h. A ray performs about `stepsPerDispatch` steps per dispatch and then saves its state, so
// that no loop reaches the iteration limit of a device.

struct Node { vec3 lower; float margin; vec3 upper; uint reference; };
struct Triangle { vec3 a; uint index; vec3 b; uint pathLength; vec3 c; uint isLast; };
struct StackEntry { float tNear; uint reference; };

layout(std430, binding = 0) readonly restrict buffer Nodes { Node nodes[]; };
layout(std430, binding = 1) readonly restrict buffer EscapeIndices { uint escapeIndices[]; };
layout(std430, binding = 2) readonly restrict buffer Triangles { Triangle triangles[]; };
layout(std430, binding = 3) readonly restrict buffer Rays { Ray rays[]; };
// Until a ray terminates, `triangle` is an index into `triangles`, and not into the mesh.
layout(std430, binding = 4) restrict buffer Hits { Hit hits[]; };
layout(std430, binding = 5) restrict buffer States { RayState states[]; };
// Indexed by slot, then by ray, so that the accesses of adjacent threads coalesce.
layout(std430, binding = 6) restrict buffer Stacks { StackEntry stacks[]; };
layout(std430, binding = 7) restrict buffer Status { uint hasExecuted, hasActiveRays; };

const uint leafReferenceFlag = 1u << 31, lastSiblingFlag = 1u << 30, referenceIndexMask = lastSiblingFlag - 1u;
const uint stepsPerDispatch = 1024u;
const float distanceRelativeError = 1.0 / 524288.0;
const float maxHitDistance = 3.402823466e38;

#define IS_RESUMING (arguments.y != 0u)
#define USES_STACK (arguments.z != 0u)
#define IS_ANY_HIT ((arguments.w & 1u) != 0u)
#define CULLS_BY_DISTANCE ((arguments.w & 2u) != 0u)
#define SORTS_CHILDREN ((arguments.w & 4u) != 0u)
#define STACK(slot) stacks[(slot) * arguments.x + rayIndex]

uint rayIndex;
uint stepCount = 0u;
Ray ray;
Hit hit;
RayState state;

// Derived from `ray` by prepareRay().
bvec3 dirIsNeg;
vec3 inverseNear, inverseFar;
int dominantAxis;
vec2 shearSlopes;
float inverseDominantComponent;

// Cyclically permutes `vector` so that the ray's dominant `axis` becomes z.
vec3 permuteAxes(vec3 vector, int axis)
{
    return axis == 0 ? vector.yzx : axis == 1 ? vector.zxy : vector;
}

vec3 shearVertex(vec3 vertex, vec3 origin, int axis, vec2 slopes)
{
    precise vec3 offset = permuteAxes(vertex - origin, axis);
    precise vec3 result = vec3(offset.xy - slopes * offset.z, offset.z);
    return result;
}

bool intersectTriangle(vec3 a, vec3 b, vec3 c, float inverseZ, out float t)
{
    t = 0.0;
    precise vec3 products = vec3(c.x * b.y, a.x * c.y, b.x * a.y);
    precise vec3 edgeTerms = products - vec3(c.y * b.x, a.y * c.x, b.y * a.x);
    if (any(lessThan(edgeTerms, vec3(0))) && any(greaterThan(edgeTerms, vec3(0))))
        return false;
    precise float det = edgeTerms.x + edgeTerms.y + edgeTerms.z;
    precise float precisionMargin =
        32.0 * abs(det) - (abs(products.x) + abs(products.y) + abs(products.z) + 1e-22);
    if (all(notEqual(edgeTerms, vec3(0))) && precisionMargin > 0.0) {
        precise float scaledT = edgeTerms.x * a.z + edgeTerms.y * b.z + edgeTerms.z * c.z;
        precise float hitT = computeQuotient(scaledT, det) * inverseZ;
        t = hitT;
        return true;
    }
    precise dvec3 exact =
        dvec3(c.x, a.x, b.x) * dvec3(b.y, c.y, a.y) - dvec3(c.y, a.y, b.y) * dvec3(b.x, c.x, a.x);
    precise double exactDet = exact.x + exact.y + exact.z;
    if (exactDet == 0.0 || (any(lessThan(exact, dvec3(0))) && any(greaterThan(exact, dvec3(0)))))
        return false;
    precise double hitT = (exact.x * a.z + exact.y * b.z + exact.z * c.z) / exactDet * inverseZ;
    t = float(hitT);
    return true;
}

void prepareRay()
{
    ray.tMax = min(ray.tMax, maxHitDistance);
    dirIsNeg = notEqual(floatBitsToUint(ray.direction) >> 31, uvec3(0));
    vec3 absDirection = abs(ray.direction);
    vec3 inverseDirection = vec3(computeQuotient(1.0, absDirection.x), computeQuotient(1.0, absDirection.y),
                                 computeQuotient(1.0, absDirection.z));
    inverseDirection = mix(min(inverseDirection, 1e38), vec3(1e38), equal(absDirection, vec3(0))) *
                       mix(vec3(1), vec3(-1), dirIsNeg);
    precise vec3 nearScale = inverseDirection * (1.0 - distanceRelativeError);
    precise vec3 farScale = inverseDirection * (1.0 + distanceRelativeError);
    inverseNear = nearScale;
    inverseFar = farScale;
    dominantAxis =
        absDirection.x >= max(absDirection.y, absDirection.z) ? 0 : absDirection.y >= absDirection.z ? 1 : 2;
    inverseDominantComponent = permuteAxes(inverseDirection, dominantAxis).z;
    precise vec2 slopes = permuteAxes(ray.direction, dominantAxis).xy * inverseDominantComponent;
    shearSlopes = slopes;
}

bool intersectNode(Node node, out float tNear)
{
    ++stepCount;
    ++state.counts.y;
    precise vec3 lower = node.lower - ray.origin - node.margin;
    precise vec3 upper = node.upper - ray.origin + node.margin;
    precise vec3 slabTNear = mix(lower, upper, dirIsNeg) * inverseNear;
    precise vec3 slabTFar = mix(upper, lower, dirIsNeg) * inverseFar;
    tNear = max(max(slabTNear.x, slabTNear.y), max(slabTNear.z, ray.tMin));
    return tNear <= min(min(slabTFar.x, slabTFar.y), min(slabTFar.z, ray.tMax));
}

// Unless `entry` is culled, points `state.node` at its first child or `state.cursor` at its first triangle.
void visitNode(StackEntry entry)
{
    if (CULLS_BY_DISTANCE && entry.tNear > hit.t)
        return;
    bool isLeaf = entry.reference >= leafReferenceFlag;
    uint index = entry.reference & referenceIndexMask;
    state.counts += uvec4(1, 0, 0, isLeaf);
    if (!isLeaf)
        state.node = index;
    else if (index != referenceIndexMask)
        state.cursor = index;
}

void stepStackless()
{
    Node node = nodes[state.node];
    state.node = escapeIndices[state.node];
    float tNear;
    if (intersectNode(node, tNear))
        visitNode(StackEntry(tNear, node.reference));
}

// Tests the siblings that start at `state.node`. Returns whether any is intersected; then `nearest` is the
// first to visit, and the others are on the stack. Siblings at equal distances keep their order.
bool intersectSiblings(out StackEntry nearest)
{
    nearest = StackEntry(0.0, 0u);
    uint base = state.stackSize;
    bool isAnyIntersected = false;
    for (bool isLast = false; !isLast; ++state.node) {
        Node node = nodes[state.node];
        isLast = (node.reference & lastSiblingFlag) != 0u;
        float tNear;
        if (!intersectNode(node, tNear))
            continue;
        StackEntry entry = StackEntry(tNear, node.reference);
        if (!isAnyIntersected) {
            nearest = entry;
            isAnyIntersected = true;
        } else if (SORTS_CHILDREN && tNear < nearest.tNear) {
            STACK(state.stackSize++) = nearest;
            nearest = entry;
        } else {
            uint slot = state.stackSize++;
            for (; slot > base && !(SORTS_CHILDREN && tNear < STACK(slot - 1u).tNear); --slot, ++stepCount)
                STACK(slot) = STACK(slot - 1u);
            STACK(slot) = entry;
        }
    }
    state.node = invalidIndex;
    state.maxStackDepth = max(state.maxStackDepth, state.stackSize);
    return isAnyIntersected;
}

void stepWithStack()
{
    StackEntry entry;
    if (state.node == invalidIndex || !intersectSiblings(entry)) {
        if (state.stackSize == 0u)
            return;
        ++stepCount;
        entry = STACK(--state.stackSize);
    }
    visitNode(entry);
}

void stepInLeaf()
{
    Triangle triangle = triangles[state.cursor];
    ++stepCount;
    ++state.counts.z;
    float t;
    if (intersectTriangle(shearVertex(triangle.a, ray.origin, dominantAxis, shearSlopes),
                          shearVertex(triangle.b, ray.origin, dominantAxis, shearSlopes),
                          shearVertex(triangle.c, ray.origin, dominantAxis, shearSlopes),
                          inverseDominantComponent, t) &&
        t >= ray.tMin && t <= hit.t &&
        (t < hit.t || hit.triangle == invalidIndex || triangle.index < triangles[hit.triangle].index))
        hit = Hit(t, state.cursor);
    state.cursor = triangle.isLast != 0u ? invalidIndex : state.cursor + 1u;
    if (IS_ANY_HIT && hit.triangle != invalidIndex)
        state = RayState(state.counts, state.maxStackDepth, 0u, invalidIndex, invalidIndex);
}

bool hasPendingNodes()
{
    return state.node != invalidIndex || state.stackSize > 0u;
}

void main()
{
    // A terminated ray has this value of `stackSize`.
    const uint terminated = invalidIndex;
    rayIndex = getThreadIndex();
    if (rayIndex == 0u)
        hasExecuted = 1u;
    if (rayIndex >= arguments.x || (IS_RESUMING && states[rayIndex].stackSize == terminated))
        return;
    ray = rays[rayIndex];
    prepareRay();
    hit = Hit(ray.tMax, invalidIndex);
    state = RayState(uvec4(0), 0u, 0u, 0u, invalidIndex);
    if (IS_RESUMING) {
        hit = hits[rayIndex];
        state = states[rayIndex];
    }

    // The "while-while" loop of Aila and Laine (2009): the threads of a warp test triangles together.
    while ((hasPendingNodes() || state.cursor != invalidIndex) && stepCount < stepsPerDispatch) {
        while (state.cursor == invalidIndex && hasPendingNodes() && stepCount < stepsPerDispatch) {
            if (USES_STACK)
                stepWithStack();
            else
                stepStackless();
        }
        while (state.cursor != invalidIndex && stepCount < stepsPerDispatch)
            stepInLeaf();
    }

    if (hasPendingNodes() || state.cursor != invalidIndex) {
        hasActiveRays = 1u;
    } else {
        bool isHit = hit.triangle != invalidIndex;
        state.stackSize = terminated;
        state.cursor = isHit ? triangles[hit.triangle].pathLength : 0u;
        hit = isHit ? Hit(hit.t, triangles[hit.triangle].index) : Hit(POSITIVE_INFINITY, invalidIndex);
    }
    hits[rayIndex] = hit;
    states[rayIndex] = state;
}
