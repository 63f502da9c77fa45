// Blurs a cube map with the GGX lobe of a surface seen head-on. Each sample reads the level whose texels are as large
// as its share of the lobe: Krivanek and Colbert, "Real-time Shading with Filtered Importance Sampling" (2008).
uniform highp samplerCube source;
uniform float roughness;
uniform int samples;
in vec3 ray;
out vec4 texel;

void main() {
    const float pi = 3.14159265, goldenAngle = 2.39996323;
    vec3 n = normalize(ray);
    vec3 across = normalize(cross(vec3(0.0, 1.0, 0.0), n));  // no texel's centre is at a pole
    mat3 frame = mat3(across, cross(n, across), n);
    float side = float(textureSize(source, 0).x);
    float alpha2 = max(roughness * roughness * roughness * roughness, 1e-12);
    float above = 1.0 / (1.0 + alpha2);  // the share of the lobe that is above the horizon

    vec4 sum = vec4(0.0);
    for (int i = 0; i < samples; ++i) {
        float share = above * (float(i) + 0.5) / float(samples);
        float tangent2 = alpha2 * share / (1.0 - share);  // of the half vector
        vec2 tilt = vec2(2.0 * sqrt(tangent2), 1.0 - tangent2) / (1.0 + tangent2);
        float spread = (alpha2 + tangent2) / (1.0 + tangent2);
        float solidAngle = 4.0 * pi * spread * spread / alpha2 * above / float(samples);
        float level = 0.5 * log2(solidAngle * 6.0 * side * side / (4.0 * pi)) + 1.0;
        float turn = goldenAngle * float(i);
        vec3 toLight = frame * vec3(tilt.x * cos(turn), tilt.x * sin(turn), tilt.y);
        sum += tilt.y * vec4(textureLod(source, toLight, level).rgb, 1.0);
    }
    texel = sum / sum.a;
}
