// A texel for each four of a masked material's: the share that reaches the cutoff, and their colour times that share.
uniform highp sampler2D baseColorMap;
uniform float cutoff;

out vec4 texel;

vec4 kept(ivec2 place) {
    vec4 color = texelFetch(baseColorMap, min(place, textureSize(baseColorMap, 0) - 1), 0);
    return color.a >= cutoff ? vec4(color.rgb, 1.0) : vec4(0.0);
}

void main() {
    ivec2 first = 2 * ivec2(gl_FragCoord.xy);
    texel = 0.25 * (kept(first) + kept(first + ivec2(1, 0)) + kept(first + ivec2(0, 1)) + kept(first + 1));
}
