#include "cli/render/programs.hpp"

#include "cli/render/shading.hpp"
#include "cli/support/error.hpp"
#include "glsl.hpp"

namespace lanegl::cli {
namespace {

void attach(Context& gl, WebGLProgram program, GLenum stage, const std::string& macros, const std::string& body) {
    const WebGLShader shader = gl.createShader(stage);
    const char* varying = stage == gl.VERTEX_SHADER ? "out" : "in";
    gl.shaderSource(
        shader, fmt::format("#version 300 es\n#define VARYING {}\n{}{}{}", varying, macros, glsl::varyings_glsl, body));
    gl.compileShader(shader);
    gl.attachShader(program, shader);
}

}  // namespace

WebGLProgram Programs::variant(const std::string& macros) {
    WebGLProgram& program = programs[macros];
    if (program) return program;
    program = gl.createProgram();
    attach(gl, program, gl.VERTEX_SHADER, macros, glsl::model_vert);
    attach(gl, program, gl.FRAGMENT_SHADER, macros,
           std::string(glsl::studio_glsl) + glsl::shading_glsl + glsl::model_frag);
    for (GLuint location = 0; location < std::size(vertexInputs); ++location)
        gl.bindAttribLocation(program, location, vertexInputs[location]);
    gl.linkProgram(program);
    return program;
}

void Programs::use(WebGLProgram program) {
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
        std::string log = gl.getProgramInfoLog(program);
        for (const WebGLShader shader : gl.getAttachedShaders(program)) log += gl.getShaderInfoLog(shader);
        throw Error("cannot compile the shaders: {}", log);
    }
    gl.useProgram(program);
}

}  // namespace lanegl::cli
