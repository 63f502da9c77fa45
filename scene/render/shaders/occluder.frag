// What occlusion.frag needs of a surface: its depth, and its face's normal in 10 bits an axis.
precision highp int;
out uvec2 occluder;

void main() {
    READ_TEXELS
#ifdef FACES_EYE
    vec3 n = directionToEye();
#else
    vec3 n = faceNormal() * side();
#endif
    cutHoles();
    uvec3 bits = uvec3(n * 511.0 + 511.5);
    occluder = uvec2(floatBitsToUint(-position.z), bits.x | bits.y << 10 | bits.z << 20);
}
