// glTF's metallic-roughness material under the environment's light, and the way from light to a pixel.

struct Surface {
    vec3 baseColor;
    float metallic;
    float roughness;
    float occlusion;
    vec3 normal;
};

// The GGX lobe reflects F0 * x + y of an even light: the fit from Karis, "Physically Based Shading on Mobile" (2014).
vec2 specularAlbedo(float roughness, float facing) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * facing)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * grazing + fit.zw;
}

// The split-sum approximation, with the energy of repeated bounces between microfacets put back as in Fdez-Aguera,
// "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting" (2019).
vec3 reflectedLight(Surface surface, vec3 toEye) {
    float alpha = surface.roughness * surface.roughness;
    vec3 f0 = mix(vec3(0.04), surface.baseColor, surface.metallic);
    vec2 albedo = specularAlbedo(surface.roughness, clamp(dot(surface.normal, toEye), 0.0, 1.0));
    vec3 once = max(f0 * albedo.x + albedo.y, 0.0);
    vec3 rebound = (f0 + (1.0 - f0) / 21.0) * (1.0 - albedo.x - albedo.y);
    vec3 repeated = once * rebound / (1.0 - rebound);
    vec3 diffuse = surface.baseColor * (1.0 - surface.metallic) * (1.0 - once - repeated);

    // A rough lobe leans from the mirror direction towards the normal.
    vec3 ray = direction(mix(reflect(-toEye, surface.normal), surface.normal, alpha));
    return surface.occlusion *
           (once * environmentSpecular(ray, alpha) + (repeated + diffuse) * environmentDiffuse(surface.normal));
}

// Khronos PBR Neutral: base colours come out as they are, and only highlights are compressed.
vec3 toneMapped(vec3 light) {
    const float knee = 0.76;
    float darkest = min(min(light.r, light.g), min(light.b, 0.08));
    light -= darkest - darkest * darkest / 0.16;
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(compressed), light * (compressed / peak), 1.0 / (0.15 * (peak - compressed) + 1.0));
}

vec3 encodeSrgb(vec3 linear) {
    linear = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}
