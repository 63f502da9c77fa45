// From a material's factors and texels to the pixel of a lit surface.
uniform vec3 emissiveFactor, specularColorFactor, sheenColorFactor;
uniform float exposure;
uniform float metallicFactor, roughnessFactor, normalScale, occlusionStrength, specularFactor;
uniform float clearcoatFactor, clearcoatRoughnessFactor, clearcoatNormalScale, sheenRoughnessFactor, transmissionFactor;
uniform float iridescenceFactor, iridescenceIor, anisotropyStrength, diffuseTransmissionFactor;
uniform vec2 iridescenceThicknessRange, anisotropyTurn;  // the latter is a cosine and a sine
uniform vec3 diffuseTransmissionColorFactor;

#ifndef UNLIT
// A normal map's red points along rising u, and its green along falling v.
mat3 tangentFrame(vec3 n, vec2 uv) {
#ifdef HAS_TANGENTS
    vec3 t = direction(tangent.xyz);
    return mat3(t, cross(n, t) * (tangent.w < 0.0 ? -1.0 : 1.0), n);
#else
    vec2 uvX = dFdx(uv), uvY = dFdy(uv);
    vec3 positionX = dFdx(position), positionY = dFdy(position);
    float orientation = sign(uvX.x * uvY.y - uvY.x * uvX.y);
    vec3 t = (uvY.y * positionX - uvX.y * positionY) * orientation;
    vec3 b = (uvY.x * positionX - uvX.x * positionY) * orientation;
    return mat3(direction(t - n * dot(n, t)), direction(b - n * dot(n, b)), n);
#endif
}

vec3 mappedNormal(vec3 n, vec2 uv, vec4 texel, float scale) {
    return direction(tangentFrame(n, uv) * ((texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0)));
}

// Where the surface bends within a pixel, a sharp highlight would sparkle.
float widened(float roughness, vec3 n) {
#ifdef HAS_NORMALS
    roughness = sqrt(roughness * roughness + 0.15 * length(fwidth(n)));
#endif
    return clamp(roughness, 0.0, 1.0);
}

Lobe baseLobe(vec3 n) {
    float roughness = roughnessFactor * metallicRoughnessTexel.g;
#ifdef glossinessUv
    roughness = 1.0 - (1.0 - roughness) * glossinessTexel.a;
#endif
    roughness = widened(roughness, n);
#ifdef normalUv
    n = mappedNormal(n, normalUv, normalTexel, normalScale);
#endif
    return Lobe(n * side(), roughness);
}

Lobe coatLobe(vec3 n) {
    float roughness = widened(clearcoatRoughnessFactor * clearcoatRoughnessTexel.g, n);
#ifdef clearcoatNormalUv
    n = mappedNormal(n, clearcoatNormalUv, clearcoatNormalTexel, clearcoatNormalScale);
#endif
    return Lobe(n * side(), roughness);
}

#ifdef ANISOTROPY
mat3 grainFrame(vec3 n, vec3 mapped) {
    vec2 along = anisotropyTurn;
#ifdef anisotropyUv
    along = mat2(along, -along.y, along.x) * (anisotropyTexel.rg * 2.0 - 1.0);
#endif
#ifdef HAS_TANGENTS
    mat3 frame = tangentFrame(n, vec2(0.0));
#else
    mat3 frame = tangentFrame(n, grainUv);
#endif
    // The nudge gives a direction to a grain that has none, as at the centre of a turned disc.
    vec3 across = direction(cross(mapped, frame * vec3(along, 0.0) + vec3(3e-7, 5e-7, 7e-7)));
    return mat3(cross(across, mapped), across, mapped);
}
#endif

Surface surfaceOf(vec3 base) {
    Surface surface;
    vec3 n = frontNormal();
    surface.toEye = directionToEye();
    surface.base = baseLobe(n);
    surface.color = base;
    surface.metallic = clamp(metallicFactor * metallicRoughnessTexel.b, 0.0, 1.0);
    float contrast = (ior - 1.0) / (ior + 1.0);
    surface.f90 = specularFactor * specularTexel.a;
    surface.f0 = min(contrast * contrast * specularColorFactor * specularColorTexel.rgb, 1.0) * surface.f90;
#ifdef TRANSMISSION
    surface.transmission = min(transmissionFactor * transmissionTexel.r, 1.0);
#else
    surface.transmission = 0.0;
#endif
#ifdef SHEEN
    surface.sheenColor = sheenColorFactor * sheenColorTexel.rgb;
    surface.sheenRoughness = clamp(sheenRoughnessFactor * sheenRoughnessTexel.a, 0.15, 1.0);
#endif
#ifdef CLEARCOAT
    surface.coat = coatLobe(n);
    surface.clearcoat = min(clearcoatFactor * clearcoatTexel.r, 1.0);
#endif
#ifdef IRIDESCENCE
    float nanometres = mix(iridescenceThicknessRange.x, iridescenceThicknessRange.y, iridescenceThicknessTexel.g);
    Film film = filmOf(iridescenceIor, nanometres, cosine(surface.base.normal, surface.toEye));
    surface.iridescence = min(iridescenceFactor * iridescenceTexel.r, 1.0);
    surface.dielectricFilm = min(filmReflectance(film, surface.f0), 1.0);
    surface.metalFilm = filmReflectance(film, base);
#endif
#ifdef ANISOTROPY
    surface.anisotropy = min(anisotropyStrength * anisotropyTexel.b, 1.0);
    surface.grain = grainFrame(n, surface.base.normal);
#endif
#ifdef DIFFUSE_TRANSMISSION
    surface.diffuseTransmission = min(diffuseTransmissionFactor * diffuseTransmissionTexel.a, 1.0);
    surface.backlitColor = diffuseTransmissionColorFactor * diffuseTransmissionColorTexel.rgb * attenuation();
#endif
    return surface;
}

// `openness` is the share of the environment that other surfaces do not hide.
vec4 litPixel(vec3 base, float openness) {
    Surface surface = surfaceOf(base);
    // An occlusion map already holds most of what the view would find.
    float occlusion = min(1.0 + occlusionStrength * (occlusionTexel.r - 1.0), openness);
    Reflection reflection = environmentReflection(surface, occlusion);
#ifdef MAX_LIGHTS
    addLights(surface, reflection);
#endif
    vec3 light = layered(surface, reflection, emissiveFactor * emissiveTexel.rgb) * exposure;
#ifdef TRANSMISSION
    return seenThrough(surface, light, reflection.transmittance);
#else
    return vec4(encodeSrgb(toneMapped(light, 1.0)), 1.0);
#endif
}
#endif
