// What ground_shadow.frag needs of a surface, which is seen from below. MAX blends it with the others in its column.
uniform float opacity;
uniform float leastAlpha;     // 1 unless the material is blended
uniform float contactHeight;  // up to which it counts as near the ground

out vec4 column;

void main() {
    READ_TEXELS
    cutHoles();
    float height = -position.z, nearness = max(1.0 - height / contactHeight, 0.0);
    column = opacity * max(baseColor().a, leastAlpha) * vec4(height, 1.0 - height, 1.0, nearness);
}
