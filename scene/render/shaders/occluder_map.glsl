// Reads what occluder.frag wrote. A place is the middle of a texel.
uniform highp usampler2D occluderMap;
uniform vec4 toRay;  // from a place to x and y at a depth of 1: a scale and an offset
uniform float perspective;

const float emptyDepth = 1e9;

uvec2 occluderAt(vec2 place) { return texelFetch(occluderMap, ivec2(floor(place)), 0).xy; }

vec3 pointAt(vec2 place) {
    uint bits = occluderAt(place).x;
    float depth = bits == 0u ? emptyDepth : uintBitsToFloat(bits);
    return vec3((place * toRay.xy + toRay.zw) * mix(1.0, depth, perspective), -depth);
}

vec3 normalAt(vec2 place) { return vec3(occluderAt(place).yyy >> uvec3(0u, 10u, 20u) & 1023u) / 511.0 - 1.0; }
