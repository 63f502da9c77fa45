uniform float lineWidth;
uniform vec4 ink;  // multiplied by its alpha
in vec3 position;  // on the line's middle
in vec2 offset;
flat in float strength;

out vec4 pixel;

// Faces give way to lines by about a pixel, so the depth test lets lines through a thin cover. But where the four texels
// around a line are of one smooth surface, their planes tell exactly what is behind it.
bool isCovered() {
    float scale = mix(1.0, -position.z, perspective);
    vec2 first = floor((position.xy / scale - toRay.zw) / toRay.xy - 0.5) + 0.5;
    vec3 facing = normalAt(first);
    bool isBehindAll = true;
    for (int i = 0; i < 4; ++i) {
        vec2 place = first + vec2(i & 1, i >> 1);
        vec3 point = pointAt(place), n = normalAt(place);
        bool isBehind = dot(n, point - position) > 0.05 * toRay.y * scale;
        isBehindAll = isBehindAll && isBehind && point.z > -emptyDepth && distance(n, facing) < 0.1;
    }
    return isBehindAll;
}

void main() {
    float coverage = clamp(0.5 * lineWidth + 0.5 - abs(offset.x / offset.y), 0.0, 1.0);
    pixel = ink * (isCovered() ? 0.0 : strength * coverage);
}
