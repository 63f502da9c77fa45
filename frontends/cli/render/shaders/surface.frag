// The normal in the model's space, and the depth in its units.
uniform mat3 turnToModel;
uniform float unit;

void main() {
    READ_TEXELS
#ifdef FACES_EYE
    vec3 n = directionToEye();
#else
    vec3 n = frontNormal() * side();
#endif
    cutHoles(baseColor().a);
    pixel = vec4(turnToModel * n, -position.z * unit);
}
