// Two shadows on a point of the ground. The first is the share of the sky's light that the scene hides: what stands over
// each of some rings around the point is taken as part of a wall, from its mean lowest height to its mean highest. Means
// miss a foot below a body, so the second shows what nearly touches.
uniform highp sampler2D heightMap;  // as heights.frag writes it
uniform vec2 texelSize;             // of the target
uniform vec2 reach;                 // of the widest ring, in the map's coordinates
uniform float reachLevel;           // of the map, whose texels are that long
uniform int rings;                  // as a constant, it would be unrolled and slow to compile
uniform float height;               // of the scene, in reaches

out vec2 shadows;

const int taps = 8;

// The share of the light that comes from lower than a slope. More of it is overhead than in an even sky.
float lightBelow(float rise, float run) {
    float sine2 = rise * rise / max(rise * rise + run * run, 1e-12);
    return sine2 * (0.3 + 0.7 * sine2);
}

vec4 meanOfRing(int ring) {
    float octaves = float(ring - rings);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps; ++tap) {
        float turn = 6.28318531 * (float(tap) + 0.25 + 0.5 * float(ring & 1)) / float(taps);
        vec2 offset = exp2(ring == 0 ? octaves - 0.3 : octaves + 0.5) * reach * vec2(cos(turn), sin(turn));
        sum += textureLod(heightMap, gl_FragCoord.xy * texelSize + offset, reachLevel + octaves);
    }
    return sum / float(taps);
}

void main() {
    const vec4 bands = vec4(0.0, 1.0, 2.0, 3.0);  // of the sky, with a quarter of the light in each
    vec4 hidden = vec4(0.0);
    float contact = 0.0;
    for (int ring = 0; ring < rings; ++ring) {
        vec4 mean = meanOfRing(ring);
        float lowest = height * max(1.0 - mean.g / max(mean.b, 1e-6), 0.0), highest = height * mean.r / max(mean.b, 1e-6);
        float outer = exp2(float(ring - rings + 1)), inner = ring == 0 ? 0.0 : 0.5 * outer;
        vec4 overlap = clamp(4.0 * lightBelow(highest + 0.01, inner) - bands, 0.0, 1.0) -
                       clamp(4.0 * lightBelow(lowest, outer) - bands, 0.0, 1.0);
        // Rings mostly hide the same directions. The widest counts less, so that the shadow dies away.
        float share = mean.b * (ring == rings - 1 ? 0.6 : 1.0);
        hidden = min(hidden + share * max(overlap, 0.0), max(hidden, share));
        contact += ring < 2 ? mean.a / float(1 + 2 * ring) : 0.0;
    }
    shadows = vec2(dot(hidden, vec4(0.25)), 0.7 * contact / (contact + 0.25));
}
