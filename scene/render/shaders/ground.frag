uniform highp sampler2D shadowMap;
uniform vec2 resolution;
uniform vec2 border;  // the share of the picture over which each of the two shadows fades out towards its sides
in vec2 uv;

out vec4 pixel;

void main() {
    const float darkest = 0.62;
    vec2 margins = min(gl_FragCoord.xy / resolution, 1.0 - gl_FragCoord.xy / resolution);
    vec2 inside = smoothstep(vec2(0.0), border, margins.xx) * smoothstep(vec2(0.0), border, margins.yy);
    vec2 light = 1.0 - darkest * textureLod(shadowMap, uv, 0.0).rg * inside;
    pixel = vec4(0.0, 0.0, 0.0, 1.0 - light.x * light.y);
}
