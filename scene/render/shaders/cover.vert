#version 300 es
// One triangle that covers the target.
uniform mat3 faceAxes;  // if that is a face of a cube map
out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = faceAxes * vec3(corner, 1.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
