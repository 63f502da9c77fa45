// Draws the 20-byte vertex, with each attribute at a location that the program chooses before linking.
#include "common.hpp"
#include "packed_triangle.hpp"

int main() {
    lanegl::Context gl = makeCanvas();
    const auto program = makeProgram(gl, vertexShader, fragmentShader);
    gl.bindAttribLocation(program, 0, "position");
    gl.bindAttribLocation(program, 1, "normal");
    gl.bindAttribLocation(program, 2, "texCoord");
    linkAndUse(gl, program);

    makeBuffer(gl, triangle);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 20, 0);
    gl.vertexAttribPointer(1, 4, gl.BYTE, true, 20, 12);
    gl.vertexAttribPointer(2, 2, gl.UNSIGNED_SHORT, true, 20, 16);
    for (const int location : {0, 1, 2}) gl.enableVertexAttribArray(location);

    gl.drawArrays(gl.TRIANGLES, 0, 3);
    printPixel(gl, 15, 7);
    printPixel(gl, 50, 50);
}
