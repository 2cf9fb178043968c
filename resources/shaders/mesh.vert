#version 330 core
// Matches `Projection` in core/render. `frustumExtent.xy` is the half extent of the image plane, and `frustumExtent.z` is the
// far-plane depth.
uniform vec3 eye, right, up, forward, frustumExtent;
uniform float orthographic;
in vec3 position, normal, color;
out vec3 worldPosition, worldNormal, albedo, barycentrics;

void main()
{
    vec3 viewPosition = (position - eye) * mat3(right, up, forward);
    float depth = viewPosition.z / frustumExtent.z;
    gl_Position = orthographic > 0.0 ? vec4(viewPosition.xy / frustumExtent.xy, 2.0 * depth - 1.0, 1.0)
                                     : vec4(viewPosition.xy / frustumExtent.xy / frustumExtent.z, depth - 2e-4, depth);
    worldNormal = normal;
    albedo = color;
    barycentrics = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    worldPosition = position;
}
