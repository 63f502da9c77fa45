// An attribute whose array is disabled gives every vertex the same value, which vertexAttrib4fv sets.
#include "common.hpp"

int main() {
    lanegl::Context gl = makeCanvas();
    useColorProgram(gl);

    makeBuffer(gl, std::array<float, 6>{-1, -1, 1, -1, 0, 1});
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);

    gl.drawArrays(gl.TRIANGLES, 0, 3);  // The value starts as (0, 0, 0, 1).
    printPixel(gl, 32, 20);

    gl.vertexAttrib4fv(1, std::array{1.0f, 0.6f, 0.2f, 1.0f});
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    printPixel(gl, 32, 20);
}
