// The colour pass.
uniform float leastAlpha;  // 1 unless the material is blended

out vec4 pixel;

#ifdef OCCLUSION
uniform vec2 toOpennessMap;

// From the four nearest texels, as far as they are of this surface.
float openness() {
    vec2 place = gl_FragCoord.xy * toOpennessMap - 0.5;
    highp ivec2 first = ivec2(floor(place));
    vec2 a = opennessAt(first), b = opennessAt(first + ivec2(1, 0));
    vec2 c = opennessAt(first + ivec2(0, 1)), d = opennessAt(first + 1);
    vec4 depths = vec4(a.x, b.x, c.x, d.x);
#ifdef FACES_EYE
    float tolerance = 8.0 * widthAt(-position.z);
#else
    float tolerance = widthAt(-position.z) + fwidth(position.z) / toOpennessMap.x;
#endif
    vec2 late = fract(place), early = 1.0 - late;
    vec4 weights = likeness(depths, (depths + position.z) / tolerance) *
                   vec4(early.x * early.y, late.x * early.y, early.x * late.y, late.x * late.y);
    // What is too small to be in the map is in a crack if all four are nearer, and otherwise in the open.
    bool isInCrack = all(greaterThan(depths, vec4(0.0))) && all(lessThan(depths, -position.zzzz));
    float mean = ((isInCrack ? 0.6e-3 : 1e-3) + dot(weights, vec4(a.y, b.y, c.y, d.y))) / (1e-3 + dot(weights, vec4(1.0)));
    return mean * sqrt(mean);  // the view misses many of the occluders
}
#else
float openness() { return 1.0; }
#endif

#ifdef ALPHA_MASK
uniform vec2 drawnCoverage;  // from this, and up to that
uniform highp sampler2D coverageMap;

// The share of the pixel where an alpha that changes evenly reaches the cutoff.
float shareAboveCutoff(float alpha) {
    float change = length(vec2(dFdx(alpha), dFdy(alpha)));
    return clamp((alpha - alphaCutoff + 1e-5) / clamp(change, 1e-6, 1.0) + 0.5, 0.0, 1.0);
}

// An average of alphas says little of how many reach the cutoff, and one of colours takes in those of the holes. So
// where a pixel spans several texels, the coverage map has both. Sets baseColorTexel.
float coverage() {
#ifdef MASK_TEXTURE
    vec2 uv = baseColorUv, x = dFdx(uv), y = dFdy(uv), size = vec2(textureSize(baseColorMap, 0));
    float minified = smoothstep(1.0, 4.0, max(dot(x * size, x * size), dot(y * size, y * size)));
    vec4 kept = vec4(0.0);
    if (minified < 1.0) baseColorTexel = textureGrad(baseColorMap, uv, x, y);
    if (minified > 0.0) kept = textureGrad(coverageMap, uv, x, y);
    float magnified = shareAboveCutoff(baseColor().a);
    baseColorTexel = vec4(mix(baseColorTexel.rgb, kept.rgb / max(kept.a, 1e-6), kept.a > 0.0 ? minified : 0.0), 1.0);
    return mix(magnified, kept.a * shareAboveCutoff(baseColor().a), minified);
#else
    return shareAboveCutoff(baseColor().a);
#endif
}
#endif

void main() {
#ifdef ALPHA_MASK
    float alpha = coverage();
    if (alpha < drawnCoverage.x || alpha >= drawnCoverage.y) discard;
    READ_TEXELS
    vec4 base = vec4(baseColor().rgb, alpha);
#else
    READ_TEXELS
    vec4 base = baseColor();
#endif
#ifdef UNLIT
    vec4 shown = vec4(encodeSrgb(base.rgb * openness() + emissiveFactor * emissiveTexel.rgb), 1.0);
#else
    vec4 shown = litPixel(base.rgb, openness());
#endif
    pixel = shown * clamp(base.a, leastAlpha, 1.0);
}
