// Ambient occlusion from the horizons in a depth map: Bavoil, Sainz and Dimitrov, "Image-Space Horizon-Based Ambient
// Occlusion" (2008).
uniform vec2 reach;   // of the search: in the camera's units, and at most in texels
uniform vec4 ground;  // its plane

out uint texel;

const int directions = 4, steps = 4;

// Each pixel of a 4x4 block looks in other directions, and a blur of that size then gives it the findings of all.
// Returns a turn and a stride, both from 0 to 1, and neighbours differ much in each.
vec2 interleaved() {
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    int index = ((cell.x + cell.y) & 3) * 4 + cell.x;
    return (vec2(index, (index * 7) & 15) + 0.5) / 16.0;
}

void main() {
    vec3 point = pointAt(gl_FragCoord.xy), n = normalAt(gl_FragCoord.xy);
    float width = widthAt(-point.z);
    float radius = min(reach.x / width, reach.y);
    float falloff = 0.25 / (radius * width * radius * width);
    vec2 jitter = interleaved();
    vec2 along = vec2(cos(1.57079633 * jitter.x), sin(1.57079633 * jitter.x));
    float hidden = 0.0;
    for (int direction = 0; direction < directions; ++direction) {
        float horizon = 0.0;  // the sine of its height above the surface
        for (int i = 0; i < steps; ++i) {
            float share = (float(i) + jitter.y) / float(steps);
            vec3 offset = pointAt(gl_FragCoord.xy + floor(along * (1.0 + radius * share * share) + 0.5)) - point;
            float distance2 = dot(offset, offset);
            horizon = max(horizon, dot(n, offset) * inversesqrt(distance2) * max(1.0 - distance2 * falloff, 0.0));
        }
        hidden += horizon * horizon;  // of light that is weighed by its cosine
        along = vec2(-along.y, along.x);
    }
    float openness = 1.0 - hidden / float(directions);
    // A ground hides half of the sky from a wall, but gives much of that light back where it is not in shadow.
    float nearness = clamp(1.0 - dot(ground, vec4(point, 1.0)) / reach.x, 0.0, 1.0);
    openness *= 1.0 - nearness * nearness * 0.15 * (1.0 - dot(n, ground.xyz));
    texel = packOpenness(-point.z, clamp(openness, 0.0, 1.0));
}
