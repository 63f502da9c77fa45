// A material's inputs. Where it has a texture, a macro such as NORMAL_MAP gives the index of its coordinates.
uniform vec4 baseColorFactor;
uniform vec3 emissiveFactor;
uniform float metallicFactor, roughnessFactor, normalScale, occlusionStrength, alphaCutoff;
uniform highp sampler2D baseColorMap, metallicRoughnessMap, normalMap, occlusionMap, emissiveMap;
uniform float perspective;  // 0 for an orthographic camera

out vec4 pixel;

vec4 baseColor() {
    vec4 result = baseColorFactor;
#ifdef HAS_COLORS
    // At an edge, the pixel's centre may lie outside the triangle.
    result *= clamp(color, 0.0, 1.0);
#endif
#ifdef BASE_COLOR_MAP
    result *= texture(baseColorMap, coordinates[BASE_COLOR_MAP]);
#endif
    return result;
}

#ifdef NORMAL_MAP
// The map's red points along rising u, and its green along falling v.
mat3 tangentFrame(vec3 n) {
#ifdef HAS_TANGENTS
    vec3 t = direction(tangent.xyz);
    return mat3(t, cross(n, t) * (tangent.w < 0.0 ? -1.0 : 1.0), n);
#else
    vec2 uvX = dFdx(coordinates[NORMAL_MAP]), uvY = dFdy(coordinates[NORMAL_MAP]);
    vec3 positionX = dFdx(position), positionY = dFdy(position);
    float orientation = sign(uvX.x * uvY.y - uvY.x * uvX.y);
    vec3 t = (uvY.y * positionX - uvX.y * positionY) * orientation;
    vec3 b = (uvY.x * positionX - uvX.x * positionY) * orientation;
    return mat3(direction(t - n * dot(n, t)), direction(b - n * dot(n, b)), n);
#endif
}
#endif

vec3 litColor(vec3 base) {
    Surface surface = Surface(base, metallicFactor, roughnessFactor, 1.0, vec3(0.0));
    float side = gl_FrontFacing ? 1.0 : -1.0;
#ifdef HAS_NORMALS
    vec3 n = direction(normal);
    // Where the surface bends within a pixel, a sharp highlight would sparkle.
    vec3 bend = fwidth(n);
#else
    vec3 n = direction(cross(dFdx(position), dFdy(position))) * side;
    vec3 bend = vec3(0.0);
#endif
#ifdef NORMAL_MAP
    vec3 tilt = texture(normalMap, coordinates[NORMAL_MAP]).xyz * 2.0 - 1.0;
    n = direction(tangentFrame(n) * (tilt * vec3(normalScale, normalScale, 1.0)));
#endif
    surface.normal = n * side;

#ifdef METALLIC_ROUGHNESS_MAP
    vec4 finish = texture(metallicRoughnessMap, coordinates[METALLIC_ROUGHNESS_MAP]);
    surface.roughness *= finish.g;
    surface.metallic *= finish.b;
#endif
    surface.metallic = clamp(surface.metallic, 0.0, 1.0);
    surface.roughness = min(sqrt(surface.roughness * surface.roughness + 0.15 * length(bend)), 1.0);
#ifdef OCCLUSION_MAP
    surface.occlusion = mix(1.0, texture(occlusionMap, coordinates[OCCLUSION_MAP]).r, occlusionStrength);
#endif

    vec3 emitted = emissiveFactor;
#ifdef EMISSIVE_MAP
    emitted *= texture(emissiveMap, coordinates[EMISSIVE_MAP]).rgb;
#endif
    vec3 toEye = direction(mix(vec3(0.0, 0.0, 1.0), -position, perspective));
    return toneMapped(reflectedLight(surface, toEye) + emitted);
}

void main() {
    vec4 base = baseColor();
#ifdef UNLIT
    vec3 shown = encodeSrgb(base.rgb);
#else
    vec3 shown = encodeSrgb(litColor(base.rgb));
#endif
#ifdef ALPHA_MASK
    if (base.a < alphaCutoff) discard;
#endif
#ifdef ALPHA_BLEND
    pixel = vec4(shown, 1.0) * clamp(base.a, 0.0, 1.0);
#else
    pixel = vec4(shown, 1.0);
#endif
}
