#version 300 es
// A segment as a strip of two triangles, half a pixel wider on each side than its line.
uniform mat4 modelView, projection;
uniform vec2 resolution;
uniform float perspective, lineWidth;
uniform float fadingLength;  // in pixels: shorter segments are fainter, so that a fine mesh does not turn black

layout(location = 0) in vec3 storedFrom;
layout(location = 1) in vec3 storedTo;
out vec3 position;
out vec2 offset;  // from the line's middle, in pixels, times w; and w, since the offset is even on the screen
flat out float strength;

// What is behind the camera has no place in the picture.
vec3 inFront(vec3 end, vec3 other) {
    float limit = 1e-4 * other.z;
    return perspective > 0.0 && end.z > limit ? mix(end, other, (limit - end.z) / (other.z - end.z)) : end;
}

void main() {
    vec3 first = (modelView * vec4(storedFrom, 1.0)).xyz, second = (modelView * vec4(storedTo, 1.0)).xyz;
    vec3 start = inFront(first, second), end = inFront(second, first);
    vec4 from = projection * vec4(start, 1.0), to = projection * vec4(end, 1.0);
    vec2 along = (to.xy / to.w - from.xy / from.w) * resolution * 0.5;
    float span = max(length(along), 1e-12);
    float side = (float(gl_VertexID & 1) - 0.5) * (lineWidth + 1.0);
    position = gl_VertexID < 2 ? start : end;
    gl_Position = gl_VertexID < 2 ? from : to;
    gl_Position.xy += vec2(-along.y, along.x) / span * side * 2.0 / resolution * gl_Position.w;
    offset = vec2(side, 1.0) * gl_Position.w;
    strength = min(span / fadingLength, 1.0);
}
