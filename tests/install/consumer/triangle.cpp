// Fails unless a triangle comes out orange, which takes the shader compiler, the JIT and the worker threads.
#include "../../../examples/common.hpp"

int main() {
    lanegl::Context gl = makeCanvas();
    useColorProgram(gl);
    makeBuffer(gl, std::array<float, 6>{-1, -1, 1, -1, 0, 1});
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    gl.vertexAttrib4f(1, 1, 0.6f, 0.2f, 1);
    gl.drawArrays(gl.TRIANGLES, 0, 3);

    std::array<std::uint8_t, 4> pixel{};
    gl.readPixels(32, 20, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    if (pixel != std::array<std::uint8_t, 4>{255, 153, 51, 255}) fail("the triangle is not orange");
}
