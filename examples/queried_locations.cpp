// Draws the 20-byte vertex, with each attribute wherever the linker put it.
#include <cstddef>

#include "common.hpp"
#include "packed_triangle.hpp"

int main() {
    lanegl::Context gl = makeCanvas();
    const auto program = makeProgram(gl, vertexShader, fragmentShader);
    linkAndUse(gl, program);

    makeBuffer(gl, triangle);
    const auto describe = [&](const char* name, int size, unsigned type, bool normalized, int offset) {
        const int location = gl.getAttribLocation(program, name);
        if (location < 0) return;  // The shader does not read it.
        gl.vertexAttribPointer(location, size, type, normalized, sizeof(Vertex), offset);
        gl.enableVertexAttribArray(location);
    };
    describe("position", 3, gl.FLOAT, false, offsetof(Vertex, position));
    describe("normal", 4, gl.BYTE, true, offsetof(Vertex, normal));
    describe("texCoord", 2, gl.UNSIGNED_SHORT, true, offsetof(Vertex, texCoord));

    gl.drawArrays(gl.TRIANGLES, 0, 3);
    printPixel(gl, 7, 39);
}
