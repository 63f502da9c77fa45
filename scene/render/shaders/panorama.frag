// From the equirectangular projection, whose middle is +x, to a cube map.
uniform highp sampler2D source;
in vec3 ray;
out vec4 texel;

vec3 radiance(vec3 v) {
    vec2 angles = vec2(atan(v.z, v.x), atan(length(v.xz), v.y));
    return textureLod(source, angles / vec2(6.28318531, 3.14159265) + vec2(0.5, 0.0), 0.0).rgb;
}

void main() {
    // Four samples, so that a small sun is not missed.
    vec3 x = 0.25 * dFdx(ray), y = 0.25 * dFdy(ray);
    vec3 sum = radiance(ray - x - y) + radiance(ray + x - y) + radiance(ray - x + y) + radiance(ray + x + y);
    texel = vec4(0.25 * sum, 1.0);
}
