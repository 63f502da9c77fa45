// What ground_shadow.frag needs of a surface, which is seen from below. MAX blends it with the others in its column.
uniform float opacity;
uniform float leastAlpha;     // 1 unless the material is blended
uniform float contactHeight;  // up to which it counts as near the ground

out vec4 column;

void main() {
    READ_TEXELS
    cutHoles();
    float height = -position.z, nearness = max(1.0 - height / contactHeight, 0.0);
    float weight = opacity;
#ifdef ALPHA_MASK
    // A blended face that lies on the ground is the model's own picture of a shadow.
    if (leastAlpha < 1.0) weight *= nearness > 0.9 ? 0.0 : baseColor().a;
#endif
    column = weight * vec4(height, 1.0 - height, 1.0, nearness);
}
