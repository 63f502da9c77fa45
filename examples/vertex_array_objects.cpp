// A vertex array object remembers each attribute's buffer and layout, so one call switches between two meshes.
#include "common.hpp"

int main() {
    lanegl::Context gl = makeCanvas();
    useColorProgram(gl);

    // On the left, a red triangle: floats, with the positions in one buffer and the colours in another.
    const auto left = gl.createVertexArray();
    gl.bindVertexArray(left);
    makeBuffer(gl, std::array<float, 6>{-1, -1, 0, -1, -1, 1});
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    makeBuffer(gl, std::array<float, 9>{1, 0, 0, 1, 0, 0, 1, 0, 0});
    gl.vertexAttribPointer(1, 3, gl.FLOAT, false, 0, 0);
    for (const int location : {0, 1}) gl.enableVertexAttribArray(location);

    // On the right, a blue one: interleaved, in eight bytes a vertex.
    struct Small {
        std::int16_t position[2];
        std::uint8_t color[4];
    };
    const Small corners[] = {
        {{0, -1}, {0, 128, 255, 255}}, {{1, -1}, {0, 128, 255, 255}}, {{1, 1}, {0, 128, 255, 255}}};
    const auto right = gl.createVertexArray();
    gl.bindVertexArray(right);
    makeBuffer(gl, corners);
    gl.vertexAttribPointer(0, 2, gl.SHORT, false, 8, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_BYTE, true, 8, 4);
    for (const int location : {0, 1}) gl.enableVertexAttribArray(location);

    for (const auto mesh : {left, right}) {
        gl.bindVertexArray(mesh);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    printPixel(gl, 8, 8);
    printPixel(gl, 56, 8);
}
