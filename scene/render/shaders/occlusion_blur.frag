// Averages four texels of a row or a column, but only those of one surface.
uniform vec2 along;

out uint texel;

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy), next = ivec2(along);
    vec2 middle = opennessAt(here);
    vec2 ahead = opennessAt(here + next), behind = opennessAt(here - next);
    vec2 farAhead = opennessAt(here + 2 * next), farBehind = opennessAt(here - 2 * next);
    vec4 depths = vec4(ahead.x, behind.x, farAhead.x, farBehind.x), rises = depths - middle.x;
    float width = widthAt(middle.x);
    float slope = clamp(abs(rises.x) < abs(rises.y) ? rises.x : -rises.y, -16.0 * width, 16.0 * width);
    vec4 errors = (rises - slope * vec4(1.0, -1.0, 2.0, -2.0)) / vec4(1.0, 1.0, 1.5, 1.5);
    vec4 weights = likeness(depths, errors / (width + 0.5 * abs(slope))) * vec4(1.0, 1.0, 0.5, 0.5);
    float sum = middle.y + dot(weights, vec4(ahead.y, behind.y, farAhead.y, farBehind.y));
    texel = packOpenness(middle.x, sum / (1.0 + dot(weights, vec4(1.0))));
}
