// The colour pass.
uniform float leastAlpha;  // 1 unless the material is blended

out vec4 pixel;

void main() {
    READ_TEXELS
    vec4 base = baseColor();
#ifdef UNLIT
    vec4 shown = vec4(encodeSrgb(base.rgb + emissiveFactor * emissiveTexel.rgb), 1.0);
#else
    vec4 shown = litPixel(base.rgb, 1.0);
#endif
    cutHoles(base.a);
    pixel = shown * clamp(base.a, leastAlpha, 1.0);
}
