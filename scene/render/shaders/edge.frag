uniform float lineWidth;
uniform vec4 ink;  // multiplied by its alpha
in vec3 position;  // on the line's middle
in vec2 offset;
flat in float strength;

out vec4 pixel;

// A depth test would cut into a line's width, and an offset to prevent that would let it through thin covers. So the four
// texels around its middle decide. One hides what is behind its plane, and unless all are of one smooth surface, behind
// its point too: a small chamfer is below the planes on both its sides.
float visibility() {
    float scale = mix(1.0, -position.z, perspective), width = toRay.y * scale;
    vec2 corner = (position.xy / scale - toRay.zw) / toRay.xy - 0.5, first = floor(corner) + 0.5;
    vec3 facing = normalAt(first);
    float behindPlanes = 0.0, behindPoints = 0.0;
    bool isSmooth = true;
    for (int i = 0; i < 4; ++i) {
        vec2 next = vec2(i & 1, i >> 1), nearness = 1.0 - abs(fract(corner) - next);
        vec3 point = pointAt(first + next), n = normalAt(first + next);
        bool isBehindPlane = point.z > -emptyDepth && dot(n, point - position) > 0.05 * width;
        float weight = isBehindPlane ? nearness.x * nearness.y : 0.0;
        behindPlanes += weight;
        behindPoints += point.z > position.z + width ? weight : 0.0;
        isSmooth = isSmooth && distance(n, facing) < 0.1;
    }
    // An outline has only some of the four outside it.
    return clamp(2.99 - 3.0 * (isSmooth ? behindPlanes : behindPoints), 0.0, 1.0);
}

void main() {
    float coverage = clamp(0.5 * lineWidth + 0.5 - abs(offset.x / offset.y), 0.0, 1.0);
    pixel = ink * (strength * coverage * visibility());
}
