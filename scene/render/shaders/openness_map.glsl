// A texel of the openness map is a depth, whose lowest byte gives way to the openness there. Where nothing is, it is 0.
uniform highp usampler2D opennessMap;
uniform vec2 texelWidth;  // at a depth of 0, and its growth with depth

float widthAt(float depth) { return texelWidth.x + texelWidth.y * depth; }

highp uint packOpenness(float depth, float openness) {
    return floatBitsToUint(depth) & ~255u | uint(openness * 255.0 + 0.5);
}

// The depth and the openness.
vec2 opennessAt(highp ivec2 texel) {
    highp uint bits = texelFetch(opennessMap, texel, 0).r;
    return vec2(uintBitsToFloat(bits & ~255u), float(bits & 255u) / 255.0);
}

// Near 1 for a texel of the same surface, and near 0 for one of another. An error of 1 is between the two.
vec4 likeness(vec4 depths, vec4 errors) { return sign(depths) / (1.0 + errors * errors * errors * errors); }
