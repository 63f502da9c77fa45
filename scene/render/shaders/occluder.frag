// What hides light. Its depth comes first, and the rest is for the ground's height map, where MAX blends it.
uniform float opacity;       // 0 for the depth alone
uniform float leastAlpha;    // 1 unless the material is blended
uniform float contactDepth;  // up to which it counts as near

out vec4 occluder;

void main() {
    READ_TEXELS
    cutHoles();
#ifdef FACES_EYE
    occluder = vec4(position.z);  // the sign tells occlusion.frag
#else
    float depth = -position.z, nearness = max(1.0 - depth / contactDepth, 0.0);
    float weight = opacity > 0.0 ? opacity * max(baseColor().a, leastAlpha) : 1.0;
    occluder = weight * vec4(depth, 1.0 - depth, 1.0, nearness);
#endif
}
