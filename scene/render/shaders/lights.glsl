// The model's own lights (KHR_lights_punctual).
#ifdef MAX_LIGHTS
// Three vectors each: its place, or with w = 0 the direction to it; its intensity and 1 / range^2; and its cone.
uniform vec4 lights[3 * MAX_LIGHTS];
uniform int lightCount;

// The GGX distribution times Smith's visibility and the cosine of the light.
float specularLobe(Lobe lobe, vec3 toEye, vec3 toLight, vec3 halfway) {
    // A point's image in a perfect mirror would fall between the pixels.
    float alpha = max(lobe.roughness * lobe.roughness, 0.003);
    float alpha2 = alpha * alpha;
    vec3 cosines = vec3(cosine(lobe.normal, toEye), cosine(lobe.normal, toLight), cosine(lobe.normal, halfway));
    vec3 spread = mix(vec3(alpha2), vec3(1.0), vec3(cosines.xy * cosines.xy, 1.0 - cosines.z * cosines.z));
    vec2 masking = cosines.xy + sqrt(spread.xy);
    return alpha2 * cosines.y / (pi * spread.z * spread.z * masking.x * masking.y);
}

#ifdef ANISOTROPY
// The same for Burley's distribution, with the height-correlated visibility that KHR_materials_anisotropy gives.
float stretchedLobe(Surface surface, vec3 toLight, vec3 halfway) {
    float alpha = max(surface.base.roughness * surface.base.roughness, 0.003);
    vec3 alphas = vec3(mix(alpha, 1.0, surface.anisotropy * surface.anisotropy), alpha, 1.0);
    vec3 eye = surface.toEye * surface.grain, light = toLight * surface.grain, slope = halfway * surface.grain / alphas;
    float lit = max(light.z, 0.0), spread = max(dot(slope, slope), 1e-6);
    float masking = 2.0 * (lit * length(eye * alphas) + max(eye.z, 0.0) * length(light * alphas));
    return lit / (pi * alphas.x * alphas.y * spread * spread * max(masking, 1.0));
}
#endif

// Conty and Kulla's distribution times Ashikhmin's visibility and the cosine of the light.
float sheenLobe(Surface surface, vec3 toLight, vec3 halfway) {
    vec3 n = surface.base.normal;
    float sharpness = 1.0 / (surface.sheenRoughness * surface.sheenRoughness);
    float facing = cosine(n, surface.toEye), lit = cosine(n, toLight), between = dot(n, halfway);
    float distribution = (2.0 + sharpness) * pow(max(1.0 - between * between, 1e-6), 0.5 * sharpness) / (2.0 * pi);
    return distribution * lit / max(4.0 * (lit + facing - lit * facing), 1e-6);
}

vec3 dielectricFresnel(Surface surface, float edge) {
    vec3 bare = mix(surface.f0, vec3(surface.f90), edge);
#ifdef IRIDESCENCE
    return mix(bare, surface.dielectricFilm, surface.iridescence);
#else
    return bare;
#endif
}

vec3 metalFresnel(Surface surface, float edge) {
    vec3 bare = mix(surface.color, vec3(1.0), edge);
#ifdef IRIDESCENCE
    return mix(bare, surface.metalFilm, surface.iridescence);
#else
    return bare;
#endif
}

void addLight(Surface surface, vec3 toLight, vec3 lux, inout Reflection reflection) {
    vec3 halfway = direction(toLight + surface.toEye);
    float edge = grazing(cosine(surface.toEye, halfway));
    vec3 dielectric = dielectricFresnel(surface, edge);
    vec3 fresnel = mix(dielectric, metalFresnel(surface, edge), surface.metallic);
    vec3 entering = surface.color * (1.0 - surface.metallic) * (1.0 - largest(dielectric));
    float matte = reflectedShare(surface) * cosine(surface.base.normal, toLight) / pi;
#ifdef ANISOTROPY
    float glossy = stretchedLobe(surface, toLight, halfway);
#else
    float glossy = specularLobe(surface.base, surface.toEye, toLight, halfway);
#endif
    reflection.base += lux * (entering * matte + fresnel * glossy);
    // A thin sheet passes light as it would reflect the light's mirror image.
    vec3 toImage = reflect(toLight, surface.base.normal);
#ifdef DIFFUSE_TRANSMISSION
    vec3 turnedAway = dielectricFresnel(surface, grazing(cosine(surface.toEye, direction(toImage + surface.toEye))));
    reflection.base += lux * backlit(surface) * (1.0 - largest(turnedAway)) * cosine(surface.base.normal, toImage) / pi;
#endif
#ifdef TRANSMISSION
    Lobe passing = Lobe(surface.base.normal, surface.base.roughness * sqrt(clamp(2.0 * ior - 2.0, 0.0, 1.0)));
    reflection.base += lux * reflection.transmittance *
                       specularLobe(passing, surface.toEye, toImage, direction(toImage + surface.toEye));
#endif
#ifdef SHEEN
    reflection.sheen += lux * sheenLobe(surface, toLight, halfway);
#endif
#ifdef CLEARCOAT
    reflection.coat += lux * specularLobe(surface.coat, surface.toEye, toLight, halfway);
#endif
}

void addLights(Surface surface, inout Reflection reflection) {
    for (int i = 0; i < lightCount; ++i) {
        vec4 place = lights[3 * i], intensity = lights[3 * i + 1];
        vec3 offset = place.xyz - position * place.w;
        float distance2 = max(dot(offset, offset), 1e-12);
        vec3 toLight = offset * inversesqrt(distance2);
        float reach = distance2 * intensity.w;
        float cone = clamp(dot(lights[3 * i + 2], vec4(toLight, 1.0)), 0.0, 1.0);
        addLight(surface, toLight, intensity.rgb * (max(1.0 - reach * reach, 0.0) * cone * cone / distance2),
                 reflection);
    }
}
#endif
