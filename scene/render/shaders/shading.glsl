// glTF's material and its layers (glTF 2.0, appendix B, and the KHR_materials extensions) under the environment.
uniform mat3 turnToEnvironment;
uniform float ior;

// Nothing says which way the grain runs.
#if !defined(HAS_TANGENTS) && !defined(grainUv)
#undef ANISOTROPY
#endif

struct Lobe {
    vec3 normal;
    float roughness;
};

struct Surface {
    vec3 toEye;
    Lobe base;
    vec3 color;
    float metallic;
    vec3 f0;  // what the dielectric reflects head-on, and at a grazing angle
    float f90;
    float transmission;
    vec3 sheenColor;
    float sheenRoughness;
    Lobe coat;
    float clearcoat;
#ifdef IRIDESCENCE
    float iridescence;
    vec3 dielectricFilm;  // what the thin film reflects towards the eye, over each kind of base
    vec3 metalFilm;
#endif
#ifdef ANISOTROPY
    float anisotropy;
    mat3 grain;  // the direction in which highlights stretch, the one across it, and the base's normal
#endif
#ifdef DIFFUSE_TRANSMISSION
    float diffuseTransmission;
    vec3 backlitColor;
#endif
};

// The light that each layer would send to the eye if it were alone. The upper two are taken as white.
struct Reflection {
    vec3 base;
    vec3 sheen;
    vec3 coat;
    vec3 transmittance;  // the share of the light from behind that comes through
};

const float pi = 3.14159265;

float largest(vec3 v) { return max(max(v.r, v.g), v.b); }
float smallest(vec3 v) { return min(min(v.r, v.g), v.b); }
float cosine(vec3 a, vec3 b) { return clamp(dot(a, b), 0.0, 1.0); }

// How far Schlick's Fresnel term is from f0 towards f90.
float grazing(float facing) {
    float away = 1.0 - facing;
    return away * away * away * away * away;
}

#ifdef IRIDESCENCE
// Belcour and Barla, "A Practical Extension to Microfacet Theory for the Modeling of Varying Iridescence" (2017), as
// KHR_materials_iridescence simplifies it. Every phase shift there is 0 or pi, so it is a sign here, and one set of
// waves serves both bases and both orders of interference.
struct Film {
    float ior;
    float outer;       // what its top reflects
    float innerSlant;  // grazing() of the refracted ray
    vec3 firstOrder;   // how the eye sees interference after one passage down and up, in CIE XYZ, and after two
    vec3 secondOrder;
};

Film filmOf(float filmIor, float nanometres, float facing) {
    // The colour matching functions as Gaussians over frequency. X has a second one.
    const vec4 centres = vec4(1.6810, 1.7953, 2.2084, 2.2399);  // for each micrometre
    const vec4 variances = vec4(4.3278, 9.3046, 6.6121, 4.5282) * 1e-3;
    const vec4 areas = vec4(5.4856, 4.4201, 5.2481, 0.9747) * sqrt(2.0 * pi * variances) / 1.0685;

    float inside = sqrt(max(1.0 - (1.0 - facing * facing) / (filmIor * filmIor), 0.0));
    float phase = 4e-3 * pi * filmIor * nanometres * inside;
    vec4 wave = cos(centres * phase), fading = exp(-variances * phase * phase);
    vec4 first = areas * wave * fading;
    fading *= fading;
    vec4 second = areas * (2.0 * wave * wave - 1.0) * fading * fading;
    float contrast = (filmIor - 1.0) / (filmIor + 1.0);
    return Film(filmIor, mix(contrast * contrast, 1.0, grazing(facing)), grazing(inside),
                vec3(first.x + first.w, first.yz), vec3(second.x + second.w, second.yz));
}

// Over a base that reflects f0 when it is bare.
vec3 filmReflectance(Film film, vec3 f0) {
    const mat3 xyzToRgb = mat3(3.2404542, -0.9692660, 0.0556434, -1.5371385, 1.8760108, -0.2040259, -0.4985314,
                               0.0415560, 1.0572252);
    vec3 root = sqrt(clamp(f0 + 1e-4, 0.0, 0.9999));
    vec3 contrast = (1.0 + root - film.ior * (1.0 - root)) / (1.0 + root + film.ior * (1.0 - root));
    vec3 inner = mix(contrast * contrast, vec3(1.0), film.innerSlant);
    vec3 roundTrip = clamp(film.outer * inner, 1e-5, 0.9999);
    float entering = 1.0 - film.outer;
    vec3 returning = entering * entering * inner / (1.0 - roundTrip);
    vec3 flips = 1.0 - 2.0 * step(0.0, contrast);
    vec3 fringes = sqrt(roundTrip) * (xyzToRgb * (flips * film.firstOrder)) + roundTrip * (xyzToRgb * film.secondOrder);
    return max(film.outer + returning + 2.0 * (returning - entering) * fringes, 0.0);
}
#endif

// The GGX lobe reflects f0 * x + f90 * y of an even light: the fit from Karis, "Physically Based Shading on Mobile".
vec2 specularAlbedo(float roughness, float facing) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = min(fit.x * fit.x, exp2(-9.28 * facing)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * edge + fit.zw;
}

// The same for the sheen's lobe in lights.glsl: a fit to its integral, for a roughness from 0.15 to 1.
float sheenAlbedo(Surface surface) {
    float r = surface.sheenRoughness;
    float facing = cosine(surface.base.normal, surface.toEye);
    float decay = -0.808 + (3.202 - 0.222 / r) / r - 0.373 * facing;
    return min(exp2(1.144 - 2.19 * r - decay * facing), 1.0);
}

// Of the light that enters the dielectric, the share that is scattered back out.
float reflectedShare(Surface surface) {
#ifdef DIFFUSE_TRANSMISSION
    return (1.0 - surface.transmission) * (1.0 - surface.diffuseTransmission);
#else
    return 1.0 - surface.transmission;
#endif
}

#ifdef DIFFUSE_TRANSMISSION
// What is scattered towards the eye of the light that enters from behind.
vec3 backlit(Surface surface) {
    return surface.backlitColor * (1.0 - surface.metallic) * (1.0 - surface.transmission) * surface.diffuseTransmission;
}
#endif

vec3 mirrored(Lobe lobe, vec3 toEye) {
    // A rough lobe leans from the mirror direction towards the normal.
    vec3 ray = direction(mix(reflect(-toEye, lobe.normal), lobe.normal, lobe.roughness * lobe.roughness));
    return environmentSpecular(turnToEnvironment * ray, lobe.roughness);
}

#ifdef ANISOTROPY
// Grooves mirror as cylinders would, so the normal turns about them to face the eye.
Lobe bentLobe(Surface surface) {
    vec3 groove = surface.grain[1];
    vec3 facing = direction(surface.toEye - groove * dot(groove, surface.toEye));
    float kept = 1.0 - surface.anisotropy * (1.0 - surface.base.roughness);
    return Lobe(direction(mix(facing, surface.base.normal, kept * kept * kept * kept)), surface.base.roughness);
}
#endif

// The split-sum approximation, with the energy of repeated bounces between microfacets put back as in Fdez-Aguera,
// "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting" (2019).
Reflection environmentReflection(Surface surface, float occlusion) {
    vec2 albedo = specularAlbedo(surface.base.roughness, cosine(surface.base.normal, surface.toEye));
    vec3 f0 = mix(surface.f0, surface.color, surface.metallic);
    float f90 = mix(surface.f90, 1.0, surface.metallic);
    vec3 once = max(f0 * albedo.x + f90 * albedo.y, 0.0);
    vec3 rebound = (f0 + (f90 - f0) / 21.0) * (1.0 - albedo.x - albedo.y);
    vec3 repeated = once * rebound / (1.0 - rebound);
    // What enters the dielectric depends on its own Fresnel term, and not on the metal's.
    float turnedAway = largest(surface.f0) * albedo.x + surface.f90 * albedo.y;
    turnedAway /= 1.0 - largest(surface.f0) * (1.0 - albedo.x - albedo.y);
#ifdef IRIDESCENCE
    once = mix(once, mix(surface.dielectricFilm, surface.metalFilm, surface.metallic), surface.iridescence);
    repeated *= 1.0 - surface.iridescence;
    turnedAway = mix(turnedAway, largest(surface.dielectricFilm), surface.iridescence);
#endif
    float admitted = clamp(1.0 - turnedAway, 0.0, 1.0);
    vec3 entering = surface.color * (1.0 - surface.metallic) * admitted;
#ifdef ANISOTROPY
    Lobe mirror = bentLobe(surface);
#else
    Lobe mirror = surface.base;
#endif

    Reflection reflection;
    vec3 matte = environmentDiffuse(turnToEnvironment * surface.base.normal) * occlusion;
    reflection.base = once * mirrored(mirror, surface.toEye) * occlusion +
                      (repeated + entering * reflectedShare(surface)) * matte;
    reflection.transmittance = entering * surface.transmission;
#ifdef DIFFUSE_TRANSMISSION
    reflection.base += backlit(surface) * admitted * occlusion *
                       environmentDiffuse(turnToEnvironment * -surface.base.normal);
#endif
#ifdef SHEEN
    reflection.sheen = matte * sheenAlbedo(surface);
#endif
#ifdef CLEARCOAT
    reflection.coat = mirrored(surface.coat, surface.toEye) * occlusion;
#endif
    return reflection;
}

// Lays the sheen over the base, and the clearcoat over both and over the emission. They dim the transmittance too.
vec3 layered(Surface surface, inout Reflection reflection, vec3 emitted) {
    vec3 light = reflection.base;
#ifdef SHEEN
    float belowSheen = 1.0 - largest(surface.sheenColor) * sheenAlbedo(surface);
    light = light * belowSheen + surface.sheenColor * reflection.sheen;
    reflection.transmittance *= belowSheen;
#endif
    light += emitted;
#ifdef CLEARCOAT
    float coated = surface.clearcoat * mix(0.04, 1.0, grazing(cosine(surface.coat.normal, surface.toEye)));
    light = mix(light, reflection.coat, coated);
    reflection.transmittance *= 1.0 - coated;
#endif
    return light;
}
