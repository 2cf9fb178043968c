#version 330 core
// Matches the Solid and Wireframe shading in core/render/integrator.cpp.
uniform vec3 right, up, forward, clipMin, clipMax;
uniform float wireframe;
in vec3 worldPosition, worldNormal, albedo, barycentrics;
out vec4 fragColor;

void main()
{
    vec3 edgeDistances = barycentrics / fwidth(barycentrics);
    if (any(lessThan(worldPosition, clipMin)) || any(greaterThan(worldPosition, clipMax)))
        discard;
    float intensity =
        0.15 + 0.85 * abs(dot(normalize(worldNormal), normalize(0.5 * up - 0.4 * right - forward)));
    float edgeCoverage = 1.0 - clamp(min(edgeDistances.x, min(edgeDistances.y, edgeDistances.z)), 0.0, 1.0);
    vec3 linearColor =
        wireframe > 0.0 ? vec3(mix(0.05, 0.5, edgeCoverage) * (0.5 + 0.5 * intensity)) : albedo * intensity;
    fragColor = vec4(pow(linearColor, vec3(1.0 / 2.2)), 1.0);
}
