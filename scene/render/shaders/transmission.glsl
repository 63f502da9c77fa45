// Light that has passed through the surface (KHR_materials_transmission, volume and dispersion).
uniform float thickness;  // this and the absorption are in the camera's units
uniform vec3 absorption;

float pathLength() { return thickness * thicknessTexel.g; }
vec3 attenuation() { return exp(-absorption * pathLength()); }

#ifdef TRANSMISSION
// Glass shows a copy of the picture so far.
uniform highp sampler2D backdropMap;
uniform vec4 background;
uniform mat4 projection;
uniform vec2 resolution;
uniform float dispersion;

vec4 refractedBackdrop(Surface surface, float index) {
    vec3 ray = refract(-surface.toEye, surface.base.normal, 1.0 / index);
    vec4 exit = projection * vec4(position + ray * pathLength(), 1.0);
    // Without a change of index there is no refraction, and so no blur.
    float alpha = surface.base.roughness * surface.base.roughness * clamp(2.0 * index - 2.0, 0.0, 1.0);
    return textureLod(backdropMap, exit.xy / exit.w * 0.5 + 0.5, log2(1.0 + 0.25 * alpha * resolution.y));
}

// The pixel, from the light that the surface itself sends.
vec4 seenThrough(Surface surface, vec3 light, vec3 transmittance) {
    transmittance *= attenuation();
    vec4 behind = refractedBackdrop(surface, ior);
    behind += background * (1.0 - behind.a);
#ifdef DISPERSION
    // From red to blue, the index rises by (ior - 1) over the Abbe number.
    float halfSpread = (ior - 1.0) * dispersion / 40.0;
    vec4 red = refractedBackdrop(surface, max(ior - halfSpread, 1.0));
    vec4 blue = refractedBackdrop(surface, ior + halfSpread);
    behind.rb = vec2(red.r, blue.b) + background.rb * (1.0 - vec2(red.a, blue.a));
#endif

    // Alpha lets an unknown background through evenly, so the tint is shown as it would be against grey.
    float clear = smallest(transmittance), unknown = 1.0 - behind.a;
    vec3 through = transmittance * decodeSrgb(behind.rgb) + 0.5 * unknown * (transmittance - clear);
    // The backdrop has been tone mapped already, and the reflections are all that shows the shape of clear glass.
    vec3 own = toneMapped(light, 1.0 - surface.transmission);
    vec3 shown = encodeSrgb(through + (1.0 - through) * own);
    return vec4(shown, max(1.0 - clear * unknown, largest(shown)));
}
#endif
