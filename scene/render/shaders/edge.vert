#version 300 es
// A segment as a strip of two triangles, half a pixel wider on each side than its line.
uniform mat4 modelView, projection;
uniform vec2 resolution;
uniform float perspective, lineWidth;
uniform float fadingLength;  // in pixels: shorter segments are fainter, so that a fine mesh does not turn black

layout(location = 0) in vec3 storedFrom;
layout(location = 1) in vec3 storedTo;
out vec2 offset;  // from the line's middle, in pixels, times w; and w, since the offset is even on the screen
flat out float strength;

// A little nearer than the faces that it lies on.
vec4 projected(vec3 stored) {
    vec3 position = (modelView * vec4(stored, 1.0)).xyz;
    return projection * vec4(position + 2e-4 * mix(vec3(0.0, 0.0, 1.0), -position, perspective), 1.0);
}

// What is behind the camera has no place in the picture.
vec4 inFront(vec4 end, vec4 other) {
    float least = 1e-4 * other.w;
    return end.w < least ? mix(end, other, (least - end.w) / (other.w - end.w)) : end;
}

void main() {
    vec4 first = projected(storedFrom), second = projected(storedTo);
    vec4 from = inFront(first, second), to = inFront(second, first);
    vec2 along = (to.xy / to.w - from.xy / from.w) * resolution * 0.5;
    float span = max(length(along), 1e-12);
    float side = (float(gl_VertexID & 1) - 0.5) * (lineWidth + 1.0);
    gl_Position = gl_VertexID < 2 ? from : to;
    gl_Position.xy += vec2(-along.y, along.x) / span * side * 2.0 / resolution * gl_Position.w;
    offset = vec2(side, 1.0) * gl_Position.w;
    strength = min(span / fadingLength, 1.0);
}
