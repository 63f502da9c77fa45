// What every pass needs of a material. Where it has a texture, a macro such as normalUv gives the coordinates.
uniform vec4 baseColorFactor;
uniform float alphaCutoff;
uniform float perspective;  // 0 for an orthographic camera

vec4 baseColor() {
    vec4 result = baseColorFactor * baseColorTexel;
#ifdef HAS_COLORS
    // At an edge, the pixel's centre may lie outside the triangle.
    result *= clamp(color, 0.0, 1.0);
#endif
    return result;
}

// For the stages that show one surface at a pixel's very centre.
void cutHoles() {
#ifdef MASK_TEXTURE
    baseColorTexel.a = textureLod(baseColorMap, baseColorUv, 0.0).a;  // smaller levels would lose thin shapes
#endif
#ifdef ALPHA_MASK
    if (baseColor().a < alphaCutoff) discard;
#endif
}

vec3 directionToEye() { return direction(mix(vec3(0.0, 0.0, 1.0), -position, perspective)); }

float side() { return gl_FrontFacing ? 1.0 : -1.0; }

vec3 faceNormal() { return direction(cross(dFdx(position), dFdy(position))) * side(); }

// Of the front face, whichever side is seen.
vec3 frontNormal() {
#if !defined(HAS_NORMALS)
    return faceNormal();
#elif defined(BROKEN_NORMALS)
    vec3 fallback = faceNormal();
    return dot(normal, normal) > 1e-12 ? direction(normal) : fallback;
#else
    return direction(normal);
#endif
}
