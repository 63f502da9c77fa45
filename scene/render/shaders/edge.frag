uniform float lineWidth;
uniform vec4 ink;  // multiplied by its alpha
in vec3 position;  // on the line's middle
in vec2 offset;
flat in float strength;

out vec4 pixel;

// A depth test would cut into a line's width, and an offset to prevent that would let it through thin covers. So the four
// texels around its middle decide. It must be behind all their planes, and unless they are of one smooth surface, behind
// their points too: a small chamfer is below the planes on both its sides.
bool isCovered() {
    float scale = mix(1.0, -position.z, perspective);
    vec2 first = floor((position.xy / scale - toRay.zw) / toRay.xy - 0.5) + 0.5;
    vec3 facing = normalAt(first);
    bool isBehindPlanes = true, isBehindPoints = true, isSmooth = true;
    for (int i = 0; i < 4; ++i) {
        vec2 place = first + vec2(i & 1, i >> 1);
        vec3 point = pointAt(place), n = normalAt(place);
        isBehindPlanes = isBehindPlanes && point.z > -emptyDepth && dot(n, point - position) > 0.05 * toRay.y * scale;
        isBehindPoints = isBehindPoints && point.z > position.z + toRay.y * scale;
        isSmooth = isSmooth && distance(n, facing) < 0.1;
    }
    return isBehindPlanes && (isBehindPoints || isSmooth);
}

void main() {
    float coverage = clamp(0.5 * lineWidth + 0.5 - abs(offset.x / offset.y), 0.0, 1.0);
    pixel = ink * (isCovered() ? 0.0 : strength * coverage);
}
