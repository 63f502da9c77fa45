#version 300 es
// A strip of two triangles.
uniform mat4 toClip;
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = toClip * vec4(uv, 0.0, 1.0);
    // The near and far planes fit the scene, and the ground reaches past them.
    gl_Position.z = 0.5 * gl_Position.w - 1e-6;
}
